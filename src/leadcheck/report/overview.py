"""What the terminal's summary of a ledger says, as plain data that can be stored and added up file by file."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Container, Iterable, Sequence
from dataclasses import asdict, dataclass, field, replace

from leadcheck.ledger.status import LeadStatus, LedgerStatus
from leadcheck.model import Field, Finding, LeadFile, Outcome, Reason
from leadcheck.model.differences import differences
from leadcheck.operations.notes import notes_on
from leadcheck.report import notes
from leadcheck.report.wordiff import claimed_and_found

# How the warning on a listed name that has a source begins. The summary names such leads in a line of their own.
_REINSTATABLE_WARNING = "A source exists"


@dataclass(frozen=True)
class Row:
    """All that the terminal shows of one lead. What the lead lacks is empty."""

    verdict: str
    reason: str
    name: str
    claim: str
    place: str
    key: str
    why: str
    claimed_and_found: list[str]
    correction: str
    corrected_authors: list[str]  # as they are and as `fix` would write them, which `correction` leaves out
    see: str  # the address of the suggested work, else of the record
    suggestion: str  # the suggested work's identifier
    warnings: list[str]
    remarks: list[str]

    @classmethod
    def of(cls, item: LeadStatus) -> Row:
        """The row of a lead."""
        result = item.result
        shown = result.suggestion or result.record
        changed = differences(item.lead.claim, result.correction) if result.correction else []
        return cls(
            verdict=result.verdict,
            reason=result.reason,
            name=item.lead.name,
            claim=item.lead.claim.describe(),
            place=item.place,
            key=item.lead.key,
            why=result.why,
            claimed_and_found=list(claimed_and_found(result) or ()),
            correction=result.correction.describe() if result.correction else "",
            corrected_authors=next(([old, new] for noun, old, new in changed if noun == Field.AUTHORS), []),
            see=shown.url if shown else "",
            suggestion=result.suggestion.locator if result.suggestion else "",
            warnings=item.warnings,
            remarks=list(item.remarks),
        )


@dataclass
class Overview:
    """The counts of some leads, and those of them that need attention. Every field adds up with `+`."""

    counts: Counter[str] = field(default_factory=Counter)  # by verdict, and by basis
    fixable: int = 0
    to_correct_by_hand: int = 0  # the corrections in a file that `fix` can't edit, such as a PDF
    unsettled: list[Row] = field(default_factory=list)
    reinstatable: list[str] = field(default_factory=list)  # names that are listed as rejected, and have a source
    remarks: list[tuple[str, str, str]] = field(default_factory=list)  # on settled leads: name, place and remark
    missing_terms: list[str] = field(default_factory=list)  # a settled lead's name, for each term not in its paper
    notes: list[Finding] = field(default_factory=list)

    @classmethod
    def of(cls, status: LedgerStatus) -> Overview:
        """The overview of all the leads, with the notes on them."""
        converted = {file.label for file in status.files if file.is_converted}
        return replace(cls.without_notes(status.items, converted), notes=notes_on(status))

    @classmethod
    def without_notes(cls, items: Sequence[LeadStatus], converted: Container[str]) -> Overview:
        """The overview of these leads. `converted` are the files that `fix` can't edit."""
        overview = cls()
        overview.counts.update(item.result.verdict for item in items)
        overview.counts.update(item.result.basis for item in items if item.result.basis)
        for item in items:
            overview._add(item)
        corrected = [item.lead.occurrences[0].file for item in items if item.result.correction]
        overview.to_correct_by_hand = sum(file in converted for file in corrected)
        overview.fixable = len(corrected) - overview.to_correct_by_hand
        return overview

    def _add(self, item: LeadStatus) -> None:
        result, name = item.result, item.lead.name
        if result.reason == Reason.LISTED and result.suggestion:
            self.reinstatable.append(name)
        if not item.is_settled:
            self.unsettled.append(Row.of(item))
            return
        self.missing_terms += [name for note in result.notes if note.outcome is Outcome.WARN]
        about_terms = [note.detail for note in result.notes]
        for warning in item.warnings:
            if warning not in about_terms and not warning.startswith(_REINSTATABLE_WARNING):
                self.remarks.append((name, item.place, warning))


def write_part(file: LeadFile, items: Sequence[LeadStatus], all_items: Sequence[LeadStatus]) -> str:
    """The overview of one file's leads, as a text for `join_parts`."""
    overview = Overview.without_notes(items, [file.label] if file.is_converted else [])
    unsettled = [asdict(row) for row in overview.unsettled]
    return json.dumps(vars(overview) | {"unsettled": unsettled, "notes": notes.write_part(file, all_items)})


def join_parts(parts: Iterable[str]) -> Overview:
    """The overview of several files, from what `write_part` gave for each."""
    total = vars(Overview())
    note_parts = []
    for part in map(json.loads, parts):
        note_parts.append(part.pop("notes"))
        part |= {"counts": Counter(part["counts"]), "unsettled": [Row(**row) for row in part["unsettled"]]}
        for name, value in part.items():
            total[name] += value
    return replace(Overview(**total), notes=notes.join_parts(note_parts))
