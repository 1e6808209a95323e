"""Cutting a source's blocks into the pieces that passages are made of."""

from __future__ import annotations

from collections.abc import Iterator

from leadcheck.chapters.reader.sentences import sentence_starts
from leadcheck.model.source_text import Block, BlockKind

LONGEST = 400  # characters in a passage

# Where a sentence that is too long is cut, best first.
_BREAKS = (("; ", "；", ": ", " | "), (", ", "，", "、"), (" ",))


def pieces_of(block: Block) -> Iterator[tuple[int, int]]:
    """The spans of a block's sentences, with those that would not fit a passage cut into clauses. A row is one."""
    text = block.text
    ends = [] if block.kind is BlockKind.ROW else sentence_starts(text)
    start = 0
    for end in [*ends, len(text)]:
        while start < end:
            if text[start].isspace():
                start += 1
                continue
            cut = end if end - start <= LONGEST else _cut(text, start, end)
            yield start, start + len(text[start:cut].rstrip())
            start = cut


def _cut(text: str, start: int, end: int) -> int:
    """Where to end the first piece of a long sentence, so that neither it nor the rest is a scrap."""
    earliest, latest = start + LONGEST // 4, min(start + LONGEST, end - LONGEST // 4)
    for marks in _BREAKS:
        if (at := max(text.rfind(mark, earliest, latest) for mark in marks)) >= 0:
            return at + 1
    return latest
