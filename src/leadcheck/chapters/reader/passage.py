"""A passage of a chapter, and the citations in it."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from operator import attrgetter

from leadcheck.chapters.reader.sentences import sentence_starts
from leadcheck.model import Lead, Locator, Occurrence
from leadcheck.reading.item import ItemKind

NEARBY = 1500  # characters: more than a paragraph has on either side of a figure
CELL_BREAK = " | "


@dataclass(frozen=True)
class AuthorYear:
    """What "(Doe et al., 2020a)" says of a work."""

    families: tuple[str, ...]
    year: int
    letter: str = ""
    et_al: bool = False


@dataclass(frozen=True)
class Citation:
    """A link, an identifier, a marker, a citation key or authors with a year, in a passage."""

    start: int
    line: int
    locator: Locator | None = None
    cite_key: str = ""
    written: str = ""
    name: str = ""  # what the text calls the work
    is_guess: bool = False  # the name was inferred from the words nearby
    defined_at: int = 0
    is_pointer: bool = False  # it points at a footnote or an entry, which has the link
    end: int = 0
    entries: tuple[Lead, ...] = ()  # the chapter's own reference that it cites; several if it may mean any of them
    author_year: AuthorYear | None = None
    is_doubtful: bool = False  # it has no entry, and may be no citation, or have its entry in another chapter
    is_worded: bool = False  # it is part of the sentence, as a link's words and "Doe (2020)" are, and no mere mark


@dataclass(frozen=True)
class Passage:
    """A paragraph, heading, list item, table row or footnote, as plain text."""

    file: str  # the one that holds it, which the chapter may only draw in
    kind: ItemKind
    lines: range
    text: str
    citations: tuple[Citation, ...] = ()  # by their start
    context: str = ""  # the headings above it, and its table's header
    line_offsets: tuple[int, ...] = ()  # where in `text` each of its lines after the first starts
    is_reference: bool = False  # an entry of the chapter's own references, which is checked as a lead
    level: int = 0  # of a heading; of an entry, how many others it stands under
    label: str = ""  # an entry's number, or a note's name
    header: tuple[str, ...] = ()  # of a row's columns
    cells: tuple[str, ...] = ()  # of a row; `text` has those that are not empty
    page: int = 0  # on which it starts, in a PDF
    page_offsets: tuple[int, ...] = ()  # where in `text` each of its pages after the first starts
    possible_citations: tuple[Citation, ...] = ()  # such as "Doe (2020)": citations only if some lead fits them
    lead_in: tuple[Citation, ...] = ()  # those of the sentence that introduces it, as one does a list or a quotation
    introduction: str = ""  # that sentence
    is_block_quote: bool = False

    def place_at(self, offset: int) -> Occurrence:
        """The file, line and page on which a character of the text stands."""
        line = self.lines[0] + bisect_right(self.line_offsets, offset)
        page = self.page + bisect_right(self.page_offsets, offset)
        return Occurrence(self.file, line, page=page, in_passage=(self.text, offset))

    @cached_property
    def _sentence_starts(self) -> list[int]:
        if self.kind is ItemKind.ROW:
            return [0, len(self.text) + 1]
        markers = {range(each.start, each.end) for each in self.citations if not each.is_worded}
        worded = {range(each.start, each.end - 1) for each in self.citations if each.is_worded}
        return [*sentence_starts(self.text, markers, worded), len(self.text) + 1]

    @property
    def sentences(self) -> list[range]:
        """The offsets of each sentence, in order. A table row is one sentence."""
        return [range(start, min(end, len(self.text))) for start, end in pairwise(self._sentence_starts)]

    def sentence_at(self, offset: int) -> range:
        """The offsets of the sentence around a character. A table row is one sentence."""
        place = bisect_right(self._sentence_starts, offset)
        start, end = self._sentence_starts[place - 1 : place + 1]
        return range(max(start, offset - NEARBY), min(end, offset + NEARBY))

    def citations_in(self, stretch: range) -> tuple[Citation, ...]:
        """The citations that start in a stretch of the text."""
        return starting_in(self.citations, stretch)

    def near(self, offset: int) -> str:
        """The text on both sides of a character, followed by the passage's headings and table header."""
        return f"{self.text[max(0, offset - NEARBY) : offset + NEARBY]} {self.context}"


def starting_in(citations: tuple[Citation, ...], stretch: range) -> tuple[Citation, ...]:
    """Those of some citations, in order, that start in a stretch of their text."""
    first, last = (bisect_left(citations, edge, key=attrgetter("start")) for edge in (stretch.start, stretch.stop))
    return citations[first:last]
