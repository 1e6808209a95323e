"""DOIs, bare or inside a publisher's address."""

from __future__ import annotations

import re

from leadcheck.biblio.identifiers.arxiv import ARXIV_DOI, arxiv_id
from leadcheck.biblio.identifiers.scheme import Issuer, Link, Scheme, Spelling, without_trailing_punctuation
from leadcheck.model import Locator, Paper, asks
from leadcheck.model.question import Answer, Inquiry, ask

# Matches "doi:10.1000/xyz" and "10.1000/xyz"; does not match "210.1000/xyz".
_WRITTEN = r"(?:\bdoi\s?:?\s?)?(?<![\d.])10\.\d{4,9}/(?-i:[^\s\"`|，。；、：（）】》”\u3400-\u9fff]+)"
# A DOI in a path. Matches "/doi/10.1000/xyz"; does not match "/v10.1000/xyz".
_IN_PATH = re.compile(r"/(10\.\d{4,9}/.+)")
# What publishers put after a DOI. Matches "/full" and ".pdf"; does not match ".s001".
_VIEW = re.compile(r"(?:\.pdf|/(?:full|abstract|pdf|epdf|meta)|/)$")
# A character that a DOI may hold and an address may not. Matches "#" and "<"; does not match "(".
_UNSAFE_IN_ADDRESS = r"[#?<>%\s]"


def from_doi(text: str) -> Locator:
    """The locator of a DOI. One of arXiv's own DOIs gives the arXiv ID."""
    doi = without_trailing_punctuation(text.strip()).lower()
    if doi.startswith(ARXIV_DOI) and (paper := arxiv_id(doi.removeprefix(ARXIV_DOI))):
        return Locator("arxiv", paper)
    return Locator("doi", doi)


def _from_link(link: Link) -> Locator | None:
    doi = _IN_PATH.search(link.path)
    if not doi:
        return None
    if link.host.endswith("doi.org"):
        return from_doi(doi[1])
    # Some publishers put further segments after the DOI; only a single one is surely part of it.
    bare = _VIEW.sub("", doi[1])
    return from_doi(bare) if bare.count("/") == 1 and "rxiv" not in link.host else None


def _address(doi: str) -> str:
    return "https://doi.org/" + re.sub(_UNSAFE_IN_ADDRESS, lambda character: f"%{ord(character[0]):02X}", doi)


def look_up_doi(doi: str) -> Inquiry[Answer[Paper]]:
    """Asks Crossref for a DOI, then DataCite, then doi.org, which knows every agency's."""
    first = yield from ask(asks.CROSSREF_DOI, doi)
    if first.record:
        return first
    second = yield from ask(asks.DATACITE_DOI, doi)
    if second.record:
        return second
    handle = yield from ask(asks.DOI_HANDLE, doi)
    if handle.problem and first.problem:
        indexed = yield from ask(asks.OPENALEX_DOI, doi)
        return indexed if indexed.record else first
    # That the DOI exists is not enough to judge a lead by, if Crossref could give its title once it is back.
    is_only_known_to_exist = handle.record and not handle.record.title
    return first if first.problem and is_only_known_to_exist else handle


DOI = Scheme(
    "doi",
    address=_address,
    from_link=_from_link,
    spellings=(Spelling(_WRITTEN, lambda hit: from_doi(hit[0][hit[0].index("10.") :])),),
    hosts=(r"doi\.org",),
    prefix="doi:",
    issuer=Issuer(look_up_doi, "doi.org has no DOI {}."),
)
