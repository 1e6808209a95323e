"""What the words of a line say of it: that it is a heading, a caption, or the start of a reference."""

from __future__ import annotations

import re
from functools import cache
from typing import NamedTuple

from leadcheck.reading.extraction.references import starts_with_authors
from leadcheck.reading.formats.openings import WIDE_CLOSING, WIDE_OPENING
from leadcheck.text.data import any_of
from leadcheck.text.patterns import lazy

SAME_AUTHORS = "———"
# The number of a section. Matches "7. ", "A.1 " and "VII. "; does not match "Appendix".
SECTION_NUMBER = lazy(r"(?:\d{1,2}|[A-Z]|[IVX]{1,5})(?:\.\d{1,2}){0,3}[.)]? +|[一二三四五六七八九十]{1,2}、")
# Matches "doe@example.org"; does not match "Pass@1" or "example.org/@doe".
EMAIL = lazy(r"[\w}]@[a-z][\w-]*\.[a-z]")
# What opens an entry of a labelled list. Matches "[12] ", "12. ", "(12) ", "12A. Doe" and "[Knu84] Doe"; does not match
# "12.5 times" or "12–19.".
_LABEL = lazy(
    rf"[\[{WIDE_OPENING}](?P<bracketed>[A-Z]?\d{{1,4}})[\]{WIDE_CLOSING}]\.? ?|[(（](?P<round>\d{{1,3}})[)）] ?"
    r"|(?P<dotted>[SR]?\d{1,4}) ?[.)．](?: |(?=[^\d\s]))|(?P<bare>\d{1,4})(?: (?=[^\W\d_]|[“\"])|(?=[A-Z][a-z.]))"
    r"|\[(?P<key>[^\W\d_][^\[\]]{0,40}?\d\d[a-z]?\)?|[A-Z][A-Za-z+]{1,7})\](?: (?=\S)|$)"
    r"|(?P<bullet>[•▪◦●■\ufffd]) "
)
# Matches "[H] Doe", "[EGA IV] Doe" and "[Doe, 2020]"; does not match "[Zeta]. Acme".
_ANY_KEY = lazy(r"\[([^\[\]]{1,44})\](?: (?=\S)|$)")
# Matches "2020", "2020a" and "https://example.org"; does not match "12020" or "0.2020".
_DATE_OR_ADDRESS = r"(?<!\d)(?<!\d\.)(?:1[6-9]|20)\d\d(?!\d)|https?:|www\.|\bdoi\b|arxiv"
# An author as lists have them, whom the reader of references may not know. Matches "Doe, J." and "Doe JA,"; does not
# match "However, the".
_FAMILY_FIRST = lazy(r"[^\W\d_][\w'’-]{1,30}(?:, [A-Z](?:\.|[a-z]+(?: [A-Z])?[.,])| [A-Z]{1,3}[,.])|[—–_-]{2,}")
_LONGEST_HEADING = 50  # characters
_AUTHORS_REACH = 200


class Label(NamedTuple):
    """The label at the start of a line."""

    style: str  # the name of the group of `_LABEL` that it matches
    name: str  # such as "12" or "Knu84"
    end: int

    @property
    def number(self) -> int | None:
        """Its place in the list, if it counts."""
        return None if self.style in ("key", "bullet") else int(self.name.lstrip("ABCDEFGHIJKLMNOPQRSTUVWXYZ"))


def label_of(text: str) -> Label | None:
    """What would be a line's label, if it opened an entry."""
    hit = _LABEL.match(text)
    return Label(hit.lastgroup, hit[hit.lastgroup], hit.end()) if hit and hit.lastgroup else None


def key_of(text: str) -> Label | None:
    """What would be a line's label in a list whose entries open with keys in brackets."""
    hit = _ANY_KEY.match(text)
    return Label("key", hit[1], hit.end()) if hit else None


@cache
def _words(name: str, then: str = "") -> re.Pattern[str]:
    return re.compile(f"(?i:{any_of('pdf', name)}){then}")


def _without_number(text: str) -> str:
    number = SECTION_NUMBER.match(text)
    return text[number.end() :] if number else text


def is_list_heading(text: str) -> bool:
    """Whether a line says "References" or the like and no more. Its letters may be spaced out."""
    if len(text) > _LONGEST_HEADING or text[:1].islower():
        return False
    bare = (each.replace(" ", "").strip(":：[]【】■•\ufffd") for each in (text, _without_number(text)))
    return any(map(_words("list_headings").fullmatch, bare))


def run_in_heading(text: str) -> int:
    """The length of a heading such as "References:" that has the first entry on its own line, or 0."""
    for closer in (":", "：", "."):
        heading, found, rest = text.partition(closer)
        if found and is_list_heading(heading) and (label := label_of(rest.lstrip())) and label.number == 1:
            return len(text) - len(rest.lstrip())
    return 0


def is_closing_heading(text: str) -> bool:
    """Whether a line opens a part that follows a reference list, as "Appendix A" and "Funding: …" do."""
    closing = _words("closing_headings", r"(?:$|[:：]| [A-Z\d]{1,3}(?:$|[.: ])| This )")
    return not text[:1].islower() and bool(closing.match(_without_number(text)))


def is_caption(text: str) -> bool:
    """Whether a line opens the caption of a figure or a table."""
    return bool(_words("captions", r" ?(?:[A-Z]?\.?\d[\d.]{0,5}|[IVX]{1,5})(?:$|[.:|]| [A-Z|])").match(text))


def is_dated(text: str) -> bool:
    """Whether a text has a year, an address or words such as "in press", as nearly every reference does."""
    return bool(_words("undated", f"|(?i:{_DATE_OR_ADDRESS})").search(text))


def opens_with_authors(text: str) -> bool:
    """Whether a text starts as a reference does."""
    return bool(_FAMILY_FIRST.match(text)) or starts_with_authors(text[:_AUTHORS_REACH])


def is_after_address(text: str) -> bool:
    """Whether a text starts with a word that may follow an address or bring in another, as "Accessed" and "DOI" do."""
    return bool(_words("after_address", r"(?:$|[ :.,])").match(text))
