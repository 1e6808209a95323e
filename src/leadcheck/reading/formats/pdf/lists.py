"""Finding the reference lists among a document's blocks.

A list starts at its heading, or with no heading where a block is plainly one of references. It goes on past floats and
footnotes. After another heading it goes on only with a block that is plainly its own.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from leadcheck.reading.formats.pdf import signs
from leadcheck.reading.formats.pdf.blocks import Block, Role, is_same_size
from leadcheck.reading.formats.pdf.entries import LONGEST_SKIP, Entry, find_labels, split_entries, without_tail
from leadcheck.reading.formats.pdf.lines import ALIGNED, Line, usual_pitch
from leadcheck.reading.formats.pdf.signs import Label

_PAGES_OF_FLOATS = 4  # may lie between two parts of a list
_FOOTNOTES = 2  # blocks that may lie between two parts of a list with no heading
_FEWEST_ENTRIES = 3  # show a list that has no heading
_OPENING_BLOCKS = 4  # hold those entries
_MOST = 0.6
_LINES_AN_ENTRY = 8  # at most, on average; the paragraphs of a text are longer
_LAST_LINES = 4  # of an entry, which may stand alone at the top of a column
_PROSE = 0.3  # of the lines at the margin start in lower case
_PARTICLES = 0.2  # of the entries may start in lower case, as "van" does
_DATED = 0.3  # of a list's entries at least


@dataclass(eq=False)
class ReferenceList:
    """The blocks of one list, in order."""

    heading: Block | None
    blocks: list[Block] = field(default_factory=list)
    strays: list[Block] = field(default_factory=list)  # what stands within it, is left out, and may be a reference
    last_label: Label | None = None
    is_hanging: bool = False
    is_interrupted: bool = False  # by a heading

    def add(self, block: Block) -> None:
        """Makes a block part of the list."""
        labels = self.labels_in(block) if self.last_label else list(find_labels(block.lines).values())
        if labels and (self.last_label or len(self.blocks) <= 1):
            self.last_label = labels[-1]
        self.is_hanging |= _is_hanging(block.lines)
        self.blocks.append(block)
        self.is_interrupted = False

    def labels_in(self, block: Block) -> list[Label]:
        """The labels in a block that go on from the list's last."""
        found, last = [], self.last_label
        for label in filter(None, (signs.label_of(line.text) for line in block.lines)):
            if last and label.style == last.style and _follows(label, last):
                found.append(last := label)
        return found

    def takes(self, block: Block) -> bool:
        """Whether a block of text is the next part of the list."""
        if not self.blocks:
            if not self.is_interrupted and is_plainly_list(block):
                return True
            is_listed = bool(find_labels(block.lines)) or signs.is_dated(block.text)
            is_review = len(block.lines) > _LINES_AN_ENTRY and _is_prose(block) and not find_labels(block.lines)
            return not (self.is_interrupted or is_review) and (is_listed or signs.opens_with_authors(block.text))
        is_alike = is_same_size(block.size, self.blocks[0].size)
        if self.labels_in(block):
            return is_alike or signs.is_dated(block.text) if not self.is_interrupted else _has_references(block)
        if _is_table(block) or (signs.EMAIL.search(block.text) and not _has_references(block)):
            return False  # some journals print the authors' addresses after the list
        if self.is_interrupted:
            return is_alike and not self.last_label and _is_hanging(block.lines) and _has_references(block)
        if self._is_continued_by(block) and (is_alike or "/" in block.text):
            return True
        if self.last_label or not is_alike:
            return False
        if self.is_hanging and _is_prose(block):
            return is_plainly_list(block)
        if len(block.lines) > _LINES_AN_ENTRY and _is_prose(block):
            return _has_references(block)
        is_aligned = any(abs(block.lines[0].left - line.left) < ALIGNED for line in self.blocks[-1].lines)
        return _has_references(block) or (signs.is_dated(block.text) and (is_aligned or _is_hanging(block.lines)))

    def is_ended_by(self, heading: Block) -> bool:
        """Whether a heading may end the list. A figure's words are smaller, and a subheading may open a list."""
        if signs.is_closing_heading(heading.text):
            return True
        return bool(self.blocks) and (
            heading.size > self.blocks[0].size or is_same_size(heading.size, self.blocks[0].size)
        )

    def _is_continued_by(self, block: Block) -> bool:
        """Whether a block holds the rest of an entry that the foot of a column cut off."""
        last, first = self.blocks[-1].lines[-1], block.lines[0]
        if last.is_above(first) or first.page > last.page + 1:
            return False
        is_short = len(block.lines) <= _LAST_LINES
        if is_short and (signs.is_dated(block.text) or first.text[0].islower() or first.text[0].isdigit()):
            return True
        is_open = not last.text.endswith(".") and not signs.is_dated(last.text)
        is_names = block.text.count(",") > len(block.lines)  # some papers have pages of authors
        return (is_open and is_short) or (is_names and not _is_prose(block) and not signs.is_dated(last.text))

    def entries(self) -> list[Entry]:
        """Its entries, less a remark before the first label or after the last entry."""
        lines = [line for block in self.blocks for line in block.lines]
        entries = split_entries(lines)
        entries[-1] = without_tail(entries[-1], usual_pitch(lines))
        has_remark = len(entries) > 1 and not entries[0].label and entries[1].number == 1
        return entries[1:] if has_remark else entries


