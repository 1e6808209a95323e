"""The ledger as a whole: the database and the committed files, kept in step.

git changes the committed files behind the database's back, so where both have a lead, the files win. The
exception is a run that was killed between its transaction and its files: that lead file is `pending`.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from sqlalchemy import Engine, insert, update
from sqlmodel import Session, col, select

from leadcheck.errors import LeadcheckError
from leadcheck.ledger import committed, trail
from leadcheck.ledger.database import open_database
from leadcheck.ledger.entry import Entry, NewerFormat, merged
from leadcheck.ledger.location import DATABASE
from leadcheck.ledger.tables import Batch, Event, FileRow, LeadRow, ReplyRow, Run
from leadcheck.ledger.trail import Happening
from leadcheck.version import __version__
from leadcheck.workspace import clock


@dataclass
class Promotion:
    """All that one command changes."""

    command: str
    files: dict[str, list[Entry]]  # each lead file's whole ledger; an empty one is retired
    seen: dict[str, str] = field(default_factory=dict)  # the SHA-256 of each lead file read
    chapters: dict[str, str] = field(default_factory=dict)
    batches: dict[str, list[int]] = field(default_factory=dict)  # the evidence for each claim just judged


def _entry(line: str) -> Entry:
    try:
        return Entry.from_line(line)
    except (ValueError, NewerFormat):
        raise LeadcheckError(
            f"{DATABASE}: a stored lead is damaged or from a newer leadcheck; see `audit --check`"
        ) from None


class Ledger:
    def __init__(self, root: Path, engine: Engine) -> None:
        self.root, self.engine = root, engine
        with Session(engine) as session:
            rows = session.exec(select(LeadRow.file, LeadRow.key, LeadRow.line, LeadRow.retired))
            self._rows = {(file, key): (line, retired) for file, key, line, retired in rows}
            self.seen = {row.label: row for row in session.exec(select(FileRow))}
        self.committed = committed.read(root)
        self.pending = {label for label, row in self.seen.items() if row.pending}
        for (file, key), (line, retired) in self._rows.items():
            if file in self.pending and not retired:
                own, stored = self.committed.entries[file], _entry(line)
                own[key] = merged(stored, own[key], keep_first=True) if key in own and not own[key].flaw else stored

    def remembered(self, keys: set[str]) -> list[Entry]:
        """What the database alone knows of these leads."""
        entries = (_entry(line) for (_, key), (line, _) in self._rows.items() if key in keys)
        return [entry for entry in entries if not entry.flaw]

    def promote(self, promotion: Promotion) -> int:
        """One transaction, then the files. Returns the run's number."""
        labels = [label for label in promotion.files if not label.startswith("<")]  # standard input has no files
        committed.refuse_foreign_files(self.root, labels)
        now = clock.now().isoformat(timespec="seconds")
        with Session(self.engine) as session:
            run = Run(started_at=now, command=promotion.command, version=__version__)
            session.add(run)
            session.flush()
            run_id = run.id or 0
            trail.append(session, run_id, now, self._store_leads(session, promotion, now[:10]))
            for label in promotion.files:
                known = promotion.seen.get(label) or (self.seen[label].sha256 if label in self.seen else "")
                session.merge(FileRow(label=label, sha256=known, is_chapter=False, pending=label in labels))
            for label, sha256 in promotion.chapters.items():
                if label not in promotion.files:
                    session.merge(FileRow(label=label, sha256=sha256, is_chapter=True, pending=False))
            session.commit()
        self._write_files(promotion, labels)
        with self.engine.begin() as connection:
            connection.execute(update(FileRow).where(col(FileRow.label).in_(labels)).values(pending=False))
        return run_id

    def _store_leads(self, session: Session, promotion: Promotion, today: str) -> list[Happening]:
        current = {(label, entry.key): entry for label, entries in promotion.files.items() for entry in entries}
        changed = {place: entry for place, entry in current.items() if self._rows.get(place) != (entry.line, False)}
        gone = [
            p for p, (_, retired) in self._rows.items() if p[0] in promotion.files and p not in current and not retired
        ]
        evidence = self._evidence_of(session, changed, promotion, today)
        rows = [
            {"file": file, "key": key, "verdict": entry.effective.verdict.value, "line": entry.line, "retired": False}
            | evidence[file, key]
            for (file, key), entry in changed.items()
        ]
        connection = session.connection()
        if rows:
            connection.execute(insert(LeadRow).prefix_with("OR REPLACE"), rows)
        for file, key in gone:
            connection.execute(
                update(LeadRow).where(col(LeadRow.file) == file, col(LeadRow.key) == key).values(retired=True)
            )
        happenings = [Happening("retired", *place, self._rows[place][0]) for place in gone]
        for place, entry in changed.items():
            kind = "checked" if entry.claim.fingerprint in promotion.batches else "imported"
            happenings.append(Happening(kind if promotion.command == "verify" else "decided", *place, entry.line))
        self._rows |= {place: (entry.line, False) for place, entry in changed.items()}
        self._rows |= {place: (self._rows[place][0], True) for place in gone}
        return happenings

    def _evidence_of(
        self, session: Session, changed: Mapping[tuple[str, str], Entry], promotion: Promotion, today: str
    ) -> dict[tuple[str, str], dict[str, str]]:
        """A result that was carried over keeps the evidence that it was reached on."""
        carried = {key for (_, key), entry in changed.items() if entry.claim.fingerprint not in promotion.batches}
        earlier = {}
        if carried & {key for _, key in self._rows}:
            for row in session.exec(select(LeadRow.key, LeadRow.line, LeadRow.batches, LeadRow.judged_on)):
                if row[0] in carried and row[2] != "null":
                    earlier[row[0], _entry(row[1]).result] = {"batches": row[2], "judged_on": row[3]}
        return {
            place: earlier.get((entry.key, entry.result))
            or {"batches": json.dumps(promotion.batches.get(entry.claim.fingerprint)), "judged_on": today}
            for place, entry in changed.items()
        }

    def _write_files(self, promotion: Promotion, labels: Sequence[str]) -> None:
        before = [*self.committed.retired, *(e for label in labels for e in self.committed.entries[label].values())]
        stale = [label for label in labels if not self._is_written(label, promotion)]
        for label in labels:
            self.committed.entries[label] = {entry.key: entry for entry in promotion.files[label]}
        living = {entry.claim.fingerprint for entry in self.committed.all() if entry.decisions}
        retired: dict[str, Entry] = {}
        for entry in (each for each in before if each.decisions and not each.flaw):
            if entry.claim.fingerprint not in living:
                retired[entry.key] = merged(retired[entry.key], entry) if entry.key in retired else entry
        # Decisions are written to their new place before they leave the old one.
        committed.write_retired(self.root, [*self.committed.retired, *retired.values()])
        for label in sorted(stale, key=lambda label: not promotion.files[label]):
            if promotion.files[label]:
                committed.write(self.root, label, promotion.files[label])
            else:
                committed.remove(self.root, label)
            for name in committed.paths_of(label):
                self.committed.conflicts.pop(name, None)
        committed.write_retired(self.root, retired.values())
        self.committed.conflicts.pop(committed.RETIRED, None)
        self.committed.retired = list(retired.values())

    def _is_written(self, label: str, promotion: Promotion) -> bool:
        """Whether the lead file and its ledger are as the last run left them."""
        seen, entries, own = self.seen.get(label), promotion.files[label], self.committed.entries[label]
        if not seen or seen.pending or seen.sha256 != promotion.seen.get(label) or len(entries) != len(own):
            return False
        is_whole = all(
            (self.root / name).exists() and name not in self.committed.conflicts for name in committed.paths_of(label)
        )
        return (
            is_whole and label not in self.committed.repeated and all(own.get(entry.key) is entry for entry in entries)
        )

    def runs(self) -> list[Run]:
        with Session(self.engine) as session:
            return list(session.exec(select(Run).order_by(col(Run.id))))

    def entries_after(self, run_id: int) -> list[Entry]:
        query = select(Event.file, Event.key, Event.kind, Event.payload).where(Event.run_id <= run_id, Event.key != "")
        with Session(self.engine) as session:
            latest = {
                (file, key): (kind, line) for file, key, kind, line in session.exec(query.order_by(col(Event.id)))
            }
        return [_entry(line) for kind, line in latest.values() if kind != "retired"]

    def events_of(self, keys: Sequence[str]) -> list[tuple[Event, Entry]]:
        with Session(self.engine) as session:
            events = session.exec(select(Event).where(col(Event.key).in_(keys)).order_by(col(Event.id)))
            return [(event, _entry(event.payload)) for event in events]

    def replies_behind(self, entry: Entry) -> list[tuple[str, str, str]]:
        """The URL, time and SHA-256 of each reply that a verdict rests on."""
        with Session(self.engine) as session:
            row = session.get(LeadRow, (entry.file, entry.key))
            batches = (session.get(Batch, number) for number in (json.loads(row.batches) if row else None) or ())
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
    with open_database(root, write=write, on_wait=on_wait) as engine:
        yield Ledger(root, engine)


def check_trail(root: Path) -> tuple[int, int, list[str]]:
    with open_database(root, write=False) as engine, Session(engine) as session:
        return trail.check(session)
