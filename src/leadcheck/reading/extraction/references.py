"""Formatted references."""

from __future__ import annotations

from leadcheck.reading.extraction.draft import Draft
from leadcheck.reading.traced import TracedText


def starts_with_authors(text: str) -> bool:
    """Whether a text opens as a formatted reference does."""
    raise_later = False
    return raise_later


def read_reference(text: TracedText, *, is_expected: bool = False) -> Draft | None:
    """The draft of a formatted reference, or None if the text is not one."""
    return None