def find_lists(blocks: Sequence[Block]) -> list[ReferenceList]:
    """The reference lists of a document, in order."""
    lists: list[ReferenceList] = []
    for place, block in enumerate(blocks):
        current = lists[-1] if lists and _is_within_reach(block, lists[-1]) else None
        if block.role is Role.LIST_HEADING:
            lists.append(ReferenceList(block))
        elif block.role is Role.HEADING:
            if current and current.is_ended_by(block):
                current.is_interrupted = True
        elif block.role is Role.TEXT:
            if current and current.takes(block):
                current.add(block)
            elif _opens_numbered_list(blocks[place : place + _OPENING_BLOCKS]):
                lists.append(ReferenceList(None))
                lists[-1].add(block)
            elif is_plainly_list(block):
                lists.append(ReferenceList(None))
                taken = current.blocks[-1:] if current else []
                for each in (*_opening_before(blocks, place, taken), block):
                    lists[-1].add(each)
            elif current and current.blocks and not _is_prose(block) and _has_references(block):
                current.strays.append(block)
    return [each for each in _rejoined(lists) if _is_of_references(each)]


def _opens_numbered_list(blocks: Sequence[Block]) -> bool:
    """Whether the first block starts a list at 1, which the next ones may show if its column holds few entries."""
    label = signs.label_of(blocks[0].lines[0].text)
    if not label or label.number != 1 or not _is_reference(split_entries(blocks[0].lines)[0]):
        return False
    texts = takewhile(lambda block: block.role is Role.TEXT and is_same_size(block.size, blocks[0].size), blocks)
    entries = split_entries([line for block in texts for line in block.lines])
    return sum(map(_is_reference, entries)) >= max(_FEWEST_ENTRIES, _MOST * len(entries))


def _opening_before(blocks: Sequence[Block], place: int, taken: Sequence[Block]) -> list[Block]:
    """The first entries of a list with no heading, if the column before held too few of them to show it."""
    for block in reversed(blocks[max(0, place - _FOOTNOTES - 1) : place]):
        if block in taken or block.role is not Role.TEXT:
            break
        if is_same_size(block.size, blocks[place].size):
            return [block] if not _is_prose(block) and _is_reference(split_entries(block.lines)[0]) else []
    return []


def _is_within_reach(block: Block, references: ReferenceList) -> bool:
    if references.blocks:
        return block.lines[0].page - references.blocks[-1].lines[-1].page <= _PAGES_OF_FLOATS
    return bool(references.heading and block.lines[0].page - references.heading.lines[0].page <= 1)


def _rejoined(lists: Sequence[ReferenceList]) -> list[ReferenceList]:
    """The lists, where one whose heading is only repeated at the top of a page is part of the one before."""
    joined: list[ReferenceList] = []
    for each in (each for each in lists if each.blocks):
        last = joined[-1] if joined and not joined[-1].is_interrupted else None
        if last and _only_repeats_heading(each, last):
            last.blocks += each.blocks
            last.strays += each.strays
            last.last_label, last.is_interrupted = each.last_label, each.is_interrupted
        else:
            joined.append(each)
    return joined


def _only_repeats_heading(references: ReferenceList, last: ReferenceList) -> bool:
    if not references.heading or references.heading.lines[0].page != last.blocks[-1].lines[-1].page + 1:
        return False
    return bool(last.labels_in(references.blocks[0])) or not (last.last_label or references.last_label)


def _follows(label: Label, last: Label) -> bool:
    if label.number is None or last.number is None or label.style == "bracketed":
        return label.number is None or label.number > (last.number or 0)
    return 0 < label.number - last.number <= LONGEST_SKIP


def _is_of_references(references: ReferenceList) -> bool:
    """Whether what stands under a heading is a list of works. "References" also heads a table's column."""
    entries = references.entries()
    count = sum(signs.is_dated(entry.text) for entry in entries)
    if references.last_label and references.last_label.style == "bracketed":
        return True
    return count >= _DATED * len(entries) and any(entry.label or _is_reference(entry) for entry in entries)


def _is_reference(entry: Entry) -> bool:
    return signs.is_dated(entry.text) and signs.opens_with_authors(entry.text)


def _has_references(block: Block) -> bool:
    return signs.is_dated(block.text) and any(map(_is_reference, split_entries(block.lines)))


def is_plainly_list(block: Block) -> bool:
    """Whether a block is one of references by its own look, with no heading to say so."""
    dated = sum(signs.is_dated(line.text) for line in block.lines)
    if dated < max(_FEWEST_ENTRIES, len(block.lines) / _LINES_AN_ENTRY) or _is_table(block):
        return False
    entries = split_entries(block.lines)
    return sum(map(_is_reference, entries)) >= max(_FEWEST_ENTRIES, _MOST * len(entries))


def _is_table(block: Block) -> bool:
    return sum(line.wide_gaps > 0 for line in block.lines) > _MOST * len(block.lines)


def _at_margin(lines: Sequence[Line]) -> list[Line]:
    margin = min(line.left for line in lines)
    return [line for line in lines if line.left - margin <= ALIGNED]


def _is_hanging(lines: Sequence[Line]) -> bool:
    outer = _at_margin(lines)
    lower = sum(line.text[0].islower() for line in outer)
    return len(outer) < len(lines) and lower <= _PARTICLES * len(outer)


def _is_prose(block: Block) -> bool:
    outer = _at_margin(block.lines)
    return sum(line.text[0].islower() for line in outer) > max(1, _PROSE * len(outer))
