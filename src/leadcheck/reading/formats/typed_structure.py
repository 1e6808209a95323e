"""The headings and list entries of an HTML or Word document that its writer typed, and did not mark as such."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from leadcheck.reading.extraction.details import YEAR
from leadcheck.reading.formats.blocks import Paragraph
from leadcheck.reading.formats.openings import BULLET, NOTE_LABEL
from leadcheck.reading.formats.plain_headings import LOWEST_LEVEL
from leadcheck.reading.item import ItemKind
from leadcheck.reading.traced import Style
from leadcheck.text.cues import cue
from leadcheck.text.data import word_set
from leadcheck.text.patterns import lazy

_LONGEST_HEADING = 90  # characters of one that is not marked as such
_FEW_WORDS = 4  # in a heading that is told by its first word alone
# The number of a heading. Matches "7. ", "VII. " and "## "; does not match "References".
_HEADING_NUMBER = lazy(r"(?:[\d.、]++|[IVX]{1,5}\.|#{1,6})\s*+")
# Matches "Figure 2. Caches" and "Appendix A: Proofs"; does not match "Table tennis".
_CAPTION = lazy(r"[^\W\d]++\.?(?: [A-Z][a-z]++)? ?(?:S?\d++|[A-Z]\b|[IVX]++\b)(?:[.:]| [|–—-]| [A-Z]|$)")
# A bibliography's number that has no stop. Matches "12\tDoe" and "12 Doe"; does not match "2020 Census".
_BARE_NUMBER = lazy(r"(\d{1,3})\s++(?=[^\W\d])")
_HIGHEST_NUMBER = 999  # of an entry; a higher one is a year


def typed_paragraphs(paragraph: Paragraph) -> Iterator[Paragraph]:
    """The paragraph, parted before each line that opens an entry and around each that is a list's heading."""
    text = paragraph.text
    cuts = {0}
    if paragraph.kind is ItemKind.PARAGRAPH and "\n" in text.text:
        for line in re.finditer(r"(?m)^.*$", text.text):
            if names_a_list(line[0]):
                cuts |= {line.start(), line.end()}
            elif not line[0].strip() or _opening_of(line[0].lstrip()):
                cuts.add(line.start())
    edges = [*sorted(cuts), len(text)]
    for start, end in pairwise(edges):
        if piece := text[start:end].strip():
            yield _as_typed(replace(paragraph, text=piece))


def _as_typed(paragraph: Paragraph) -> Paragraph:
    """The paragraph as a heading or an entry, if its words or its look make it one."""
    text = paragraph.text
    if paragraph.kind in (ItemKind.HEADING, ItemKind.NOTE):
        return paragraph
    if not paragraph.depth and _is_typed_heading(paragraph):
        words = text[_number_length(text.text) :] if names_a_list(text.text) else text.strip("# ")
        return Paragraph(words, ItemKind.HEADING, LOWEST_LEVEL)
    opening = _opening_of(text.text) or (_BARE_NUMBER.match(text.text) if paragraph.is_in_bibliography else None)
    if opening and opening.end() < len(text):
        kind = ItemKind.NOTE if NOTE_LABEL.match(text.text) else ItemKind.ENTRY
        label = next(filter(None, opening.groups()), paragraph.label)
        return replace(paragraph, text=text[opening.end() :], kind=kind, label=label)
    return replace(paragraph, kind=ItemKind.ENTRY) if paragraph.is_in_bibliography else paragraph


def _opening_of(line: str) -> re.Match[str] | None:
    bullet = BULLET.match(line)
    return NOTE_LABEL.match(line) or (bullet if bullet and int(bullet["number"] or 0) <= _HIGHEST_NUMBER else None)


def _is_typed_heading(paragraph: Paragraph) -> bool:
    text = paragraph.text
    if len(text) > _LONGEST_HEADING or text.anchors or "\n" in text.text:
        return False
    if names_a_list(text.text):
        return True
    is_bold = any(mark.style is Style.BOLD and mark.end - mark.start >= len(text) - 1 for mark in text.marks)
    is_listed = paragraph.kind is ItemKind.ENTRY or paragraph.is_in_bibliography or _opening_of(text.text)
    return not is_listed and (text.text.startswith("##") or (is_bold and not YEAR.search(text.text)))


def _number_length(line: str) -> int:
    number = _HEADING_NUMBER.match(line)
    return number.end() if number else 0


def names_a_list(line: str) -> bool:
    """Whether a line is nothing but a heading such as "References"."""
    words = line[_number_length(line) :].strip(":：[]【】 ") if len(line) <= _LONGEST_HEADING else ""
    return bool(cue("reference_heading").fullmatch(words) or cue("lead_heading").fullmatch(words))


def follows_references(line: str) -> bool:
    """Whether a line is a caption, or a heading such as "Figure legends"."""
    words = line[:_LONGEST_HEADING].split()
    if not words or words[0].lower().rstrip(".:") not in word_set("documents", "after_references"):
        return False
    return bool(_CAPTION.match(line)) or (len(words) <= _FEW_WORDS and not YEAR.search(line))
