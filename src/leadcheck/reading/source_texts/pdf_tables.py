"""The tables of a PDF, which are only words that stand in rows and columns."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from leadcheck.reading.formats.pdf import signs
from leadcheck.reading.formats.pdf.joining import Joiner
from leadcheck.reading.formats.pdf.lines import ALIGNED, Line, Page
from leadcheck.reading.source_texts.outline import is_number
from leadcheck.text.patterns import lazy

# What labels an entry of a list, a heading or a step. Matches "•", "2." and "12:"; does not match "12.5" or "Zeta".
_LABEL = lazy(r"\W|\(?\w{1,2}[.):]|\[\d+\]")
# Matches "(12)" and "(3a)"; does not match "(12.5)".
_EQUATION_NUMBER = lazy(r"\(\d{1,3}[a-z]?\)")
# The number of a section. Matches "3" and "3.1"; does not match "3%".
_SECTION_NUMBER = lazy(r"(?:\d{1,2}|[A-Z])(?:\.\d{1,2}){0,3}\.?")
# A result with its interval or its error. Matches "41.2", "0.38 (0.20,1.33) *" and "9.1 ± 0.2"; does not match "GPT-4".
_RESULT = lazy(r"(?<!\S)[−+-]?\d[\d,]*\.\d+[%×]?(?: ?± ?[\d.]+%?| ?[(\[][^()\[\]]{1,30}[)\]])?(?: ?[*†‡]+)?(?!\S)")
_CELL_GAP = 1.4  # type sizes; the spaces of a justified line are narrower
_ROW_GAP = 3.2  # type sizes between the baselines of two rows, at most
_LINES_BETWEEN = 4  # that have one cell, as the rest of a long cell has
_MOST_HEADER_LINES = 4
_NARROW = 0.7  # of a table's width: a line of one cell that is wider is running text
_MOST_COLUMNS = 60
_ALIGNED_SHARE = 0.3  # of a table's lines have their cells in its columns


@dataclass(eq=False)
class Table:
    """Some lines of a page, as a header and rows."""

    lines: list[Line]
    header: list[str]
    rows: list[list[str]]
    caption: str = ""


def find_tables(lines: Sequence[Line], page: Page, joiner: Joiner) -> Iterator[Table]:
    """The tables among the lines of a page. Every word of a table's lines is in one of its cells."""
    cells = _cells_by_line(lines, page)
    done = 0
    for first, last in _stretches(lines, cells):
        width = max(line.right for line in lines[first : last + 1]) - min(line.left for line in lines[first : last + 1])
        first = _header_start(lines, first, done, width)
        while last + 1 < len(lines) and _ends_cell(lines[last + 1], lines[last], cells, width):
            last += 1
        own, done = list(lines[max(first, done) : last + 1]), max(done, last + 1)
        if _is_aligned([cells[line] for line in own]):
            yield Table(own, *_parted([cells[line] for line in own], joiner))


def _cells_by_line(lines: Sequence[Line], page: Page) -> dict[Line, list[Line]]:
    """The pieces that each line was made of."""
    by_level: defaultdict[int, list[Line]] = defaultdict(list)
    for piece in page.pieces:
        by_level[round(piece.baseline)].append(piece)
    cells = {}
    for line in lines:
        level, reach = round(line.baseline), min(round(line.size), len(by_level) + 10)
        near = (piece for at in range(level - reach, level + reach + 1) for piece in by_level.get(at, ()))
        own = [each for each in near if each.is_level_with(line) and line.left <= each.left <= line.right]
        own.sort(key=lambda piece: piece.left)
        pieces = own if " ".join(piece.text for piece in own) == line.text else [line]
        cells[line] = [cell for piece in pieces for cell in _apart(piece)]
    return cells


def _is_row(cells: Sequence[Line]) -> bool:
    texts = [cell.text for cell in cells]
    if len(cells) < 2 or _EQUATION_NUMBER.fullmatch(texts[-1]) or signs.is_caption(" ".join(texts)):
        return False
    if _LABEL.fullmatch(texts[0]) and len(cells) <= 3 and not is_number(texts[-1]):
        return False
    if len(cells) == 2 and _SECTION_NUMBER.fullmatch(texts[0]) and cells[1].is_bold and not is_number(texts[1]):
        return False
    has_gap = any(after.left - before.right > _CELL_GAP * after.size for before, after in pairwise(cells))
    return has_gap or 2 * sum(map(is_number, texts)) >= len(texts)


