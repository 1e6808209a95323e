"""The ledger for a terminal: what needs attention first, then the counts and the next command."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from leadcheck.ledger.history import Change
from leadcheck.ledger.status import LeadStatus, LedgerStatus
from leadcheck.model import Basis, Finding, Verdict
from leadcheck.model.checked import checked_in_words, not_checked
from leadcheck.model.vocabulary import WORST_FIRST
from leadcheck.operations.remedies import SAVE_IT
from leadcheck.report.overview import Overview, Row
from leadcheck.report.screen import LOOKS, Screen, text_of
from leadcheck.report.steps import Step, steps_after_summary
from leadcheck.text.display import count, shorten
from leadcheck.workspace.commands import command, command_to_decide, invocation, on_same_files

# So that the summary fits a screen, it shows only so many leads.
IN_FULL = 3  # with their evidence
IN_BRIEF = 6  # with a line each
_BRIEF_LINES_A_FULL_LEAD = 2  # how many more get a line for each that is not shown in full
_UNCHECKED_NAMED = 20
_LEADS_WITH_TERMS = 5  # of those whose notes have terms that were not found
_TERMS_A_LEAD = 4

# The most characters shown of each kind of text.
_CLAIM_WIDTH = 200
_NAME_WIDTH = 40
_UNCHECKED_NAMES_WIDTH = 100
_REINSTATABLE_NAMES_WIDTH = 200
_TERM_WIDTH = 30
_COMMAND_WIDTH = 44  # a longer one has a line to itself

_NEXT = "Next: "
_WARNING = ("! ", "yellow")
_BASES = {Basis.CATALOG: "from a local catalog, until a run with a network", Basis.HUMAN: "decided by a person"}


def headline(screen: Screen, item: LeadStatus) -> None:
    """Prints a lead's mark, claim and reason on one line."""
    _show_headline(screen, Row.of(item))


def show_item(screen: Screen, item: LeadStatus) -> None:
    """Prints a lead with its place, its deciding evidence and its warnings."""
    _show_in_full(screen, Row.of(item))


def show_extent(screen: Screen, item: LeadStatus) -> None:
    """Prints which claims of a verified lead were checked, and what of any lead was not."""
    if item.result.verdict is Verdict.VERIFIED:
        screen.field("checked", checked_in_words(item.result) or "nothing, against a source")
    for remark in not_checked(item.result, item.lead.unchecked):
        screen.line(remark, indent=2, lead_in=("not checked: ", "dim"))


def show_status(
    screen: Screen,
    status: LedgerStatus,
    *,
    everything: bool = False,
    changes: Sequence[Change] = (),
    chapters: Sequence[str] = (),
) -> None:
    """Prints the summary of a ledger, or with `everything` each of its leads in full."""
    overview = Overview.of(status)
    if not everything:
        show_overview(screen, overview, changes=changes, chapters=chapters)
        return
    rejected, in_review, unchecked = _by_verdict(overview)
    for row in (*rejected, *in_review, *unchecked):
        _show_in_full(screen, row)
    for item in (item for item in status.items if item.is_settled):
        show_item(screen, item)
        show_extent(screen, item)
    _show_notes(screen, overview.notes)
    screen.console.print()
    _show_counts(screen, overview, changes)
    _show_next(screen, overview, chapters)


def show_overview(
    screen: Screen, overview: Overview, *, changes: Sequence[Change] = (), chapters: Sequence[str] = ()
) -> None:
    """Prints the leads that need attention, the counts, and the commands to run next."""
    rejected, in_review, unchecked = _by_verdict(overview)
    is_whole = not invocation().is_repeatable  # no later report could show what is left out
    if is_whole:
        for row in (*rejected, *in_review, *unchecked):
            _show_in_full(screen, row)
    elif len(unchecked) <= IN_BRIEF:
        _show_attention(screen, rejected, [*in_review, *unchecked])
    else:
        _show_attention(screen, rejected, in_review)
        _show_unchecked(screen, unchecked)
    _show_remarks(screen, overview)
    notes = overview.notes if is_whole else overview.notes[:IN_BRIEF]
    _show_notes(screen, notes)
    if hidden := len(overview.notes) - len(notes):
        _show_rest(screen, count(hidden, "more note"))
    if overview.unsettled or overview.notes:
        screen.console.print()
    _show_counts(screen, overview, changes)
    _show_next(screen, overview, chapters)


