"""Where answers come from: stored replies that are still fresh, else the network."""

from __future__ import annotations

import threading
from collections.abc import Mapping, Sequence
from dataclasses import replace

from leadcheck.engine.carriers import carriers
from leadcheck.model.question import Answer, AnyAnswer, AnyQuestion, Ask, Payload, Subject
from leadcheck.model.reply import ReplyStore, StoredBatch
from leadcheck.settings import Settings
from leadcheck.sources.fetchers import LiveFetcher, OfflineFetcher, StoredFetcher, answers_of
from leadcheck.sources.http.gateway import Gateway
from leadcheck.sources.protocol import Fetcher, Unreachable

OFFLINE: AnyAnswer = Answer(problem="leadcheck is offline", complete=False)


def stored_answers(store: ReplyStore, batch_id: int) -> dict[AnyQuestion, AnyAnswer]:
    """A batch's answers, read again from its raw replies. The cache and the replay both rest on this."""
    batch = store.batch(batch_id)
    if batch is None or batch.ask not in carriers():
        return {}
    route = carriers()[batch.ask]
    kind = route.ask
    subjects = [kind.parse_subject(subject) for subject in batch.subjects]
    answers = _with_origin(answers_of(route, StoredFetcher(batch.replies), subjects), batch, batch_id)
    return {kind.about(subject): answer for subject, answer in answers.items() if not answer.problem}


class Evidence:
    """Answers questions from a store of replies, and asks the services for the rest. Threads may share it."""

    def __init__(self, settings: Settings, store: ReplyStore, *, offline: bool) -> None:
        self.known: dict[AnyQuestion, AnyAnswer] = {}  # every answer of this run; the resolver fills it
        self._settings = settings
        self._store = store
        self._offline = offline
        self._has_stored_answers = False
        self._gateway: Gateway | None = None  # opened by the first question that the store can't answer
        self._gateway_lock = threading.Lock()
        self._is_closed = False

    def close(self) -> None:
        """Closes the connections, and stops any request that is waiting for its turn."""
        with self._gateway_lock:
            self._is_closed = True
            if self._gateway:
                self._gateway.close()

    def outages(self) -> list[str]:
        """A sentence for each service that was given up, or a single one if no service could be reached."""
        return self._gateway.outages(has_stored_answers=self._has_stored_answers) if self._gateway else []

    def fetcher(self) -> Fetcher:
        """What fetches a file that answers no question, such as a paper to be read, through the same store."""
        return OfflineFetcher(self._store) if self._offline else LiveFetcher(self._open_gateway(), self._store)

    def answer(self, kind: Ask[Subject, Payload], subjects: Sequence[Subject]) -> dict[Subject, Answer[Payload]]:
        """Answers one kind of question for each subject, and stores the replies that it had to fetch.

        The kind is that of a carrier, so it may be a joint one whose subjects are questions of several kinds.
        """
        answers = self._from_store(kind, subjects)
        if answers:
            self._has_stored_answers = True
        unanswered = [subject for subject in subjects if subject not in answers]
        if self._offline:
            return answers | dict.fromkeys(unanswered, OFFLINE)
        size = carriers()[kind.name].size
        for start in range(0, len(unanswered), size):
            answers |= self._fetch_batch(kind, unanswered[start : start + size])
        return answers

    def _from_store(self, kind: Ask[Subject, Payload], subjects: Sequence[Subject]) -> dict[Subject, Answer[Payload]]:
        answers: dict[Subject, Answer[Payload]] = {}
        by_text = {str(subject): subject for subject in subjects}
        for batch_id, answered in self._store.batches_answering(kind.name, list(by_text)).items():
            stored = stored_answers(self._store, batch_id)
            questions = {by_text[text]: kind.about(by_text[text]) for text in answered}
            answers |= {subject: stored[question] for subject, question in questions.items() if question in stored}
        return answers

    def _fetch_batch(self, kind: Ask[Subject, Payload], subjects: Sequence[Subject]) -> dict[Subject, Answer[Payload]]:
        """Asks the service, and stores the batch unless no subject got an answer."""
        live = LiveFetcher(self._open_gateway(), self._store)
        answers = answers_of(carriers()[kind.name], live, subjects)
        answered = [str(subject) for subject in subjects if not answers[subject].problem]
        if not answered:
            return answers
        batch = StoredBatch(kind.name, tuple(map(str, subjects)), live.replies)
        return _with_origin(answers, batch, self._store.keep_batch(batch, answered))

    def _open_gateway(self) -> Gateway:
        with self._gateway_lock:
            if self._is_closed:  # a worker has outlived its run, and nobody would close a new gateway
                raise Unreachable("stopped")
            if self._gateway is None:
                self._gateway = Gateway(self._settings)
            return self._gateway


def _with_origin(
    answers: Mapping[Subject, Answer[Payload]], batch: StoredBatch, batch_id: int
) -> dict[Subject, Answer[Payload]]:
    """The answers, marked with the batch that they were read from and its day. A problem gets no mark."""
    day = batch.fetched_at.partition("T")[0]
    return {
        subject: answer if answer.problem else replace(answer, day=day, batch=batch_id)
        for subject, answer in answers.items()
    }
