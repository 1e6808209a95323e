"""Each service's pace, shared by every run that has the same cache folder."""

from __future__ import annotations

import re
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock

# Matches the space in "GitHub search"; does not match "doi.org".
_UNSAFE_IN_FILE_NAME = re.compile(r"[^\w.-]")
_LONGEST_FILE_NAME = 100
_NEVER = 0.0


class Pace:
    """Lets one request at a time go to a service, with a gap from the moment one is sent to the start of the next.

    A file holds the moment of the last request, so that other runs keep the gap too.
    """

    def __init__(self, folder: Path, service: str, stopping: threading.Event) -> None:
        self._file = folder / "pace" / _UNSAFE_IN_FILE_NAME.sub("_", service)[:_LONGEST_FILE_NAME]
        self._stopping = stopping
        self._lock = threading.Lock()
        self._last_sent = _NEVER

    @contextmanager
    def turn(self, gap: float) -> Iterator[None]:
        """Waits until `gap` seconds after the last request, and keeps other requests out until the block ends."""
        with self._lock, ExitStack() as stack:
            if gap:
                # Without a usable shared folder, this run still keeps its own pace.
                with suppress(OSError, ValueError):
                    self._file.parent.mkdir(parents=True, exist_ok=True)
                    stack.enter_context(FileLock(f"{self._file}.lock"))
                    self._last_sent = max(self._last_sent, float(self._file.read_text()))
                remaining = self._last_sent + gap - time.time()
                self._stopping.wait(max(0.0, min(gap, remaining)))  # the file's moment may lie in the future
                self.mark_sent()
            yield

    def mark_sent(self) -> None:
        """Starts the gap from now."""
        self._set_last_sent(time.time())

    def mark_unsent(self) -> None:
        """Cancels the gap. No connection was made, so the service has seen nothing."""
        self._set_last_sent(_NEVER)

    def _set_last_sent(self, moment: float) -> None:
        self._last_sent = moment
        with suppress(OSError):
            self._file.write_text(str(moment))
