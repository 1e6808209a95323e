"""What is shown on standard error during a wait: the progress, and the verdicts so far."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import TYPE_CHECKING

import typer

from leadcheck.text.display import inert, shorten

if TYPE_CHECKING:
    from leadcheck.model import Lead, Result
    from leadcheck.settings import Settings

SECONDS_BETWEEN_LINES = 10  # in a log, where a bar can't be redrawn
_BAR_WIDTH = 20
_SERVICES_NAMED = 3
_VERIFIED_NAMED = 3
_LONGEST_NAME = 40

# Takes how much is done, how much there is in all, and the services whose answers are awaited.
Advance = Callable[[int, int, Sequence[str]], None]


def progress(what: str) -> AbstractContextManager[Advance]:
    """Shows the progress of a `with` block: as a bar in a terminal, and as an occasional line in a log."""
    return _bar(what) if sys.stderr.isatty() else nullcontext(_log_lines(what))


def early_verdicts(settings: Settings) -> Callable[[Mapping[Lead, Result]], None] | None:
    """What shows the verdicts as they are settled. A run that keeps no service's pace is too short to need it."""
    return _show_verdicts if settings.pace else None


def _show_verdicts(results: Mapping[Lead, Result]) -> None:
    """Shows a line for all the verified leads, and one for each of the others."""
    verified = [lead.name for lead, result in results.items() if result.verdict == "verified"]
    lines = []
    if verified:
        more = len(verified) - _VERIFIED_NAMED
        names = ", ".join(shorten(name, _LONGEST_NAME) for name in verified[:_VERIFIED_NAMED])
        lines.append(f"verified: {names}" + (f" and {more} more" if more > 0 else ""))
    for lead, result in results.items():
        if result.verdict != "verified":
            place = f"{lead.occurrences[0].file}:{lead.occurrences[0].line}"
            lines.append(f"{result.verdict} ({result.reason}): {shorten(lead.name, _LONGEST_NAME)}, at {place}")
    for line in lines:
        # While a bar is shown, sys.stderr is one that writes above it.
        typer.echo(inert(line), file=sys.stderr)


def _log_lines(what: str) -> Advance:
    last_line_at = time.monotonic()

    def advance(done: int, total: int, services: Sequence[str]) -> None:
        nonlocal last_line_at
        if time.monotonic() - last_line_at > SECONDS_BETWEEN_LINES:
            last_line_at = time.monotonic()
            typer.echo(f"{what}: {100 * done // max(1, total)}% {_waiting(services)}".strip(), err=True)

    return advance


@contextmanager
def _bar(what: str) -> Iterator[Advance]:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

    columns = (
        TextColumn(what),
        BarColumn(_BAR_WIDTH),
        TaskProgressColumn(),
        TimeElapsedColumn(),
        TextColumn("{task.description}", markup=False),
    )
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=None)
        yield lambda done, total, services: bar.update(
            task, completed=done, total=total, description=_waiting(services)
        )


def _waiting(services: Sequence[str]) -> str:
    return inert(f"waiting for {', '.join(services[:_SERVICES_NAMED])}") if services else ""
