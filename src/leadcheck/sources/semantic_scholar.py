"""Semantic Scholar, an optional index for callers with a key."""

from __future__ import annotations

from leadcheck.biblio.identifiers import canonical_url
from leadcheck.model import Locator, Paper, Role, asks
from leadcheck.model.question import Answer, found
from leadcheck.model.reply import Reply
from leadcheck.sources.protocol import Fetcher, Request, Service, json_of, singly
from leadcheck.text.normalise import collapse_spaces

MATCH = "https://api.semanticscholar.org/graph/v1/paper/search/match"
SEMANTIC_SCHOLAR = Service(
    "Semantic Scholar", 1.0, f"{MATCH}?query=electron", ("SEMANTIC_SCHOLAR_API_KEY", "x-api-key", "")
)


def read_match(reply: Reply) -> list[Paper]:
    """Its venues, years and names are mixed and mangled, so only the identifiers are taken, to be looked up."""
    page = json_of(reply, 200, 404)
    if reply.status == 404 and "not found" in page["error"]:
        return []
    records = []
    for paper in page["data"]:
        ids, title = paper.get("externalIds") or {}, collapse_spaces(paper["title"])
        doi = (ids.get("DOI") or "").lower()
        if doi and not doi.startswith("10.48550/"):
            records.append(
                Paper(canonical_url(Locator("doi", doi)), title, SEMANTIC_SCHOLAR.name, role=Role.AGGREGATOR, doi=doi)
            )
        if arxiv := ids.get("ArXiv"):
            records.append(
                Paper(
                    canonical_url(Locator("arxiv", arxiv)),
                    title,
                    SEMANTIC_SCHOLAR.name,
                    role=Role.AGGREGATOR,
                    arxiv=arxiv,
                )
            )
    return records


def by_title(fetcher: Fetcher, title: str) -> Answer[Paper]:
    request = Request(SEMANTIC_SCHOLAR, MATCH, {"query": title, "fields": "title,externalIds"})
    return found(*fetcher.get(request, read_match))


ROUTES = (singly(asks.SEMANTIC_SCHOLAR_TITLE, SEMANTIC_SCHOLAR, by_title),)
