"""Remarks on a lead from beyond its own verdict, and the links between lead files that such remarks make."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from leadcheck.ledger.committed import Committed
from leadcheck.ledger.entry import Decision, Entry
from leadcheck.model import Action, Lead, Reason, Verdict
from leadcheck.text.normalise import spelling_key
from leadcheck.workspace.commands import command_to_decide

_DROPPED_IN_FULL = 10  # decisions; the rest are only named


class Remarks:
    """What the other lead files, and the past, say about a lead.

    Whatever this class looks up in another file must be one of the `Links`, or a cached result would miss it.
    """

    def __init__(self, ledger: Committed) -> None:
        self._rejections: dict[str, dict[str, str]] = defaultdict(dict)  # the reason and day, by key, then file
        self._listed_in: dict[str, str] = {}  # a file that lists the name as rejected, by name
        self._verified_in: dict[str, str] = {}
        current = _trusted(ledger.all())
        for entry in (*current, *_trusted(ledger.retired)):
            is_rejected = entry.effective.verdict is Verdict.REJECTED
            for past in (*entry.history, entry.as_past()) if is_rejected else entry.history:
                if past.verdict == Verdict.REJECTED and past.reason != Reason.LISTED:
                    self._rejections[past.key][entry.file] = f"{past.reason}, {past.day}"
            if entry.effective.reason == Reason.LISTED:
                self._listed_in[spelling_key(entry.claim.name)] = entry.file
        for entry in current if self._listed_in else ():
            if entry.effective.verdict is Verdict.VERIFIED:
                for name in (entry.claim.name, *entry.claim.aliases):
                    self._verified_in[spelling_key(name)] = entry.file

    def about(self, lead: Lead, entry: Entry | None) -> tuple[str, ...]:
        """The remarks on a lead. `entry` is its ledger line, if it has a valid one."""
        remarks: list[str] = []
        if not entry or entry.effective.verdict is not Verdict.VERIFIED:
            remarks += self._earlier_rejections(lead)
        if entry:
            remarks += filter(None, (self._name_conflict(entry), _remark_on_decision(entry)))
        return tuple(remarks)

    def _earlier_rejections(self, lead: Lead) -> Iterator[str]:
        for file, why in self._rejections.get(lead.key, {}).items():
            if file != lead.occurrences[0].file:
                yield f"The same claim was already rejected in {file} ({why})."

    def _name_conflict(self, entry: Entry) -> str:
        name = spelling_key(entry.claim.name) if self._listed_in else ""
        if not name:
            return ""
        if entry.effective.reason == Reason.LISTED and name in self._verified_in:
            return f"Conflict: this name is listed as rejected here, and verified in {self._verified_in[name]}."
        if entry.effective.verdict is Verdict.VERIFIED and name in self._listed_in:
            return f"Conflict: this name is verified here, and listed as rejected in {self._listed_in[name]}."
        return ""


def _trusted(entries: Iterable[Entry]) -> list[Entry]:
    """The entries that nobody edited by hand, sorted so that no remark depends on the order they were read in."""
    return sorted((entry for entry in entries if not entry.flaw), key=lambda entry: (entry.file, entry.key))


def _remark_on_decision(entry: Entry) -> str:
    """Says that the sources now disagree with the decision in force, or that the last decision has lapsed."""
    if decision := entry.decision:
        # A better reading may find a further fault that leaves the verdict and its reason as they were.
        has_new_fault = decision.carried_from and Counter(entry.objections) - Counter(decision.overruled)
        has_changed = decision.over != entry.machine_verdict or has_new_fault
        has_new_answer = has_changed and entry.result.verdict is not Verdict.UNCHECKED
        if has_new_answer and entry.result.verdict is not entry.effective.verdict:
            now = entry.machine_verdict
            return f"{decision.who}'s decision stands, but the sources' answer has since become {now}."
        return ""
    has_lapsed = entry.decisions and entry.decisions[-1].action != Action.UNDO
    if has_lapsed and entry.effective.verdict is not Verdict.VERIFIED:
        return f"A decision has lapsed, because the claim changed. {entry.decisions[-1].describe()}"
    return ""


def notices_of_dropped(decisions: Mapping[str, Decision]) -> list[str]:
    """Tells of decisions, by key, that the database has and the committed files lack, so none is lost in silence."""
    keys = list(decisions)
    notices = [
        f"{key}: a decision made on this machine is not in verified/ or rejected/, so it does not count "
        f"({decisions[key].describe().rstrip('.')}). To keep it, restore those files with git or run "
        f"`{command_to_decide(decisions[key].action, key)}` again"
        for key in keys[:_DROPPED_IN_FULL]
    ]
    if rest := keys[_DROPPED_IN_FULL:]:
        notices.append(f"The same goes for {', '.join(rest)}")
    return notices


@dataclass(frozen=True)
class Links:
    """All by which some leads can affect the ledger lines or the remarks of others."""

    keys: frozenset[str]  # of the claims, now and in their history: one key shares a result, decisions and rejections
    names: frozenset[str]
    listed_names: frozenset[str]  # those listed as rejected, which conflict with the same name anywhere

    @classmethod
    def of(cls, leads: Iterable[Lead], entries: Iterable[Entry]) -> Links:
        """The links of these leads and ledger lines."""
        claims = {lead.claim.fingerprint: lead.claim for lead in leads}
        former_keys: set[str] = set()
        for entry in entries:
            claims[entry.claim.fingerprint] = entry.claim
            former_keys.update(past.key for past in entry.history)
        names = (name for claim in claims.values() for name in (claim.name, *claim.aliases))
        return cls(
            frozenset(former_keys | {claim.key for claim in claims.values()}),
            frozenset(map(spelling_key, names)),
            frozenset(spelling_key(claim.name) for claim in claims.values() if claim.listed),
        )

    @classmethod
    def union(cls, several: list[Links]) -> Links:
        """The links of several files taken together."""
        return cls(
            frozenset(key for each in several for key in each.keys),
            frozenset(name for each in several for name in each.names),
            frozenset(name for each in several for name in each.listed_names),
        )

    def reach(self, other: Links) -> bool:
        """Whether either set of leads can affect the other."""
        return bool(self.keys & other.keys or self.names & other.listed_names or self.listed_names & other.names)


def linked_groups(links: Mapping[str, Links]) -> list[list[str]]:
    """Parts the lead files into groups that can't affect each other. Each group keeps the order of `links`."""
    listed_names = {name for own in links.values() for name in own.listed_names}
    group_of = {label: [label] for label in links}
    first_file_with: dict[str, str] = {}
    for label, own in links.items():
        for shared in own.keys | (own.names & listed_names):
            ours, theirs = group_of[label], group_of[first_file_with.setdefault(shared, label)]
            if ours is not theirs:
                theirs += ours
                group_of |= dict.fromkeys(ours, theirs)
    groups: dict[str, list[str]] = defaultdict(list)
    for label in links:
        groups[group_of[label][0]].append(label)
    return list(groups.values())
