"""Walking a page's elements, and gathering its paragraphs, tables and listings."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from leadcheck.biblio.identifiers import names_paper
from leadcheck.reading.formats.blocks import MOST_CELLS, Block, Paragraph, Row, SectionEnd, Table, blocks_of_listing
from leadcheck.reading.formats.html.text import flowing, is_unseen, look_in, note_label, preformatted
from leadcheck.reading.formats.html.tree import COMMENT, NAMES, UNCLOSED, Element, parse
from leadcheck.reading.formats.over_limit import OverLimit
from leadcheck.reading.formats.runs import Look, Run, text_of, without_reference_links
from leadcheck.reading.item import Item, ItemKind
from leadcheck.reading.traced import TracedText
from leadcheck.text.patterns import lazy

_HEADING_LEVELS = {f"h{level}": level for level in range(1, 7)}
_LISTS = ("ul", "ol", "menu")
_WIDEST_TABLE = 100  # columns that spanning cells may add up to
_LONGEST_NUMBER = 6  # digits
# How Word's HTML marks a list's entry. Matches "mso-list:l0 level2 lfo1"; does not match "mso-list:Ignore".
_WORD_LIST_LEVEL = lazy(r"mso-list:\s*+l\d++ level([1-9])")


class _Context(NamedTuple):
    """What the elements around a piece of text say of it."""

    look: Look = Look()
    level: int = 0  # of the heading that it is in
    depth: int = 0  # how many lists it is in
    is_one_text: bool = False  # in a note or a bibliography's entry, whose blocks are read as one
    is_in_bibliography: bool = False
    is_navigation: bool = False


def blocks_of(source: TracedText) -> list[Block]:
    """The blocks of a page, in order."""
    walker = _Walker(source)
    return walker.blocks_in(parse(source.text), _Context())


class _Walker:
    def __init__(self, source: TracedText) -> None:
        self._source = source
        self._blocks: list[Block] = []
        self._runs: list[Run] = []
        self._opening: Paragraph | None = None  # what the next text is, if it is the first of an entry or a note
        self._cells = 0
        self._numbers: list[int | None] = []  # for each open list, the next entry's number

    def blocks_in(self, element: Element, context: _Context) -> list[Block]:
        """The blocks of a page or a cell."""
        around, self._blocks = self._blocks, []
        for child in element.children:
            self._visit(child, context)
        self._end_paragraph(context)
        own, self._blocks = self._blocks, around
        return own

    def _visit(self, node: Element | slice, context: _Context) -> None:
        if isinstance(node, slice):
            self._runs.append(Run(flowing(self._source[node]), context.look))
        elif node.name in (COMMENT, UNCLOSED):
            self._note_comment(node)
        elif is_unseen(node, self._source):
            return
        elif node.get("href").startswith("#") and (label := note_label(node.get("href")[1:])):
            marker = TracedText.standing_for(f"[^{label.split()[1]}]", *self._stretch_of(node))
            self._runs.append(Run(marker, Look(note=label)))
        elif node.name == "br" or (context.is_one_text and _starts_line(node)):
            self._add_space(node, "\n" if node.name == "br" and not context.is_in_bibliography else " ")
            for child in node.children:
                self._visit(child, context)
        elif node.name in NAMES["blocks"] or node.classes & NAMES["entry_classes"]:
            self._end_paragraph(context)
            self._visit_block(node, context)
        else:
            self._visit_inline(node, context)

    def _visit_inline(self, element: Element, context: _Context) -> None:
        inner = context._replace(look=look_in(element, context.look, self._source))
        if element.name == "a" and inner.look.link:
            self._runs.append(Run(TracedText(), inner.look))  # a link may show only an icon
        for child in element.children:
            self._visit(child, inner)

    def _visit_block(self, element: Element, context: _Context) -> None:
        if element.name == "pre":
            self._add_listing(element)
        elif element.name == "table":
            self._add_table(element, context)
        elif element.name in _LISTS:
            self._numbers.append(_number_in(element, "start", 1) if element.name == "ol" else None)
            self._visit_content(element, context)
            self._numbers.pop()
        else:
            if element.name == "footer" and not context.depth:
                self._blocks.append(SectionEnd(0, self._stretch_of(element)[0]))
            self._visit_content(element, context)
            if element.name in NAMES["sections"]:
                self._blocks.append(SectionEnd(*self._stretch_of(element)))

    def _visit_content(self, element: Element, context: _Context) -> None:
        before = self._opening
        inner = self._enter(element, context)
        is_opened_here = self._opening is not before
        for child in element.children:
            self._visit(child, inner)
        self._end_paragraph(inner)
        if is_opened_here:
            self._opening = None

    def _enter(self, element: Element, context: _Context) -> _Context:
        """The context within a block. If the block is an entry or a note, its first text will open that."""
        classes = element.classes
        inner = context._replace(
            level=_HEADING_LEVELS.get(element.name, context.level),
            is_navigation=context.is_navigation or bool({element.name, *classes} & NAMES["navigation"]),
        )
        if label := note_label(element.get("id")):
            self._opening = Paragraph(TracedText(), ItemKind.NOTE, label=label, is_footnote=True)
            return inner._replace(is_one_text=True, depth=0)
        if classes & NAMES["entry_classes"]:
            inner = inner._replace(is_one_text=True, is_in_bibliography=True)
        if element.name == "li":
            self._opening = Paragraph(TracedText(), ItemKind.ENTRY, depth=context.depth, label=self._number(element))
            return inner._replace(depth=context.depth + 1)
        if element.name in ("dt", "dd"):  # a term and its description read as an entry and its sub-entry
            depth = context.depth + (element.name == "dd")
            self._opening = Paragraph(TracedText(), ItemKind.ENTRY, depth=depth)
            return inner._replace(depth=depth + 1)
        if level := _WORD_LIST_LEVEL.search(element.get("style")):
            self._opening = Paragraph(TracedText(), ItemKind.ENTRY, depth=int(level[1]) - 1)
        return inner

    def _number(self, entry: Element) -> str:
        if not self._numbers or (expected := self._numbers[-1]) is None:
            return ""
        number = _number_in(entry, "value", expected)
        self._numbers[-1] = number + 1
        return str(number)

    def _end_paragraph(self, context: _Context) -> None:
        runs, self._runs = self._runs, []
        if not any(run.text.text.strip() or run.look.link for run in runs):
            return
        is_listed = context.is_in_bibliography or context.depth > 0
        text = text_of(without_reference_links(runs) if is_listed else runs, may_cite=not context.is_in_bibliography)
        if not (text.text or text.anchors):
            return
        last = self._blocks[-1] if self._blocks and is_listed and not self._opening else None
        if not text.text and isinstance(last, Paragraph):  # links with no words are about the text before them
            last.text = TracedText.joined([last.text, text], "")
            return
        paragraph, self._opening = self._opening or Paragraph(text, depth=context.depth), None
        if context.level and not context.depth:
            paragraph = Paragraph(text, ItemKind.HEADING, context.level)
        if context.is_navigation and not any(mark.locator and names_paper(mark.locator) for mark in text.anchors):
            self._blocks.append(Item(ItemKind.SKIPPED, *text.source, remark="navigation"))
        else:
            self._blocks.append(replace(paragraph, text=text, is_in_bibliography=context.is_in_bibliography))

    def _add_space(self, element: Element, space: str) -> None:
        self._runs.append(Run(TracedText(space, self._source.places[element.start : element.start + 1])))

    def _stretch_of(self, element: Element) -> tuple[int, int]:
        return self._source.places[element.start], self._source.places[element.end - 1] + 1

    def _note_comment(self, comment: Element) -> None:
        """Notes a comment that hides a work from the check. Most comments are the markup's own."""
        stretch = self._stretch_of(comment)
        if comment.name == UNCLOSED:
            self._blocks.append(
                Item(ItemKind.WARNING, *stretch, remark="this is never closed, so what follows is read")
            )
        elif any(
            mark.locator and names_paper(mark.locator)
            for mark in self._source[comment.start : comment.end].with_identifiers().anchors
        ):
            self._blocks.append(Item(ItemKind.SKIPPED, *stretch, remark="comment"))

    def _add_listing(self, listing: Element) -> None:
        inner = (node for node in listing.descendants() if isinstance(node, Element) and node.name == "code")
        code = next(inner, listing)  # a chat puts its language and a button before it
        languages = [name.partition("-")[2] for name in code.classes if name.startswith(("language-", "lang-"))]
        self._blocks += blocks_of_listing(preformatted(code, self._source), min(languages, default=""))

    def _add_table(self, table: Element, context: _Context) -> None:
        rows: list[Row] = []
        reaching_down: dict[int, tuple[list[Block], int]] = {}  # by column: a cell, and the last row that it spans
        inner = context._replace(depth=0)
        for number, cells in enumerate(self._rows_in(table, inner)):
            rows.append(row := Row(is_marked_header=all(cell.name == "th" for cell in cells)))
            for cell in [*cells, None]:
                while (above := reaching_down.get(len(row.cells))) and above[1] >= number:
                    row.cells.append(above[0])
                if cell:
                    blocks = self.blocks_in(cell, inner)
                    if len(row.cells) < _WIDEST_TABLE:
                        reaching_down[len(row.cells)] = (blocks, number + _number_in(cell, "rowspan", 1) - 1)
                    width = min(_number_in(cell, "colspan", 1), _WIDEST_TABLE - len(row.cells))
                    row.cells += [blocks, *([] for _ in range(width - 1))]
            self._cells += len(row.cells)
            if self._cells > MOST_CELLS:
                raise OverLimit(self._stretch_of(table)[0], f"its tables are over the limit of {MOST_CELLS:,} cells")
        self._blocks.append(Table(rows))

    def _rows_in(self, table: Element, context: _Context) -> list[list[Element]]:
        """The cells of each row. Whatever else stands in the table is read before it, as a browser shows it."""
        rows: list[list[Element]] = [[]]
        waiting = table.children[::-1]
        while waiting:
            node = waiting.pop()
            if isinstance(node, Element) and node.name in ("thead", "tbody", "tfoot", "tr"):
                rows.append([])
                waiting += node.children[::-1]
            elif isinstance(node, Element) and node.name in ("td", "th"):
                rows[-1].append(node)
            else:
                self._visit(node, context)
        self._end_paragraph(context)
        return [row for row in rows if row]


def _starts_line(element: Element) -> bool:
    return element.name in NAMES["blocks"] or bool(element.classes & NAMES["piece_classes"])


def _number_in(element: Element, attribute: str, default: int) -> int:
    value = element.get(attribute).strip()
    return int(value) if value.isdecimal() and len(value) <= _LONGEST_NUMBER else default
