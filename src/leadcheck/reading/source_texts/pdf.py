"""The blocks of a PDF with their pages, from the lines and the reference lists that the reader of leads finds."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Any

import pypdfium2.raw as pdfium

from leadcheck.errors import LeadcheckError
from leadcheck.model.source_text import BlockKind, Body
from leadcheck.reading.formats.pdf import blocks_of, pages_of, signs
from leadcheck.reading.formats.pdf.blocks import Block, Role, is_same_size
from leadcheck.reading.formats.pdf.body import Passage, read_passages
from leadcheck.reading.formats.pdf.joining import Joiner
from leadcheck.reading.formats.pdf.lines import Line, Page, usual_size
from leadcheck.reading.formats.pdf.lists import find_lists
from leadcheck.reading.source_texts.outline import Outline
from leadcheck.reading.source_texts.pdf_tables import Table, find_tables
from leadcheck.text.patterns import lazy
from leadcheck.workspace.pdfium import UnreadablePdf, open_pdf

# Matches "Table 2: Results" and "TABLE IV"; does not match "Figure 2: Results".
_TABLE_CAPTION = lazy(r"(?i:tab(?:le|elle|\.))|表")
# A numbered heading in the type of the text. Matches "B. Sparse Routing"; does not match "2. It is fast, and small".
_NUMBERED_HEADING = lazy(r"(?:[A-Z]\.|[IVX]{1,5}\.|\d{1,2}(?:\.\d{1,2}){1,3}\.?) [A-Z][^,=]{2,70}(?<![.:;-])")
# Matches "fast. The" and "。"; does not match "al. [3]" or "Fig. 2".
_SENTENCE_END = lazy(r"(?<=[a-z\])%]{2})[.?!] (?=[A-Z][a-z ])|[。？！]")
# What arXiv prints up the margin. Matches "arXiv:2401.00001v1 [cs.LG] 1 Jan 2024"; does not match "arXiv:2401.00001".
_STAMP = lazy(r"arXiv:\S+ +\[\S+\] +\d+ \w+ \d{4}")
_SENTENCE_ENDS = tuple(".?!:。？！")
_LONGEST_ENTRY = 1500  # characters; what is longer is text that only stands beside a reference list
_SMALLEST_HEADING = 0.78  # of the text's type size; a figure's labels are smaller
_LONGEST_PLAIN_HEADING = 60  # characters of one that is neither bold nor large
_FEWEST_CHARACTERS = 100  # of a page that is more than a picture with a stamp
_SHORTEST_LINE = 20  # characters of a line of running text
_SCAN = 0.5  # of a page's area that pictures cover
_CAPTION_REACH = 8  # type sizes between a table and its caption


@dataclass(eq=False)
class _Text:
    """A heading, a paragraph or a caption."""

    lines: list[Line]
    kind: BlockKind


def body_of_pdf(data: bytes, label: str, most_pages: int = 0) -> Body:
    """The blocks of a PDF, up to `most_pages` if that is given. Raises LeadcheckError if it can't be read."""
    pages = pages_of(data, label, most_pages)
    blocks = blocks_of(pages, label)
    joiner, listed = Joiner(line for block in blocks for line in block.lines), _listed_lines(blocks)
    size = usual_size(line for block in blocks for line in block.lines if line not in listed)
    parts: list[_Text | Table] = []
    for number, on_page in groupby(blocks, key=lambda block: block.lines[0].page):
        own = list(_parts_of(list(on_page), pages[number - 1], listed, joiner, size))
        _add_captions(own, joiner)
        parts += own
    outline = Outline()
    for part in _rejoined(parts, size):
        _write(part, outline, joiner)
    for number, page in enumerate(pages, 1):
        outline.add_aside(_STAMP.sub("", page.sideways), number)
    try:
        return Body(tuple(outline.blocks), _gap(data, pages))
    except UnreadablePdf as error:
        raise LeadcheckError(f"{label}: {error}") from None


