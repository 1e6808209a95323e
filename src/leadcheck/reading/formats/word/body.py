"""Walking a Word file's body and notes, and gathering their paragraphs and tables."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from xml.etree.ElementTree import Element

from leadcheck import limits
from leadcheck.errors import LeadcheckError
from leadcheck.reading.formats.blocks import MOST_CELLS, Block, Paragraph, Row, Table, blocks_of_listing
from leadcheck.reading.formats.inline import Target
from leadcheck.reading.formats.runs import Look, Run, text_of
from leadcheck.reading.formats.word.citations import Citation, is_as_generated, read_citation
from leadcheck.reading.formats.word.fields import Field
from leadcheck.reading.formats.word.package import Package
from leadcheck.reading.formats.word.styles import Bullet, Numbering, Styles, number_in, value_of
from leadcheck.reading.formats.word.transcript import Transcript
from leadcheck.reading.item import Item, ItemKind
from leadcheck.reading.traced import TracedText
from leadcheck.text.data import load_data

_NAMES = load_data("documents")["word"]
_UNSEEN = frozenset(_NAMES["unseen"])
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_NOTE_REFERENCES = {"footnoteReference": "footnote", "endnoteReference": "endnote"}
_CODE_STYLES = ("source code", "html preformatted")
_WIDEST_TABLE = 63  # columns, as in Word
_BODY_DEPTH = 2  # of the paragraphs in <document><body>


class BodyReader:
    """Reads a document into blocks, and writes its text to the transcript as it goes."""

    def __init__(self, package: Package, transcript: Transcript) -> None:
        self.citations: list[Citation] = []
        self._package, self._transcript = package, transcript
        self._styles = Styles(package)
        self._numbering = Numbering(package, self._styles)
        self._addresses: dict[str, str] = {}
        self._fields: list[Field] = []  # those that are open, which may run over many paragraphs
        self._runs: list[Run] = []
        self._shown_in: set[Field] = set()  # the fields in which the paragraph has text
        self._boxes: list[Element] = []  # text boxes, which are read after their paragraph
        self._note_numbers: dict[str, dict[str, int]] = {"footnote": {}, "endnote": {}}
        self._is_in_note = False
        self._cells = 0

    def read(self) -> list[Block]:
        """The body's blocks, and then a block for each note that the body points at."""
        self._addresses = self._package.addresses(self._package.main)
        blocks = self._blocks_of(self._package.elements(self._package.main, _BODY_DEPTH), "\n")
        self._is_in_note = True
        for kind, numbers in self._note_numbers.items():
            self._addresses = self._package.addresses(f"{kind}s")
            for note in self._package.elements(f"{kind}s"):
                if number := numbers.get(note.get("id", "")):
                    blocks += self._note(note, f"{kind} {number}")
        return blocks

    def _note(self, note: Element, label: str) -> list[Block]:
        self._close_fields(0)
        self._transcript.write(f"[{label}] ")
        blocks = self._blocks_of(note, "\n")
        texts = [each.text for each in blocks if isinstance(each, Paragraph)]
        whole = Paragraph(TracedText.joined(texts), ItemKind.NOTE, label=label, is_footnote=True)
        has_words = any(map(str.isalnum, whole.text.text)) or whole.text.anchors
        return [*([whole] if has_words else []), *(each for each in blocks if not isinstance(each, Paragraph))]

    def _blocks_of(self, elements: Iterable[Element], ending: str) -> list[Block]:
        blocks: list[Block] = []
        for element in elements:
            if element.tag == "p":
                blocks += self._paragraph(element, ending)
            elif element.tag == "tbl":
                blocks.append(self._table(element))
            elif element.tag == "altChunk":
                blocks.append(self._embedded_document())
            elif element.tag not in _UNSEEN and len(element):
                with self._within(element):
                    blocks += self._blocks_of(element, ending)
        return blocks + self._paragraph(Element("p"), ending) if self._runs or self._boxes else blocks

    def _embedded_document(self) -> Item:
        """The item of a page or a file that a program put in whole, and that Word converts when it opens it."""
        text = self._transcript.write("[an embedded document]\n").strip()
        remark = "an embedded document can't be read; open the file in Word and save it again"
        return Item(ItemKind.BROKEN, *text.source, text, remark=remark, is_declared=True)

    def _table(self, table: Element) -> Table:
        rows: list[Row] = []
        for element in _children(table, "tr"):
            if element.find("trPr/del") is not None:
                continue
            row = Row(is_marked_header=element.find("trPr/tblHeader") is not None)
            row.cells += [[] for _ in range(min(number_in(value_of(element, "trPr", "gridBefore"), 0), _WIDEST_TABLE))]
            for cell in _children(element, "tc"):
                blocks = self._blocks_of(cell, " ")
                self._transcript.write("| ")
                is_merged = cell.find("tcPr/vMerge") is not None and value_of(cell, "tcPr", "vMerge") != "restart"
                above = rows[-1].cells[len(row.cells) : len(row.cells) + 1] if rows and is_merged and not blocks else []
                width = min(number_in(value_of(cell, "tcPr", "gridSpan"), 1), _WIDEST_TABLE - len(row.cells))
                row.cells += [*(above or [blocks]), *([] for _ in range(width - 1))]
            self._transcript.write("\n")
            rows.append(row)
            self._cells += len(row.cells)
            if self._cells > MOST_CELLS:
                raise LeadcheckError(f"{self._package.label}: its tables are over the limit of {MOST_CELLS:,} cells")
        return Table(rows)

    def _paragraph(self, element: Element, ending: str) -> list[Block]:
        # With the changes accepted, a paragraph whose end is deleted runs on into the next.
        runs_on = any(element.find(f"pPr/rPr/{change}") is not None for change in ("del", "moveFrom"))
        bullet = None if runs_on else self._numbering.next_bullet(element)
        if bullet and not self._runs:
            self._transcript.write(f"{'  ' * bullet.depth}{bullet.printed} ")
        self._read_inline(element, Look())
        if runs_on:
            return []
        self._transcript.write(ending)
        blocks = self._blocks_of_runs(element, bullet) if self._runs else []
        boxes, self._runs, self._shown_in, self._boxes = self._boxes, [], set(), []
        return blocks + self._blocks_of(boxes, ending) if boxes else blocks

    def _blocks_of_runs(self, paragraph: Element, bullet: Bullet | None) -> list[Block]:
        style = self._styles.names(paragraph)[0]
        if style in _CODE_STYLES:
            return blocks_of_listing(TracedText.joined([run.text for run in self._runs], ""))
        is_listed = any(each.is_bibliography for each in self._shown_in) or style in _NAMES["entry_styles"]
        text = text_of(self._runs, may_cite=not is_listed)
        if not text.text:
            return []
        if any(each.is_contents for each in self._shown_in):
            return [Item(ItemKind.SKIPPED, *text.source, remark="contents")]
        if level := self._styles.heading_level(paragraph):
            return [Paragraph(text, ItemKind.HEADING, level)]
        if bullet:
            return [
                Paragraph(text, ItemKind.ENTRY, depth=bullet.depth, label=bullet.label, is_in_bibliography=is_listed)
            ]
        return [Paragraph(text, is_in_bibliography=is_listed)]

    def _read_inline(self, parent: Element, look: Look) -> None:
        for element in parent:
            if element.tag in _UNSEEN:
                continue
            if element.tag == "t":
                self._add_text((element.text or "").replace("\n", " ").replace("\r", " "), look)
            elif element.tag in _CHARACTERS:
                self._add_text(_CHARACTERS[element.tag], look)
            elif element.tag == "r":
                self._read_inline(element, self._styles.look_of(element))
            elif element.tag == "fldChar":
                self._take_field_character(element.get("fldCharType", ""))
            elif element.tag == "instrText" and self._fields:
                self._fields[-1].code.append(element.text or "")
            elif element.tag in _NOTE_REFERENCES:
                self._add_note_marker(_NOTE_REFERENCES[element.tag], element.get("id", ""))
            elif element.tag == "txbxContent":
                self._boxes.append(element)
            elif len(element):
                with self._within(element):
                    self._read_inline(element, look)

    def _add_text(self, words: str, look: Look) -> None:
        if self._fields and not self._fields[-1].is_shown:
            return
        text = self._transcript.write(words)
        for field in self._fields:
            if words.strip():
                self._shown_in.add(field)
            if field.citation:
                field.result.append(words)
            if field.address:
                look = look._replace(link=Target(field.address, (field.start, field.start + 1)))
        self._runs.append(Run(text, look))

    def _add_note_marker(self, kind: str, note_id: str) -> None:
        numbers = self._note_numbers[kind]
        number = numbers.setdefault(note_id, len(numbers) + 1)
        self._runs.append(Run(self._transcript.write(f"[^{number}]"), Look(note=f"{kind} {number}")))

    def _take_field_character(self, kind: str) -> None:
        if kind == "begin":
            self._close_fields(limits.NESTING)
            self._fields.append(Field())
        elif kind == "separate" and self._fields:
            self._fields[-1].show(self._transcript.length)
        elif kind == "end" and self._fields:
            self._close_fields(len(self._fields) - 1)

    @contextmanager
    def _within(self, element: Element) -> Iterator[None]:
        """Reads a link, a simple field or a content control as the field that it amounts to."""
        if element.tag == "hyperlink":
            anchor = f"#{element.get('anchor')}" if element.get("anchor") else ""
            field = Field(is_shown=True, start=self._transcript.length)
            field.address = self._addresses.get(element.get("id", ""), "") + anchor
        elif code := element.get("instr") or value_of(element, "sdtPr", "tag"):
            field = Field([code])
            field.show(self._transcript.length)
        else:
            yield
            return
        self._fields.append(field)
        yield
        if field in self._fields:
            self._fields.remove(field)
            self._finish(field)

    def _close_fields(self, keep: int) -> None:
        while len(self._fields) > keep:
            self._finish(self._fields.pop())

    def _finish(self, field: Field) -> None:
        """Takes a citation's records. In a note, the words that were made from them would be a second lead."""
        if not field.is_shown:
            field.show(self._transcript.length)
        if field.citation:
            citation = read_citation(field.citation, field.start)
            self.citations.append(citation)
            if self._is_in_note and is_as_generated("".join(field.result), citation):
                while self._runs and self._runs[-1].text.source[0] >= field.start:
                    self._runs.pop()


def _children(parent: Element, name: str) -> Iterator[Element]:
    """The rows of a table or the cells of a row, also where a content control is around them."""
    for element in parent:
        if element.tag == name:
            yield element
        elif element.tag in ("sdt", "sdtContent", "customXml"):
            yield from _children(element, name)
