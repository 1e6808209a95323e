"""A chapter as passages, each with its lines and what it cites."""

from __future__ import annotations

import hashlib
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from leadcheck.model import Claim, Locator, Occurrence, SpanRole
from leadcheck.reading.extraction.fields import read_entry
from leadcheck.reading.extraction.prose import read_prose
from leadcheck.reading.formats.markdown import read_blocks
from leadcheck.reading.item import Item, ItemKind, TooDeep
from leadcheck.reading.records import FORMULA_MARK as FORMULA_MARK
from leadcheck.reading.traced import Mark, Style, TracedText
from leadcheck.settings import Settings
from leadcheck.workspace.files import decode, read_bytes
from leadcheck.workspace.paths import in_cwd_or_root, label_of

_WAIVER = re.compile(
    r"(?:<!--|%|\{/\*)\s*leadcheck[:\s-]+waive:?\s+([a-z-]+(?:\s*,\s*[a-z-]+)*)[\s:—–-]*?((?:\w.*?)?)\s*(?:-->|\*/\}|$)"
)
_SENTENCE_END = re.compile(
    r"(?<!\bal)(?<!\be\.g)(?<!\bi\.e)(?<!\bvs)(?<!\b[A-Z])[.!?](?:\[[^\]]*\])*\s+(?![a-z]+\b)|[。！？]"
)
_FORMULA = re.compile(r"(?s)\$\$.*?\$\$|(?m:^[ \t]*```math\n.*?```)|(?m:^\\\[$.*?^\\\]$)")
# Matches "[@doe2020; @roe2021]"; does not match "[1]".
_CITE_KEYS = re.compile(r"\[-?@[^\]]{1,2000}\]")
NEARBY = 1500  # characters: more than a paragraph has on either side of a figure


@dataclass(frozen=True)
class Citation:
    """A link, an identifier or a citation key in a passage."""

    start: int
    line: int
    locator: Locator | None = None
    cite_key: str = ""
    written: str = ""
    name: str = ""  # what the text calls the work
    is_guess: bool = False  # the name was inferred from the words nearby
    defined_at: int = 0
    is_pointer: bool = False  # a footnote's mark: the note itself is checked as a citation


@dataclass(frozen=True)
class Passage:
    """A paragraph, heading, list item, table row or footnote, as plain text."""

    file: str  # the one that holds it, which the chapter may only draw in
    kind: ItemKind
    lines: range
    text: str
    citations: tuple[Citation, ...] = ()
    context: str = ""  # the headings above it, and its table's header
    line_offsets: tuple[int, ...] = ()  # where in `text` each of its lines after the first starts

    def place_at(self, offset: int) -> Occurrence:
        """The file and line on which a character of the text stands."""
        return Occurrence(self.file, self.lines[0] + bisect_right(self.line_offsets, offset))

    @cached_property
    def _sentence_starts(self) -> list[int]:
        ends = [] if self.kind is ItemKind.ROW else [hit.end() for hit in _SENTENCE_END.finditer(self.text)]
        return [0, *ends, len(self.text) + 1]

    def sentence_at(self, offset: int) -> range:
        """The offsets of the sentence around a character. A table row is one sentence."""
        place = bisect_right(self._sentence_starts, offset)
        start, end = self._sentence_starts[place - 1 : place + 1]
        return range(max(start, offset - NEARBY), min(end, offset + NEARBY))

    def near(self, offset: int) -> str:
        """The text on both sides of a character, followed by the passage's headings and table header."""
        return f"{self.text[max(0, offset - NEARBY) : offset + NEARBY]} {self.context}"


@dataclass(frozen=True)
class Waiver:
    """A comment that excuses a passage from some rules."""

    rules: tuple[str, ...]
    reason: str
    line: int
    lines: range  # the passage that it covers


@dataclass
class Chapter:
    """A finished text, as passages and waivers."""

    label: str
    sha256: str
    passages: list[Passage] = field(default_factory=list)
    waivers: list[Waiver] = field(default_factory=list)

    def is_waived(self, rule: str, place: Occurrence | None) -> Waiver | None:
        """The waiver that excuses a place from a rule, or None. A waiver without a reason does not count.

        With no place, the finding is about the whole chapter, and a waiver anywhere covers it.
        """
        return next(
            (w for w in self.waivers if w.reason and rule in w.rules and (not place or place.line in w.lines)), None
        )


def read_chapters(settings: Settings, paths: Sequence[Path]) -> list[Chapter]:
    """Reads the chapters at these paths, each once, in the order of their names."""
    labelled = {label_of(in_cwd_or_root(path, settings.root), settings.root) for path in paths}
    return [read_chapter(read_bytes(settings.root / label, label), label) for label in sorted(labelled)]


