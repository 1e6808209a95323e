"""A store of replies that needs no ledger and writes no file."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from leadcheck.model.reply import Reply, StoredBatch


class MemoryStore:
    """A `ReplyStore` that lasts as long as the object does. Nothing in it grows stale; to ask again, make a new one."""

    def __init__(self, first_id: int = 1) -> None:
        self._lock = threading.Lock()
        self._reply_ids = count(first_id)
        self._batch_ids = count(first_id)
        self._latest_replies: dict[str, Reply] = {}  # by request key
        self._batches: dict[int, StoredBatch] = {}
        self._latest_batch_ids: dict[tuple[str, str], int] = {}  # by kind of question and subject

    def find(self, request_key: str) -> Reply | None:
        """The latest reply to a request, if it is reusable."""
        with self._lock:
            reply = self._latest_replies.get(request_key)
        return reply if reply and reply.is_reusable else None

    def keep(self, request_key: str, reply: Reply) -> Reply:
        """Stores a reply, and returns it with its id."""
        with self._lock:
            kept = replace(reply, id=next(self._reply_ids))
            self._latest_replies[request_key] = kept
        return kept

    def keep_batch(self, batch: StoredBatch, answered: Sequence[str]) -> int:
        """Stores a batch as the latest to answer the `answered` subjects, and returns its id."""
        with self._lock:
            batch_id = next(self._batch_ids)
            self._batches[batch_id] = batch
            for subject in answered:
                self._latest_batch_ids[batch.ask, subject] = batch_id
        return batch_id

    def batches_answering(self, ask: str, subjects: Sequence[str]) -> dict[int, list[str]]:
        """The ids of the batches that answered any of these subjects, each with the subjects that it answered."""
        answering: dict[int, list[str]] = {}
        with self._lock:
            for subject in subjects:
                if batch_id := self._latest_batch_ids.get((ask, subject)):
                    answering.setdefault(batch_id, []).append(subject)
        return answering

    def batch(self, batch_id: int) -> StoredBatch | None:
        """The batch with this id."""
        with self._lock:
            return self._batches.get(batch_id)
