"""The edits that turn one lead's text into its correction. Each lies in the span or the entry that it was read from."""

from __future__ import annotations

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher

from leadcheck.biblio.identifiers import SCHEMES, canonical_url, paper_ids
from leadcheck.model import Claim, Lead, LeadFile, Locator, Occurrence, Record, Span, SpanRole
from leadcheck.operations.bibtex.edits import can_mend, entry_edits, is_upgrade
from leadcheck.operations.bibtex.entries import Entries
from leadcheck.operations.notations import CSV, LATEX, MARKDOWN, YAML, YAML_BY_QUOTE, Notation, notation_of
from leadcheck.operations.text_edits import Edit, applied, line_starts
from leadcheck.text.normalise import spelling_key, to_half_width
from leadcheck.workspace.files import LINE_END

# Markup around a word that is replaced. Matches "{" and "\emph{" and "**"; does not match "\'".
_OPENING_MARKUP = re.compile(r"(?:\\[a-z]{3,}\{|[{*_]|<\w+[^<>]*>)+")
# The end of such markup. Matches "}" and "</i>"; does not match ")".
_CLOSING_MARKUP = re.compile(r"(?:[}*_]|</\w+>)+(?=[:,?]?$)")
# An HTML tag, or as much of one as a word holds. Matches "<i>" and "<span"; does not match "<".
_TAG = re.compile(r"</?\w[^<>]*>?")
# What fits before the short name of any conference. Matches "Proc. " in "Proc. ZETA"; does not match it in "Proc. A B".
_PROCEEDINGS_OF = re.compile(r"(?i)^proc(?:eedings|\.)?\s+(?:of\s+)?(?:the\s+)?(?=\S+$)")
# A year in a venue's name. Matches "2019"; does not match "20190".
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
# What a bare cell of a CSV file may be unable to hold. Matches ","; does not match ":".
_CSV_SPECIAL = re.compile(r'[,;|"]')
# What a bare YAML value can't hold. Matches ": " and " #"; does not match "a:b".
_YAML_SPECIAL = re.compile(r""": | #|:$|^[][{}*&!|>%@`'"#]""")
# A cell's border or a scheme's name, just before a value. Matches "| " and "**arXiv ID:** "; does not match "Zeta: ".
_SCHEME_LABEL = re.compile(r"(?i)(?:\||(?:arxiv|doi)(?: ?(?:id|编号))?)\W*$")
_LABEL_CHARACTERS = 20  # searched for such a label
_DOUBLE_QUOTE = '"'


def venue_key(venue: str) -> str:
    """What an edit must make of a venue, whichever year and opening words it leaves around the name."""
    return spelling_key(_PROCEEDINGS_OF.sub("", " ".join(_YEAR.sub("", venue).split())))


class Editor:
    """Makes edits for the text as it was saved, from spans that count in the text as it was read."""

    def __init__(self, file: LeadFile, saved: str) -> None:
        self._text, self._saved, self._notation = file.text, saved, notation_of(file)
        self._read_starts, self._saved_starts = line_starts(file.text)[:-1], line_starts(saved)
        self._line_end = first[0] if (first := LINE_END.search(saved)) else "\n"
        self._entries = Entries(file.text)

    def edits(self, lead: Lead, right: Claim, record: Record | None = None) -> list[Edit]:
        """The edits that correct every occurrence of a lead. `record` is the one that the correction comes from."""
        places, record = lead.occurrences, record or Record()
        return self.as_saved(edit for place in places for edit in self._edits_at(place, lead, right, record))

    def as_saved(self, edits: Iterable[Edit]) -> list[Edit]:
        """Turns edits to the text as it was read into edits to the text as it was saved."""
        return [
            Edit(self._saved_offset(start), self._saved_offset(end), replacement.replace("\n", self._line_end))
            for start, end, replacement in edits
        ]

    def _edits_at(self, occurrence: Occurrence, lead: Lead, right: Claim, record: Record) -> Iterator[Edit]:
        wrong, entry = lead.claim, self._entries.at(occurrence, lead.cite_keys)
        spans = {span for span in occurrence.spans if span.end > span.start}
        if not can_mend(entry, wrong, right, record):
            return
        if is_upgrade(wrong, right):
            spans = {span for span in spans if span.role is SpanRole.TITLE}
        if entry:
            yield from entry_edits(self._text, entry, wrong, right, record)
        for span in spans:
            for start, end, replacement in self._within(span, wrong, right):
                yield Edit(span.start + start, span.start + end, replacement)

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
        """The edits to one span, counted from its start."""
        written = self._text[span.start : span.end]
        if span.role is SpanRole.LOCATOR:
            yield from _locator_edits(written, wrong, right, self._notation, is_labelled=self._is_labelled(span))
        elif span.role is SpanRole.TITLE and wrong.title != right.title and self._spells(written, wrong.title):
            yield from self._text_edits(span, right.title)
        elif span.role is SpanRole.VENUE and wrong.venue != right.venue and self._spells(written, wrong.venue):
            opening = _PROCEEDINGS_OF.match(written)
            yield from self._text_edits(span, (opening[0] if opening and " " not in right.venue else "") + right.venue)
        elif span.role in (SpanRole.YEAR, SpanRole.VENUE) and wrong.year != right.year and right.year:
            yield from _year_edits(written, wrong.year, right.year)

    def _spells(self, written: str, value: str) -> bool:
        """Whether a span is of this value, and not of a second title or venue that the item gives."""
        key = "".join(_word_key(word, self._notation) for word in self._notation.word.findall(written))
        return all(spelling_key(word) in key for word in value.split())

    def _is_labelled(self, span: Span) -> bool:
        """Whether a span stands under a header, key or label, which may name the scheme of its identifier."""
        before = self._text[max(0, span.start - _LABEL_CHARACTERS) : span.start]
        return self._notation is not MARKDOWN or bool(_SCHEME_LABEL.search(before))

    def _text_edits(self, span: Span, wanted: str) -> list[Edit]:
        written = self._text[span.start : span.end]
        if self._notation is YAML and (quoted := YAML_BY_QUOTE.get(self._text[span.start - 1 : span.start])):
            return list(_word_edits(written, wanted, quoted))
        edits = list(_word_edits(written, wanted, self._notation))
        line_start = self._read_starts[bisect_right(self._read_starts, span.start) - 1]
        follows_key = bool(self._text[line_start : span.start].strip())  # the lines of a block may hold anything
        if self._notation is YAML and follows_key and _YAML_SPECIAL.search(applied(written, edits)):
            return [Edit(0, len(written), f'"{YAML_BY_QUOTE[_DOUBLE_QUOTE].write(wanted)}"')]
        if self._notation is CSV and any(_CSV_SPECIAL.search(edit.replacement) for edit in edits):
            is_quoted = self._text.count('"', line_start, span.start) % 2
            return edits if is_quoted else [Edit(0, len(written), f'"{applied(written, edits)}"')]
        return edits


