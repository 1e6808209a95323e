"""Whether a lead may cite a journal's version of a work that the sources show only at a conference."""

from __future__ import annotations

from collections.abc import Sequence

from leadcheck.biblio import venues
from leadcheck.match.publication import is_same_series
from leadcheck.model import Claim, Kind, Paper


def may_cite_journal_version(claim: Claim, versions: Sequence[Paper]) -> bool:
    """Whether a lead cites a journal in the way of a conference paper's reprint or longer version.

    Such an article often has another title or more authors, and so may escape the search. A journal's name alone is
    not enough, as that is also how a venue is miscited: there must be a volume, or a later year at a known journal.
    """
    published = [version for version in versions if version.is_published]
    if not published or any(version.kind != Kind.CONFERENCE for version in published):
        return False
    first_year = min(version.year for version in published)
    if claim.year < first_year or any(is_same_series(claim.venue, version) for version in published):
        return False
    if known := venues.identify(claim.venue):
        return known.is_journal and (bool(claim.volume) or claim.year > first_year)
    is_meeting = venues.MEETING in venues.core(claim.venue) or bool(venues.track(claim.venue))
    return bool(claim.venue and claim.volume) and not (is_meeting or venues.is_series(claim.venue))
