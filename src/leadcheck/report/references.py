"""What the Markdown and HTML reports say of each reference: its words, the records beside it, and the findings."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, replace

from leadcheck.ledger.status import LeadStatus
from leadcheck.model import Basis, Check, Claim, Field, Outcome, Reason, Record, Verdict
from leadcheck.model.differences import Difference, differences
from leadcheck.report import Report
from leadcheck.report.groups import ALWAYS_COUNTED, Group, group_of
from leadcheck.report.notes import sentence_of
from leadcheck.report.quoting import Quoter

NOTES_MEANING = "These are not errors, but an author may want to act on them."
_AUTHORS_SHOWN = 12  # unless the authors are what is disputed
_OPEN_OUTCOMES = (Outcome.FAIL, Outcome.DOUBT, Outcome.UNKNOWN)


@dataclass(frozen=True)
class Source:
    """A record that is shown beside a reference, and how it bears on that."""

    relation: str
    record: Record
    details: str  # its authors, venue, year and identifiers


@dataclass(frozen=True)
class Reference:
    """One lead, as a report tells it to someone who has not run leadcheck."""

    item: LeadStatus
    group: Group
    printed: list[str]  # its lines, as the document has them
    notes: list[str]  # on a right entry too, such as where a preprint has been published

    @property
    def places(self) -> str:
        """Everywhere that it stands, and the keys under which a bibliography has it."""
        lead = self.item.lead
        places = "; ".join(dict.fromkeys(place.place for place in lead.occurrences))
        return f"{places} ({', '.join(lead.cite_keys)})" if lead.cite_keys else places

    @property
    def sources(self) -> list[Source]:
        """The records to set beside it. One that may be another work is never called the reference's own."""
        result = self.item.result
        relations = {result.record: self._relation_of_record()} if result.record else {}
        for record in self._choices:
            relations.setdefault(record, self._relation_of_choice())
        are_authors_disputed = any(check.field == Field.AUTHORS for check in self._open_checks)
        return [
            Source(relation, record, _details_of(record, all_authors=are_authors_disputed))
            for record, relation in relations.items()
        ]

    @property
    def _choices(self) -> tuple[Record, ...]:
        """The works that it may have meant. A correction has been verified against the first of them."""
        result = self.item.result
        if self.group is Group.VERIFIED:
            return ()
        return result.choices[:1] if result.correction else result.choices

    def _relation_of_record(self) -> str:
        result = self.item.result
        if result.reason == Reason.WRONG_WORK:
            return "The identifier leads to"
        return "Compared with" if self.group in (Group.UNDECIDED, Group.NOT_FOUND) else "Record"

    def _relation_of_choice(self) -> str:
        if self.group is Group.NOT_FOUND:
            return "A similar work"
        is_sure = self.group is Group.MISCITED and len(self._choices) == 1
        return "Probably meant" if is_sure else "Possibly meant"

    @property
    def _open_checks(self) -> list[Check]:
        result = self.item.result
        checks = () if result.verdict is Verdict.VERIFIED else result.checks
        return [check for check in checks if check.outcome in _OPEN_OUTCOMES]

    @property
    def findings(self) -> list[str]:
        """Each thing that is wrong or unsettled, or else why it is verified. A doubt among faults is marked as one."""
        is_rejected = self.item.result.verdict is Verdict.REJECTED
        sentences = [
            f"Not settled: {check.detail}" if is_rejected and check.outcome is not Outcome.FAIL else check.detail
            for check in self._open_checks
        ]
        return list(dict.fromkeys(filter(None, sentences or [self.item.result.why])))

    @property
    def further_checks(self) -> list[Check]:
        """The checks that no finding or warning already tells, or whose quote says something more."""
        result = self.item.result
        titles = {source.record.title for source in self.sources}
        checks = [
            replace(check, quote="") if check.quote in titles or check.quote in check.detail else check
            for check in (*result.checks, *result.notes)
        ]
        told = {*(check.detail for check in self._open_checks), *self.findings, *self.item.warnings}
        return [check for check in checks if check.quote or check.detail not in told]

    @property
    def search(self) -> str:
        """Which sources answered and which did not, for a work that was not found or not settled."""
        result = self.item.result
        if self.group not in (Group.NOT_FOUND, Group.UNDECIDED):
            return ""
        named = (("Sources asked", result.asked), ("No answer from", result.unanswered))
        return " ".join(f"{label}: {', '.join(sources)}." for label, sources in named if sources)

    @property
    def caveats(self) -> list[str]:
        """What weakens the findings."""
        result, claim = self.item.result, self.item.lead.claim
        is_rejected = result.verdict is Verdict.REJECTED
        conditions = {
            "The search for the work was not finished, so it may well exist.": (
                is_rejected and self.group is Group.UNDECIDED
            ),
            "Some source did not answer, and a later run may find more.": (
                is_rejected and result.provisional and not self.search and result.basis is Basis.PRIMARY
            ),
            "This rests on a local catalog, and not on the source itself.": result.basis is Basis.CATALOG,
            "Part of the reference may have been misread; compare it with how it was read.": (
                is_rejected and _has_doubtful_part(claim)
            ),
        }
        return [caveat for caveat, holds in conditions.items() if holds]

    @property
    def corrections(self) -> list[Difference]:
        """The changes with which it would verify, if they are known."""
        corrected = self.item.result.correction
        return differences(self.item.lead.claim, corrected) if corrected else []


def references_of(report: Report) -> dict[Group, list[Reference]]:
    """The report's references by group, each in the document's order. Only some empty groups are kept."""
    quoters = {file.label: Quoter(file) for file in report.status.files}
    notes = defaultdict(list)
    for note in report.notes:
        notes[note.key].append(note)
    groups: dict[Group, list[Reference]] = {group: [] for group in Group}
    for item in report.status.items:
        group = group_of(item.result)
        own_notes = list(dict.fromkeys(sentence_of(note, item) for note in notes[item.lead.key]))
        place = item.lead.occurrences[0]
        groups[group].append(Reference(item, group, quoters[place.file].quote(place), own_notes))
    return {group: references for group, references in groups.items() if references or group in ALWAYS_COUNTED}


def evidence_days(report: Report) -> str:
    """When the sources said what the report tells, as a sentence; or "" if none has answered."""
    days = sorted({item.result.checked for item in report.status.items} - {""})
    if not days:
        return ""
    return f"The evidence is of {days[0]}." if len(days) == 1 else f"The evidence is of {days[0]} to {days[-1]}."


def _has_doubtful_part(claim: Claim) -> bool:
    return bool(claim.leftovers or any(each.guessed for each in (claim, *claim.also)))


def _details_of(record: Record, *, all_authors: bool) -> str:
    is_cut = not all_authors and len(record.authors) > _AUTHORS_SHOWN
    authors = f"{', '.join(record.authors[:_AUTHORS_SHOWN])} et al." if is_cut else ", ".join(record.authors)
    identifiers = (record.arxiv and f"arXiv:{record.arxiv}", record.doi and f"doi:{record.doi}")
    return " · ".join(filter(None, (authors, f"{record.venue} {record.year or ''}".strip(), *identifiers)))
