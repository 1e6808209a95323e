"""Reading the committed files as they were before a promotion or after it, and never halfway.

A promotion replaces several files, and a lead that moves between two of them is for a moment in both or in neither.
So it empties a stamp file first, and writes a new stamp last. A reader that sees one stamp before and after has a whole
state, and has needed no lock. Any other reads again, under a lock that is held only while the files are written.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from leadcheck.errors import LeadcheckError
from leadcheck.ledger.location import LOCAL_FOLDER

T = TypeVar("T")

_STAMP = f"{LOCAL_FOLDER}/files.stamp"
_LOCK = f"{LOCAL_FOLDER}/files.lock"
_BEING_WRITTEN = b""
_STAMP_BYTES = 8
_LONGEST_WAIT = 30  # seconds; a process that keeps the lock longer has been suspended


@contextmanager
def being_written(root: Path) -> Iterator[None]:
    """Marks the block as one that writes the committed files."""
    with _locked(root):
        _write_stamp(root, _BEING_WRITTEN)
        yield
        _write_stamp(root, os.urandom(_STAMP_BYTES).hex().encode())


def read_whole(root: Path, read: Callable[[], T]) -> T:
    """What `read` makes of the committed files at a time when no promotion is writing them."""
    stamp = _read_stamp(root)
    if stamp != _BEING_WRITTEN:
        try:
            result = read()
        except (LeadcheckError, OSError):  # a file may have been deleted between listing and reading
            if _read_stamp(root) == stamp:
                raise
        else:
            if _read_stamp(root) == stamp:
                return result
    with _locked(root):
        return read()


@contextmanager
def _locked(root: Path) -> Iterator[None]:
    """Holds the lock if it can be had, which it can't in a read-only checkout."""
    from filelock import FileLock  # importing it takes longer than reading most ledgers

    with ExitStack() as stack:
        with suppress(OSError):
            stack.enter_context(FileLock(root / _LOCK, timeout=_LONGEST_WAIT))
        yield


def _read_stamp(root: Path) -> bytes | None:
    try:
        return (root / _STAMP).read_bytes()
    except OSError:
        return None


def _write_stamp(root: Path, stamp: bytes) -> None:
    with suppress(OSError):  # the files themselves report a full disk
        (root / _STAMP).write_bytes(stamp)
