"""What the readers of HTML and Word make of a document: paragraphs and tables, which `outline` turns into items."""

from __future__ import annotations

from dataclasses import dataclass, field

from leadcheck.reading.formats.fences import SAMPLE_LINES, format_of_listing, read_listing
from leadcheck.reading.formats.runs import Run, text_of
from leadcheck.reading.item import Item, ItemKind
from leadcheck.reading.traced import TracedText

MOST_CELLS = 500_000  # in the tables of one document, where a spanning cell counts for each place that it covers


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


@dataclass
class SectionEnd:
    """The end of a stretch of the file beyond which no heading within it applies."""

    start: int
    end: int


Block = Paragraph | Table | SectionEnd | Item


def blocks_of_listing(text: TracedText, language: str = "") -> list[Block]:
    """The blocks of what is set as code, which in a chat's answer may be a bibliography or a plain list."""
    if not text.text.strip():
        return []
    name = format_of_listing(language, text.text.split("\n", SAMPLE_LINES)[:SAMPLE_LINES])
    if name == "code":
        return [Item(ItemKind.SKIPPED, *text.source, remark="code")]
    return [Paragraph(text_of([Run(text)]))] if name == "markdown" else [*read_listing(name, text)]
