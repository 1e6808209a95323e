"""Europe PMC: biomedical papers by title."""

from typing import Any

from leadcheck.sources.protocol import Route

ROUTES: tuple[Route[Any, Any], ...] = ()
