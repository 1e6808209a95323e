"""A source's own words, with its sections, paragraphs and tables kept apart."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto


class BlockKind(Enum):
    """The shape that a block has in its source."""

    HEADING = auto()
    PARAGRAPH = auto()
    CAPTION = auto()
    ROW = auto()  # of a table, with " | " between its cells


@dataclass(frozen=True)
class Block:
    """A heading, a paragraph, a caption or a table's row."""

    text: str
    kind: BlockKind = BlockKind.PARAGRAPH
    section: str = ""
    page: int = 0  # in a PDF, from 1
    header: str = ""  # of a row: its table's header, with " | " between its cells
    caption: str = ""  # of a row: its table's caption


@dataclass(frozen=True)
class SourceText:
    """What could be read of a work, without its reference list."""

    blocks: tuple[Block, ...]
    where: str  # as a finding names it: "the abstract", "its text", "its preprint, arXiv 2301.00001"
    is_whole: bool = False  # so that what it lacks, the work lacks
