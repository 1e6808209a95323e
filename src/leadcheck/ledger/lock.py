"""The lock that lets one run at a time write the ledger."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from leadcheck.errors import LeadcheckError, cause_of
from leadcheck.ledger.location import LOCAL_FOLDER
from leadcheck.workspace import clock

_SILENT_WAIT_SECONDS = 0.1


@contextmanager
def locked(root: Path, on_wait: Callable[[str], None]) -> Iterator[None]:
    """Holds the project's lock. If another run has it, tells `on_wait` which one, and waits."""
    folder = root / LOCAL_FOLDER
    lock, holder = FileLock(folder / "lock"), folder / "lock.holder"
    try:
        folder.mkdir(exist_ok=True)
        try:
            lock.acquire(timeout=_SILENT_WAIT_SECONDS)
        except Timeout:
            who = "another run"
            with suppress(OSError):
                who = holder.read_text() or who
            on_wait(f"Waiting for the ledger, which is held by {who}.")
            lock.acquire()
        holder.write_text(f"process {os.getpid()} since {clock.now():%H:%M:%S} UTC")
        (folder / ".gitignore").write_text("*\n")
    except OSError as error:
        lock.release()
        raise LeadcheckError(f"{folder}: can't be written: {cause_of(error)}") from None
    try:
        yield
    finally:
        lock.release()
