"""A paper's own text: arXiv's HTML, else its PDF."""

from __future__ import annotations

import re
from http import HTTPStatus

from leadcheck.model import FullText, asks
from leadcheck.model.question import Answer, found
from leadcheck.model.reply import Reply
from leadcheck.sources.arxiv_api import ARXIV
from leadcheck.sources.html import HTML, document_of, extract_text, page_body
from leadcheck.sources.pdf import PDF, pdf_body, pdf_text
from leadcheck.sources.protocol import BadReply, Fetcher, Request, singly

# A reference list, from its heading to the first appendix or the end of the text.
# Matches "References [1] A. Writer"; does not match "References to earlier work".
_REFERENCE_LIST = re.compile(r"\b(?:References|REFERENCES) (?:\[1\]|[A-Z]).*?(?=\b(?:Appendix|APPENDIX)\b|$)")


def _read_html(reply: Reply) -> FullText:
    """The paper's text, which is empty for an older paper, whose HTML is missing or redirects to its abstract."""
    if reply.status == HTTPStatus.NOT_FOUND or "/abs/" in reply.url:
        return FullText("")
    document = document_of(reply)
    papers = document.xpath("//*[contains(@class, 'ltx_document')]")
    if not papers:
        raise BadReply("a page that is no paper")
    body = page_body(document, reply)
    return FullText(extract_text(papers[0]), body)


def _read_pdf(reply: Reply) -> FullText:
    """The paper's text without its reference list, which speaks of other works."""
    if reply.status == HTTPStatus.NOT_FOUND:
        return FullText("")
    return FullText(_REFERENCE_LIST.sub("", pdf_text(reply), count=1), pdf_body(reply))


def full_text(fetcher: Fetcher, paper: str) -> Answer[FullText]:
    """Fetches the text of the paper with this ID, which may have a version. With none, the answer is incomplete."""
    text = fetcher.get(Request(ARXIV, f"https://arxiv.org/html/{paper}", accept=HTML), _read_html)
    return found(text) if text.text else pdf_of(fetcher, paper)


def pdf_of(fetcher: Fetcher, paper: str) -> Answer[FullText]:
    """Fetches the text of a paper's PDF."""
    text = fetcher.get(Request(ARXIV, f"https://arxiv.org/pdf/{paper}", accept=PDF), _read_pdf)
    return found(text) if text.text else Answer(complete=False)


ROUTES = (singly(asks.ARXIV_TEXT, ARXIV, full_text), singly(asks.ARXIV_PDF, ARXIV, pdf_of))
