"""What is known of the last request to a service, in this process and in a file that other processes read."""

from __future__ import annotations

import json
import math
import threading
import time
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

_MOST_REMEMBERED = 1000  # a server may visit any number of hosts

_remembered: dict[Path, LastRequest] = {}  # for when the file can't be written; the oldest come first
_remembered_lock = threading.Lock()


@dataclass(frozen=True)
class LastRequest:
    """When a service was last asked, and how long it then wanted to be left alone."""

    wall_time: float = field(default_factory=lambda: time.time())
    monotonic_time: float = field(default_factory=lambda: time.monotonic())
    hold: float = 0.0  # seconds, scaled by the pace already
    had_key: bool = False  # a quota belongs to the API key, or to callers without one
    refusal: str = ""  # if the hold is too long to sit out, the problem to report meanwhile
    rate_limited: bool = False

    @property
    def age(self) -> float:
        """The seconds since then, by the clock that says fewer.

        The wall clock may be set, and the monotonic one starts again with the machine. One that went back is ignored.
        """
        ages = (time.time() - self.wall_time, time.monotonic() - self.monotonic_time)
        return min((age for age in ages if age >= 0), default=0.0)


# A file that is empty or damaged may have been cut off as a request left, so it counts as written just now.
_DAMAGED = LastRequest(math.inf, math.inf)
NEVER = LastRequest(0.0, -math.inf)


def read(path: Path) -> LastRequest:
    """The later of the file's request and the one that this process remembers."""
    with _remembered_lock:
        remembered = _remembered.get(path, NEVER)
    return min(_read_file(path), remembered, key=lambda each: each.age)


def _read_file(path: Path) -> LastRequest:
    try:
        stored = json.loads(path.read_bytes())
        return LastRequest(**{name: type(usual)(stored[name]) for name, usual in asdict(NEVER).items()})
    except OSError:
        return NEVER
    except (ValueError, TypeError, KeyError):
        return _DAMAGED


def write(path: Path, request: LastRequest) -> None:
    """Records a request in this process and, if it can, in the file."""
    with _remembered_lock:
        _remembered.pop(path, None)
        _remembered[path] = request
        if len(_remembered) > _MOST_REMEMBERED:
            del _remembered[next(iter(_remembered))]
    with suppress(OSError):
        path.write_text(json.dumps(asdict(request)), encoding="utf-8")
