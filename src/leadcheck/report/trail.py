"""One lead's evidence and history, for a terminal."""

from __future__ import annotations

from collections.abc import Sequence

from leadcheck.ledger.entry import Entry
from leadcheck.ledger.status import LeadStatus
from leadcheck.model import Check, Record, Result
from leadcheck.report.screen import LABEL_WIDTH, OUTCOMES, Screen
from leadcheck.report.terminal import headline, show_extent
from leadcheck.report.wordiff import claimed_and_found
from leadcheck.text.display import shorten

_AUTHORS_SHOWN = 3
_HASH_DIGITS_SHOWN = 12
_URL_CHARACTERS_SHOWN = 70
_DAY_LENGTH = len("YYYY-MM-DD")


def show_evidence(screen: Screen, item: LeadStatus) -> None:
    """Prints all that a person needs to decide a lead: its verdict, its record, each check and the candidates."""
    result = item.result
    headline(screen, item)
    screen.field("key", item.lead.key)
    screen.field("at", "; ".join(place.place for place in item.lead.occurrences))
    basis = f"basis {result.basis}" if result.basis else ""
    screen.field("verdict", ", ".join(filter(None, (result.verdict, basis, result.checked))))
    for label, record in (("record", result.record), ("in print", result.published)):
        if record:
            screen.field(label, _as_reference(record))
    if pair := claimed_and_found(result):
        screen.field("found", screen.diff(*pair))
    if item.entry and item.entry.attachment:
        screen.field("PDF", item.entry.attachment.describe())
    show_extent(screen, item)
    for remark in item.remarks:
        screen.field("note", (remark, "yellow"))
    screen.heading("Checks")
    show_checks(screen, result)
    if candidates := result.choices:
        screen.heading("Candidates")
        for number, record in enumerate(candidates, 1):
            screen.line(_as_reference(record), indent=2, lead_in=(f"{number}  ", "cyan"))


def show_checks(screen: Screen, result: Result) -> None:
    """Prints each check behind a verdict, with the words that it quotes."""
    for check in (*result.checks, *result.notes):
        _show_check(screen, check)


def show_trail(
    screen: Screen, item: LeadStatus, events: Sequence[dict[str, str]], replies: Sequence[dict[str, str]]
) -> None:
    """Prints a lead's evidence, its figures and history, and the events and replies that the local database holds."""
    show_evidence(screen, item)
    if item.entry:
        _show_figures(screen, item.entry)
        _show_quotations(screen, item.entry)
        _show_history(screen, item.entry)
    if events:
        screen.heading("Audit trail on this machine")
    for event in events:
        digits = event["hash"][:_HASH_DIGITS_SHOWN]
        screen.line(f"{event['at']}  run {event['run']}  {event['kind']}: {event['verdict']}  {digits}", indent=2)
    if replies:
        screen.heading("Raw replies on this machine")
    for reply in replies:
        digits, url = reply["sha256"][:_HASH_DIGITS_SHOWN], shorten(reply["url"], _URL_CHARACTERS_SHOWN)
        screen.line(f"{reply['fetched_at']}  sha256 {digits}  {url}", indent=2)


def _as_reference(record: Record) -> str:
    authors = ", ".join(record.authors[:_AUTHORS_SHOWN])
    if len(record.authors) > _AUTHORS_SHOWN:
        authors += " et al."
    return " · ".join(filter(None, (record.title, authors, record.venue, str(record.year or ""), record.url)))


def _show_check(screen: Screen, check: Check) -> None:
    mark, colour = OUTCOMES[check.outcome]
    screen.line(check.detail, indent=2, lead_in=(f"{mark} {check.field:<{LABEL_WIDTH}}", colour))
    if check.quote:
        screen.line((f"“{check.quote}”", "italic dim"), indent=len(f"  {mark} ") + LABEL_WIDTH)


def _show_figures(screen: Screen, entry: Entry) -> None:
    if entry.figures:
        screen.heading("Figures")
    for figure in entry.figures:
        quotation = f"“{figure.passage}”" if figure.passage else ""
        screen.field(figure.figure, " ".join(filter(None, (figure.outcome, figure.where, quotation))))


def _show_quotations(screen: Screen, entry: Entry) -> None:
    if entry.quotations:
        screen.heading("Quotations")
    for each in entry.quotations:
        place = ", ".join(filter(None, (each.where, each.section, f"page {each.page}" if each.page else "")))
        nearest = f"; nearest: “{each.passage}”" if each.passage else ""
        screen.field(each.outcome, f"“{each.words}” ({place}){nearest}")


def _show_history(screen: Screen, entry: Entry) -> None:
    if entry.history or entry.decisions:
        screen.heading("History")
    for past in entry.history:
        sentence = f"{past.verdict} ({past.reason}) as “{past.claim}”. {past.detail}"
        screen.line(sentence, indent=2, lead_in=f"{past.day}  ")
    for decision in entry.decisions:
        lapsed = "" if decision.claim == entry.claim.fingerprint else " (lapsed: the claim has changed)"
        screen.line(decision.describe() + lapsed, indent=2, lead_in=f"{decision.when[:_DAY_LENGTH]}  ")
