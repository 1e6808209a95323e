"""Progress on standard error."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import typer

from leadcheck.text.display import inert

SECONDS_BETWEEN_LINES = 10  # in a log, where a bar can't be redrawn


@contextmanager
def progress(what: str) -> Iterator[Callable[[int, int, Sequence[str]], None]]:
    if not sys.stderr.isatty():
        last = time.monotonic()

        def tell(done: int, total: int, services: Sequence[str]) -> None:
            nonlocal last
            if time.monotonic() - last > SECONDS_BETWEEN_LINES:
                last = time.monotonic()
                typer.echo(f"{what}: {100 * done // max(1, total)}% {_waiting(services)}".strip(), err=True)

        yield tell
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

    columns = (
        TextColumn(what),
        BarColumn(20),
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
    return inert(f"waiting for {', '.join(services[:3])}") if services else ""