def show_check(screen: Screen, status: LedgerStatus, *, everything: bool = False, steps: Sequence[Step] = ()) -> None:
    """Prints what `check` found: each lead that is not verified in full, the remarks, the counts and these steps.

    No ledger holds the leads for a later look, so nothing is cut short, and no key or command of a ledger is named.
    """
    overview = Overview.of(status)
    is_shown_whole = everything or len(status.items) == 1
    by_verdict = sorted(status.items, key=lambda item: WORST_FIRST.index(item.result.verdict))
    shown = [item for item in by_verdict if is_shown_whole or item.result.verdict is not Verdict.VERIFIED]
    for item in shown:
        _show_in_full(screen, replace(Row.of(item), key=""))
        if item.result.verdict is Verdict.VERIFIED:
            show_extent(screen, item)
    others = [] if is_shown_whole else [item for item in by_verdict if item.result.verdict is Verdict.VERIFIED]
    remarks = [(item, warning) for item in others for warning in item.warnings]
    for item, warning in remarks:
        _show_in_brief(screen, item.lead.name, warning, item.place, _WARNING)
    _show_notes(screen, overview.notes)
    if shown or remarks or overview.notes:
        screen.console.print()
    _show_counts(screen, overview, ())
    show_steps(screen, steps)


def _by_verdict(overview: Overview) -> list[list[Row]]:
    """The unsettled leads that are rejected, those in review, and those unchecked."""
    verdicts = (Verdict.REJECTED, Verdict.REVIEW, Verdict.UNCHECKED)
    return [[row for row in overview.unsettled if row.verdict == verdict] for verdict in verdicts]


def _show_headline(screen: Screen, row: Row) -> None:
    mark, colour = LOOKS[Verdict(row.verdict)]
    claim = shorten(row.claim, _CLAIM_WIDTH)
    screen.line((claim, "bold"), "  ", (row.reason, colour), lead_in=(f"{mark} ", f"bold {colour}"))


def _show_in_full(screen: Screen, row: Row) -> None:
    _show_headline(screen, row)
    screen.field("at", f"{row.place}  {row.key}".rstrip())
    if row.why:
        screen.field("why", row.why)
    if row.claimed_and_found and row.claimed_and_found != row.corrected_authors:
        screen.field("found", screen.diff(*row.claimed_and_found))
    if row.correction and row.correction != row.claim:
        screen.field("fix", screen.diff(row.claim, row.correction))
    if row.corrected_authors:
        screen.field("fix", "authors: ", screen.diff(*row.corrected_authors))
    if not row.correction:
        for number, address in enumerate(row.see):
            screen.field("or" if number else "see", address)
    for warning in row.warnings:
        screen.field("note", (warning, "yellow"))


def _show_in_brief(screen: Screen, name: str, text: str, place: str, lead_in: tuple[str, str]) -> None:
    screen.line((shorten(name, _NAME_WIDTH), "bold"), f"  {text}  ", (place, "dim"), lead_in=lead_in)


def _show_attention(screen: Screen, rejected: list[Row], others: list[Row]) -> None:
    """Prints a few leads in full, some more in brief, and the number of the rest."""
    rows = [*rejected, *others]
    in_full = rows if len(rows) <= IN_FULL else rejected[:IN_FULL]
    for row in in_full:
        _show_in_full(screen, row)
    rest = rows[len(in_full) :]
    room = IN_BRIEF + _BRIEF_LINES_A_FULL_LEAD * (IN_FULL - len(in_full))
    for row in rest[:room]:
        mark, colour = LOOKS[Verdict(row.verdict)]
        suggestion = f" → {row.suggestion.replace('https://', '')}" if row.suggestion else ""
        _show_in_brief(screen, row.name, row.reason + suggestion, row.place, (f"{mark} ", colour))
        for remark in row.remarks:
            screen.line((remark, "yellow"), indent=2)
    if (hidden := len(rest) - room) > 0:
        _show_rest(screen, f"{hidden:,} more")


def _show_rest(screen: Screen, how_many: str, indent: int = 0) -> None:
    screen.line((f"… and {how_many}: `{on_same_files('report', '--all')}` shows them.", "dim"), indent=indent)


