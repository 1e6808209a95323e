"""Parting a container into phrases, and joining those that are one venue's name."""

from __future__ import annotations

from itertools import pairwise
from typing import NamedTuple

from leadcheck.biblio import venues
from leadcheck.reading.extraction.references.particulars import BLANK
from leadcheck.reading.extraction.references.signs import (
    IN,
    JOURNAL_OPENING,
    PLACE_AND_PUBLISHER,
    SERIES,
    UNINDEXED,
    VENUE_WORD,
    is_publisher,
)
from leadcheck.text.normalise import CJK, collapse_spaces
from leadcheck.text.patterns import lazy

# The words between two marks of punctuation. Matches all of "Acme.net" and "XYZ 2020"; does not match "One, Two".
_PHRASE = lazy(r"[^\W_](?:(?! [—|] )[^\0,;.()\[\]<>\"“”]|\.(?=[a-z\d]))*")
_AFTER_ABBREVIATION = (". ", ".", ".: ", ". & ", ". - ")
_LONGEST_ABBREVIATION = 7  # letters, as in "Biomech"
_MOST_PHRASES_OF_A_NAME = 10
_MOST_PHRASES_OF_A_LIST = 2  # that follow the first, as in "Systems, Man, and Machines"


class Phrase(NamedTuple):
    """A stretch of a container between two marks of punctuation."""

    start: int
    end: int
    words: str  # its shape
    is_imprint: bool  # it opens "Place: Publisher"

    @property
    def is_about_issue(self) -> bool:
        """Whether the phrase says who issued the work, or that it is a thesis, a report or the like."""
        return self.is_imprint or is_publisher(self.words) or bool(UNINDEXED.search(self.words))


def phrases_of(left: str, shape: str) -> list[Phrase]:
    """The phrases in what is `left` of a container's shape once its particulars are taken out."""
    phrases = []
    for hit in _PHRASE.finditer(left):
        words = hit[0].rstrip(" :/-–—'*")
        has_form = PLACE_AND_PUBLISHER.match(shape, hit.start()) or (CJK.search(words) and ":" in words)
        is_imprint = bool(has_form) and not VENUE_WORD.search(words) and not venues.identify(words)
        phrases.append(Phrase(hit.start(), hit.start() + len(words), words, is_imprint))
    return phrases


def venue_phrases(phrases: list[Phrase], left: str, written: str) -> list[Phrase]:
    """The first phrases, as far as they are one venue's name, which may have abbreviations and commas within it."""
    phrases = phrases[:_MOST_PHRASES_OF_A_NAME]
    names = [collapse_spaces(written[phrases[0].start : each.end]) for each in phrases]  # up to each phrase
    gaps = [left[one.end : other.start] for one, other in pairwise(phrases)]  # after each

    last = 0
    while last < len(gaps) and gaps[last] in _AFTER_ABBREVIATION and _goes_on(names[last], phrases[last + 1]):
        last += 1
    for place in range(last + 1, len(phrases)):
        phrase, gap = phrases[place], gaps[place - 1]
        if (
            gap.replace(".,", ",").strip(f" ,()[]{BLANK}")
            or is_publisher(phrase.words)
            or SERIES.fullmatch(phrase.words)
        ):
            break
        is_in_reach = gap in (", ", "., ") and place - last <= _MOST_PHRASES_OF_A_LIST
        ends_list = is_in_reach and _ends_list(names[last], phrase, left)
        completes_name = not venues.identify(names[last]) and (ends_list or _gives_acronym(names[place], gap))
        if completes_name or (venues.track(phrase.words) and not venues.track(names[last])):
            last = place
    return phrases[: last + 1]


def _gives_acronym(name: str, gap: str) -> bool:
    """Whether the last phrase makes a venue's long name known. Other words before an acronym are no name of it."""
    return bool(venues.identify(name) and ("(" in gap or VENUE_WORD.search(name)))


def _ends_list(name: str, phrase: Phrase, left: str) -> bool:
    """Whether a phrase closes a list within a name, as in "Systems, Man, and Machines" or "Syst., Man, Mach."."""
    is_abbreviated_journal = "." in name and not name.startswith("Proc") and left.startswith(f"., {BLANK}", phrase.end)
    return is_abbreviated_journal or not {"and", "&"}.isdisjoint(phrase.words.split())


def _goes_on(name: str, following: Phrase) -> bool:
    """Whether the stop after a venue's words so far is that of an abbreviation."""
    words = name.split()
    is_short = len(words[-1]) <= _LONGEST_ABBREVIATION and words[-1].istitle()
    if is_short and VENUE_WORD.fullmatch(words[-1]) and not following.is_imprint:
        return True  # as after "Proc" and "Trans"
    if following.words.isupper() and JOURNAL_OPENING.match(f"{name} {following.words}") and len(words) == 1:
        return True  # as in "Commun. ACM", where the publisher is part of the name
    if following.is_about_issue or IN.match(following.words) or SERIES.fullmatch(following.words):
        return False
    if "." in name:
        return is_short or not venues.exactly(name)
    if venues.exactly(name):
        return bool(venues.exactly(f"{name} {following.words}")) and not following.words.isupper()
    return len(words) == 1 or (is_short and {"of", "on", "in"}.isdisjoint(words))