def _is_aligned(lines: Sequence[Sequence[Line]]) -> bool:
    """Whether cells stand under each other, as the words of a formula, a plot or a loose paragraph don't."""
    rows = [row for row in _by_level(lines) if len(row) > 1]
    pairs = [
        (above, below)
        for place, above in enumerate(rows)
        for below in rows[place + 1 : place + 1 + _LINES_BETWEEN]
        if len(above) == len(below)
        and all(one.left < other.right and other.left < one.right for one, other in zip(above, below, strict=True))
    ]
    aligned = {id(row) for pair in pairs for row in pair}
    has_results = any(_has_results(below) for _, below in pairs)
    return len(aligned) >= max(2 if has_results else 3, _ALIGNED_SHARE * len(rows))


def _is_near(one: Line, other: Line) -> bool:
    return abs(one.baseline - other.baseline) <= _ROW_GAP * max(one.size, other.size)


def _stretches(lines: Sequence[Line], cells: dict[Line, list[Line]]) -> Iterator[tuple[int, int]]:
    """The first and the last row of each table."""
    runs: list[list[int]] = []
    for place in (place for place, line in enumerate(lines) if _is_row(cells[line])):
        if not (runs and _are_of_one_table(lines[runs[-1][-1] : place + 1])):
            runs.append([])
        runs[-1].append(place)
    return ((run[0], run[-1]) for run in runs if len(run) > 1)


def _are_of_one_table(lines: Sequence[Line]) -> bool:
    """Whether the first and the last of some lines, which are rows, belong together."""
    first, *between, last = lines
    width = max(first.right, last.right) - min(first.left, last.left)
    if len(between) > 2 * _LINES_BETWEEN or first.right < last.left or last.right < first.left:
        return False
    is_parted = any(line.right - line.left > _NARROW * width or signs.is_caption(line.text) for line in between)
    return not is_parted and all(_is_near(*pair) for pair in pairwise(sorted(lines, key=lambda line: line.baseline)))


def _header_start(lines: Sequence[Line], first: int, limit: int, width: float) -> int:
    """Takes in the lines over the first row that name columns: those that are set in, and a name under those."""
    margin, start = min(line.left for line in lines[first : first + 2]), first
    for place in range(first - 1, max(limit, first - _MOST_HEADER_LINES) - 1, -1):
        line = lines[place]
        is_under_number = line.text.isupper() and place > 0 and signs.is_caption(lines[place - 1].text)
        is_caption = line.text.endswith(".") or is_under_number or signs.is_caption(line.text)
        if is_caption or not _is_near(line, lines[place + 1]) or line.size > lines[first].size + 1:
            break
        if line.left > margin + 2 * line.size and line.right < margin + 1.3 * width:
            start = place
        elif line.right - line.left > width / 3:
            break
    return start


def _ends_cell(line: Line, above: Line, cells: dict[Line, list[Line]], width: float) -> bool:
    """Whether a line under the last row is the rest of one of its cells."""
    is_next = 0 < line.baseline - above.baseline < 1.4 * line.size and abs(line.size - above.size) < 0.5
    is_under_cell = any(abs(cell.left - line.left) < ALIGNED for cell in cells[above])
    return is_next and is_under_cell and line.right - line.left < _NARROW * width and not signs.is_caption(line.text)


def _by_level(lines: Sequence[Sequence[Line]]) -> list[list[Line]]:
    """The cells row by row, also where the file draws them column by column."""
    rows: list[list[Line]] = []
    for cell in sorted((cell for line in lines for cell in line), key=lambda cell: cell.baseline):
        if not (rows and cell.is_level_with(rows[-1][0])):
            rows.append([])
        rows[-1].append(cell)
    return [sorted(row, key=lambda cell: cell.left) for row in rows]


def _apart(piece: Line) -> list[Line]:
    """A piece as cells. It is several if it ends in results that stand too close to be told apart by their gaps."""
    starts, end = [], len(piece.text)
    for result in reversed(list(_RESULT.finditer(piece.text))):
        if piece.text[result.end() : end].strip():
            break
        starts.append(end := result.start())
    return _cut(piece, sorted({0, *starts})) if len(starts) > 1 else [piece]


def _cut(piece: Line, starts: Sequence[int]) -> list[Line]:
    """The parts of a piece that start at these offsets, each about where it stands."""
    step = (piece.right - piece.left) / len(piece.text)
    texts = ((start, piece.text[start:end].rstrip()) for start, end in pairwise([*starts, len(piece.text)]))
    return [
        replace(piece, text=text, left=piece.left + start * step, right=piece.left + (start + len(text)) * step)
        for start, text in texts
    ]


