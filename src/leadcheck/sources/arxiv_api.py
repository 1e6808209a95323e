"""arXiv's query API: papers by ID, by title and by name."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from leadcheck.model import Paper, asks
from leadcheck.model.question import Answer, found
from leadcheck.model.subjects import NameInYears, PaperVersion, WordSearch
from leadcheck.sources.arxiv_feed import API, SOURCE, Feed, read_feed
from leadcheck.sources.arxiv_queries import (
    RESULTS_A_PAGE,
    Search,
    SearchField,
    name_phrases,
    query_for_words,
    title_phrases,
)
from leadcheck.sources.protocol import Fetcher, Query, Request, Route, Service, Unreachable, singly
from leadcheck.sources.searching import search_together
from leadcheck.text.normalise import spelling_key
from leadcheck.text.spelling import mentions, shares_words

ARXIV = Service(
    SOURCE,
    spacing=3.0,
    stops_at_403=True,
    throttles_with_406=True,
    uses_requests=True,
)
ATOM = "application/atom+xml"
IDS_A_BATCH = 200
PAGES_A_SEARCH = 3  # a search with more results than these hold is narrowed, and not read to its end
LONGEST_URL = 4000  # bytes; arXiv refuses a request line of more than 4,094


def _fetch_feed(fetcher: Fetcher, query: Query, attempt: int = 1) -> Feed:
    """Sends a query, as a POST if it is too long for an address."""
    request = Request(ARXIV, API, query, ATOM, attempt=attempt)
    if len(request.url) > LONGEST_URL:
        request = replace(request, query={}, form=query)
    return fetcher.get(request, read_feed)


def _fetch_ids(fetcher: Fetcher, ids: Sequence[str], attempt: int = 1) -> list[Paper]:
    """The papers that arXiv gives for some IDs.

    One ID that arXiv calls malformed fails the whole request. It is then sent again without the ID that arXiv names,
    or in halves if it names none.
    """
    query: Query = {"id_list": ",".join(ids), "max_results": len(ids)}
    feed = _fetch_feed(fetcher, query, attempt)
    if not feed.error:
        return feed.papers
    if malformed := [each for each in ids if feed.error.endswith(f"id format for {each}")]:
        rest = [each for each in ids if each not in malformed]
        return _fetch_ids(fetcher, rest, attempt) if rest else []
    if len(ids) == 1:
        raise Unreachable(f"arXiv refused the request: {feed.error}")
    middle = len(ids) // 2
    return _fetch_ids(fetcher, ids[:middle], attempt) + _fetch_ids(fetcher, ids[middle:], attempt)


def by_id(fetcher: Fetcher, ids: Sequence[str]) -> dict[str, Answer[Paper]]:
    """Looks up papers by ID. arXiv drops entries now and then, so a missing ID is asked for a second time."""
    answers = {paper.arxiv: found(paper) for paper in _fetch_ids(fetcher, ids)}
    if missing := [each for each in ids if each not in answers]:
        try:
            again = {paper.arxiv: paper for paper in _fetch_ids(fetcher, missing, attempt=2)}
            answers |= {each: found(again.get(each)) for each in missing}
        except Unreachable as failure:
            answers |= dict.fromkeys(missing, failure.answer)
    return {each: answers[each] for each in ids}


def by_version(fetcher: Fetcher, versions: Sequence[PaperVersion]) -> dict[PaperVersion, Answer[Paper]]:
    """Looks up particular versions of papers, asking a second time for those that are missing."""
    papers: dict[PaperVersion, Paper] = {}
    for attempt in (1, 2):
        if missing := [str(version) for version in versions if version not in papers]:
            for paper in _fetch_ids(fetcher, missing, attempt):
                papers[PaperVersion(paper.arxiv, paper.version)] = paper
    return {version: found(papers.get(version)) for version in versions}


def _fetch_page(fetcher: Fetcher, search: Search, start: int = 0) -> Feed:
    return _fetch_results(fetcher, search.query(start))


def _fetch_results(fetcher: Fetcher, query: Query) -> Feed:
    feed = _fetch_feed(fetcher, query)
    if feed.error:
        raise Unreachable(f"arXiv refused the search: {feed.error}")
    return feed


def _search(fetcher: Fetcher, search: Search, *, is_alone: bool, settles: Callable[[Paper], bool]) -> Answer[Paper]:
    """The papers that a search finds. The answer is complete only if it holds all that arXiv counts.

    A search for several subjects stops at its first page, since it is better split. So does one that has found a paper
    that `settles` it.
    """
    if not search.phrases:
        return found()
    first = _fetch_page(fetcher, search)
    papers = list(first.papers)
    if first.total > len(papers) and is_alone and not any(map(settles, papers)):
        papers += _fetch_more(fetcher, search, first)
    distinct = {paper.arxiv: paper for paper in papers}
    return Answer(tuple(distinct.values()), complete=first.total <= len(distinct))


def _fetch_more(fetcher: Fetcher, search: Search, first: Feed) -> list[Paper]:
    """More results of a search that its first page cut off: all the rest if they are few, or else the likeliest."""
    if first.total <= PAGES_A_SEARCH * RESULTS_A_PAGE:
        pages = [_fetch_page(fetcher, search, start) for start in range(len(first.papers), first.total, RESULTS_A_PAGE)]
    else:
        pages = [_fetch_page(fetcher, narrower) for narrower in _narrowings(search)]
    return [paper for page in pages for paper in page.papers]


def _narrowings(search: Search) -> list[Search]:
    """Searches for parts of a search's results: those in computing, and those that match in the title."""
    narrowings = [replace(search, is_computing_only=True)]
    if len(search.fields) > 1:
        narrowings.append(replace(search, fields=(SearchField.TITLE,)))
    return narrowings


