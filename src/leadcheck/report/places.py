"""Finding lines, spans and what was passed over in a lead file's text."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from leadcheck.model import LeadFile, Span


class Stretch(NamedTuple):
    """Neighbouring lines that were read as the same thing."""

    first: int
    last: int
    read_as: str


class Lines:
    """A lead file's text by lines. Lines and columns count from 1, and columns in characters."""

    def __init__(self, file: LeadFile) -> None:
        self.file = file
        self._starts = [0, *(end.end() for end in re.finditer("\n", file.text)), len(file.text) + 1]

    def place_of(self, offset: int) -> tuple[int, int]:
        """The line and the column of an offset."""
        line = bisect_right(self._starts, min(offset, len(self.file.text)))
        return line, offset - self._starts[line - 1] + 1

    def bounds_of(self, line: int) -> tuple[int, int]:
        """The offsets at which a line starts and ends, without its line end."""
        return self._starts[line - 1], self._starts[line] - 1

    def text_of(self, first: int, last: int) -> str:
        """The text from one line to another."""
        return self.file.text[self.bounds_of(first)[0] : self.bounds_of(last)[1]]

    def spans_by_line(self, spans: Iterable[Span]) -> dict[int, list[Span]]:
        """The part of each span that each line holds."""
        parts = defaultdict(list)
        for span in spans:
            for line in range(self.place_of(span.start)[0], self.place_of(span.end)[0] + 1):
                start, end = self.bounds_of(line)
                if max(start, span.start) < min(end, span.end):
                    parts[line].append(Span(span.role, max(start, span.start), min(end, span.end)))
        return parts


def stretches_of(file: LeadFile) -> list[Stretch]:
    """What became of the file's lines. Neighbours with the same fate are joined, also over blank lines."""
    stretches: list[Stretch] = []
    for line, fate in file.fates.items():
        if stretches and stretches[-1].read_as == fate:
            stretches[-1] = stretches[-1]._replace(last=line)
        else:
            stretches.append(Stretch(line, line, fate))
    return stretches


def passed_over_in(file: LeadFile) -> list[Stretch]:
    """The stretches that the file's tally counts as passed over. Headings and other layout are not among them."""
    counted = dict(file.tally.passed_over)
    return [stretch for stretch in stretches_of(file) if stretch.read_as in counted]
