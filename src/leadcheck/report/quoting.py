"""A reference as its document has it, for a report to quote."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from operator import attrgetter
from pathlib import PurePosixPath

from leadcheck.model import LeadFile, Occurrence, Span
from leadcheck.reading.formats import FORMATS_BY_SUFFIX, read_items, sniff_format
from leadcheck.reading.item import Item, ItemKind
from leadcheck.reading.traced import TracedText
from leadcheck.report.places import Lines
from leadcheck.text.normalise import collapse_spaces

_MOST_CHARACTERS = 1200  # of a line that a claim was read from
_MOST_OTHER_CHARACTERS = 200  # of another line of the item, such as an abstract
_AROUND = 100  # characters kept on each side of the claim, where a line is too long to quote
_MOST_LINES = 40
_MARKUP_FORMATS = ("html", "latex")  # whose lines are not what a person sees in print
_UNPRINTED = (ItemKind.SKIPPED, ItemKind.WARNING)
Bounds = tuple[int, int]


class Quoter:
    """Quotes the references of one file."""

    def __init__(self, file: LeadFile) -> None:
        self._file = file
        self._lines = Lines(file)

    def quote(self, place: Occurrence) -> list[str]:
        """The lines of a reference as a person reads them, with an ellipsis for each cut."""
        texts = self._from_items(place.spans) or self._from_lines(place)
        lines = [line for line in map(collapse_spaces, texts) if line]
        half = _MOST_LINES // 2
        return lines if len(lines) <= _MOST_LINES else [*lines[:half], "…", *lines[-half:]]

    def _from_lines(self, place: Occurrence) -> Iterator[str]:
        text, spans = self._file.text, self._lines.spans_by_line(place.spans)
        for number in (number for number in place.lines or (place.line,) if number in self._file.fates):
            line = self._lines.bounds_of(number)
            if own := spans.get(number):
                yield _around(text, line, (min(span.start for span in own), max(span.end for span in own)))
            else:
                yield _abridged(text, line, _MOST_OTHER_CHARACTERS if spans else _MOST_CHARACTERS)

    def _from_items(self, spans: Sequence[Span]) -> list[str]:
        """The words of the items that hold these spans, without their markup. There are none in a plain format."""
        starts: dict[Item, list[int]] = {}
        for start in sorted(span.start for span in spans):
            index = bisect_right(self._marked_up_items, start, key=attrgetter("start")) - 1
            if index >= 0 and start < self._marked_up_items[index].end:
                starts.setdefault(self._marked_up_items[index], []).append(start)
        return [line for item, own in starts.items() for line in _words_of(item, own[0], own[-1])]

    @cached_property
    def _marked_up_items(self) -> list[Item]:
        file = self._file
        if file.is_converted:
            return []
        name = FORMATS_BY_SUFFIX.get(PurePosixPath(file.label).suffix.lower()) or sniff_format(file.text)
        items = read_items(name, TracedText.verbatim(file.text)) if name in _MARKUP_FORMATS else ()
        return sorted(_printed(items), key=attrgetter("start"))


def _printed(items: Iterable[Item]) -> Iterator[Item]:
    for item in (item for item in items if item.kind not in _UNPRINTED):
        yield item
        yield from _printed(item.children)


def _words_of(item: Item, first: int, last: int) -> list[str]:
    """An item's labelled parts, or else its text. A long text is cut to the stretch between two offsets of the file."""
    if item.parts:
        parts = (f"{label}: {text.text}" if label else text.text for label, text in item.parts)
        return [_abridged(part, (0, len(part)), _MOST_CHARACTERS) for part in parts]
    claim = bisect_right(item.text.places, first), bisect_right(item.text.places, last)
    return [_around(item.text.text, (0, len(item.text)), claim)]


def _around(text: str, line: Bounds, claim: Bounds) -> str:
    """A whole line, or of a long one the stretch about the claim."""
    if line[1] - line[0] <= _MOST_CHARACTERS:
        return text[line[0] : line[1]]
    start, end = max(line[0], claim[0] - _AROUND), min(line[1], claim[1] + _AROUND)
    before, after = "…" if start > line[0] else "", "…" if end < line[1] else ""
    return before + _abridged(text, (start, end), _MOST_CHARACTERS) + after


def _abridged(text: str, stretch: Bounds, most: int) -> str:
    """A stretch without its middle if it is too long, since a title and a year follow the longest list of authors."""
    start, end = stretch
    if end - start <= most:
        return text[start:end]
    return f"{text[start : start + most // 2]} … {text[end - most // 2 : end]}"
