"""doi.org: whether a DOI exists at all, whichever agency issued it."""

from __future__ import annotations

from enum import IntEnum
from http import HTTPStatus
from urllib.parse import quote, urlsplit

from leadcheck.biblio.identifiers import canonical_url
from leadcheck.model import Kind, Locator, Paper, asks
from leadcheck.model.question import Answer, found
from leadcheck.model.reply import Reply
from leadcheck.sources import csl
from leadcheck.sources.protocol import BadReply, Fetcher, Request, Service, json_of, singly

DOI_ORG = Service("doi.org", spacing=0.2)
# doi.org passes a request for metadata on to an agency or a publisher, whose failures must not count against doi.org.
_REDIRECTS = Service("The site that doi.org points to", spacing=DOI_ORG.spacing)
CSL_JSON = "application/vnd.citationstyles.csl+json"

_NO_METADATA = (HTTPStatus.NO_CONTENT, HTTPStatus.NOT_FOUND, HTTPStatus.NOT_ACCEPTABLE)
# How a publisher's site answers a script that it will not serve (some bot challenges are 202), or for a deleted page.
_TURNED_AWAY = (HTTPStatus.ACCEPTED, HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, HTTPStatus.GONE)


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
    """Reads a DOI's metadata, or None where its agency offers none, or the publisher's page or refusal comes."""
    if reply.status in _NO_METADATA:
        return None
    is_page = reply.status == HTTPStatus.OK and ("html" in reply.content_type or reply.body.lstrip().startswith(b"<"))
    if urlsplit(reply.url).hostname != "doi.org" and (is_page or reply.status in _TURNED_AWAY):
        return None
    return csl.paper_of(json_of(reply), DOI_ORG.name)


def by_handle(fetcher: Fetcher, doi: str) -> Answer[Paper]:
    """Looks up a DOI. One that exists but has no metadata gives a paper with no title."""
    handle = Request(DOI_ORG, f"https://doi.org/api/handles/{quote(doi)}", {"type": "URL"})
    if not fetcher.get(handle, read_handle):
        return found()
    paper = fetcher.get(Request(_REDIRECTS, f"https://doi.org/{quote(doi)}", accept=CSL_JSON), read_csl)
    return found(paper or Paper(canonical_url(Locator("doi", doi)), source=DOI_ORG.name, kind=Kind.OTHER, doi=doi))


ROUTES = (singly(asks.DOI_HANDLE, DOI_ORG, by_handle),)
