"""One lead's story, for a terminal."""

from __future__ import annotations

from collections.abc import Sequence

from leadcheck.ledger.status import LeadStatus
from leadcheck.model import Record
from leadcheck.report.screen import OUTCOMES, Screen
from leadcheck.report.terminal import headline
from leadcheck.report.wordiff import claimed_and_found
from leadcheck.text.display import shorten


def _work(record: Record) -> str:
    authors = ", ".join(record.authors[:3]) + (" et al." if record.authors[3:] else "")
    return " · ".join(filter(None, (record.title, authors, record.venue, str(record.year or ""), record.url)))


def show_evidence(screen: Screen, item: LeadStatus) -> None:
    result = item.result
    headline(screen, item)
    screen.field("key", item.lead.key)
    screen.field("at", ", ".join(f"{place.file}:{place.line}" for place in item.lead.occurrences))
    screen.field(
        "verdict", ", ".join(filter(None, (result.verdict, result.basis and f"basis {result.basis}", result.checked)))
    )
    for label, record in (("record", result.record), ("in print", result.published)):
        if record:
            screen.field(label, _work(record))
    if pair := claimed_and_found(result):
        screen.field("found", screen.diff(*pair))
    for remark in item.remarks:
        screen.field("note", (remark, "yellow"))
    screen.heading("Checks")
    for check in (*result.checks, *result.notes):
        mark, colour = OUTCOMES[check.outcome]
        screen.line(check.detail, indent=2, lead_in=(f"{mark} {check.field:<9}", colour))
        if check.quote:
            screen.line((f"“{check.quote}”", "italic dim"), indent=13)
    if candidates := result.choices:
        screen.heading("Candidates")
        for number, record in enumerate(candidates, 1):
            screen.line(_work(record), indent=2, lead_in=(f"{number}  ", "cyan"))


def show_trail(
    screen: Screen, item: LeadStatus, events: Sequence[dict[str, str]], replies: Sequence[dict[str, str]]
) -> None:
    show_evidence(screen, item)
    entry = item.entry
    if entry and entry.figures:
        screen.heading("Figures")
        for figure in entry.figures:
            screen.field(
                figure.figure,
                " ".join(filter(None, (figure.outcome, figure.where, figure.passage and f"“{figure.passage}”"))),
            )
    if entry and (entry.history or entry.decisions):
        screen.heading("History")
        for past in entry.history:
            screen.line(
                f"{past.verdict} ({past.reason}) as “{past.claim}”. {past.detail}", indent=2, lead_in=f"{past.day}  "
            )
        for decision in entry.decisions:
            lapsed = "" if decision.claim == entry.claim.fingerprint else " (lapsed: the claim has changed)"
            screen.line(decision.describe() + lapsed, indent=2, lead_in=f"{decision.when[:10]}  ")
    if events:
        screen.heading("Audit trail on this machine")
        for event in events:
            screen.line("{at}  run {run}  {kind}: {verdict}  {hash:.12}".format(**event), indent=2)
    if replies:
        screen.heading("Raw replies on this machine")
        for reply in replies:
            screen.line(f"{reply['fetched_at']}  sha256 {reply['sha256'][:12]}  {shorten(reply['url'], 70)}", indent=2)
