"""Cancelling an operation from another thread, as Ctrl-C does in a terminal."""

from __future__ import annotations

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

POLL_SECONDS = 0.05  # how often a wait looks whether it should end

_EVENT: ContextVar[threading.Event | None] = ContextVar("cancellation", default=None)


class Cancelled(BaseException):
    """The operation was cancelled. Like KeyboardInterrupt, it passes every handler of errors."""


@contextmanager
def cancellable(event: threading.Event) -> Iterator[None]:
    """Makes the operations in the block raise Cancelled once the event is set. Enter it in their own thread."""
    token = _EVENT.set(event)
    try:
        yield
    finally:
        _EVENT.reset(token)


def is_cancellable() -> bool:
    """Whether this thread is within `cancellable`, so that its waits have to look up now and then."""
    return _EVENT.get() is not None


def raise_if_cancelled() -> None:
    """Raises Cancelled if this thread's operation has been cancelled."""
    if (event := _EVENT.get()) and event.is_set():
        raise Cancelled


def sleep(seconds: float, stopping: threading.Event) -> None:
    """Sleeps until the time is over or `stopping` is set. Raises Cancelled if the operation is cancelled first."""
    if not is_cancellable():
        stopping.wait(seconds)
        return
    end = time.monotonic() + seconds
    raise_if_cancelled()
    while (left := end - time.monotonic()) > 0 and not stopping.wait(min(left, POLL_SECONDS)):
        raise_if_cancelled()
