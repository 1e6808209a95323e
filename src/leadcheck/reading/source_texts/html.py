"""The blocks of a web page, or of a paper that LaTeXML has converted, as arXiv's are."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from leadcheck.model.source_text import BlockKind, Body
from leadcheck.reading.source_texts.formulas import plain_formula, with_plain_formulas
from leadcheck.reading.source_texts.outline import Outline, is_number, plain
from leadcheck.text.data import any_of, word_set
from leadcheck.text.patterns import lazy

Element = Any  # of lxml.html, which has no type stubs

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_SET_APART = ("br", "text", "foreignobject")  # the last two are the labels of a drawing
_READ_AS_ONE = ("math", "sup", "img", *_SET_APART)
_PLACEHOLDER = "Refer to caption"  # what LaTeXML says of every picture
_DEEPEST = 150  # elements within each other; the parser drops what follows a page's 256th level
_WIDEST_TABLE = 100  # columns that spanning cells may add up to
_MOST_HEADER_ROWS = 3
_LONGEST_LABEL = 200  # characters of a cell that is repeated in each row that it spans
_LONGEST_CELL = 1500  # characters; a table with a longer cell only lays out its page
_LONGEST_TEASER = 3000  # characters of a page that shows only the start of its text
# How LaTeXML marks a spanning cell that it sets as a <span>. Matches "ltx_colspan_3"; does not match "ltx_colspan".
_SPAN_CLASS = lazy(r"ltx_(colspan|rowspan)_(\d{1,3})")


class _Cell(NamedTuple):
    text: str
    is_repeat: bool = False  # it goes on from the cell to its left


def body_of_page(page: Element) -> Body:
    """The blocks of a parsed page, which is left as it is. Of a converted paper, only the paper itself is read."""
    if page.xpath("/*" * _DEEPEST):
        return Body(gap="its markup is nested too deeply to be read")
    papers = page.xpath("descendant-or-self::*[contains(@class, 'ltx_document')]")
    walker = _Walker()
    walker.visit(papers[0] if papers else page)
    walker.end_paragraph()
    blocks = tuple(walker.outline.blocks)
    length = sum(len(block.text) for block in blocks)
    if re.search(any_of("source_texts", "failed_conversion"), page.text_content() if papers else "", re.IGNORECASE):
        return Body(blocks, "its conversion to HTML failed")
    if length <= _LONGEST_TEASER and not papers:
        said = " ".join(block.text for block in blocks)
        if re.search(any_of("source_texts", "teasers"), said, re.IGNORECASE):
            return Body(blocks, "the page shows scripts only a part of its text")
    return Body(blocks)


def _classes(element: Element) -> set[str]:
    return set(element.get("class", "").split())


def _is_unread(element: Element) -> bool:
    if not isinstance(element.tag, str) or element.tag in word_set("source_texts", "unread"):
        return True
    is_listed = element.get("role") in ("navigation", "doc-bibliography", "doc-noteref", "doc-backlink")
    return is_listed or not _classes(element).isdisjoint(word_set("source_texts", "unread_classes"))


def _is_block(element: Element) -> bool:
    is_classed = not _classes(element).isdisjoint(word_set("source_texts", "block_classes"))
    return is_classed or element.tag in word_set("source_texts", "blocks")


def _is_equation(element: Element) -> bool:
    return "ltx_eqn_table" in _classes(element)


def _is_table(element: Element) -> bool:
    return (element.tag == "table" or "ltx_tabular" in _classes(element)) and not _is_equation(element)


def _is_caption(element: Element) -> bool:
    return element.tag in ("caption", "figcaption") or "ltx_caption" in _classes(element)


def _is_cell(element: Element) -> bool:
    return element.tag in ("td", "th") or "ltx_td" in _classes(element)


def _children(element: Element) -> list[Element]:
    return [child for child in element if not _is_unread(child)]


class _Walker:
    def __init__(self) -> None:
        self.outline = Outline()
        self._pieces: list[str] = []
        self._notes: list[Element] = []  # the footnotes of the open paragraph, which follow it

    def visit(self, element: Element) -> None:
        if _is_unread(element):
            return
        if element.tag in _READ_AS_ONE or _is_equation(element) or "ltx_note" in _classes(element):
            self._pieces.append(self._line_of(element))
        elif element.tag in _HEADINGS:
            self.end_paragraph()
            self.outline.add_heading(self._line_of(element))
        elif _is_caption(element):
            self.end_paragraph()
            self.outline.add_paragraph(self._line_of(element), kind=BlockKind.CAPTION)
        elif _is_table(element) and (rows := _data_rows(element)):
            self.end_paragraph()
            self._add_table(element, rows)
        elif _is_block(element) or _is_cell(element):
            self.end_paragraph()
            self._visit_content(element)
            self.end_paragraph()
        else:
            self._visit_content(element)

    def _visit_content(self, element: Element) -> None:
        self._pieces.append(element.text or "")
        for child in element:
            self.visit(child)
            self._pieces.append(child.tail or "")

    def end_paragraph(self) -> None:
        if text := "".join(self._pieces).strip():
            self.outline.add_paragraph(with_plain_formulas(text))
        self._pieces = []
        while self._notes:
            self.outline.add_paragraph(self._content_of(self._notes.pop(0)))

    def _line_of(self, element: Element) -> str:
        """An element's text as a part of one line."""
        if _is_unread(element):
            return ""
        if element.tag == "math":
            return plain_formula(element)
        if element.tag == "img":
            return f" {element.get('alt', '').replace(_PLACEHOLDER, '')} "
        if "ltx_note" in _classes(element):
            self._notes.append(element)
            return ""
        text = self._content_of(element)
        if element.tag == "sup" and text[:1].isdigit():
            return f"^{text}"  # or else it would be read as a digit of the number before it
        return f" {text} " if element.tag in _SET_APART or _is_block(element) or _is_cell(element) else text

    def _content_of(self, element: Element) -> str:
        return (element.text or "") + "".join(self._line_of(child) + (child.tail or "") for child in element)

    def _add_table(self, table: Element, rows: list[Element]) -> None:
        for own in filter(_is_caption, _children(table)):
            self.visit(own)
        near = _caption_near(table)
        caption = self.outline.last_caption() if near is None else _Walker()._line_of(near)
        grid = list(self._grid(rows))
        depth = _header_depth(rows, grid)
        columns = range(max(map(len, grid)))
        above = ([row[place].text for row in grid[:depth] if place < len(row)] for place in columns)
        header = [" ".join(dict.fromkeys(filter(None, texts))) for texts in above]
        body = [["" if cell.is_repeat else cell.text for cell in row] for row in grid[depth:]]
        self.outline.add_table(header, body, caption)

    def _grid(self, rows: list[Element]) -> Iterator[list[_Cell]]:
        """The cells of each row, where one that spans stands in each place that it covers."""
        reaching_down: dict[int, tuple[_Cell, int]] = {}  # by column: a cell, and the last row that it spans
        for number, row in enumerate(rows):
            cells: list[_Cell] = []
            for element in [*filter(_is_cell, _children(row)), None]:
                while (above := reaching_down.get(len(cells))) and above[1] >= number:
                    cells.append(above[0])
                if element is None:
                    break
                text = plain(with_plain_formulas(self._content_of(element)))
                for place in range(max(1, min(_span(element, "colspan"), _WIDEST_TABLE - len(cells)))):
                    label = text if len(text) <= _LONGEST_LABEL else ""
                    if len(cells) < _WIDEST_TABLE:
                        reaching_down[len(cells)] = (_Cell(label, place > 0), number + _span(element, "rowspan") - 1)
                    cells.append(_Cell(label if place else text, place > 0))
            yield cells


