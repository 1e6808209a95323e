"""A chapter as one HTML page, with each citing sentence beside its findings and its sources' passages.

Nothing on it may read as approval: a passage is shown because it shares words with a sentence, and for no other reason.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count as numbers_from
from itertools import groupby, pairwise

from leadcheck.chapters.ranking.scoring import RankedPassage
from leadcheck.chapters.reader.chapter import Passage
from leadcheck.chapters.reader.passage import CELL_BREAK
from leadcheck.model import Finding, Level
from leadcheck.operations.chapter_review import CitedWork, Review, ReviewedPassage, ReviewedSentence
from leadcheck.reading.item import ItemKind
from leadcheck.report import Report
from leadcheck.report.html import template
from leadcheck.text.display import count, is_web_address, shorten
from leadcheck.version import __version__
from leadcheck.workspace.commands import command, path_of

Pieces = list[tuple[str, bool]]  # stretches of a text, and whether each is marked

_MOST_UNFOLDED = 20  # a longer list of findings starts folded, so that the chapter is in sight
_LONGEST_CAPTION = 120
_SHAPES = {ItemKind.HEADING: "heading", ItemKind.ROW: "table", ItemKind.ENTRY: "entry", ItemKind.NOTE: "entry"}


@dataclass(frozen=True)
class _Line:
    """A sentence as it is shown."""

    sentence: ReviewedSentence
    number: int  # of its note in the margin, or 0 if it has none
    pieces: Pieces

    @property
    def level(self) -> str:
        levels = {finding.level for finding in self.sentence.findings}
        return next((level for level in (Level.ERROR, Level.WARNING) if level in levels), "")


@dataclass(frozen=True)
class _Shown:
    """A passage as it is shown."""

    passage: Passage
    lines: list[_Line]
    findings: list[Finding]
    cells: list[Pieces]

    @property
    def bullet(self) -> str:
        label = self.passage.label
        return f"[{label}]" if self.passage.kind is ItemKind.NOTE else f"{label}." if label else "•"


@dataclass(frozen=True)
class _Block:
    """What stands beside one margin: a passage, or the rows of a table."""

    shape: str
    passages: list[_Shown]

    @property
    def lines(self) -> list[_Line]:
        return [line for shown in self.passages for line in shown.lines]

    @property
    def findings(self) -> Iterator[Finding]:
        for shown in self.passages:
            yield from shown.findings
            yield from (finding for line in shown.lines for finding in line.sentence.findings)

    @property
    def has_notes(self) -> bool:
        return any(self.findings) or any(line.number for line in self.lines)

    @property
    def has_several_sentences(self) -> bool:
        return len(self.passages) > 1 or len(self.passages[0].lines) > 1

    @property
    def classes(self) -> list[str]:
        """What the page's filters know it by."""
        levels = {finding.level for finding in self.findings}
        applying = {
            "is-citing": any(_cites(line.sentence) for line in self.lines),
            "is-flagged": bool(levels - {Level.NOTE}),
            "has-error": Level.ERROR in levels,
            "heading": self.shape == "heading",
        }
        return [name for name, applies in applying.items() if applies]


@dataclass(frozen=True)
class _Chapter:
    label: str
    blocks: list[_Block]
    command: str  # that fetches the texts of the works that it cites


def render(report: Report, review: Review) -> str:
    """Fills chapter_page.html."""
    numbers = numbers_from(1)
    verb = "verify" if report.has_ledger else "check"
    chapters = [
        _Chapter(label, list(_blocks(passages, numbers)), command(verb, docs=[path_of(label)]))
        for label, passages in review.chapters.items()
    ]
    blocks = [block for chapter in chapters for block in chapter.blocks]
    flagged = dict.fromkeys(each for block in blocks for each in block.findings if each.level is not Level.NOTE)
    levels = Counter(finding.level for finding in flagged)
    citing = [line.sentence for block in blocks for line in block.lines if _cites(line.sentence)]
    return template("chapter_page.html").render(
        report=report,
        chapters=chapters,
        anchors={finding: number for number, finding in enumerate(flagged, 1)},
        other_findings=review.other_findings,
        totals=[
            (Level.ERROR, "errors in the text", levels[Level.ERROR]),
            (Level.WARNING, "warnings in the text", levels[Level.WARNING]),
            ("", "citing sentences", len(citing)),
            ("", "with no passage to show", sum(not any(work.passages for work in each.works) for each in citing)),
        ],
        most_unfolded=_MOST_UNFOLDED,
        version=__version__,
        pieces=_pieces,
        place_of=_place_of,
        what_was_read=_what_was_read,
        count=count,
        shorten=shorten,
        is_web_address=is_web_address,
    )


