"""Reading the text of a PDF."""

from __future__ import annotations

import re
from contextlib import closing
from typing import Any

from leadcheck import limits
from leadcheck.errors import LeadcheckError
from leadcheck.model.reply import Reply
from leadcheck.model.source_text import Body
from leadcheck.sources.protocol import BadReply, expect
from leadcheck.text.normalise import collapse_spaces
from leadcheck.workspace.pdfium import UnreadablePdf, open_pdf

PDF = "application/pdf"
# A hyphen that only breaks a word across two lines, which pdfium gives as U+FFFE. Matches "sched-\nuler"; does not
# match "Zeta-\nNet".
_LINE_BREAK_HYPHEN = re.compile(r"(?<=[a-z])(?:\ufffe|-\r?\n)(?=[a-z])")


def is_pdf(reply: Reply) -> bool:
    """Whether a reply's body is a PDF, whatever its content type says."""
    return reply.body.startswith(b"%PDF-")


def pdf_text(reply: Reply) -> str:
    """The text of a PDF as one line, up to the limit of pages."""
    expect(reply)
    try:
        with open_pdf(reply.body) as document:
            text = "\n".join(_text_of(document, number) for number in range(min(len(document), limits.PDF_PAGES)))
    except UnreadablePdf:
        raise BadReply("a PDF that can't be read") from None
    return collapse_spaces(_LINE_BREAK_HYPHEN.sub("", text).replace("\ufffe", "-"))


def pdf_body(reply: Reply) -> Body:
    """The blocks of a PDF that `pdf_text` has read. One that is a scan or is cut short has none, and says so."""
    from leadcheck.reading.source_texts.pdf import body_of_pdf  # most runs read no PDF

    try:
        return body_of_pdf(reply.body, "", most_pages=limits.PDF_PAGES)
    except LeadcheckError as error:
        return Body(gap=str(error).removeprefix(": ").partition(";")[0])


def _text_of(document: Any, number: int) -> str:
    with closing(document[number]) as page, closing(page.get_textpage()) as characters:
        return str(characters.get_text_range(errors="replace"))
