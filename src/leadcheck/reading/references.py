"""Formatted references: IEEE, APA, ACL and their relatives."""

from __future__ import annotations

import re

from leadcheck.biblio import venues
from leadcheck.biblio.people import looks_like_authors, read_authors
from leadcheck.model import Claim, ClaimKind
from leadcheck.reading.details import YEAR, is_label, without_access_date
from leadcheck.text.normalise import collapse_spaces

_TITLE = r"(?P<title>.{8,400}?(?:[?!]|(?<!\bvs)(?=\.)))(?:\.?\s+(?P<rest>.*)|\.?$)"
_STYLES = (
    r"(?P<authors>[^\"“]{3,1500}?)(?:\s\(?(?P<year>\d{4})[a-z]?\)?)?[.,:]?\s[\"“](?P<title>[^\"”]{4,400})[\"”](?P<rest>.*)",
    rf"(?P<authors>\D{{3,1500}}?),?\s\(?(?P<year>(?:19|20)\d\d)[a-z]?(?:, \w+)?(?:\)[.,:]?|\.)\s{_TITLE}",
    rf"(?P<authors>\D{{3,1500}}?[^\W\d_]{{2}})\.\s{_TITLE}",
)


def read_reference(text: str) -> Claim | None:
    if len(text) < 20 or len(text) > 3000 or not re.search(r"[.\"“]\s?\w", text):
        return None
    text = collapse_spaces(without_access_date(text))
    for style in _STYLES:
        parts = re.fullmatch(style, text)
        if parts and looks_like_authors(parts["authors"] + ("." if style is _STYLES[0] else "")):
            return _claim(parts)
    return None


def _claim(parts: re.Match[str]) -> Claim:
    authors, et_al = read_authors(re.sub(r"(?<=[a-z]{2})(?<! al)\.$", "", parts["authors"]))
    title, rest = parts["title"].strip(" ,."), parts["rest"] or ""
    years = YEAR.findall(re.sub(r"\d+\s?[-–]+\s?\d+", "", rest))
    year = int(parts.groupdict().get("year") or (years[-1] if years else 0))
    venue = re.sub(r"(?i)^[\s,.]*(?:in:?\s)?", "", rest)
    venue = re.split(r"[,(\[]|\b(?:vol|pp|pages|no)\b\.?\s?\d|\.\s*$|(?<=[a-z]{7})\.\s", venue)[0]
    venue = collapse_spaces(re.sub(r"\s\d{1,3}$", "", YEAR.sub("", venue).strip())).strip(" .,:")
    if venues.is_preprint_server(venue) or is_label(venue):
        venue = ""
    is_book = re.search(r"(?i)\b(?:press|thesis|dissertation|publishers?|wiley|wesley|o'reilly|blog|report)\b", venue)
    if is_book or venue.lower() == "springer":
        return Claim(title=title, year=year, authors=authors, et_al=et_al, kind=ClaimKind.UNINDEXED, strict=True)
    return Claim(title=title, venue=venue, year=year, authors=authors, et_al=et_al, strict=True)