def _data_rows(table: Element) -> list[Element]:
    """A table's rows, or none if it only lays out its page, or has text outside its cells."""
    groups = [table, *(child for child in _children(table) if not (_is_row(child) or _is_caption(child)))]
    rows = [child for group in groups for child in _children(group) if _is_row(child)]
    lengths = [[len(_seen(cell)) for cell in _children(row) if _is_cell(cell)] for row in rows]
    if not rows or max(map(len, lengths)) < 2 or any(length > _LONGEST_CELL for row in lengths for length in row):
        return []
    captions = sum(len(_seen(child)) for child in _children(table) if _is_caption(child))
    return rows if sum(map(sum, lengths)) + captions >= len(_seen(table)) else []


def _seen(element: Element) -> str:
    return "".join(_Walker()._content_of(element).split())


def _is_row(element: Element) -> bool:
    return element.tag == "tr" or "ltx_tr" in _classes(element)


def _span(cell: Element, name: str) -> int:
    stated = cell.get(name) or dict(_SPAN_CLASS.findall(cell.get("class", ""))).get(name, "")
    return max(1, int(stated)) if stated.isdecimal() and len(stated) <= len("1000") else 1


def _caption_near(table: Element) -> Element | None:
    """The caption of a table, or of the nearest float around it."""
    floats = (each for each in table.iterancestors() if each.tag == "figure" or "ltx_table" in _classes(each))
    return next((child for each in (table, *floats) for child in _children(each) if _is_caption(child)), None)


def _header_depth(rows: list[Element], grid: list[list[_Cell]]) -> int:
    """How many rows name the columns: those that are marked so, or else the first, and one under a spanning cell."""
    depth = 0
    for row, cells in zip(rows[: min(_MOST_HEADER_ROWS, len(rows) - 1)], grid, strict=False):
        group = row.getparent()
        is_marked = group.tag == "thead" or "ltx_thead" in _classes(group)
        is_marked |= all(cell.tag == "th" for cell in _children(row))
        is_under_span = depth > 0 and any(cell.is_repeat for cell in grid[depth - 1])
        has_results = any(is_number(cell.text) and not cell.text.isdecimal() for cell in cells)
        is_band = depth > 0 and all(cell.is_repeat for cell in cells[1:])  # names the rows below it
        if is_band or not (is_marked or ((is_under_span or not depth) and not has_results)):
            break
        depth += 1
    return depth
