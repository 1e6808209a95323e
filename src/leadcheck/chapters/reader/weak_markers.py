"""Numbers that are markers only in a chapter that cites its numbered list in no surer way: "(3)", "{3}", "ref. 3"."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence

from leadcheck.reading.formats.inline import MARKER_NUMBERS, numbers_in
from leadcheck.reading.formats.openings import NUMBER_WORD
from leadcheck.reading.traced import Style, TracedText
from leadcheck.text.data import any_of
from leadcheck.text.patterns import lazy

# Matches "(3)", "（3, 5）", "{3}", "^3^", "(ref. 3)" and "ref. 3"; does not match "O(1)", "(2020)" or "source 3".
_WEAK = lazy(
    rf"(?:(?<![A-Za-z_\\])\(|（)(?:{NUMBER_WORD})?(?P<round>{MARKER_NUMBERS})[)）]"
    rf"|(?<![\^_}}])[{{<《^](?P<other>{MARKER_NUMBERS})[}}>》^]"
    rf"|(?:\b[Rr]efs?\. ?|文献)(?P<worded>{MARKER_NUMBERS})(?![\w%×.]\d|[\d%×x篇])"
)
# Matches "see Eq. " and "公式"; does not match "is fast ".
_BEFORE_OTHER = lazy(rf"(?i){any_of('citing', 'before_other_numbers')}\s?\Z")
# Matches "two ways: ", "small and " and "It is fast. "; does not match "is fast " or "Doe et al. ".
_BEFORE_ITEM = lazy(rf"(?i)(?:\A|{any_of('citing', 'before_items')}|(?<!\bal)\.\s)\s?\Z")
# The first word of an item. Matches " the cache" and "缓存"; does not match ", and" or ".".
_ITEM_WORDS = lazy(r"\s?[\w“\"]")
_CUE_REACH = 30  # characters


def weak_markers_in(text: TracedText) -> Iterator[tuple[int, int, tuple[str, ...]]]:
    """The start, the end and the numbers of each, but for those of equations, figures and a sentence's own list."""
    hits = [hit for hit in _WEAK.finditer(text.text) if not _follows(_BEFORE_OTHER.search, text.text, hit.start())]
    items = _items_among(hits, text.text)
    yield from ((*hit.span(), numbers_in(hit[hit.lastgroup or 0])) for hit in hits if hit.start() not in items)
    for link in text.marks:
        words = text.text[link.start : link.end]
        is_to_entry = link.style is Style.LINK and link.written.startswith("#") and re.fullmatch(MARKER_NUMBERS, words)
        if is_to_entry and not _follows(_BEFORE_OTHER.search, text.text, link.start):
            yield link.start, link.end, numbers_in(words)


def _follows(search: Callable[[str], object], text: str, offset: int) -> bool:
    return bool(search(text[max(0, offset - _CUE_REACH) : offset]))


def _items_among(hits: Sequence[re.Match[str]], text: str) -> set[int]:
    """The offsets of the numbers that count the items of a list, as in "it needs (1) a cache and (2) a queue"."""
    items: set[int] = set()
    awaited = 0  # the number of the item before the last that was found, going backwards
    for hit in reversed(hits):
        is_numbering = (hit["round"] or "").isdecimal() and _ITEM_WORDS.match(text, hit.end())
        if is_numbering and (int(hit["round"]) == awaited or _follows(_BEFORE_ITEM.search, text, hit.start())):
            items.add(hit.start())
            awaited = int(hit["round"]) - 1
    return items
