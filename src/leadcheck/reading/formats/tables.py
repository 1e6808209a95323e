"""Tables in Markdown and plain text, whose cells are parted by bars or by tabs."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest

from leadcheck.reading.formats.inline import Target, read_inline
from leadcheck.reading.item import Item, ItemKind, Part
from leadcheck.reading.traced import TracedText
from leadcheck.text.patterns import lazy

# A bar between cells. An escaped one is inside a cell. Matches "a | b"; does not match "a \\| b".
_BAR = lazy(r"(?<!\\)\|")


def is_rule_under_header(line: str) -> bool:
    """Whether a line is the `|---|:-:|` that marks the line above as a table's header."""
    return "|" in line and "-" in line and not line.strip("|-:+ \t")


def cells_of(line: TracedText) -> list[TracedText]:
    """A row's cells, with their markup."""
    if "|" in line.text:
        line = line[line.text.startswith("|") : len(line) - (line.text.endswith("|") and len(line) > 1)]
    delimiter = _BAR if "|" in line.text or "\t" not in line.text else re.compile("\t")
    cuts = [hit.start() for hit in delimiter.finditer(line.text)]
    return [line[start + 1 : end].strip() for start, end in zip([-1, *cuts], [*cuts, len(line)], strict=True)]


def is_header(cells: Sequence[TracedText], *, is_first: bool, is_marked: bool) -> bool:
    """Whether a row names the columns: it is marked so or is a first row with no year, and it cites nothing."""
    has_number = any(re.search(r"\d{4}", cell.text) for cell in cells)
    return (is_marked or (is_first and not has_number)) and not any(cell.anchors for cell in cells)


def rows_of(table: Sequence[TracedText], definitions: Mapping[str, Target]) -> Iterator[Item]:
    """A table's rows, each cell under its header. A first line that cites something is a row, and no header."""
    header: list[str] = []
    for place, line in enumerate(table):
        if is_rule_under_header(line.text):
            yield Item(ItemKind.SKIPPED, *line.source, remark="header")
            continue
        cells = [read_inline(cell, definitions).strip() for cell in cells_of(line)]
        is_ruled = place + 1 < len(table) and is_rule_under_header(table[place + 1].text)
        if is_header(cells, is_first=not place, is_marked=is_ruled):
            header = [cell.text for cell in cells]
            yield Item(ItemKind.SKIPPED, *line.source, remark="header")
        else:
            parts = (Part(label or "", cell or TracedText()) for label, cell in zip_longest(header, cells))
            yield Item(ItemKind.ROW, *line.source, parts=tuple(parts))
