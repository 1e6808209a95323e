"""Text in which every character remembers its place in the file, so that a correction can edit just that place."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from operator import attrgetter
from typing import NamedTuple

from leadcheck.biblio.identifiers import spot
from leadcheck.model import Locator


class Style(Enum):
    """What sets a stretch of text apart."""

    BOLD = auto()
    ITALIC = auto()
    LINK = auto()  # words that lead somewhere
    IDENTIFIER = auto()  # an identifier or address that is written out
    MARKER = auto()  # points at an entry of a reference list, as "[3]" does


class Mark(NamedTuple):
    """A stretch of a text with its style. `start` and `end` count within that text."""

    start: int
    end: int
    style: Style
    locator: Locator | None = None  # None for a link that leads to a heading or a local file
    written: str = ""  # the address or identifier as the file has it
    source: tuple[int, int] = (0, 0)  # where in the file that stands
    title: str = ""  # a link's tooltip
    labels: tuple[str, ...] = ()  # the entries that a marker points at

    def moved(self, distance: int) -> Mark:
        """The same mark, further on in its text."""
        return Mark(self.start + distance, self.end + distance, *self[2:]) if distance else self


@dataclass(frozen=True, slots=True)
class TracedText:
    """Text as a person sees it, without markup, and for each character its offset in the file's text."""

    text: str = ""
    places: Sequence[int] = ()
    marks: tuple[Mark, ...] = ()  # by their start

    @classmethod
    def verbatim(cls, text: str, offset: int = 0) -> TracedText:
        """Text that stands in the file just as it is, from this offset on."""
        return cls(text, range(offset, offset + len(text)))

    @classmethod
    def standing_for(cls, text: str, start: int, end: int) -> TracedText:
        """Text that was worked out from a stretch of the file, as a decoded value is. Only its ends are traced."""
        return cls(text, [*[start] * (len(text) - 1), max(start, end - 1)] if text else ())

    @classmethod
    def joined(cls, parts: Sequence[TracedText], separator: str = "\n") -> TracedText:
        """Several texts as one. A separator takes the place just after the text before it."""
        if len(parts) == 1:
            return parts[0]
        places: list[int] = []
        marks: list[Mark] = []
        filled = [part for part in parts if part.text or part.marks]
        for number, part in enumerate(filled):
            places += [places[-1] + 1 if places else 0] * (len(separator) if number else 0)
            marks += [mark.moved(len(places)) for mark in part.marks]
            places += part.places
        return cls(separator.join(part.text for part in filled), places, tuple(marks))

    def __len__(self) -> int:
        return len(self.text)

    def __bool__(self) -> bool:
        return bool(self.text or self.marks)

    def __getitem__(self, part: slice) -> TracedText:
        """A part of the text, with the marks that lie wholly inside it."""
        start, end, _ = part.indices(len(self.text))
        marks = self.marks
        if marks:
            first, last = (bisect_left(marks, edge, key=attrgetter("start")) for edge in (start, end + 1))
            inside = (mark for mark in marks[first:last] if mark.end <= end)
            marks = tuple(mark.moved(-start) for mark in inside)
        return TracedText(self.text[start:end], self.places[start:end], marks)

    def strip(self, characters: str | None = None) -> TracedText:
        """The text without these characters at either end. What is marked is never cut into."""
        start = len(self.text) - len(self.text.lstrip(characters))
        end = max(start, len(self.text.rstrip(characters)))
        for mark in self.marks:
            if mark.locator or mark.labels:
                start, end = min(start, mark.start), max(end, mark.end)
        return self[start:end] if end - start < len(self.text) else self

    def with_identifiers(self) -> TracedText:
        """The text with a mark on each identifier and address that it spells."""
        found = [
            Mark(hit.start, hit.end, Style.IDENTIFIER, hit.locator, hit.written, self._source_of(hit.start, hit.end))
            for hit in spot(self.text)
        ]
        marks = sorted([*self.marks, *found], key=attrgetter("start"))
        return TracedText(self.text, self.places, tuple(marks)) if found else self

    def _source_of(self, start: int, end: int) -> tuple[int, int]:
        return self.places[start], self.places[end - 1] + 1

    @property
    def source(self) -> tuple[int, int]:
        """The stretch of the file that the text was read from."""
        return self._source_of(0, len(self.text)) if self.text else (0, 0)

    @property
    def anchors(self) -> list[Mark]:
        """The links and written-out identifiers that point at something which can be checked."""
        return [mark for mark in self.marks if mark.locator]
