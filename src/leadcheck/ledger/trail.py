"""The hash-chained audit trail."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import insert
from sqlmodel import Session, col, select

from leadcheck.errors import LeadcheckError
from leadcheck.ledger.archive import body_of
from leadcheck.ledger.location import DATABASE
from leadcheck.ledger.tables import Event, Head, LeadRow, ReplyRow
from leadcheck.workspace.commands import command

_EVENTS_AT_ONCE = 1000  # rows held in memory while checking
_REPLIES_AT_ONCE = 10
_LINE_HEAD = 120  # characters, within which a ledger line states its verdict


class EventKind(StrEnum):
    """What an event of the trail records. The payload of all but `REPLIES` is a lead's line."""

    CHECKED = "checked"
    IMPORTED = "imported"  # the line came from the committed files, or from another lead file
    DECIDED = "decided"
    CARRIED = "carried"  # a decision came over from the claim that the same words were read as before
    ATTACHED = "attached"  # a person gave a PDF as the work's text
    DETACHED = "detached"
    RETIRED = "retired"
    REPLIES = "replies"


class NewEvent(NamedTuple):
    """An event before it has its number and its hash."""

    kind: EventKind
    file: str
    key: str
    payload: str


def _hash(previous: str, number: int, run_id: int, at: str, content: tuple[str, ...]) -> str:
    return hashlib.sha256(json.dumps([previous, number, run_id, at, *content]).encode()).hexdigest()


def _reply_facts(session: Session, after: int) -> dict[str, list[object]]:
    """What the trail vouches for of each reply with a number above `after`."""
    columns = (ReplyRow.id, ReplyRow.sha256, ReplyRow.url, ReplyRow.status, ReplyRow.fetched_at)
    rows = session.connection().execute(select(*columns).where(col(ReplyRow.id) > after))  # type: ignore[call-overload]
    return {str(number): facts for number, *facts in rows}


def append(session: Session, run_id: int, at: str, events: Iterable[NewEvent]) -> None:
    """Adds events to the trail, after one for the replies that were stored since the last."""
    head = session.get(Head, 1)
    if not head:
        raise LeadcheckError(f"{DATABASE}: the audit trail has lost its head; see `{command('audit', '--check')}`")
    if replies := _reply_facts(session, head.last_reply):
        events = [NewEvent(EventKind.REPLIES, "", "", json.dumps(replies)), *events]
        head.last_reply = max(map(int, replies))
    rows, number, link = [], head.events, head.hash
    for event in events:
        number += 1
        link = _hash(link, number, run_id, at, event)
        rows.append({"id": number, "run_id": run_id, "at": at, "hash": link} | event._asdict())
    if rows:
        session.connection().execute(insert(Event), rows)
        head.events, head.hash = number, link


def check(session: Session) -> tuple[int, int, list[str]]:
    """Checks the trail. Returns the numbers of events and replies, and all that is wrong with them."""
    problems: list[str] = []
    previous, number = "", 0
    chained: dict[str, list[object]] = {}
    lines: dict[tuple[str, str], str] = {}
    for event in session.exec(select(Event).order_by(col(Event.id)).execution_options(yield_per=_EVENTS_AT_ONCE)):
        content = (event.kind, event.file, event.key, event.payload)
        if event.id != number + 1:
            problems.append(f"event {number + 1} is missing")
        elif event.hash != _hash(previous, event.id, event.run_id, event.at, content):
            problems.append(f"event {event.id} was changed or moved")
        elif event.kind == EventKind.REPLIES:
            chained |= json.loads(event.payload)
        lines[event.file, event.key] = event.payload
        previous, number = event.hash, event.id
    head = session.get(Head, 1)
    if not head or (head.events, head.hash) != (number, previous):
        problems.append(f"the trail ends at event {number}, which is not where it ended")
    stored = _reply_facts(session, 0)
    problems += [f"reply {each} was changed or dropped" for each, facts in chained.items() if stored.get(each) != facts]
    for reply in session.exec(select(ReplyRow).execution_options(yield_per=_REPLIES_AT_ONCE)):
        if body_of(reply) is None:
            problems.append(f"the body of reply {reply.id} ({reply.url[:80]}) was changed")
    for lead in session.exec(select(LeadRow).execution_options(yield_per=_EVENTS_AT_ONCE)):
        if (
            lines.get((lead.file, lead.key)) != lead.line
            or f'"verdict": "{lead.verdict}"' not in lead.line[:_LINE_HEAD]
        ):
            problems.append(f"the verdict on {lead.key} is not the one that the trail ends with")
    return number, len(stored), problems
