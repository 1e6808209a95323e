"""Which passages are set off as quotations, and whom the line below such a block credits."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace

from leadcheck.chapters.reader.documents import ChapterFile
from leadcheck.chapters.reader.passage import Passage
from leadcheck.reading.item import Item
from leadcheck.text.patterns import lazy

# Matches "\\begin{quote}" and "\\end{displayquote}"; does not match "\\begin{table}".
_LATEX_EDGE = lazy(r"\\(?:begin|(?P<end>end))\{(?:quote|quotation|displayquote|quoting)\}")
# Matches "<blockquote class=a>" and "</blockquote>"; does not match "<q>".
_HTML_EDGE = lazy(r"(?i)<(?P<end>/)?blockquote\b")
# How the line opens that says who is quoted. Matches "— Doe" and "-- Doe"; does not match "- one".
_CREDIT_LINE = lazy(r"[—–―]|--")


class BlockQuotes:
    """The stretches of one file that are set off as quotations."""

    def __init__(self, file: ChapterFile) -> None:
        self._file = file
        self._edges: list[int] = []  # the start and the end of each, in turn
        depth = 0
        for edge in (_LATEX_EDGE if file.format == "latex" else _HTML_EDGE).finditer(file.text):
            before, depth = depth, max(0, depth + (-1 if edge["end"] else 1))
            self._edges += [edge.start()] if bool(before) != bool(depth) else []

    def holds(self, offset: int) -> bool:
        """Whether an item that starts at this offset is quoted."""
        file = self._file
        if file.format == "markdown" and ">" in file.text[file.line_starts[file.line_at(offset) - 1] : offset]:
            return True
        place = bisect_right(self._edges, offset)
        return place % 2 == 1 and place < len(self._edges)

    def is_credit_line(self, item: Item) -> bool:
        """Whether an item opens with a dash, which Markdown's reader takes for a bullet."""
        return bool(_CREDIT_LINE.match(item.text.text) or _CREDIT_LINE.match(self._file.text, item.start))


def with_credit_lines(passages: Sequence[Passage], are_credit_lines: Sequence[bool]) -> list[Passage]:
    """The passages, where those of a quotation have the citations of the line "— Doe [3]" below it as their lead-in."""
    credited: list[Passage] = []
    credit_line: Passage | None = None
    for passage, is_credit_line in zip(reversed(passages), reversed(are_credit_lines), strict=True):
        if is_credit_line:
            credit_line = passage
        elif not passage.is_block_quote:
            credit_line = None
        elif credit_line and credit_line.citations:
            credited.append(replace(passage, lead_in=credit_line.citations, introduction=""))
            continue
        credited.append(passage)
    return credited[::-1]
