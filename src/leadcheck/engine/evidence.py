"""Where answers come from: stored replies that are still fresh, else the network."""

from __future__ import annotations

import threading
from collections.abc import Iterable, Sequence

from leadcheck.ledger.archive import Archive
from leadcheck.model import asks
from leadcheck.model.question import Answer, AnyAnswer, AnyQuestion, Ask, Payload, Question, Subject
from leadcheck.settings import Settings
from leadcheck.sources import routes
from leadcheck.sources.fetchers import Live, Stored, answers_of, stamped
from leadcheck.sources.http.gateway import Gateway

OFFLINE: AnyAnswer = Answer(problem="leadcheck is offline", complete=False)


def stored_answers(archive: Archive, batch_id: int) -> dict[AnyQuestion, AnyAnswer]:
    """A batch's answers, read again from its raw replies. The cache and the replay both rest on this."""
    name, stored, replies = archive.batch(batch_id)
    if name not in asks.BY_NAME:
        return {}
    route = routes()[asks.BY_NAME[name]]
    subjects = [route.ask.parse_subject(subject) for subject in stored]
    answers = stamped(answers_of(route, Stored(replies), subjects), replies, batch_id)
    return {Question(route.ask, subject): answer for subject, answer in answers.items() if not answer.problem}


class Evidence:
    def __init__(self, settings: Settings, archive: Archive, *, offline: bool) -> None:
        self.known: dict[AnyQuestion, AnyAnswer] = {}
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

    def answer(self, kind: Ask[Subject, Payload], subjects: Sequence[Subject]) -> dict[Subject, Answer[Payload]]:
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
            answered = [str(subject) for subject in batch if not fresh[subject].problem]
            batch_id = (
                self._archive.keep_batch(kind.name, [*map(str, batch)], answered, live.replies) if answered else 0
            )
            answers |= stamped(fresh, live.replies, batch_id)
        return answers

    def _from_archive(self, kind: Ask[Subject, Payload], subjects: Sequence[Subject]) -> dict[Subject, Answer[Payload]]:
        answers: dict[Subject, Answer[Payload]] = {}
        by_text = {str(subject): subject for subject in subjects}
        for batch_id, asked in self._archive.batches_answering(kind.name, list(by_text)).items():
            stored = stored_answers(self._archive, batch_id)
            questions = (kind.about(by_text[text]) for text in asked)
            answers |= {question.subject: stored[question] for question in questions if question in stored}
        return answers


def _batches(subjects: Sequence[Subject], size: int) -> Iterable[Sequence[Subject]]:
    return (subjects[start : start + size] for start in range(0, len(subjects), size))
