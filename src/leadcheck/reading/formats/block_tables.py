"""The tables of an HTML or Word document, which may hold data, number a list or only lay out the page."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from leadcheck import limits
from leadcheck.reading.formats.blocks import Block, Paragraph, SectionEnd, Table
from leadcheck.reading.formats.tables import is_header
from leadcheck.reading.formats.typed_structure import names_a_list
from leadcheck.reading.item import Item, ItemKind, Part
from leadcheck.reading.traced import TracedText
from leadcheck.text.patterns import lazy

# A cell that only numbers its row. Matches "[12]" and "3."; does not match "2020".
_ROW_NUMBER = lazy(r"[\[(]?(\d{1,3})[\].)]?")


def without_tables(blocks: Sequence[Block]) -> Iterator[Paragraph | SectionEnd | Item]:
    """The blocks, with the rows or the content of each table in its place."""
    for block in blocks:
        if not isinstance(block, Table):
            yield block
        elif _is_layout(block):
            yield from without_tables([each for cell in _cells_of(block) for each in cell])
        else:
            yield from _rows_of(block)


def _cells_of(table: Table) -> list[list[Block]]:
    """Each cell once, however many rows it spans."""
    return [*{id(cell): cell for row in table.rows for cell in row.cells}.values()]


def _is_layout(table: Table) -> bool:
    """Whether a table only places text on the page: it has one column, or holds tables, code or whole lists."""
    cells = _cells_of(table)
    paragraphs = [each for cell in cells for each in cell if isinstance(each, Paragraph)]
    if len(paragraphs) < sum(map(len, cells)) or all(sum(map(bool, row.cells)) <= 1 for row in table.rows):
        return True
    has_heading = any(each.kind is ItemKind.HEADING or names_a_list(each.text.text) for each in paragraphs)
    is_one_row = len(table.rows) == 1
    return any(len(cell) > 2 for cell in cells) and (is_one_row or (has_heading and not table.rows[0].is_marked_header))


def _rows_of(table: Table) -> Iterator[Paragraph | Item]:
    header: list[str] = []
    known: dict[int, TracedText] = {}
    end = 0
    for place, row in enumerate(table.rows):
        cells = [_text_of(cell, known) for cell in row.cells]
        sources = [cell.source for cell in cells if cell.text]
        own = [source for source in sources if source[0] >= end]  # a cell may reach down from a row above
        if not own:
            continue
        start, end = own[0][0], own[-1][1]
        if len(cells) == 2 and not header and (number := _ROW_NUMBER.fullmatch(cells[0].text)) and cells[1]:
            is_listed = any(isinstance(each, Paragraph) and each.is_in_bibliography for each in row.cells[1][:1])
            yield Paragraph(cells[1], ItemKind.ENTRY, label=number[1], is_in_bibliography=is_listed)
        elif is_header(cells, is_first=not place, is_marked=row.is_marked_header):
            header = [cell.text for cell in cells]
            yield Item(ItemKind.SKIPPED, start, end, remark="header")
        else:
            parts = (Part(label or "", cell or TracedText()) for label, cell in zip_longest(header, cells))
            yield Item(ItemKind.ROW, start, end, parts=tuple(parts))


def _text_of(cell: list[Block], known: dict[int, TracedText]) -> TracedText:
    """A cell's text. One that spans rows holds for each of them, unless it is a passage and no mere name or year."""
    if id(cell) in known:
        return known[id(cell)]
    text = TracedText.joined([each.text for each in cell if isinstance(each, Paragraph)])
    known[id(cell)] = text if len(text) <= limits.NAME_CHARACTERS else TracedText()
    return text
