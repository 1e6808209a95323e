"""The blocks of Markdown, of plain text, and of the items that the readers of Word and LaTeX give."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from leadcheck.model.source_text import Body
from leadcheck.reading.formats.pdf import signs
from leadcheck.reading.item import Item, ItemKind
from leadcheck.reading.source_texts.html import body_of_page
from leadcheck.reading.source_texts.outline import Outline
from leadcheck.text.normalise import CJK
from leadcheck.text.patterns import lazy

# Matches "3.1 Caches", "## Caches" and "Abstract"; does not match "3.1 is the ratio".
_HEADING = lazy(r"#{1,6} .+|(?:\d{1,2}(?:\.\d{1,2}){0,3}\.?|[IVX]{1,5}\.) +[^\W\da-z].*|Abstract|ABSTRACT|摘要")
# A word that a line's end breaks. Matches "sched-\nuler"; does not match "Zeta-\nNet".
_BROKEN_WORD = lazy(r"(?<=[a-z])-\n(?=[a-z])")
# The settings at the top of a Markdown file. Matches "---\na: b\n---\n"; does not match "---\n\nText".
_FRONT_MATTER = lazy(r"\A---\n\w+:(?s:.{0,5000}?)\n---\n")
# The end of a sentence within a line. Matches "fast. Next"; does not match "Doe et al. 2020" or "fast.".
_INNER_END = lazy(r"[a-z)]{3}[.?!] [A-Z][a-z]|[。？！].")
# What the reader of LaTeX or Word leaves for a footnote. Matches "[^1]"; does not match "[1]".
_NOTE_MARK = lazy(r"\[\^\w{1,5}\]")
_SEVERAL_SENTENCES = 0.1  # of the lines at least, where each line is a paragraph and not a sentence
_LONGEST_HEADING = 80  # characters
_SENTENCE_ENDS = tuple('.?!。？！"”')
_UNWRAPPED = 0.6  # of the lines end a sentence, where each line is a paragraph


def body_of_html(text: str) -> Body:
    """The blocks of a page that is not parsed yet."""
    import lxml.html

    parser = lxml.html.HTMLParser(encoding="utf-8")
    page = lxml.html.document_fromstring(b"<html>" + text.encode(errors="replace"), parser)
    body = body_of_page(page)
    is_cut = any(error.level_name == "FATAL" for error in parser.error_log)
    return Body(body.blocks, "its markup can't be read to the end") if is_cut else body


def body_of_markdown(text: str) -> Body:
    """The blocks of Markdown as GitHub shows it, with its code and its HTML."""
    from markdown_it import MarkdownIt

    return body_of_html(MarkdownIt("commonmark").enable("table").render(_FRONT_MATTER.sub("", text)))


def body_of_plain_text(text: str) -> Body:
    """The blocks of a text with no markup. A form feed starts a page."""
    outline, pages = Outline(), text.split("\f")
    for number, page in enumerate(pages, 1 if len(pages) > 1 else 0):
        for stretch in re.split(r"\n\s*\n", page):
            lines = [line.strip() for line in stretch.split("\n") if line.strip()]
            for paragraph in _paragraphs(lines):
                if _is_heading(paragraph):
                    outline.add_heading(paragraph.lstrip("# "), number)
                else:
                    outline.add_paragraph(paragraph, number)
    return Body(tuple(outline.blocks))


def _is_heading(line: str) -> bool:
    is_short = len(line) <= _LONGEST_HEADING and not line.endswith((".", ",", ";", "-", "。"))
    return is_short and bool(_HEADING.fullmatch(line) or signs.is_list_heading(line) or signs.is_closing_heading(line))


def _paragraphs(lines: Sequence[str]) -> Iterator[str]:
    """The paragraphs of lines that no blank line parts: each line, unless they are wrapped."""
    is_unwrapped = sum(line.endswith(_SENTENCE_ENDS) for line in lines[:-1]) > _UNWRAPPED * (len(lines) - 1)
    is_unwrapped &= sum(bool(_INNER_END.search(line)) for line in lines) >= _SEVERAL_SENTENCES * len(lines)
    pieces: list[str] = []
    for line in lines:
        is_ended = bool(pieces) and pieces[-1].endswith(_SENTENCE_ENDS)
        follows_heading = len(pieces) == 1 and _is_heading(pieces[0]) and not line[0].islower()
        if pieces and (is_unwrapped or follows_heading or (is_ended and (_is_heading(line) or line[0] in "[•"))):
            yield _unwrapped(pieces)
            pieces = []
        pieces.append(line)
    yield from [_unwrapped(pieces)] if pieces else []


def _unwrapped(lines: Sequence[str]) -> str:
    ended = (line if CJK.match(line[-1]) else f"{line}\n" for line in lines)
    return _BROKEN_WORD.sub("", "".join(ended)).strip()


def body_of_items(items: Sequence[Item]) -> Body:
    """The blocks of a document that a reader of lead files has read."""
    outline = Outline()
    for is_table, run in groupby(_flattened(items), key=lambda item: item.kind is ItemKind.ROW):
        if not is_table:
            for item in run:
                (outline.add_heading if item.kind is ItemKind.HEADING else outline.add_paragraph)(_words_of(item))
            continue
        caption = outline.last_caption()
        for header, rows in groupby(run, key=lambda row: [part.label for part in row.parts]):
            outline.add_table(header, [[part.text.text for part in row.parts] for row in rows], caption)
    return Body(tuple(outline.blocks))


def _words_of(item: Item) -> str:
    return _NOTE_MARK.sub("", item.text.text)


def _flattened(items: Sequence[Item]) -> Iterator[Item]:
    for item in items:
        is_text = item.kind in (ItemKind.HEADING, ItemKind.PARAGRAPH, ItemKind.ENTRY, ItemKind.NOTE, ItemKind.ROW)
        if is_text and not item.is_declared:
            yield item
        yield from _flattened(item.children)
