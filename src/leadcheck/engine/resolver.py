"""Runs many inquiries at once: their questions go out in batches, to all services side by side."""

from __future__ import annotations

import math
import queue
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar
from urllib.parse import urlsplit

from leadcheck.engine.evidence import Evidence
from leadcheck.model import asks
from leadcheck.model.question import AnyAnswer, AnyAsk, AnyQuestion, Inquiry, Question
from leadcheck.sources import routes

Key = TypeVar("Key", bound=Hashable)
T = TypeVar("T")
Progress = Callable[[int, int, Sequence[str]], None]  # inquiries done, all of them, the services being waited for

MOST_AT_ONCE = 12
_ORDER = {kind: place for place, kind in enumerate(asks.BY_NAME.values())}


@dataclass
class Conclusion(Generic[T]):
    value: T
    answers: list[AnyAnswer]  # everything that the inquiry was told


@dataclass
class _Running(Generic[Key, T]):
    key: Key
    inquiry: Inquiry[T]
    questions: Sequence[AnyQuestion] = ()
    outstanding: int = 0
    answers: list[AnyAnswer] = field(default_factory=list)


def conclude(inquiry: Inquiry[T], answer: Callable[[AnyQuestion], AnyAnswer]) -> Conclusion[T]:
    """Runs one inquiry whose answers are all at hand."""
    told: list[AnyAnswer] = []
    try:
        questions = next(inquiry)
        while True:
            answers = [answer(question) for question in questions]
            told += answers
            questions = inquiry.send(answers)
    except StopIteration as done:
        return Conclusion(done.value, told)


class Resolver(Generic[Key, T]):
    def __init__(self, evidence: Evidence, progress: Progress | None = None) -> None:
        self._evidence, self._progress = evidence, progress
        self._waiting: dict[AnyQuestion, list[_Running[Key, T]]] = {}
        self._unsent: dict[str, dict[AnyAsk, set[Hashable]]] = defaultdict(lambda: defaultdict(set))
        self._busy: set[str] = set()
        self._last_asked: dict[str, float] = {}
        self._done: dict[Key, Conclusion[T]] = {}
        self._arrivals: queue.Queue[tuple[str, AnyAsk, dict[Hashable, AnyAnswer] | BaseException]] = queue.Queue()

    def run(self, inquiries: Mapping[Key, Inquiry[T]]) -> dict[Key, Conclusion[T]]:
        for key, inquiry in inquiries.items():
            self._advance(_Running(key, inquiry), is_new=True)
        while self._waiting:
            patience = self._dispatch()
            if self._progress:
                self._progress(len(self._done), len(inquiries), sorted(self._busy))
            try:
                lane, kind, answers = self._arrivals.get(timeout=patience)
            except queue.Empty:
                continue
            if isinstance(answers, BaseException):
                raise answers
            self._busy.remove(lane)
            self._deliver(kind, answers)
        return self._done

    def _advance(self, running: _Running[Key, T], *, is_new: bool = False) -> None:
        known = self._evidence.known
        try:
            while not running.outstanding:
                answers = [known[question] for question in running.questions]
                running.answers += answers
                running.questions = next(running.inquiry) if is_new else running.inquiry.send(answers)
                is_new = False
                for question in {question for question in running.questions if question not in known}:
                    running.outstanding += 1
                    if question not in self._waiting:
                        self._unsent[_lane(question)][question.ask].add(question.subject)
                    self._waiting.setdefault(question, []).append(running)
        except StopIteration as done:
            self._done[running.key] = Conclusion(done.value, running.answers)

    def _deliver(self, kind: AnyAsk, answers: dict[Hashable, AnyAnswer]) -> None:
        self._evidence.known |= {Question(kind, subject): answer for subject, answer in answers.items()}
        for subject in answers:
            for running in self._waiting.pop(Question(kind, subject)):
                running.outstanding -= 1
                if not running.outstanding:
                    self._advance(running)

    def _dispatch(self) -> float | None:
        """Gives each idle service its questions of one kind. Returns how long until one that is held is due."""
        ready = [(lane, min(kinds, key=_ORDER.__getitem__)) for lane, kinds in self._unsent.items() if kinds]
        ready = [(lane, kind) for lane, kind in ready if lane not in self._busy]
        holds = []
        for lane, kind in sorted(ready, key=lambda pair: routes()[pair[1]].service.spacing):
            route = routes()[kind]
            # While a slow service's pace would make it wait anyway, other answers may still fill its batch.
            hold = self._last_asked.get(lane, -math.inf) + route.service.spacing - time.monotonic()
            if self._busy and hold > 0 and len(self._unsent[lane][kind]) < route.size:
                holds.append(hold)
            elif len(self._busy) < MOST_AT_ONCE:
                self._busy.add(lane)
                self._last_asked[lane] = time.monotonic()
                subjects = sorted(self._unsent[lane].pop(kind), key=str)
                # A daemon, so that Ctrl-C need not wait for a hanging service.
                threading.Thread(target=self._work, args=(lane, kind, subjects), daemon=True).start()
        return min(holds, default=None)

    def _work(self, lane: str, kind: AnyAsk, subjects: list[Hashable]) -> None:
        try:
            self._arrivals.put((lane, kind, self._evidence.answer(kind, subjects)))
        except BaseException as error:  # raised again in the main thread
            self._arrivals.put((lane, kind, error))


def _lane(question: AnyQuestion) -> str:
    service = routes()[question.ask].service
    return (urlsplit(str(question.subject)).hostname or service.name) if service.is_anywhere else service.name
