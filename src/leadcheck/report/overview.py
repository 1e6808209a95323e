"""What the terminal's summary of a ledger says, as plain data that can be stored and added up file by file."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field

from leadcheck.ledger.status import LeadStatus
from leadcheck.model import LeadFile, Outcome, Reason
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
    see: str  # the address of the suggested work, else of the record
    suggestion: str  # the suggested work's identifier
    warnings: list[str]
    remarks: list[str]

    @classmethod
    def of(cls, item: LeadStatus) -> Row:
        """The row of a lead."""
        result = item.result
        shown = result.suggestion or result.record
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
    unsettled: list[Row] = field(default_factory=list)
    reinstatable: list[str] = field(default_factory=list)  # names that are listed as rejected, and have a source
    remarks: list[tuple[str, str, str]] = field(default_factory=list)  # on settled leads: name, place and remark
    missing_terms: list[str] = field(default_factory=list)  # a settled lead's name, for each term not in its paper

    @classmethod
    def of(cls, items: Sequence[LeadStatus]) -> Overview:
        """The overview of these leads."""
        overview = cls()
        overview.counts.update(item.result.verdict for item in items)
        overview.counts.update(item.result.basis for item in items if item.result.basis)
        for item in items:
            overview._add(item)
        return overview

    def _add(self, item: LeadStatus) -> None:
        result, name = item.result, item.lead.name
        self.fixable += bool(result.correction)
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


def write_part(file: LeadFile, items: Sequence[LeadStatus]) -> str:
    """The overview of one file's leads, as a text for `join_parts`."""
    overview = Overview.of(items)
    return json.dumps(vars(overview) | {"unsettled": [asdict(row) for row in overview.unsettled]})


def join_parts(parts: Iterable[str]) -> Overview:
    """The overview of several files, from what `write_part` gave for each."""
    total = vars(Overview())
    for part in map(json.loads, parts):
        part |= {"counts": Counter(part["counts"]), "unsettled": [Row(**row) for row in part["unsettled"]]}
        for name, value in part.items():
            total[name] += value
    return Overview(**total)
