"""From what was known and what was just found to each lead's next ledger line."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from leadcheck.biblio.cited_work import is_publication_unknown, with_known_publication
from leadcheck.ledger.carry_over import Inheritance, carry_over
from leadcheck.ledger.entry import Entry, all_decisions, distinct_decisions
from leadcheck.ledger.item_words import ItemWords
from leadcheck.ledger.status import pair_edits
from leadcheck.match.decide import RULES
from leadcheck.model import Basis, Claim, Judgement, Lead, LeadFile, Reason, Result, Verdict
from leadcheck.reading import READER

if TYPE_CHECKING:
    from leadcheck.ledger.store import Ledger


class Promoter:
    """Works out each lead's next ledger line from what any file's ledger has on it, so a claim is judged only once."""

    def __init__(self, ledger: Ledger, files: Sequence[LeadFile], fresh_since: str) -> None:
        self._ledger, self._files = ledger, files
        self._by_file, self._fresh_since = ledger.committed.entries, fresh_since
        self._by_key: dict[str, list[Entry]] = defaultdict(list)
        for entry in (*ledger.committed.all(), *ledger.committed.retired):
            if not entry.flaw:
                self._by_key[entry.key].append(entry)
        uncommitted = {lead.key for file in files for lead in file.leads} - self._by_key.keys()
        for entry in ledger.stored_results(uncommitted):
            self._by_key[entry.key].append(entry)

    @cached_property
    def inheritances(self) -> dict[Claim, Inheritance]:
        """What each claim takes over from the decided claims that the same words were read as before."""
        return carry_over(self._ledger, self._files)

    def relatives(self, lead: Lead) -> list[Entry]:
        """The known entries that have the lead's key, from whichever file."""
        return self._by_key.get(lead.key, [])

    def prior(self, lead: Lead) -> Entry | None:
        """The best known entry for the lead's claim: its own file's, else one that is still current."""
        file = lead.occurrences[0].file
        entries = [entry for entry in self.relatives(lead) if entry.claim == lead.claim]
        return max(entries, key=lambda entry: (entry.file == file, is_current(entry, self._fresh_since)), default=None)

    def is_open(self, lead: Lead) -> bool:
        """Whether the lead has to be judged in this run."""
        prior = self.prior(lead)
        if not prior or not is_current(prior, self._fresh_since):
            return True
        return prior.notes != lead.notes or is_publication_unknown(prior.result)

    def is_finished(self, file: LeadFile) -> bool:
        """Whether a run would neither judge a lead of the file nor change its ledger."""
        if any(map(self.is_open, file.leads)):
            return False
        return {entry.key: entry for entry in self.entries(file, {})} == self._by_file.get(file.label, {})

    def entries(self, file: LeadFile, judged: Mapping[Lead, Judgement]) -> list[Entry]:
        """The file's next ledger, in the order of its leads. Every open lead must be in `judged`."""
        own = self._by_file.get(file.label, {})
        edits = pair_edits([e.claim for e in own.values() if not e.flaw], [lead.claim for lead in file.leads])
        former = {key: own[claim.key] for key, claim in edits.items()}
        words = ItemWords(file)
        entries = ((lead, self._entry(lead, former.get(lead.key), judged.get(lead))) for lead in file.leads)
        return [_bound(_with_chapters(entry, lead), lead, words) for lead, entry in entries]

    def _entry(self, lead: Lead, former: Entry | None, judgement: Judgement | None) -> Entry:
        """The lead's next entry. `former` is the entry of the claim that the lead was edited from."""
        place, prior, relatives = lead.occurrences[0], self.prior(lead), self.relatives(lead)
        inherited = self.inheritances.get(lead.claim, Inheritance())
        has_news = judgement or former or inherited.sources or len(relatives) > 1
        if prior and not has_news and (prior.file, prior.section) == (place.file, place.section):
            return prior
        if relatives and not prior and not former:
            former = relatives[0]  # the same key on another claim: a feature whose parent came or went
        entry = self._with_best_result(lead, prior, judgement)
        entry = _with_attachment_of(former, entry) if former else entry
        formers = [former] if former and former not in inherited.sources else []
        history = (
            *(past for each in formers for past in (*each.history, each.as_past())),
            *inherited.history,
            *entry.history,
        )
        decisions = all_decisions([*relatives, *formers, *inherited.sources])
        return replace(
            entry,
            file=place.file,
            section=place.section,
            history=tuple(dict.fromkeys(past for past in history if past.verdict != Verdict.UNCHECKED)),
            decisions=distinct_decisions((*decisions, *inherited.decisions)),
        )

    def _with_best_result(self, lead: Lead, prior: Entry | None, judgement: Judgement | None) -> Entry:
        if prior and not (judgement and should_replace(prior, judgement, lead.notes, self._fresh_since)):
            return prior
        assert judgement, "a lead with no prior entry is always judged"
        entry = Entry(lead.occurrences[0].file, lead.claim, judgement.result, notes=lead.notes)
        return _succeeding(prior, entry) if prior else entry


