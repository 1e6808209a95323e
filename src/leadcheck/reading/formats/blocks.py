"""From the paragraphs and tables of an HTML or Word document to items, such as the Markdown reader gives.

Writers type bullets and set headings in bold as often as they use styles, so both are recognised.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from itertools import pairwise, zip_longest

from leadcheck import limits
from leadcheck.reading.extraction.details import YEAR
from leadcheck.reading.formats.openings import BULLET, NOTE_LABEL
from leadcheck.reading.formats.plain_headings import LOWEST_LEVEL
from leadcheck.reading.formats.tables import is_header
from leadcheck.reading.item import Item, ItemKind, Part, TooDeep
from leadcheck.reading.records import borrowed
from leadcheck.reading.traced import Style, TracedText
from leadcheck.text.cues import cue
from leadcheck.text.data import word_set
from leadcheck.text.patterns import lazy

_LONGEST_HEADING = 90  # characters of one that is not marked as such
_FEW_WORDS = 4  # in a heading that is told by its first word alone
# The number of a heading. Matches "7. ", "VII. " and "## "; does not match "References".
_HEADING_NUMBER = lazy(r"(?:[\d.、]++|[IVX]{1,5}\.|#{1,6})\s*+")
# Matches "Figure 2. Caches" and "Appendix A: Proofs"; does not match "Table tennis".
_CAPTION = lazy(r"[^\W\d]++\.?(?: [A-Z][a-z]++)? ?(?:S?\d++|[A-Z]\b|[IVX]++\b)(?:[.:]| [|–—-]| [A-Z]|$)")
# A cell that only numbers its row. Matches "[12]" and "3."; does not match "2020".
_ROW_NUMBER = lazy(r"[\[(]?(\d{1,3})[\].)]?")
# A bibliography's number that has no stop. Matches "12\tDoe" and "12 Doe"; does not match "2020 Census".
_BARE_NUMBER = lazy(r"(\d{1,3})\s++(?=[^\W\d])")
_HIGHEST_NUMBER = 999  # of an entry; a higher one is a year


@dataclass
class Paragraph:
    """A paragraph, with what its markup says that it is."""

    text: TracedText
    kind: ItemKind = ItemKind.PARAGRAPH
    level: int = 0  # of a heading
    depth: int = 0  # how many list entries it stands under
    label: str = ""  # its automatic number, or a note's label
    is_in_bibliography: bool = False
    is_footnote: bool = False  # or an endnote, which unlike a listed source may cite nothing


@dataclass
class Row:
    """A table's row. A cell that spans columns is followed by empty ones."""

    cells: list[list[Block]] = field(default_factory=list)
    is_marked_header: bool = False


@dataclass
class Table:
    """A table, which may hold data or only lay out the page."""

    rows: list[Row] = field(default_factory=list)


Block = Paragraph | Table | Item


class _Stretch(Enum):
    """A part of a document that is a section of its own even with no heading."""

    TEXT = auto()
    BIBLIOGRAPHY = auto()
    CITING_NOTES = auto()
    OTHER_NOTES = auto()


def items_of_blocks(blocks: Sequence[Block]) -> list[Item]:
    """The items of a document's blocks, in order. A block that is an item already stays as it is."""
    outline = _Outline()
    for block in _without_tables(blocks):
        if isinstance(block, Item):
            outline.items.append(block)
        else:
            for paragraph in _typed_paragraphs(block):
                outline.add(paragraph)
    return outline.items


def _without_tables(blocks: Sequence[Block]) -> Iterator[Paragraph | Item]:
    for block in blocks:
        if not isinstance(block, Table):
            yield block
        elif _is_layout(block):
            yield from _without_tables([each for row in block.rows for cell in row.cells for each in cell])
        else:
            yield from _rows_of(block)


