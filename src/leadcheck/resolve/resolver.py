"""Runs many inquiries at once: their questions go out in batches, to all services side by side."""

from __future__ import annotations

import queue
import threading
from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar
from urllib.parse import urlsplit

from leadcheck.questions import Answer, Ask, Inquiry, Question
from leadcheck.resolve.evidence import Evidence
from leadcheck.sources import routes

Key = TypeVar("Key", bound=Hashable)
T = TypeVar("T")
Progress = Callable[[int, int, Sequence[str]], None]  # inquiries done, all of them, the services being waited for

MOST_AT_ONCE = 12
_ORDER = {kind: place for place, kind in enumerate(Ask)}


@dataclass
class Conclusion(Generic[T]):
    value: T
    answers: list[Answer]  # everything that the inquiry was told


@dataclass
class _Running(Generic[Key, T]):
    key: Key
    inquiry: Inquiry[T]
    questions: Sequence[Question] = ()
    outstanding: int = 0
    answers: list[Answer] = field(default_factory=list)


def conclude(inquiry: Inquiry[T], answer: Callable[[Question], Answer]) -> Conclusion[T]:
    """Runs one inquiry whose answers are all at hand."""
    told: list[Answer] = []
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
        self._waiting: dict[Question, list[_Running[Key, T]]] = {}
        self._unsent: dict[str, dict[Ask, set[str]]] = defaultdict(lambda: defaultdict(set))
        self._busy: set[str] = set()
        self._done: dict[Key, Conclusion[T]] = {}
        self._arrivals: queue.Queue[tuple[str, Ask, dict[str, Answer] | BaseException]] = queue.Queue()

    def run(self, inquiries: Mapping[Key, Inquiry[T]]) -> dict[Key, Conclusion[T]]:
        for key, inquiry in inquiries.items():
            self._advance(_Running(key, inquiry), is_new=True)
        while self._waiting:
            self._dispatch()
            if self._progress:
                self._progress(len(self._done), len(inquiries), sorted(self._busy))
            lane, kind, answers = self._arrivals.get()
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

    def _deliver(self, kind: Ask, answers: dict[str, Answer]) -> None:
        self._evidence.known |= {Question(kind, subject): answer for subject, answer in answers.items()}
        for subject in answers:
            for running in self._waiting.pop(Question(kind, subject)):
                running.outstanding -= 1
                if not running.outstanding:
                    self._advance(running)

    def _dispatch(self) -> None:
        """A service gets all its questions of one kind at a time, so that its batches are full."""
        for lane, by_kind in self._unsent.items():
            if by_kind and lane not in self._busy and len(self._busy) < MOST_AT_ONCE:
                kind = min(by_kind, key=_ORDER.__getitem__)
                self._busy.add(lane)
                # A daemon, so that Ctrl-C need not wait for a hanging service.
                threading.Thread(target=self._work, args=(lane, kind, sorted(by_kind.pop(kind))), daemon=True).start()

    def _work(self, lane: str, kind: Ask, subjects: list[str]) -> None:
        try:
            self._arrivals.put((lane, kind, self._evidence.answer(kind, subjects)))
        except BaseException as error:  # raised again in the main thread
            self._arrivals.put((lane, kind, error))


def _lane(question: Question) -> str:
    service = routes()[question.ask].service
    return (urlsplit(question.subject).hostname or service.name) if service.is_anywhere else service.name
