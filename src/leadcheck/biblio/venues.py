"""Telling venues by their many spellings, from data/venues.toml and data/venue_words.toml."""

from __future__ import annotations

import re
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, lru_cache

from leadcheck.text.data import any_of, load_data, word_set
from leadcheck.text.normalise import STOP_WORDS, fold_case

MEETING = "conf"  # what `core` writes for "conference", "symposium" and the like
# Only the start of a booktitle is searched for a venue: this many characters, in this many parts.
_MOST_CHARACTERS = 400
_MOST_PARTS = 12

# Matches "21st", "2024" and "systems"; does not match "&".
_NUMBER_OR_WORD = r"\d+(?:st|nd|rd|th)?|[^\W\d_]+"
# Where a venue's name may end within a booktitle. Matches ", " and "Workshop on"; does not match "ACM/IEEE".
_PART_BREAK = r"(?i)[,:()@]| - |\bworkshops? (?:on|at)\b"
# Matches "ICML" and "NeurIPS"; does not match "Science".
_ACRONYM = r"[A-Z]\w*[A-Z]"


@dataclass(frozen=True)
class Venue:
    """A conference series or a journal, with the sources that list its papers."""

    name: str
    dblp: str = ""  # its stream in DBLP
    usenix: str = ""  # its name in usenix.org's addresses
    openreview: bool = False  # whether it reviews on OpenReview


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


@cache
def _by_spelling() -> dict[tuple[str, ...], Venue]:
    table = {}
    for name, facts in load_data("venues").items():
        venue = Venue(name, facts.get("dblp", ""), facts.get("usenix", ""), facts.get("openreview", False))
        for spelling in (name, *facts.get("spellings", ())):
            table[core(spelling)] = venue
    return table


def exactly(text: str) -> Venue | None:
    """The venue that the whole of a text names. A one-word name may be followed by "Conference"."""
    spelling = core(text)
    if venue := _by_spelling().get(spelling):
        return venue
    return _by_spelling().get(spelling[:1]) if spelling[1:] == (MEETING,) else None


@lru_cache(maxsize=4096)
def identify(text: str) -> Venue | None:
    """The venue of a booktitle, which may go on with a volume, a place and dates."""
    parts = re.split(_PART_BREAK, text[:_MOST_CHARACTERS])[:_MOST_PARTS]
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


def is_preprint_server(text: str) -> bool:
    """Whether what stands in a venue's place is a preprint server, or only says "preprint"."""
    return bool(_venue_words("preprint_servers").match(fold_case(text)))
