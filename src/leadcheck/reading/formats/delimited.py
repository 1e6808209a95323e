"""CSV and TSV, as spreadsheets save them."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterator

from leadcheck.reading.collector import LeadCollector, Reading, unreadable
from leadcheck.reading.formats.inline import flatten_plain
from leadcheck.reading.rows import column_of, read_row

DELIMITERS = "\t;,|"
HEADER_WITHIN = 20  # lines: a title and empty rows may stand above the header


def _known_columns(line: str, delimiter: str) -> int:
    return sum(bool(column_of(cell)) for cell in line[:5000].split(delimiter))


def has_header(line: str) -> bool:
    return any(_known_columns(line, delimiter) > 1 for delimiter in "\t;,")


def read(text: str, collector: LeadCollector) -> None:
    lines = text.split("\n")
    top = lines[:HEADER_WITHIN]
    known, place, delimiter = max(
        (_known_columns(line, mark), -place, mark) for place, line in enumerate(top) for mark in DELIMITERS
    )
    first = -place
    if not known or (known == 1 and flatten_plain(lines[first]).anchors):
        known, first = 0, 0
    if known < 2:
        delimiter = max(DELIMITERS, key=lambda mark: sum(mark in line for line in top[first:]))
    rows = _rows(lines, first, delimiter, collector)
    columns: list[str] = []
    if known:
        collector.mark(range(1, first + 2), "header")
        columns = [column_of(cell) for cell in next(rows, (range(0), []))[1]]
    for span, cells in rows:
        if known and [column_of(cell) for cell in cells] == columns:
            collector.mark(span, "header")
        elif cells and cells[0].strip().lower() in ("total", "totals", "合计", "总计"):
            collector.mark(span, "sum")
        elif any(cell.strip() for cell in cells):
            for reading in _read_cells(columns, cells, delimiter):
                collector.add(reading, span[0], span)


def _read_cells(columns: list[str], cells: list[str], delimiter: str) -> list[Reading]:
    written = delimiter.join(cells)
    if columns and any(cell.strip() for cell in cells[len(columns) :]):
        return [unreadable(written, f"the row has {len(cells)} cells, but the header has {len(columns)}")]
    # Spreadsheets keep a number as text by writing ="…".
    flats = [flatten_plain(re.sub(r'^="(.*)"$', r"\1", cell.strip())) for cell in cells]
    return read_row(columns, flats) or [unreadable(written, "the row has no name or identifier")]


def _rows(lines: list[str], first: int, delimiter: str, collector: LeadCollector) -> Iterator[tuple[range, list[str]]]:
    """A quote that never closes costs its own line: reading starts again on the next."""
    while first < len(lines):
        remaining = (lines[place] + "\n" for place in range(first, len(lines)))
        reader = csv.reader(remaining, delimiter=delimiter, skipinitialspace=True, strict=True)
        done = 0
        try:
            for cells in reader:
                yield range(first + done + 1, first + reader.line_num + 1), cells
                done = reader.line_num
            return
        except csv.Error:
            first += done + 1
            line = lines[first - 1]
            if line.count('"') % 2:
                collector.add(unreadable(line, "a quote in this row is never closed"), first, ())
            else:
                yield range(first, first + 1), next(csv.reader([line], delimiter=delimiter))
