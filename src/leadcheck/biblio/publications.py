"""A DBLP publication as a record, whether its endpoint or its dump tells of it."""

from __future__ import annotations

import re
from collections.abc import Iterable
from html import unescape

from leadcheck.biblio.identifiers import canonical_url, from_url
from leadcheck.model import Kind, Locator, Paper, Person, Role
from leadcheck.text.normalise import collapse_spaces

DBLP_RECORD = "https://dblp.org/rec/"


def publication_record(
    key: str, title: str, *, venue: str, years: Iterable[int], links: Iterable[str], authors: Iterable[str] = ()
) -> Paper:
    located: dict[str, str] = {}
    for locator in filter(None, map(from_url, links)):
        located.setdefault(locator.scheme, locator.value)
    if numbered := re.fullmatch(r"journals/corr/abs-(\d{4})-(\d{4,5})", key):
        located.setdefault("arxiv", f"{numbered[1]}.{numbered[2]}")
    is_preprint = venue == "CoRR"
    kinds = {"journals": Kind.JOURNAL, "conf": Kind.CONFERENCE, "books": Kind.BOOK}
    order = ("arxiv", "doi", "url") if is_preprint else ("doi", "url", "arxiv")
    best = next((Locator(field, located[field]) for field in order if field in located), None)
    dated = list(dict.fromkeys(year for year in years if year))
    return Paper(
        url=canonical_url(best) if best else DBLP_RECORD + key,
        title=collapse_spaces(unescape(title)).removesuffix("."),
        source="DBLP",
        role=Role.INDEX,
        kind=Kind.PREPRINT if is_preprint else kinds.get(key.partition("/")[0], Kind.OTHER),
        arxiv=located.get("arxiv", ""),
        doi=located.get("doi", ""),
        venue="" if is_preprint else unescape(venue),
        year=dated[0] if dated else 0,
        years=tuple(dated[1:]),
        people=tuple(Person.from_whole(re.sub(r" \d{4}$", "", unescape(name))) for name in authors),
        links=(DBLP_RECORD + key, *([located["url"]] if "url" in located else [])),
    )
