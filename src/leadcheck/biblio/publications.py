"""A DBLP publication as a record, whether its endpoint or its dump tells of it."""

from __future__ import annotations

import re
from collections.abc import Iterable
from html import unescape

from leadcheck.biblio.identifiers import canonical_url, from_url
from leadcheck.biblio.journals import issue_as_venue
from leadcheck.model import Kind, Locator, Paper, Person, Role
from leadcheck.text.normalise import collapse_spaces

DBLP_RECORD = "https://dblp.org/rec/"

_PREPRINT_VENUE = "CoRR"  # DBLP's name for arXiv
_PREPRINT_KEY_PREFIX = "journals/corr/"
_KIND_BY_KEY_PREFIX = {"journals": Kind.JOURNAL, "conf": Kind.CONFERENCE, "books": Kind.BOOK}
# Which of a publication's identifiers gives its address, best first.
_SCHEMES_OF_PREPRINT = ("arxiv", "doi", "url")
_SCHEMES_OF_PUBLISHED = ("doi", "url", "arxiv")

# A key that holds an arXiv ID. Matches "journals/corr/abs-2401-00001"; does not match "journals/corr/Doe14".
_ARXIV_KEY = re.compile(r"journals/corr/abs-(\d{4})-(\d{4,5})")
# The number by which DBLP tells namesakes apart. Matches "Jane Doe 0002"; does not match "Jane Doe".
_NAMESAKE_NUMBER = re.compile(r" \d{4}$")


def publication_record(
    key: str,
    title: str,
    *,
    venue: str,
    years: Iterable[int],
    links: Iterable[str],
    authors: Iterable[str] = (),
    issue: str = "",
    volume: str = "",
    pages: str = "",
) -> Paper:
    """Builds the paper that DBLP lists under a key. The first of `years` is its year."""
    located = _identifiers(key, links)
    is_preprint = venue == _PREPRINT_VENUE
    schemes = _SCHEMES_OF_PREPRINT if is_preprint else _SCHEMES_OF_PUBLISHED
    best = next((Locator(scheme, located[scheme]) for scheme in schemes if scheme in located), None)
    own_page = (located["url"],) if "url" in located else ()
    dated = list(dict.fromkeys(year for year in years if year))
    return Paper(
        url=canonical_url(best) if best else DBLP_RECORD + key,
        title=collapse_spaces(unescape(title)).removesuffix("."),
        source="DBLP",
        role=Role.INDEX,
        kind=Kind.PREPRINT if is_preprint else _kind_of_published(key),
        arxiv=located.get("arxiv", ""),
        doi=located.get("doi", ""),
        venue="" if is_preprint else unescape(venue),
        year=dated[0] if dated else 0,
        years=tuple(dated[1:]),
        people=tuple(Person.from_whole(_NAMESAKE_NUMBER.sub("", unescape(name))) for name in authors),
        links=(DBLP_RECORD + key, *own_page),
        other_venues=issue_as_venue(venue, issue),
        volume="" if is_preprint else volume,
        pages=pages,
    )


def _kind_of_published(key: str) -> Kind:
    # A conference that leaves its papers on arXiv, as ICLR once did, has them under arXiv's keys.
    if key.startswith(_PREPRINT_KEY_PREFIX):
        return Kind.CONFERENCE
    return _KIND_BY_KEY_PREFIX.get(key.partition("/")[0], Kind.OTHER)


def _identifiers(key: str, links: Iterable[str]) -> dict[str, str]:
    """The first identifier of each scheme that a publication's links or its key give."""
    located: dict[str, str] = {}
    for locator in filter(None, map(from_url, links)):
        located.setdefault(locator.scheme, locator.value)
    if numbered := _ARXIV_KEY.fullmatch(key):
        located.setdefault("arxiv", f"{numbered[1]}.{numbered[2]}")
    return located
