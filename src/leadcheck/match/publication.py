"""Comparing venues and years."""

from __future__ import annotations

import re
from collections.abc import Sequence

from leadcheck.biblio import journals, venues
from leadcheck.match import journal_meetings
from leadcheck.match.abbreviations import initials
from leadcheck.model import Check, Claim, Field, Kind, Outcome, Paper, Reason
from leadcheck.text.normalise import content_words, spelling_key, words

# Fewer letters than this are some words' initials by chance.
_SHORTEST_ACRONYM = 3
# A preprint most often comes out within this many years before its publication.
_PREPRINT_LEAD_YEARS = 1

# Matches "Foobar Systems (FBS 24)"; does not match "Foobar Systems (Series B) Letters" or "Foobar (Part B)".
_CLOSING_ACRONYM = re.compile(r"(?<=\w) ?\([A-Za-z&-]{1,20}[ '’\d-]{0,8}\)$")


def venue_of(record: Paper) -> venues.Venue | None:
    """The meeting that a record's journal issue is named for, or else the first known venue that the record names."""
    named = map(venues.identify, (record.venue, *record.other_venues))
    return journal_meetings.meeting_of_issue(record) or next(filter(None, named), None)


def track_of(record: Paper) -> venues.Track:
    """The track that a record's venue shows, or else its DOI, as some indexes give only the main venue's name."""
    return venues.track(record.venue) or venues.track(record.doi.partition("/")[2].replace(".", " "))


def is_same_series(claimed: str, record: Paper) -> bool:
    """Whether a record names the claimed conference or journal, in any year and track."""
    if series := venues.series_of(claimed):
        return _appears_in(series, record)
    mine, theirs = venues.identify(claimed), venue_of(record)
    if journal_meetings.is_printed_for(mine, record):
        return True
    if not mine and (journal := journals.identify(claimed)) and journal == journals.identify(record.venue):
        return True
    if mine and theirs:
        return mine == theirs
    return any(_is_spelling_of(claimed, other, record.kind) for other in (record.venue, *record.other_venues) if other)


def is_at(claimed: str, record: Paper) -> bool:
    """Whether a record was published at the claimed venue and in the claimed track, in any year."""
    if not (record.is_published and is_same_series(claimed, record)):
        return False
    return venues.is_series(claimed) or venues.track(claimed) == track_of(record)


def _appears_in(series: venues.Series, record: Paper) -> bool:
    """Whether a record names a book series or a publisher, or has a venue or an address that is known to be theirs."""
    if series in map(venues.series_of, (record.venue, *record.other_venues)):
        return True
    if (venue := venue_of(record)) and venue.name in series.venues:
        return True
    addresses = (record.doi, *(link.partition("://")[2] for link in (record.url, *record.links)))
    return any(address.startswith(series.addresses) for address in addresses)


def _is_spelling_of(claimed: str, found: str, kind: Kind) -> bool:
    """Whether two names, not both in the table of venues, are one: abbreviated word by word, or as an acronym."""
    if spelling_key(claimed) == spelling_key(found):
        return True
    if kind == Kind.JOURNAL and _has_meeting(claimed) and _is_plain_journal(found):
        return False
    mine, theirs = _name_words(claimed), _name_words(found)
    if venues.agree_word_by_word(mine, theirs):
        shorter = claimed if len("".join(mine)) < len("".join(theirs)) else found
        return mine == theirs or not _is_one_whole_word(shorter)
    if len(mine) == 1 and _is_acronym_of(mine[0], found):
        return True
    return len(theirs) == 1 and _is_acronym_of(theirs[0], claimed)


def _is_plain_journal(venue: str) -> bool:
    """Whether a journal's name shows no sign that it prints a meeting's papers, as an acronym or "Proc." would."""
    return len(_name_words(venue)) > 1 and {"proc", "proceedings"}.isdisjoint(words(venue)) and not _has_meeting(venue)


def _has_meeting(venue: str) -> bool:
    return venues.MEETING in venues.core(venue)


def _is_one_whole_word(venue: str) -> bool:
    """Whether a name is one word with no full stop. That abbreviates nothing: "Cell" is not "Cells"."""
    return len([word for word in content_words(venue) if word.isalpha()]) == 1 and "." not in venue


def _name_words(venue: str) -> list[str]:
    """The words that tell a venue from others, up to its first comma and without "conference" or its acronym."""
    name = _CLOSING_ACRONYM.sub("", venue.split(",")[0].strip())
    return [word for word in venues.core(name) if word != venues.MEETING]


def _is_acronym_of(word: str, venue: str) -> bool:
    """Whether a venue's name states this acronym, in a part of its own, or its last words spell it."""
    parts = venues.parts_of(venue)
    if any(venues.core(part) == (word,) for part in parts[1:]):
        return True
    acronyms = initials(venue) | initials(parts[0])
    return len(word) >= _SHORTEST_ACRONYM and any(each.endswith(word) for each in acronyms)


