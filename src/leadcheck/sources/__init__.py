"""The services. Each module lists the questions that it answers as `ROUTES`."""

from __future__ import annotations

from functools import cache
from typing import Any

from leadcheck.model.question import AnyAsk
from leadcheck.sources import (
    arxiv_api,
    arxiv_text,
    crossref,
    datacite,
    dblp,
    doi_org,
    europepmc,
    github,
    hugging_face,
    open_library,
    openalex,
    openreview,
    pages,
    pubmed,
    semantic_scholar,
    usenix,
)
from leadcheck.sources.protocol import Route, Service

_MODULES = (
    arxiv_api,
    arxiv_text,
    crossref,
    datacite,
    dblp,
    doi_org,
    europepmc,
    github,
    hugging_face,
    open_library,
    openalex,
    openreview,
    pages,
    pubmed,
    semantic_scholar,
    usenix,
)


@cache
def routes() -> dict[AnyAsk, Route[Any, Any]]:
    """The route that answers each kind of question."""
    return {route.ask: route for module in _MODULES for route in module.ROUTES}


def services() -> list[Service]:
    """Every service that some route uses, in alphabetical order."""
    return sorted({route.service for route in routes().values()}, key=lambda service: service.name.lower())
