"""The rule for a rejected lead that a chapter names without citing it."""

from __future__ import annotations

from collections.abc import Iterator

from leadcheck.chapters.chapter import Passage
from leadcheck.chapters.citations import Library
from leadcheck.chapters.rules.hit import Hit
from leadcheck.model import Verdict
from leadcheck.text.display import shorten
from leadcheck.text.normalise import is_coined


def check_rejected_names(passage: Passage, library: Library) -> Iterator[Hit]:
    """Finds the rejected leads that a passage names without citing them."""
    for offset, name, items in library.named_in(passage):
        is_rejected = all(item.result.verdict is Verdict.REJECTED for item in items)
        cited_here = (lead for each in passage.citations for lead in library.leads_for(each))
        if is_rejected and not any(lead is item for lead in cited_here for item in items):
            message = f"“{shorten(name, 80)}” is named, and its lead is rejected ({items[0].result.reason})."
            yield Hit("rejected-source", passage.place_at(offset), message, is_guess=not is_coined(name))
