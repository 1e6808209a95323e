"""Formatted references, in any citation style.

No style has a pattern of its own. A reference is scanned from the left: its `authors`, with the date that may follow
them; its title (`titles`); and its `container`, which is all that says where the work appeared. `recognition` decides
whether the text is a reference at all, and `reader` puts the parts together. All of them work on the text's shape
(`shapes`), in which every character keeps its place.
"""

from leadcheck.reading.extraction.references.reader import possible_titles, read_reference, read_with_title
from leadcheck.reading.extraction.references.recognition import starts_with_authors

__all__ = ["possible_titles", "read_reference", "read_with_title", "starts_with_authors"]
