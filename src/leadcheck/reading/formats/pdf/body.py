"""The text of a PDF outside its reference lists, as headings and paragraphs."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from leadcheck.reading.formats.pdf import signs
from leadcheck.reading.formats.pdf.blocks import Block, Role, is_same_size
from leadcheck.reading.formats.pdf.lines import ALIGNED, Line, usual_pitch

_PARAGRAPH_GAP = 1.2  # times the distance between lines
_SHORT_LINE = 3  # type sizes by which a paragraph's last line falls short of the margin
_SENTENCE_ENDS = tuple(".?!:。？！")


class Passage(NamedTuple):
    """A heading or a paragraph."""

    lines: list[Line]
    level: int = 0  # of a heading, from 1


def read_passages(blocks: Sequence[Block]) -> list[Passage]:
    """The headings and paragraphs of some blocks. A sentence that the foot of a column cuts stays whole."""
    passages: list[Passage] = []
    for block in blocks:
        if block.role in (Role.HEADING, Role.LIST_HEADING):
            number = signs.SECTION_NUMBER.match(block.text)
            passages.append(Passage(block.lines, number[0].rstrip(". ").count(".") + 1 if number else 1))
            continue
        for lines in _paragraphs(block.lines):
            if passages and _goes_on(passages[-1], lines[0]):
                passages[-1].lines.extend(lines)
            else:
                passages.append(Passage(lines))
    return passages


def _goes_on(passage: Passage, line: Line) -> bool:
    last = passage.lines[-1]
    is_open = not passage.level and not last.text.endswith(_SENTENCE_ENDS)
    return (
        is_open and is_same_size(last.size, line.size) and not last.is_above(line) and not signs.is_caption(line.text)
    )


def _paragraphs(lines: Sequence[Line]) -> Iterator[list[Line]]:
    pitch, right = usual_pitch(lines), max(line.right for line in lines)
    paragraph = [lines[0]]
    for line in lines[1:]:
        above = paragraph[-1]
        is_set_off = line.left - above.left > ALIGNED or right - above.right > _SHORT_LINE * above.size
        is_spaced = line.baseline - above.baseline > _PARAGRAPH_GAP * pitch * line.size
        if is_spaced or (is_set_off and above.text.endswith(_SENTENCE_ENDS)):
            yield paragraph
            paragraph = []
        paragraph.append(line)
    yield paragraph
