"""The few words around each use of a figure in a source, as the ledger keeps them."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from itertools import islice

from leadcheck.chapters.figures.search import Place
from leadcheck.chapters.misreading.reading import Reading, read
from leadcheck.chapters.misreading.terms import CLOSE, OPEN, ROWS, Role, sentence_of
from leadcheck.chapters.reader.passage import CELL_BREAK
from leadcheck.chapters.reader.sentences import sentence_starts
from leadcheck.model.source_text import BlockKind
from leadcheck.text.display import shorten
from leadcheck.text.normalise import collapse_spaces

MOST_USES = 5
MORE = "…"  # stands last, for the uses that were not kept
_BEFORE, _AFTER = 220, 140  # characters: a baseline may open a long sentence
_MOST_ROWS = 12  # other rows of a table, whose heads are kept
_LABEL = 80  # characters of a row's head, a column's header or a caption


def uses_of(places: Iterable[Place]) -> tuple[str, ...]:
    """The excerpts to keep of a figure's uses, given its places in everything that was read of a work.

    Of uses that say the same, only the first is kept.
    """
    uses: dict[Reading, str] = {}
    for use in map(_use, places):
        uses.setdefault(_gist(read(use)), use)
        if len(uses) > MOST_USES:
            return (*list(uses.values())[:MOST_USES], MORE)
    return tuple(uses.values())


def _gist(reading: Reading) -> Reading:
    baseline = replace(reading.baseline, terms=range(0))
    row = reading.holder if reading.other_rows else ""
    return replace(reading, baseline=baseline, way="", subject="", actor="", holder=row, is_held=False, others=())


def _use(place: Place) -> str:
    block = place.block
    if block.kind is BlockKind.ROW:
        cell = marked_cell(block.text, place.start, place.end, place.column, block.caption)
        head = block.text.partition(CELL_BREAK)[0].strip()
        is_named = place.start > len(head) and _is_name(head)
        others = (each for each in place.row_heads if is_named and each != head and _is_name(each))
        heads = "; ".join(map(_unmarked, islice(others, _MOST_ROWS)))
        return f"{cell}{ROWS}{heads}" if heads else cell
    return marked_sentence(block.text, place.start, place.end)


def _is_name(head: str) -> bool:
    """Whether a row's head names a system, and no variant of the row above, as "+ LoRA" does."""
    return head[:1].isalpha() and len(head) <= _LABEL and sentence_of(head).shape.startswith(Role.NAME)


def marked_sentence(text: str, start: int, end: int) -> str:
    """The sentence around a figure, cut short if it is long, with the figure between ⟦ and ⟧."""
    left, right = max(0, start - _BEFORE), min(len(text), end + _AFTER)
    starts = [left + each for each in sentence_starts(text[left:right])[1:]]
    first = max((each for each in starts if each <= start), default=left)
    last = min((each for each in starts if each >= end), default=right)
    before, after = _unmarked(text[first:start]), _unmarked(text[end:last])
    if first == left > 0:
        before = "…" + (before.partition(" ")[2] or before)
    if last == right < len(text):
        after = (after.rpartition(" ")[0] or after) + "…"
    return collapse_spaces(f"{before}{OPEN}{_unmarked(text[start:end])}{CLOSE}{after}")


def marked_cell(row: str, start: int, end: int, column: str, caption: str = "") -> str:
    """A table's cell as "row's head | column's header | cell | caption", with its figure between ⟦ and ⟧."""
    before, after = row[:start].split(CELL_BREAK), row[end:].partition(CELL_BREAK)[0]
    cell = marked_sentence(before[-1] + row[start:end] + after, len(before[-1]), len(before[-1]) + end - start)
    head = before[0] if len(before) > 1 else ""
    head, column, caption = (shorten(_unmarked(each).strip(), _LABEL) for each in (head, column, caption))
    return CELL_BREAK.join(filter(None, (head, column, cell, caption)))


def _unmarked(text: str) -> str:
    """The text without the signs that an excerpt gives a meaning."""
    return text.replace(OPEN, "[").replace(CLOSE, "]").replace(CELL_BREAK, "; ").replace(ROWS, "; ")
