"""DBLP, through its SPARQL endpoint: the search API answers scripts with a bot challenge.

The endpoint wants ten seconds between requests, so each is large. All searches of titles share one, and all listings
of venues another. Listings need no text index, and being apart they are still answered when that fails.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from leadcheck.model import Paper, asks
from leadcheck.model.question import Answer, AnyAsk, found
from leadcheck.model.subjects import AuthorsAtVenue, VenueYear, WordSearch
from leadcheck.sources import dblp_sparql as sparql
from leadcheck.sources.dblp_endpoint import DBLP, Endpoint
from leadcheck.sources.dblp_sparql import Selection
from leadcheck.sources.joint import JointAsk, Part, sharing
from leadcheck.sources.protocol import Fetcher, Route
from leadcheck.text.normalise import WORD
from leadcheck.text.spelling import mentions, near_word_sets, search_spellings, search_words, shares_words

WORDS_A_TITLE = 6  # a title is searched for by this many of its longest words
QUESTIONS_A_BATCH = 1000  # a batch is stored, and read again, as a whole
LOAD_A_REQUEST = 300  # in searches for one title

# The most papers that one question gets. Each has a limit of its own, so that none can crowd another out.
MOST_BY_TITLE = 500
MOST_BY_NAME = 1000
MOST_BY_WORDS = 400
MOST_BY_AUTHORS = 500
MOST_IN_PROGRAMME = 20_000
PAPERS_IN_SAMPLE = 3

# What a question adds to the load of a request, where that is more than a title does.
_LOADS: dict[AnyAsk, int] = {asks.DBLP_NEAR: 3, asks.DBLP_NAME: 5, asks.DBLP_WORDS: 10, asks.DBLP_PROGRAMME: 30}


class _Plan(NamedTuple):
    """What to select for a question, and which of the selected papers concern it."""

    selection: Selection
    concerns: Callable[[Paper], bool] = lambda paper: True


def _by_title(title: str) -> _Plan:
    """Searches for papers whose titles have the longest words of this title."""
    longest_words = sorted(search_words(title), key=len, reverse=True)[:WORDS_A_TITLE]
    return _by_words_of(title, [longest_words])


def _by_near_title(title: str) -> _Plan:
    """Searches for papers whose titles differ from this one by a word."""
    return _by_words_of(title, near_word_sets(title))


def _by_words_of(title: str, word_sets: Sequence[Sequence[str]]) -> _Plan:
    patterns = sparql.titles_with_words(" ".join(words) for words in word_sets)
    selection = Selection(patterns, MOST_BY_TITLE, order=sparql.SHORTEST_FIRST, is_search=True)
    return _Plan(selection, lambda paper: shares_words(title, paper.title))


def _by_name(name: str) -> _Plan:
    """Searches titles for a name. If they are too many, those that start with it are kept."""
    patterns = sparql.titles_with_words(search_spellings(name))
    selection = Selection(patterns, MOST_BY_NAME, order=sparql.headed_first(name), is_search=True)
    return _Plan(selection, lambda paper: mentions(paper.title, name))


def _by_word_sets(search: WordSearch) -> _Plan:
    """Searches titles for sets of words. DBLP does not rank, so the query keeps those that have most of the words."""
    in_any_year = sparql.titles_with_words(" ".join(WORD.findall(" ".join(words))) for words in search.word_sets)
    patterns = tuple(sparql.in_years(pattern, search.years) for pattern in in_any_year)
    return _Plan(Selection(patterns, MOST_BY_WORDS, order=sparql.most_words_first(search.words), is_search=True))


def _by_authors_at_venue(subject: AuthorsAtVenue) -> _Plan:
    """Lists the papers of a venue's year by any of some authors."""
    selection = Selection((sparql.by_authors(subject),), MOST_BY_AUTHORS)
    return _Plan(selection, lambda paper: not set(subject.authors).isdisjoint(paper.authors))


def _sample_of_venue(venue: VenueYear) -> _Plan:
    """Lists a few papers of a venue's year, which shows whether DBLP has that year yet."""
    return _Plan(Selection((sparql.at_venue(venue),), PAPERS_IN_SAMPLE, with_authors=False, is_sample=True))


def _programme(venue: VenueYear) -> _Plan:
    """Lists every paper of a venue's year, without authors."""
    return _Plan(Selection((sparql.at_venue(venue),), MOST_IN_PROGRAMME, with_authors=False))


_PLANNERS: dict[AnyAsk, Callable[[Any], _Plan]] = {
    asks.DBLP_TITLE: _by_title,
    asks.DBLP_NAME: _by_name,
    asks.DBLP_NEAR: _by_near_title,
    asks.DBLP_WORDS: _by_word_sets,
    asks.DBLP_SIGNED: _by_authors_at_venue,
    asks.DBLP_HOLDS: _sample_of_venue,
    asks.DBLP_PROGRAMME: _programme,
}


def answer_together(fetcher: Fetcher, parts: Sequence[Part]) -> dict[Part, Answer[Paper]]:
    """Answers questions of several kinds in as few requests as their load allows."""
    plans = {part: _PLANNERS[part.question.ask](part.question.subject) for part in parts}
    # A subject that has no words to search for needs no request.
    asked = [part for part in parts if plans[part].selection.patterns]
    endpoint = Endpoint(fetcher)
    selected: dict[Selection, Answer[Paper]] = {}
    for group in _groups_by_load(asked):
        selections = dict.fromkeys(plans[part].selection for part in group)
        selected |= endpoint.select([selection for selection in selections if selection not in selected])

    def answer_to(plan: _Plan) -> Answer[Paper]:
        answer = selected.get(plan.selection, found())
        return replace(answer, records=tuple(filter(plan.concerns, answer.records)))

    return {part: answer_to(plan) for part, plan in plans.items()}


def _groups_by_load(parts: Sequence[Part]) -> Iterator[list[Part]]:
    """Cuts the questions, in their order, into groups that each fill one request."""
    group: list[Part] = []
    room = LOAD_A_REQUEST
    for part in parts:
        load = _LOADS.get(part.question.ask, 1)
        if load > room:
            yield group
            group, room = [], LOAD_A_REQUEST
        group.append(part)
        room -= load
    yield group


SEARCHES: Route[Part, Paper] = Route(JointAsk("dblp-searches"), DBLP, QUESTIONS_A_BATCH, answer_together)
LISTINGS: Route[Part, Paper] = Route(JointAsk("dblp-listings"), DBLP, QUESTIONS_A_BATCH, answer_together)

ROUTES = (
    sharing(asks.DBLP_TITLE, SEARCHES),
    sharing(asks.DBLP_NAME, SEARCHES),
    sharing(asks.DBLP_NEAR, SEARCHES),
    sharing(asks.DBLP_WORDS, SEARCHES),
    sharing(asks.DBLP_SIGNED, LISTINGS),
    sharing(asks.DBLP_HOLDS, LISTINGS),
    sharing(asks.DBLP_PROGRAMME, LISTINGS),
)
