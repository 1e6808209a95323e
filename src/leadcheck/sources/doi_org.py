"""doi.org: whether a DOI exists at all, whichever agency issued it."""

from __future__ import annotations

from urllib.parse import quote

from leadcheck.biblio.identifiers import canonical_url
from leadcheck.model import Kind, Locator, Paper, asks
from leadcheck.model.question import Answer, found
from leadcheck.model.reply import Reply
from leadcheck.sources.crossref import work_record
from leadcheck.sources.protocol import BadReply, Fetcher, Request, Service, json_of, singly

DOI_ORG = Service("doi.org", 0.2, "https://doi.org/ra/10.48550")
CSL = "application/vnd.citationstyles.csl+json"


def read_handle(reply: Reply) -> bool:
    code = json_of(reply, 200, 404)["responseCode"]
    if code not in (1, 100, 200):
        raise BadReply(f"handle code {code}")
    return bool(code != 100)


def read_csl(reply: Reply) -> Paper | None:
    """None where the agency offers no metadata, and sends its landing page instead."""
    if reply.status in (204, 404) or (
        reply.status == 200 and "html" in reply.content_type and "doi.org" not in reply.url
    ):
        return None
    return work_record(json_of(reply), "doi.org")


def by_handle(fetcher: Fetcher, doi: str) -> Answer[Paper]:
    if not fetcher.get(Request(DOI_ORG, f"https://doi.org/api/handles/{quote(doi)}", {"type": "URL"}), read_handle):
        return Answer()
    record = fetcher.get(Request(DOI_ORG, f"https://doi.org/{quote(doi)}", accept=CSL), read_csl)
    return found(record or Paper(canonical_url(Locator("doi", doi)), source="doi.org", kind=Kind.OTHER, doi=doi))


ROUTES = (singly(asks.DOI_HANDLE, DOI_ORG, by_handle),)
