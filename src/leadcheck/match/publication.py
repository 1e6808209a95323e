"""Comparing venues and years."""

from __future__ import annotations

from collections.abc import Sequence

from leadcheck.biblio import venues
from leadcheck.match.abbreviations import initials
from leadcheck.model import Check, Claim, Field, Outcome, Paper, Reason
from leadcheck.text.normalise import spelling_key


def venue_of(record: Paper) -> venues.Venue | None:
    return next(filter(None, map(venues.identify, (record.venue, *record.other_venues))), None)


def track_of(record: Paper) -> str:
    """Some indexes say plain "ACL" for a Findings paper; its DOI tells."""
    return venues.track(record.venue) or venues.track(record.doi.partition("/")[2].replace(".", " "))


def is_same_series(claimed: str, record: Paper) -> bool:
    mine, theirs = venues.identify(claimed), venue_of(record)
    if mine and theirs:
        return mine == theirs
    return any(_is_spelling_of(claimed, other) for other in (record.venue, *record.other_venues) if other)


def is_at(claimed: str, record: Paper) -> bool:
    return record.is_published and is_same_series(claimed, record) and venues.track(claimed) == track_of(record)


def _is_spelling_of(one: str, other: str) -> bool:
    """For venues that the table lacks: an abbreviation word by word, or an acronym."""
    if spelling_key(one) == spelling_key(other):
        return True
    mine, theirs = ([word for word in venues.core(text.split(",")[0]) if word != "conf"] for text in (one, other))
    if (
        mine
        and len(mine) == len(theirs)
        and all(a.startswith(b) or b.startswith(a) for a, b in zip(mine, theirs, strict=True))
    ):
        return True
    return any(len(short) == 1 and _is_acronym_of(short[0], long) for short, long in ((mine, other), (theirs, one)))


def _is_acronym_of(word: str, venue: str) -> bool:
    is_stated = f"({word}" in venue.lower() or f", {word} " in venue.lower()
    return is_stated or (len(word) > 2 and any(each.endswith(word) for each in initials(venue)))


def place_of(record: Paper) -> str:
    """The venue as a lead would name it."""
    known = venue_of(record)
    return " ".join(filter(None, (known.name, track_of(record).title()))) if known else record.venue


def has_year(record: Paper, year: int) -> bool:
    return year in (record.year, *record.years)


def as_claimed(claim: Claim, records: Sequence[Paper]) -> list[Paper]:
    """The records at the claimed venue, and of the claimed year where there is one."""
    return [r for r in records if is_at(claim.venue, r) and (not claim.year or has_year(r, claim.year))]


def check_year(claim: Claim, versions: Sequence[Paper]) -> Check:
    if holder := next((record for record in versions if has_year(record, claim.year)), None):
        return Check(Field.YEAR, Outcome.PASS, f"{holder.source} dates the work to {claim.year}, as claimed.")
    years = ", ".join(map(str, sorted({year for r in versions for year in (r.year, *r.years) if year})))
    if not years:
        return Check(
            Field.YEAR, Outcome.DOUBT, f"The record has no year to compare {claim.year} with.", Reason.WEAK_MATCH
        )
    detail = f"The lead says {claim.year}; {versions[0].source} dates the work to {years}."
    return Check(
        Field.YEAR, Outcome.FAIL, detail, Reason.WRONG_YEAR, claimed=str(claim.year), found=str(versions[0].year)
    )


def check_venue(claim: Claim, record: Paper) -> Check:
    found = f"{place_of(record)} {record.year or ''}".strip()
    if is_at(claim.venue, record):
        return Check(Field.VENUE, Outcome.PASS, f"{record.source} lists the work at {found}.", quote=record.venue)
    claimed = claim.venue_and_year
    detail = f"The lead says {claimed}; {record.source} lists the work at {found}."
    return Check(Field.VENUE, Outcome.FAIL, detail, Reason.WRONG_VENUE, record.venue, claimed, found)


def check_venue_and_year(claim: Claim, record: Paper, versions: Sequence[Paper]) -> list[Check]:
    return [check_venue(claim, record), *([check_year(claim, versions)] if claim.year else [])]
