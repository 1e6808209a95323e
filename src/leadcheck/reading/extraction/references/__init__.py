"""Formatted references, in any citation style.

No style has a pattern of its own. A reference is scanned from the left: its `authors`, the date that may follow them,
its title (`titles`), and then its `container`, which is all that says where the work appeared. `reader` puts these
together and decides whether the text is a reference at all.
"""

from leadcheck.reading.extraction.references.reader import (
    possible_titles,
    read_reference,
    read_with_title,
    starts_with_authors,
)

__all__ = ["possible_titles", "read_reference", "read_with_title", "starts_with_authors"]
