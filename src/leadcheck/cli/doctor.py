"""The command `doctor`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from leadcheck.cli.catalogs import catalog_summaries
from leadcheck.cli.common import Offline, PlainFormat, Root, TableOrJson, emit, settings_at
from leadcheck.errors import LeadcheckError
from leadcheck.version import __version__

if TYPE_CHECKING:
    from leadcheck.settings import Settings

_LEDGER_PROBLEMS_SHOWN = 3


def doctor(offline: Offline = False, output_format: TableOrJson = PlainFormat.table, root: Root = None) -> None:
    """Show what is configured, and which services can be reached."""
    from leadcheck.report.as_json import dumps
    from leadcheck.sources.probe import probe_services

    settings = settings_at(root)
    facts = _facts(settings)
    services = [] if offline else probe_services(settings)
    if output_format is PlainFormat.json:
        emit(dumps(facts | {"services": services}))
    else:
        _show(facts, services)


def _facts(settings: Settings) -> dict[str, str]:
    """What there is to say about the project. A ledger or catalog that can't be opened is a fact, not an error."""
    from leadcheck.reading.lead_files import lead_paths
    from leadcheck.text.display import count

    facts = {
        "version": __version__,
        "root": str(settings.root),
        "cache": str(settings.shared_folder),
        "paths": f"{', '.join(settings.paths)} ({count(len(lead_paths(settings)), 'file')})",
    }
    for name, describe in (("ledger", _ledger_health), ("catalogs", _catalogs_in_use)):
        try:
            facts[name] = describe(settings)
        except LeadcheckError as error:
            facts[name] = str(error)
    return facts


def _ledger_health(settings: Settings) -> str:
    from leadcheck.ledger.location import database_path
    from leadcheck.ledger.store import check_trail

    if not database_path(settings.root).exists():
        return "no database yet"
    _, _, problems = check_trail(settings.root)
    return "; ".join(problems[:_LEDGER_PROBLEMS_SHOWN]) or "intact"


def _catalogs_in_use(settings: Settings) -> str:
    return "; ".join(catalog_summaries(settings)) or "none"


def _show(facts: dict[str, str], services: list[dict[str, str | bool]]) -> None:
    from leadcheck.report.screen import Screen

    screen = Screen()
    for name, fact in facts.items():
        screen.field(name, fact, indent=0)
    for service in services:
        state = "; ".join(str(part) for part in (service["problem"] or "reachable", service["key"]) if part)
        mark, colour = ("✓", "green") if service["reachable"] else ("✗", "red")
        screen.line(state, lead_in=(f"{mark} {service['service']:<18}", colour))
