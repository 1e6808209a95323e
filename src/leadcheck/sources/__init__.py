"""The services. Each module lists the questions that it answers as `ROUTES`."""

from __future__ import annotations

from functools import cache
from importlib import import_module
from typing import Any

from leadcheck.model.question import AnyAsk
from leadcheck.sources.protocol import Route

_MODULES = (
    "arxiv_api", "arxiv_text", "crossref", "datacite", "dblp", "doi_org", "github", "openalex", "openreview",
    "pages", "semantic_scholar", "usenix",
)  # fmt: skip


@cache
def routes() -> dict[AnyAsk, Route[Any, Any]]:
    return {route.ask: route for name in _MODULES for route in import_module(f"{__name__}.{name}").ROUTES}
