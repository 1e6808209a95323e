"""The edits that turn one lead's text into its correction. Each lies within the span that a claim was read from."""

from __future__ import annotations

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from leadcheck.biblio.identifiers import SCHEMES, canonical_url, paper_ids
from leadcheck.model import Claim, Lead, LeadFile, Locator, Span, SpanRole
from leadcheck.text.normalise import spelling_key, to_half_width

# Matches each line end; does not match a form feed.
_LINE_END = re.compile(r"\r\n|\r|\n")
# Markup around a word that is replaced. Matches "{" and "\emph{" and "**"; does not match "\'".
_OPENING_MARKUP = re.compile(r"(?:\\[a-z]{3,}\{|[{*_]|<\w+[^<>]*>)+")
_CLOSING_MARKUP = re.compile(r"(?:[}*_]|</\w+>)+(?=[:,?]?$)")
# Matches "&" in "R&D"; does not match it in "R\&D".
_LATEX_SPECIAL = re.compile(r"(?<!\\)[&%#]")


class Edit(NamedTuple):
    """A stretch of a text, and what is to stand there instead."""

    start: int
    end: int
    replacement: str


def applied(text: str, edits: Sequence[Edit]) -> str:
    """The text with these edits made. Of two that overlap, the first is made."""
    parts, done = [], 0
    for start, end, replacement in sorted(set(edits)):
        if start >= done:
            parts += [text[done:start], replacement]
            done = end
    return "".join([*parts, text[done:]])


def line_starts(text: str) -> list[int]:
    """The offset at which each line starts, and then the text's length."""
    return [0, *(end.end() for end in _LINE_END.finditer(text)), len(text)]


class Editor:
    """Makes edits for the text as it was saved, from spans that count in the text as it was read."""

    def __init__(self, file: LeadFile, saved: str) -> None:
        self._file, self._saved = file, saved
        self._read_starts, self._saved_starts = line_starts(file.text)[:-1], line_starts(saved)

    def edits(self, lead: Lead, right: Claim) -> list[Edit]:
        """The edits that correct every occurrence of a lead."""
        spans = {span for occurrence in lead.occurrences for span in occurrence.spans if span.end > span.start}
        return [
            Edit(self._saved_offset(span.start + start), self._saved_offset(span.start + end), replacement)
            for span in spans
            for start, end, replacement in self._within(span, lead.claim, right)
        ]

    def _saved_offset(self, offset: int) -> int:
        """The saved file may end its lines otherwise, and write an accent as a character of its own."""
        line = bisect_right(self._read_starts, offset) - 1
        column, start = offset - self._read_starts[line], self._saved_starts[line]
        written = self._saved[start : self._saved_starts[line + 1]]
        if unicodedata.is_normalized("NFC", written):
            return start + column
        prefixes = range(len(written) + 1)
        return (
            start + bisect_right(prefixes, column, key=lambda end: len(unicodedata.normalize("NFC", written[:end]))) - 1
        )

    def _within(self, span: Span, wrong: Claim, right: Claim) -> Iterator[Edit]:
        written = self._file.text[span.start : span.end]
        is_latex = self._file.label.lower().endswith((".bib", ".bibtex"))
        if span.role is SpanRole.LOCATOR:
            yield from _locator_edits(written, wrong, right)
        elif span.role is SpanRole.YEAR and wrong.year != right.year and right.year:
            yield from _year_edits(written, wrong.year, right.year)
        elif span.role is SpanRole.VENUE and wrong.venue != right.venue and _spells(written, wrong.venue):
            yield from _word_edits(written, right.venue, is_latex=is_latex)
        elif span.role is SpanRole.TITLE and wrong.title != right.title:
            yield from _word_edits(written, right.title, is_latex=is_latex)


def _spells(written: str, venue: str) -> bool:
    """Whether a span is of this venue, and not of a second one that the item gives."""
    words = [spelling_key(word) for word in venue.split()]
    return bool(words) and words[0] in spelling_key(written)


def _year_edits(written: str, wrong: int, right: int) -> Iterator[Edit]:
    digits = to_half_width(written)
    if digits == str(wrong)[-2:]:
        yield Edit(0, 2, str(right)[-2:])
    elif (start := digits.find(str(wrong))) >= 0:
        yield Edit(start, start + 4, str(right))


def _locator_edits(written: str, wrong: Claim, right: Claim) -> Iterator[Edit]:
    replacements = {locator.scheme: locator for locator in right.locators}
    for old in (locator for locator in wrong.locators if locator not in right.locators):
        hit = _pattern_of(old).search(to_half_width(written))
        if hit and old.scheme in replacements:
            yield Edit(*hit.span(), replacements[old.scheme].value)
        elif hit and (papers := paper_ids(right.locators)):
            # The work has no identifier in this scheme, so the cue or the address around the old one goes too.
            is_address = "/" in written[: hit.start()]
            new = canonical_url(papers[0]) if is_address else SCHEMES[papers[0].scheme].prefix + papers[0].value
            yield Edit(0, len(written), new)


def _pattern_of(locator: Locator) -> re.Pattern[str]:
    """Matches an identifier as files spell it: with LaTeX's escapes, a spreadsheet's comma, a break, or a version."""
    characters = ("[.,]?" if character == "." else re.escape(character) for character in locator.value)
    return re.compile(r"[\s{}\\]*".join(characters) + r"(?:v\d+)?", re.IGNORECASE)


def _word_edits(written: str, wanted: str, *, is_latex: bool) -> Iterator[Edit]:
    """Changes only the words that differ, so that the capitals, accents and LaTeX of the others stay."""
    old, new = list(re.finditer(r"\S+", written)), wanted.split()
    matcher = SequenceMatcher(None, [_word_key(word[0]) for word in old], list(map(_word_key, new)), autojunk=False)
    for step, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        words = " ".join(new[new_start:new_end])
        words = _LATEX_SPECIAL.sub(r"\\\g<0>", words) if is_latex else words
        if step == "replace":
            yield _keeping_markup(written, old[old_start].start(), old[old_end - 1].end(), words)
        elif step == "insert" and old_start:
            yield Edit(old[old_start - 1].end(), old[old_start - 1].end(), f" {words}")
        elif step == "insert":
            yield Edit(0, 0, f"{words} ")
        elif step == "delete" and old_start:
            yield _keeping_markup(written, old[old_start - 1].end(), old[old_end - 1].end(), "")
        elif step == "delete":
            yield _keeping_markup(written, 0, old[min(old_end, len(old) - 1)].start(), "")


def _word_key(word: str) -> str:
    return spelling_key(re.sub(r"</?\w+[^<>]*>?", "", word))


def _keeping_markup(written: str, start: int, end: int, words: str) -> Edit:
    """Replaces some words, and keeps each brace or tag among them that has its other half elsewhere."""
    replaced = written[start:end]
    if replaced.count("{") == replaced.count("}") and not re.search(r"[*<]", replaced):
        return Edit(start, end, words)
    opening, closing = _OPENING_MARKUP.match(replaced.lstrip()), _CLOSING_MARKUP.search(replaced)
    return Edit(start, end, (opening[0] if opening else "") + words + (closing[0] if closing else ""))
