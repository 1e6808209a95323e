"""The ledger as a whole: the database and the committed files, kept in step.

git changes the committed files behind the database's back, so where both have a lead, the files win. Where only the
database has it, the machine's result is reused and a person's decision is not. The exception is a run that was killed
between its transaction and its files: the next run finishes it, if the journal shows that git has not come between.
"""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Engine, insert, update
from sqlmodel import Session, col, select

from leadcheck.errors import LeadcheckError
from leadcheck.ledger import committed, journal, trail, whole_state
from leadcheck.ledger.committed import Committed
from leadcheck.ledger.database import open_database
from leadcheck.ledger.entry import Decision, Entry, NewerFormat, all_decisions, merged
from leadcheck.ledger.location import DATABASE
from leadcheck.ledger.tables import Batch, Event, FileRow, LeadRow, ReplyRow, Run
from leadcheck.ledger.trail import EventKind, NewEvent
from leadcheck.version import __version__
from leadcheck.workspace import clock

Place = tuple[str, str]  # a lead file's label and a lead's key
Contents = dict[str, bytes | None]  # of ledger files, by path; None deletes one


class _Row(NamedTuple):
    line: str
    is_retired: bool


@dataclass
class Promotion:
    """All that one command changes."""

    command: str
    files: dict[str, list[Entry]]  # each lead file's whole ledger; an empty one is retired
    seen: dict[str, str] = field(default_factory=dict)  # the SHA-256 of each lead file read
    chapters: dict[str, str] = field(default_factory=dict)
    batches: dict[str, list[int]] = field(default_factory=dict)  # the evidence for each claim just judged
    carried: set[str] = field(default_factory=set)  # the keys of the leads to which a decision was just carried over


def _entry(line: str) -> Entry:
    try:
        return Entry.from_line(line)
    except (ValueError, NewerFormat):
        raise LeadcheckError(
            f"{DATABASE}: a stored lead is damaged or from a newer leadcheck; see `audit --check`"
        ) from None


def _event_kind(entry: Entry, promotion: Promotion) -> EventKind:
    if promotion.command in ("attach", "detach"):
        return EventKind.ATTACHED if entry.attachment else EventKind.DETACHED
    if promotion.command != "verify":
        return EventKind.DECIDED
    if entry.key in promotion.carried:
        return EventKind.CARRIED
    return EventKind.CHECKED if entry.claim.fingerprint in promotion.batches else EventKind.IMPORTED


