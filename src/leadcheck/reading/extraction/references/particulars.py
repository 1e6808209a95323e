"""Taking out of a container all that has a fixed form: identifiers, editors, dates, the volume and the pages.

What is taken is blanked in the container's shape, so that every other character keeps its place.
"""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from enum import IntEnum

from leadcheck.reading.extraction.references.shapes import YEAR, listed
from leadcheck.reading.extraction.references.signs import IN, MONTH, VENUE_WORD
from leadcheck.reading.extraction.references.titles import TYPE_CODE
from leadcheck.reading.traced import Style, TracedText
from leadcheck.text.patterns import lazy

BLANK = "\0"
_DASH = r" ?(?:-{1,2}|–|—) ?"
_PAGE = r"(?:\d{1,3}:)?[A-Za-z]{0,2}\d+"
_DAYS = rf"\d\d?(?:st|nd|rd|th)?(?:{_DASH}\d\d?(?:st|nd|rd|th)?)?(?!\d)"
_ANY_DATE = (
    rf"(?:{YEAR}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]{YEAR}|(?:\d\d?[ -])?\w+\.?[ -](?:\d\d?,? )?{YEAR}"
    rf"|{YEAR}(?: {MONTH}(?: \d\d?)?)?)"
)

# Matches "Accessed 3 May 2020", "[cited 2020 May 3]" and "[2020-05-03]"; does not match "May 2020".
_ACCESS_DATE = lazy(
    r"(?i:(?:last )?(?:accessed|retrieved|visited|viewed|cited|acesso em|consult\w+ le|epub|updated"
    r"|original work published)"
    rf"(?: on)?:? ?){_ANY_DATE}(?:,? from)?|\[{YEAR}-\d\d-\d\d\]"
)
# Matches "Published online" and "Epub ahead of print"; does not match "Published works".
_STAGE = lazy(r"(?i)\b(?:published(?: online)?(?=:? (?:\0|\d|in\b|[a-z]+ \d))|published online|epub ahead of print)")
# Matches "ISBN 978-0-00", "PMID: 12" and "[cs.CL]"; does not match "[12]".
_CATALOGUE_NUMBER = lazy(
    r"\b(?:(?i:is[bs]n)|PMC?ID|S2CID|OCLC|MR):? ?(?:PMC)?\d[\dXx-]*"
    r"|[\[(][a-z-]{2,8}(?:\.[A-Za-z-]{2,8})?(?:, [a-z]+)*\]|\(cs\.\w+\)"
)
# Matches "A. Doe and B. Roe, editors," and "Doe, A. (eds.)"; does not match "Examples, edited".
_EDITORS_FIRST = lazy(
    rf"[^\d\0]{{3,400}}?(?i:\({listed('editors')}\.?\)|, (?:editors?\b|eds?\.)| eds?\.(?=[,:]))[.,:]?"
)
# Matches "A book of tools, ed." and "Fast Tools (eds."; does not match "Doe, J., eds.".
_BOOK_BEFORE_EDITORS = lazy(
    r" (?:of|the|in|on|for) |^[^,.]{3,}, [A-Z]\. ?[A-Z][a-z]|^[^,]+ [A-Za-z]{3,}(?:, ed\.| \(eds?\.)$"
)
# Matches "edited by A. Doe and B. Roe" and "(eds. Doe, A.)"; does not match "2nd ed. Acme".
_EDITORS_LAST = lazy(
    r"\((?:eds?|edited by)\.? [^()]{3,300}\)"
    r"|(?:(?i:edited|translated|\bed\.|\btrans\.) by|(?<=, )eds?\.(?= [A-Z])"
    r"|(?<=\. )(?:Eds?|Trans)\.(?= [A-Z]\w+ [A-Z][\w.]+ ?\w*\. [^\d]+:))"
    r"(?:(?! e\d)[^.\d\0(]|(?<=\b[A-Z])\.){3,300}|(?<=[;,] )(?:[A-Z][\w'-]+, (?:[A-Z]\.[ -]?){1,4}[,;] ){1,12}[Ee]ds?\."
    r"|(?<=, )(?:(?:[A-Z]\.[ -]?){1,4}(?:[a-z]{2,3} )?[A-Z][\w'-]++,? (?:and )?){1,12}[Ee]ds?\."
)
# Matches "June 18-24", "18-24 June" and "May 30 - June 2"; does not match "June".
_DAYS_OF_MONTH = lazy(
    rf"\b(?:{MONTH} {_DAYS}(?:{_DASH}{MONTH} {_DAYS})?|(?<![\d(:–-]){_DAYS} {MONTH}(?:{_DASH}{_DAYS} {MONTH})?)"
)
# Matches "2020-05-03"; does not match "2020-25".
_NUMERIC_DATE = lazy(rf"\b{YEAR}(?P<rest>[-/]\d\d[-/]\d\d)\b")
# Matches "May 2020" and "2020 May;"; does not match "May Institute".
_MONTH_ALONE = lazy(rf"\b{MONTH}(?:[/–-]{MONTH})?(?=,? {YEAR}|[;)])|(?<=\d{{4}} ){MONTH}")
# The patterns that find the volume and the pages, in the order in which they are tried.
_NUMBERINGS = (
    # Matches "pp. 12–19" and "pages 12"; does not match "app. 12".
    lazy(rf"(?i:\b(?:pp?\b\.?|pages?|S\.(?= \d))) ?(?P<pages>{_PAGE}(?:{_DASH}{_PAGE})?)"),
    # Matches "vol. 12" and "Volume 3 of"; does not match "Volume 1: Long Papers".
    lazy(
        r"(?i:\b(?:vol(?:ume)?\b\.?|v\.|bd\.)) ?(?P<volume>\d+|[IVXL]+\b)(?![\d]|: [A-Z]| \(\w+ \w*? ?Papers)"
        r"(?: ?\(\d{1,3}\)| of\b)?"
    ),
    # Matches "no. 3" and "Article 12"; does not match "piano 3".
    lazy(
        rf"(?i:\b(?:nos?\b\.?|nr\.|n\.|n[°x]|number|issue|art(?:icle)?\.?(?: no\.)?|suppl\.?|chap(?:ter|\.)"
        rf"|part)) ?\d+(?:{_DASH}\d+)?|\b\d+ (?:pages|p\b\.?)"
    ),
    # Matches "(2) 141 (1995)" and "8.February (2014)"; does not match "(2) 1995".
    lazy(rf"(?:\(\d\) (?=\d{{1,3}} \()|(?<= )(?=\d+\.[A-Z]))(?P<volume>\d+)(?:\.[A-Z][a-z]+)?(?= \({YEAR})"),
    # Matches "12(3): 45–67" and "12 (3)"; does not match "12 (2020)".
    lazy(
        rf"\b(?!{YEAR}\b)(?P<volume>\d+) ?\((?!{YEAR})[\w –/-]{{1,12}}\)"
        rf"(?: ?[:,] ?(?!{YEAR}\b(?!{_DASH}\d))(?P<pages>{_PAGE}(?:{_DASH}{_PAGE})?))?"
    ),
    # Matches "12: 45–67" and "12, 45"; does not match "2020: 45" or "12, 2020".
    lazy(
        rf"(?<![\w'–-])(?!{YEAR}\b)(?P<volume>\d+)(?: ?: ?|, (?!{YEAR}\b(?!{_DASH}\d| \({YEAR})))"
        rf"(?P<pages>{_PAGE}(?:{_DASH}{_PAGE})?)\b"
    ),
    # Matches "45–67"; does not match "XYZ-20".
    lazy(rf"(?<![\w-])(?P<pages>{_PAGE}{_DASH}{_PAGE})\b(?! [A-Z][a-z])"),
    # The number of an article, or of the pages that are only online. Matches ", e1002384"; does not match " e2e".
    lazy(r"(?:(?<=[,:\0] )|(?<=\0\.)| : )(?P<pages>e\d{2,12})\b"),
)
# A volume that nothing marks as one. Matches "Examples, 12, "; does not match "Examples 12th".
_LONE_NUMBER = lazy(r"[,.] (\d{1,3})(?=,|\.?$| \(| ?\0)")
# Matches "XYZ2020" and "2020a"; does not match "20201" or "1.2020".
_YEAR = lazy(rf"(?<!\d)(?<!\d\.){YEAR}(?!\d|\.\d)")
# Words on access that are a phrase of their own. Matches "Available at:" and "[Online]"; does not match "Online Tools".
_ACCESS_WORDS = lazy(rf"(?i)(?:^|(?<=[.,;\[(\0] )|(?<=[\[(\0])){listed('access')}(?=:| ?[.,;\])\0<]|$)")
_UNINDEXED_TYPES = ("M", "D", "R", "S", "P", "N", "G", "Z", "EB", "DB", "CP", "DS", "CM")
YEAR_LENGTH = 4


