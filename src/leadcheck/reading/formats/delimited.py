"""CSV and TSV, as spreadsheets save them.

The csv module does not tell where a cell stood, which `fix` needs. So the cells are found with a pattern.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from leadcheck.biblio.identifiers import spot
from leadcheck.reading.extraction.labels import count_known_columns
from leadcheck.reading.formats.decoding import substitute, without_entities, without_tags
from leadcheck.reading.formats.field_keys import field_meaning
from leadcheck.reading.formats.inline import read_plain
from leadcheck.reading.item import Item, ItemKind, Part
from leadcheck.reading.traced import TracedText
from leadcheck.text.patterns import lazy

_DELIMITERS = "\t;,|"
_HEADER_WITHIN = 20  # lines: a title and empty rows may stand above the header
# A quote inside a quoted cell. Matches '""'; does not match '"'.
_DOUBLED_QUOTE = lazy('""')
# How spreadsheets keep a number as text. Matches '="0123"'; does not match "=A1".
_TEXT_FORMULA = lazy(r'="(.*)"')
# The first cell of a row of sums. Matches "Total"; does not match "Total Recall".
_SUM = lazy(r"(?i)totals?|合计|总计")
# No header has a year or an identifier. Matches "2020"; does not match "Author 2".
_LONG_NUMBER = lazy(r"\d{4}")


class _Row(NamedTuple):
    written: TracedText
    cells: list[TracedText]
    fault: str = ""

    def as_item(self, kind: ItemKind, remark: str) -> Item:
        return Item(kind, *self.written.source, self.written, remark=remark, is_declared=kind is ItemKind.BROKEN)


def read(source: TracedText) -> Iterator[Item]:
    """The rows of a table, each cell with its column's header if the table has one."""
    lines = source.text.split("\n", _HEADER_WITHIN)[:_HEADER_WITHIN]
    header_line, delimiter = _find_header(lines)
    start = sum(len(line) + 1 for line in lines[: header_line or 0])
    for row in _rows(source[:start], delimiter):
        is_work = any(spot(row.written.text)) and not row.fault
        yield _read_row(row, []) if is_work else row.as_item(ItemKind.SKIPPED, "header")
    header: list[str] = []
    for row in _rows(source[start:], delimiter):
        if row.fault:
            yield row.as_item(ItemKind.BROKEN, row.fault)
        elif header_line is not None and (not header or _is_further_header(row, header)):
            header = [cell.text for cell in row.cells]
            yield row.as_item(ItemKind.SKIPPED, "header")
        elif row.written.text.startswith("# ") and not any(spot(row.written.text)):
            yield row.as_item(ItemKind.SKIPPED, "comment")
        elif _SUM.fullmatch(row.cells[0].text):
            yield row.as_item(ItemKind.SKIPPED, "sum")
        else:
            yield _read_row(row, header)


def _find_header(lines: Sequence[str]) -> tuple[int | None, str]:
    """Which of a file's first lines is its header, if any is, and the delimiter."""
    known, upward, delimiter = max(
        (_count_headers(line, mark), -place, mark) for place, line in enumerate(lines) for mark in _DELIMITERS
    )
    place = -upward
    if known > 1:
        return place, delimiter
    # One known word is also found in a work's name, so it makes a header only with nothing but titles above it.
    delimiter = _commonest_delimiter(lines[place:])
    is_below_data = any(delimiter in line.strip(delimiter) or any(spot(line)) for line in lines[:place])
    is_header = known and not _LONG_NUMBER.search(lines[place]) and not is_below_data
    return (place, delimiter) if is_header else (None, _commonest_delimiter(lines))


def _commonest_delimiter(lines: Sequence[str]) -> str:
    return max(_DELIMITERS, key=lambda mark: sum(mark in line for line in lines))


def _count_headers(line: str, delimiter: str) -> int:
    """How many cells of a line read as the header of a column of works."""
    if not count_known_columns(line, delimiter) or any(spot(line)):
        return 0
    headers = (cell for cell in line.split(delimiter) if field_meaning(cell.strip(' "')))
    return count_known_columns(delimiter.join(headers), delimiter)


def _is_further_header(row: _Row, header: Sequence[str]) -> bool:
    """Whether a row repeats the header, or opens a second table with a header of its own."""
    filled = [cell.text for cell in row.cells if cell]
    if [text.lower() for text in filled] == [label.lower() for label in header if label]:
        return True
    return not _LONG_NUMBER.search(row.written.text) and 1 < len(filled) == _count_headers("\t".join(filled), "\t")


def _read_row(row: _Row, header: Sequence[str]) -> Item:
    if header and any(row.cells[len(header) :]):
        return row.as_item(ItemKind.BROKEN, f"the row has {len(row.cells)} cells, but the header has {len(header)}")
    cells = row.cells[: len(header) or None]
    parts = (Part(label or "", read_plain(cell or TracedText())) for label, cell in zip_longest(header, cells))
    return Item(ItemKind.ROW, *row.written.source, parts=tuple(parts), is_declared=True)


def _rows(source: TracedText, delimiter: str) -> Iterator[_Row]:
    """The rows that hold more than dashes. A quote that never closes costs its own line, and reading goes on."""
    mark = re.escape(delimiter)
    cell_pattern = re.compile(
        rf' *+(?:"(?P<quoted>(?>(?:[^"]++|"")*))" *+|(?P<bare>[^\n{mark}]*+))(?P<end>{mark}|\n|\Z)'
    )
    position = 0
    while position < len(source):
        hits = [*_cells_from(cell_pattern, source.text, position)]
        end, fault = hits[-1].start("end"), ""
        unclosed = next(filter(_is_unclosed, hits), None)
        if unclosed and source.text.count('"', unclosed.start(), end) % 2:
            line_end = source.text.find("\n", unclosed.start(), end)
            end, fault = end if line_end < 0 else line_end, "a quote in this row is never closed"
        cells = [_value_of(hit, source) for hit in hits]
        if any(cell.text.strip("-–—=: ") for cell in cells):
            yield _Row(source[position:end], cells, fault)
        position = end + 1


def _cells_from(cell_pattern: re.Pattern[str], text: str, position: int) -> Iterator[re.Match[str]]:
    for hit in cell_pattern.finditer(text, position):
        yield hit
        if hit["end"] in ("\n", ""):
            return


def _is_unclosed(cell: re.Match[str]) -> bool:
    return (cell["bare"] or "").startswith('"')


def _value_of(cell: re.Match[str], source: TracedText) -> TracedText:
    if cell["quoted"] is None:
        text = source[slice(*cell.span("bare"))].strip()
    else:
        text = substitute(source[slice(*cell.span("quoted"))], _DOUBLED_QUOTE, lambda _: '"').strip()
    formula = _TEXT_FORMULA.fullmatch(text.text)
    return without_tags(without_entities(text[slice(*formula.span(1))] if formula else text)).strip()