class Ledger:
    """An open database, with the committed files as they stand."""

    def __init__(self, root: Path, engine: Engine, files: Committed) -> None:
        self.root, self.engine, self.committed = root, engine, files
        with Session(engine) as session:
            rows = session.exec(select(LeadRow.file, LeadRow.key, LeadRow.line, LeadRow.retired))
            self._rows = {(file, key): _Row(line, retired) for file, key, line, retired in rows}
            self.seen = {row.label: row for row in session.exec(select(FileRow))}
        self.pending = {label for label, row in self.seen.items() if row.pending}
        self._plans = [plan for plan in journal.read(root) if plan.label in self.pending]
        for label in sorted(self.pending):
            self._resume(label)

    def _resume(self, label: str) -> None:
        """Takes in what an interrupted run had yet to write for a lead file, unless git has since come between."""
        lines = [row.line for (file, _), row in self._rows.items() if file == label and not row.is_retired]
        branch = journal.current_branch(self.root)
        if not any(
            plan.can_resume(branch, lines, self.committed.hashes) for plan in self._plans if plan.label == label
        ):
            return
        own = self.committed.entries[label]
        for stored in map(_entry, lines):
            written = own.get(stored.key)
            own[stored.key] = merged(stored, written, keep_first=True) if written and not written.flaw else stored

    def stored_results(self, keys: set[str]) -> list[Entry]:
        """The database's entries with these keys, without their decisions, which count only in the committed files."""
        entries = (_entry(row.line) for (_, key), row in self._rows.items() if key in keys)
        return [replace(entry, decisions=()) for entry in entries if not entry.flaw]

    def hash_behind(self, entry: Entry) -> str:
        """The SHA-256 of the lead file from which this machine last read the entry's claim, or ""."""
        row, seen = self._rows.get((entry.file, entry.key)), self.seen.get(entry.file)
        return seen.sha256 if seen and row and not row.is_retired else ""

    def dropped_decisions(self, entries: Iterable[Entry]) -> dict[str, Decision]:
        """By key, the latest decision that the database has on a lead and that its next entry lacks."""
        lines_with_decisions: dict[str, dict[str, str]] = defaultdict(dict)  # by key, then file
        for (file, key), row in self._rows.items():
            if '"decisions": ' in row.line:
                lines_with_decisions[key][file] = row.line
        dropped = {}
        for entry in entries:
            lines = lines_with_decisions.get(entry.key, {})
            own_row = self._rows.get((entry.file, entry.key))
            is_new_here = not own_row or own_row.is_retired
            # A lead that was already stored here has been compared with the other files' rows before.
            stored = [_entry(line) for file, line in lines.items() if is_new_here or file == entry.file]
            kept = {each.identity for each in entry.decisions}
            kept |= {replace(each, claim=each.carried_from).identity for each in entry.decisions}
            if lacking := [each for each in all_decisions(stored) if each.identity not in kept]:
                dropped[entry.key] = lacking[-1]
        return dropped

    def promote(self, promotion: Promotion) -> int:
        """Stores a command's changes: in one transaction, then in the committed files. Returns the run's number."""
        labels = [label for label in promotion.files if not label.startswith("<")]  # standard input has no files
        committed.refuse_foreign_files(self.root, labels)
        lines = {
            label: {entry.key: self.committed.line_of(entry) for entry in entries}
            for label, entries in promotion.files.items()
        }
        to_write = {
            label: committed.render(label, promotion.files[label], lines[label])
            for label in labels
            if not self._is_written(label, promotion)
        }
        plans = [self._plan(label, lines[label].values(), contents) for label, contents in to_write.items()]
        journal.write(self.root, [*self._plans, *plans])
        run_id = self._commit(promotion, lines, pending=to_write.keys())
        with whole_state.being_written(self.root):
            self._write_files({label: promotion.files[label] for label in labels}, to_write)
        with self.engine.begin() as connection:
            connection.execute(update(FileRow).where(col(FileRow.label).in_(labels)).values(pending=False))
        self._plans = [plan for plan in self._plans if plan.label not in to_write]
        journal.write(self.root, self._plans)
        return run_id

    def _plan(self, label: str, lines: Iterable[str], contents: Contents) -> journal.PlannedWrite:
        return journal.PlannedWrite(
            label,
            journal.current_branch(self.root),
            journal.hash_of_lines(lines),
            before={name: self.committed.hashes.get(name, "") for name in contents},
            after={name: committed.sha256_of(data) for name, data in contents.items()},
        )

    def _commit(self, promotion: Promotion, lines: Mapping[str, Mapping[str, str]], pending: Container[str]) -> int:
        """Stores the run, its leads, its events and its files in one transaction. Returns the run's number."""
        now = clock.now()
        started_at = now.isoformat(timespec="seconds")
        with Session(self.engine) as session:
            run = Run(started_at=started_at, command=promotion.command, version=__version__)
            session.add(run)
            session.flush()
            run_id = run.id or 0
            events = self._retire_leads(session, lines)
            events += self._store_leads(session, promotion, lines, now.date().isoformat())
            trail.append(session, run_id, started_at, events)
            for label in promotion.files:
                known = promotion.seen.get(label) or (self.seen[label].sha256 if label in self.seen else "")
                session.merge(FileRow(label=label, sha256=known, is_chapter=False, pending=label in pending))
            for label, sha256 in promotion.chapters.items():
                if label not in promotion.files:
                    session.merge(FileRow(label=label, sha256=sha256, is_chapter=True, pending=False))
            session.commit()
        return run_id

    def _retire_leads(self, session: Session, lines: Mapping[str, Mapping[str, str]]) -> list[NewEvent]:
        """Marks the rows of the leads that have left their file, and returns an event for each."""
        events = []
        for (file, key), row in self._rows.items():
            if file in lines and key not in lines[file] and not row.is_retired:
                is_this_lead = (col(LeadRow.file) == file, col(LeadRow.key) == key)
                session.connection().execute(update(LeadRow).where(*is_this_lead).values(retired=True))
                self._rows[file, key] = _Row(row.line, is_retired=True)
                events.append(NewEvent(EventKind.RETIRED, file, key, row.line))
        return events

    def _store_leads(
        self, session: Session, promotion: Promotion, lines: Mapping[str, Mapping[str, str]], today: str
    ) -> list[NewEvent]:
        """Writes the rows of the leads whose line has changed, and returns an event for each."""
        changed = {
            (label, entry.key): entry
            for label, entries in promotion.files.items()
            for entry in entries
            if self._rows.get((label, entry.key)) != _Row(lines[label][entry.key], is_retired=False)
        }
        evidence = self._evidence_of(session, changed, promotion, today)
        rows, events = [], []
        for (file, key), entry in changed.items():
            line = lines[file][key]
            row = {"file": file, "key": key, "verdict": entry.effective.verdict.value, "line": line, "retired": False}
            rows.append(row | evidence[file, key])
            events.append(NewEvent(_event_kind(entry, promotion), file, key, line))
            self._rows[file, key] = _Row(line, is_retired=False)
        if rows:
            session.connection().execute(insert(LeadRow).prefix_with("OR REPLACE"), rows)
        return events

    def _evidence_of(
        self, session: Session, changed: Mapping[Place, Entry], promotion: Promotion, today: str
    ) -> dict[Place, dict[str, str]]:
        """The batches and the day to store with each entry. A result that was carried over keeps its own."""
        carried = {key for (_, key), entry in changed.items() if entry.claim.fingerprint not in promotion.batches}
        earlier = {}
        if carried & {key for _, key in self._rows}:
            query = select(LeadRow.key, LeadRow.line, LeadRow.batches, LeadRow.judged_on)
            for key, line, batches, day in session.exec(query):
                if key in carried and batches != "null":
                    earlier[key, _entry(line).result] = {"batches": batches, "judged_on": day}
        evidence = {}
        for place, entry in changed.items():
            kept = earlier.get((entry.key, entry.result)) if entry.key in carried else None
            batches = json.dumps(promotion.batches.get(entry.claim.fingerprint))
            evidence[place] = kept or {"batches": batches, "judged_on": today}
        return evidence

    def _write_files(self, entries: Mapping[str, list[Entry]], to_write: Mapping[str, Contents]) -> None:
        """Writes the committed files, and retires each decided lead that no file has any more."""
        files = self.committed
        before = [*files.retired, *(entry for label in entries for entry in files.entries[label].values())]
        for label, own in entries.items():
            files.entries[label] = {entry.key: entry for entry in own}
        still_held = {entry.claim.fingerprint for entry in files.all() if entry.decisions}
        still_held |= {decision.carried_from for entry in files.all() for decision in entry.decisions}
        retired: dict[str, Entry] = {}
        for entry in before:
            if entry.decisions and not entry.flaw and entry.claim.fingerprint not in still_held:
                retired[entry.key] = merged(retired[entry.key], entry) if entry.key in retired else entry
        # Decisions are written to their new place before they leave the old one, so deletions come last.
        committed.write_retired(self.root, files, [*files.retired, *retired.values()])
        for label in sorted(to_write, key=lambda label: not entries[label]):
            committed.write(self.root, files, to_write[label])
        committed.write_retired(self.root, files, retired.values())
        files.retired = list(retired.values())

    def _is_written(self, label: str, promotion: Promotion) -> bool:
        """Whether the lead file is as the last run saw it, and its ledger files already hold the entries."""
        seen, files = self.seen.get(label), self.committed
        if not seen or seen.pending or seen.sha256 != promotion.seen.get(label):
            return False
        is_whole = all(name in files.hashes and name not in files.conflicts for name in committed.paths_of(label))
        if not is_whole or label in files.repeated:
            return False
        return files.entries[label] == {entry.key: entry for entry in promotion.files[label]}

    def runs(self) -> list[Run]:
        """Every run that wrote to this database, oldest first."""
        with Session(self.engine) as session:
            return list(session.exec(select(Run).order_by(col(Run.id))))

    def entries_after(self, run_id: int) -> list[Entry]:
        """The entries as they stood at the end of a run, from the audit trail."""
        query = select(Event.file, Event.key, Event.kind, Event.payload).where(Event.run_id <= run_id, Event.key != "")
        with Session(self.engine) as session:
            latest = {
                (file, key): (kind, line) for file, key, kind, line in session.exec(query.order_by(col(Event.id)))
            }
        return [_entry(line) for kind, line in latest.values() if kind != EventKind.RETIRED]

    def events_of(self, keys: Sequence[str]) -> list[tuple[Event, Entry]]:
        """The trail's events on these leads, oldest first, each with the entry that it records."""
        with Session(self.engine) as session:
            events = session.exec(select(Event).where(col(Event.key).in_(keys)).order_by(col(Event.id)))
            return [(event, _entry(event.payload)) for event in events]

    def replies_behind(self, entry: Entry) -> list[tuple[str, str, str]]:
        """The URL, time and SHA-256 of each reply that a verdict rests on."""
        with Session(self.engine) as session:
            row = session.get(LeadRow, (entry.file, entry.key))
            batch_ids = json.loads(row.batches) if row else None
            batches = (session.get(Batch, number) for number in batch_ids or ())
            numbers = sorted({number for batch in batches if batch for number in json.loads(batch.replies).values()})
            query = select(ReplyRow.url, ReplyRow.fetched_at, ReplyRow.sha256).where(col(ReplyRow.id).in_(numbers))
            return list(session.exec(query))

    def judged(self) -> Iterator[tuple[Entry, list[int] | None, str]]:
        """Each current lead, with the batches and the day that it was judged on."""
        with Session(self.engine) as session:
            rows = session.exec(
                select(LeadRow.line, LeadRow.batches, LeadRow.judged_on).where(~col(LeadRow.retired))
            ).all()
        return ((_entry(line), json.loads(batches), day) for line, batches, day in rows)


@contextmanager
def open_ledger(root: Path, *, write: bool = True, on_wait: Callable[[str], None] = lambda _: None) -> Iterator[Ledger]:
    """Opens the database, under the lock if it is for writing, and reads the committed files."""
    with open_database(root, write=write, on_wait=on_wait) as engine:
        yield Ledger(root, engine, committed.read(root))


def check_trail(root: Path) -> tuple[int, int, list[str]]:
    """Checks the audit trail. Returns the numbers of events and replies, and all that is wrong with them."""
    with open_database(root, write=False) as engine, Session(engine) as session:
        return trail.check(session)