class Standing(IntEnum):
    """How surely a year in a container is that of the publication."""

    AMONG_WORDS = 0  # as in the name of a meeting, or in a remark
    OF_MEETING = 1  # after the days on which it was held
    ALONE = 2


@dataclass
class Particulars:
    """What has been taken out of a container, and the shape that is left. Spans count within the container."""

    shape: str
    is_within: bool = False  # the container opens with "In"
    has_editors: bool = False
    is_unindexed: bool = False
    volume: str = ""
    pages: str = ""
    years: list[tuple[int, Standing]] = field(default_factory=list)  # each by its start
    passed_over: list[tuple[int, int]] = field(default_factory=list)

    def blank(self, start: int, end: int) -> None:
        """Takes a stretch out of the shape."""
        self.shape = self.shape[:start] + BLANK * (end - start) + self.shape[end:]

    def take(self, pattern: re.Pattern[str]) -> list[re.Match[str]]:
        """Takes out every match of a pattern, and returns them."""
        hits = list(pattern.finditer(self.shape))
        for hit in hits:
            self.blank(*hit.span())
        return hits


def take_particulars(text: TracedText, shape: str) -> Particulars:
    """Takes all that has a fixed form out of a container, so that only names and remarks are left."""
    found = Particulars(shape)
    for mark in text.marks:
        if mark.style in (Style.IDENTIFIER, Style.MARKER):
            found.blank(mark.start, mark.end)
    found.is_unindexed = any(code["type"] in _UNINDEXED_TYPES for code in found.take(TYPE_CODE))
    found.take(_ACCESS_DATE)
    found.take(_STAGE)
    found.take(_CATALOGUE_NUMBER)
    _take_editors(found)
    meeting_ends = [hit.end() for hit in found.take(_DAYS_OF_MONTH)]
    found.take(_MONTH_ALONE)
    for date in _NUMERIC_DATE.finditer(found.shape):
        found.blank(*date.span("rest"))
    _take_numbering(found, text.text)
    found.take(_ACCESS_WORDS)
    if not found.volume and (number := _LONE_NUMBER.search(found.shape)):
        found.volume = number[1]
    found.years = [(hit.start(), _standing(found.shape, hit, meeting_ends)) for hit in _YEAR.finditer(found.shape)]
    for start, standing in found.years:
        if standing is not Standing.AMONG_WORDS:
            found.blank(start, start + YEAR_LENGTH)
    return found