def _names_apart(cell: Line, columns: Sequence[tuple[float, float]]) -> list[Line]:
    """A cell of a header's last line, parted before each word that stands over another column."""
    if sum(cell.left < right and left < cell.right for left, right in columns) < 2:
        return [cell]
    words = _cut(cell, [0, *(place + 1 for place, character in enumerate(cell.text) if character == " ")])
    return [word for word in words if word.text]


def _columns(rows: Sequence[Sequence[Line]]) -> list[tuple[float, float]]:
    """The left and right edge of each column, from the rows that have the most usual number of cells."""
    counts = Counter(min(len(row), _MOST_COLUMNS) for row in rows)
    count = max(counts, key=lambda each: (each > 1, counts[each] > 1, each))
    full = [row for row in rows if min(len(row), _MOST_COLUMNS) == count]
    return [(min(row[at].left for row in full), max(row[at].right for row in full)) for at in range(count)]


def _column_of(cell: Line, columns: Sequence[tuple[float, float]]) -> int:
    return max(range(len(columns)), key=lambda at: min(cell.right, columns[at][1]) - max(cell.left, columns[at][0]))


def _has_results(row: Sequence[Line]) -> bool:
    return len(row) > 1 and 2 * sum(is_number(cell.text) for cell in row[1:]) >= len(row) - 1


def _parted(lines: Sequence[Sequence[Line]], joiner: Joiner) -> tuple[list[str], list[list[str]]]:
    """The header and the rows that some lines of cells make."""
    levels = _by_level(lines)
    depth = next((at for at, row in enumerate(levels[: _MOST_HEADER_LINES + 1]) if _has_results(row)), 1)
    if not depth and len(levels) > 2 and not any("." in cell.text or "%" in cell.text for cell in levels[0][1:]):
        depth = int(any("." in cell.text or "%" in cell.text for cell in levels[1][1:]))  # sizes name the columns
    while depth > 1 and len(levels[depth - 1]) == 1 and levels[depth - 1][0].left <= levels[depth][0].left + ALIGNED:
        depth -= 1  # names the rows below it
    columns = _columns(levels[depth:] or levels)
    header: list[list[Line]] = [[] for _ in columns]
    for number, level in enumerate(levels[:depth], 1):
        for cell in level:
            if number < depth and len(level) < len(levels[number]):
                for place in _spanned(cell, level, columns):
                    header[place].append(cell)
                continue
            for name in [cell] if len(level) == len(columns) else _names_apart(cell, columns):
                header[_column_of(name, columns)].append(name)
    rows: list[list[list[Line]]] = []
    for level in levels[depth:]:
        if not (rows and _goes_on(rows[-1], level, columns)):
            rows.append([[] for _ in columns])
        for place, cell in enumerate(level):
            rows[-1][place if len(level) == len(columns) else _column_of(cell, columns)].append(cell)
    header_texts, *row_texts = ([joiner.join(cell).text if cell else "" for cell in row] for row in (header, *rows))
    return header_texts, row_texts


def _goes_on(row: Sequence[Sequence[Line]], level: Sequence[Line], columns: Sequence[tuple[float, float]]) -> bool:
    """Whether a line holds the rest of the cells of the row above it, or the results for a label that began there."""
    is_lower_case = level[0].text[0].islower()
    if (
        not any(row[1:])
        and is_lower_case
        and row[0][0].text[0].isupper()
        and level[0].baseline - row[0][-1].baseline < 1.15 * level[0].size
    ):
        return True
    has_result = any(is_number(cell.text) and not cell.text.startswith(("(", "[")) for cell in level)
    return not has_result and (_column_of(level[0], columns) > 0 or (is_lower_case and len(level) < len(columns)))


def _spanned(cell: Line, level: Sequence[Line], columns: Sequence[tuple[float, float]]) -> list[int]:
    """The columns that a cell in an upper line of the header names: those that are nearest to it and lie around it."""
    own, middle = _column_of(cell, columns), (cell.left + cell.right) / 2
    if own == 0 or len(level) >= len(columns) - 1:
        return [own]

    def distance(other: Line, place: int) -> float:
        return abs(other.left + other.right - sum(columns[place])) / 2

    nearest = [at for at in range(1, len(columns)) if min(level, key=lambda other: distance(other, at)) is cell]
    if not nearest:
        return [own]
    reach = min(middle - columns[nearest[0]][0], columns[nearest[-1]][1] - middle)
    return [at for at in nearest if distance(cell, at) <= reach] or [own]
