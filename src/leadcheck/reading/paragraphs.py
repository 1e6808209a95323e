"""Paragraphs that are lists without bullets: leads or references one after another, with no blank line between."""

from __future__ import annotations

import re

from leadcheck.reading.extraction.details import YEAR
from leadcheck.reading.extraction.labelled import field_parts
from leadcheck.reading.extraction.labels import Meaning, meaning_of
from leadcheck.reading.extraction.phrases import is_sentence
from leadcheck.reading.extraction.references import starts_with_authors
from leadcheck.reading.item import Item, ItemKind
from leadcheck.reading.traced import TracedText
from leadcheck.text.patterns import lazy

# Matches "Name — anything" and "Name (XYZ 2020)"; does not match "a range of 1–2".
_LEAD_LINE = lazy(r"[^—\t]{1,150}?(?:\s?—|\s[–-]\s|\t)\s*+\S|[^()]{1,60} \([^()]{0,40}[A-Z]\w+ ?'?\d\d+[^()]{0,40}\)")
# How a finished entry ends. Matches "2020." and "(2020)"; does not match "and" or "Doe,".
_FINISHED = lazy(r"[.)\]\d。）]$")
_NAMING = (Meaning.NAME, Meaning.TITLE)
# How a line ends that goes on in the next. Matches "a cache for" and "Doe,"; does not match "Zeta" or "fast.".
_UNFINISHED = lazy(r"(?:\b[a-z]+|,)$")
_AUTHORS_REACH = 300  # characters that show whether a line opens with authors
_LINE_ENDING = 20  # characters that show how a line ends
_SHORT_LINE = 50  # characters: a line no longer than this did not end because it was full


def split_paragraph(paragraph: Item) -> list[Item]:
    """The entries of a paragraph that lists several, or else the paragraph itself."""
    text = paragraph.text
    if "\n" not in text.text:
        return [paragraph]
    ends = [*(hit.start() for hit in re.finditer("\n", text.text)), len(text)]
    starts = [0, *(end + 1 for end in ends[:-1])]
    cuts, entry = [0], _Entry()
    for start, end in zip(starts, ends, strict=True):
        line = text[start:end]
        if start and entry.ends_before(line):
            cuts.append(start)
            entry = _Entry()
        entry.add(line)
    if len(cuts) == 1:
        return [paragraph]
    parts = (text[start:end].strip() for start, end in zip(cuts, [*cuts[1:], len(text)], strict=True))
    entries = [Item(_kind_of(part), *part.source, part) for part in parts if part.text]
    entries[-1].end, entries[-1].children = paragraph.end, paragraph.children
    return entries


def _kind_of(text: TracedText) -> ItemKind:
    first_line = text.text.partition("\n")[0]
    is_prose = is_sentence(first_line) and not _LEAD_LINE.match(first_line) and not starts_with_authors(first_line)
    return ItemKind.PARAGRAPH if is_prose else ItemKind.ENTRY


class _Entry:
    """The lines of one entry so far."""

    def __init__(self) -> None:
        self._schemes: set[str] = set()
        self._meanings: set[Meaning] = set()
        self._has_year = self._is_lead = self._is_finished = False
        self._last = ""

    def add(self, line: TracedText) -> None:
        self._schemes |= {mark.locator.scheme for mark in line.marks if mark.locator}
        self._meanings |= {meaning_of(part.label) for part in field_parts(line) or ()}
        self._has_year = self._has_year or bool(YEAR.search(line.text))
        self._is_lead = self._is_lead or bool(self._schemes or _LEAD_LINE.match(line.text))
        ends_in_anchor = any(mark.end >= len(line) for mark in line.anchors)
        self._is_finished, self._last = ends_in_anchor or bool(_FINISHED.search(line.text)), line.text

    def ends_before(self, line: TracedText) -> bool:
        """Whether this line starts another entry."""
        if starts_with_authors(line.text[:_AUTHORS_REACH]) and self._has_year and self._is_finished:
            return field_parts(line) is None or bool(self._schemes)
        if (parts := field_parts(line)) is not None:
            is_next_name = meaning_of(parts[0].label) in self._meanings.intersection(_NAMING)
            return is_next_name or any(mark.locator and mark.locator.scheme in self._schemes for mark in line.marks)
        is_wrapped = _UNFINISHED.search(self._last[-_LINE_ENDING:]) and not _LEAD_LINE.match(self._last)
        if _LEAD_LINE.match(line.text) and not (is_wrapped and len(self._last) > _SHORT_LINE):
            return self._is_lead or not is_sentence(line.text)
        if not self._is_lead or is_wrapped or (line.text[:1].islower() and not line.anchors and " " in line.text):
            return False
        return bool(line.anchors and self._schemes) or not (is_sentence(line.text) or line.text.endswith("."))
