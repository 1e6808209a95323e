"""The tool `check_leads`."""

from __future__ import annotations

from mcp.server.mcpserver.exceptions import ToolError

from leadcheck.ledger.status import LeadStatus
from leadcheck.mcp import bounds
from leadcheck.mcp.calls import Call
from leadcheck.mcp.marking import unmarked
from leadcheck.mcp.results import PASSAGE_CHARACTERS, LeadsReply, LeadVerdict, Line, Replacement
from leadcheck.mcp.verdicts import counts_in_words, lead_verdict, worst_first
from leadcheck.model import LeadFile, Verdict
from leadcheck.operations import check as checking
from leadcheck.operations.corrected_lines import corrected_lines
from leadcheck.operations.things import Things
from leadcheck.report.accounting import items_in_words
from leadcheck.report.places import Lines, passed_over_in
from leadcheck.text.display import shorten

NO_VERDICT = "Unchecked is no verdict: no source could answer, so the lead is neither right nor wrong. Try again later."
_ADVICE = {
    Verdict.REJECTED: "Use a rejected lead's correction if it is the work that you mean, or else drop the lead.",
    Verdict.REVIEW: "A lead in review is not verified: check it again with an identifier, or leave it to a person.",
    Verdict.UNCHECKED: NO_VERDICT,
}
_LINE_CHARACTERS = 120  # of a line that was passed over


def check_text(call: Call, text: str) -> checking.Checked:
    """Judges the leads of a text, which is never taken for a file's name."""
    settings, offline = call.scope.settings, call.scope.offline
    if not text.strip():
        raise ToolError("`text` is empty. Give leads such as `Name — arXiv ID, DOI or URL`, one a line.")
    files = checking.read(settings, Things(texts=(unmarked(text),)), offline=offline)
    if (found := len(files[0].leads)) > bounds.LEADS_A_CALL:
        raise ToolError(f"The text has {found} leads, and one call checks up to {bounds.LEADS_A_CALL}. Split it.")
    return checking.check_files(settings, files, offline=offline, progress=call.advance)


def check_leads(call: Call, text: str, offset: int) -> LeadsReply:
    """The verdicts on a text's leads, with corrected lines, and what of the text was not checked."""
    checked = check_text(call, text)
    status, given = checked.status, _Given(unmarked(text), checked.status.files[0])
    items, passed_over = worst_first(status.items), given.passed_over()
    page = bounds.page_of(given.verdict_on(item) for item in items[offset:])
    advice = [words for verdict, words in _ADVICE.items() if status.summary[verdict]]
    unread = ", ".join(items_in_words(read_as, number) for read_as, number in given.file.tally.passed_over)
    more_lines = f"Only the first {bounds.NOTICES} parts that were passed over are listed."
    rest = bounds.rest_after(offset, len(page), len(items), "lead")
    return LeadsReply(
        summary=" ".join([counts_in_words(status.summary), *advice, *([f"Not checked: {unread}."] if unread else [])]),
        outage=checked.has_outage,
        notices=bounds.first_of([*checked.notices, *given.file.warnings], bounds.NOTICES),
        left_out=f"{rest} {more_lines if len(passed_over) > bounds.NOTICES else ''}".strip(),
        passed=checked.has_passed,
        counts=status.summary,
        leads=page,
        passed_over=passed_over[: bounds.NOTICES],
    )


class _Given:
    """A text as the agent gave it. It was read without its blank start, and a single line as an entry of a list."""

    def __init__(self, text: str, file: LeadFile) -> None:
        self.file = file
        self._blank_lines = text[: len(text) - len(text.lstrip())].count("\n")
        self._single_line = "" if "\n" in text.strip() else text.strip()

    def verdict_on(self, item: LeadStatus) -> LeadVerdict:
        """A lead's verdict, with the line numbers and the corrected lines of this text."""
        changes = corrected_lines(self.file, item)
        corrected = [Replacement(line=self._line(n), old=self._own(old), new=self._own(new)) for n, old, new in changes]
        is_short = sum(len(each.new) for each in corrected) <= PASSAGE_CHARACTERS * bounds.FEW
        place = f"line {self._line(item.lead.occurrences[0].line)}"
        return lead_verdict(item).model_copy(update={"place": place, "corrected": corrected if is_short else []})

    def passed_over(self) -> list[Line]:
        """The start of each part that gave no lead."""
        lines = Lines(self.file)
        return [
            Line(line=self._line(first), text=shorten(lines.text_of(first, last), _LINE_CHARACTERS))
            for first, last, _ in passed_over_in(self.file)
        ]

    def _line(self, number: int) -> int:
        return self._blank_lines + (1 if self._single_line else number)

    def _own(self, line: str) -> str:
        """A line without a bullet that the agent did not write."""
        return line.removeprefix("- ") if self._single_line and not self._single_line.startswith("- ") else line
