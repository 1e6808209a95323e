"""From what was known and what was just found to each lead's next ledger line."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from leadcheck.ledger.entry import Entry, all_decisions
from leadcheck.ledger.status import pair_edits
from leadcheck.ledger.store import Ledger
from leadcheck.match.decide import RULES
from leadcheck.model import Basis, Lead, LeadFile, Reason, Result, Verdict

if TYPE_CHECKING:
    from leadcheck.model import Judgement


class Promoter:
    """What the ledger has on the leads of a run, from whichever file: a claim is judged and decided once."""

    def __init__(self, ledger: Ledger, files: Sequence[LeadFile], fresh_since: str) -> None:
        self._own, self._fresh_since = ledger.committed.entries, fresh_since
        self._by_key: dict[str, list[Entry]] = defaultdict(list)
        for entry in (*ledger.committed.all(), *ledger.committed.retired):
            if not entry.flaw:
                self._by_key[entry.key].append(entry)
        for entry in ledger.remembered({lead.key for file in files for lead in file.leads} - self._by_key.keys()):
            self._by_key[entry.key].append(entry)

    def prior(self, lead: Lead) -> Entry | None:
        entries = [entry for entry in self._by_key.get(lead.key, ()) if entry.claim == lead.claim]
        file = lead.occurrences[0].file
        return max(entries, key=lambda entry: (entry.file == file, self._is_settled(entry)), default=None)

    def _is_settled(self, entry: Entry) -> bool:
        return not entry.result.provisional and entry.rules == RULES and entry.result.checked >= self._fresh_since

    def is_open(self, lead: Lead) -> bool:
        prior = self.prior(lead)
        return not prior or not self._is_settled(prior) or prior.notes != lead.notes

    def entries(self, file: LeadFile, judged: Mapping[Lead, Judgement]) -> list[Entry]:
        own = self._own.get(file.label, {})
        edits = pair_edits([e.claim for e in own.values() if not e.flaw], [lead.claim for lead in file.leads])
        former = {key: own[claim.key] for key, claim in edits.items()}
        return [self._entry(lead, former.get(lead.key), judged.get(lead)) for lead in file.leads]

    def _entry(self, lead: Lead, former: Entry | None, judgement: Judgement | None) -> Entry:
        place, prior = lead.occurrences[0], self.prior(lead)
        relatives = self._by_key.get(lead.key, [])
        is_in_place = prior and (prior.file, prior.section) == (place.file, place.section)
        if prior and is_in_place and not (judgement or former or relatives[1:]):
            return prior
        former = former or (None if prior else next(iter(relatives), None))
        if prior and not (judgement and self._replaces(judgement, prior, lead)):
            entry = prior
        else:
            assert judgement, "a lead with no prior entry is always judged"
            entry = _succeeding(prior, Entry(place.file, lead.claim, judgement.result, notes=lead.notes))
        history = (*former.history, former.as_past(), *entry.history) if former else entry.history
        moved = replace(
            entry,
            file=place.file,
            section=place.section,
            history=tuple(dict.fromkeys(past for past in history if past.verdict != Verdict.UNCHECKED)),
            decisions=all_decisions([*relatives, *filter(None, [former])]),
        )
        return prior if prior and moved == prior else moved

    def _replaces(self, judgement: Judgement, prior: Entry, lead: Lead) -> bool:
        """An outage never undoes what a source once said."""
        old, new = prior.result, judgement.result
        if new.verdict is Verdict.UNCHECKED:
            return old.verdict is Verdict.UNCHECKED and old.reason != new.reason
        if not old.provisional or (old.verdict is Verdict.VERIFIED and old.basis is Basis.PRIMARY):
            is_second_hand = new.basis is Basis.CATALOG or (judgement.is_degraded and new.provisional)
            is_news = new.verdict is Verdict.REJECTED and new.reason in (Reason.WITHDRAWN, Reason.RETRACTED)
            if is_second_hand and not (is_news and new.basis is Basis.PRIMARY):
                return prior.notes != lead.notes and new.verdict is old.verdict and new.basis is old.basis
            if judgement.is_degraded and new.verdict is old.verdict and self._is_settled(prior):
                return prior.notes != lead.notes
        is_same = replace(new, checked=old.checked) == old and prior.notes == lead.notes and prior.rules == RULES
        return not is_same or (old.checked < self._fresh_since and new.checked > old.checked and not new.provisional)


def _succeeding(prior: Entry | None, entry: Entry) -> Entry:
    if not prior:
        return entry
    is_same_record = prior.result.record == entry.result.record
    is_turn = _gist(prior.result) != _gist(entry.result)
    history = (*prior.history, replace(prior, decisions=()).as_past()) if is_turn else prior.history
    return replace(entry, history=history, figures=prior.figures if is_same_record else ())


def _gist(result: Result) -> tuple[object, ...]:
    return result.verdict, result.reason, result.basis
