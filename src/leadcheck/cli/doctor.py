"""The command `doctor`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Any

import typer

from leadcheck.cli.catalogs import catalog_summaries
from leadcheck.cli.common import Offline, PlainFormat, Root, TableOrJson, emit, settings_at
from leadcheck.errors import LeadcheckError
from leadcheck.version import __version__

if TYPE_CHECKING:
    from leadcheck.report.screen import Screen
    from leadcheck.settings import Settings
    from leadcheck.sources.probe import RouteHealth, ServiceHealth

CHECK_FAILED = 1
_LEDGER_PROBLEMS_SHOWN = 3
_SERVICE_WIDTH = 18
_ROUTE_WIDTH = 23


def doctor(
    offline: Offline = False,
    output_format: TableOrJson = PlainFormat.table,
    root: Root = None,
    check: Annotated[bool, typer.Option("--check", help="Exit 1 if a route that is in use fails.")] = False,
    skip: Annotated[
        list[str] | None,
        typer.Option("--skip", metavar="SERVICE", help="Leave out a service, or one of its routes, by name."),
    ] = None,
) -> None:
    """Show the configuration, and test each service.

    Each route, which is one kind of look-up at a service, is asked about something that exists and something that
    doesn't. That takes about a minute.
    """
    from leadcheck.cli.waiting import progress
    from leadcheck.report.as_json import dumps
    from leadcheck.sources.probe import probe_services

    if check and offline:
        raise LeadcheckError("--check asks the services, so it can't be used with --offline")
    settings = settings_at(root)
    facts = _facts(settings)
    with progress("Asking the services") as advance:
        services = [] if offline else probe_services(settings, skip or (), advance)
    if output_format is PlainFormat.json:
        emit(dumps(facts | {"services": [_as_json(service) for service in services]}))
    else:
        _show(facts, services)
    if check and any(route.is_used and not route.is_right for service in services for route in service.routes):
        raise typer.Exit(CHECK_FAILED)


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


def _as_json(service: ServiceHealth) -> dict[str, Any]:
    return {
        "service": service.name,
        "reachable": service.is_reachable,
        "problem": service.problem,
        "key": service.key,
        "routes": [_route_as_json(route) for route in service.routes],
    }


def _route_as_json(route: RouteHealth) -> dict[str, Any]:
    questions = [
        {"subject": trial.subject, "exists": trial.exists, "right": not trial.fault, "problem": trial.fault}
        for trial in route.trials
    ]
    return {
        "route": route.name,
        "right": route.is_right,
        "used": route.is_used,
        "needed_for": route.needed_for,
        "questions": questions,
    }


def _show(facts: dict[str, str], services: list[ServiceHealth]) -> None:
    from leadcheck.report.screen import Screen
    from leadcheck.text.display import count

    screen = Screen()
    for name, fact in facts.items():
        screen.field(name, fact, indent=0)
    for service in services:
        state = "; ".join(filter(None, (service.problem or "reachable", service.key)))
        is_right = all(route.is_right for route in service.routes)
        screen.line(state, lead_in=_marked(service.name.ljust(_SERVICE_WIDTH), is_right=is_right))
        for route in service.routes:
            _show_route(screen, route, service)
    if routes := [route for service in services for route in service.routes]:
        screen.heading(f"{sum(route.is_right for route in routes)} of {count(len(routes), 'route')} answered rightly.")


def _show_route(screen: Screen, route: RouteHealth, service: ServiceHealth) -> None:
    """Prints how a route did on each question and, if it failed, what that costs."""
    sentences = []
    if service.is_reachable:  # otherwise the service's own line has said it all
        for trial in route.trials:
            label = "Known" if trial.exists else "Invented"
            sentences.append(f"{label} ({trial.subject}): {trial.fault}." if trial.fault else f"{label}: right.")
    if not route.is_used:
        sentences.append("Not used without a key.")
    elif not route.is_right:
        sentences.append(f"Stops working: {route.needed_for}.")
    screen.line(" ".join(sentences), indent=2, lead_in=_marked(route.name.ljust(_ROUTE_WIDTH), is_right=route.is_right))


def _marked(label: str, *, is_right: bool) -> tuple[str, str]:
    """A label after a tick or a cross, with its colour."""
    return (f"✓ {label}", "green") if is_right else (f"✗ {label}", "red")
