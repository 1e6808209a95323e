"""Each service's pace, shared by every run on this machine."""

from __future__ import annotations

import re
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock


class Pace:
    """One request at a time, and a gap from the moment one is sent to the start of the next."""

    def __init__(self, folder: Path, service: str, stopping: threading.Event) -> None:
        self._stamp = folder / "pace" / re.sub(r"[^\w.-]", "_", service)[:100]
        self._stopping = stopping
        self._lock = threading.Lock()
        self._last = 0.0

    @contextmanager
    def turn(self, gap: float) -> Iterator[None]:
        with self._lock, ExitStack() as stack:
            if gap:
                # Without a usable shared folder, this run still keeps its own pace.
                with suppress(OSError, ValueError):
                    self._stamp.parent.mkdir(parents=True, exist_ok=True)
                    stack.enter_context(FileLock(f"{self._stamp}.lock"))
                    self._last = max(self._last, float(self._stamp.read_text()))
                self._stopping.wait(max(0.0, min(gap, self._last + gap - time.time())))
                self.sent()
            yield

    def sent(self) -> None:
        self._note(time.time())

    def unsent(self) -> None:
        """No connection was made, so the service has seen nothing to pace."""
        self._note(0.0)

    def _note(self, moment: float) -> None:
        self._last = moment
        with suppress(OSError):
            self._stamp.write_text(str(moment))
