"""LaTeX, and the .bbl files that BibTeX and Biber write.

text ─tokens, macros→ tokens ─blocks, inline→ items, and ─outline→ the files that a document draws in and what it cites
"""

from __future__ import annotations

from collections.abc import Iterator

from leadcheck.biblio.identifiers import names_paper
from leadcheck.reading.formats import read_items
from leadcheck.reading.formats.latex.blocks import read_blocks
from leadcheck.reading.formats.latex.macros import Macros
from leadcheck.reading.formats.latex.outline import WRITTEN_BIBLIOGRAPHY
from leadcheck.reading.item import Item, ItemKind
from leadcheck.reading.sections import split_sections
from leadcheck.reading.traced import Style, TracedText

_ALWAYS_READ = (ItemKind.SKIPPED, ItemKind.RECORD, ItemKind.BROKEN)


def read(source: TracedText, definitions: str = "") -> Iterator[Item]:
    """The items that may hold leads: references, and whatever has a link or an identifier.

    The rest is a paper's own text, whose lists and tables are not of works. `read_blocks` gives that too.
    `definitions` are those of the commands that the document's other files make.
    """
    for section in split_sections(read_blocks(source.text, Macros(definitions))):
        entries = (item for item in section.items if item.kind is ItemKind.ENTRY)
        lists_papers = any(mark.locator and names_paper(mark.locator) for item in entries for mark in item.text.marks)
        yield from [section.heading] if section.heading else []
        for item in section.items:
            if item.remark == "code" and (written := WRITTEN_BIBLIOGRAPHY.match(source.text, item.start)):
                end = source.text.rfind("\\end", written.end(), item.end)
                yield from read_items("bibtex", source[written.end() : item.end if end < 0 else end])
            elif item.kind in _ALWAYS_READ or section.is_reference_list:
                yield item
            elif (lists_papers and item.kind is ItemKind.ENTRY) or _has_anchor(item):
                yield _without_markers(item)
            else:
                yield Item(ItemKind.SKIPPED, item.start, item.end, remark="body text")


def _has_anchor(item: Item) -> bool:
    return any(text.anchors for text in (item.text, *(part.text for part in item.parts)))


def _without_markers(item: Item) -> Item:
    """The item as running text, so that a reference's claim does not depend on the sentences that cite it."""
    marks = tuple(mark for mark in item.text.marks if mark.style is not Style.MARKER)
    item.text = TracedText(item.text.text, item.text.places, marks)
    if item.kind is ItemKind.NOTE:
        item.kind, item.label = ItemKind.PARAGRAPH, ""
    return item