def by_name(field: SearchField, fetcher: Fetcher, names: Sequence[str]) -> dict[str, Answer[Paper]]:
    """Searches titles or abstracts for names.

    The oldest papers come first: where hundreds use a name, the one that coined it is among the earliest.
    """

    def search(group: Sequence[str]) -> Answer[Paper]:
        wanted = Search((field,), name_phrases(group))
        return _search(fetcher, wanted, is_alone=len(group) == 1, settles=partial(is_titled_by_name, group[0]))

    def uses_name(name: str, paper: Paper) -> bool:
        return mentions(paper.title if field is SearchField.TITLE else paper.abstract, name)

    def is_titled_by_name(name: str, paper: Paper) -> bool:
        return spelling_key(paper.title.partition(":")[0]) == spelling_key(name)

    return search_together(names, search, concerns=uses_name, settles=is_titled_by_name)


def by_name_in_years(fetcher: Fetcher, subjects: Sequence[NameInYears]) -> dict[NameInYears, Answer[Paper]]:
    """Searches titles and abstracts for names, among the papers that were first submitted in each name's years."""

    def search(group: Sequence[NameInYears]) -> Answer[Paper]:
        years = min(subject.first for subject in group), max(subject.last for subject in group)
        wanted = Search(tuple(SearchField), name_phrases([subject.name for subject in group]), years=years)
        # A title that bears the name may be a namesake's, so no paper settles this search.
        return _search(fetcher, wanted, is_alone=len(group) == 1, settles=lambda paper: False)

    def concerns(subject: NameInYears, paper: Paper) -> bool:
        return subject.first <= paper.year <= subject.last and mentions(f"{paper.title} {paper.abstract}", subject.name)

    return search_together(subjects, search, concerns)


def by_title(fetcher: Fetcher, titles: Sequence[str]) -> dict[str, Answer[Paper]]:
    """Searches for papers whose titles are close to these, by the longest phrase of each."""

    def search(group: Sequence[str]) -> Answer[Paper]:
        wanted = Search((SearchField.TITLE,), title_phrases(group), oldest_first=False)
        return _search(fetcher, wanted, is_alone=len(group) == 1, settles=partial(has_title, group[0]))

    def has_title(title: str, paper: Paper) -> bool:
        return spelling_key(title) == spelling_key(paper.title)

    return search_together(
        titles, search, concerns=lambda title, paper: shares_words(title, paper.title), settles=has_title
    )


def by_words(fields: Sequence[SearchField], fetcher: Fetcher, search: WordSearch) -> Answer[Paper]:
    """The papers that arXiv ranks highest for some words. Each such search needs a request of its own."""
    feed = _fetch_results(fetcher, query_for_words(search, fields))
    return Answer(tuple(feed.papers), complete=feed.total <= len(feed.papers))


ROUTES = (
    Route(asks.ARXIV_ID, ARXIV, size=IDS_A_BATCH, answer=by_id),
    Route(asks.ARXIV_VERSION, ARXIV, size=IDS_A_BATCH, answer=by_version),
    Route(asks.ARXIV_TITLE, ARXIV, size=20, answer=by_title),
    Route(asks.ARXIV_NAME, ARXIV, size=25, answer=partial(by_name, SearchField.TITLE)),
    Route(asks.ARXIV_MENTION, ARXIV, size=20, answer=partial(by_name, SearchField.ABSTRACT)),
    Route(asks.ARXIV_DATED, ARXIV, size=10, answer=by_name_in_years),
    singly(asks.ARXIV_WORDS, ARXIV, partial(by_words, (SearchField.TITLE,))),
    singly(asks.ARXIV_TOPIC, ARXIV, partial(by_words, tuple(SearchField))),
)
