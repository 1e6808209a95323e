"""The notes on a bibliography, for the outputs: by lead, and as parts that can be stored file by file."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace
from typing import Any

from leadcheck.ledger.status import LeadStatus
from leadcheck.model import Finding, LeadFile, Level
from leadcheck.operations.duplicates import Listing, listings_in
from leadcheck.operations.notes import duplicate_notes, published_notes

Part = dict[str, list[dict[str, Any]]]


def write_part(file: LeadFile, items: Sequence[LeadStatus]) -> Part:
    """What `join_parts` needs of one file, as JSON values. A work's two entries may stand in two files."""
    return {
        "published": [asdict(note) for note in published_notes(items)],
        "listings": [listing.to_json() for listing in listings_in(file, items)],
    }


def join_parts(parts: Iterable[Part]) -> list[Finding]:
    """The notes on several files, from what `write_part` gave for each."""
    published, listings = [], []
    for part in parts:
        published += [replace(Finding(**note), level=Level.NOTE) for note in part["published"]]
        listings += [Listing.from_json(listing) for listing in part["listings"]]
    return published + duplicate_notes(listings)


def sentence_of(note: Finding, item: LeadStatus) -> str:
    """What a note says, for a place where its lead is already named."""
    return note.message.removeprefix(f"{item.lead.claim.describe()}: ")
