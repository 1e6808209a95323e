"""Where each lead stands: the lead files set against the committed ledger. No network, no database."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from leadcheck.errors import LeadcheckError
from leadcheck.ledger.committed import Committed
from leadcheck.ledger.entry import Entry
from leadcheck.ledger.remarks import Remarks
from leadcheck.ledger.upgrade import Upgrade, awaits_upgrade
from leadcheck.model import Basis, Check, Claim, Field, Lead, LeadFile, Occurrence, Outcome, Reason, Result, Verdict
from leadcheck.reading.known_files import read_known_files
from leadcheck.settings import Settings
from leadcheck.text.normalise import fold_case, spelling_key
from leadcheck.workspace.commands import command

_CHOICES_SHOWN = 8  # keys, when a text fits several leads


@dataclass(frozen=True)
class LeadStatus:
    """A lead with its verdict."""

    lead: Lead
    result: Result
    entry: Entry | None = None
    remarks: tuple[str, ...] = ()

    @property
    def place(self) -> str:
        """Where the lead first appears, such as `file:line`."""
        return self.lead.occurrences[0].place

    @property
    def is_acknowledged(self) -> bool:
        """Whether the lead is rejected, and a person or its own file says so too."""
        result = self.result
        return result.verdict is Verdict.REJECTED and (result.basis is Basis.HUMAN or result.reason == Reason.LISTED)

    @property
    def is_settled(self) -> bool:
        """Whether the lead needs nothing more: it is verified, or its rejection is acknowledged."""
        return self.result.verdict is Verdict.VERIFIED or self.is_acknowledged

    @property
    def warnings(self) -> list[str]:
        """The remarks on the lead, and the sentences of its checks that warn."""
        checks = () if self.result.basis is Basis.HUMAN else self.result.checks
        return [
            *self.remarks,
            *(check.detail for check in (*checks, *self.result.notes) if check.outcome is Outcome.WARN),
        ]


@dataclass
class LedgerStatus:
    """The leads of some files, each with its verdict."""

    files: Sequence[LeadFile]
    by_file: dict[str, list[LeadStatus]]
    ledger: Committed = field(default_factory=Committed)

    @cached_property
    def items(self) -> list[LeadStatus]:
        """Every lead once, in order. Where two files disagree on a claim, the worse verdict shows."""
        items: dict[str, LeadStatus] = {}
        for item in (item for own in self.by_file.values() for item in own):
            claim = item.lead.claim.fingerprint
            items[claim] = _joined(items[claim], item) if claim in items else item
        return list(items.values())

    @property
    def summary(self) -> dict[str, int]:
        """The number of leads with each verdict."""
        counts = Counter(item.result.verdict for item in self.items)
        return {verdict.value: counts[verdict] for verdict in Verdict}

    def with_items(self, items: Iterable[LeadStatus]) -> LedgerStatus:
        """A status that has just these leads, under no file's name."""
        return replace(self, by_file={"": list(items)})

    def find(self, text: str, *, or_retired: bool = False) -> LeadStatus:
        """Finds a lead by any unambiguous part of its key, name or identifier, or by `file:line`."""
        wanted = fold_case(text)
        for fits in (_has_key, _has_spelling, _had_key, _has_part) if wanted else ():
            hits = [item for item in self.items if fits(item, wanted)]
            if len(hits) == 1:
                return hits[0]
            if hits:
                keys = ", ".join(hit.lead.key for hit in hits[:_CHOICES_SHOWN])
                raise LeadcheckError(f"`{text}` fits {len(hits)} leads; give one of: {keys}")
        if or_retired:
            remark = ("This lead is no longer in its file.",)
            gone = (entry for entry in (*self.ledger.all(), *self.ledger.retired) if not entry.flaw)
            items = [LeadStatus(Lead(e.claim, (Occurrence(e.file, 0),)), e.effective, e, remark) for e in gone]
            return self.with_items(items).find(text)
        raise LeadcheckError(
            f"no lead has `{text}` in its key, name or identifier; `{command('report', '--all')}` lists them"
        )


def _joined(first: LeadStatus, second: LeadStatus) -> LeadStatus:
    """One status for a claim that two files have: the first's, unless only the second's is short of verified."""
    is_second_worse = first.result.verdict is Verdict.VERIFIED and second.result.verdict is not Verdict.VERIFIED
    shown = second if is_second_worse else first
    notes = tuple(dict.fromkeys(first.result.notes + second.result.notes))
    return replace(shown, lead=first.lead.merged(second.lead), result=replace(shown.result, notes=notes))


