"""From the blocks of an HTML or Word document to items, such as the Markdown reader gives."""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum, auto

from leadcheck import limits
from leadcheck.reading.extraction.details import YEAR
from leadcheck.reading.formats.block_tables import without_tables
from leadcheck.reading.formats.blocks import Block, Paragraph, SectionEnd
from leadcheck.reading.formats.plain_headings import LOWEST_LEVEL
from leadcheck.reading.formats.typed_structure import follows_references, names_a_list, typed_paragraphs
from leadcheck.reading.item import Item, ItemKind, TooDeep
from leadcheck.reading.records import borrowed


class _Stretch(Enum):
    """A part of a document that is a section of its own even with no heading."""

    TEXT = auto()
    BIBLIOGRAPHY = auto()
    CITING_NOTES = auto()
    OTHER_NOTES = auto()


def items_of_blocks(blocks: Sequence[Block]) -> list[Item]:
    """The items of a document's blocks, in order. A block that is an item already stays as it is."""
    outline = _Outline()
    for block in without_tables(blocks):
        if isinstance(block, Item):
            outline.items.append(block)
        elif isinstance(block, SectionEnd):
            outline.end_section(block)
        else:
            for paragraph in typed_paragraphs(block):
                outline.add(paragraph)
    return outline.items


def _may_cite_a_work(note: Paragraph) -> bool:
    return bool(note.text.anchors or YEAR.search(note.text.text))


class _Outline:
    """Builds the items. Where a section starts or ends unsaid, it adds a heading that has no width."""

    def __init__(self) -> None:
        self.items: list[Item] = []
        self._enclosing: list[Item] = []  # the open list entries
        self._list_level = 0  # of the heading of the open list of references, if there is one
        self._list_start = 0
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

    def end_section(self, section: SectionEnd) -> None:
        if self._list_level and self._list_start >= section.start:
            self._add_heading(Item(ItemKind.HEADING, section.end, section.end, level=self._list_level))

    def _add_heading(self, heading: Item) -> None:
        if names_a_list(heading.text.text):
            self._list_level, self._list_start = heading.level, heading.start
        elif heading.level <= self._list_level:
            self._list_level = 0
        elif self._list_level and follows_references(heading.text.text):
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
            self._list_level and paragraph.kind is ItemKind.PARAGRAPH and follows_references(paragraph.text.text)
        )
        if stretch is not self._stretch or ends_list:
            words = borrowed("References" if stretch is _Stretch.BIBLIOGRAPHY else "", start)
            self._add_heading(Item(ItemKind.HEADING, start, start, words, level=self._list_level or LOWEST_LEVEL))
            self._stretch = stretch
