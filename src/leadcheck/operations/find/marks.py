"""What a project's ledger already says of a work that `find` offers."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from leadcheck.ledger import committed
from leadcheck.ledger.entry import Entry
from leadcheck.match import titles
from leadcheck.model import Claim, Reason, Record, Verdict
from leadcheck.text.normalise import spelling_key


@dataclass(frozen=True)
class LedgerMark:
    """A lead of the ledger that is about a found work. A rejected one may have been wrong about a work that is fine."""

    key: str
    file: str
    verdict: Verdict  # with any decision applied
    reason: Reason


class LedgerMarks:
    """The committed ledger, by the works that its leads are about. Reading it takes no lock."""

    def __init__(self, entries: Sequence[Entry] = ()) -> None:
        self._by_sign: dict[str, list[LedgerMark]] = {}
        for entry in entries:
            mark = LedgerMark(entry.key, entry.file, entry.effective.verdict, entry.effective.reason)
            for sign in _signs_of_entry(entry):
                self._by_sign.setdefault(sign, []).append(mark)

    @classmethod
    def read(cls, root: Path) -> LedgerMarks:
        """Reads a project's leads, with those that a person rejected before they left their file."""
        ledger = committed.read(root)
        rejected = [entry for entry in ledger.retired if entry.effective.verdict is Verdict.REJECTED]
        return cls([entry for entry in (*ledger.all(), *rejected) if not entry.flaw])

    def of(self, records: Sequence[Record], name: str) -> tuple[LedgerMark, ...]:
        """The leads about the work that has these records and, unless it is "", this name. Verified ones come first."""
        signs = [*(sign for record in records for sign in _signs_of_record(record)), f"name:{spelling_key(name)}"]
        marks = {(mark.key, mark.verdict): mark for sign in signs for mark in self._by_sign.get(sign, ())}
        return tuple(sorted(marks.values(), key=lambda mark: (mark.verdict is not Verdict.VERIFIED, mark.key)))


def _signs_of_entry(entry: Entry) -> Iterator[str]:
    """What tells the works that a lead is about. One that is not verified is about those that it points to or names."""
    result, claim = entry.effective, entry.claim
    for record in filter(None, (result.record, result.published, result.suggestion)):
        yield from _signs_of_record(record)
    if result.verdict is not Verdict.VERIFIED:
        yield from _signs_of_record(claim)
        yield from (f"name:{key}" for name in (claim.name, *claim.aliases) if (key := spelling_key(name)))


def _signs_of_record(record: Record | Claim) -> Iterator[str]:
    yield from (f"{locator.scheme}:{locator.value.lower()}" for locator in record.locators)
    if " " in record.title:  # namesakes share a title of one word
        yield f"title:{titles.key(record.title)}"
