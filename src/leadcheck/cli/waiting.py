"""Progress on standard error."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext

import typer

from leadcheck.text.display import inert

SECONDS_BETWEEN_LINES = 10  # in a log, where a bar can't be redrawn
_BAR_WIDTH = 20
_SERVICES_NAMED = 3

# Takes how much is done, how much there is in all, and the services whose answers are awaited.
Advance = Callable[[int, int, Sequence[str]], None]


def progress(what: str) -> AbstractContextManager[Advance]:
    """Shows the progress of a `with` block: as a bar in a terminal, and as an occasional line in a log."""
    return _bar(what) if sys.stderr.isatty() else nullcontext(_log_lines(what))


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