def _is_layout(table: Table) -> bool:
    """Whether a table only places text on the page: it has one column, or holds tables, code or whole lists."""
    cells = [cell for row in table.rows for cell in row.cells]
    paragraphs = [each for cell in cells for each in cell if isinstance(each, Paragraph)]
    if len(paragraphs) < sum(map(len, cells)) or all(sum(map(bool, row.cells)) <= 1 for row in table.rows):
        return True
    has_heading = any(each.kind is ItemKind.HEADING or _names_a_list(each.text.text) for each in paragraphs)
    is_one_row = len(table.rows) == 1
    return any(len(cell) > 2 for cell in cells) and (is_one_row or (has_heading and not table.rows[0].is_marked_header))


def _rows_of(table: Table) -> Iterator[Paragraph | Item]:
    header: list[str] = []
    end = 0
    for place, row in enumerate(table.rows):
        paragraphs = [[each for each in cell if isinstance(each, Paragraph)] for cell in row.cells]
        cells = [TracedText.joined([each.text for each in cell]) for cell in paragraphs]
        sources = [cell.source for cell in cells if cell.text]
        own = [source for source in sources if source[0] >= end]  # a cell may reach down from a row above
        if not own:
            continue
        start, end = own[0][0], own[-1][1]
        if len(cells) == 2 and not header and (number := _ROW_NUMBER.fullmatch(cells[0].text)) and cells[1]:
            yield replace(paragraphs[1][0], text=cells[1], kind=ItemKind.ENTRY, label=number[1])
        elif is_header(cells, is_first=not place, is_marked=row.is_marked_header):
            header = [cell.text for cell in cells]
            yield Item(ItemKind.SKIPPED, start, end, remark="header")
        else:
            parts = (Part(label or "", cell or TracedText()) for label, cell in zip_longest(header, cells))
            yield Item(ItemKind.ROW, start, end, parts=tuple(parts))


def _typed_paragraphs(paragraph: Paragraph) -> Iterator[Paragraph]:
    """The paragraph, parted before each line that opens an entry and around each that is a list's heading."""
    text = paragraph.text
    cuts = {0}
    if paragraph.kind is ItemKind.PARAGRAPH and "\n" in text.text:
        for line in re.finditer(r"(?m)^.*$", text.text):
            if _names_a_list(line[0]):
                cuts |= {line.start(), line.end()}
            elif not line[0].strip() or _opening_of(line[0].lstrip()):
                cuts.add(line.start())
    edges = [*sorted(cuts), len(text)]
    for start, end in pairwise(edges):
        if piece := text[start:end].strip():
            yield _as_typed(replace(paragraph, text=piece))


def _as_typed(paragraph: Paragraph) -> Paragraph:
    """The paragraph as a heading or an entry, if its words or its look make it one."""
    text = paragraph.text
    if paragraph.kind in (ItemKind.HEADING, ItemKind.NOTE):
        return paragraph
    if not paragraph.depth and _is_typed_heading(paragraph):
        words = text[_number_length(text.text) :] if _names_a_list(text.text) else text.strip("# ")
        return Paragraph(words, ItemKind.HEADING, LOWEST_LEVEL)
    opening = _opening_of(text.text) or (_BARE_NUMBER.match(text.text) if paragraph.is_in_bibliography else None)
    if opening and opening.end() < len(text):
        kind = ItemKind.NOTE if NOTE_LABEL.match(text.text) else ItemKind.ENTRY
        label = next(filter(None, opening.groups()), paragraph.label)
        return replace(paragraph, text=text[opening.end() :], kind=kind, label=label)
    return replace(paragraph, kind=ItemKind.ENTRY) if paragraph.is_in_bibliography else paragraph


def _opening_of(line: str) -> re.Match[str] | None:
    bullet = BULLET.match(line)
    return NOTE_LABEL.match(line) or (bullet if bullet and int(bullet["number"] or 0) <= _HIGHEST_NUMBER else None)


