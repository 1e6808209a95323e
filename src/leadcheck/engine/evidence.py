"""Where answers come from: stored replies that are still fresh, else the network."""

from __future__ import annotations

import threading
from collections.abc import Iterable, Sequence

from leadcheck.ledger.archive import Archive
from leadcheck.model.question import Answer, Ask, Question
from leadcheck.settings import Settings
from leadcheck.sources import routes
from leadcheck.sources.fetchers import Live, Stored, answers_of, stamped
from leadcheck.sources.http.gateway import Gateway

OFFLINE = Answer(problem="leadcheck is offline", complete=False)


def stored_answers(archive: Archive, batch_id: int) -> dict[Question, Answer]:
    """A batch's answers, read again from its raw replies. The cache and the replay both rest on this."""
    kind, subjects, replies = archive.batch(batch_id)
    route = routes().get(Ask(kind)) if kind in list(Ask) else None
    if not route:
        return {}
    answers = stamped(answers_of(route, Stored(replies), subjects), replies, batch_id)
    return {Question(route.ask, subject): answer for subject, answer in answers.items() if not answer.problem}


class Evidence:
    def __init__(self, settings: Settings, archive: Archive, *, offline: bool) -> None:
        self.known: dict[Question, Answer] = {}
        self._settings, self._archive, self._offline = settings, archive, offline
        self._gateway: Gateway | None = None
        self._lock = threading.Lock()

    def close(self) -> None:
        if self._gateway:
            self._gateway.close()

    def outages(self) -> list[str]:
        if self._gateway and self._gateway.requests and not self._gateway.has_connected:
            causes = [outage for outage in self._gateway.outages() if "certificate" in outage]
            return causes[:1] or ["No network: no service could be reached"]
        return self._gateway.outages() if self._gateway else []

    def answer(self, kind: Ask, subjects: Sequence[str]) -> dict[str, Answer]:
        answers = self._from_archive(kind, subjects)
        rest = [subject for subject in subjects if subject not in answers]
        if self._offline:
            return answers | dict.fromkeys(rest, OFFLINE)
        route = routes()[kind]
        for batch in _batches(rest, route.size):
            with self._lock:
                self._gateway = self._gateway or Gateway(self._settings)
            live = Live(self._gateway, self._archive)
            fresh = answers_of(route, live, batch)
            answered = [subject for subject in batch if not fresh[subject].problem]
            batch_id = self._archive.keep_batch(kind, batch, answered, live.replies) if answered else 0
            answers |= stamped(fresh, live.replies, batch_id)
        return answers

    def _from_archive(self, kind: Ask, subjects: Sequence[str]) -> dict[str, Answer]:
        answers: dict[str, Answer] = {}
        for batch_id, asked in self._archive.batches_answering(kind, subjects).items():
            stored = stored_answers(self._archive, batch_id)
            answers |= {subject: stored[Question(kind, subject)] for subject in asked if (kind, subject) in stored}
        return answers


def _batches(subjects: Sequence[str], size: int) -> Iterable[Sequence[str]]:
    return (subjects[start : start + size] for start in range(0, len(subjects), size))
