"""What `accept`, `reject`, `undo` and `review` did, for a terminal."""

from __future__ import annotations

from typing import TYPE_CHECKING

from leadcheck.ledger.status import LeadStatus
from leadcheck.model import Action, Verdict
from leadcheck.operations.selection import Selection
from leadcheck.report.screen import Screen
from leadcheck.report.terminal import headline, show_item
from leadcheck.report.trail import show_checks
from leadcheck.text.display import count

if TYPE_CHECKING:
    from leadcheck.operations.sourcing.trial import Trial

_DONE = {Action.ACCEPT: "Accepted", Action.REJECT: "Rejected", Action.UNDO: "Took back the decision on"}
_PLANNED = {
    Action.ACCEPT: "Would accept",
    Action.REJECT: "Would reject",
    Action.UNDO: "Would take back the decision on",
}
_ON_YOUR_WORD = "`a` accepts it on your own word, in the ledger alone."
_NOT_WRITTEN = {
    Verdict.REJECTED: "With it the lead would be rejected.",
    Verdict.REVIEW: f"The sources leave a doubt. {_ON_YOUR_WORD}",
    Verdict.UNCHECKED: f"A source did not answer, which is no verdict. `u` and Enter try again; {_ON_YOUR_WORD}",
    Verdict.VERIFIED: f"The lead verifies without it, and no source ties it to the work. {_ON_YOUR_WORD}",
}


def show_decided(screen: Screen, selection: Selection, action: Action, *, is_by_reason: bool, dry_run: bool) -> None:
    """Prints every lead that was decided, every one that was left alone, and how many of each there are."""
    chosen, left = selection
    if len(chosen) == 1 and not (is_by_reason or dry_run):
        show_item(screen, chosen[0])
        return
    for item in chosen:
        _show_in_list(screen, item, action)
    if left:
        screen.heading(f"Left alone; to {action} one of these, give its key")
    for item, cause in left:
        screen.line((item.lead.key, "bold"), f"  {cause}  ", (item.place, "dim"), lead_in="· ")
    done = (_PLANNED if dry_run else _DONE)[action]
    screen.heading(f"{done} {count(len(chosen), 'lead')}" + (f"; left {len(left):,} alone." if left else "."))


def _show_in_list(screen: Screen, item: LeadStatus, action: Action) -> None:
    """Prints a lead with the verdict that was overruled and the work that was accepted, so that a wrong one shows."""
    headline(screen, item)
    screen.field("at", f"{item.place}  {item.lead.key}")
    if action == Action.ACCEPT and item.entry and (work := item.result.record):
        machine = item.entry.result
        screen.field("was", f"{machine.verdict} ({machine.reason}). {machine.why}")
        screen.field("work", " · ".join(filter(None, (work.title, work.url))))
    for remark in item.remarks:
        screen.field("note", (remark, "yellow"))


def show_unwritten(screen: Screen, trial: Trial) -> None:
    """Prints the evidence on a given URL or ID, why it was not written, and what the reviewer can do."""
    screen.console.print()
    headline(screen, trial.item)
    show_checks(screen, trial.item.result)
    if trial.is_borne_out:
        causes = "; ".join(trial.unwritable)
        advice = f"It verifies, but {causes}. Write it there by hand, or press `a` to record it in the ledger alone."
    else:
        advice = _NOT_WRITTEN[trial.item.result.verdict]
    screen.line(("Not written. ", "bold yellow"), advice)
