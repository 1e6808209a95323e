"""Taking turns at a service: the threads of a process in the order in which they came, and processes by file locks."""

from __future__ import annotations

import os
import stat
import sys
import tempfile
import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from leadcheck.workspace.cancellation import POLL_SECONDS

_OWNER_ONLY = 0o700
_PROBE = ".writable"

_queues: dict[Path, deque[object]] = {}  # the first of each has its turn
_queues_changed = threading.Condition()


def pace_folder(shared_folder: Path) -> Path:
    """The folder for the locks and times: in the cache or, if that can't be written, in the temporary folder."""
    folder = shared_folder / "pace"
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        (folder / _PROBE).write_bytes(b"")
        return folder
    with suppress(OSError):
        return _own_temporary_folder()
    return folder


def _own_temporary_folder() -> Path:
    """A folder of this user's that every run finds. Raises OSError if something else has its name."""
    # On Windows each user has a temporary folder, and every file's owner is 0.
    user = 0 if sys.platform == "win32" else os.getuid()
    folder = Path(tempfile.gettempdir()) / f"leadcheck-pace-{user}"
    folder.mkdir(_OWNER_ONLY, exist_ok=True)
    status = folder.lstat()
    if not stat.S_ISDIR(status.st_mode) or status.st_uid != user:
        raise PermissionError(folder)
    return folder


@contextmanager
def among_threads(path: Path, check: Callable[[], None]) -> Iterator[None]:
    """Waits for the threads that came earlier. `check` is called meanwhile, and may raise to leave the queue."""
    ticket = object()
    with _queues_changed:
        queue = _queues.setdefault(path, deque())
        queue.append(ticket)
    try:
        with _queues_changed:
            while queue[0] is not ticket:
                check()
                _queues_changed.wait(POLL_SECONDS)
        yield
    finally:
        with _queues_changed:
            queue.remove(ticket)
            if not queue:
                del _queues[path]
            _queues_changed.notify_all()


@contextmanager
def among_processes(path: Path, keep_waiting: Callable[[], bool]) -> Iterator[None]:
    """Waits for other processes for as long as `keep_waiting` says. The system frees the locks of one that dies.

    The next in line holds a second lock. Without it, a long run would take each turn again before a waiter looked.
    """
    with ExitStack() as turn:
        with ExitStack() as next_in_line:
            _lock(next_in_line, f"{path}.next", keep_waiting)
            _lock(turn, f"{path}.lock", keep_waiting)
        yield


def _lock(stack: ExitStack, path: str, keep_waiting: Callable[[], bool]) -> None:
    """Holds a lock until the stack closes, unless it can't be had."""
    lock = FileLock(path)
    while True:
        try:
            stack.enter_context(lock.acquire(timeout=POLL_SECONDS))
        except Timeout:
            if keep_waiting():
                continue
        except (OSError, NotImplementedError):  # a folder that can't be written, or a file system without locks
            pass
        return
