"""A paper's own file, by its arXiv ID, its DOI or its address, so that its references can be read.

An arXiv paper is fetched as its PDF. Every paper has one, and it shows each reference as a reader sees it.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from http import HTTPStatus
from urllib.parse import urljoin, urlsplit

from leadcheck.model.reply import Reply
from leadcheck.sources.arxiv_api import ARXIV
from leadcheck.sources.html import document_of, meta_values
from leadcheck.sources.pages import WEB
from leadcheck.sources.pdf import PDF
from leadcheck.sources.protocol import BadReply, Fetcher, Request, expect

_ABSENT = (HTTPStatus.NOT_FOUND, HTTPStatus.GONE)
_ANY_DOCUMENT = f"{PDF},text/html;q=0.9,*/*;q=0.8"
_PDF_START, _PDF_END = b"%PDF-", b"%%EOF"
_BYTES_SEARCHED = 1024  # at each end of a PDF, for its marks; and at the start of a page


class NoDocument(Exception):
    """The service answered, and has no such file. The message says what it has."""


@dataclass(frozen=True)
class _Landing:
    """A web page, which is about a paper and is not the paper."""

    pdf_url: str


def arxiv_document(fetcher: Fetcher, paper: str) -> Reply:
    """Fetches the PDF of an arXiv ID, which may have a version. Raises NoDocument or Unreachable."""
    reply = fetcher.get(Request(ARXIV, f"https://arxiv.org/pdf/{paper}", accept=PDF), _unless_absent(_read_pdf))
    if not isinstance(reply, Reply):
        raise NoDocument("arXiv has no PDF under this ID")
    return reply


def web_document(fetcher: Fetcher, url: str) -> Reply:
    """Fetches the file at an address, or the PDF that the page there names. Raises NoDocument or Unreachable."""
    found = fetcher.get(Request(WEB, url, accept=_ANY_DOCUMENT), _unless_absent(_read_file_or_page))
    if isinstance(found, _Landing):
        if not found.pdf_url:
            raise NoDocument("this is a web page that names no PDF; save the paper or the page, and check that file")
        url = found.pdf_url
        found = fetcher.get(Request(WEB, url, accept=PDF), _unless_absent(_read_pdf))
    if not isinstance(found, Reply):
        raise NoDocument(f"{urlsplit(url).hostname} has nothing at this address")
    return found


def _unless_absent(read: Callable[[Reply], Reply | _Landing]) -> Callable[[Reply], Reply | _Landing | None]:
    return lambda reply: None if reply.status in _ABSENT else read(reply)


def _read_pdf(reply: Reply) -> Reply:
    """The reply, if it is a whole PDF. Anything else, such as a login form, must not be kept as the paper."""
    expect(reply)
    if _PDF_START not in reply.body[:_BYTES_SEARCHED]:
        document_of(reply)  # names a bot challenge as such
        raise BadReply("something other than a PDF")
    if _PDF_END not in reply.body[-_BYTES_SEARCHED:]:
        raise BadReply("a PDF that is cut short")
    return reply


def _read_file_or_page(reply: Reply) -> Reply | _Landing:
    expect(reply)
    start = reply.body[:_BYTES_SEARCHED]
    if not start.strip():
        raise BadReply("an empty page")
    if start.startswith(_PDF_START):
        return _read_pdf(reply)
    if "html" in reply.content_type or b"<html" in start.lower():
        urls = meta_values(document_of(reply), "citation_pdf_url")
        return _Landing(urljoin(reply.url, urls[0]) if urls else "")
    return reply
