"""Splitting the lines of a reference list into its entries: by their labels, their indents or their gaps."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from operator import or_

from leadcheck.reading.formats.pdf import signs
from leadcheck.reading.formats.pdf.lines import ALIGNED, DEEPEST_INDENT, Line, usual_pitch
from leadcheck.reading.formats.pdf.signs import Label

LONGEST_SKIP = 5  # numbers that a list may leave out between two entries
_MEDIA = ("Online", "Internet", "Dataset")  # stand in brackets within an entry, and may start a line
_ENTRY_GAP = 1.15  # times the distance between lines
_TAIL_GAP = 1.35
_SHORT_LINE = 0.85  # of its column's width
_OPENING_LINES = 3  # show whether a text starts with authors
_FEWEST_SIGNS = 0.1  # of a list's lines have an indent or a gap, if that is how it parts its entries


@dataclass(eq=False)
class Entry:
    """The lines of one reference. The first still has its label."""

    lines: list[Line]
    label: Label | None = None
    is_sure: bool = True  # False if only its words show where it starts or ends

    @property
    def number(self) -> int:
        """Its place in a numbered list, or 0."""
        return (self.label and self.label.number) or 0

    @property
    def text(self) -> str:
        """Its words after the label, with the hyphens as they are printed."""
        return " ".join(line.text for line in self.lines)[self.label.end if self.label else 0 :]


def split_entries(lines: Sequence[Line]) -> list[Entry]:
    """The entries that the lines of a list make. Every line is in one of them."""
    if labels := find_labels(lines):
        return _split(lines, [line in labels for line in lines], labels)
    columns = _columns(lines)
    if starts := _starts_by_indent(columns):
        repeated = (line.text.startswith(signs.SAME_AUTHORS) for line in lines)  # their rule looks like an indent
        return _split(lines, list(map(or_, starts, repeated)), {})
    return _split_flush(lines, columns)


def _split(lines: Sequence[Line], starts: Sequence[bool], labels: dict[Line, Label]) -> list[Entry]:
    entries: list[Entry] = []
    for line, is_start in zip(lines, starts, strict=True):
        if is_start or not entries:
            entries.append(Entry([], labels.get(line)))
        entries[-1].lines.append(line)
    return entries


def find_labels(lines: Sequence[Line]) -> dict[Line, Label]:
    """The lines that open the entries of a labelled list, or none if it is not one.

    A line that only happens to start with a number, such as a year or a page, does not count on from the last label.
    """
    candidates = [(line, label) for line in lines if (label := signs.label_of(line.text))]
    for style, _ in Counter(label.style for _, label in candidates).most_common():
        own = [(line, label) for line, label in candidates if label.style == style]
        if style not in ("bracketed", "key", "bullet"):
            own = _longest_count(own)
        elif style == "key":
            own = _keys(lines, [line for line, label in own if label.name not in _MEDIA])
        is_first = bool(own) and own[0][0] is lines[0]
        if (is_first and (own[0][1].number or 0) < 1000) or len(own) >= max(_OPENING_LINES, _FEWEST_SIGNS * len(lines)):
            return dict(own)
    return {}


def _keys(lines: Sequence[Line], plain: Sequence[Line]) -> list[tuple[Line, Label]]:
    """The keys of a list. Whatever stands in brackets at the margin of its plain keys is one too, as "[H]" is."""
    margins = {round(line.left) for line in plain}
    keys = ((line, signs.key_of(line.text)) for line in lines if round(line.left) in margins)
    return [(line, key) for line, key in keys if key and key.name not in _MEDIA]


def _longest_count(candidates: Sequence[tuple[Line, Label]]) -> list[tuple[Line, Label]]:
    """The most labels that count upwards. Of two with one number, that which stands further left is the label."""
    ends: dict[int, int] = {}  # for each number, the candidate that ends the longest count up to it
    lengths: list[int] = []
    before: list[int | None] = []
    for place, (line, label) in enumerate(candidates):
        number = label.number or 0
        earlier = [ends[each] for each in range(number - 1, number - LONGEST_SKIP - 2, -1) if each in ends]
        before.append(max(earlier, key=lengths.__getitem__, default=None))
        lengths.append(1 + max((lengths[each] for each in earlier), default=0))
        rival = ends.get(number)
        if rival is None or lengths[place] > lengths[rival] or _is_outdented(line, candidates[rival][0]):
            ends[number] = place
    count = []
    last = max(ends.values(), key=lengths.__getitem__, default=None)
    while last is not None:
        count.append(candidates[last])
        last = before[last]
    numbers = [label.number or 0 for _, label in count]
    return count[::-1] if numbers[0] - numbers[-1] < 2 * len(numbers) else []  # most numbers of a list are there


def _is_outdented(line: Line, other: Line) -> bool:
    return ALIGNED < other.left - line.left < DEEPEST_INDENT * line.size


def _columns(lines: Sequence[Line]) -> list[list[Line]]:
    columns: list[list[Line]] = []
    for line in lines:
        if not (columns and columns[-1][-1].is_above(line)):
            columns.append([])
        columns[-1].append(line)
    return columns


def _starts_by_indent(columns: Sequence[list[Line]]) -> list[bool] | None:
    """Whether each line opens an entry, if indents tell. A first line hangs out, or it alone is set in."""
    margins = [min(line.left for line in column) for column in columns]
    indents = [[line.left - margin > ALIGNED for line in own] for own, margin in zip(columns, margins, strict=True)]
    lines, flat = [line for column in columns for line in column], [each for own in indents for each in own]
    if sum(flat) < _FEWEST_SIGNS * len(lines) and not (any(flat) and _are_one_liners(lines)):
        return None
    inner = {round(line.left) for line, is_indented in zip(lines, flat, strict=True) if is_indented}
    outer = {round(margin) for margin, own in zip(margins, indents, strict=True) if any(own)}
    is_hanging = _openings(lines, flat, False) >= _openings(lines, flat, True)
    starts: list[bool] = []
    for column, margin, own in zip(columns, margins, indents, strict=True):
        if any(own) or round(margin) in outer:
            starts += [is_indented != is_hanging for is_indented in own]
        elif round(margin) in inner:
            starts += [not is_hanging] * len(own)
        else:  # a column with one margin, which no other column explains
            first = len(starts)
            starts += [not at or _reads_as_start(lines, at) for at in range(first, first + len(column))]
    return starts


def _are_one_liners(lines: Sequence[Line]) -> bool:
    return 2 * sum(line.text.endswith(".") for line in lines) > len(lines)


def _openings(lines: Sequence[Line], indents: Sequence[bool], is_indented: bool) -> float:
    """The share of the indented lines, or of the others, that start with a capital after a closed line."""
    own = [
        not line.text[0].islower() and (not place or _may_end_entry(lines[place - 1].text))
        for place, line in enumerate(lines)
        if indents[place] == is_indented
    ]
    return sum(own) / len(own) if own else 0.0


def _reads_as_start(lines: Sequence[Line], place: int) -> bool:
    """Whether a line has authors at its start, and the line before it may end a reference."""
    opening = " ".join(line.text for line in lines[place : place + _OPENING_LINES])
    return _may_end_entry(lines[place - 1].text) and signs.opens_with_authors(opening)


def _may_end_entry(text: str) -> bool:
    last_word = text.rpartition(" ")[2]
    is_initial = len(last_word) == len("A.") and last_word[0].isupper()
    return not is_initial and (text.endswith((".", ")", "]", "。")) or text[-1].isdigit() or "/" in last_word)


def without_tail(entry: Entry, pitch: float) -> Entry:
    """The last entry of a list, less any text after it that a gap sets apart."""
    for place, (above, line) in enumerate(pairwise(entry.lines), 1):
        is_spaced = above.is_above(line) and line.baseline - above.baseline > _TAIL_GAP * pitch * above.size
        if is_spaced and _may_end_entry(above.text):
            return Entry(entry.lines[:place], entry.label, entry.is_sure)
    return entry


def _split_flush(lines: Sequence[Line], columns: Sequence[list[Line]]) -> list[Entry]:
    """The entries of a list with no labels and no indents."""
    pitch = usual_pitch(lines)
    spaced = {
        below
        for column in columns
        for above, below in pairwise(column)
        if below.baseline - above.baseline > _ENTRY_GAP * pitch * max(above.size, below.size)
    }
    has_gaps = len(spaced) >= _FEWEST_SIGNS * len(lines)
    width = max(line.right - line.left for line in lines)
    tops = {column[0] for column in columns}
    entries, is_dated = [Entry([lines[0]])], signs.is_dated(lines[0].text)
    for place, (above, line) in enumerate(pairwise(lines), 1):
        if has_gaps and line not in tops:
            is_start = line in spaced
        else:
            is_short = above.right - above.left < _SHORT_LINE * width and above.text.endswith((".", "。"))
            has_authors = _reads_as_start(lines, place)
            is_start = (is_dated and has_authors) or (is_short and (has_authors or (is_dated and _is_name(line))))
            entries[-1].is_sure &= is_start == has_authors
        if is_start:
            entries.append(Entry([]))
        entries[-1].lines.append(line)
        is_dated = (is_dated and not is_start) or signs.is_dated(line.text)
    return entries


def _is_name(line: Line) -> bool:
    """Whether a line may start with the name of an organisation, and does not only give the last entry's address."""
    return line.text[0].isalpha() and not line.text[0].islower() and not signs.is_after_address(line.text)
