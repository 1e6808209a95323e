"""A paper's own text: arXiv's HTML, else its PDF."""

from __future__ import annotations

import re

from leadcheck.model import FullText, asks
from leadcheck.model.question import Answer, found
from leadcheck.model.reply import Reply
from leadcheck.sources.arxiv_api import ARXIV
from leadcheck.sources.html import HTML, document_of, pdf_text, text_of
from leadcheck.sources.protocol import BadReply, Fetcher, Request, singly


def _read_html(reply: Reply) -> str:
    if reply.status == 404 or "/abs/" in reply.url:
        return ""  # older papers have no HTML
    papers = document_of(reply).xpath("//*[contains(@class, 'ltx_document')]")
    if not papers:
        raise BadReply("a page that is no paper")
    return text_of(papers[0])


def _read_pdf(reply: Reply) -> str:
    text = "" if reply.status == 404 else pdf_text(reply)
    # The reference list names other works. Appendices follow it, so it ends where one begins.
    return re.sub(r"\b(?:References|REFERENCES) (?:\[1\]|[A-Z]).*?(?=\b(?:Appendix|APPENDIX)\b|$)", "", text, count=1)


def full_text(fetcher: Fetcher, paper: str) -> Answer[FullText]:
    text = fetcher.get(Request(ARXIV, f"https://arxiv.org/html/{paper}", accept=HTML), _read_html)
    text = text or fetcher.get(Request(ARXIV, f"https://arxiv.org/pdf/{paper}", accept="application/pdf"), _read_pdf)
    return found(FullText(text)) if text else Answer(complete=False)


ROUTES = (singly(asks.ARXIV_TEXT, ARXIV, full_text),)
