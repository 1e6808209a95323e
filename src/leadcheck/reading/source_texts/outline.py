"""Gathering a source's blocks in order, each under its section, without the entries of its reference lists."""

from __future__ import annotations

from collections.abc import Sequence

from leadcheck.biblio.identifiers import spot
from leadcheck.model.source_text import Block, BlockKind
from leadcheck.reading.formats.pdf import signs
from leadcheck.text.normalise import collapse_spaces
from leadcheck.text.patterns import lazy

CELL_BAR = " | "
# What marks no text. Matches "\u200b"; does not match " ".
_INVISIBLE = lazy("[\u00ad\u200b\u2060-\u2064\ufeff]")
# What a cell holds that is a result and no label. Matches "41.2", "3×" and "1,024 ms"; does not match "GPT-4" or "7B".
_NUMBER_CELL = lazy(r"[^\w]{0,3}\d[\d,.]*+(?: ?(?:x|[mµμn]?s|[KMGT]B))?(?![^\W\d]|-[^\W\d]).{0,24}")
_LONGEST_ENTRY = 1000  # characters of a reference


def plain(text: str) -> str:
    """The text on one line, without the characters that show nothing."""
    return collapse_spaces(_INVISIBLE.sub("", text))


def is_number(cell: str) -> bool:
    """Whether a table's cell holds a result."""
    return bool(_NUMBER_CELL.fullmatch(cell))


def is_caption(text: str) -> bool:
    """Whether a paragraph is the caption of a figure or a table."""
    return signs.is_caption(text)


def _is_reference(text: str) -> bool:
    label = signs.label_of(text)
    is_entry = label or signs.opens_with_authors(text) or any(spot(text))
    return bool(is_entry) and len(text) <= _LONGEST_ENTRY and signs.is_dated(text)


class Outline:
    """Takes a source's parts one by one."""

    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self._section = ""
        self._is_in_references = False

    def add_heading(self, text: str, page: int = 0, *, may_open_list: bool = True) -> None:
        """Opens a section, which is a reference list if its heading says so and the caller has not left those out."""
        if not (text := plain(text)):
            return
        self._is_in_references = may_open_list and signs.is_list_heading(text)
        if not self._is_in_references:
            self._section = text
            self.blocks.append(Block(text, BlockKind.HEADING, text, page))

    def add_paragraph(self, text: str, page: int = 0, kind: BlockKind = BlockKind.PARAGRAPH) -> None:
        """Adds a paragraph. Under "References", only what has the look of an entry is left out."""
        text = plain(text)
        if is_caption(text):
            kind = BlockKind.CAPTION
        elif self._is_in_references and _is_reference(text):
            return
        if text:
            self.blocks.append(Block(text, kind, self._section, page))

    def add_aside(self, text: str, page: int) -> None:
        """Adds words that belong to no section."""
        if text := plain(text):
            self.blocks.append(Block(text, page=page))

    def add_table(self, header: Sequence[str], rows: Sequence[Sequence[str]], caption: str = "", page: int = 0) -> None:
        """Adds a table. Its header is a row too, with no header of its own, so that its words can be found."""
        heading, caption = CELL_BAR.join(map(plain, header)) if any(header) else "", plain(caption)
        if heading:
            if self.blocks and self.blocks[-1] == Block(heading, section=self._section, page=page):
                self.blocks.pop()  # the reader of LaTeX gives a header as a paragraph
            self.blocks.append(Block(heading, BlockKind.ROW, self._section, page, caption=caption))
        for cells in ([*map(plain, row)] for row in rows):
            if any(cells):
                self.blocks.append(Block(CELL_BAR.join(cells), BlockKind.ROW, self._section, page, heading, caption))

    def last_caption(self) -> str:
        """The caption that was added last, if nothing has followed it."""
        return self.blocks[-1].text if self.blocks and self.blocks[-1].kind is BlockKind.CAPTION else ""
