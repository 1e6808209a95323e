"""A chapter as passages, each with its lines and what it cites."""

from __future__ import annotations

import hashlib
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from leadcheck.chapters import latex
from leadcheck.model import Locator
from leadcheck.reading.entries import read_anchored
from leadcheck.reading.formats.blocks import Block, Document, read_document
from leadcheck.reading.formats.inline import InlineText, flatten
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
NEARBY = 1500  # characters: more than a paragraph has on either side of a figure
FORMULA_MARK = "⟦formula⟧"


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

    kind: str
    lines: range
    text: str
    citations: tuple[Citation, ...] = ()
    context: str = ""  # the headings above it, and its table's header

    def line_at(self, offset: int) -> int:
        """The chapter's line on which a character of the text stands."""
        return self.lines[0] + self.text.count("\n", 0, offset)

    @cached_property
    def _sentence_starts(self) -> list[int]:
        ends = [] if self.kind == "row" else [hit.end() for hit in _SENTENCE_END.finditer(self.text)]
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

    def is_waived(self, rule: str, line: int | None) -> Waiver | None:
        """The waiver that excuses a line from a rule, or None. A waiver without a reason does not count.

        With no line, the finding is about the whole chapter, and a waiver anywhere covers it.
        """
        return next(
            (w for w in self.waivers if w.reason and rule in w.rules and (line is None or line in w.lines)), None
        )


def read_chapters(settings: Settings, paths: Sequence[Path]) -> list[Chapter]:
    """Reads the chapters at these paths, each once, in the order of their names."""
    labelled = {label_of(in_cwd_or_root(path, settings.root), settings.root) for path in paths}
    return [read_chapter(read_bytes(settings.root / label, label), label) for label in sorted(labelled)]


def read_chapter(data: bytes, label: str) -> Chapter:
    """Reads a Markdown, MDX or LaTeX file into passages, and finds its waivers."""
    written = decode(data, label).unix_text
    text = latex.as_markdown(written) if label.lower().endswith((".tex", ".latex")) else written
    text = _FORMULA.sub(lambda formula: FORMULA_MARK + "\n" * formula[0].count("\n"), text)
    text = re.sub(r"\$?\\times\$?", "×", re.sub(r"(?m)^(?:import|export) .*(?:from ['\"].*|[=;].*)$", "", text))
    # The comments that switch leads off must not hide a passage from the gate.
    document = read_document(re.sub(r"leadcheck[:\s-]+(?!waive)", "", text), label, is_prose=True)
    chapter = Chapter(label, hashlib.sha256(data).hexdigest(), list(_passages(document)))
    for number, line in enumerate(written.split("\n"), 1):
        for waiver in _WAIVER.finditer(line) if document.skipped.get(number) != "code" else ():
            covered = next((p.lines for p in chapter.passages if p.lines[-1] >= number), range(number, number + 1))
            chapter.waivers.append(Waiver(tuple(re.split(r"\s*,\s*", waiver[1])), waiver[2], number, covered))
    return chapter


def _passages(document: Document) -> Iterator[Passage]:
    flats = [
        (block, flatten(block.source, document.references)) for block in document.blocks if block.kind != "definition"
    ]
    # `[3]` points at a footnote, or at the third item of a numbered list of sources.
    notes = {
        block.label: _links(block, flat)
        for block, flat in flats
        if block.kind == "item" and block.label and flat.anchors
    }
    notes |= {block.label: _links(block, flat) for block, flat in flats if block.kind == "note"}
    headings: dict[int, str] = {}
    for block, flat in flats:
        if block.kind == "heading":
            headings = {level: text for level, text in headings.items() if level < block.level} | {
                block.level: flat.text
            }
        if flat.text.strip() or flat.anchors:
            citations = sorted([*_links(block, flat), *_marks(block, flat, notes)], key=lambda each: each.start)
            yield Passage(
                block.kind, block.lines, flat.text, tuple(citations), " ".join([*headings.values(), *block.header])
            )


def _links(block: Block, flat: InlineText) -> list[Citation]:
    """The citations that a block makes by link or identifier, each with the name that the text gives the work."""
    named = {r.offset: r.claim for r in read_anchored(flat, is_entry=block.kind == "note")} if flat.anchors else {}
    citations = []
    # A badge that links to a page cites nothing.
    for anchor in (each for each in flat.anchors if each.end > each.start or each.locator.scheme != "url"):
        claim = named.get(anchor.start)
        name = claim.name or claim.title if claim else anchor.text
        line = block.line + flat.text.count("\n", 0, anchor.start)
        is_guess = claim.inferred if claim else True
        citations.append(
            Citation(anchor.start, line, anchor.locator, "", anchor.written, name, is_guess, anchor.defined_at)
        )
    return citations


def _marks(block: Block, flat: InlineText, notes: dict[str, list[Citation]]) -> Iterator[Citation]:
    """The citations that a block makes by a mark: `[^note]`, `[3]` or `[@key]`."""
    for mark in re.finditer(r"\[(\^[\w-]+|\d+(?:,\s*\d+)*|-?@[^\]]+)\]", flat.text):
        line = block.line + flat.text.count("\n", 0, mark.start())
        for key in re.findall(r"@([\w:./+-]*\w)", mark[1]):
            yield Citation(mark.start(), line, cite_key=key, written=key)
        for label in () if "@" in mark[1] else re.findall(r"[\w-]+", mark[1]):
            yield from (replace(each, start=mark.start(), line=line, is_pointer=True) for each in notes.get(label, ()))
