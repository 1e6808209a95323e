"""Telling what a phrase of a reference names: a venue, a series, a publisher. Phrases are given by their shape."""

from __future__ import annotations

from enum import IntEnum

from leadcheck.biblio import venues
from leadcheck.reading.extraction.references.shapes import YEAR, listed
from leadcheck.text.normalise import is_title_case
from leadcheck.text.patterns import lazy

MONTH = rf"(?i:{listed('months')})\b\.?"
# Matches "Journal of Examples" and "Proc. XYZ"; does not match "Examples".
VENUE_WORD = lazy(rf"(?i)\b{listed('venue_words')}\b|学报|会议|杂志")
# Matches all of "LNCS" and "Lecture Notes in Physics"; does not match "Notes".
SERIES = lazy(rf"(?i){listed('series')}(?: \d+)?")
# Matches "PhD thesis" and "2nd ed"; does not match "Synthesis".
UNINDEXED = lazy(rf"(?i)\b{listed('unindexed')}\b|学位论文")
# Matches "Acme Press"; does not match "Pressure".
_PUBLISHER_WORD = lazy(rf"\b{listed('publisher_words')}\b(?!-[a-z])|出版社|大学$")
# Matches all of "ACM"; does not match "ACM Computing Surveys".
_PUBLISHER = lazy(rf"(?i){listed('publishers')}")
# Matches all of "York", "Mass." and "D.C."; does not match "Revisited." or "In".
_PLACE_WORD = r"(?!In\b)(?:(?:[A-Z][a-z]{0,4}\.){1,3}|[A-Z][\w'-]+)"
# Matches "New York: Acme" and "Cambridge, Mass.: Acme"; does not match "Fast tools: a survey".
PLACE_AND_PUBLISHER = lazy(
    rf"{_PLACE_WORD}(?:(?: | and |, | ?/ ?| am | upon ){_PLACE_WORD}){{0,3}} ?: "
    r"(?:[A-Z][\w.'-]*|de|du|la)"
    r"(?: [\w.&'-]+){0,7}?"
    rf"(?=[,;.]? ?\(?{YEAR}|[.)]? ?$|[.,] (?:pp?\.|\d))"
)
# Matches "In: ", "in " and "In Proc"; does not match "Inside".
IN = lazy(r"(?:[Ii]n|IN|[Ee][mn](?=:)|[Dd]ans|(?:Paper )?[Pp]resented at(?: the)?)(?: ?: ?| )|// ?")
# Matches "J. Examples" and "Phys Rev"; does not match "Physics".
JOURNAL_OPENING = lazy(rf"{listed('journal_openings')}(?:\. ?| )(?:[A-Z]|of\b)")
# A name and then its volume or year. Matches "Examples 12, 34" and "Examples. 2020;1"; does not match "Examples. In".
_NAME_AND_NUMBER = lazy(
    r"(?P<name>[A-Z](?:[^\d.,?!(]|(?<![a-z]{8})\.(?! In\b)){1,100}?)[.,]? ?"
    rf"(?:\(?{YEAR}\b|(?i:vol|v|no|pp?)\b\.? ?\d|\d+ ?[(,:.]|\d+ \d|\d+$|{MONTH} \d)"
)
# Matches "arXiv preprint", "https://" and "Retrieved from"; does not match "Archives".
_LOCATION = lazy(
    r"(?i:arxiv|corr\b|(?:bio|med|chem)rxiv|ssrn|preprint\b|https?:|www\.|doi\b|url\b|10\.\d{4}|\d{4}\.\d{4}|abs/"
    r"|available\b|retrieved\b|accessed\b|\[(?:online|internet|preprint|cited)|edited by|translated by|isbn)"
)
# Matches "2020.", "(2020)", "May 2020" and "pp. 12"; does not match "2020 in review".
_NUMBERS = lazy(rf"\(?(?:{MONTH} (?:\d\d?, )?)?{YEAR}[a-z]?(?:[.,;:)]|$| {MONTH})|\(?(?:pp?|[Vv]ol)\. ?\d")
# Where the first phrase of a container ends, at the latest with the text. Matches all of "," and ". "; does not match
# "-".
_PHRASE_END = lazy(r"[,;(\[]|[.?!](?: |$)|$")
# Matches "(Eds.)" and ", editors,"; does not match "edges".
_EDITORS = lazy(rf"(?i)\({listed('editors')}\.?\)|, (?:editors?|eds?)[.,]")
# Matches "Proceedings of" and "Proc. "; does not match "Process".
_PROCEEDINGS = lazy(r"Proc(?:eedings|\.) ")
_LONGEST_PLAIN_NAME = 5  # words of a name in lower case, such as "Doctoral thesis" or "Trends in cell biology"
_REACH = 300  # characters of a container in which its signs are looked for


