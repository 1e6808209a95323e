"""arXiv's query API. The `arxiv` package reads the feeds; the gateway fetches them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from http import HTTPStatus

import arxiv
from arxiv import _feed

from leadcheck.biblio.identifiers.arxiv import arxiv_id
from leadcheck.biblio.preprints import preprint_record
from leadcheck.model import Paper, Person, asks
from leadcheck.model.question import Answer, found
from leadcheck.model.reply import Reply
from leadcheck.model.subjects import PaperVersion
from leadcheck.sources.protocol import BadReply, Fetcher, Query, Request, Route, Service, Unreachable, xml_of
from leadcheck.sources.searching import search_together
from leadcheck.text.normalise import spelling_key
from leadcheck.text.spelling import longest_phrase, mentions, search_spellings, shares_words

API = arxiv.Client.query_url_format.removesuffix("?{}")
ARXIV = Service("arXiv", spacing=3.0, probe=f"{API}?search_query=all:electron&max_results=1", stops_at_403=True)
ATOM = "application/atom+xml"
IDS_A_BATCH = 200
RESULTS_A_SEARCH = 400

# Matches "<summary>incorrect id format</summary>"; does not match "<title>Error</title>".
_ERROR_MESSAGE = re.compile(rb"<summary>(.*?)</summary>", re.DOTALL)
# Matches "<entry>"; does not match "</entry>".
_ENTRY_START = re.compile(rb"<entry[\s>]")
# Matches "abs/2401.00001v2"; does not match "abs/2401.00001".
_VERSION_SUFFIX = re.compile(r"v(\d+)$")


class SearchField(StrEnum):
    """The part of a paper that a search looks in, as arXiv's queries name it."""

    TITLE = "ti"
    ABSTRACT = "abs"


@dataclass(frozen=True)
class Feed:
    """One reply of the API: papers, or the reason why arXiv refused the query."""

    papers: list[Paper]
    total: int  # how many papers match, which may be more than the feed holds
    error: str = ""


def read_feed(reply: Reply) -> Feed:
    """Reads a feed. The `arxiv` package takes junk for an empty feed, so the shape is checked here."""
    if reply.status == HTTPStatus.BAD_REQUEST and b"/api/errors" in reply.body:
        message = _ERROR_MESSAGE.search(reply.body)
        return Feed([], 0, message[1].decode() if message else "error")
    body = xml_of(reply)
    if b"totalResults" not in body or not body.rstrip().endswith(b"</feed>"):
        raise BadReply("something other than a whole feed")
    feed = _feed.parse(body)
    if feed.malformed or len(feed.results) < len(_ENTRY_START.findall(body)):
        raise BadReply("a damaged feed")
    if feed.header.total_results and not feed.results:
        raise BadReply("an empty page")
    return Feed([_paper_of(result) for result in feed.results], feed.header.total_results)


def _paper_of(result: arxiv.Result) -> Paper:
    version = _VERSION_SUFFIX.search(result.entry_id)
    return preprint_record(
        arxiv_id(result.entry_id),
        result.title,
        source=ARXIV.name,
        people=[Person.from_whole(author.name) for author in result.authors],
        years=[result.published.year, result.updated.year],
        version=int(version[1]) if version else 0,
        abstract=result.summary,
        comment=result.comment or "",
        journal_ref=result.journal_ref or "",
        doi=result.doi or "",
        categories=result.categories,
    )


def _fetch_ids(fetcher: Fetcher, ids: Sequence[str], attempt: int = 1) -> list[Paper]:
    """The papers that arXiv gives for some IDs.

    One ID that arXiv calls malformed fails the whole request. It is then sent again without the ID that arXiv names,
    or in halves if it names none.
    """
    query: Query = {"id_list": ",".join(ids), "max_results": len(ids)}
    feed = fetcher.get(Request(ARXIV, API, query, ATOM, attempt=attempt), read_feed)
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


def _search(fetcher: Fetcher, field: SearchField, phrases: Sequence[str], *, oldest_first: bool) -> Answer[Paper]:
    """The papers that have any of the phrases in a field."""
    if not phrases:
        return found()
    terms = " OR ".join(f'{field}:"{phrase}"' for phrase in phrases)
    query: Query = {"search_query": terms, "max_results": RESULTS_A_SEARCH}
    if oldest_first:
        query |= {"sortBy": "submittedDate", "sortOrder": "ascending"}
    feed = fetcher.get(Request(ARXIV, API, query, ATOM), read_feed)
    if feed.error:
        raise Unreachable(f"arXiv refused the search: {feed.error}")
    return Answer(tuple(feed.papers), complete=feed.total <= len(feed.papers))


def by_name(field: SearchField, fetcher: Fetcher, names: Sequence[str]) -> dict[str, Answer[Paper]]:
    """Searches titles or abstracts for names.

    The oldest papers come first: where hundreds use a name, the one that coined it is among the earliest.
    """

    def search(group: Sequence[str]) -> Answer[Paper]:
        spellings = [spelling for name in group for spelling in search_spellings(name)]
        return _search(fetcher, field, spellings, oldest_first=True)

    def uses_name(name: str, paper: Paper) -> bool:
        return mentions(paper.title if field is SearchField.TITLE else paper.abstract, name)

    def is_titled_by_name(name: str, paper: Paper) -> bool:
        return spelling_key(paper.title.partition(":")[0]) == spelling_key(name)

    return search_together(names, search, concerns=uses_name, settles=is_titled_by_name)


def by_title(fetcher: Fetcher, titles: Sequence[str]) -> dict[str, Answer[Paper]]:
    """Searches for papers whose titles are close to these, by the longest phrase of each."""

    def search(group: Sequence[str]) -> Answer[Paper]:
        phrases = dict.fromkeys(phrase for title in group for phrase in longest_phrase(title))
        return _search(fetcher, SearchField.TITLE, list(phrases), oldest_first=False)

    return search_together(
        titles,
        search,
        concerns=lambda title, paper: shares_words(title, paper.title),
        settles=lambda title, paper: spelling_key(title) == spelling_key(paper.title),
    )


ROUTES = (
    Route(asks.ARXIV_ID, ARXIV, size=IDS_A_BATCH, answer=by_id),
    Route(asks.ARXIV_VERSION, ARXIV, size=IDS_A_BATCH, answer=by_version),
    Route(asks.ARXIV_TITLE, ARXIV, size=20, answer=by_title),
    Route(asks.ARXIV_NAME, ARXIV, size=25, answer=partial(by_name, SearchField.TITLE)),
    Route(asks.ARXIV_MENTION, ARXIV, size=20, answer=partial(by_name, SearchField.ABSTRACT)),
)