def _with_chapters(entry: Entry, lead: Lead) -> Entry:
    """The entry as the lead's own, also where it was taken over from another file or chapter."""
    return entry if entry.chapters == lead.chapters else replace(entry, chapters=lead.chapters)


def _bound(entry: Entry, lead: Lead, words: ItemWords) -> Entry:
    """The entry with its decision bound to the words that the lead has now. An earlier reader's line stays as it is."""
    decision = entry.decision
    if not decision or entry.reader < READER:
        return entry
    bound = words.bind(decision, lead)
    return replace(entry, decisions=tuple(bound if each is decision else each for each in entry.decisions))


def _is_outdated(entry: Entry) -> bool:
    """Whether the entry was made by other rules or another reader than today's."""
    return (entry.rules, entry.reader) != (RULES, READER)


def is_current(entry: Entry, fresh_since: str) -> bool:
    """Whether the entry's result is final, was reached by today's rules, and has not expired."""
    return not entry.result.provisional and not _is_outdated(entry) and entry.result.checked >= fresh_since


def should_replace(prior: Entry, judgement: Judgement, notes: tuple[str, ...], fresh_since: str) -> bool:
    """Whether a new judgement takes the place of the prior entry's result. `notes` are the lead's notes now.

    An outage never undoes what a source once said, and a run that learns nothing changes no byte.
    """
    old, new = prior.result, judgement.result
    has_new_notes = prior.notes != notes

    # Without an answer there is nothing to record, except a new reason why a lead is still unchecked.
    if new.verdict is Verdict.UNCHECKED:
        return old.verdict is Verdict.UNCHECKED and old.reason != new.reason

    # Weaker evidence may bring the checks of changed notes, but may not change a firm verdict.
    if _is_firm(old) and _is_second_hand(judgement) and not _is_taken_back_by_issuer(new):
        return has_new_notes and (new.verdict, new.basis) == (old.verdict, old.basis)

    # The same verdict from fewer sources adds nothing to one that is still current.
    if judgement.is_degraded and new.verdict is old.verdict and is_current(prior, fresh_since):
        return has_new_notes

    if has_new_notes or _is_outdated(prior) or replace(new, checked=old.checked) != old:
        return True

    # Only the day differs, and it moves only when the old evidence has expired.
    return old.checked < fresh_since and new.checked > old.checked and not new.provisional


def _is_firm(result: Result) -> bool:
    """Whether the result is final, or is at least a primary source's confirmation."""
    return not result.provisional or (result.verdict is Verdict.VERIFIED and result.basis is Basis.PRIMARY)


def _is_second_hand(judgement: Judgement) -> bool:
    """Whether the result comes from a catalog, or lacks the answer of a source that was down."""
    return judgement.result.basis is Basis.CATALOG or (judgement.is_degraded and judgement.result.provisional)


def _is_taken_back_by_issuer(result: Result) -> bool:
    """Whether a primary source says that the work was withdrawn or retracted, which no other source can undo."""
    is_taken_back = result.verdict is Verdict.REJECTED and result.reason in (Reason.WITHDRAWN, Reason.RETRACTED)
    return is_taken_back and result.basis is Basis.PRIMARY


def _succeeding(prior: Entry, entry: Entry) -> Entry:
    """The new entry with the prior one's history, and with its evidence and its publication if the work is the same."""
    old, new = prior.result, entry.result
    history = prior.history
    if (old.verdict, old.reason, old.basis) != (new.verdict, new.reason, new.basis):
        history = (*history, replace(prior, decisions=()).as_past())
    if old.record != new.record:
        return _with_attachment_of(prior, replace(entry, history=history))
    return replace(entry, result=with_known_publication(new, old), history=history).with_evidence_of(prior)


def _with_attachment_of(earlier: Entry, entry: Entry) -> Entry:
    """The entry with an earlier one's PDF and what was read from it, which no source could give again.

    The PDF counts only while the lead's work has its title.
    """
    return entry.with_evidence_of(earlier) if earlier.attachment and not entry.attachment else entry
