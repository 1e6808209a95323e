"""Ranking works by how well they fit the words of a half-remembered title or of a topic."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from rapidfuzz import fuzz, process

from leadcheck.match import names, titles
from leadcheck.model import Paper
from leadcheck.rules.finding.query import Query
from leadcheck.rules.finding.terms import is_common, term_of, terms_of, weight_of
from leadcheck.rules.finding.versions import Candidate, Versions
from leadcheck.text.normalise import spelling_key

# A work is offered if its title and abstract have this share of the query's weight: two words of three.
_ENOUGH = 0.6
# An abstract has some of a query's words by chance, so unless all are there, the title must have this share.
_ENOUGH_IN_TITLE = 0.3
# A term of this many letters is taken for a typo of a title's from this similarity (rapidfuzz's ratio, of 100).
_TYPO_LETTERS = 6
_TYPO_SIMILARITY = 85
# A title is the one that was half remembered if it has this share of the query, and the query as much of it.
_CLOSE = 0.7
# A query of this many words is mostly a title. The fewer it has, the likelier it is a topic.
_WORDS_OF_A_TITLE = 5
# Only the best works compete for being the first.
_COMPARED_BY_AGE = 20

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
# The sources count no citations, so a known venue is one of the few signs that a work matters.
_POINTS_FOR_VENUE = 0.2
# The other is its age: later titles echo a famous one, and a topic starts somewhere.
_POINTS_FOR_OLDEST = 0.4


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
    def is_enough(self) -> bool:
        """Whether the work has all of the query, or else most of it with a good part in its title."""
        return not self.missing or (self.anywhere >= _ENOUGH and self.in_title >= _ENOUGH_IN_TITLE)

    @property
    def is_close_title(self) -> bool:
        """Whether the query reads as this work's title, give or take a few words."""
        return min(self.in_title, self.of_title) >= _CLOSE

    @property
    def candidate(self) -> Candidate:
        """The work, with a sentence that says which of the words it has."""
        holder = "The title has" if self.in_title == self.anywhere else "The title and abstract have"
        lacking = " and ".join(f"“{word}”" for word in self.missing)
        if not lacking:
            return Candidate(self.work, f"{holder} every word.")
        return Candidate(self.work, f"{holder} every word but {lacking}.", caveat=f"lacks {lacking}")


def rank_by_words(query: Query, works: Iterable[Versions]) -> list[WordFit]:
    """The works that have enough of a query's words, the best first."""
    fits = (max((_fit(query, work, each) for each in work.records), key=lambda fit: fit.points) for work in works)
    ranked = sorted(
        (fit for fit in fits if fit.is_enough),
        key=lambda fit: (-fit.points, fit.work.appeared, fit.work.main.url),
    )
    best, rest = ranked[:_COMPARED_BY_AGE], ranked[_COMPARED_BY_AGE:]

    def points_with_age(fit: WordFit) -> float:
        later = sum(other.work.appeared > fit.work.appeared for other in best)
        return fit.points + _POINTS_FOR_OLDEST * later / len(best)

    return [*sorted(best, key=points_with_age, reverse=True), *rest]


def _fit(query: Query, work: Versions, record: Paper) -> WordFit:
    """Compares a query with one record of a work."""
    wanted = query.terms
    title = _with_typos_of(wanted, _terms_as_queried(query, record.title))
    abstract = _terms_as_queried(query, " ".join((record.abstract, *record.names)))
    held = {*title, *abstract}
    in_title, anywhere, of_title = _share(wanted, title), _share(wanted, held), _share(title, wanted)
    likeness_to_title = min(1, (len(query.words) - 1) / (_WORDS_OF_A_TITLE - 1))
    points = sum(
        (
            _POINTS_FOR_WORDS_IN_TITLE * in_title,
            _POINTS_FOR_WORDS_ANYWHERE * anywhere,
            _POINTS_FOR_WHOLE_TITLE * in_title * of_title * likeness_to_title,
            _POINTS_FOR_PHRASE * max(_phrase_share(wanted, title), _phrase_share(wanted, abstract)),
            _POINTS_FOR_SAME_TITLE * (titles.key(query.text) == titles.key(record.title)),
            _POINTS_FOR_NAME * _is_named_in(query, record),
            _POINTS_FOR_VENUE * work.is_at_known_venue,
        )
    )
    missing = tuple(word for word in query.words if not held.issuperset(terms_of(word)))
    return WordFit(work, in_title, anywhere, of_title, points, missing)


def _terms_as_queried(query: Query, text: str) -> list[str]:
    """A text's terms, with "ZetaServe" as two if the query has "zeta serve"."""
    return [piece for term in terms_of(text) for piece in query.compounds.get(term, (term,))]


def _with_typos_of(wanted: Sequence[str], title: Sequence[str]) -> list[str]:
    """A title's terms, with a term of the query in the place of one that it is a typo of."""
    typos = {}
    for term in wanted:
        may_be_typo = term not in title and len(term) >= _TYPO_LETTERS and term.isalpha()
        if may_be_typo and (near := process.extractOne(term, title, scorer=fuzz.ratio, score_cutoff=_TYPO_SIMILARITY)):
            typos[near[0]] = term
    return [term if term in wanted else typos.get(term, term) for term in title]


def _share(terms: Iterable[str], held: Collection[str]) -> float:
    """The share of some terms' weight that is in those which are held."""
    distinct = dict.fromkeys(terms)
    return sum(weight_of(term) for term in distinct if term in held) / (sum(map(weight_of, distinct)) or 1)


def _phrase_share(wanted: Sequence[str], text: Sequence[str]) -> float:
    """The share of the query's pairs of neighbours that are neighbours in a text too."""
    pairs = set(pairwise(wanted))
    return len(pairs.intersection(pairwise(text))) / max(1, len(pairs))


def _is_named_in(query: Query, record: Paper) -> bool:
    """Whether the name that heads a title is one of the query's words, and not a common one."""
    name = spelling_key(names.own_name(record))
    return bool(name) and name in map(spelling_key, query.text.split()) and not is_common(term_of(name))
