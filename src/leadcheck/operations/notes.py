"""What an author may want to know of a right bibliography. A note fails nothing, and needs only the ledger."""

from __future__ import annotations

from collections.abc import Iterable
from enum import StrEnum

from leadcheck.biblio.cited_work import since_published
from leadcheck.ledger.status import LeadStatus, LedgerStatus
from leadcheck.model import Finding, Lead, Level, Record
from leadcheck.operations.duplicates import Listing, find_duplicates, listings_in
from leadcheck.text.normalise import spelling_key


class NoteRule(StrEnum):
    """The rule of a note's finding."""

    PUBLISHED = "published"
    DUPLICATE = "duplicate"


def notes_on(status: LedgerStatus) -> list[Finding]:
    """The notes on all the leads: first on preprints that have been published, then on works that stand twice."""
    items = (item for own in status.by_file.values() for item in own)
    listings = (each for file in status.files for each in listings_in(file, status.by_file.get(file.label, ())))
    return published_notes(items) + duplicate_notes(listings)


def published_notes(items: Iterable[LeadStatus]) -> list[Finding]:
    """A note for each entry that cites a preprint whose publication is known."""
    return [
        _on_preprint(item.lead, published)
        for item in items
        if (published := since_published(item.lead.claim, item.result))
    ]


def _on_preprint(lead: Lead, published: Record) -> Finding:
    """Says where the work appeared, under what title if that is another, and who says so."""
    is_retitled = spelling_key(published.title) != spelling_key(lead.claim.title or published.title)
    title = f"as “{published.title}” " if is_retitled else ""
    venue = " ".join(filter(None, (published.venue, str(published.year or ""))))
    where = f"{title}in {venue} ({published.source}: {published.url})"
    subject = "This preprint" if lead.claim.locator else "This work"
    message = f"{lead.claim.describe()}: {subject} has been published {where}."
    return Finding.at(lead.occurrences[0], NoteRule.PUBLISHED, Level.NOTE, message, key=lead.key)


def duplicate_notes(listings: Iterable[Listing]) -> list[Finding]:
    """A note for each entry that repeats a work of its bibliography."""
    return [_on_duplicate(first, later) for first, later in find_duplicates(listings)]


def _on_duplicate(first: Listing, later: Listing) -> Finding:
    place = first.occurrence.place
    both = f"`{later.cite_key}` and `{first.cite_key}` ({place})" if later.cite_key else f"This entry and {place}"
    versions = ", one as a preprint and one as published" if first.is_preprint != later.is_preprint else ""
    message = f"{later.claim}: {both} cite the same work{versions}."
    return Finding.at(later.occurrence, NoteRule.DUPLICATE, Level.NOTE, message, key=later.key)