def _cites(sentence: ReviewedSentence) -> bool:
    return bool(sentence.works or sentence.unknown) and not sentence.is_inferred


def _blocks(passages: Sequence[ReviewedPassage], numbers: Iterator[int]) -> Iterator[_Block]:
    """The passages in order, with the rows that follow each other under one header as a table."""
    # LaTeX gives a table's header as a passage too.
    repeated = {id(each) for each, row in pairwise(passages) if _is_header_of(each, row.passage)}
    passages = [each for each in passages if id(each) not in repeated]
    for (shape, _), group in groupby(passages, lambda each: (_SHAPES.get(each.passage.kind, ""), each.passage.header)):
        shown = [_shown(each, numbers) for each in group]
        yield from [_Block(shape, shown)] if shape == "table" else (_Block(shape, [each]) for each in shown)


def _is_header_of(reviewed: ReviewedPassage, row: Passage) -> bool:
    """Whether a passage only repeats a row's header, and has nothing to show beside it."""
    has_notes = reviewed.findings or any(map(_has_note, reviewed.sentences))
    return reviewed.passage.text == CELL_BREAK.join(filter(None, row.header)) and not has_notes


def _has_note(sentence: ReviewedSentence) -> bool:
    return bool(sentence.works or sentence.unknown or sentence.findings)


def _shown(reviewed: ReviewedPassage, numbers: Iterator[int]) -> _Shown:
    passage, lines = reviewed.passage, []
    for sentence in reviewed.sentences:
        words = passage.text[sentence.span.start : sentence.span.stop]
        lines.append(_Line(sentence, next(numbers) if _has_note(sentence) else 0, _pieces(words, _marks_of(sentence))))
    return _Shown(passage, lines, reviewed.findings, list(_cells(reviewed)))


def _marks_of(sentence: ReviewedSentence) -> list[tuple[int, int]]:
    """The spans of a sentence that match the best passage of any of its works."""
    return [span for work in sentence.works for best in work.passages[:1] for span in best.sentence_marks]


def _cells(reviewed: ReviewedPassage) -> Iterator[Pieces]:
    """A row's cells, each with its share of the row's marks."""
    text = reviewed.passage.text
    marks = [span for sentence in reviewed.sentences[:1] for span in _marks_of(sentence)]
    offset = 0
    for cell in reviewed.passage.cells:
        start = max(offset, text.find(cell, offset))
        yield _pieces(cell, [(first - start, last - start) for first, last in marks])
        offset = start + len(cell)


def _pieces(text: str, marks: Iterable[tuple[int, int]]) -> Pieces:
    """A text cut at the edges of some spans, which may overlap or lie outside it."""
    marked = {offset for start, end in marks for offset in range(start, end)}
    runs = groupby(enumerate(text), lambda pair: pair[0] in marked)
    return [("".join(character for _, character in run), is_marked) for is_marked, run in runs]


def _place_of(passage: RankedPassage, title: str) -> str:
    """Where in its source a passage stands. What comes before the first section may stand under the title."""
    section = passage.section if passage.section != title else ""
    page = f"page {passage.page}" if passage.page else ""
    return " · ".join(filter(None, (section, page, shorten(passage.caption, _LONGEST_CAPTION))))


def _what_was_read(work: CitedWork, command: str) -> str:
    """Says which text of a work the passages come from, why it is not the whole, and how to get that."""
    if work.read and work.read.is_whole:
        return f"Read: {work.read.where}."
    opening = f"Read only {work.read.where}" if work.read else "Not read"
    if work.is_unfetched:
        return f"{opening}: its text is not stored here. `{command}` fetches it."
    return f"{opening}: {work.cause.rstrip('.')}." if work.cause else f"{opening}."