def read_chapter(data: bytes, label: str) -> Chapter:
    """Reads a Markdown, MDX or LaTeX file into passages, and finds its waivers."""
    written = decode(data, label).unix_text
    is_latex = label.lower().endswith((".tex", ".latex", ".ltx"))
    text = written if is_latex else _without_formulas_and_scripts(written)
    try:
        items = _latex_items(text) if is_latex else read_blocks(TracedText.verbatim(text), is_chapter=True)
    except TooDeep as error:
        raise error.in_file(label, text) from None
    line_starts = [0, *(end.end() for end in re.finditer("\n", text))]
    chapter = Chapter(label, hashlib.sha256(data).hexdigest(), list(_passages(label, items, line_starts)))
    in_code = {line for item in items if item.remark == "code" for line in _lines_of(item, line_starts)}
    for number, line in enumerate(written.split("\n"), 1):
        for waiver in _WAIVER.finditer(line) if number not in in_code else ():
            covered = next((p.lines for p in chapter.passages if p.lines[-1] >= number), range(number, number + 1))
            chapter.waivers.append(Waiver(tuple(re.split(r"\s*,\s*", waiver[1])), waiver[2], number, covered))
    return chapter


def _without_formulas_and_scripts(markdown: str) -> str:
    text = _FORMULA.sub(lambda formula: FORMULA_MARK + "\n" * formula[0].count("\n"), markdown)
    return re.sub(r"\$?\\times\$?", "×", re.sub(r"(?m)^(?:import|export) .*(?:from ['\"].*|[=;].*)$", "", text))


def _latex_items(text: str) -> list[Item]:
    from leadcheck.reading.formats.latex import blocks  # pylatexenc loads only for LaTeX

    return blocks.read_blocks(text)


def _lines_of(item: Item, line_starts: Sequence[int]) -> range:
    return range(bisect_right(line_starts, item.start), bisect_right(line_starts, max(item.start, item.end - 1)) + 1)


def _with_text(items: Sequence[Item]) -> Iterator[tuple[Item, TracedText]]:
    """Every item that the reader of the chapter sees, those within lists too, each with its text."""
    for item in items:
        if item.kind not in (ItemKind.SKIPPED, ItemKind.WARNING, ItemKind.DEFINITION):
            yield item, TracedText.joined([part.text for part in item.parts], " | ") if item.parts else item.text
        yield from _with_text(item.children)


def _passages(file: str, items: Sequence[Item], line_starts: Sequence[int]) -> Iterator[Passage]:
    linked = [(item, text, _links(item, text, line_starts)) for item, text in _with_text(items) if text]
    # `[3]` points at a footnote, or at the third item of a numbered list of sources.
    notes = {item.label: links for item, _, links in linked if item.kind is ItemKind.ENTRY and item.label and links}
    notes |= {item.label: links for item, _, links in linked if item.kind is ItemKind.NOTE}
    headings: dict[int, str] = {}
    for item, text, links in linked:
        if item.kind is ItemKind.HEADING:
            headings = {level: words for level, words in headings.items() if level < item.level} | {
                item.level: text.text
            }
        lines = _lines_of(item, line_starts)
        citations = sorted([*links, *_marks(text, notes, line_starts)], key=lambda each: each.start)
        context = " ".join([*headings.values(), *(part.label for part in item.parts)])
        offsets = tuple(bisect_left(text.places, line_starts[line - 1]) for line in lines[1:])
        yield Passage(file, item.kind, lines, text.text, tuple(citations), context, offsets)


def _line_at(text: TracedText, offset: int, line_starts: Sequence[int]) -> int:
    return bisect_right(line_starts, text.places[min(offset, len(text) - 1)] if text.text else text.marks[0].source[0])


def _links(item: Item, text: TracedText, line_starts: Sequence[int]) -> list[Citation]:
    if not text.anchors:
        return []
    drafts = read_entry(text) if item.kind is ItemKind.NOTE else read_prose(text)
    claims = {span.start: draft.claim() for draft in drafts for span in draft.spans if span.role is SpanRole.LOCATOR}
    citations: list[Citation] = []
    link: Mark | None = None
    for anchor in text.anchors:
        is_within_link = link and anchor.start < link.end and anchor.style is Style.IDENTIFIER
        assert anchor.locator
        if link and is_within_link and (anchor.locator == link.locator or anchor.locator.scheme == "url"):
            continue
        link = anchor if anchor.style is Style.LINK else link
        # A badge that links to a page cites nothing.
        if anchor.end > anchor.start or anchor.locator.scheme != "url":
            claim = claims.get(anchor.source[0], Claim())
            line, defined_at = _line_at(text, anchor.start, line_starts), bisect_right(line_starts, anchor.source[0])
            name, is_guess = claim.name or claim.title, claim.inferred or not claim.label
            citations.append(
                Citation(anchor.start, line, anchor.locator, "", anchor.written, name, is_guess, defined_at)
            )
    return citations


def _marks(text: TracedText, notes: dict[str, list[Citation]], line_starts: Sequence[int]) -> Iterator[Citation]:
    for group in _CITE_KEYS.finditer(text.text):
        for key in re.findall(r"@([\w:./+-]*\w)", group[0]):
            yield Citation(group.start(), _line_at(text, group.start(), line_starts), cite_key=key, written=key)
    for marker in (mark for mark in text.marks if mark.labels):
        line = _line_at(text, marker.start, line_starts)
        cited = (citation for label in marker.labels for citation in notes.get(label, ()))
        yield from (replace(citation, start=marker.start, line=line, is_pointer=True) for citation in cited)
