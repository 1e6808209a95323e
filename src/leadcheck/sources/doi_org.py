"""doi.org: whether a DOI exists at all, whichever agency issued it."""

from __future__ import annotations

from enum import IntEnum
from http import HTTPStatus
from urllib.parse import quote

from leadcheck.biblio.identifiers import canonical_url
from leadcheck.model import Kind, Locator, Paper, asks
from leadcheck.model.question import Answer, found
from leadcheck.model.reply import Reply
from leadcheck.sources import csl
from leadcheck.sources.protocol import BadReply, Fetcher, Request, Service, json_of, singly

DOI_ORG = Service("doi.org", spacing=0.2, probe="https://doi.org/ra/10.48550")
CSL_JSON = "application/vnd.citationstyles.csl+json"


class _HandleCode(IntEnum):
    """The Handle System's response codes that say whether a DOI exists. Any other is an error."""

    FOUND = 1
    NOT_FOUND = 100
    FOUND_WITHOUT_URL = 200


def read_handle(reply: Reply) -> bool:
    """Reads whether the DOI exists."""
    code = json_of(reply, HTTPStatus.OK, HTTPStatus.NOT_FOUND)["responseCode"]
    if code not in tuple(_HandleCode):
        raise BadReply(f"handle code {code}")
    return bool(code != _HandleCode.NOT_FOUND)


def read_csl(reply: Reply) -> Paper | None:
    """Reads a DOI's metadata, or None where its agency offers none or sends the work's landing page instead."""
    if reply.status in (HTTPStatus.NO_CONTENT, HTTPStatus.NOT_FOUND):
        return None
    is_page = reply.status == HTTPStatus.OK and "html" in reply.content_type
    if is_page and "doi.org" not in reply.url:
        return None
    return csl.paper_of(json_of(reply), DOI_ORG.name)


def by_handle(fetcher: Fetcher, doi: str) -> Answer[Paper]:
    """Looks up a DOI. One that exists but has no metadata gives a paper with no title."""
    handle = Request(DOI_ORG, f"https://doi.org/api/handles/{quote(doi)}", {"type": "URL"})
    if not fetcher.get(handle, read_handle):
        return found()
    paper = fetcher.get(Request(DOI_ORG, f"https://doi.org/{quote(doi)}", accept=CSL_JSON), read_csl)
    return found(paper or Paper(canonical_url(Locator("doi", doi)), source=DOI_ORG.name, kind=Kind.OTHER, doi=doi))


ROUTES = (singly(asks.DOI_HANDLE, DOI_ORG, by_handle),)
