"""OpenAlex, an optional aggregator: it may locate a work, and never overrules its publisher."""

from __future__ import annotations

from collections.abc import Sequence
from http import HTTPStatus
from typing import Any
from urllib.parse import quote

from leadcheck.biblio.identifiers import canonical_url, from_url, names_paper
from leadcheck.model import Kind, Paper, Person, Role, Status, asks
from leadcheck.model.question import Answer, found
from leadcheck.model.reply import Reply
from leadcheck.sources.protocol import Fetcher, Request, Route, Service, json_of, singly
from leadcheck.sources.secrets import Secret
from leadcheck.text.normalise import collapse_spaces, words

WORKS = "https://api.openalex.org/works"
OPENALEX = Service(
    "OpenAlex",
    spacing=0.1,
    secret=Secret("OPENALEX_API_KEY", parameter="api_key"),
)
RESULTS_A_LOOKUP = 100
RESULTS_A_SEARCH = 10
_FIELDS = "doi,title,publication_year,type,is_retracted,primary_location,authorships"
_FILTER_SEPARATORS = frozenset(",|")


def paper_of(work: dict[str, Any]) -> Paper:
    """The paper that a work's JSON describes. It has no URL if the work has neither a DOI nor a landing page."""
    location = work.get("primary_location") or {}
    locator = from_url(work.get("doi") or location.get("landing_page_url") or "")
    identifier: dict[str, Any] = {}  # the field of Paper that the scheme names, with its value
    if locator and names_paper(locator):
        identifier[locator.scheme] = locator.value
    kind = _kind_of(work, is_on_arxiv="arxiv" in identifier)
    venue = "" if kind is Kind.PREPRINT else (location.get("source") or {}).get("display_name")
    names = [authorship["author"].get("display_name") or "" for authorship in work.get("authorships", ())]
    return Paper(
        url=canonical_url(locator) if locator else "",
        title=collapse_spaces(work["title"] or ""),
        source=OPENALEX.name,
        role=Role.AGGREGATOR,
        kind=kind,
        venue=venue or "",
        year=work.get("publication_year") or 0,
        people=tuple(map(Person.from_whole, names)),
        status=Status.RETRACTED if work.get("is_retracted") else Status.NONE,
        **identifier,
    )


def _kind_of(work: dict[str, Any], *, is_on_arxiv: bool) -> Kind:
    if is_on_arxiv or work.get("type") == "preprint":
        return Kind.PREPRINT
    return Kind.BOOK if work.get("type") == "book" else Kind.JOURNAL


def read_list(reply: Reply) -> list[Paper]:
    """Reads the works that a filter gave, without those that have no address."""
    return [paper for paper in map(paper_of, json_of(reply)["results"]) if paper.url]


def _read_page(reply: Reply) -> Answer[Paper]:
    page = json_of(reply)
    return Answer(tuple(read_list(reply)), complete=page.get("meta", {}).get("count", 0) <= len(page["results"]))


def _read_work(reply: Reply) -> Paper | None:
    return None if reply.status == HTTPStatus.NOT_FOUND else paper_of(json_of(reply))


def _fetch_works(fetcher: Fetcher, condition: str, most: int) -> Answer[Paper]:
    return fetcher.get(Request(OPENALEX, WORKS, {"filter": condition, "per_page": most, "select": _FIELDS}), _read_page)


def by_doi(fetcher: Fetcher, dois: Sequence[str]) -> dict[str, Answer[Paper]]:
    """Looks up DOIs in one request. A DOI that has one of the filter's separators in it gets a request of its own."""
    together = [doi for doi in dois if _FILTER_SEPARATORS.isdisjoint(doi)]
    listed = _fetch_works(fetcher, f"doi:{'|'.join(together)}", RESULTS_A_LOOKUP) if together else found()
    papers = {paper.doi: paper for paper in listed.records}

    def answer(doi: str) -> Answer[Paper]:
        if doi not in together:
            return found(fetcher.get(Request(OPENALEX, f"{WORKS}/doi:{quote(doi)}", {"select": _FIELDS}), _read_work))
        return found(papers[doi]) if doi in papers else Answer(complete=listed.complete)

    return {doi: answer(doi) for doi in dois}


def by_title(fetcher: Fetcher, title: str) -> Answer[Paper]:
    """Searches for works that have a title's words in theirs."""
    return _fetch_works(fetcher, f"title.search:{' '.join(words(title))}", RESULTS_A_SEARCH)


ROUTES = (
    Route(asks.OPENALEX_DOI, OPENALEX, size=50, answer=by_doi),
    singly(asks.OPENALEX_TITLE, OPENALEX, by_title),
)