def _listed_lines(blocks: Sequence[Block]) -> set[Line]:
    """The lines of the reference lists. What may be no reference is not among them."""
    lines: set[Line] = set()
    for references in find_lists(blocks):
        lines.update(references.heading.lines if references.heading else ())
        for entry in references.entries():
            is_reference = signs.is_dated(entry.text) or (references.heading and entry.label)
            lines.update(entry.lines if is_reference and len(entry.text) <= _LONGEST_ENTRY else ())
    return lines


def _parts_of(
    blocks: Sequence[Block], page: Page, listed: set[Line], joiner: Joiner, size: float
) -> Iterator[_Text | Table]:
    """The parts of one page, in order."""
    lines = [line for block in blocks for line in block.lines if line not in listed]
    tables = {line: table for table in find_tables(lines, page, joiner) for line in table.lines}
    for block in blocks:
        for table, run in groupby((line for line in block.lines if line not in listed), key=tables.get):
            own = list(run)
            if not table:
                yield from _texts_of(Block(block.role if own[0] is block.lines[0] else Role.TEXT, own), size)
            elif own[0] is table.lines[0]:
                yield table


def _texts_of(block: Block, size: float) -> Iterator[_Text]:
    for passage in read_passages([block]):
        if signs.is_caption(passage.lines[0].text):
            yield _Text(passage.lines, BlockKind.CAPTION)
        else:
            yield _Text(passage.lines, BlockKind.HEADING if _is_heading(passage, size) else BlockKind.PARAGRAPH)


def _is_heading(passage: Passage, size: float) -> bool:
    """Whether a passage opens a section. A figure's label and an author's name are set like headings too."""
    first = passage.lines[0]
    has_words = sum(map(str.isalpha, first.text)) > max(2, len(first.text) / 2)
    if not has_words or first.size < _SMALLEST_HEADING * size or first.text.startswith("("):
        return False
    if passage.level:
        return first.is_bold or first.size > size + 1 or len(first.text) <= _LONGEST_PLAIN_HEADING
    if len(passage.lines) <= 2 and all(line.is_bold for line in passage.lines):
        return bool(signs.SECTION_NUMBER.match(first.text))
    return len(passage.lines) == 1 and bool(_NUMBERED_HEADING.fullmatch(first.text))


def _add_captions(parts: list[_Text | Table], joiner: Joiner) -> None:
    """Gives each table of a page the nearest caption that stands right over or under it."""
    for caption, following in pairwise(parts):
        is_bare = isinstance(caption, _Text) and caption.kind is BlockKind.CAPTION and len(caption.lines) == 1
        is_bare = is_bare and len(caption.lines[0].text.split()) <= 2  # its words stand under its number
        if is_bare and isinstance(following, _Text) and caption.lines[0].is_above(following.lines[0]):
            caption.lines, following.lines = caption.lines + following.lines, []
    parts[:] = [part for part in parts if part.lines]
    captions = [part for part in parts if isinstance(part, _Text) and part.kind is BlockKind.CAPTION]
    for table in (part for part in parts if isinstance(part, Table)):
        # Some papers call their tables figures, so a figure's caption counts if it is much nearer.
        distances = {
            caption: _distance(caption.lines, table.lines) * (1 if _TABLE_CAPTION.match(caption.lines[0].text) else 2)
            for caption in captions
        }
        nearest = min(distances, key=distances.__getitem__, default=None)
        if nearest and distances[nearest] <= _CAPTION_REACH * table.lines[0].size:
            table.caption = joiner.join(nearest.lines).text


def _distance(one: Sequence[Line], other: Sequence[Line]) -> float:
    """How far one run of lines stands over or under another. Those in different columns are endlessly far apart."""
    if min(max(line.right for line in each) for each in (one, other)) < max(
        min(line.left for line in each) for each in (one, other)
    ):
        return float("inf")
    tops, feet = ([pick(line.baseline for line in each) for each in (one, other)] for pick in (min, max))
    return max(tops) - min(feet)


