"""Formatted references, in any citation style.

No style has a pattern of its own. A reference is scanned from the left: its `authors`, with the date that may follow
them; its title (`titles`); and its `container`, which is all that says where the work appeared. `recognition` decides
whether the text is a reference at all, and `reader` puts the parts together. All of them work on the text's shape
(`shapes`), in which every character keeps its place, once `tidying` has taken out what typesetting added. References
that lack a part have their own modules: `untitled`, `unsigned` and `repeats`.
"""

from leadcheck.reading.extraction.references.reader import (
    is_formatted_reference,
    possible_titles,
    read_reference,
    read_references,
    read_with_title,
)
from leadcheck.reading.extraction.references.recognition import starts_with_authors
from leadcheck.reading.extraction.references.repeats import fill_in_repeats
from leadcheck.reading.extraction.references.tidying import without_label

__all__ = [
    "fill_in_repeats",
    "is_formatted_reference",
    "possible_titles",
    "read_reference",
    "read_references",
    "read_with_title",
    "starts_with_authors",
    "without_label",
]
