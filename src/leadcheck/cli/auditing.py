"""The command `audit`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from leadcheck.cli.common import PlainFormat, Root, TableOrJson, emit, settings_at
from leadcheck.errors import LeadcheckError

if TYPE_CHECKING:
    from leadcheck.settings import Settings


class _Outcome(NamedTuple):
    summary: list[str]
    problems: list[str]


def audit(
    key: Annotated[str | None, typer.Argument(help="Any unambiguous part of a lead's key, name or identifier.")] = None,
    check: Annotated[
        bool, typer.Option("--check", help="Check the trail's hash chain and the stored replies.")
    ] = False,
    replay: Annotated[
        bool, typer.Option("--replay", help="Derive every verdict again from the stored replies.")
    ] = False,
    runs: Annotated[bool, typer.Option("--runs", help="List the runs, for `diff`.")] = False,
    output_format: TableOrJson = PlainFormat.table,
    root: Root = None,
) -> None:
    """Show a lead's evidence and history, or check the audit trail.

    Give either a KEY, or any of --check, --replay and --runs.
    """
    from leadcheck.report.as_json import dumps
    from leadcheck.text.display import inert

    settings = settings_at(root)
    if key and not (check or replay or runs):
        return _show_lead(settings, key, output_format)
    if key or not (check or replay or runs):
        raise LeadcheckError("give either a lead's key, or --check, --replay or --runs")
    outcomes = [step(settings) for step, wanted in ((_runs, runs), (_check, check), (_replay, replay)) if wanted]
    lines = [line for outcome in outcomes for line in outcome.summary]
    problems = [problem for outcome in outcomes for problem in outcome.problems]
    if output_format is PlainFormat.json:
        emit(dumps({"passed": not problems, "summary": lines, "problems": problems}))
    else:
        emit("".join(f"{inert(line)}\n" for line in (*(f"✗ {problem}" for problem in problems), *lines)))
    raise typer.Exit(int(bool(problems)))


def _runs(settings: Settings) -> _Outcome:
    from leadcheck.ledger.store import open_ledger

    with open_ledger(settings.root, write=False) as ledger:
        return _Outcome([f"run {run.id}  {run.started_at}  {run.command}" for run in ledger.runs()], [])


def _check(settings: Settings) -> _Outcome:
    """Checks the seals of the committed lines, and the audit trail if there is a database."""
    from leadcheck.ledger import committed
    from leadcheck.ledger.location import database_path
    from leadcheck.ledger.store import check_trail

    ledger = committed.read(settings.root)
    problems = [f"{name}:{line} was edited by hand" for name, line in ledger.places.values()]
    summary = f"{len(ledger.all()):,} committed lines checked; there is no database here, so no trail yet."
    if database_path(settings.root).exists():
        events, replies, broken = check_trail(settings.root)
        problems += broken
        summary = f"The trail is {'broken' if problems else 'intact'}: {events:,} events, {replies:,} replies."
    return _Outcome([summary], problems)


def _replay(settings: Settings) -> _Outcome:
    from leadcheck.operations.replay import replay
    from leadcheck.workspace.commands import command

    outcome = replay(settings)
    summary = f"{outcome.agreed:,} verdicts follow from the stored replies, {len(outcome.disagreements):,} don't."
    if outcome.skipped:
        summary += f" {outcome.skipped:,} have no replies here: unchecked, from a catalog, or checked elsewhere."
    if outcome.outdated:
        summary += f" {outcome.outdated:,} were judged under older rules; `{command('verify')}` judges them again."
    return _Outcome([summary], outcome.disagreements)


def _show_lead(settings: Settings, key: str, output_format: PlainFormat) -> None:
    """Prints one lead's evidence and history, with its events and replies on this machine."""
    from leadcheck.ledger.location import database_path
    from leadcheck.operations.references import load
    from leadcheck.report import as_json, screen, trail

    item = load(settings, widely=True).find(key, or_retired=True)
    events: list[dict[str, str]] = []
    replies: list[dict[str, str]] = []
    if item.entry and database_path(settings.root).exists():
        from leadcheck.ledger.store import open_ledger

        with open_ledger(settings.root, write=False) as ledger:
            events = [
                {
                    "at": e.at,
                    "run": str(e.run_id),
                    "kind": e.kind,
                    "verdict": f"{then.effective.verdict} ({then.effective.reason})",
                    "hash": e.hash,
                }
                for e, then in ledger.events_of([item.lead.key, *(past.key for past in item.entry.history)])
            ]
            replies = [
                {"url": url, "fetched_at": at, "sha256": sha256}
                for url, at, sha256 in ledger.replies_behind(item.entry)
            ]
    if output_format is PlainFormat.json:
        emit(as_json.dumps({"lead": as_json.item_json(item), "events": events, "replies": replies}))
    else:
        trail.show_trail(screen.Screen(), item, events, replies)
