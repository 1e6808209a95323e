"""arXiv's query API. The `arxiv` package reads the feeds; the gateway fetches them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import arxiv
from arxiv import _feed

from leadcheck.biblio.identifiers.arxiv import arxiv_id
from leadcheck.biblio.preprints import preprint_record
from leadcheck.model import Paper, Person, asks
from leadcheck.model.question import Answer, found
from leadcheck.model.reply import Reply
from leadcheck.model.subjects import PaperVersion
from leadcheck.sources.protocol import BadReply, Fetcher, Request, Route, Service, Unreachable, xml_of
from leadcheck.sources.searching import search_together
from leadcheck.text.normalise import spelling_key
from leadcheck.text.spelling import longest_phrase, mentions, search_spellings, shares_words

API = arxiv.Client.query_url_format.removesuffix("?{}")
ARXIV = Service("arXiv", 3.0, f"{API}?search_query=all:electron&max_results=1", stops_at_403=True)
IDS_A_BATCH = 200
RESULTS_A_SEARCH = 400


@dataclass(frozen=True)
class Feed:
    records: list[Paper]
    total: int
    error: str = ""


def read_feed(reply: Reply) -> Feed:
    """The package takes junk for an empty feed, so the shape is checked first."""
    if reply.status == 400 and b"/api/errors" in reply.body:
        message = re.search(rb"<summary>(.*?)</summary>", reply.body, re.DOTALL)
        return Feed([], 0, message[1].decode() if message else "error")
    body = xml_of(reply)
    if b"totalResults" not in body or not body.rstrip().endswith(b"</feed>"):
        raise BadReply("something other than a whole feed")
    feed = _feed.parse(body)
    if feed.malformed or len(feed.results) < len(re.findall(rb"<entry[\s>]", body)):
        raise BadReply("a damaged feed")
    if feed.header.total_results and not feed.results:
        raise BadReply("an empty page")
    return Feed([_record(result) for result in feed.results], feed.header.total_results)


def _record(result: arxiv.Result) -> Paper:
    version = re.search(r"v(\d+)$", result.entry_id)
    return preprint_record(
        arxiv_id(result.entry_id),
        result.title,
        source="arXiv",
        people=[Person.from_whole(author.name) for author in result.authors],
        years=[result.published.year, result.updated.year],
        version=int(version[1]) if version else 0,
        abstract=result.summary,
        comment=result.comment or "",
        journal_ref=result.journal_ref or "",
        doi=result.doi or "",
        categories=result.categories,
    )


def _listed(fetcher: Fetcher, ids: Sequence[str], attempt: int = 1) -> list[Paper]:
    request = Request(ARXIV, API, {"id_list": ",".join(ids), "max_results": len(ids)}, "application/atom+xml")
    feed = fetcher.get(replace(request, attempt=attempt), read_feed)
    if not feed.error:
        return feed.records
    # One ID that arXiv calls malformed fails the whole batch.
    if blamed := [each for each in ids if feed.error.endswith(f"id format for {each}")]:
        rest = [each for each in ids if each not in blamed]
        return _listed(fetcher, rest, attempt) if rest else []
    if len(ids) == 1:
        raise Unreachable(f"arXiv refused the request: {feed.error}")
    return _listed(fetcher, ids[: len(ids) // 2], attempt) + _listed(fetcher, ids[len(ids) // 2 :], attempt)


def by_id(fetcher: Fetcher, ids: Sequence[str]) -> dict[str, Answer[Paper]]:
    answers = {record.arxiv: found(record) for record in _listed(fetcher, ids)}
    if missing := [each for each in ids if each not in answers]:
        # arXiv drops entries now and then, so one silence is not yet absence.
        try:
            again = {record.arxiv: record for record in _listed(fetcher, missing, attempt=2)}
            answers |= {each: found(again.get(each)) for each in missing}
        except Unreachable as failure:
            answers |= dict.fromkeys(missing, failure.answer)
    return {each: answers[each] for each in ids}


def by_version(fetcher: Fetcher, versions: Sequence[PaperVersion]) -> dict[PaperVersion, Answer[Paper]]:
    records: dict[PaperVersion, Paper] = {}
    for attempt in (1, 2):
        if missing := [str(each) for each in versions if each not in records]:
            records |= {PaperVersion(r.arxiv, r.version): r for r in _listed(fetcher, missing, attempt)}
    return {each: found(records.get(each)) for each in versions}


def _search(fetcher: Fetcher, terms: list[str], *, oldest_first: bool) -> tuple[list[Paper], bool]:
    if not terms:
        return [], True
    query: dict[str, str | int] = {"search_query": " OR ".join(terms), "max_results": RESULTS_A_SEARCH}
    if oldest_first:
        query |= {"sortBy": "submittedDate", "sortOrder": "ascending"}
    feed = fetcher.get(Request(ARXIV, API, query, "application/atom+xml"), read_feed)
    if feed.error:
        raise Unreachable(f"arXiv refused the search: {feed.error}")
    return feed.records, feed.total <= len(feed.records)


def by_name(field: str, fetcher: Fetcher, names: Sequence[str]) -> dict[str, Answer[Paper]]:
    """Oldest first: where hundreds use a name, the one that coined it is among the earliest."""

    def search(group: Sequence[str]) -> tuple[list[Paper], bool]:
        terms = [f'{field}:"{spelling}"' for name in group for spelling in search_spellings(name)]
        return _search(fetcher, terms, oldest_first=True)

    def concerns(name: str, record: Paper) -> bool:
        return mentions(record.title if field == "ti" else record.abstract, name)

    return search_together(
        names, search, concerns, lambda name, r: spelling_key(r.title.partition(":")[0]) == spelling_key(name)
    )


def by_title(fetcher: Fetcher, titles: Sequence[str]) -> dict[str, Answer[Paper]]:
    def search(group: Sequence[str]) -> tuple[list[Paper], bool]:
        phrases = (phrase for title in group for phrase in longest_phrase(title))
        return _search(fetcher, [f'ti:"{phrase}"' for phrase in dict.fromkeys(phrases)], oldest_first=False)

    return search_together(
        titles,
        search,
        lambda title, r: shares_words(title, r.title),
        lambda t, r: spelling_key(t) == spelling_key(r.title),
    )


ROUTES = (
    Route(asks.ARXIV_ID, ARXIV, IDS_A_BATCH, by_id),
    Route(asks.ARXIV_VERSION, ARXIV, IDS_A_BATCH, by_version),
    Route(asks.ARXIV_TITLE, ARXIV, 20, by_title),
    Route(asks.ARXIV_NAME, ARXIV, 25, partial(by_name, "ti")),
    Route(asks.ARXIV_MENTION, ARXIV, 20, partial(by_name, "abs")),
)
