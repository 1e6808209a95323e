"""Each service's pace and back-off, shared by every thread and process that has the same cache folder."""

from __future__ import annotations

import re
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from leadcheck.sources.http import last_request, turns
from leadcheck.sources.http.failures import GIVE_UP_WEIGHT, ServiceFailure
from leadcheck.sources.http.last_request import LastRequest
from leadcheck.sources.protocol import Unreachable
from leadcheck.workspace import cancellation

# A process that keeps its turn this many seconds longer than it had to wait is taken to be suspended, as by Ctrl-Z.
STALL_SECONDS = 45.0
# Matches the space in "GitHub search"; does not match "doi.org".
_UNSAFE_IN_FILE_NAME = re.compile(r"[^\w.-]")
_LONGEST_FILE_NAME = 100


class Pace:
    """Lets one request at a time go to a service, with a gap from the moment one is sent to the start of the next.

    Each run has its own. They meet in the queues of `turns` and in the record of the last request.
    """

    def __init__(self, folder: Path, service: str, stopping: threading.Event, *, has_key: bool = False) -> None:
        self._shared_folder = folder
        self._name = _UNSAFE_IN_FILE_NAME.sub("_", service)[:_LONGEST_FILE_NAME]
        self._stopping = stopping
        self._has_key = has_key
        self._lock = threading.Lock()
        self._file: Path | None = None  # known from the first turn that has a gap
        self._written = last_request.NEVER
        self._has_gone_past = False  # a suspended process has the locks, and this run went on without them

    @contextmanager
    def turn(self, gap: float) -> Iterator[None]:
        """Waits until `gap` seconds after the last request, and keeps other requests out until the block ends.

        Raises Unreachable if the run stops first, or if the service has asked for a longer wait than is sat out.
        With no gap, as when the pace is set to 0, nothing is shared with other runs.
        """
        if not gap:
            with self._lock:
                yield
            return
        file = self._file = self._file or turns.pace_folder(self._shared_folder) / f"{self._name}.json"
        with (
            turns.among_threads(file, self._raise_if_stopping),
            turns.among_processes(file.with_suffix(""), self._patience(file, gap)),
        ):
            self._wait_for_gap(file, gap)
            self.mark_sent()
            yield

    def mark_sent(self) -> None:
        """Starts the gap from now."""
        self._write(LastRequest(had_key=self._has_key))

    def mark_unsent(self) -> None:
        """Cancels the gap. No connection was made, so the service has seen nothing."""
        self._write(last_request.NEVER)

    def widen(self, gap: float) -> None:
        """Makes every run keep at least this gap after the request of this turn."""
        self._write(replace(self._written, hold=gap))

    def back_off(self, seconds: float) -> None:
        """Makes every run wait this long from now. Call it within the turn, so that no request slips in."""
        self._write(LastRequest(hold=seconds, had_key=self._has_key))

    def refuse(self, seconds: float, failure: Unreachable) -> None:
        """Makes every run fail at once, as this one did, for this long. Call it within the turn."""
        self._write(
            LastRequest(
                hold=seconds, had_key=self._has_key, refusal=str(failure), rate_limited=failure.answer.rate_limited
            )
        )

    def _write(self, request: LastRequest) -> None:
        self._written = request
        if self._file:
            last_request.write(self._file, request)

    def _patience(self, file: Path, gap: float) -> Callable[[], bool]:
        """A function that says whether to go on waiting for another process: yes, while requests keep leaving."""
        seen, since = last_request.read(file), time.monotonic()
        is_still_stalled = self._has_gone_past and seen == self._written
        self._has_gone_past = False

        def lasts() -> bool:
            nonlocal seen, since
            self._raise_if_stopping()
            if (last := last_request.read(file)) != seen:
                seen, since = last, time.monotonic()
            longest = max(gap, 0 if seen.refusal else seen.hold) + STALL_SECONDS
            self._has_gone_past = is_still_stalled or time.monotonic() - since > longest
            return not self._has_gone_past

        return lasts

    def _wait_for_gap(self, file: Path, gap: float) -> None:
        """Sleeps, and again if a request has left meanwhile, which only a process that went past the locks can do."""
        waited_for = None
        while (last := last_request.read(file)) != waited_for:
            hold = last.hold if last.had_key == self._has_key else 0
            if last.refusal and last.age < hold:
                if not last.age:  # both clocks went back, so the hold starts again rather than never ending
                    self._write(replace(last, wall_time=time.time(), monotonic_time=time.monotonic()))
                raise ServiceFailure(last.refusal, weight=GIVE_UP_WEIGHT, rate_limited=last.rate_limited)
            cancellation.sleep(max(0.0, max(gap, hold) - last.age), self._stopping)
            self._raise_if_stopping()
            waited_for = last

    def _raise_if_stopping(self) -> None:
        cancellation.raise_if_cancelled()
        if self._stopping.is_set():
            raise Unreachable("stopped")
