"""PubMed: papers by PMID and PMCID."""

from typing import Any

from leadcheck.sources.protocol import Route

ROUTES: tuple[Route[Any, Any], ...] = ()
