"""The public Python functions."""

from __future__ import annotations

from os import PathLike
from pathlib import Path

from leadcheck.model import Lead, Result
from leadcheck.reading.lead_files import distinct_leads, read_lead_files
from leadcheck.settings import load_settings

AnyPath = str | PathLike[str]


def parse(*paths: AnyPath, root: AnyPath | None = None) -> list[Lead]:
    """Returns the leads of these files, or of the project's. Uses no network. Raises LeadcheckError on bad input."""
    settings = load_settings(Path(root) if root else None)
    return distinct_leads(read_lead_files(settings, [Path(path) for path in paths]))


def verify(
    *paths: AnyPath, root: AnyPath | None = None, offline: bool = False, refresh: bool = False
) -> list[tuple[Lead, Result]]:
    """Does what `leadcheck verify` does, the ledger included, and returns each lead with its result."""
    from leadcheck.operations import verification

    settings = load_settings(Path(root) if root else None)
    run = verification.verify(settings, [Path(path) for path in paths], offline=offline, refresh=refresh)
    return [(item.lead, item.result) for item in run.status.items]
