"""Printing to a terminal. All text goes to rich as `Text`, so that nothing in a lead is taken for markup."""

from __future__ import annotations

import re
import sys

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from leadcheck.model import Outcome, Verdict
from leadcheck.report.wordiff import Side, word_diff
from leadcheck.text.display import inert
from leadcheck.text.normalise import CJK

# The mark and the colour of each verdict, and of each outcome of a check.
LOOKS = {
    Verdict.VERIFIED: ("✓", "green"),
    Verdict.REJECTED: ("✗", "red"),
    Verdict.REVIEW: ("?", "yellow"),
    Verdict.UNCHECKED: ("·", "blue"),
}
OUTCOMES = {
    Outcome.PASS: LOOKS[Verdict.VERIFIED],
    Outcome.FAIL: LOOKS[Verdict.REJECTED],
    Outcome.DOUBT: LOOKS[Verdict.REVIEW],
    Outcome.UNKNOWN: LOOKS[Verdict.UNCHECKED],
    Outcome.WARN: ("!", "yellow"),
    Outcome.INFO: ("i", "dim"),
}
Part = str | tuple[str, str] | Text  # a pair is a text and its style

LABEL_WIDTH = 9
_MIN_TEXT_WIDTH = 20
_MAX_LINE_WIDTH = 120
# Matches "`leadcheck fix --write`,"; does not match "`fix`".
_COMMAND = r"\(?`leadcheck [^`]{1,2000}`\S*"
# What is never broken over lines, with the spaces after it: a command in backticks, a word, or one Chinese character
# and its punctuation.
# Matches "https://example.org/a " and "字，" whole; does not match "two words" or "汉字" whole.
_UNBREAKABLE = re.compile(rf"(?:{_COMMAND}|{CJK.pattern}[，。；：、）]*|(?:(?!{CJK.pattern})\S)+)\s*")
_DIFF_STYLES = {Side.SAME: "", Side.OLD: "red strike", Side.NEW: "green bold"}
_DIFF_MARKS = {Side.SAME: "{}", Side.OLD: "[-{}-]", Side.NEW: "{{+{}+}}"}


def text_of(*parts: Part) -> Text:
    """Joins some parts into one styled text, with their control characters made harmless."""
    return Text.assemble(*map(_inert_part, parts))


def _inert_part(part: Part) -> Part:
    if isinstance(part, Text):
        return part
    if isinstance(part, str):
        return inert(part)
    text, style = part
    return inert(text), style


def _line_breaks(text: str, width: int) -> list[int]:
    """The offsets at which to wrap a text: at spaces, and between Chinese characters."""
    breaks, used = [], 0
    for word in _UNBREAKABLE.finditer(text):
        if used and used + cell_len(word[0].rstrip()) > width:
            breaks.append(word.start())
            used = 0
        used += cell_len(word[0])
    return breaks


class Screen:
    """Standard output, for styled lines that are wrapped to the terminal's width."""

    def __init__(self) -> None:
        self.console = Console(file=sys.stdout, markup=False, highlight=False, emoji=False)

    def line(self, *parts: Part, indent: int = 0, lead_in: Part = "") -> None:
        """Prints the parts after an indent and a lead-in, and wraps them under their own first word.

        An address, a key or a command is never broken, so that it can be copied.
        """
        margin, text = text_of(" " * indent, lead_in), text_of(*parts)
        width = max(_MIN_TEXT_WIDTH, min(self.console.width, _MAX_LINE_WIDTH) - margin.cell_len)
        for row in text.divide(_line_breaks(text.plain, width)):
            row.rstrip()
            # A CI runner takes a line that starts with "::" for a command.
            looks_like_command = row.plain.startswith("::") and not margin.plain.strip()
            self.console.print(Text.assemble(margin, "· " if looks_like_command else "", row), soft_wrap=True)
            margin = Text(" " * margin.cell_len)

    def field(self, label: str, *parts: Part, indent: int = 2) -> None:
        """Prints the parts beside a dim label."""
        self.line(*parts, indent=indent, lead_in=(label.ljust(LABEL_WIDTH), "dim"))

    def heading(self, title: str) -> None:
        """Prints a blank line and a bold title."""
        self.console.print()
        self.line((title, "bold"))

    def diff(self, old: str, new: str) -> Text:
        """The difference between two texts, word by word: in colour, or else with git's marks, `[-old-] {+new+}`."""
        needs_marks = self.console.no_color or not self.console.is_terminal
        runs = (
            text_of((_DIFF_MARKS[side].format(words) if needs_marks else words, _DIFF_STYLES[side]))
            for side, words in word_diff(old, new)
        )
        return Text(" ").join(runs)
