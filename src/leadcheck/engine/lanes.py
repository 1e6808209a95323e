"""Decides which waiting questions are sent next.

A lane is the queue of one service, or of one host on the open web. It has at most one job under way, so that no
service gets two requests at once and a slow one holds up no other.
"""

from __future__ import annotations

import math
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import NamedTuple
from urllib.parse import urlsplit

from leadcheck.engine.carriers import as_carried, carriers
from leadcheck.model.question import AnyAsk, AnyQuestion
from leadcheck.sources import routes
from leadcheck.sources.joint import JointAsk

MOST_JOBS_AT_ONCE = 12
# A service with joint routes allows so few requests that a question waits this long for others, whatever the pace.
GATHERING_SECONDS = 1.5


class Job(NamedTuple):
    """All of a lane's waiting questions of one kind, which are answered together. The kind may be a joint one."""

    lane: str
    kind: AnyAsk
    subjects: list[Hashable]


class Dispatch(NamedTuple):
    """The jobs to start now, and when to look for more even if no job has finished."""

    jobs: list[Job]
    seconds_to_next: float | None  # None where no lane is being held back


@dataclass
class _Lane:
    name: str
    unsent: dict[AnyAsk, set[Hashable]] = field(default_factory=dict)
    last_started: float = -math.inf
    waiting_since: float = math.inf  # when it was first found idle with questions to send

    @property
    def next_kind(self) -> AnyAsk:
        """Of the kinds of question that are waiting, the one that `asks` lists first."""
        return next(route.ask for route in carriers().values() if route.ask in self.unsent)

    @property
    def spacing(self) -> float:
        """The seconds that the service wants between two requests of the next kind."""
        return carriers()[self.next_kind.name].service.spacing

    @property
    def has_full_batch(self) -> bool:
        """Whether enough questions of the next kind are waiting to fill a request."""
        return len(self.unsent[self.next_kind]) >= carriers()[self.next_kind.name].size

    def due(self, pace: float) -> float:
        """The moment after which the lane is no longer held back."""
        next_turn = self.last_started + self.spacing * pace
        if isinstance(self.next_kind, JointAsk):
            return max(next_turn, self.waiting_since + GATHERING_SECONDS)
        return next_turn


class Lanes:
    """The questions that are yet to be sent, by lane. It starts no thread and reads no clock.

    `pace` is the setting by which each service's spacing is multiplied.
    """

    def __init__(self, pace: float = 1.0) -> None:
        self._pace = pace
        self.busy: set[str] = set()  # the lanes with a job under way
        self._lanes: dict[str, _Lane] = {}

    def add(self, question: AnyQuestion) -> None:
        """Puts a question in its lane."""
        name = _lane_name(question)
        if name not in self._lanes:
            self._lanes[name] = _Lane(name)
        kind, subject = as_carried(question)
        self._lanes[name].unsent.setdefault(kind, set()).add(subject)

    def dispatch(self, now: float) -> Dispatch:
        """Takes a job from each idle lane, the quickest services first, and marks those lanes as busy.

        A lane is held back until it is due, as long as its batch has room and some other lane is busy: that lane's
        answers may raise more questions for the same request.
        """
        idle = [lane for lane in self._lanes.values() if lane.unsent and lane.name not in self.busy]
        jobs, waits = [], []
        for lane in sorted(idle, key=lambda lane: lane.spacing):
            lane.waiting_since = min(lane.waiting_since, now)
            wait = lane.due(self._pace) - now
            if self.busy and wait > 0 and not lane.has_full_batch:
                waits.append(wait)
            elif len(self.busy) < MOST_JOBS_AT_ONCE:
                jobs.append(self._take_job(lane, now))
        return Dispatch(jobs, min(waits, default=None))

    def finish(self, job: Job) -> None:
        """Marks a job's lane as idle again."""
        self.busy.remove(job.lane)

    def _take_job(self, lane: _Lane, now: float) -> Job:
        self.busy.add(lane.name)
        lane.last_started, lane.waiting_since = now, math.inf
        kind = lane.next_kind
        return Job(lane.name, kind, sorted(lane.unsent.pop(kind), key=str))


def _lane_name(question: AnyQuestion) -> str:
    service = routes()[question.ask].service
    if service.is_anywhere:
        return urlsplit(str(question.subject)).hostname or service.name
    return service.name
