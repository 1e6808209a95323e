"""USENIX's conference programmes and paper pages."""

from __future__ import annotations

import re
from urllib.parse import urljoin

from leadcheck.model import Kind, Paper, asks
from leadcheck.model.question import Answer, found
from leadcheck.model.reply import Reply
from leadcheck.model.subjects import UsenixMeeting
from leadcheck.sources.html import HTML, document_of, meta, page_record
from leadcheck.sources.protocol import BadReply, Fetcher, Request, Service, singly
from leadcheck.text.normalise import collapse_spaces

SITE = "https://www.usenix.org"
USENIX = Service("USENIX", 1.0, f"{SITE}/conference/osdi22/technical-sessions")


def _read_programme(reply: Reply) -> Answer[Paper]:
    if reply.status == 404:
        return Answer()
    links = document_of(reply).xpath("//*[contains(@class, 'node-paper')]//h2//a[@href]")
    if not links:
        raise BadReply("a programme with no papers")
    listed = (
        (urljoin(SITE, link.get("href")), collapse_spaces(re.sub(r"[{}]", "", link.text_content()))) for link in links
    )
    return found(*(Paper(url, title, "USENIX", Kind.CONFERENCE) for url, title in listed))


def programme(fetcher: Fetcher, conference: UsenixMeeting) -> Answer[Paper]:
    return fetcher.get(
        Request(USENIX, f"{SITE}/conference/{conference}/technical-sessions", accept=HTML), _read_programme
    )


def _read_paper(reply: Reply) -> Answer[Paper]:
    if reply.status == 404:
        return Answer()
    document = document_of(reply)
    if not meta(document, "citation_title"):
        raise BadReply("a page that is no paper's")
    return found(page_record(document, reply.url, "USENIX"))


def paper(fetcher: Fetcher, path: str) -> Answer[Paper]:
    return fetcher.get(Request(USENIX, f"{SITE}/conference/{path}", accept=HTML), _read_paper)


ROUTES = (singly(asks.USENIX_PROGRAMME, USENIX, programme), singly(asks.USENIX_PAPER, USENIX, paper))