def _spellings(lead: Lead) -> list[str]:
    """All that a user may call a lead by, other than its key."""
    claim = lead.claim
    identifiers = (locator.value for locator in claim.locators)
    places = (f"{place.file}:{place.line}" for place in lead.occurrences)
    spellings = (claim.label, claim.name, *claim.aliases, *identifiers, *lead.cite_keys, *places)
    return [fold_case(each) for each in spellings if each]


def _has_key(item: LeadStatus, wanted: str) -> bool:
    return item.lead.key == wanted


def _has_spelling(item: LeadStatus, wanted: str) -> bool:
    return wanted in _spellings(item.lead)


def _had_key(item: LeadStatus, wanted: str) -> bool:
    return item.entry is not None and any(past.key == wanted for past in item.entry.history)


def _has_part(item: LeadStatus, wanted: str) -> bool:
    """Whether the text is part of a key or spelling. Only a text with a colon can be part of a place or address."""
    for spelling in (item.lead.key, *_spellings(item.lead)):
        is_place_or_address = ":" in spelling and " " not in spelling
        if wanted in spelling and (":" in wanted or not is_place_or_address):
            return True
    return False


def lead_files_known_to(ledger: Committed, settings: Settings) -> list[LeadFile]:
    """Reads the files of the `paths` setting, and any other that has been verified by name."""
    return read_known_files(settings, ledger.of_lead_files())


def status_of(files: Sequence[LeadFile], ledger: Committed) -> LedgerStatus:
    """Gives each lead its verdict from the ledger. One without a valid line is unchecked."""
    remarks = Remarks(ledger)
    by_file = {}
    for file in files:
        own = ledger.entries.get(file.label, {})
        edits = pair_edits([entry.claim for entry in own.values()], [lead.claim for lead in file.leads])
        upgrade = Upgrade(file, ledger) if awaits_upgrade(file, ledger) else None
        by_file[file.label] = [
            _item(lead, own.get(lead.key), edits.get(lead.key), remarks, upgrade) for lead in file.leads
        ]
    return LedgerStatus(files, by_file, ledger)


def _item(
    lead: Lead, entry: Entry | None, former: Claim | None, remarks: Remarks, upgrade: Upgrade | None
) -> LeadStatus:
    if entry and entry.flaw:
        reason, detail = Reason.TAMPERED, f"Its ledger line was edited by hand: {entry.flaw}."
    elif entry and entry.claim == lead.claim:
        return LeadStatus(lead, entry.effective, entry, remarks.about(lead, entry))
    elif upgrade and not entry and (detail := upgrade.explain(lead, former)):
        reason = Reason.CHANGED if former else Reason.NEW
    elif former := (entry.claim if entry else former):
        reason, detail = Reason.CHANGED, f"It has changed since it was checked as “{former.describe()}”."
    else:
        reason, detail = Reason.NEW, "It has not been checked yet."
    result = Result(Verdict.UNCHECKED, reason, checks=(Check(Field.LEAD, Outcome.UNKNOWN, detail, reason),))
    return LeadStatus(lead, result, None, remarks.about(lead, None))


def pair_edits(before: Iterable[Claim], after: Iterable[Claim]) -> dict[str, Claim]:
    """Maps the key of each new claim that is an edit to the claim that it replaced.

    A claim that has gone is paired by its name, else by its identifier, else by its authors and year.
    """
    old, new = {claim.key: claim for claim in before}, {claim.key: claim for claim in after}
    gone = {key: claim for key, claim in old.items() if key not in new}
    pairs: dict[str, Claim] = {}
    traits = (lambda c: spelling_key(c.label), lambda c: c.locator, lambda c: c.authors and (c.authors, c.year))
    for trait in traits if gone else ():
        by_trait = defaultdict(list)
        for claim in gone.values():
            by_trait[trait(claim)].append(claim)
        for key, claim in new.items():
            if key not in old and key not in pairs and trait(claim) and by_trait[trait(claim)]:
                pairs[key] = gone.pop(by_trait[trait(claim)].pop(0).key)
    return pairs
