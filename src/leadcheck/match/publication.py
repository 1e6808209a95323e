"""Comparing venues and years."""

from __future__ import annotations

from collections.abc import Sequence

from leadcheck.biblio import venues
from leadcheck.match.abbreviations import initials
from leadcheck.model import Check, Claim, Field, Outcome, Paper, Reason
from leadcheck.text.normalise import spelling_key

# Fewer letters than this are some words' initials by chance.
_SHORTEST_ACRONYM = 3


def venue_of(record: Paper) -> venues.Venue | None:
    """The first known venue that a record names."""
    return next(filter(None, map(venues.identify, (record.venue, *record.other_venues))), None)


def track_of(record: Paper) -> venues.Track:
    """The track that a record's venue shows, or else its DOI, as some indexes give only the main venue's name."""
    return venues.track(record.venue) or venues.track(record.doi.partition("/")[2].replace(".", " "))


def is_same_series(claimed: str, record: Paper) -> bool:
    """Whether a record names the claimed conference or journal, in any year and track."""
    mine, theirs = venues.identify(claimed), venue_of(record)
    if mine and theirs:
        return mine == theirs
    return any(_is_spelling_of(claimed, other) for other in (record.venue, *record.other_venues) if other)


def is_at(claimed: str, record: Paper) -> bool:
    """Whether a record was published at the claimed venue and in the claimed track, in any year."""
    return record.is_published and is_same_series(claimed, record) and venues.track(claimed) == track_of(record)


def _is_spelling_of(one: str, other: str) -> bool:
    """Whether two names, not both in the table of venues, are one: abbreviated word by word, or as an acronym."""
    if spelling_key(one) == spelling_key(other):
        return True
    mine, theirs = _name_words(one), _name_words(other)
    if _agree_word_by_word(mine, theirs):
        return True
    if len(mine) == 1 and _is_acronym_of(mine[0], other):
        return True
    return len(theirs) == 1 and _is_acronym_of(theirs[0], one)


def _name_words(venue: str) -> list[str]:
    """The words that tell a venue from others, up to its first comma and without "conference"."""
    return [word for word in venues.core(venue.split(",")[0]) if word != venues.MEETING]


def _agree_word_by_word(mine: list[str], theirs: list[str]) -> bool:
    """Whether of each pair of words one starts the other, as in "J. Foob. Res." and "Journal of Foobar Research"."""
    if not mine or len(mine) != len(theirs):
        return False
    return all(one.startswith(other) or other.startswith(one) for one, other in zip(mine, theirs, strict=True))


def _is_acronym_of(word: str, venue: str) -> bool:
    """Whether a venue's name states this acronym, in brackets or after a comma, or its last words spell it."""
    if f"({word}" in venue.lower() or f", {word} " in venue.lower():
        return True
    return len(word) >= _SHORTEST_ACRONYM and any(each.endswith(word) for each in initials(venue))


def place_of(record: Paper) -> str:
    """The venue as a lead would name it."""
    known = venue_of(record)
    return " ".join(filter(None, (known.name, track_of(record).title()))) if known else record.venue


def has_year(record: Paper, year: int) -> bool:
    """Whether a year is any of a record's: that of any version, in print or online."""
    return year in (record.year, *record.years)


def as_claimed(claim: Claim, records: Sequence[Paper]) -> list[Paper]:
    """The records at the claimed venue, and of the claimed year where there is one."""
    at_venue = [record for record in records if is_at(claim.venue, record)]
    return [record for record in at_venue if not claim.year or has_year(record, claim.year)]


def check_year(claim: Claim, versions: Sequence[Paper]) -> Check:
    """Checks the claimed year, which may be that of any version of the work."""
    if dated := next((record for record in versions if has_year(record, claim.year)), None):
        return Check(Field.YEAR, Outcome.PASS, f"{dated.source} dates the work to {claim.year}, as claimed.")
    years = sorted({year for record in versions for year in (record.year, *record.years) if year})
    if not years:
        return Check(
            Field.YEAR, Outcome.DOUBT, f"The record has no year to compare {claim.year} with.", Reason.WEAK_MATCH
        )
    detail = f"The lead says {claim.year}; {versions[0].source} dates the work to {', '.join(map(str, years))}."
    return Check(
        Field.YEAR, Outcome.FAIL, detail, Reason.WRONG_YEAR, claimed=str(claim.year), found=str(versions[0].year)
    )


def check_venue(claim: Claim, record: Paper) -> Check:
    """Checks the claimed venue and track against a published record."""
    found = f"{place_of(record)} {record.year or ''}".strip()
    if is_at(claim.venue, record):
        return Check(Field.VENUE, Outcome.PASS, f"{record.source} lists the work at {found}.", quote=record.venue)
    claimed = claim.venue_and_year
    detail = f"The lead says {claimed}; {record.source} lists the work at {found}."
    return Check(Field.VENUE, Outcome.FAIL, detail, Reason.WRONG_VENUE, record.venue, claimed, found)


def check_venue_and_year(claim: Claim, record: Paper, versions: Sequence[Paper]) -> list[Check]:
    """Checks the claimed venue against a record, and the year, if one is claimed, against the work's versions."""
    checks = [check_venue(claim, record)]
    if claim.year:
        checks.append(check_year(claim, versions))
    return checks
