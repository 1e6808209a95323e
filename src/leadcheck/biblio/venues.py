"""Telling venues by their many spellings, from data/venues.toml, venue_words.toml and series.toml."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, lru_cache
from typing import Any

from leadcheck.text.data import any_of, load_data, word_set
from leadcheck.text.normalise import STOP_WORDS, content_words, fold_case

MEETING = "conf"  # what `core` writes for "conference", "symposium" and the like
# Only the start of a booktitle is searched for a venue: this many characters, in this many parts.
_MOST_CHARACTERS = 400
_MOST_PARTS = 12
# With fewer letters, too many words have the same start and the same last letter.
_SHORTEST_CONTRACTION = 4

# Matches "21st", "2024" and "systems"; does not match "&".
_NUMBER_OR_WORD = r"\d+(?:st|nd|rd|th)?|[^\W\d_]+"
# Where a venue's name may end within a booktitle.
# Matches ", ", "2024. Lisbon" and "Workshop on"; does not match "ACM/IEEE" or "Mach. Learn.".
_PART_BREAK = r"(?i)[,;:()@]| [-–—]+ |(?<=\d)\. |\bworkshops? (?:on|at)\b"
# Matches "ICML" and "NeurIPS"; does not match "Science".
_ACRONYM = r"[A-Z]\w*[A-Z]"


@dataclass(frozen=True)
class Printing:
    """How a meeting's papers appear in a journal."""

    journal: str  # its name in data/venue_journals.toml
    since: int  # the year of the first meeting that it printed
    is_rolling: bool = False  # papers appear as they are accepted, and so may be dated the year before their meeting
    issues: tuple[str, ...] = ()  # the meeting's usual issues, where the journal numbers them and prints other papers


@dataclass(frozen=True)
class Venue:
    """A conference series or a journal, with the sources that list its papers."""

    name: str
    dblp: str = ""  # its stream in DBLP
    usenix: str = ""  # its name in usenix.org's addresses
    openreview: bool = False  # whether it reviews on OpenReview
    printing: Printing | None = None  # for a meeting that publishes in a journal
    printed_late: int = 0  # the last meeting whose proceedings came out in the following year

    @property
    def is_journal(self) -> bool:
        """Whether it is a journal, and not a meeting that publishes in one."""
        return self.dblp.startswith("journals/") and not self.printing


@dataclass(frozen=True)
class Series:
    """A book series or a publisher, in which many venues appear."""

    name: str
    venues: tuple[str, ...] = ()  # the known venues that it publishes
    addresses: tuple[str, ...] = ()  # how its papers' DOIs start, or their addresses after the protocol


class Track(StrEnum):
    """The part of a venue that took a paper. The main track is the empty string, and so is false."""

    MAIN = ""
    FINDINGS = "findings"
    WORKSHOP = "workshop"
    DEMO = "demo"
    INDUSTRY = "industry"
    COMPANION = "companion"  # tutorials, student papers and extended abstracts


@cache
def _venue_words(name: str) -> re.Pattern[str]:
    return re.compile(any_of("venue_words", name))


def core(text: str) -> tuple[str, ...]:
    """The words of a venue's name that tell it from other venues, in lower case."""
    meetings, noise = word_set("venue_words", "meetings"), _venue_words("noise")
    # This publisher goes as a phrase, because each of its words also stands in venues' own names.
    tokens = re.findall(_NUMBER_OR_WORD, fold_case(text).replace("computer society", ""))
    kept = [token for token in tokens if token not in STOP_WORDS and not noise.fullmatch(token)]
    if len(kept) > 2 and kept[0] in word_set("venue_words", "sponsors"):
        kept = kept[1:]
    return tuple(MEETING if token in meetings else token for token in kept)


def _printing(facts: dict[str, Any]) -> Printing:
    return Printing(facts["name"], facts["since"], facts.get("rolling", False), tuple(facts.get("issues", ())))


@cache
def _by_spelling() -> dict[tuple[str, ...], Venue]:
    table = {}
    for name, facts in load_data("venues").items():
        printing = _printing(facts["journal"]) if "journal" in facts else None
        venue = Venue(
            name,
            facts.get("dblp", ""),
            facts.get("usenix", ""),
            facts.get("openreview", False),
            printing,
            facts.get("printed_late", 0),
        )
        for spelling in (name, *facts.get("spellings", ())):
            table[core(spelling)] = venue
    return table


