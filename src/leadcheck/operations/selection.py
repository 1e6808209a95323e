"""Which leads a decision is on: those that a person names, or those with one reason that can be decided unseen."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from leadcheck.errors import LeadcheckError
from leadcheck.ledger.entry import Entry
from leadcheck.ledger.status import LeadStatus, LedgerStatus
from leadcheck.model import Action, Reason, Status, Verdict


class Selection(NamedTuple):
    """The leads to decide, and those that have the reason too but are left alone, each with the cause."""

    chosen: list[LeadStatus]
    left: list[tuple[LeadStatus, str]]


def by_keys(status: LedgerStatus, keys: Sequence[str]) -> Selection:
    """The leads that these keys name, each once. The error names every key that fits no lead, or several."""
    chosen, faults = {}, []
    for key in keys:
        try:
            item = status.find(key)
            chosen[item.lead.key] = item
        except LeadcheckError as error:
            faults.append(str(error))
    if faults:
        raise LeadcheckError(". ".join(faults))
    return Selection(list(chosen.values()), [])


def by_reason(status: LedgerStatus, name: str, action: Action, who: str) -> Selection:
    """The leads with a reason, which for a decided lead may also be the one that it had before."""
    known = [reason.value for reason in Reason if reason]
    if name not in known:
        raise LeadcheckError(f"`{name}` is not a reason; the reasons are: {', '.join(sorted(known))}")
    selection = Selection([], [])
    for item in status.items:
        if name not in (item.result.reason, item.entry and item.entry.result.reason):
            continue
        if cause := cause_to_leave(item.entry, action, who):
            selection.left.append((item, cause))
        else:
            selection.chosen.append(item)
    if not (selection.chosen or selection.left):
        counts = Counter(item.result.reason for item in status.items)
        present = ", ".join(f"{reason} ({number:,})" for reason, number in counts.most_common())
        raise LeadcheckError(f"no lead has the reason `{name}`; the leads have: {present}")
    return selection


def cause_to_leave(entry: Entry | None, action: Action, who: str) -> str:
    """Why a lead must be named to be decided in this way, or ""."""
    if not entry:
        return "It has no verdict yet."
    decision, result = entry.decision, entry.result
    if action == Action.UNDO:
        if not decision:
            return "There is no decision on it."
        return "" if decision.who == who else f"The decision is another person's. {decision.describe()}"
    if decision:
        return f"It is decided already. {decision.describe()}"
    if result.verdict is Verdict.VERIFIED:
        return "The sources verify it."
    if result.verdict is Verdict.UNCHECKED:
        return "No source has answered for it yet."
    if action == Action.ACCEPT:
        return _cause_not_to_accept(entry)
    is_doubt_from_outage = result.verdict is Verdict.REVIEW and result.provisional
    return "A source that may have it did not answer." if is_doubt_from_outage else ""


def _cause_not_to_accept(entry: Entry) -> str:
    """Why it is not plain which work to accept, or that the work may be accepted; or ""."""
    result = entry.result
    is_listed = result.reason == Reason.LISTED
    if result.verdict is Verdict.REJECTED and not is_listed:
        return f"The sources contradict it. {result.why}"
    names_its_work = bool(entry.claim.locator) and not is_listed
    work = result.record if names_its_work else result.record or result.suggestion
    if not (work or names_its_work):
        return "No source was found for it."
    if not names_its_work and len(result.choices) > 1:
        return f"It has {len(result.choices)} candidates."
    if work and work.status in (Status.RETRACTED, Status.WITHDRAWN):
        return f"{work.describe()} was {work.status}."
    return ""
