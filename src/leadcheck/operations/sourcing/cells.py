"""Putting a URL or ID into a row of a Markdown table or a CSV file."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from leadcheck.biblio.identifiers import SCHEMES
from leadcheck.operations.sourcing.given import Given
from leadcheck.operations.text_edits import Edit
from leadcheck.reading.extraction.labels import Meaning, meaning_of
from leadcheck.reading.formats import read_items
from leadcheck.reading.item import ItemKind
from leadcheck.reading.traced import TracedText

Stretch = tuple[int, int]  # where something starts and ends in the text

_CSV_DELIMITERS = ",\t;|"
# What stands for a value that is not known. Matches "" and "n/a" and "—"; does not match "none yet".
_PLACEHOLDER = re.compile(r"(?i)[\s\"]*(?:[-–—?]*|n/?a|tbd|todo|none|null|无|待补)[\s\"]*")
# A cell of a Markdown table. Matches "a \| b" whole; does not match "a | b" whole.
_TABLE_CELL = re.compile(r"(?:^|(?<=\|))(?>(?:[^|\n\\]++|\\.?)*)", re.MULTILINE)


def fillings(labels: Sequence[str], values: Sequence[str], given: Given) -> Iterator[tuple[int, str]]:
    """The place of each empty field that may hold the given, with its spelling there. Its scheme's own comes first."""
    for meaning in (given.locator.scheme, Meaning.LINK):
        is_bare = meaning in (Meaning.ARXIV, Meaning.DOI, Meaning.PMID, Meaning.PMCID, Meaning.ISBN)
        for place, (label, value) in enumerate(zip(labels, values, strict=False)):
            if meaning_of(label.strip(' "*')) == meaning and _PLACEHOLDER.fullmatch(value):
                yield place, given.locator.value if is_bare else given.address


def in_table(text: str, offset: int, given: Given) -> Iterator[list[Edit]]:
    """The ways to fill an empty cell of the Markdown row at this offset, if it is one."""
    labels, cells = _table_row(text, offset)
    for place, spelling in fillings(labels, [cell[0] for cell in cells], given):
        yield [Edit(*cells[place].span(), f" {spelling} ")]


def is_in_column_of_other_scheme(text: str, offset: int, given: Given) -> bool:
    """Whether an offset is in a Markdown table, under a header such as "arXiv" that would be false of the given."""
    labels, cells = _table_row(text, offset)
    own = (label for label, cell in zip(labels, cells, strict=False) if cell.start() <= offset < cell.end())
    meaning = meaning_of(next(own, "").strip(" *"))
    return meaning in SCHEMES and meaning != given.locator.scheme


def _table_row(text: str, offset: int) -> tuple[list[str], list[re.Match[str]]]:
    """The headers of the Markdown table at an offset, and the cells of that row."""
    *above, _ = text[:offset].split("\n")
    header = ""
    while above and "|" in above[-1]:
        header = above.pop()
    return _TABLE_CELL.findall(header), list(_TABLE_CELL.finditer(text, *line_around(text, offset)))


def in_csv(text: str, offset: int, given: Given) -> Iterator[list[Edit]]:
    """The ways to fill an empty cell of the row at this offset, and then the way to add a column for it."""
    items = list(read_items("delimited", TracedText.verbatim(text)))
    rows = [_whole_lines(text, item.start, item.end) for item in items if item.kind is ItemKind.ROW]
    headers = [_whole_lines(text, item.start, item.end) for item in items if item.remark == "header"]
    own = next((row for row in rows if row[0] <= offset <= row[1]), None)
    if not own:
        return
    header = max((each for each in headers if each < own), default=None)
    delimiter = max(_CSV_DELIMITERS, key=lambda mark: len(_csv_cells(text, header or own, mark)))
    labels = [cell[0] for cell in _csv_cells(text, header, delimiter)] if header else []

    def after(row: Stretch, column: int, value: str) -> Edit:
        """Lengthens a row so that it has a value in this column, which counts from 0."""
        return Edit(row[1], row[1], delimiter * max(1, column + 1 - len(_csv_cells(text, row, delimiter))) + value)

    def as_cell(value: str) -> str:
        return f'"{value}"' if delimiter in value else value

    cells = _csv_cells(text, own, delimiter)
    for place, spelling in fillings(labels, [*(cell[0] for cell in cells), *[""] * len(labels)], given):
        value = as_cell(spelling)
        yield [Edit(*cells[place].span(), value) if place < len(cells) else after(own, place, value)]
    added = [after(own, len(labels), as_cell(given.address))]
    if header:
        table_end = min((each for each in headers if each > own), default=(len(text), len(text)))
        added += [after(row, len(labels), "") for row in rows if header < row < table_end and row != own]
        added.append(after(header, len(labels), "url"))
    yield added


def line_around(text: str, offset: int) -> Stretch:
    """The line that holds an offset, without its line end."""
    return _whole_lines(text, offset, offset)


def _whole_lines(text: str, start: int, end: int) -> Stretch:
    line_end = text.find("\n", end)
    return text.rfind("\n", 0, start) + 1, len(text) if line_end < 0 else line_end


def _csv_cells(text: str, row: Stretch, delimiter: str) -> list[re.Match[str]]:
    mark = re.escape(delimiter)
    cell = re.compile(rf' *+"(?>(?:[^"]++|"")*)" *+(?={mark}|\Z)|[^{mark}]*+')
    cells: list[re.Match[str]] = []
    start, end = row
    while start <= end and (hit := cell.match(text, start, end)):
        cells.append(hit)
        start = hit.end() + 1
    return cells
