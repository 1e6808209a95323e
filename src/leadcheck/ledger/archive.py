"""The raw replies, and which questions each answered. They are stored as they arrive, so a crash loses none."""

from __future__ import annotations

import hashlib
import json
import threading
import zlib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from sqlalchemy import Engine, insert
from sqlmodel import Session, col, select

from leadcheck.ledger.tables import Asked, Batch, ReplyRow
from leadcheck.model.reply import Reply

_REUSABLE = (200, 404, 410)  # an error is kept for the replay, and never served in place of a request
_IN_CLAUSE = 500


def body_of(row: ReplyRow) -> bytes | None:
    """None where it is not what was fetched."""
    try:
        body = zlib.decompress(row.body)
    except (zlib.error, TypeError):
        return None
    return body if hashlib.sha256(body).hexdigest() == row.sha256 else None


def _reply(row: ReplyRow | None) -> Reply | None:
    body = body_of(row) if row else None
    return (
        Reply(row.url, row.status, body, row.content_type, row.fetched_at, row.id or 0)
        if row and body is not None
        else None
    )


class Archive:
    """Serves what was fetched at or after `fresh_since`; with None, nothing from before this run."""

    def __init__(self, engine: Engine, fresh_since: str | None = "") -> None:
        self._engine, self._lock = engine, threading.Lock()
        self._fresh_since = "9999" if fresh_since is None else fresh_since

    def find(self, request_key: str) -> Reply | None:
        query = select(ReplyRow).where(ReplyRow.request_key == request_key, ReplyRow.fetched_at >= self._fresh_since)
        with self._lock, Session(self._engine) as session:
            row = session.exec(query.order_by(col(ReplyRow.id).desc()).limit(1)).first()
            return _reply(row) if row and row.status in _REUSABLE else None

    def keep(self, request_key: str, reply: Reply) -> Reply:
        row = ReplyRow(
            request_key=request_key,
            url=reply.url,
            status=reply.status,
            content_type=reply.content_type,
            fetched_at=reply.fetched_at,
            sha256=hashlib.sha256(reply.body).hexdigest(),
            body=zlib.compress(reply.body, 3),
        )
        with self._lock, Session(self._engine, expire_on_commit=False) as session:
            session.add(row)
            session.commit()
        return replace(reply, id=row.id or 0)

    def keep_batch(
        self, ask: str, subjects: Sequence[str], answered: Sequence[str], replies: Mapping[str, Reply]
    ) -> int:
        batch = Batch(
            ask=str(ask),
            subjects=json.dumps(list(subjects)),
            replies=json.dumps({key: reply.id for key, reply in replies.items()}),
            fetched_at=min((reply.fetched_at for reply in replies.values()), default=""),
        )
        with self._lock, Session(self._engine, expire_on_commit=False) as session:
            session.add(batch)
            session.flush()
            rows = [{"ask": str(ask), "subject": subject, "batch_id": batch.id} for subject in answered]
            session.connection().execute(insert(Asked).prefix_with("OR REPLACE"), rows)
            session.commit()
        return batch.id or 0

    def batches_answering(self, ask: str, subjects: Sequence[str]) -> dict[int, list[str]]:
        found: dict[int, list[str]] = defaultdict(list)
        fresh = select(Asked.batch_id, Asked.subject).where(
            Asked.ask == str(ask), Asked.batch_id == Batch.id, Batch.fetched_at >= self._fresh_since
        )
        with self._lock, Session(self._engine) as session:
            for start in range(0, len(subjects), _IN_CLAUSE):
                for batch_id, subject in session.exec(
                    fresh.where(col(Asked.subject).in_(subjects[start : start + _IN_CLAUSE]))
                ):
                    found[batch_id].append(subject)
        return found

    def batch(self, batch_id: int) -> tuple[str, list[str], dict[str, Reply]]:
        with self._lock, Session(self._engine) as session:
            batch = session.get(Batch, batch_id)
            if not batch:
                return "", [], {}
            replies = {key: _reply(session.get(ReplyRow, number)) for key, number in json.loads(batch.replies).items()}
            return batch.ask, json.loads(batch.subjects), {key: reply for key, reply in replies.items() if reply}
