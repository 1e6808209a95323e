"""The comments that excuse a passage from some rules."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from leadcheck.chapters.reader.documents import ChapterFile
from leadcheck.chapters.reader.passage import Passage
from leadcheck.text.patterns import lazy

# Matches "<!-- leadcheck-waive caution: it is denied -->"; does not match "<!-- leadcheck: off -->".
_WAIVER = lazy(
    r"(?:<!--|%|\{/\*)\s*leadcheck[:\s-]+waive:?\s+([a-z-]+(?:\s*,\s*[a-z-]+)*)[\s:—–-]*?((?:\w.*?)?)\s*(?:-->|\*/\}|$)"
)


@dataclass(frozen=True)
class Waiver:
    """A comment that excuses a passage from some rules."""

    rules: tuple[str, ...]
    reason: str
    line: int
    lines: range  # the passage that it covers
    file: str = ""


def waivers_in(file: ChapterFile, passages: Sequence[Passage]) -> Iterator[Waiver]:
    """The waivers of a file that has these passages. Each covers the passage that it stands in or before."""
    in_code = {line for item in file.items if item.remark == "code" for line in file.lines_of(item)}
    reached = list(accumulate((passage.lines[-1] for passage in passages), max))
    for number, line in enumerate(file.text.split("\n"), 1):
        for waiver in _WAIVER.finditer(line) if number not in in_code and "waive" in line else ():
            place = bisect_left(reached, number)
            covered = passages[place].lines if place < len(passages) else range(number, number + 1)
            yield Waiver(tuple(re.split(r"\s*,\s*", waiver[1])), waiver[2], number, covered, file.label)
