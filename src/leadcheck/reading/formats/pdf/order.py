"""Putting a page's pieces together as lines, in the order in which a person reads them.

Nearly every program draws its text in that order, and it knows best where a column ends. So the order of the file is
kept, except where it goes across the columns row by row, or draws the labels of a list apart from their entries.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from leadcheck.reading.formats.pdf.lines import ALIGNED, Line, Page, merged
from leadcheck.reading.formats.pdf.signs import SAME_AUTHORS
from leadcheck.text.patterns import lazy

# Matches "[12]", "12." and "[Knu84]"; does not match "12" or "[12] Doe".
_LONE_LABEL = lazy(r"\[[^\[\]]{1,12}\]|\d{1,4}[.)]|\(\d{1,4}\)")
# What is left before the mark that follows a rule. Matches "[3] , Title" and ". 2004. Title"; does not match "[3] Doe".
_AFTER_RULE = lazy(r"((?:\[[^\[\]]{1,12}\] |\d{1,4}\. )?)(?=[,.] [A-Z\d“(])")
_LABEL_REACH = 5  # type sizes between a label and its entry
_COLUMN_WIDTH = 12  # type sizes; a table's cells and a list's labels are narrower
_FEWEST_ROWS = 4  # that show a gutter
_ROWS_ACROSS = 0.3  # of a page's rows


def read_lines(page: Page) -> list[Line]:
    """The lines of a page in reading order."""
    return [_with_rule(merged(row)) for row in _with_labels_attached(list(_by_column(_rows(page.pieces))))]


def _with_rule(line: Line) -> Line:
    """The line with dashes for the rule that stands for repeated authors, which is drawn and is no character."""
    hit = _AFTER_RULE.match(line.text)
    return replace(line, text=f"{hit[1]}{SAME_AUTHORS}{line.text[hit.end() :]}") if hit else line


def _rows(pieces: Sequence[Line]) -> list[list[Line]]:
    """The pieces that are drawn one after another in a row, from left to right."""
    rows: list[list[Line]] = []
    for piece in pieces:
        if not (rows and piece.is_level_with(rows[-1][-1]) and piece.left > rows[-1][-1].left):
            rows.append([])
        rows[-1].append(piece)
    return rows


def _gutter(rows: Sequence[list[Line]]) -> float | None:
    """Where the second column starts, if many rows run on into it."""
    starts = Counter(
        round(piece.left)
        for row in rows
        for place, piece in enumerate(row[1:])
        if min(row[place].right - row[0].left, piece.right - piece.left) > _COLUMN_WIDTH * piece.size
        or (row[place].right - row[0].left > _COLUMN_WIDTH * piece.size and _LONE_LABEL.fullmatch(piece.text))
    )
    shared = [left for left, count in starts.items() if count > 1]
    if sum(starts[left] for left in shared) < max(_FEWEST_ROWS, _ROWS_ACROSS * len(rows)):
        return None
    return min(shared) - ALIGNED


def _by_column(rows: list[list[Line]]) -> Iterator[list[Line]]:
    """The rows, where those that go across a gutter are parted and read column by column."""
    gutter = _gutter(rows)
    if gutter is None:
        yield from rows
        return
    right: list[list[Line]] = []
    for row in rows:
        if any(piece.left < gutter < piece.right for piece in row):
            yield from (*_by_column(right), row)
            right = []
            continue
        before, after = [each for each in row if each.left < gutter], [each for each in row if each.left >= gutter]
        yield from [before] if before else []
        right += [after] if after else []
    yield from _by_column(right)


def _with_labels_attached(rows: list[list[Line]]) -> list[list[Line]]:
    labels = [row for row in rows if len(row) == 1 and _LONE_LABEL.fullmatch(row[0].text)]
    at_level: defaultdict[int, list[list[Line]]] = defaultdict(list)
    for row in rows if labels else ():
        at_level[round(row[0].baseline)].append(row)
    for alone in labels:
        label = alone[0]
        for row in at_level[round(label.baseline)]:
            if row and row is not alone and 0 <= row[0].left - label.right < _LABEL_REACH * label.size:
                row.insert(0, alone.pop())
                break
    return [row for row in rows if row]