def _year_edits(written: str, wrong: int, right: int) -> Iterator[Edit]:
    digits = to_half_width(written)
    if digits == str(wrong)[-2:]:
        yield Edit(0, 2, str(right)[-2:])
    elif (start := digits.find(str(wrong))) >= 0:
        yield Edit(start, start + 4, str(right))


def _locator_edits(
    written: str, wrong: Claim, right: Claim, notation: Notation, *, is_labelled: bool
) -> Iterator[Edit]:
    replacements = {locator.scheme: locator for locator in right.locators}
    for old in (locator for locator in wrong.locators if locator not in right.locators):
        hit = pattern_of(old).search(to_half_width(written))
        if hit and old.scheme in replacements:
            new = replacements[old.scheme].value
            yield Edit(*hit.span(), notation.write(new) if notation is LATEX and "\\" in hit[0] else new)
        elif hit and (papers := paper_ids(right.locators)):
            # The work has no identifier in this scheme, so the cue or the address around the old one goes too.
            cue = written[: hit.start()]
            if "*" in cue or (is_labelled and not cue):
                continue  # a label can't go with it, and would be false
            is_address = "/" in cue
            new = canonical_url(papers[0]) if is_address else SCHEMES[papers[0].scheme].prefix + papers[0].value
            yield Edit(0, len(written), new)


def pattern_of(locator: Locator) -> re.Pattern[str]:
    """Matches an identifier as files spell it: with LaTeX's escapes, a spreadsheet's comma, a break, or a version."""
    characters = ("[.,]?" if character == "." else re.escape(character) for character in locator.value)
    return re.compile(r"[\s{}\\]*".join(characters) + r"(?:v\d+)?", re.IGNORECASE)


def _word_edits(written: str, wanted: str, notation: Notation) -> Iterator[Edit]:
    """Changes only the words that differ, so that the capitals, accents and LaTeX of the others stay."""
    old, new = list(notation.word.finditer(written)), wanted.split()
    old_keys = [_word_key(word[0], notation) for word in old]
    matcher = SequenceMatcher(None, old_keys, list(map(spelling_key, new)), autojunk=False)
    for step, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        words = notation.write(" ".join(new[new_start:new_end]))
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


def _word_key(word: str, notation: Notation) -> str:
    return spelling_key(_TAG.sub("", notation.read(word)))


def _keeping_markup(written: str, start: int, end: int, words: str) -> Edit:
    """Replaces some words, and keeps the markup that is around them all or has its other half elsewhere."""
    replaced = written[start:end].lstrip()
    opening, closing = _OPENING_MARKUP.match(replaced), _CLOSING_MARKUP.search(replaced)
    kept = (opening[0] if opening else "") + words + (closing[0] if closing else "")
    if _open_braces(replaced) == 0 and not any(sign in replaced for sign in "*<"):
        return Edit(start, end, kept if words and _open_braces(kept) == 0 else words)
    return Edit(start, end, kept)


def _open_braces(text: str) -> int:
    return text.count("{") - text.count("}")
