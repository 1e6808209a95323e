"""A line of a page with its geometry, which all the later stages work on. Lengths are in points."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

SAME_ROW = 0.55  # of the type size: a raised or lowered character lies within this of its line
ALIGNED = 2.5  # edges this close are one margin; typesetters let punctuation hang out a little
DEEPEST_INDENT = 6  # type sizes
_USUAL_PITCH = 1.2  # of the type size
_TIGHTEST_PITCH = 0.9  # what is closer is a formula
_TABLE_GAP = 2.5  # of the type size


@dataclass(frozen=True, slots=True, eq=False)
class Line:
    """Words on one baseline: a whole line, or a piece of one that wide gaps set apart."""

    text: str
    page: int  # from 1
    left: float
    right: float
    baseline: float  # from the top of the page
    size: float
    is_bold: bool = False
    links: tuple[str, ...] = ()  # the addresses of the link annotations over it
    wide_gaps: int = 0  # as between a table's cells

    def is_level_with(self, other: Line) -> bool:
        """Whether the two stand in one row of one page."""
        reach = SAME_ROW * max(self.size, other.size)
        return self.page == other.page and abs(self.baseline - other.baseline) <= reach

    def is_above(self, other: Line) -> bool:
        """Whether the other line stands further down in the same column."""
        is_clear = other.left > self.right or other.right < self.left
        is_beside = is_clear and abs(other.left - self.left) > DEEPEST_INDENT * self.size
        return self.page == other.page and other.baseline > self.baseline and not is_beside


@dataclass(frozen=True, slots=True)
class Page:
    """The pieces of text on a page, in the order in which the file draws them."""

    height: float
    pieces: list[Line]
    sideways: str = ""  # the words that run in another direction, as those of a turned table do


def merged(pieces: Sequence[Line]) -> Line:
    """The line that these pieces make, from left to right."""
    if len(pieces) == 1:
        return pieces[0]
    longest = max(pieces, key=lambda piece: len(piece.text))
    return replace(
        longest,
        text=" ".join(piece.text for piece in pieces),
        left=pieces[0].left,
        right=pieces[-1].right,
        is_bold=all(piece.is_bold for piece in pieces),
        links=tuple(dict.fromkeys(link for piece in pieces for link in piece.links)),
        wide_gaps=sum(after.left - before.right > _TABLE_GAP * longest.size for before, after in pairwise(pieces)),
    )


def usual_size(lines: Iterable[Line]) -> float:
    """The type size that most characters of the lines have."""
    sizes: Counter[float] = Counter()
    for line in lines:
        sizes[round(line.size, 1)] += len(line.text)
    return sizes.most_common(1)[0][0] if sizes else 0.0


def usual_pitch(lines: Sequence[Line]) -> float:
    """The distance between two lines of a paragraph, in type sizes. Wider gaps, as between entries, don't count."""
    pitches = sorted(
        pitch
        for above, below in pairwise(lines)
        if above.is_above(below) and (pitch := (below.baseline - above.baseline) / below.size) > _TIGHTEST_PITCH
    )
    return pitches[len(pitches) // 4] if pitches else _USUAL_PITCH
