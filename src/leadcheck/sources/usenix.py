"""USENIX's conference programmes and paper pages."""

from __future__ import annotations

from http import HTTPStatus
from urllib.parse import urljoin

from leadcheck.model import Kind, Paper, asks
from leadcheck.model.question import Answer, found
from leadcheck.model.reply import Reply
from leadcheck.model.subjects import UsenixMeeting
from leadcheck.sources.html import HTML, Element, declared_paper, document_of, meta_values, without_braces
from leadcheck.sources.protocol import BadReply, Fetcher, Request, Service, singly
from leadcheck.text.normalise import collapse_spaces

SITE = "https://www.usenix.org"
USENIX = Service("USENIX", spacing=1.0)


def programme(fetcher: Fetcher, meeting: UsenixMeeting) -> Answer[Paper]:
    """Lists the papers of a meeting, each with its title and address only."""
    request = Request(USENIX, f"{SITE}/conference/{meeting}/technical-sessions", accept=HTML)
    return fetcher.get(request, _read_programme)


def paper(fetcher: Fetcher, path: str) -> Answer[Paper]:
    """Fetches a paper's own page, by its path under /conference/."""
    return fetcher.get(Request(USENIX, f"{SITE}/conference/{path}", accept=HTML), _read_paper)


def _read_programme(reply: Reply) -> Answer[Paper]:
    if reply.status == HTTPStatus.NOT_FOUND:
        return found()
    links = document_of(reply).xpath("//*[contains(@class, 'node-paper')]//h2//a[@href]")
    if not links:
        raise BadReply("a programme with no papers")
    return found(*map(_linked_paper, links))


def _linked_paper(link: Element) -> Paper:
    title = collapse_spaces(without_braces(link.text_content()))
    return Paper(urljoin(SITE, link.get("href")), title, USENIX.name, Kind.CONFERENCE)


def _read_paper(reply: Reply) -> Answer[Paper]:
    if reply.status == HTTPStatus.NOT_FOUND:
        return found()
    document = document_of(reply)
    if not meta_values(document, "citation_title"):
        raise BadReply("a page that is no paper's")
    return found(declared_paper(document, reply.url, USENIX.name))


ROUTES = (
    singly(asks.USENIX_PROGRAMME, USENIX, programme),
    singly(asks.USENIX_PAPER, USENIX, paper),
)
