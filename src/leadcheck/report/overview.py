"""What the terminal's summary of a ledger says, as plain data that can be stored and added up file by file."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Container, Iterable, Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from leadcheck.ledger.status import LeadStatus, LedgerStatus
from leadcheck.model import Action, Field, Finding, LeadFile, Outcome, Verdict
from leadcheck.model.differences import differences
from leadcheck.operations.notes import notes_on
from leadcheck.operations.open_leads import OpenKind, count_open, open_kind
from leadcheck.operations.remedies import corrected_by_hand
from leadcheck.operations.selection import cause_to_leave
from leadcheck.report import notes
from leadcheck.report.wordiff import claimed_and_found
from leadcheck.text.patterns import lazy
from leadcheck.workspace.commands import is_on_disk

# How the warning on a listed name that has a source begins. The summary names such leads in a line of their own.
_REINSTATABLE_WARNING = "A source exists"
# The term that a check of a note opens with. Matches "“FP8” was not found"; does not match "The prose of “a”".
_QUOTED_TERM = lazy(r"\A“(.+)”")


@dataclass(frozen=True)
class Row:
    """All that the terminal shows of one lead. What the lead lacks is empty."""

    verdict: str
    reason: str
    name: str
    claim: str
    place: str
    key: str  # empty for a lead that no later command can find
    why: str
    claimed_and_found: list[str]
    correction: str
    corrected_authors: list[str]  # as they are and as `fix` would write them, which `correction` leaves out
    see: list[str]  # the addresses of rival candidates, else that of the suggested work, else that of the record
    suggestion: str  # the suggested work's identifier, unless it has rivals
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
            key=item.lead.key if _is_kept(item) else "",
            why=result.why,
            claimed_and_found=list(claimed_and_found(result) or ()),
            correction=result.correction.describe() if result.correction else "",
            corrected_authors=next(([old, new] for noun, old, new in changed if noun == Field.AUTHORS), []),
            see=[work.url for work in result.rivals or (shown,) if work],
            suggestion=result.suggestion.locator if result.suggestion and not result.rivals else "",
            warnings=item.warnings,
            remarks=list(item.remarks),
        )


@dataclass
class Overview:
    """The counts of some leads, and those of them that need attention. Every field adds up with `+`."""

    counts: Counter[str] = field(default_factory=Counter)  # by verdict, and by basis
    # The next six count only what a later command can work on, and so nothing from standard input.
    kept: int = 0
    open: Counter[str] = field(default_factory=Counter)  # by `OpenKind`
    unchecked: int = 0
    plainly_real: int = 0  # the listed leads that can be accepted unseen
    fixable: int = 0
    to_correct_by_hand: int = 0  # the corrections that `fix` only lists, such as those in a PDF
    unsettled: list[Row] = field(default_factory=list)
    reinstatable: list[str] = field(default_factory=list)  # names that are listed as rejected, and have a source
    remarks: list[tuple[str, str, str]] = field(default_factory=list)  # on settled leads: name, place and remark
    missing_terms: list[list[str]] = field(default_factory=list)  # a settled lead's name, then what its paper lacks
    notes: list[Finding] = field(default_factory=list)

    @classmethod
    def of(cls, status: LedgerStatus) -> Overview:
        """The overview of all the leads, with the notes on them."""
        root = status.ledger.root
        by_hand = {key for file in status.files for key in corrected_by_hand(file, status.by_file[file.label], root)}
        return replace(cls.without_notes(status.items, by_hand), notes=notes_on(status))

    @classmethod
    def without_notes(cls, items: Sequence[LeadStatus], by_hand: Container[str]) -> Overview:
        """The overview of these leads. `by_hand` are the keys of those whose correction `fix` can't make."""
        kept = list(filter(_is_kept, items))
        corrected = [item.lead.key in by_hand for item in kept if item.result.correction]
        overview = cls(
            kept=len(kept),
            open=count_open(kept),
            unchecked=sum(item.result.verdict is Verdict.UNCHECKED for item in kept),
            plainly_real=_count_plainly_real(kept),
            fixable=corrected.count(False),
            to_correct_by_hand=corrected.count(True),
        )
        overview.counts.update(item.result.verdict for item in items)
        overview.counts.update(item.result.basis for item in items if item.result.basis)
        for item in items:
            overview._add(item)
        return overview

    def _add(self, item: LeadStatus) -> None:
        result, name = item.result, item.lead.name
        if open_kind(item) is OpenKind.LISTED:
            self.reinstatable.append(name)
        if not item.is_settled:
            self.unsettled.append(Row.of(item))
            return
        missing = (_QUOTED_TERM.search(note.detail) for note in result.notes if note.outcome is Outcome.WARN)
        if terms := [quoted[1] for quoted in missing if quoted]:
            self.missing_terms.append([name, *terms])
        about_terms = [note.detail for note in result.notes]
        for warning in item.warnings:
            if warning not in about_terms and not warning.startswith(_REINSTATABLE_WARNING):
                self.remarks.append((name, item.place, warning))


def _is_kept(item: LeadStatus) -> bool:
    return any(is_on_disk(place.file) for place in item.lead.occurrences)


def _count_plainly_real(items: Sequence[LeadStatus]) -> int:
    """How many of these leads `accept --reason listed` would reinstate."""
    listed = (item for item in items if open_kind(item) is OpenKind.LISTED)
    return sum(not cause_to_leave(item.entry, Action.ACCEPT, who="") for item in listed)


def write_part(root: Path, file: LeadFile, items: Sequence[LeadStatus], all_items: Sequence[LeadStatus]) -> str:
    """The overview of one file's leads, as a text for `join_parts`."""
    overview = Overview.without_notes(items, corrected_by_hand(file, items, root))
    unsettled = [asdict(row) for row in overview.unsettled]
    return json.dumps(vars(overview) | {"unsettled": unsettled, "notes": notes.write_part(file, all_items)})


def join_parts(parts: Iterable[str]) -> Overview:
    """The overview of several files, from what `write_part` gave for each."""
    total = vars(Overview())
    note_parts = []
    for part in map(json.loads, parts):
        note_parts.append(part.pop("notes"))
        part |= {name: Counter(part[name]) for name in ("counts", "open")}
        part["unsettled"] = [Row(**row) for row in part["unsettled"]]
        for name, value in part.items():
            total[name] += value
    return replace(Overview(**total), notes=notes.join_parts(note_parts))
