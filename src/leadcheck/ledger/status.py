"""Where each lead stands: the lead files set against the committed ledger. No network, no database."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from leadcheck.errors import LeadcheckError
from leadcheck.ledger import committed
from leadcheck.ledger.committed import Committed
from leadcheck.ledger.entry import Entry
from leadcheck.model import (
    Action,
    Basis,
    Check,
    Claim,
    Field,
    Lead,
    LeadFile,
    Occurrence,
    Outcome,
    Reason,
    Result,
    Verdict,
)
from leadcheck.reading.lead_files import lead_paths, read_lead_files, require_leads
from leadcheck.settings import Settings
from leadcheck.text.normalise import fold_case, spelling_key


@dataclass(frozen=True)
class LeadStatus:
    """A lead with its verdict."""

    lead: Lead
    result: Result
    entry: Entry | None = None
    remarks: tuple[str, ...] = ()

    @property
    def place(self) -> str:
        return f"{self.lead.occurrences[0].file}:{self.lead.occurrences[0].line}"

    @property
    def is_acknowledged(self) -> bool:
        result = self.result
        return result.verdict is Verdict.REJECTED and (result.basis is Basis.HUMAN or result.reason == Reason.LISTED)

    @property
    def is_settled(self) -> bool:
        return self.result.verdict is Verdict.VERIFIED or self.is_acknowledged

    @property
    def warnings(self) -> list[str]:
        checks = () if self.result.basis is Basis.HUMAN else self.result.checks
        return [
            *self.remarks,
            *(check.detail for check in (*checks, *self.result.notes) if check.outcome is Outcome.WARN),
        ]


@dataclass
class LedgerStatus:
    files: Sequence[LeadFile]
    by_file: dict[str, list[LeadStatus]]
    ledger: Committed = field(default_factory=Committed)

    @cached_property
    def items(self) -> list[LeadStatus]:
        """The same claim in two files is one lead; where their ledgers disagree, the worse verdict shows."""
        items: dict[str, LeadStatus] = {}
        for item in (item for own in self.by_file.values() for item in own):
            if known := items.get(item.lead.claim.fingerprint):
                shown = (
                    item
                    if known.result.verdict is Verdict.VERIFIED and item.result.verdict is not Verdict.VERIFIED
                    else known
                )
                notes = tuple(dict.fromkeys(known.result.notes + item.result.notes))
                item = replace(shown, lead=known.lead.merged(item.lead), result=replace(shown.result, notes=notes))
            items[item.lead.claim.fingerprint] = item
        return list(items.values())

    @property
    def summary(self) -> dict[str, int]:
        counts = Counter(item.result.verdict for item in self.items)
        return {verdict.value: counts[verdict] for verdict in Verdict}

    def find(self, text: str, *, or_retired: bool = False) -> LeadStatus:
        """By any unambiguous part of a key, a name or an identifier, or by `file:line`."""
        items, wanted = self.items, fold_case(text)

        def spellings(item: LeadStatus) -> list[str]:
            claim = item.lead.claim
            said = (
                claim.label,
                claim.name,
                *claim.aliases,
                claim.arxiv,
                claim.doi,
                claim.repo,
                claim.url,
                *item.lead.cite_keys,
            )
            return [fold_case(each) for each in (*said, *(f"{o.file}:{o.line}" for o in item.lead.occurrences)) if each]

        def former(item: LeadStatus) -> list[str]:
            return [past.key for past in item.entry.history] if item.entry else []

        tests = (
            lambda item: item.lead.key == wanted,
            lambda item: wanted in spellings(item),
            lambda item: wanted in former(item),
            lambda item: any(
                wanted in each
                for each in (item.lead.key, *spellings(item))
                if ":" not in each or ":" in wanted or " " in each
            ),
        )
        for test in tests if wanted else ():
            hits = [item for item in items if test(item)]
            if len(hits) == 1:
                return hits[0]
            if hits:
                raise LeadcheckError(
                    f"`{text}` fits {len(hits)} leads; give one of: {', '.join(hit.lead.key for hit in hits[:8])}"
                )
        gone = [entry for entry in (*self.ledger.all(), *self.ledger.retired) if or_retired and not entry.flaw]
        if gone:
            remark = ("This lead is no longer in its file.",)
            left = [LeadStatus(Lead(e.claim, (Occurrence(e.file, 0),)), e.effective, e, remark) for e in gone]
            return LedgerStatus((), {"": left}).find(text)
        raise LeadcheckError(
            f"no lead has `{text}` in its key, name or identifier; `leadcheck report --all` lists them"
        )


def load_status(settings: Settings, paths: Sequence[Path] = (), *, widely: bool = False) -> LedgerStatus:
    """Files that were verified by name count too: with `widely`, or where the `paths` setting names none."""
    ledger = committed.read(settings.root)
    is_named = paths or (not widely and lead_paths(settings))
    files = read_lead_files(settings, paths) if is_named else lead_files_known_to(ledger, settings)
    require_leads(files)
    return status_of(files, ledger)


def lead_files_known_to(ledger: Committed, settings: Settings) -> list[LeadFile]:
    """The files of the `paths` setting, and any other that has been verified by name."""
    known = [settings.root / label for label in ledger.entries if (settings.root / label).is_file()]
    return read_lead_files(settings, [*lead_paths(settings), *known])


def status_of(files: Sequence[LeadFile], ledger: Committed) -> LedgerStatus:
    memory = _Memory(ledger)
    by_file = {}
    for file in files:
        own = ledger.entries.get(file.label, {})
        edits = pair_edits([entry.claim for entry in own.values()], [lead.claim for lead in file.leads])
        by_file[file.label] = [_item(lead, own.get(lead.key), edits.get(lead.key), memory) for lead in file.leads]
    return LedgerStatus(files, by_file, ledger)


def _item(lead: Lead, entry: Entry | None, former: Claim | None, memory: _Memory) -> LeadStatus:
    if entry and entry.flaw:
        reason, detail = Reason.TAMPERED, f"Its ledger line was edited by hand: {entry.flaw}."
    elif entry and entry.claim == lead.claim:
        return LeadStatus(lead, entry.effective, entry, tuple(memory.remarks(lead, entry)))
    elif former := entry.claim if entry else former:
        reason, detail = Reason.CHANGED, f"It has changed since it was checked as “{former.describe()}”."
    else:
        reason, detail = Reason.NEW, "It has not been checked yet."
    result = Result(Verdict.UNCHECKED, reason, checks=(Check(Field.LEAD, Outcome.UNKNOWN, detail, reason),))
    return LeadStatus(lead, result, None, tuple(memory.remarks(lead, None)))


def pair_edits(before: Iterable[Claim], after: Iterable[Claim]) -> dict[str, Claim]:
    """For each new claim that is an edit of one that has gone (same name, or else same identifier), that one."""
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


class _Memory:
    """What the other lead files, and the past, say about a lead."""

    def __init__(self, ledger: Committed) -> None:
        self._rejections: dict[str, dict[str, str]] = defaultdict(dict)
        self._listed: dict[str, str] = {}
        self._verified: dict[str, str] = {}
        entries = [entry for entry in (*ledger.all(), *ledger.retired) if not entry.flaw]
        for entry in entries:
            if entry.effective.verdict is not Verdict.REJECTED and not entry.history:
                continue
            for past in (*entry.history, *([entry.as_past()] if entry.effective.verdict is Verdict.REJECTED else ())):
                if past.verdict == Verdict.REJECTED and past.reason != Reason.LISTED:
                    self._rejections[past.key][entry.file] = f"{past.reason}, {past.day}"
            if entry.effective.reason == Reason.LISTED:
                self._listed[spelling_key(entry.claim.name)] = entry.file
        for entry in ledger.all() if self._listed else ():
            if entry.effective.verdict is Verdict.VERIFIED and not entry.flaw:
                self._verified |= {spelling_key(name): entry.file for name in (entry.claim.name, *entry.claim.aliases)}

    def remarks(self, lead: Lead, entry: Entry | None) -> Iterable[str]:
        file, verdict = lead.occurrences[0].file, entry.effective.verdict if entry else None
        for other, why in self._rejections.get(lead.key, {}).items():
            if other != file and verdict is not Verdict.VERIFIED:
                yield f"The same claim was already rejected in {other} ({why})."
        name = spelling_key(lead.claim.name) if self._listed else ""
        if name and entry and entry.effective.reason == Reason.LISTED and name in self._verified:
            yield f"Conflict: this name is listed as rejected here, and verified in {self._verified[name]}."
        elif name and verdict is Verdict.VERIFIED and name in self._listed:
            yield f"Conflict: this name is verified here, and listed as rejected in {self._listed[name]}."
        if not entry:
            return
        decision = entry.decision
        is_overtaken = (
            decision and decision.over != entry.machine_verdict and entry.result.verdict is not Verdict.UNCHECKED
        )
        if decision and is_overtaken and entry.result.verdict is not entry.effective.verdict:
            yield f"{decision.who}'s decision stands, but the sources' answer has since become {entry.machine_verdict}."
        elif (
            not decision
            and entry.decisions
            and entry.decisions[-1].action != Action.UNDO
            and verdict is not Verdict.VERIFIED
        ):
            yield f"A decision has lapsed, because the claim changed. {entry.decisions[-1].describe()}"