class Likeness(IntEnum):
    """How much a text looks like the start of a container, and not like more of a title."""

    NONE = 0
    SOME = 1
    PLAIN = 2


def is_publisher(phrase: str) -> bool:
    """Whether a phrase names a publisher or an institution, and no venue."""
    if _PUBLISHER.fullmatch(phrase):
        return True
    return bool(_PUBLISHER_WORD.search(phrase)) and not VENUE_WORD.search(
        phrase.removeprefix("ACM").removeprefix("IEEE")
    )


def container_likeness(rest: str) -> Likeness:
    """How much the text after a possible end of a title looks like a container."""
    rest = rest[:_REACH].lstrip(" .,")
    if not rest or _LOCATION.match(rest.lstrip("(<")) or _NUMBERS.match(rest):
        return Likeness.PLAIN
    opening = IN.match(rest)
    rest = rest[opening.end() if opening else 0 :].lstrip("([")
    phrase = _first_phrase(rest)
    is_named = is_title_case(phrase)
    if venues.identify(phrase) or JOURNAL_OPENING.match(rest) or SERIES.fullmatch(phrase):
        return Likeness.PLAIN
    if opening and (":" in opening[0] or _EDITORS.search(rest) or VENUE_WORD.search(phrase)):
        return Likeness.PLAIN
    if (is_named and (VENUE_WORD.search(phrase) or is_publisher(phrase))) or _is_kind_of_work(phrase):
        return Likeness.PLAIN
    if opening and opening[0][0] == "I" and is_named:
        return Likeness.PLAIN
    numbered = _NAME_AND_NUMBER.match(rest)
    is_journal = numbered and (is_title_case(numbered["name"]) or len(numbered["name"].split()) <= _LONGEST_PLAIN_NAME)
    return Likeness.SOME if is_journal or PLACE_AND_PUBLISHER.match(rest) or VENUE_WORD.match(phrase) else Likeness.NONE


def is_numbered_venue(rest: str) -> bool:
    """Whether a text opens with what is plainly a venue, and goes straight on to its volume, year or pages."""
    rest = rest[:_REACH].lstrip()
    opening = IN.match(rest)
    numbered = _NAME_AND_NUMBER.match(rest, opening.end() if opening else 0)
    if not numbered or not is_title_case(name := numbered["name"]):
        return bool(opening and opening[0].islower() and VENUE_WORD.search(_first_phrase(rest)))
    is_one_phrase = ". " not in name or JOURNAL_OPENING.match(name) or VENUE_WORD.match(name)
    return bool(is_one_phrase and (venues.identify(name) or VENUE_WORD.search(name) or JOURNAL_OPENING.match(name)))


def _first_phrase(text: str) -> str:
    end = _PHRASE_END.search(text)
    return text[: end.start()] if end else text


def _is_kind_of_work(phrase: str) -> bool:
    return len(phrase.split()) <= _LONGEST_PLAIN_NAME and bool(UNINDEXED.search(phrase))


def is_container_alone(rest: str) -> bool:
    """Whether what follows the authors is a container with no title before it, as physics and chemistry write."""
    if _LOCATION.match(rest) and (rest[0].islower() or ":" in rest[:8]):
        return True
    opening = IN.match(rest)
    numbered = _NAME_AND_NUMBER.match(rest, opening.end() if opening else 0)
    name = numbered["name"] if numbered else ""
    if opening and (opening[0][0] == "i" or _PROCEEDINGS.match(rest, opening.end())):
        return container_likeness(rest) is Likeness.PLAIN
    is_abbreviated = JOURNAL_OPENING.match(name) and "." in name and is_title_case(name)
    is_in_full = ". " not in name and VENUE_WORD.match(name) and is_title_case(name) and name.split()[0] != "Advances"
    return bool(name and (is_abbreviated or is_in_full or venues.exactly(name)))
