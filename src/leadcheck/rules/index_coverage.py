"""Whether the indexes would have to list a work, so that its absence from them means something."""

from __future__ import annotations

import re

from leadcheck.biblio import venues
from leadcheck.match import groups, thresholds
from leadcheck.model import Claim, Field, asks
from leadcheck.model.question import Inquiry, ask
from leadcheck.model.subjects import VenueYear
from leadcheck.rules.case import Case, Missing
from leadcheck.text.data import any_of, load_data
from leadcheck.text.normalise import words


def dblp_venue_year(claim: Claim) -> VenueYear | None:
    """The claimed venue and year as DBLP is asked for them. None if the claim has no year, or DBLP no such venue."""
    venue = venues.identify(claim.venue)
    return VenueYear(venue.dblp, claim.year) if venue and venue.dblp and claim.year else None


def is_venue_year_indexed(claim: Claim) -> Inquiry[tuple[bool, Missing]]:
    """Whether DBLP is known to list the claimed year of the claimed venue, and its answer if that did not come."""
    venue_year = dblp_venue_year(claim)
    if not venue_year or venues.track(claim.venue):
        return False, []
    answer = yield from ask(asks.DBLP_HOLDS, venue_year)
    if answer.problem:
        return False, [answer]
    return bool(answer.records), []


def may_be_unindexed(case: Case) -> bool:
    """Whether the claim is too recent for the indexes, or names a side track, which they list unevenly."""
    venue = case.claim.venue
    return is_recent(case) or bool(venues.identify(venue) and venues.track(venue))


def is_company_or_site(venue: str) -> bool:
    """Whether what stands for a venue is a company, a blog or a course, as BibTeX's `journal` often is."""
    if venues.identify(venue):
        return False
    said = f" {' '.join(words(venue))} "
    return groups.is_known_group(venue) or any(f" {sign} " in said for sign in load_data("rules")["site_words"])


def is_recent(case: Case) -> bool:
    """Whether the claimed year is so recent that the indexes may not have caught up with it."""
    return case.claim.year >= case.context.today.year - thresholds.INDEX_LAG_YEARS


def is_at_computing_venue(claim: Claim) -> bool:
    """Whether the claimed venue is one that DBLP holds, so that no index of another field need be asked."""
    venue = venues.identify(claim.venue)
    return bool(venue and venue.dblp)


def may_be_biomedical(claim: Claim, title: str) -> bool:
    """Whether a title can't be called absent without Europe PMC's answer.

    That is so where it or the venue has a biomedical word, or a venue is claimed and no word is of another field.
    """
    said = words(f"{title} {claim.venue}")
    has_sure_venue = bool(claim.venue) and not claim.is_guess(Field.VENUE)
    return _has_word_of("biomedical", said) or (has_sure_venue and not _has_word_of("other_fields", said))


def _has_word_of(subject: str, said: list[str]) -> bool:
    return any(map(re.compile(any_of("subjects", subject)).fullmatch, said))
