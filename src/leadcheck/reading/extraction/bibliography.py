"""The records of a bibliography format."""

from __future__ import annotations

from leadcheck.reading.extraction.draft import Draft
from leadcheck.reading.item import Item


def read_record(item: Item) -> Draft:
    """The draft of a BibTeX or CSL-JSON entry."""
    raise NotImplementedError