def _show_unchecked(screen: Screen, unchecked: list[Row]) -> None:
    reasons = ", ".join(dict.fromkeys(row.reason for row in unchecked))
    names = shorten(", ".join(row.name for row in unchecked[:_UNCHECKED_NAMED]), _UNCHECKED_NAMES_WIDTH)
    screen.line(f"{count(len(unchecked), 'lead')} unchecked ({reasons}): {names}", lead_in=("· ", "blue"))


def _show_remarks(screen: Screen, overview: Overview) -> None:
    if overview.reinstatable:
        names = shorten(", ".join(overview.reinstatable), _REINSTATABLE_NAMES_WIDTH)
        screen.line(f"Listed as rejected, but real: {names}{_how_to_reinstate(overview)}", lead_in=_WARNING)
    for name, place, remark in overview.remarks[:IN_BRIEF]:
        _show_in_brief(screen, name, remark, place, _WARNING)
    if overview.missing_terms:
        _show_missing_terms(screen, overview.missing_terms)


def _how_to_reinstate(overview: Overview) -> str:
    """A further sentence, where a command can. `--reason` would also reach the files that this run was not given."""
    if not overview.plainly_real or invocation().paths:
        return ""
    how_many = "them" if overview.plainly_real == len(overview.reinstatable) else f"{overview.plainly_real:,} of them"
    return f". `{command_to_decide('accept', '--reason', 'listed')}` reinstates {how_many}."


def _show_missing_terms(screen: Screen, missing: Sequence[Sequence[str]]) -> None:
    """Prints a line for each of the first few leads, with the first few terms of its notes that its paper lacks."""
    total = sum(len(terms) for _, *terms in missing)
    screen.line(f"{count(total, 'term')} of notes not found in the paper:", lead_in=_WARNING)
    is_whole, listed = not invocation().is_repeatable, 0
    for name, *terms in missing if is_whole else missing[:_LEADS_WITH_TERMS]:
        shown = [f"“{shorten(term, _TERM_WIDTH)}”" for term in (terms if is_whole else terms[:_TERMS_A_LEAD])]
        screen.line((shorten(name, _NAME_WIDTH), "bold"), f"  {', '.join(shown)}", indent=2)
        listed += len(shown)
    if listed < total:
        _show_rest(screen, f"{total - listed:,} more", indent=2)


def _show_notes(screen: Screen, notes: Sequence[Finding]) -> None:
    for note in notes:
        screen.line(note.message, "  ", (note.place, "dim"), lead_in=("i ", "cyan"))


def _show_counts(screen: Screen, overview: Overview, changes: Sequence[Change]) -> None:
    counts = overview.counts
    verdicts = [text_of((f"{counts[each]:,} {each}", LOOKS[each][1] if counts[each] else "dim")) for each in Verdict]
    total = sum(counts[each] for each in Verdict)
    screen.line((f"{count(total, 'lead')}: ", "bold"), text_of(", ").join(verdicts))
    if bases := [f"{counts[basis]:,} {how}" for basis, how in _BASES.items() if counts[basis]]:
        screen.line(("Basis: " + "; ".join(bases) + ".", "dim"))
    if changes:
        kinds = ", ".join(f"{number:,} {kind}" for kind, number in Counter(change.kind for change in changes).items())
        listing = f" (`{command('diff')}`)" if invocation().is_repeatable else ""
        screen.line((f"In this run: {kinds}{listing}.", "dim"))


def _show_next(screen: Screen, overview: Overview, chapters: Sequence[str]) -> None:
    show_steps(screen, steps_after_summary(overview, chapters))
    if overview.kept < sum(overview.counts[each] for each in Verdict) and (overview.unsettled or overview.reinstatable):
        screen.line((SAVE_IT, "dim"))


def show_steps(screen: Screen, steps: Sequence[Step]) -> None:
    """Prints the commands to run next, each with what it does. A command is never broken, so that it can be copied."""
    width = max((len(line) for line, _ in steps if len(line) <= _COMMAND_WIDTH), default=0)
    for number, (line, purpose) in enumerate(steps):
        lead_in = " " * len(_NEXT) if number else _NEXT
        if len(line) <= _COMMAND_WIDTH:
            screen.line(purpose, lead_in=text_of(lead_in, (f"{line:<{width}}  ", "cyan")))
        else:
            screen.console.print(text_of(lead_in, (line, "cyan")), soft_wrap=True)
            screen.line(purpose, indent=len(_NEXT) + 2)
