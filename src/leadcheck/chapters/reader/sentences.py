"""Where the sentences of a passage start, in English and in Chinese."""

from __future__ import annotations

from collections.abc import Iterable

from leadcheck.text.data import any_of
from leadcheck.text.patterns import lazy

_MARKER_FILL = "\ue001"  # stands for each character of a citation's marker
# A stop with the quotation marks and markers that trail it. A marker that a verb follows opens the next sentence.
# Matches "fast. Next" and "快。下"; does not match "2.5" or "fast. and".
_END = lazy(
    r"[.!?]++[”’\"')]{0,2}+(?>(?:\ue001++|\s\ue001++(?!\s[a-z]+\b))*)(?:\s++(?![a-z]++\b(?![-\d])|[.,;)])|(?=[\u3400-\u9fff]))"
    r"|[。！？]++[”’」』）]{0,2}+(?>(?:\s?\ue001++)*)\s*+"
)
# The word before a full stop that only shortens it. Matches "Doe et al" and "by J"; does not match "is final".
_ABBREVIATION = lazy(rf"(?<![\w.]){any_of('citing', 'abbreviations')}\Z|(?:^|[\s(.-])(?<!\d )[A-Z]\Z")
# The same, where a number follows. Matches "see Fig"; does not match "a config".
_BEFORE_NUMBER = lazy(rf"(?i)\b{any_of('citing', 'before_numbers')}\Z")
# A capital that labels something, and is no initial. Matches "Appendix B"; does not match "by J".
_LETTERED = lazy(r"(?i:appendix|table|figure|section|model|system|method|option|case|type|and|than) [A-Z]\Z")
# Words in quotation marks, less their last two characters. Matches "“It is. So it is.”"; does not match "“ alone".
_QUOTED = lazy(r"“[^“”]{1,600}(?=[^“”]”)|「[^「」]{1,600}(?=[^「」]」)|(?<![^\s(:：])\"(?=\w)[^\"]{1,600}(?=[^\"\s]\")")
# The mark of a note or an entry, which need not cite anything. Matches "[^a]" and "[3]"; does not match "[sic]".
_NOTE_MARK = lazy(r"\[(?:\^[\w-]{1,40}|\d{1,3})\]")
_WORD_REACH = 16  # characters


def sentence_starts(text: str, markers: Iterable[range] = (), unbroken: Iterable[range] = ()) -> list[int]:
    """The offset of each sentence. None ends within a quotation or an `unbroken` stretch, such as a link's words."""
    characters = list(_QUOTED.sub(lambda quote: quote[0][0] + "X" * (len(quote[0]) - 1), text))
    notes = (range(*hit.span()) for hit in _NOTE_MARK.finditer(text))
    for stretches, fill in ((unbroken, "X"), (markers, _MARKER_FILL), (notes, _MARKER_FILL)):
        for stretch in stretches:
            characters[stretch.start : stretch.stop] = fill * len(stretch)
    masked = "".join(characters)
    ends = (end for end in _END.finditer(masked) if end.end() < len(text))
    return [0, *(end.end() for end in ends if not _is_abbreviation(masked, end.start(), end.end()))]


def _is_abbreviation(text: str, stop: int, following: int) -> bool:
    if text[stop] != ".":
        return False
    before = text[max(0, stop - _WORD_REACH) : stop]
    is_numbered = text[following].isdigit() or text[following] in "(§" or _MARKER_FILL in text[stop : following + 1]
    is_short = _ABBREVIATION.search(before) and not _LETTERED.search(before)
    return bool(is_short or (is_numbered and _BEFORE_NUMBER.search(before)))
