"""Local copies of records, for when the services can't be asked."""

from __future__ import annotations

from pathlib import Path

from leadcheck.settings import Settings


def shared_folder(settings: Settings) -> Path:
    """The folder of the catalogs that all projects share."""
    return settings.shared_folder / "catalogs"


def catalog_paths(settings: Settings) -> list[Path]:
    """The project's own catalogs, then those that `catalog add` loaded for all projects."""
    return [*(settings.root / name for name in settings.catalogs), *sorted(shared_folder(settings).glob("*.db"))]
