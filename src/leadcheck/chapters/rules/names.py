"""The rule for a rejected lead that a chapter names without citing it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache

from leadcheck.chapters.citations import Library
from leadcheck.chapters.reader.chapter import Passage
from leadcheck.chapters.rules.hit import Hit
from leadcheck.model import Verdict
from leadcheck.reading.item import ItemKind
from leadcheck.text.data import any_of
from leadcheck.text.display import shorten
from leadcheck.text.normalise import is_coined
from leadcheck.text.ordinary import is_ordinary

_LOOK_BACK = 40  # characters before a name, in which a sign of its use may stand
_LONGEST_PHRASE = 3  # words; more in a row are a title, and no turn of speech


def check_rejected_names(passage: Passage, library: Library) -> Iterator[Hit]:
    """Finds the rejected leads that a passage names without citing them.

    A coined name can only mean the work. Any other counts, as an inference, where it is plainly used as a name.
    """
    cited: set[str] | None = None
    for offset, name, items in library.named_in(passage):
        if not all(item.result.verdict is Verdict.REJECTED for item in items):
            continue
        if cited is None:
            cited = {item.lead.key for each in passage.citations for item in library.leads_for(each)}
        is_sure = is_coined(name) and not _is_common(name)
        if not any(item.lead.key in cited for item in items) and (is_sure or _is_used_as_name(name, passage, offset)):
            message = f"“{shorten(name, 80)}” is named, and its lead is rejected ({items[0].result.reason})."
            yield Hit("rejected-source", passage.place_at(offset), message, is_guess=not is_sure)


def _is_common(name: str) -> bool:
    """Whether a name is made of common words or terms of the field, as "Scale", "REST" and "KV Cache" are."""
    return all(
        is_ordinary(word) or (word.isupper() and word.isalpha() and is_ordinary(word.title())) for word in name.split()
    )


def _is_used_as_name(name: str, passage: Passage, offset: int) -> bool:
    """Whether the words around a name, or its capitals in running text, show that it stands for a work."""
    words = name.split()
    has_own_capitals = any(word.istitle() for word in words[1:]) and passage.kind is not ItemKind.HEADING
    if len(words) > _LONGEST_PHRASE or (has_own_capitals and not _is_common(name)):
        return True
    before, after = _signs(is_rare=has_own_capitals or not _is_common(name))
    is_introduced = before.search(passage.text, max(0, offset - _LOOK_BACK), offset)
    return bool(is_introduced or after.match(passage.text, offset + len(name)))


@cache
def _signs(*, is_rare: bool) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """The patterns for what ends just before a work's name, and for what starts just after it."""
    before, after = (
        "|".join(any_of("work_names", name) for name in ((side, f"{side}_rare") if is_rare else (side,)))
        for side in ("before", "after")
    )
    return re.compile(f"(?:{before})$", re.IGNORECASE), re.compile(after, re.IGNORECASE)
