"""Reading the text of a PDF."""

from __future__ import annotations

import io
import logging
import re

from leadcheck import limits
from leadcheck.model.reply import Reply
from leadcheck.sources.protocol import BadReply, expect
from leadcheck.text.normalise import collapse_spaces

PDF = "application/pdf"
# A hyphen that only breaks a word across two lines. Matches "sched-\nuler"; does not match "Zeta-\nNet".
_LINE_BREAK_HYPHEN = re.compile(r"(?<=[a-z])-\n(?=[a-z])")


def is_pdf(reply: Reply) -> bool:
    """Whether a reply's body is a PDF, whatever its content type says."""
    return reply.body.startswith(b"%PDF-")


def pdf_text(reply: Reply) -> str:
    """The text of a PDF as one line, up to the limit of pages."""
    import pypdf  # it is slow to load, and most runs read no PDF

    expect(reply)
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    try:
        pages = pypdf.PdfReader(io.BytesIO(reply.body)).pages[: limits.PDF_PAGES]
        text = "\n".join(page.extract_text() for page in pages)
    except Exception:  # a damaged PDF fails in ways that pypdf does not list
        raise BadReply("a PDF that can't be read") from None
    text = collapse_spaces(_LINE_BREAK_HYPHEN.sub("", text))
    return text.encode(errors="replace").decode()  # a font can give lone surrogates, which can't be stored