def _rejoined(parts: Sequence[_Text | Table], size: float) -> list[_Text | Table]:
    """The parts, where a paragraph that a column's foot, a float or a footnote cuts is whole again."""
    joined: list[_Text | Table] = []
    waiting: _Text | None = None  # the last paragraph of the running text, if it ends within a sentence
    for part in parts:
        last = joined[-1] if joined else None
        if isinstance(part, Table):
            joined.append(part)
        elif isinstance(last, _Text) and _goes_on(last, part, size):
            last.lines += part.lines
        elif waiting and _is_running_text(part, size) and _resumes(waiting.lines[-1], part.lines[0]):
            waiting.lines += part.lines
        else:
            joined.append(part)
            if part.kind is BlockKind.HEADING and signs.SECTION_NUMBER.match(part.lines[0].text):
                waiting = None
            elif _is_running_text(part, size) and (len(part.lines) > 1 or not waiting):
                waiting = part
        if waiting and waiting.lines[-1].text.endswith(_SENTENCE_ENDS):
            waiting = None
    return joined


def _is_running_text(part: _Text, size: float) -> bool:
    return part.kind is BlockKind.PARAGRAPH and is_same_size(usual_size(part.lines), size)


def _goes_on(last: _Text, part: _Text, size: float) -> bool:
    """Whether a part is the rest of the one just before it: a heading's next line, or a sentence's other half."""
    above, line = last.lines[-1], part.lines[0]
    if not is_same_size(above.size, line.size) or part.kind is BlockKind.CAPTION:
        return False
    if last.kind is BlockKind.HEADING:
        is_next_line = above.page == line.page and 0 < line.baseline - above.baseline < 1.6 * line.size
        is_alike = (above.is_bold and line.is_bold) or not is_same_size(line.size, size)
        is_short = len(last.lines) + len(part.lines) <= 4 and not part.lines[-1].text.endswith(".")
        return is_next_line and is_alike and is_short and not signs.SECTION_NUMBER.match(line.text)
    is_open = part.kind is BlockKind.PARAGRAPH and not above.text.endswith(_SENTENCE_ENDS)
    return is_open and line.text[0].islower() and (last.kind is BlockKind.PARAGRAPH or above.is_above(line))


def _resumes(last: Line, line: Line) -> bool:
    """Whether a line takes up the sentence that the last line of a paragraph leaves open."""
    is_elsewhere = not last.is_above(line) and not last.is_level_with(line)
    return line.text[0].islower() or (is_elsewhere and min(len(last.text), len(line.text)) > _SHORTEST_LINE)


def _write(part: _Text | Table, outline: Outline, joiner: Joiner) -> None:
    page = part.lines[0].page
    if isinstance(part, Table):
        outline.add_table(part.header, part.rows, part.caption, page)
        return
    joined = joiner.join(part.lines)
    if part.kind is BlockKind.HEADING:
        outline.add_heading(joined.text, page, may_open_list=False)
        return
    # A paragraph is parted after the sentence that runs on to another page, so that the rest has its own page.
    done = 0
    for line, start in zip(part.lines, joined.line_starts, strict=True):
        if line.page > page and start >= done and (end := _SENTENCE_END.search(joined.text, start)):
            outline.add_paragraph(joined.text[done : end.end()], page, part.kind)
            done, page = end.end(), line.page
    outline.add_paragraph(joined.text[done:], page, part.kind)


def _gap(data: bytes, pages: Sequence[Page]) -> str:
    """Why the PDF may say more than was read, or ""."""
    bare = [at for at, page in enumerate(pages) if sum(len(each.text) for each in page.pieces) < _FEWEST_CHARACTERS]
    with open_pdf(data) as document:
        if len(document) > len(pages):
            return f"only the first {len(pages)} of its {len(document)} pages are read"
        for index in bare:
            with closing(document[index]) as page:
                if _is_picture(page):
                    return f"page {index + 1} is a picture with no text"
    return ""


def _is_picture(page: Any) -> bool:
    boxes = (each.get_bounds() for each in page.get_objects(filter=[pdfium.FPDF_PAGEOBJ_IMAGE]))
    area = sum((right - left) * (top - bottom) for left, bottom, right, top in boxes)
    return bool(area >= _SCAN * page.get_width() * page.get_height())
