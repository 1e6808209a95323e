"""A DBLP publication as a record, whether its endpoint or its dump tells of it."""

from __future__ import annotations

import re
from collections.abc import Iterable
from html import unescape

from leadcheck.biblio.identifiers import Locator, canonical_url, from_url
from leadcheck.model import Record
from leadcheck.text.normalise import collapse_spaces

DBLP_RECORD = "https://dblp.org/rec/"


def publication_record(
    key: str, title: str, *, venue: str, years: Iterable[int], links: Iterable[str], authors: Iterable[str] = ()
) -> Record:
    located: dict[str, str] = {}
    for locator in filter(None, map(from_url, links)):
        located.setdefault(locator.field, locator.value)
    if numbered := re.fullmatch(r"journals/corr/abs-(\d{4})-(\d{4,5})", key):
        located.setdefault("arxiv", f"{numbered[1]}.{numbered[2]}")
    is_preprint = venue == "CoRR"
    kinds = {"journals": "journal", "conf": "conference", "books": "book"}
    order = ("arxiv", "doi", "url") if is_preprint else ("doi", "url", "arxiv")
    best = next((Locator(field, located[field]) for field in order if field in located), None)
    dated = list(dict.fromkeys(year for year in years if year))
    return Record(
        url=canonical_url(best) if best else DBLP_RECORD + key,
        title=collapse_spaces(unescape(title)).removesuffix("."),
        source="DBLP",
        kind="preprint" if is_preprint else kinds.get(key.partition("/")[0], "other"),
        arxiv=located.get("arxiv", ""),
        doi=located.get("doi", ""),
        venue="" if is_preprint else unescape(venue),
        year=dated[0] if dated else 0,
        years=tuple(dated[1:]),
        authors=tuple(re.sub(r" \d{4}$", "", unescape(name)) for name in authors),
        links=(DBLP_RECORD + key, *([located["url"]] if "url" in located else [])),
    )