def _is_typed_heading(paragraph: Paragraph) -> bool:
    text = paragraph.text
    if len(text) > _LONGEST_HEADING or text.anchors or "\n" in text.text:
        return False
    if _names_a_list(text.text):
        return True
    is_bold = any(mark.style is Style.BOLD and mark.end - mark.start >= len(text) - 1 for mark in text.marks)
    is_listed = paragraph.kind is ItemKind.ENTRY or paragraph.is_in_bibliography or _opening_of(text.text)
    return not is_listed and (text.text.startswith("##") or (is_bold and not YEAR.search(text.text)))


def _number_length(line: str) -> int:
    number = _HEADING_NUMBER.match(line)
    return number.end() if number else 0


def _names_a_list(line: str) -> bool:
    words = line[_number_length(line) :].strip(":：[]【】 ") if len(line) <= _LONGEST_HEADING else ""
    return bool(cue("reference_heading").fullmatch(words) or cue("lead_heading").fullmatch(words))


def _follows_references(line: str) -> bool:
    """Whether a line is a caption, or a heading such as "Figure legends"."""
    words = line[:_LONGEST_HEADING].split()
    if not words or words[0].lower().rstrip(".:") not in word_set("documents", "after_references"):
        return False
    return bool(_CAPTION.match(line)) or (len(words) <= _FEW_WORDS and not YEAR.search(line))


def _may_cite_a_work(note: Paragraph) -> bool:
    return bool(note.text.anchors or YEAR.search(note.text.text))


class _Outline:
    """Builds the items. Where a section starts or ends unsaid, it adds a heading that has no width."""

    def __init__(self) -> None:
        self.items: list[Item] = []
        self._enclosing: list[Item] = []  # the open list entries
        self._list_level = 0  # of the heading of the open list of references, if there is one
        self._stretch = _Stretch.TEXT

    def add(self, paragraph: Paragraph) -> None:
        text = paragraph.text
        start, end = text.source if text.text else text.marks[0].source
        if paragraph.kind is ItemKind.HEADING:
            self._add_heading(Item(ItemKind.HEADING, start, end, text, level=paragraph.level))
            return
        self._open_section_for(paragraph, start)
        item = Item(paragraph.kind, start, end, text, label=paragraph.label, is_declared=paragraph.is_in_bibliography)
        del self._enclosing[0 if paragraph.is_in_bibliography else paragraph.depth :]
        (self._enclosing[-1].children if self._enclosing else self.items).append(item)
        if item.kind is not ItemKind.PARAGRAPH:
            self._enclosing.append(item)
        if len(self._enclosing) > limits.NESTING:
            raise TooDeep(start)

    def _add_heading(self, heading: Item) -> None:
        if _names_a_list(heading.text.text):
            self._list_level = heading.level
        elif heading.level <= self._list_level:
            self._list_level = 0
        elif self._list_level and _follows_references(heading.text.text):
            heading.level, self._list_level = self._list_level, 0
        self.items.append(heading)
        self._enclosing, self._stretch = [], _Stretch.TEXT

    def _open_section_for(self, paragraph: Paragraph, start: int) -> None:
        """Sets a bibliography apart from the text, and footnotes and captions apart from a bibliography."""
        if paragraph.is_in_bibliography:
            stretch = _Stretch.TEXT if self._list_level and self._stretch is _Stretch.TEXT else _Stretch.BIBLIOGRAPHY
        elif paragraph.is_footnote:
            stretch = _Stretch.CITING_NOTES if _may_cite_a_work(paragraph) else _Stretch.OTHER_NOTES
        else:
            stretch = self._stretch if paragraph.depth else _Stretch.TEXT
        ends_list = (
            self._list_level and paragraph.kind is ItemKind.PARAGRAPH and _follows_references(paragraph.text.text)
        )
        if stretch is not self._stretch or ends_list:
            words = borrowed("References" if stretch is _Stretch.BIBLIOGRAPHY else "", start)
            self._add_heading(Item(ItemKind.HEADING, start, start, words, level=self._list_level or LOWEST_LEVEL))
            self._stretch = stretch
