"""Runs many inquiries at once: their questions go out in batches, to all services side by side."""

from __future__ import annotations

import queue
import threading
import time
from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from typing import Generic, NamedTuple, Protocol, TypeVar

from leadcheck.engine.lanes import Job, Lanes
from leadcheck.model.question import Answer, AnyAnswer, AnyQuestion, Ask, Inquiry, Payload, Subject
from leadcheck.workspace.cancellation import POLL_SECONDS, is_cancellable, raise_if_cancelled

Key = TypeVar("Key", bound=Hashable)
T = TypeVar("T")
Progress = Callable[[int, int, Sequence[str]], None]  # inquiries done, all of them, the services being waited for
_SHORT_WAIT = 0.1  # seconds that nobody notices


class Answerer(Protocol):
    """What the resolver gets its answers from. `Evidence` is the real one."""

    known: dict[AnyQuestion, AnyAnswer]  # the resolver adds each answer, and never asks what is already here

    def answer(self, kind: Ask[Subject, Payload], subjects: Sequence[Subject]) -> dict[Subject, Answer[Payload]]:
        """Answers one kind of question for every subject. It is called from worker threads, and may block."""


@dataclass
class Conclusion(Generic[T]):
    """What an inquiry returned, and every answer that it was given on the way."""

    value: T
    answers: list[AnyAnswer]


def conclude(inquiry: Inquiry[T], answer: Callable[[AnyQuestion], AnyAnswer]) -> Conclusion[T]:
    """Runs one inquiry whose answers are all at hand."""
    given: list[AnyAnswer] = []
    try:
        questions = next(inquiry)
        while True:
            answers = [answer(question) for question in questions]
            given += answers
            questions = inquiry.send(answers)
    except StopIteration as done:
        return Conclusion(done.value, given)


@dataclass
class _Running(Generic[Key, T]):
    """An inquiry that has not concluded yet."""

    key: Key
    inquiry: Inquiry[T]
    questions: Sequence[AnyQuestion] | None = None  # those that it last asked; None before it starts
    outstanding: int = 0  # how many of those have no answer yet
    answers: list[AnyAnswer] = field(default_factory=list)

    def step(self, known: Mapping[AnyQuestion, AnyAnswer]) -> Sequence[AnyQuestion]:
        """Sends the inquiry its answers and returns its next questions. Raises StopIteration when it concludes."""
        if self.questions is None:
            self.questions = next(self.inquiry)
        else:
            answers = [known[question] for question in self.questions]
            self.answers += answers
            self.questions = self.inquiry.send(answers)
        return self.questions


class _Finished(NamedTuple):
    """What a worker thread hands back: its job's answers, or the exception that stopped it."""

    job: Job
    outcome: dict[Hashable, AnyAnswer] | BaseException


class Resolver(Generic[Key, T]):
    """Runs one set of inquiries. The inquiries run in the calling thread; only the fetching of answers does not."""

    def __init__(
        self,
        answerer: Answerer,
        progress: Progress | None = None,
        on_concluded: Callable[[dict[Key, Conclusion[T]]], None] | None = None,
        *,
        pace: float = 1.0,
    ) -> None:
        """`on_concluded` is given the latest conclusions whenever the others keep the run waiting."""
        self._answerer = answerer
        self._progress = progress
        self._on_concluded = on_concluded
        self._told = 0  # how many conclusions `on_concluded` has been given
        self._lanes = Lanes(pace)
        self._waiting: dict[AnyQuestion, list[_Running[Key, T]]] = {}  # for each open question, who asked it
        self._concluded: dict[Key, Conclusion[T]] = {}
        self._finished: queue.Queue[_Finished] = queue.Queue()

    def run(self, inquiries: Mapping[Key, Inquiry[T]]) -> dict[Key, Conclusion[T]]:
        """Runs every inquiry to its conclusion. An exception in a worker thread is raised here, as is Cancelled."""
        for key, inquiry in inquiries.items():
            raise_if_cancelled()
            self._advance(_Running(key, inquiry))
        while self._waiting:
            raise_if_cancelled()
            dispatch = self._lanes.dispatch(time.monotonic())
            for job in dispatch.jobs:
                # The thread is a daemon, so that Ctrl-C need not wait for a hanging service.
                threading.Thread(target=self._work, args=(job,), daemon=True).start()
            if self._progress:
                self._progress(len(self._concluded), len(inquiries), sorted(self._lanes.busy))
            try:
                job, outcome = self._next_finished(dispatch.seconds_to_next)
            except queue.Empty:
                continue  # a lane that was held back is due
            if isinstance(outcome, BaseException):
                raise outcome
            self._lanes.finish(job)
            self._deliver({job.kind.about(subject): answer for subject, answer in outcome.items()})
        return self._concluded

    def _next_finished(self, timeout: float | None) -> _Finished:
        """Waits for a job to finish, or raises queue.Empty. Before a long wait, it tells what has been concluded."""
        has_news = self._told < len(self._concluded)
        may_be_long = timeout is None or timeout > _SHORT_WAIT
        if self._on_concluded and has_news and may_be_long:
            with suppress(queue.Empty):
                return self._finished.get(timeout=_SHORT_WAIT)
            self._on_concluded(dict(islice(self._concluded.items(), self._told, None)))
            self._told = len(self._concluded)
            if timeout is not None:
                timeout -= _SHORT_WAIT
        while is_cancellable() and (timeout is None or timeout > POLL_SECONDS):
            with suppress(queue.Empty):
                return self._finished.get(timeout=POLL_SECONDS)
            raise_if_cancelled()
            if timeout is not None:
                timeout -= POLL_SECONDS
        return self._finished.get(timeout=timeout)

    def _advance(self, running: _Running[Key, T]) -> None:
        """Runs an inquiry until it concludes, or asks something that is not known yet."""
        known = self._answerer.known
        try:
            while not running.outstanding:
                for question in dict.fromkeys(running.step(known)):
                    if question not in known:
                        self._wait_for(question, running)
        except StopIteration as done:
            self._concluded[running.key] = Conclusion(done.value, running.answers)

    def _wait_for(self, question: AnyQuestion, running: _Running[Key, T]) -> None:
        """Makes an inquiry wait for an answer. The question is queued only if no other inquiry has asked it."""
        if question not in self._waiting:
            self._waiting[question] = []
            self._lanes.add(question)
        self._waiting[question].append(running)
        running.outstanding += 1

    def _deliver(self, answers: Mapping[AnyQuestion, AnyAnswer]) -> None:
        """Records answers, and advances each inquiry that now has all that it asked for."""
        self._answerer.known.update(answers)
        for question in answers:
            for running in self._waiting.pop(question):
                running.outstanding -= 1
                if not running.outstanding:
                    self._advance(running)

    def _work(self, job: Job) -> None:
        try:
            self._finished.put(_Finished(job, self._answerer.answer(job.kind, job.subjects)))
        except BaseException as error:  # `run` raises it again
            self._finished.put(_Finished(job, error))
