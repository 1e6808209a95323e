"""A paper's own text: arXiv's HTML, else its PDF."""

from __future__ import annotations

import re
from http import HTTPStatus

from leadcheck.model import FullText, asks
from leadcheck.model.question import Answer, found
from leadcheck.model.reply import Reply
from leadcheck.sources.arxiv_api import ARXIV
from leadcheck.sources.html import HTML, document_of, extract_text
from leadcheck.sources.pdf import PDF, pdf_text
from leadcheck.sources.protocol import BadReply, Fetcher, Request, singly

# A reference list, from its heading to the first appendix or the end of the text.
# Matches "References [1] A. Writer"; does not match "References to earlier work".
_REFERENCE_LIST = re.compile(r"\b(?:References|REFERENCES) (?:\[1\]|[A-Z]).*?(?=\b(?:Appendix|APPENDIX)\b|$)")


def _read_html(reply: Reply) -> str:
    """The paper's text, or "" for an older paper, whose HTML is missing or redirects to its abstract."""
    if reply.status == HTTPStatus.NOT_FOUND or "/abs/" in reply.url:
        return ""
    papers = document_of(reply).xpath("//*[contains(@class, 'ltx_document')]")
    if not papers:
        raise BadReply("a page that is no paper")
    return extract_text(papers[0])


def _read_pdf(reply: Reply) -> str:
    """The paper's text without its reference list, which speaks of other works."""
    if reply.status == HTTPStatus.NOT_FOUND:
        return ""
    return _REFERENCE_LIST.sub("", pdf_text(reply), count=1)


def full_text(fetcher: Fetcher, paper: str) -> Answer[FullText]:
    """Fetches the text of the paper with this ID. Where there is none to read, the answer is incomplete."""
    text = fetcher.get(Request(ARXIV, f"https://arxiv.org/html/{paper}", accept=HTML), _read_html)
    if not text:
        text = fetcher.get(Request(ARXIV, f"https://arxiv.org/pdf/{paper}", accept=PDF), _read_pdf)
    return found(FullText(text)) if text else Answer(complete=False)


ROUTES = (singly(asks.ARXIV_TEXT, ARXIV, full_text),)