def _take_editors(found: Particulars) -> None:
    start = len(found.shape) - len(found.shape.lstrip(f" .,;{BLANK}"))
    editors = []
    if opening := IN.match(found.shape, start):
        found.is_within = True
        found.blank(*opening.span())
        first = _EDITORS_FIRST.match(found.shape, opening.end())
        if first and _are_editors(first[0]):
            found.blank(*first.span())
            editors.append(first)
    editors += found.take(_EDITORS_LAST)
    found.has_editors = bool(editors)
    found.passed_over += [hit.span() for hit in editors]


def _are_editors(words: str) -> bool:
    """Whether the words up to "editors" are people, and not the name of the book that comes before its editors."""
    return not VENUE_WORD.search(words) and not _BOOK_BEFORE_EDITORS.search(words)


def _take_numbering(found: Particulars, written: str) -> None:
    for pattern in _NUMBERINGS:
        for hit in found.take(pattern):
            numbers = {name: written[slice(*hit.span(name))] for name, value in hit.groupdict().items() if value}
            found.volume = found.volume or numbers.get("volume", "")
            found.pages = found.pages or "".join(numbers.get("pages", "").split())


def _standing(shape: str, year: re.Match[str], meeting_ends: list[int]) -> Standing:
    before = shape[: year.start()].rstrip()
    after = shape[year.end() : year.end() + 3].lstrip("abcdef").lstrip()
    if before[-1:].isalnum() or before.endswith("-") or after[:1].isalpha():
        return Standing.AMONG_WORDS
    follows_days = any(0 <= year.start() - end <= len(", ") for end in meeting_ends)
    return Standing.OF_MEETING if follows_days else Standing.ALONE
