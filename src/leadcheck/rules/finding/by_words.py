"""Ranking works by how well they fit the words of a half-remembered title or of a topic."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from rapidfuzz import fuzz, process

from leadcheck.match import names, titles
from leadcheck.match.publication import track_of, venue_of
from leadcheck.model import Paper
from leadcheck.rules.finding.query import Query, is_common, stem
from leadcheck.rules.finding.versions import Candidate, Versions
from leadcheck.rules.kinship import first_published
from leadcheck.text.normalise import content_words, spelling_key, words

# A common word weighs this much, where any other weighs 1.
_COMMON_WEIGHT = 0.4
# A work is offered if its title and abstract have this share of the query's weight: two words of three.
_ENOUGH = 0.6
# A word of this many letters is taken for a typo of a title's word from this similarity (rapidfuzz's ratio, of 100).
_TYPO_LETTERS = 6
_TYPO_SIMILARITY = 85
# A title is the one that was half remembered if it has this share of the query, and the query as much of it.
_CLOSE = 0.7

# The points by which works are ranked. Only their sizes beside each other matter.
_POINTS_FOR_WORDS_IN_TITLE = 2.0
_POINTS_FOR_WORDS_ANYWHERE = 1.5
# For a title that has little besides the query's words. It tells a remembered title from the longer ones around it.
_POINTS_FOR_WHOLE_TITLE = 1.5
# For words that stand together as the query has them, as the words of a term do.
_POINTS_FOR_PHRASE = 0.6
_POINTS_FOR_SAME_TITLE = 1.0
# Whoever remembers a work's name among other words means that work.
_POINTS_FOR_NAME = 0.8
# The sources count no citations, so a known venue is the only sign that a work matters.
_POINTS_FOR_VENUE = 0.3


@dataclass(frozen=True)
class WordFit:
    """How well one work fits a query. The shares are of weights, from 0 to 1."""

    work: Versions
    in_title: float  # the share of the query that the title has
    anywhere: float  # the share of the query that the title and the abstract have
    of_title: float  # the share of the title that the query has
    points: float
    missing: tuple[str, ...]  # the query's words that neither has

    @property
    def is_close_title(self) -> bool:
        """Whether the query reads as this work's title, give or take a few words."""
        return min(self.in_title, self.of_title) >= _CLOSE

    @property
    def candidate(self) -> Candidate:
        """The work, with a sentence that says which of the words it has."""
        holder = "The title has" if self.in_title == self.anywhere else "The title and abstract have"
        lacking = " and ".join(f"“{word}”" for word in self.missing)
        return Candidate(self.work, f"{holder} every word{f' but {lacking}' if lacking else ''}.")


def rank_by_words(query: Query, works: Iterable[Versions]) -> list[WordFit]:
    """The works that have enough of a query's words, the best first. Of two with equal points, the older is first."""
    wanted = {stem(part): part for word in query.words for part in words(word)}
    fits = (max((_fit(query, wanted, work, each) for each in work.records), key=_points_of) for work in works)
    enough = (fit for fit in fits if fit.anywhere >= _ENOUGH)
    return sorted(enough, key=lambda fit: (-fit.points, first_published(fit.work.main), fit.work.main.url))


def _points_of(fit: WordFit) -> float:
    return fit.points


def _fit(query: Query, wanted: dict[str, str], work: Versions, record: Paper) -> WordFit:
    """Compares a query with one record of a work. `wanted` has the query's words by their stems, in their order."""
    title_words = content_words(record.title)
    title = _as_queried([stem(word) for word in title_words], wanted)
    abstract = [stem(word) for word in content_words(" ".join((record.abstract, *record.names)))]
    held = {*title, *abstract}
    weights = {key: _weight(word) for key, word in wanted.items()}
    in_title, anywhere = _share(weights, set(title)), _share(weights, held)
    of_title = _share({key: _weight(word) for key, word in zip(title, title_words, strict=True)}, set(wanted))
    points = sum(
        (
            _POINTS_FOR_WORDS_IN_TITLE * in_title,
            _POINTS_FOR_WORDS_ANYWHERE * anywhere,
            _POINTS_FOR_WHOLE_TITLE * in_title * of_title * _likeness_to_title(query),
            _POINTS_FOR_PHRASE * max(_phrase_share(wanted, title), _phrase_share(wanted, abstract)),
            _POINTS_FOR_SAME_TITLE * (titles.key(query.text) == titles.key(record.title)),
            _POINTS_FOR_NAME * _is_named_in(query, record),
            _POINTS_FOR_VENUE * is_at_known_venue(work),
        )
    )
    missing = tuple(word for key, word in wanted.items() if key not in held)
    return WordFit(work, in_title, anywhere, of_title, points, missing)


def _as_queried(title: Sequence[str], wanted: Iterable[str]) -> list[str]:
    """A title's stems, with a stem of the query in the place of one that it is a typo of."""
    typos = {}
    for key in wanted:
        may_slip = key not in title and len(key) >= _TYPO_LETTERS and key.isalpha()
        if may_slip and (nearest := process.extractOne(key, title, scorer=fuzz.ratio, score_cutoff=_TYPO_SIMILARITY)):
            typos[nearest[0]] = key
    return [key if key in wanted else typos.get(key, key) for key in title]


def _weight(word: str) -> float:
    return _COMMON_WEIGHT if is_common(word) else 1


def _share(weights: dict[str, float], held: set[str]) -> float:
    return sum(weight for key, weight in weights.items() if key in held) / (sum(weights.values()) or 1)


def _likeness_to_title(query: Query) -> float:
    """How likely a query is to be a title, from 0 to 1. Two words are a topic, and five are mostly a title."""
    return min(1, (len(query.words) - 1) / 4)


def _phrase_share(wanted: Iterable[str], text: Sequence[str]) -> float:
    """The share of the query's pairs of neighbours that are neighbours in a text too."""
    pairs = set(pairwise(wanted))
    return len(pairs.intersection(pairwise(text))) / max(1, len(pairs))


def _is_named_in(query: Query, record: Paper) -> bool:
    """Whether the name that heads a title is one of the query's words, and is no plain word of the rest."""
    name = spelling_key(names.own_name(record))
    return bool(name) and name in map(spelling_key, query.text.split()) and not is_common(name)


def is_at_known_venue(work: Versions) -> bool:
    """Whether a work is in the main track of a conference or a journal that leadcheck knows."""
    return any(each.is_published and venue_of(each) and not track_of(each) for each in work.records)
