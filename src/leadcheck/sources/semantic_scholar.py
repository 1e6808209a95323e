"""Semantic Scholar, an optional aggregator for callers with a key."""

from __future__ import annotations

from http import HTTPStatus
from typing import Any

from leadcheck.biblio.identifiers import canonical_url
from leadcheck.model import Locator, Paper, Role, asks
from leadcheck.model.question import Answer, found
from leadcheck.model.reply import Reply
from leadcheck.sources.protocol import Fetcher, Request, Service, json_of, singly
from leadcheck.sources.secrets import Secret
from leadcheck.text.normalise import collapse_spaces

MATCH = "https://api.semanticscholar.org/graph/v1/paper/search/match"
SEMANTIC_SCHOLAR = Service(
    "Semantic Scholar",
    spacing=1.0,
    secret=Secret("SEMANTIC_SCHOLAR_API_KEY", header="x-api-key"),
)
_ARXIV_DOI_PREFIX = "10.48550/"


def read_match(reply: Reply) -> list[Paper]:
    """Reads the best match for a title, as one paper for each of its identifiers.

    The service mixes up the venues, years and authors of a work's versions, so none of those is taken. The rules look
    the identifiers up with their issuers.
    """
    page = json_of(reply, HTTPStatus.OK, HTTPStatus.NOT_FOUND)
    if reply.status == HTTPStatus.NOT_FOUND and "not found" in page["error"]:
        return []
    return [paper for work in page["data"] for paper in _papers_of(work)]


def _papers_of(work: dict[str, Any]) -> list[Paper]:
    title = collapse_spaces(work["title"])
    identifiers = work.get("externalIds") or {}
    papers = []
    doi = (identifiers.get("DOI") or "").lower()
    if doi and not doi.startswith(_ARXIV_DOI_PREFIX):
        url = canonical_url(Locator("doi", doi))
        papers.append(Paper(url, title, SEMANTIC_SCHOLAR.name, role=Role.AGGREGATOR, doi=doi))
    if arxiv := identifiers.get("ArXiv"):
        url = canonical_url(Locator("arxiv", arxiv))
        papers.append(Paper(url, title, SEMANTIC_SCHOLAR.name, role=Role.AGGREGATOR, arxiv=arxiv))
    return papers


def by_title(fetcher: Fetcher, title: str) -> Answer[Paper]:
    """Finds the identifiers of the work whose title comes closest."""
    request = Request(SEMANTIC_SCHOLAR, MATCH, {"query": title, "fields": "title,externalIds"})
    return found(*fetcher.get(request, read_match))


ROUTES = (singly(asks.SEMANTIC_SCHOLAR_TITLE, SEMANTIC_SCHOLAR, by_title),)
