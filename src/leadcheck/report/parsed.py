"""What `parse` shows in a terminal: each item with what was read from it, and what was passed over."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial

from leadcheck.model import Claim, Lead, LeadFile, Occurrence, Span, SpanRole
from leadcheck.model.claim import SCHEME_FIELDS
from leadcheck.report.accounting import Account, items_in_words
from leadcheck.report.claims import claim_in_words, fields_in_words, guesses_of
from leadcheck.report.marking import marked_line
from leadcheck.report.places import Lines, Stretch, passed_over_in, stretches_of
from leadcheck.report.screen import Screen
from leadcheck.text.display import count, shorten
from leadcheck.text.normalise import spelling_key

_MARGIN = 7  # columns for a line's number
_MARK_WIDTH = 60
_LINES_OF_A_STRETCH = 3  # shown among the leads; `--passed-over` shows all
_LINE_WIDTH = 200  # characters shown of each of them
_LEGEND = (
    "⟦role text⟧ shows what the text was read as. A role with ? is a guess, which can send a lead to review and "
    "can't reject it. The record must bear out a leftover. A note, and text with no mark, decide no verdict."
)


def show_parsed(screen: Screen, files: Sequence[LeadFile], account: Account) -> None:
    """Prints each file in order: every lead with its marked text, and what became of the other lines."""
    for file in (file for file in files if not file.tally.unreadable):
        screen.line((file.label, "bold"), f": {count(len(file.leads), 'lead')}")
        _show_file(screen, Lines(file))
        screen.console.print()
    _show_unread_files(screen, account)
    screen.line((_LEGEND, "dim"))


def show_passed_over(screen: Screen, files: Sequence[LeadFile], account: Account) -> None:
    """Prints the whole text of what gave no lead, and the files that were not read."""
    for file in (file for file in files if file.tally.passed_over):
        counts = ", ".join(items_in_words(*each) for each in file.tally.passed_over)
        screen.line((file.label, "bold"), f": {counts}")
        lines = Lines(file)
        stretches = passed_over_in(file)
        for stretch in stretches:
            _show_fate(screen, stretch)
            for number in _filled_lines(file, stretch):
                screen.line(lines.text_of(number, number), lead_in=_margin(number))
        listed = {stretch.read_as for stretch in stretches}
        for each in (each for each in file.tally.passed_over if each[0] not in listed):
            remark = f"{items_in_words(*each)} within other items' lines, which show without `--passed-over`"
            screen.line((remark, "dim"), indent=2)
        screen.console.print()
    _show_unread_files(screen, account)


def _show_unread_files(screen: Screen, account: Account) -> None:
    for label, cause in account.unreadable.items():
        screen.line((label, "bold"), ": ", (f"not read: {cause}", "red"))
    for label, kind in account.passed_files.items():
        screen.line((label, "bold"), f": passed over: {kind}")


def _margin(number: int) -> tuple[str, str]:
    return f"{number:>{_MARGIN - 2}} │ ", "dim"


def _filled_lines(file: LeadFile, stretch: Stretch) -> list[int]:
    return [number for number in range(stretch.first, stretch.last + 1) if number in file.fates]


def _show_file(screen: Screen, lines: Lines) -> None:
    file = lines.file
    passed_over = set(passed_over_in(file))
    shows = [
        (place.line, partial(_show_lead, screen, lines, lead, place))
        for lead in file.leads
        for place in lead.occurrences
    ]
    for stretch in stretches_of(file):
        if stretch in passed_over:
            shows.append((stretch.first, partial(_show_opening, screen, lines, stretch)))
        elif stretch.read_as != "lead":
            shows.append((stretch.first, partial(_show_fate, screen, stretch)))
    for _, show in sorted(shows, key=lambda each: each[0]):
        show()


def _show_fate(screen: Screen, stretch: Stretch, remark: str = "") -> None:
    where = f"line {stretch.first}" if stretch.first == stretch.last else f"lines {stretch.first}–{stretch.last}"
    screen.line((f"{where}: {stretch.read_as}{remark}", "dim"), indent=2)


def _show_opening(screen: Screen, lines: Lines, stretch: Stretch) -> None:
    """Prints the first lines of a stretch that was passed over."""
    _show_fate(screen, stretch, ", passed over")
    numbers = _filled_lines(lines.file, stretch)
    for number in numbers[:_LINES_OF_A_STRETCH]:
        screen.line((shorten(lines.text_of(number, number), _LINE_WIDTH), "dim"), lead_in=_margin(number))
    if rest := numbers[_LINES_OF_A_STRETCH:]:
        screen.line((f"… and {count(len(rest), 'more line')}", "dim"), indent=_MARGIN + 1)


def _show_lead(screen: Screen, lines: Lines, lead: Lead, place: Occurrence) -> None:
    """Prints a lead's claim, the lines that it was read from, and what the marks on them can't say."""
    where = f"  {place.place}" if place.page or place.label else ""
    screen.line((lead.claim.describe(), "bold"), _standing_of(lead.claim), (where, "dim"), indent=2)
    text, spans, guesses = lines.file.text, lines.spans_by_line(place.spans), guesses_of(lead.claim)
    guessed_roles = {_role_of(name) for name, _ in guesses if lead.claim.is_guess(name)}
    guessed_words = {(_role_of(name), spelling_key(words)) for name, words in guesses}

    def is_guess(span: Span) -> bool:
        return span.role in guessed_roles or (span.role, spelling_key(text[span.start : span.end])) in guessed_words

    for number in (number for number in place.lines or (place.line,) if number in lines.file.fates):
        screen.line(
            marked_line(text, lines.bounds_of(number), spans.get(number, []), is_guess), lead_in=_margin(number)
        )
    for label, words in _remarks_on(lead, guesses):
        screen.line((f"{label}: ", "dim"), words, indent=_MARGIN + 1)


def _role_of(field: str) -> str:
    """The role of the spans from which a claim's field is read."""
    return SpanRole.LOCATOR if field in (*SCHEME_FIELDS, "other_ids") else field


def _standing_of(claim: Claim) -> str:
    marks = [
        claim.unreadable,
        "listed as rejected" if claim.listed else "",
        f"feature of {claim.parent_name}" if claim.parent_name else "",
    ]
    return "".join(f"  ({shorten(mark, _MARK_WIDTH)})" for mark in marks if mark)


def _remarks_on(lead: Lead, guesses: Sequence[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    fields = fields_in_words(lead.claim)
    remarks = {
        "also says": "; ".join(map(claim_in_words, lead.claim.also)),
        "cited as": fields.get("cited_as", ""),
        "guessed": ", ".join(f"{name} “{words}”" for name, words in guesses),
        "not checked": ", ".join(f"“{words}”" for words in lead.unchecked),
    }
    return ((label, words) for label, words in remarks.items() if words)
