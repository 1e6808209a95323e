"""What changed between two states of the ledger: runs, git refs, or the working tree."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from leadcheck.errors import LeadcheckError
from leadcheck.ledger import committed
from leadcheck.ledger.entry import Entry
from leadcheck.ledger.location import database_path
from leadcheck.ledger.status import LedgerStatus, lead_files_known_to, pair_edits, status_of
from leadcheck.model import Claim, Record, Result, Verdict
from leadcheck.reading.known_files import read_files_at
from leadcheck.reading.lead_files import lead_paths
from leadcheck.settings import Settings
from leadcheck.workspace.commands import command
from leadcheck.workspace.git import Snapshot

_LONGEST_RUN_NUMBER = 6  # digits; a longer number is a commit


class ChangeKind(StrEnum):
    """How a lead differs between two states of the ledger."""

    ADDED = "added"
    REMOVED = "removed"
    EDITED = "edited"
    PROMOTED = "promoted"
    DEMOTED = "demoted"
    CHANGED = "changed"  # another verdict of the same rank, or another reason or basis
    SOURCE = "source"  # only the source's record changed


@dataclass(frozen=True)
class State:
    """A claim and its result at one moment."""

    file: str
    claim: Claim
    result: Result


@dataclass(frozen=True)
class Change:
    """What happened to one lead between two states of the ledger."""

    kind: ChangeKind
    before: State | None
    after: State | None
    at_source: tuple[tuple[str, str, str], ...] = ()  # what of the record changed, from and to

    @property
    def state(self) -> State:
        """The state after the change, or before it if the lead was removed."""
        state = self.after or self.before
        assert state
        return state


_RANK = {Verdict.REJECTED: 0, Verdict.UNCHECKED: 1, Verdict.REVIEW: 1, Verdict.VERIFIED: 2}


def states_of_entries(entries: Iterable[Entry]) -> list[State]:
    """The states of those entries that nobody edited by hand."""
    return [State(entry.file, entry.claim, entry.effective) for entry in entries if not entry.flaw]


def _states(status: LedgerStatus) -> list[State]:
    return [State(file, item.lead.claim, item.result) for file, items in status.by_file.items() for item in items]


def compare(before: Iterable[State], after: Iterable[State]) -> list[Change]:
    """The changes from one set of states to another. A lead that only moves to another file is no change."""
    old, new = ({state.claim.key: state for state in states} for states in (before, after))
    edits = pair_edits((state.claim for state in old.values()), (state.claim for state in new.values()))
    changes = []
    for key, state in new.items():
        if key in edits:
            changes.append(Change(ChangeKind.EDITED, old.pop(edits[key].key), state))
        elif key not in old:
            changes.append(Change(ChangeKind.ADDED, None, state))
        elif change := _change_of_result(old.pop(key), state):
            changes.append(change)
    return [*changes, *(Change(ChangeKind.REMOVED, state, None) for state in old.values())]


def _change_of_result(before: State, after: State) -> Change | None:
    old, new = before.result, after.result
    if old == new:
        return None
    at_source = _record_changes(old.record, new.record) if old.record and new.record and old.basis is new.basis else ()
    if _RANK[old.verdict] != _RANK[new.verdict]:
        kind = ChangeKind.PROMOTED if _RANK[new.verdict] > _RANK[old.verdict] else ChangeKind.DEMOTED
        return Change(kind, before, after, at_source)
    if (old.verdict, old.reason, old.basis) != (new.verdict, new.reason, new.basis):
        return Change(ChangeKind.CHANGED, before, after, at_source)
    return Change(ChangeKind.SOURCE, before, after, at_source) if at_source else None


def _record_changes(old: Record, new: Record) -> tuple[tuple[str, str, str], ...]:
    names = ("version", "repo" if new.repo else "title", "status", "venue", "year", "doi", "authors")
    pairs = ((name, *(_as_text(getattr(record, name)) for record in (old, new))) for name in names)
    return tuple((name, was, now) for name, was, now in pairs if was != now)


def _as_text(value: object) -> str:
    return ", ".join(value) if isinstance(value, tuple) else str(value or "none")


def diff(settings: Settings, first: str | None, second: str | None) -> tuple[str, list[Change]]:
    """Compares two runs or git refs, and returns a title and the changes.

    With no `second` the other side is the working tree. With neither, it is the last run against the one before.
    """
    if first is None:
        numbers = _run_numbers(settings)
        if not numbers:
            raise LeadcheckError(f"there is no run to compare yet; run `{command('verify')}`, or name a git ref")
        first, second = str(numbers[-2] if numbers[1:] else 0), str(numbers[-1])
    (old_name, old), (new_name, new) = _state_at(settings, first), _state_at(settings, second)
    return f"{old_name} → {new_name}", compare(old, new)


def _run_numbers(settings: Settings) -> list[int]:
    if not database_path(settings.root).exists():
        return []
    from leadcheck.ledger.store import open_ledger

    with open_ledger(settings.root, write=False) as ledger:
        return [run.id or 0 for run in ledger.runs()]


def _state_at(settings: Settings, name: str | None) -> tuple[str, list[State]]:
    """The title and the states for a run's number, a git ref, or None for the working tree."""
    if name is None:
        ledger = committed.read(settings.root)
        files = lead_files_known_to(ledger, settings) if lead_paths(settings) or ledger.of_lead_files() else []
        references = (entry for entry in ledger.all() if entry.chapters)
        return "working tree", _states(status_of(files, ledger)) + states_of_entries(references)
    if name.isdecimal() and len(name) <= _LONGEST_RUN_NUMBER:
        if int(name) not in (0, *_run_numbers(settings)):
            raise LeadcheckError(f"there is no run {name}; `{command('audit', '--runs')}` lists them")
        from leadcheck.ledger.store import open_ledger

        with open_ledger(settings.root, write=False) as stored:
            return f"run {name}", states_of_entries(stored.entries_after(int(name)))
    snapshot = Snapshot(settings.root, name)
    names = snapshot.names()
    in_ledger = (each for each in names if each.startswith(tuple(f"{folder}/" for folder in committed.FOLDERS)))
    ledger = committed.parse({each: snapshot.read(each) or b"" for each in in_ledger})
    files = read_files_at(settings, names, snapshot.read, ledger.of_lead_files())
    labels = {file.label for file in files}
    states = _states(status_of(files, ledger))
    return name, states + states_of_entries(
        entry for entry in ledger.all() if entry.file not in labels or entry.chapters
    )
