"""What the reader of a binary format gives: a text that stands in for the file, and the items in that text."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from leadcheck.errors import LeadcheckError
from leadcheck.reading.item import Item


class NoReferenceList(LeadcheckError):
    """A document could be read, and has no list of references. One that is only found in a folder is passed over."""


@dataclass(frozen=True)
class Converted:
    """A PDF or a Word file as text. The items' offsets, and the lines that are reported, count in `text`."""

    text: str  # with "\n" for each line end, and accents composed
    items: Sequence[Item]
    page_starts: Sequence[int] = ()  # the offset at which each page starts, in a format that has pages
