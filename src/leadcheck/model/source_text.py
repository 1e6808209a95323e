"""A source's own words, with its sections, paragraphs and tables kept apart."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto

PREPRINT = "its preprint, arXiv"  # how a finding names a preprint that stands in for a publication, before its ID


def is_preprint(where: str) -> bool:
    """Whether a text that the ledger names so stood in for the published version, which may differ."""
    return PREPRINT in where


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
class Body:
    """What a reader makes of one file."""

    blocks: tuple[Block, ...] = ()
    gap: str = ""  # why the file may say more than the blocks do, as a clause: "page 3 is a scan"


@dataclass(frozen=True)
class SourceText:
    """What could be read of a work, without its reference list."""

    blocks: tuple[Block, ...]
    where: str  # as a finding names it: "the abstract", "its text", "its preprint, arXiv 2301.00001"
    is_whole: bool = False  # so that what it lacks, the work lacks
    preprint: str = ""  # its arXiv ID, where it stands in for a published version, which may differ


@dataclass(frozen=True)
class WorkTexts:
    """All that could be read of one work: its abstract first, then its own text."""

    texts: tuple[SourceText, ...] = ()
    cause: str = ""  # why none of them is whole
    repo: str = ""  # the one that its abstract links to
    is_outage: bool = False  # some source did not answer, so another run may read more

    @property
    def whole(self) -> SourceText | None:
        """The text that lacks nothing, if there is one."""
        return next((text for text in self.texts if text.is_whole), None)

    @property
    def fullest(self) -> SourceText | None:
        """The text in which to look for a passage: the whole one, or else the longest."""
        return self.whole or max(self.texts, key=lambda text: sum(len(each.text) for each in text.blocks), default=None)
