"""What the terminal's pages share. All text goes in as `Text`, never as markup."""

from __future__ import annotations

import re
import sys

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from leadcheck.model import Outcome, Verdict
from leadcheck.report.wordiff import word_diff
from leadcheck.text.display import inert
from leadcheck.text.normalise import CJK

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
Part = str | tuple[str, str] | Text


def text_of(*parts: Part) -> Text:
    return Text.assemble(
        *(p if isinstance(p, Text) else inert(p) if isinstance(p, str) else (inert(p[0]), p[1]) for p in parts)
    )


def _breaks(text: str, width: int) -> list[int]:
    """Lines break at spaces, and between Chinese characters."""
    breaks, used = [], 0
    for word in re.finditer(rf"(?:{CJK.pattern}[，。；：、）]*|(?:(?!{CJK.pattern})\S)+)\s*", text):
        if used and used + cell_len(word[0].rstrip()) > width:
            breaks.append(word.start())
            used = 0
        used += cell_len(word[0])
    return breaks


class Screen:
    def __init__(self) -> None:
        self.console = Console(file=sys.stdout, markup=False, highlight=False, emoji=False)

    def line(self, *parts: Part, indent: int = 0, lead_in: Part = "") -> None:
        """Wraps under its own first word. An address or a key is never broken, so that it can be copied."""
        opening, text = text_of(" " * indent, lead_in), text_of(*parts)
        hang = opening.cell_len
        width = max(20, min(self.console.width, 120) - hang)
        for place, row in enumerate(text.divide(_breaks(text.plain, width))):
            row.rstrip()
            # A CI runner takes a line that starts with "::" for a command.
            guard = "· " if row.plain.startswith("::") and (place or not opening.plain.strip()) else ""
            self.console.print(Text.assemble(opening if not place else " " * hang, guard, row), soft_wrap=True)

    def field(self, label: str, *parts: Part, indent: int = 2) -> None:
        self.line(*parts, indent=indent, lead_in=(f"{label:<9}", "dim"))

    def heading(self, title: str) -> None:
        self.console.print()
        self.line((title, "bold"))

    def diff(self, old: str, new: str) -> Text:
        """Without colour, the marks are git's."""
        is_plain = self.console.no_color or not self.console.is_terminal
        looks = {"same": ("{}", ""), "old": ("[-{}-]", "red strike"), "new": ("{{+{}+}}", "green bold")}
        runs = (
            text_of((looks[side][0].format(words) if is_plain else words, looks[side][1]))
            for side, words in word_diff(old, new)
        )
        return Text(" ").join(runs)
