"""PDF: the entries of a paper's reference lists, and the works that its footnotes cite in full.

bytes ─pages→ pieces ─furniture, order→ lines ─blocks→ blocks ─lists→ lists ─entries→ entries ─joining, writer→ items
"""

from __future__ import annotations

from collections.abc import Callable, Container, Mapping, Sequence
from itertools import pairwise

from leadcheck.errors import LeadcheckError
from leadcheck.reading.converted import Converted, NoReferenceList
from leadcheck.reading.formats.inline import read_inline
from leadcheck.reading.formats.pdf.blocks import Block, read_blocks
from leadcheck.reading.formats.pdf.body import Passage, read_passages
from leadcheck.reading.formats.pdf.entries import Entry
from leadcheck.reading.formats.pdf.footnotes import find_footnotes
from leadcheck.reading.formats.pdf.furniture import without_furniture
from leadcheck.reading.formats.pdf.glyphs import UNKNOWN
from leadcheck.reading.formats.pdf.joining import Joiner
from leadcheck.reading.formats.pdf.lines import Page
from leadcheck.reading.formats.pdf.lists import ReferenceList, find_lists
from leadcheck.reading.formats.pdf.order import read_lines
from leadcheck.reading.formats.pdf.pages import read_pages
from leadcheck.reading.formats.pdf.writer import Writer
from leadcheck.reading.item import ItemKind
from leadcheck.workspace.pdfium import UnreadablePdf, is_cut_short

_HEADER_REACH = 1024  # bytes within which a PDF says that it is one
_GARBLED = 0.25  # of a document's characters


def convert(data: bytes, label: str) -> Converted:
    """A PDF as a lead file: the entries of its reference lists and footnotes, with the rest as passed over."""
    blocks = blocks_of(pages_of(data, label), label)
    footnotes = find_footnotes(blocks)
    lists = find_lists(blocks)
    if len({block.lines[0].page for block in footnotes}) > 1:  # those of one page may be a list in small type
        lists = [each for each in lists if each.heading or not footnotes.keys() >= set(each.blocks)]
    converted = _written(blocks, lists, footnotes, _pass_over)
    if all(item.kind is ItemKind.SKIPPED for item in converted.items):
        raise NoReferenceList(f"{label}: no reference list found in the PDF")
    return converted


def read_body(data: bytes, label: str) -> Converted:
    """A PDF as a text: its headings, its paragraphs with their citation markers, and the entries of any lists."""
    blocks = blocks_of(pages_of(data, label), label)
    return _written(blocks, find_lists(blocks), {}, _add_passage)


def pages_of(data: bytes, label: str, most_pages: int = 0, *, keep_furniture: bool = False) -> list[Page]:
    """The pages of a PDF, up to `most_pages` if that is given. Raises LeadcheckError if it can't be opened."""
    if b"%PDF-" not in data[:_HEADER_REACH]:
        cause = "not a PDF, though it is named as one; a failed download is often a web page"
        raise LeadcheckError(f"{label}: {cause if data else 'the file is empty'}")
    if is_cut_short(data):
        raise LeadcheckError(f"{label}: the PDF is cut short; download or export it again")
    try:
        pages = read_pages(data, most_pages)
    except UnreadablePdf as error:
        raise LeadcheckError(f"{label}: {error}") from None
    return pages if keep_furniture else without_furniture(pages)


def blocks_of(pages: Sequence[Page], label: str) -> list[Block]:
    """The blocks of a PDF's pages. Raises LeadcheckError if they have no text that can be read."""
    blocks = read_blocks([read_lines(page) for page in pages])
    if not blocks:
        # One page with no text is as likely a figure, which does not fail a folder that holds it.
        error_type = NoReferenceList if len(pages) == 1 else LeadcheckError
        raise error_type(f"{label}: the PDF has no text; if it is a scan, run OCR on it first")
    if sum(block.text.count(UNKNOWN) for block in blocks) > _GARBLED * sum(len(block.text) for block in blocks):
        raise LeadcheckError(f"{label}: the PDF's fonts do not say which characters they show; run OCR on it first")
    return blocks


def _written(
    blocks: Sequence[Block],
    lists: Sequence[ReferenceList],
    footnotes: Mapping[Block, list[Entry]],
    add_body: Callable[[Writer, Passage], None],
) -> Converted:
    """The document in order. What stands within a list and is not of it comes after that list."""
    writer = Writer(Joiner(line for block in blocks for line in block.lines))
    openings = {each.heading or each.blocks[0]: each for each in lists}
    listed = {block for each in lists for block in each.blocks}
    body: list[Block] = []

    def write_body() -> None:
        for passage in read_passages(body):
            add_body(writer, passage)
        body.clear()

    for block in blocks:
        if block in openings:
            write_body()
            _add_list(writer, openings[block], footnotes, is_first=openings[block] is lists[0])
        elif block in listed:
            continue
        elif block in footnotes:
            write_body()
            for note in footnotes[block]:
                writer.add_footnote(note)
        else:
            body.append(block)
    write_body()
    return writer.finish()


def _pass_over(writer: Writer, passage: Passage) -> None:
    writer.add(ItemKind.SKIPPED, passage.lines).remark = "body text"


def _add_passage(writer: Writer, passage: Passage) -> None:
    item = writer.add(ItemKind.HEADING if passage.level else ItemKind.PARAGRAPH, passage.lines)
    item.level, item.text = passage.level, read_inline(item.text)


def _add_list(writer: Writer, references: ReferenceList, footnotes: Container[Block], *, is_first: bool) -> None:
    writer.add_list_heading(references.heading.lines if references.heading else ())
    entries = references.entries()
    if not references.heading and is_first and entries[0].number > 1:
        writer.warn(
            f"the list on page {entries[0].lines[0].page} starts at {entries[0].number}; no earlier entry was found"
        )
    for last, entry in pairwise([entries[0], *entries]):
        if last.number and (missing := range(last.number + 1, entry.number)):
            name = f"entry {missing[0]}" if len(missing) == 1 else f"entries {missing[0]} to {missing[-1]}"
            writer.add_missing(name, "the list's numbers skip this, so it may be printed and not read")
        writer.add_entry(entry)
    for stray in references.strays:
        if stray not in footnotes:
            writer.warn_of_unread(stray.lines[0].page, stray.lines[0].text)
