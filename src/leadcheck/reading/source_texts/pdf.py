"""The blocks of a PDF, with their pages."""

from __future__ import annotations

from bisect import bisect_right

from leadcheck.model.source_text import Body
from leadcheck.reading.formats.pdf import read_body
from leadcheck.reading.item import ItemKind
from leadcheck.reading.source_texts.outline import Outline


def body_of_pdf(data: bytes, label: str, most_pages: int = 0) -> Body:
    """The blocks of a PDF. Raises LeadcheckError if it can't be read."""
    converted, outline = read_body(data, label), Outline()
    for item in converted.items:
        page = bisect_right(converted.page_starts, item.start)
        if item.kind is ItemKind.HEADING:
            outline.add_heading(item.text.text, page)
        elif item.kind is ItemKind.PARAGRAPH:
            outline.add_paragraph(item.text.text, page)
    return Body(tuple(outline.blocks))
