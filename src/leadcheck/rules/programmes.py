"""Where a meeting's papers are listed: in DBLP, and on its own site. Of those sites, only USENIX's is read."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from leadcheck.biblio import journals, venues
from leadcheck.match import titles
from leadcheck.match.titles import Fit
from leadcheck.model import Claim, Paper, asks
from leadcheck.model.question import Answer, Inquiry, ask
from leadcheck.model.subjects import UsenixMeeting, VenueYear

# A listing has an address on this site only where the index knows of no link to the paper itself.
_INDEX_SITE = "dblp.org/"


def dblp_listings(claim: Claim) -> list[VenueYear]:
    """Where DBLP would list the papers of the claimed meeting: under the meeting, and under its journal."""
    venue = venues.identify(claim.venue)
    if not (venue and venue.dblp and claim.year):
        return []
    listings = [VenueYear(venue.dblp, claim.year)]
    if venue.printing and claim.year >= venue.printing.since:
        stream = journals.named(venue.printing.journal).dblp
        years = (claim.year, claim.year - 1) if venue.printing.is_rolling else (claim.year,)
        listings += [VenueYear(stream, year) for year in years]
    return list(dict.fromkeys(listings))


def find_in_programme(venue: str, year: int, is_meant: Callable[[Paper], bool]) -> Inquiry[Answer[Paper]]:
    """The papers of a conference's programme that are meant, each as its own page has it.

    The answer is not `complete` where there is no programme to read.
    """
    known = venues.identify(venue)
    if not (known and known.usenix and year) or venues.track(venue):
        return Answer(complete=False)
    programme = yield from ask(asks.USENIX_PROGRAMME, UsenixMeeting(known.usenix, short_year=year % 100))
    papers = []
    for listed in filter(is_meant, programme.records):
        paper = yield from from_own_page(replace(listed, venue=known.name, year=year))
        papers.append(paper)
    return replace(programme, records=tuple(papers), complete=bool(programme.records))


def from_own_page(record: Paper) -> Inquiry[Paper]:
    """A USENIX paper as its own page has it, where that answers and agrees. Any other is returned as it is."""
    _, is_usenix, path = record.url.partition("usenix.org/conference/")
    if not (is_usenix and "/presentation/" in path):
        return record
    page = (yield from ask(asks.USENIX_PAPER, path)).record
    if not page or titles.fit(page.title, record, strict=False) is Fit.OTHER:
        return record
    return replace(
        record,
        title=page.title,
        source=page.source,
        role=page.role,
        people=page.people or record.people,
        abstract=page.abstract,
    )


def at_publisher(record: Paper) -> Inquiry[Paper]:
    """The paper as its conference has it, where the index has no link to it. Any other is returned as it is."""
    if _INDEX_SITE not in record.url:
        return record
    title = titles.key(record.title)
    listed = yield from find_in_programme(record.venue, record.year, lambda each: titles.key(each.title) == title)
    return listed.record or record