def place_of(record: Paper) -> str:
    """The venue as a lead would name it."""
    known = venue_of(record)
    return " ".join(filter(None, (known.name, track_of(record).title()))) if known else record.venue


def has_year(record: Paper, year: int) -> bool:
    """Whether a year is any of a record's: that of any version, in print or online."""
    return year in (record.year, *record.years)


def has_claimed_year(claim: Claim, record: Paper) -> bool:
    """Whether the claimed year is one of a record's, or that of the meeting for which its journal printed it early."""
    if has_year(record, claim.year):
        return True
    return journal_meetings.is_printed_early(venues.identify(claim.venue), claim.year, record)


def as_claimed(claim: Claim, records: Sequence[Paper]) -> list[Paper]:
    """The records at the claimed venue, and of the claimed year where there is one."""
    at_venue = [record for record in records if is_at(claim.venue, record)]
    return [record for record in at_venue if not claim.year or has_claimed_year(claim, record)]


def check_year(claim: Claim, versions: Sequence[Paper]) -> Check:
    """Checks the claimed year, which may be that of any version of the work."""
    if dated := next((record for record in versions if has_year(record, claim.year)), None):
        return Check(Field.YEAR, Outcome.PASS, f"{dated.source} dates the work to {claim.year}, as claimed.")
    if early := next((record for record in versions if has_claimed_year(claim, record)), None):
        detail = f"{early.source} dates the work to {early.year}, in which {early.venue} prints papers of the next"
        return Check(Field.YEAR, Outcome.PASS, f"{detail} year's meeting.")
    years = sorted({year for record in versions for year in (record.year, *record.years) if year})
    if not years:
        return Check(
            Field.YEAR, Outcome.DOUBT, f"The record has no year to compare {claim.year} with.", Reason.WEAK_MATCH
        )
    detail = f"The lead says {claim.year}; {versions[0].source} dates the work to {', '.join(map(str, years))}."
    if venues.is_series(claim.venue) and claim.year - 1 in years:
        return Check(Field.YEAR, Outcome.DOUBT, f"{detail} A series may print it a year later.", Reason.WEAK_MATCH)
    meeting = venues.identify(claim.venue)
    if meeting and claim.year - 1 in years and claim.year - 1 <= meeting.printed_late:
        detail += " The proceedings of that meeting were printed in the following year."
        return Check(Field.YEAR, Outcome.DOUBT, detail, Reason.WEAK_MATCH)
    if _may_cite_preprint(claim, versions):
        detail += " The lead names no venue, and may cite a preprint that was not found."
        return Check(Field.YEAR, Outcome.DOUBT, detail, Reason.WEAK_MATCH)
    if any(journal_meetings.may_be_dated_apart(meeting, claim.year, record) for record in versions):
        detail += " A journal's volume may be dated a year off its meeting."
        return Check(Field.YEAR, Outcome.DOUBT, detail, Reason.WEAK_MATCH)
    return Check(
        Field.YEAR, Outcome.FAIL, detail, Reason.WRONG_YEAR, claimed=str(claim.year), found=str(versions[0].year)
    )


def _may_cite_preprint(claim: Claim, versions: Sequence[Paper]) -> bool:
    """Whether a lead with no venue or identifier dates a work just before its publication, with no preprint known."""
    if claim.venue or claim.locator or not all(version.is_published for version in versions):
        return False
    first_year = min((version.year for version in versions), default=0)
    return 0 < first_year - claim.year <= _PREPRINT_LEAD_YEARS


def check_venue(claim: Claim, record: Paper) -> Check:
    """Checks the claimed venue and track against a published record."""
    found = f"{place_of(record)} {record.year or ''}".strip()
    if is_at(claim.venue, record):
        return Check(Field.VENUE, Outcome.PASS, f"{record.source} lists the work at {found}.", quote=record.venue)
    claimed = claim.venue_and_year
    if venues.is_series(claim.venue) or journal_meetings.may_be_printed_for(venues.identify(claim.venue), record):
        detail = f"{record.source} lists the work at {found}, and nothing shows that to appear in {claim.venue}."
        return Check(Field.VENUE, Outcome.DOUBT, detail, Reason.UNCONFIRMED_VENUE, record.venue, claimed, found)
    detail = f"The lead says {claimed}; {record.source} lists the work at {found}."
    return Check(Field.VENUE, Outcome.FAIL, detail, Reason.WRONG_VENUE, record.venue, claimed, found)


def check_venue_and_year(claim: Claim, record: Paper, versions: Sequence[Paper]) -> list[Check]:
    """Checks the claimed venue against a record, and the year, if one is claimed, against the work's versions."""
    checks = [check_venue(claim, record)]
    if claim.year:
        checks.append(check_year(claim, versions))
    return checks
