"""Crossref: DOIs in batches, and a search that nearly always finds something."""

from __future__ import annotations

import re
from collections.abc import Sequence
from http import HTTPStatus
from urllib.parse import quote

from leadcheck.model import Paper, asks
from leadcheck.model.question import Answer, found
from leadcheck.model.reply import Reply
from leadcheck.model.subjects import WordSearch
from leadcheck.sources import csl
from leadcheck.sources.protocol import Fetcher, Query, Request, Route, Service, json_of, singly
from leadcheck.sources.searching import is_ranking_cut_off

WORKS = "https://api.crossref.org/works"
CROSSREF = Service("Crossref", spacing=0.2)
RESULTS_A_SEARCH = 10
RESULTS_FOR_WORDS = 40
LIST_SPACING = 1.0  # seconds; Crossref allows five single works a second, but one list

# Crossref splits a filter at its commas, and refuses one that holds anything but DOIs.
# Matches "10.1000/xyz"; does not match "10.1000/x,y".
_FITS_IN_FILTER = re.compile(r"\A10\.\d{4,9}/[^,\s]+\Z")


def read_list(reply: Reply) -> list[Paper]:
    """Reads the works that a filter or a search gave."""
    return [csl.paper_of(work, CROSSREF.name) for work in json_of(reply)["message"]["items"]]


def read_work(reply: Reply) -> Paper | None:
    """Reads one work, or None where Crossref says that it has no such DOI."""
    if reply.status == HTTPStatus.NOT_FOUND and reply.body.startswith(b"Resource not found"):
        return None
    return csl.paper_of(json_of(reply)["message"], CROSSREF.name)


def _list_request(query: Query) -> Request:
    """The request for a list of works, without their reference lists, which are most of a whole record."""
    return Request(CROSSREF, WORKS, query, spacing=LIST_SPACING, trimming={"select": csl.FIELDS})


def by_doi(fetcher: Fetcher, dois: Sequence[str]) -> dict[str, Answer[Paper]]:
    """Looks up DOIs in one request. A lone DOI, or one that a filter can't hold, gets a request of its own."""
    together = [doi for doi in dois if _FITS_IN_FILTER.match(doi)] if len(dois) > 1 else []
    papers: dict[str, Paper | None] = {}
    if together:
        query: Query = {"filter": ",".join(f"doi:{doi}" for doi in together), "rows": len(together)}
        papers = {paper.doi: paper for paper in fetcher.get(_list_request(query), read_list)}
    for doi in dois:
        if doi not in together:
            papers[doi] = fetcher.get(Request(CROSSREF, f"{WORKS}/{quote(doi)}"), read_work)
    return {doi: found(papers.get(doi)) for doi in dois}


def search(fetcher: Fetcher, text: str) -> Answer[Paper]:
    """Finds the works that come closest to a reference, however far off they are."""

    def read(reply: Reply) -> Answer[Paper]:
        papers = read_list(reply)
        total = json_of(reply)["message"].get("total-results", 0)
        return Answer(tuple(papers), complete=not is_ranking_cut_off(text, [paper.title for paper in papers], total))

    return fetcher.get(_list_request({"query.bibliographic": text, "rows": RESULTS_A_SEARCH}), read)


def by_words(fetcher: Fetcher, search: WordSearch) -> Answer[Paper]:
    """Finds the works of some years that come closest to some words. Crossref can't be made to require them all."""
    query: Query = {"query.bibliographic": " ".join(search.words), "rows": RESULTS_FOR_WORDS}
    if search.years:
        first, last = search.years.closed
        query["filter"] = f"from-pub-date:{first},until-pub-date:{last}"
    papers = fetcher.get(_list_request(query), read_list)
    return Answer(tuple(papers), complete=len(papers) < RESULTS_FOR_WORDS)


ROUTES = (
    Route(asks.CROSSREF_DOI, CROSSREF, size=50, answer=by_doi),
    singly(asks.CROSSREF_SEARCH, CROSSREF, search),
    singly(asks.CROSSREF_WORDS, CROSSREF, by_words),
)
