"""What a format's reader yields. A reader knows its format, and nothing of references."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from leadcheck import limits
from leadcheck.errors import LeadcheckError
from leadcheck.reading.traced import TracedText


class ItemKind(Enum):
    """The shape that an item has in its file."""

    HEADING = auto()
    PARAGRAPH = auto()
    ENTRY = auto()  # of a list
    NOTE = auto()  # a footnote or a labelled source, which markers can point at
    DEFINITION = auto()  # a link's address, defined apart from its use
    ROW = auto()  # labelled parts: a table's row, or a JSON object
    RECORD = auto()  # the labelled parts of a bibliography format: BibTeX or CSL-JSON
    BROKEN = auto()  # should have been an item, and can't be read; `remark` says why
    SKIPPED = auto()  # holds no leads, as code and comments do; `remark` says what it is
    WARNING = auto()  # something to tell the user about this place, in `remark`


class Part(NamedTuple):
    """A cell, a field or a line of an item, with the header, key or label that it stands under."""

    label: str
    text: TracedText


@dataclass(eq=False)
class Item:
    """One unit of a file as a person reads it. `start` and `end` are offsets in the file's text."""

    kind: ItemKind
    start: int
    end: int
    text: TracedText = field(default_factory=TracedText)
    parts: tuple[Part, ...] = ()
    level: int = 0  # of a heading
    label: str = ""  # what markers and citations call it: a number, a footnote's name, a citation key
    record_type: str = ""  # such as "inproceedings"
    remark: str = ""
    is_declared: bool = False  # its file is nothing but a list of works, so it must give a lead
    children: list[Item] = field(default_factory=list)
    doubts: tuple[int, ...] = ()  # offsets at which the text may not be what is printed
    loose_hyphens: tuple[int, ...] = ()  # offsets at which a line end hid whether the word has a hyphen


class TooDeep(Exception):
    """A file is nested deeper than the limit, at this offset."""

    def __init__(self, offset: int) -> None:
        super().__init__(offset)
        self.offset = offset

    def in_file(self, label: str, text: str) -> LeadcheckError:
        """The error to show for the file that has this text."""
        line = text.count("\n", 0, self.offset) + 1
        return LeadcheckError(f"{label}:{line}: nested deeper than the limit of {limits.NESTING} levels")
