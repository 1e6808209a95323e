"""Formatted text as HTML and Word have it: runs of characters, each with its look."""

from __future__ import annotations

import re
from array import array
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, groupby
from operator import attrgetter
from typing import NamedTuple, TypeVar

from leadcheck.biblio.identifiers import from_url, names_paper
from leadcheck.reading.extraction.phrases import is_sentence
from leadcheck.reading.formats.decoding import substitute
from leadcheck.reading.formats.inline import MARKER_NUMBERS, Target, read_inline, with_markers
from leadcheck.reading.formats.wrapping import mend_line_breaks
from leadcheck.reading.traced import Mark, Style, TracedText
from leadcheck.text.data import word_set
from leadcheck.text.patterns import lazy

# Spaces that are not one plain space, or that take no room. Matches "  " and "\u00ad"; does not match " ".
_ODD_SPACE = lazy(r"(?P<unseen>[\u00ad\u200b\u2060\ufeff]++)|[^\S\n]{2,}+|[^\S\n\t ]")
# What a raised number follows if it cites. Matches "fast" and "fast."; does not match "km" or "10".
_BEFORE_MARKER = lazy(r"(?:[^\W\d]{3}|[.,;:)”’\"]) ?\Z")
_BEFORE_MARKER_CHARACTERS = 4
# Markdown that was pasted as it is. Matches "**Zeta**" and "[a](https://example.org)"; does not match "2 ** 3".
_PASTED_MARKDOWN = lazy(r"\*\*\w|\]\(https?://")
_INWARD_SHARE = 0.8  # of a text, which a link to a heading or a local file covers in a table of contents
_T = TypeVar("_T")


class Look(NamedTuple):
    """How a run is set, and where it leads."""

    is_bold: bool = False
    is_italic: bool = False
    is_raised: bool = False
    link: Target | None = None
    note: str = ""  # the label of the footnote or endnote that it points at


class Run(NamedTuple):
    """Characters that have one look. A line feed among them is a line break."""

    text: TracedText
    look: Look = Look()


def text_of(runs: Sequence[Run], *, may_cite: bool = True) -> TracedText:
    """The runs as one text, with marks for emphasis, links, identifiers and, if it may cite, markers."""
    runs = [*_with_single_spaces(runs)]
    if may_cite and any(run.look.is_raised for run in runs) and is_sentence("".join(run.text.text for run in runs)):
        runs = [*_with_raised_numbers_bracketed(runs)]
    places = array("q")
    for run in runs:
        places.extend(run.text.places)
    words = "".join(run.text.text for run in runs)
    text = TracedText(words, places, tuple(sorted(_marks(runs, words), key=attrgetter("start"))))
    if not text.marks and _PASTED_MARKDOWN.search(words):
        return read_inline(text).strip()
    text = mend_line_breaks(text)
    return (with_markers(text) if may_cite else text).with_identifiers().strip()


def without_reference_links(runs: Sequence[Run]) -> list[Run]:
    """The runs less the links that a publisher adds to an entry. One that identifies a paper stays, without words."""
    kept: list[Run] = []
    for link, group in groupby(runs, lambda run: run.look.link):
        own = [*group]
        words = "".join(run.text.text for run in own).strip("[] \u00a0").lower()
        is_to_index = link and words in word_set("documents", "index_links")
        locator = from_url(link.address) if link else None
        if locator and names_paper(locator) and (is_to_index or words in word_set("documents", "work_links")):
            kept.append(Run(TracedText(), Look(link=link)))
        elif not is_to_index:
            kept += own
    return kept


def _with_single_spaces(runs: Sequence[Run]) -> Iterator[Run]:
    is_after_space = True
    for text, look in runs:
        tidy = substitute(text, _ODD_SPACE, lambda space: "" if space["unseen"] else " ")
        tidy = tidy[1:] if is_after_space and tidy.text.startswith(" ") else tidy
        if tidy.text or look.link:
            is_after_space = tidy.text[-1].isspace() if tidy.text else is_after_space
            yield Run(tidy, look)


def _with_raised_numbers_bracketed(runs: Sequence[Run]) -> Iterator[Run]:
    """Writes a raised number that cites as "[12]", and leaves an exponent or a part of a name as it is."""
    groups = [[*group] for _, group in groupby(runs, lambda run: run.look.is_raised and not run.look.note)]
    texts = ["".join(run.text.text for run in group) for group in groups]
    for group, before, own, after in zip(groups, ["", *texts], texts, [*texts[1:], ""], strict=False):
        is_number = group[0].look.is_raised and not group[0].look.note and re.fullmatch(MARKER_NUMBERS, own.strip())
        if is_number and _BEFORE_MARKER.search(before[-_BEFORE_MARKER_CHARACTERS:]) and not after[:1].isalnum():
            start, end = TracedText.joined([run.text for run in group], "").source
            yield Run(TracedText.standing_for(f"[{own.strip()}]", start, end), Look(link=group[0].look.link))
        else:
            yield from group


def _marks(runs: Sequence[Run], words: str) -> Iterator[Mark]:
    edges = [0, *accumulate(len(run.text) for run in runs)]

    def stretches(value_of: Callable[[Look], _T | None]) -> Iterator[tuple[int, int, _T]]:
        """Each stretch of runs that share a value, less the spaces at its ends."""
        for value, group in groupby(range(len(runs)), lambda place: value_of(runs[place].look)):
            if value:
                places = [*group]
                start, end = edges[places[0]], edges[places[-1] + 1]
                start += len(words[start:end]) - len(words[start:end].lstrip())
                yield start, start + len(words[start:end].rstrip()), value

    yield from (Mark(start, end, Style.BOLD) for start, end, _ in stretches(attrgetter("is_bold")) if end > start)
    yield from (Mark(start, end, Style.ITALIC) for start, end, _ in stretches(attrgetter("is_italic")) if end > start)
    for start, end, label in stretches(lambda look: look.note):
        yield Mark(start, end, Style.MARKER, labels=(label,))
    for start, end, link in stretches(lambda look: look.link):
        locator = from_url(link.address)
        if locator or end - start >= _INWARD_SHARE * len(words.strip()):
            yield Mark(start, end, Style.LINK, locator, link.address, link.source, link.title)