def agree_word_by_word(mine: Sequence[str], theirs: Sequence[str]) -> bool:
    """Whether of each pair of words one abbreviates the other, as in "J Foob Res" and "Journal Foobar Research"."""
    if not mine or len(mine) != len(theirs):
        return False
    return all(_abbreviates(one, other) or _abbreviates(other, one) for one, other in zip(mine, theirs, strict=True))


def _abbreviates(short: str, word: str) -> bool:
    """Whether a word is cut short, as in "Nat", or contracted to its start and its last letter, as in "Natl"."""
    is_contraction = _SHORTEST_CONTRACTION <= len(short) < len(word) - 1 and short[-1] == word[-1] != "s"
    return word.startswith(short[:-1] if is_contraction else short)


@lru_cache(maxsize=4096)
def exactly(text: str) -> Venue | None:
    """The venue that the whole of a text names, in full or abbreviated.

    A one-word name may be followed by "Conference", and a long name may have its acronym before or after it.
    """
    spelling = core(text)
    if venue := _spelled(spelling):
        return venue
    for acronym, rest in ((spelling[:1], spelling[1:]), (spelling[-1:], spelling[:-1])):
        venue = _by_spelling().get(acronym)
        if venue and (_spelled(rest) == venue or spelling[1:] == (MEETING,)):
            return venue
    return None


@lru_cache(maxsize=4096)
def _spelled(spelling: tuple[str, ...]) -> Venue | None:
    """The venue with this spelling, or else the only one that it abbreviates."""
    if venue := _by_spelling().get(spelling):
        return venue
    # One word, or a person's initials, would start some venue's name by chance.
    if len(spelling) <= 1 or any(len(word) == 1 for word in spelling[1:]):
        return None
    fitting = {
        venue
        for known, venue in _by_spelling().items()
        if len(known) == len(spelling) and all(map(_abbreviates, spelling, known))
    }
    return fitting.pop() if len(fitting) == 1 else None


def parts_of(text: str) -> list[str]:
    """The first parts of a booktitle, such as its name, its acronym, its place and its dates."""
    return re.split(_PART_BREAK, text[:_MOST_CHARACTERS])[:_MOST_PARTS]


@lru_cache(maxsize=4096)
def identify(text: str) -> Venue | None:
    """The venue of a booktitle, which may go on with a volume, a place and dates."""
    parts = parts_of(text)
    beginnings = [" ".join(parts[:end]) for end in range(len(parts), 0, -1)]
    # A later part counts only as an acronym: "Journal of X: Science" is not Science.
    acronyms = [part for part in parts[1:] if re.search(_ACRONYM, part)]
    return next(filter(None, map(exactly, beginnings + acronyms)), None)


def track(text: str) -> Track:
    """The track that a venue's name or a DOI shows."""
    if (venue := identify(text)) and venue.name.startswith("Hot"):
        return Track.MAIN  # a "Hot Topics" venue is itself a workshop
    folded = fold_case(text)
    for name, signs in load_data("venue_words")["tracks"].items():
        if re.search("|".join(signs), folded):
            return Track(name)
    return Track.MAIN


def is_series(text: str) -> bool:
    """Whether what stands in a venue's place is only a book series or a publisher, such as "LNCS, vol. 12"."""
    return series_of(text) is not None


@lru_cache(maxsize=4096)
def series_of(text: str) -> Series | None:
    """The series or publisher that a text names, if it names nothing else. Of several, it is the first."""
    named = [_series_spelled(words) for words in map(_series_words, parts_of(text)) if words]
    return named[0] if named and all(named) else None


def _series_words(text: str) -> tuple[str, ...]:
    noise = word_set("series", "noise")
    return tuple(word for word in content_words(text) if word not in noise and not word.isdecimal())


@cache
def _series_by_spelling() -> dict[tuple[str, ...], Series]:
    table = {}
    for name, facts in load_data("series")["series"].items():
        series = Series(name, tuple(facts.get("venues", ())), tuple(facts.get("addresses", ())))
        for spelling in (name, *facts.get("spellings", ())):
            table[_series_words(spelling)] = series
    return table


def _series_spelled(words: tuple[str, ...]) -> Series | None:
    """The series that some words name, in full or, if there are several, abbreviated."""
    table = _series_by_spelling()
    if words in table or len(words) == 1:
        return table.get(words)
    abbreviated = (known for known in table if len(known) == len(words) and all(map(_abbreviates, words, known)))
    return next((table[known] for known in abbreviated), None)


def is_preprint_server(text: str) -> bool:
    """Whether what stands in a venue's place is a preprint server, or only says "preprint"."""
    return bool(_venue_words("preprint_servers").match(fold_case(text)))
