"""Telling the journals that print meetings' papers, from data/venue_journals.toml, and keeping their issues."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache

from leadcheck.biblio.venues import agree_word_by_word
from leadcheck.text.data import load_data
from leadcheck.text.normalise import content_words

_ISSUE_LABEL = "issue "


@dataclass(frozen=True)
class Journal:
    """A journal in which one or more meetings publish."""

    name: str
    dblp: str  # its stream in DBLP


def named(name: str) -> Journal:
    """The journal that has this entry in the table."""
    return Journal(name, load_data("venue_journals")[name]["dblp"])


@cache
def _by_spelling() -> dict[tuple[str, ...], Journal]:
    return {
        _name_words(spelling): named(name)
        for name, facts in load_data("venue_journals").items()
        for spelling in (name, *facts["spellings"])
    }


def _name_words(text: str) -> tuple[str, ...]:
    """The words of a journal's name, up to any bracket and without numbers."""
    return tuple(word for word in content_words(text.partition("(")[0]) if not word.isdecimal())


@lru_cache(maxsize=4096)
def identify(text: str) -> Journal | None:
    """The journal that a text names, in full or, if it has several words, abbreviated."""
    words, table = _name_words(text), _by_spelling()
    if words in table or len(words) <= 1:
        return table.get(words)
    return next((table[known] for known in table if agree_word_by_word(words, known)), None)


def issue_as_venue(journal: str, issue: str) -> tuple[str, ...]:
    """What a record adds to its other venues to keep its issue. It adds nothing unless the journal prints meetings."""
    return (_ISSUE_LABEL + issue,) if issue and identify(journal) else ()


def issue_among(other_venues: Iterable[str]) -> str:
    """The issue that `issue_as_venue` kept among a record's other venues, or ""."""
    return next((each.removeprefix(_ISSUE_LABEL) for each in other_venues if each.startswith(_ISSUE_LABEL)), "")
