"""The standing for a terminal: what needs attention first, then the counts and the next command."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from leadcheck.ledger.history import Change
from leadcheck.ledger.status import LeadStatus, LedgerStatus
from leadcheck.model import Basis, LeadFile, Outcome, Reason, Verdict
from leadcheck.report.screen import LOOKS, Screen, text_of
from leadcheck.report.wordiff import claimed_and_found
from leadcheck.text.display import count, shorten

IN_FULL = 3  # leads shown with their evidence, and
IN_BRIEF = 6  # with a line each, so that the summary fits a screen


def headline(screen: Screen, item: LeadStatus) -> None:
    mark, colour = LOOKS[item.result.verdict]
    claim = shorten(item.lead.claim.describe(), 200)
    screen.line((claim, "bold"), "  ", (item.result.reason, colour), lead_in=(f"{mark} ", f"bold {colour}"))


def show_item(screen: Screen, item: LeadStatus) -> None:
    result = item.result
    headline(screen, item)
    screen.field("at", f"{item.place}  {item.lead.key}")
    if result.deciding:
        screen.field("why", result.deciding.detail)
    if pair := claimed_and_found(result):
        screen.field("found", screen.diff(*pair))
    if result.correction:
        screen.field("fix", screen.diff(item.lead.claim.describe(), result.correction.describe()))
    elif shown := result.suggestion or result.record:
        screen.field("see", shown.url)
    for warning in item.warnings:
        screen.field("note", (warning, "yellow"))


def _brief(screen: Screen, item: LeadStatus, remark: str = "") -> None:
    mark, colour = LOOKS[item.result.verdict] if not remark else ("!", "yellow")
    suggestion = f" → {item.result.suggestion.locator}" if item.result.suggestion else ""
    said = remark or item.result.reason + suggestion.replace("https://", "")
    screen.line((shorten(item.lead.name, 40), "bold"), f"  {said}  ", (item.place, "dim"), lead_in=(f"{mark} ", colour))


def show_status(
    screen: Screen,
    status: LedgerStatus,
    *,
    everything: bool = False,
    changes: Sequence[Change] = (),
    chapters: Sequence[str] = (),
) -> None:
    items = status.items
    rejected = [item for item in items if item.result.verdict is Verdict.REJECTED and not item.is_acknowledged]
    in_review, unchecked = (
        [i for i in items if i.result.verdict is each] for each in (Verdict.REVIEW, Verdict.UNCHECKED)
    )
    needing = [*rejected, *in_review, *unchecked]
    if everything:
        for item in [*needing, *(item for item in items if item.is_settled)]:
            show_item(screen, item)
    else:
        _show_attention(
            screen, [*rejected, *in_review], needing if len(unchecked) <= IN_BRIEF else [*rejected, *in_review]
        )
        _show_unchecked(screen, unchecked if len(unchecked) > IN_BRIEF else [])
        _show_remarks(screen, items)
    if needing or everything:
        screen.console.print()
    _show_counts(screen, status, changes)
    _show_next(screen, rejected, in_review, unchecked, items, chapters)


def _show_attention(screen: Screen, disputed: list[LeadStatus], listed: list[LeadStatus]) -> None:
    in_full = (
        listed if len(listed) <= IN_FULL else [i for i in disputed if i.result.verdict is Verdict.REJECTED][:IN_FULL]
    )
    for item in in_full:
        show_item(screen, item)
    rest = listed[len(in_full) :]
    room = IN_BRIEF + 2 * (IN_FULL - len(in_full))
    for item in rest[:room]:
        _brief(screen, item)
        for remark in item.remarks:
            screen.line((remark, "yellow"), indent=2)
    if (hidden := len(rest) - room) > 0:
        screen.line((f"… and {hidden:,} more: `leadcheck report --all` shows them.", "dim"))


def _show_unchecked(screen: Screen, unchecked: list[LeadStatus]) -> None:
    if unchecked:
        reasons = ", ".join(dict.fromkeys(item.result.reason for item in unchecked))
        names = shorten(", ".join(item.lead.name for item in unchecked[:20]), 100)
        screen.line(f"{count(len(unchecked), 'lead')} unchecked ({reasons}): {names}", lead_in=("· ", "blue"))


def _show_remarks(screen: Screen, items: Sequence[LeadStatus]) -> None:
    reinstatable = [item for item in items if item.result.reason == Reason.LISTED and item.result.suggestion]
    if reinstatable:
        names = shorten(", ".join(item.lead.name for item in reinstatable), 200)
        screen.line(
            f"Listed as rejected, but real, so they can be reinstated with `leadcheck accept`: {names}",
            lead_in=("! ", "yellow"),
        )
    settled = [item for item in items if item.is_settled]
    remarks = [
        (item, remark)
        for item in settled
        for remark in item.warnings
        if not remark.startswith("A source exists") and remark not in [note.detail for note in item.result.notes]
    ]
    for item, remark in remarks[:IN_BRIEF]:
        _brief(screen, item, remark)
    if missing := [item for item in settled for note in item.result.notes if note.outcome is Outcome.WARN]:
        names = shorten(", ".join(dict.fromkeys(item.lead.name for item in missing)), 120)
        screen.line(f"{count(len(missing), 'term')} of notes not found in the paper: {names}", lead_in=("! ", "yellow"))


def _show_counts(screen: Screen, status: LedgerStatus, changes: Sequence[Change]) -> None:
    counts = [
        text_of((f"{number:,} {verdict}", LOOKS[Verdict(verdict)][1] if number else "dim"))
        for verdict, number in status.summary.items()
    ]
    screen.line((f"{count(len(status.items), 'lead')}: ", "bold"), text_of(", ").join(counts))
    bases = Counter(item.result.basis for item in status.items)
    told = {Basis.CATALOG: "from a local catalog, until a run with a network", Basis.HUMAN: "decided by a person"}
    if others := [f"{bases[basis]:,} {how}" for basis, how in told.items() if bases[basis]]:
        screen.line(("Basis: " + "; ".join(others) + ".", "dim"))
    if changes:
        kinds = ", ".join(f"{number:,} {kind}" for kind, number in Counter(change.kind for change in changes).items())
        screen.line((f"In this run: {kinds} (`leadcheck diff`).", "dim"))


def _show_next(
    screen: Screen,
    rejected: list[LeadStatus],
    in_review: list[LeadStatus],
    unchecked: list[LeadStatus],
    items: list[LeadStatus],
    chapters: Sequence[str],
) -> None:
    steps = [(f"leadcheck gate --doc {chapters[0]}", "checks the chapter")] if chapters else []
    if fixable := sum(bool(item.result.correction) for item in items):
        steps.append(("leadcheck fix --write", f"applies {count(fixable, 'correction')}"))
    if open_leads := len(in_review) + sum(not item.result.correction for item in rejected):
        steps.append(("leadcheck review", f"walks through {count(open_leads, 'open lead')}"))
    if unchecked:
        steps.append(("leadcheck verify", f"tries again for {count(len(unchecked), 'lead')}"))
    steps = steps or [("leadcheck gate", "holds CI to this ledger")]
    for place, (command, purpose) in enumerate(steps):
        screen.line(
            (command.ljust(max(len(each) for each, _ in steps) + 2), "cyan"),
            purpose,
            lead_in="      " if place else "Next: ",
        )


def show_parsed(screen: Screen, files: Sequence[LeadFile]) -> None:
    """What became of every line. Lines with the same fate in a row are told together."""
    for file in files:
        screen.line((file.label, "bold"), f": {count(len(file.leads), 'lead')}")
        starting: dict[int, list[str]] = {}
        for lead in file.leads:
            claim = lead.claim
            marks = [claim.unreadable, "listed as rejected" * claim.listed, "name inferred" * claim.inferred]
            marks += [
                f"feature of {claim.parent_name}" if claim.parent_name else "",
                *(f"note: {note}" for note in lead.notes),
            ]
            said = claim.describe() + "".join(f"  ({shorten(mark, 60)})" for mark in marks if mark)
            for place in lead.occurrences:
                starting.setdefault(place.line, []).append(said)
        runs: list[tuple[int, int, str]] = []
        for line, fate in file.fates.items():
            if runs and runs[-1][2] == fate and line not in starting:
                runs[-1] = (runs[-1][0], line, fate)
            else:
                runs.append((line, line, fate))
        for first, last, fate in runs:
            span = (f"{first if first == last else f'{first}–{last}':>11}  ", "dim")
            for said in starting.get(first, ()):
                screen.line(said, lead_in=span)
            if first not in starting:
                screen.line((fate if fate != "lead" else "part of a lead", "dim"), lead_in=span)
