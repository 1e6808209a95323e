"""Parting a document's lines into blocks: headings, and runs of like lines in one column."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property

from leadcheck.reading.formats.pdf import signs
from leadcheck.reading.formats.pdf.lines import Line, usual_pitch, usual_size

_WIDE_GAP = 2.3  # times the distance between lines: more than lies between two entries
_SMALL_GAP = 1.25
_SAME_SIZE = 0.07  # the share by which two sizes may differ and be one
_LARGER = 1.12
_LONGEST_HEADING = 90  # characters


class Role(Enum):
    """What a block is on its page."""

    TEXT = auto()
    CAPTION = auto()
    HEADING = auto()
    LIST_HEADING = auto()


@dataclass(eq=False)
class Block:
    """Lines that follow each other closely in one column."""

    role: Role
    lines: list[Line]

    @cached_property
    def text(self) -> str:
        """Its lines as one, with the hyphens as they are printed."""
        return " ".join(line.text for line in self.lines)

    @cached_property
    def size(self) -> float:
        """The type size of most of it."""
        return usual_size(self.lines)


def is_same_size(one: float, other: float) -> bool:
    """Whether two type sizes look alike."""
    return abs(one - other) <= _SAME_SIZE * max(one, other)


def read_blocks(pages: Sequence[Sequence[Line]]) -> list[Block]:
    """The blocks of a document, from the lines of each page in reading order."""
    return [block for lines in pages for block in _blocks_of(list(_with_headings_apart(lines)))]


def _with_headings_apart(lines: Sequence[Line]) -> Iterator[Line]:
    for line in lines:
        if cut := signs.run_in_heading(line.text):
            yield replace(line, text=line.text[:cut].rstrip(".： "), is_bold=True)
        yield replace(line, text=line.text[cut:]) if cut else line


def _blocks_of(lines: Sequence[Line]) -> list[Block]:
    pitch, size = usual_pitch(lines), usual_size(lines)
    blocks: list[Block] = []
    for place, line in enumerate(lines):
        above = lines[place - 1] if place and lines[place - 1].is_above(line) else None
        gap = (line.baseline - above.baseline) / (pitch * min(line.size, above.size)) if above else _WIDE_GAP
        role = _role_of(line, above, gap, size)
        is_apart = gap >= _WIDE_GAP or (above and gap > _SMALL_GAP and _is_other_type(above, line))
        if role is Role.TEXT and not is_apart and blocks[-1].role in (Role.TEXT, Role.CAPTION):
            blocks[-1].lines.append(line)
        else:
            blocks.append(Block(role, [line]))
    return blocks


def _is_other_type(above: Line, line: Line) -> bool:
    """Whether the type size changes. An address is often set smaller than its entry."""
    return not is_same_size(above.size, line.size) and "/" not in above.text + line.text


def _role_of(line: Line, above: Line | None, gap: float, page_size: float) -> Role:
    text = line.text
    is_spaced = gap > _SMALL_GAP
    may_be_heading = is_spaced or line.is_bold or not above
    if signs.is_list_heading(text) and (may_be_heading or text.isupper() or (above and above.text.endswith("."))):
        return Role.LIST_HEADING
    if is_spaced and signs.is_caption(text):
        return Role.CAPTION
    if signs.is_closing_heading(text) and may_be_heading:
        return Role.HEADING
    if len(text) > _LONGEST_HEADING or text[0].islower() or text.endswith((",", ".", "-")) or signs.is_dated(text):
        return Role.TEXT
    is_larger = line.size > _LARGER * (above.size if above else page_size) and line.size >= page_size
    is_numbered_capitals = bool(signs.SECTION_NUMBER.match(text)) and text.isupper() and "," not in text
    is_marked = is_larger or ((line.is_bold or is_numbered_capitals) and "," not in text)
    return Role.HEADING if is_spaced and is_marked and not text.startswith("[") else Role.TEXT
