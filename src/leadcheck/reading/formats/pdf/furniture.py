"""Taking off what a page has besides its text: running heads, page numbers and a reviewer's line numbers."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from leadcheck.reading.formats.pdf.lines import ALIGNED, Line, Page, merged, usual_pitch, usual_size
from leadcheck.reading.formats.pdf.signs import is_list_heading, label_of
from leadcheck.text.patterns import lazy

# Matches "12"; does not match "ab".
_DIGITS = lazy(r"\d+")
# Matches "12", "- 12 -", "xiv" and "Page 2 of 9"; does not match "2020." or "[12]".
_PAGE_NUMBER = lazy(r"(?i)[-–—·\s]{0,3}(?:page )?(?:\d{1,4}|[ivx]{1,6})(?: ?(?:of|/) ?\d{1,4})?[-–—·\s]{0,3}")
# A number at either end of a running head. Matches "12 Results" and "Results 1/2"; does not match "in 2020.".
_OUTER_NUMBER = lazy(r"^\d{1,4}(?= )|(?:(?<= )|^)\d{1,4}(?=(?:(?: ?/ ?| of )\d{1,4})?$)")
_MARGIN = 0.2  # of a page's height, at its top and its foot
_MARGIN_ROWS = 4
_SET_APART = 1.45  # times the distance between lines
_MOST_PAGES = 0.4  # of them: a head may stand only on the even pages, and not on the first
_FEWEST_REPEATS = 3
_LINE_NUMBER_STEPS = (1, 5, 10)
_FEWEST_LINE_NUMBERS = 4  # on a page
_LONGEST_LINE_NUMBER = 5  # digits
_REGULAR = 0.7  # of the steps between line numbers are alike
_RULER_PITCH = 1.6  # times the distance between lines: numbers that stand further apart are the labels of entries


class _Row(NamedTuple):
    """The pieces in one row near the top or the foot of a page."""

    pieces: list[Line]
    line: Line
    is_set_apart: bool  # a gap lies between it and the page's text

    @property
    def level(self) -> int:
        """Its height on the page, coarsely."""
        return round(self.line.baseline / ALIGNED)

    @property
    def key(self) -> tuple[str, int]:
        """What stays the same from page to page."""
        return _DIGITS.sub("#", self.line.text).replace(" ", ""), self.level

    @property
    def numberings(self) -> set[int]:
        """By how much the printed page numbers are ahead of the file's, if the row has one."""
        return {int(number) - self.line.page for number in _OUTER_NUMBER.findall(self.line.text)}


def without_furniture(pages: Sequence[Page]) -> list[Page]:
    """The pages with only their own text."""
    pages = _without(pages, _line_numbers(pages))
    return _without(pages, _heads_and_feet(pages))


def _without(pages: Sequence[Page], unwanted: set[Line]) -> list[Page]:
    return [replace(page, pieces=[piece for piece in page.pieces if piece not in unwanted]) for page in pages]


def _line_numbers(pages: Sequence[Page]) -> set[Line]:
    """The numbers that count lines down a margin. They do so on most pages, which a table's numbers don't."""
    numbers = [[piece for piece in page.pieces if _is_number(piece)] for page in pages]
    rulers = [list(_rulers(own, page)) for own, page in zip(numbers, pages, strict=True)]
    if sum(map(bool, rulers)) < _MOST_PAGES * len(pages):
        return set()
    counted = [number for own in rulers for ruler in own for number in ruler]
    edges = {edge for number in counted for edge in _edges(number)}
    return {number for own in numbers for number in own if not edges.isdisjoint(_edges(number))}


def _edges(number: Line) -> list[tuple[int, int]]:
    """What a line number shares with those of other pages, whether they are set flush left or flush right."""
    return [(round(edge), round(number.size)) for edge in (number.left, number.right)]


def _is_number(piece: Line) -> bool:
    return piece.text.isdecimal() and len(piece.text) <= _LONGEST_LINE_NUMBER


