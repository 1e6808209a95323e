"""The first schema."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

_TYPES: dict[type, Any] = {str: sa.String, int: sa.Integer, bool: sa.Boolean, bytes: sa.LargeBinary}


def _table(table: str, primary: tuple[str, ...], **columns: type) -> None:
    made = (
        sa.Column(name, _TYPES[kind], nullable=False, primary_key=name in primary) for name, kind in columns.items()
    )
    op.create_table(table, *made)


def upgrade() -> None:
    """Creates the tables, and the triggers that keep the trail append-only."""
    _table("run", ("id",), id=int, started_at=str, command=str, version=str)
    _table("lead", ("file", "key"), file=str, key=str, verdict=str, line=str, batches=str, judged_on=str, retired=bool)
    _table("file", ("label",), label=str, sha256=str, is_chapter=bool, pending=bool)
    _table(
        "reply",
        ("id",),
        id=int,
        request_key=str,
        url=str,
        status=int,
        content_type=str,
        fetched_at=str,
        sha256=str,
        body=bytes,
    )
    _table("batch", ("id",), id=int, ask=str, subjects=str, replies=str, fetched_at=str)
    _table("asked", ("ask", "subject"), ask=str, subject=str, batch_id=int)
    _table("event", ("id",), id=int, run_id=int, at=str, kind=str, file=str, key=str, payload=str, hash=str)
    _table("head", ("id",), id=int, events=int, hash=str, last_reply=int)
    op.create_index("ix_reply_request_key", "reply", ["request_key"])
    op.create_index("ix_event_key", "event", ["key"])
    op.execute("INSERT INTO head VALUES (1, 0, '', 0)")
    for action in ("UPDATE", "DELETE"):
        op.execute(
            f"CREATE TRIGGER event_no_{action.lower()} BEFORE {action} ON event "
            "BEGIN SELECT RAISE(ABORT, 'the audit trail is append-only'); END"
        )
