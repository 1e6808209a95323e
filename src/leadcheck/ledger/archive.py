"""The raw replies, and which questions each answered. They are stored as they arrive, so a crash loses none."""

from __future__ import annotations

import hashlib
import json
import threading
import zlib
from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import Engine, insert
from sqlmodel import Session, col, select

from leadcheck.ledger.tables import Asked, Batch, ReplyRow
from leadcheck.model.reply import Reply, StoredBatch

_SUBJECTS_A_QUERY = 500  # SQLite limits the number of a query's parameters
_COMPRESSION_LEVEL = 3
_AFTER_EVERY_DATE = "9999"


def body_of(row: ReplyRow) -> bytes | None:
    """The body of a stored reply, or None if it is damaged or differs from what was fetched."""
    try:
        body = zlib.decompress(row.body)
    except (zlib.error, TypeError):
        return None
    return body if hashlib.sha256(body).hexdigest() == row.sha256 else None


def _intact_reply(row: ReplyRow | None) -> Reply | None:
    if row is None:
        return None
    body = body_of(row)
    if body is None:
        return None
    return Reply(row.url, row.status, body, row.content_type, row.fetched_at, row.id or 0)


class Archive:
    """The `ReplyStore` in the ledger's database.

    What was fetched at or after `fresh_since` is fresh. With None nothing is, so that every question is asked again.
    """

    def __init__(self, engine: Engine, fresh_since: str | None = "") -> None:
        self._engine = engine
        self._lock = threading.Lock()
        self._fresh_since = _AFTER_EVERY_DATE if fresh_since is None else fresh_since

    def find(self, request_key: str) -> Reply | None:
        """The latest reply to a request, if it is fresh, intact and reusable."""
        query = select(ReplyRow).where(ReplyRow.request_key == request_key, ReplyRow.fetched_at >= self._fresh_since)
        with self._lock, Session(self._engine) as session:
            reply = _intact_reply(session.exec(query.order_by(col(ReplyRow.id).desc()).limit(1)).first())
        return reply if reply and reply.is_reusable else None

    def keep(self, request_key: str, reply: Reply) -> Reply:
        """Commits a reply to the database, and returns it with its id."""
        row = ReplyRow(
            request_key=request_key,
            url=reply.url,
            status=reply.status,
            content_type=reply.content_type,
            fetched_at=reply.fetched_at,
            sha256=hashlib.sha256(reply.body).hexdigest(),
            body=zlib.compress(reply.body, _COMPRESSION_LEVEL),
        )
        with self._lock, Session(self._engine, expire_on_commit=False) as session:
            session.add(row)
            session.commit()
        return replace(reply, id=row.id or 0)

    def keep_batch(self, batch: StoredBatch, answered: Sequence[str]) -> int:
        """Commits a batch as the latest to answer the `answered` subjects, and returns its id."""
        row = Batch(
            ask=batch.ask,
            subjects=json.dumps(batch.subjects),
            replies=json.dumps({key: reply.id for key, reply in batch.replies.items()}),
            fetched_at=batch.fetched_at,
        )
        with self._lock, Session(self._engine, expire_on_commit=False) as session:
            session.add(row)
            session.flush()
            asked = [{"ask": batch.ask, "subject": subject, "batch_id": row.id} for subject in answered]
            session.connection().execute(insert(Asked).prefix_with("OR REPLACE"), asked)
            session.commit()
        return row.id or 0

    def batches_answering(self, ask: str, subjects: Sequence[str]) -> dict[int, list[str]]:
        """The ids of the fresh batches that answered any of these subjects, each with the subjects that it answered."""
        answering: dict[int, list[str]] = {}
        fresh = select(Asked.batch_id, Asked.subject).where(
            Asked.ask == ask, Asked.batch_id == Batch.id, Batch.fetched_at >= self._fresh_since
        )
        with self._lock, Session(self._engine) as session:
            for start in range(0, len(subjects), _SUBJECTS_A_QUERY):
                query = fresh.where(col(Asked.subject).in_(subjects[start : start + _SUBJECTS_A_QUERY]))
                for batch_id, subject in session.exec(query):
                    answering.setdefault(batch_id, []).append(subject)
        return answering

    def batch(self, batch_id: int) -> StoredBatch | None:
        """The batch with this id, however old it is, with those of its replies that are intact."""
        with self._lock, Session(self._engine) as session:
            row = session.get(Batch, batch_id)
            if row is None:
                return None
            replies = {
                request_key: reply
                for request_key, reply_id in json.loads(row.replies).items()
                if (reply := _intact_reply(session.get(ReplyRow, reply_id)))
            }
            return StoredBatch(row.ask, tuple(json.loads(row.subjects)), replies)