def _rulers(numbers: Sequence[Line], page: Page) -> Iterator[list[Line]]:
    """The columns of numbers on a page that count its lines."""
    columns: list[list[Line]] = []
    for number in sorted(numbers, key=lambda each: each.left):
        if not columns or number.left > columns[-1][0].right + ALIGNED:
            columns.append([])
        columns[-1].append(number)
    for column in (column for column in columns if len(column) >= _FEWEST_LINE_NUMBERS):
        pairs = list(pairwise(sorted(column, key=lambda each: each.baseline)))
        step, count = Counter(int(below.text) - int(above.text) for above, below in pairs).most_common(1)[0]
        if step in _LINE_NUMBER_STEPS and count >= _REGULAR * len(pairs):
            text = [piece for piece in page.pieces if not _is_number(piece)]
            distance = median(below.baseline - above.baseline for above, below in pairs) / step
            if distance <= _RULER_PITCH * usual_pitch(text) * usual_size(text):
                yield column


def _heads_and_feet(pages: Sequence[Page]) -> set[Line]:
    margins = [margin for page in pages for margin in _margins(page)]
    rows = [row for margin in margins for row in margin]
    pages_with: defaultdict[tuple[str, int], set[int]] = defaultdict(set)
    for row in rows:
        pages_with[row.key].add(row.line.page)
    numberings = Counter(ahead for margin in margins for row in margin[:1] for ahead in row.numberings)
    body_size = usual_size(piece for page in pages for piece in page.pieces)

    # Where most pages have a line of their text, a row that stands alone is an entry of one line or a heading.
    balance: Counter[int] = Counter()
    for row in rows:
        balance[row.level] += 1 if row.is_set_apart else -1

    def is_furniture(row: _Row) -> bool:
        if is_list_heading(row.line.text) and (row.line.is_bold or row.line.size > body_size + 1):
            return False  # the lists of several chapters may each open a page
        if (label := label_of(row.line.text)) and label.style == "bracketed":
            return False
        repeats = len(pages_with[row.key])
        is_page_number = bool(_PAGE_NUMBER.fullmatch(row.line.text))
        is_numbered = any(numberings[ahead] > 1 for ahead in row.numberings)
        if row.is_set_apart and balance[row.level] >= 0 and (repeats > 1 or is_page_number or is_numbered):
            return True
        # A browser prints its head and foot close to the text, in parts that stand far apart.
        is_spread = row.line.wide_gaps > 0 and repeats == len(pages)
        return ((is_numbered or is_spread) and repeats > 1) or repeats >= max(_FEWEST_REPEATS, _MOST_PAGES * len(pages))

    found: set[Line] = set()
    for margin in margins:
        for row in margin:
            if is_furniture(row):
                found.update(row.pieces)
            elif not row.is_set_apart:
                break
    return found


def _margins(page: Page) -> Iterator[list[_Row]]:
    """The rows at the top of a page and those at its foot, each from the outside in."""
    rows: list[list[Line]] = []
    for piece in sorted(page.pieces, key=lambda each: each.baseline):
        if not rows or not piece.is_level_with(rows[-1][0]):
            rows.append([])
        rows[-1].append(piece)
    gap = _SET_APART * usual_pitch(page.pieces) * usual_size(page.pieces)
    for inward, edge in ((rows, 0.0), (rows[::-1], page.height)):
        outer = [row for row in inward[:_MARGIN_ROWS] if abs(row[0].baseline - edge) < _MARGIN * page.height]
        if not outer and inward and len(inward[0]) == 1 and _is_number(inward[0][0]):
            outer = inward[:1]  # a small page on a large sheet has its number far from the edge
        levels = [*(row[0].baseline for row in inward[: len(outer) + 1]), page.height - edge]
        gaps = [abs(inner - level) > gap for level, inner in pairwise(levels)][: len(outer)]
        yield [
            _Row(row, merged(sorted(row, key=lambda each: each.left)), any(gaps[place : place + 2]))
            for place, row in enumerate(outer)
        ]
