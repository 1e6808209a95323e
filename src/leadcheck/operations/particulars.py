"""What an exported entry needs and no record has: the type of work, and such things as its publisher."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import PurePosixPath
from typing import Any

from leadcheck.biblio import venues
from leadcheck.ledger.status import LeadStatus
from leadcheck.model import Field, Kind, LeadFile, Occurrence, Outcome, Person, Record
from leadcheck.reading.formats import FORMATS_BY_SUFFIX, read_items, sniff_format
from leadcheck.reading.item import Item, ItemKind
from leadcheck.reading.records import CSL_PREFIX
from leadcheck.reading.traced import TracedText
from leadcheck.rules.by_book import isbns_of
from leadcheck.text.data import load_data
from leadcheck.text.normalise import collapse_spaces
from leadcheck.text.patterns import lazy

_NAMES_PUBLISHER = "Open Library"  # the source whose records have the publisher for their venue
# A DOI that is made from a book's ISBN. Matches "10.1007/978-3-642-35289-8_3"; does not match "10.1145/3600006.97812".
_DOI_IN_BOOK = lazy(r"/[a-z:/]{0,20}97[89][\d-]{10}")
# Matches "Proc. of the Widget Symposium"; does not match "Handbook of Process Algebra".
_MEETING = lazy(r"(?i)\b(?:proc\.|proceedings|conference|symposium|workshops?|congress|meeting|(?:19|20)\d\d)(?!\w)")
# What parts two editors in BibTeX, and in a CSL list as it is read. Matches " and " and "; "; does not match ", ".
_BETWEEN_EDITORS = lazy(r" and |; ")


class WorkType(StrEnum):
    """The type of an exported entry."""

    PAPER = "conference-paper"
    ARTICLE = "article"
    PREPRINT = "preprint"
    BOOK = "book"
    CHAPTER = "chapter"
    THESIS = "thesis"
    REPORT = "report"
    SOFTWARE = "software"
    OTHER = "other"


_TYPES_BY_KIND = {
    Kind.CONFERENCE: WorkType.PAPER,
    Kind.JOURNAL: WorkType.ARTICLE,
    Kind.PREPRINT: WorkType.PREPRINT,
    Kind.BOOK: WorkType.BOOK,
    Kind.REPO: WorkType.SOFTWARE,
}


@dataclass(frozen=True)
class Particulars:
    """A work's type, and what its entry says besides the facts of its record."""

    type: WorkType
    container: str = ""  # the journal, the proceedings, or the book around a chapter
    publisher: str = ""  # or the school or institution
    address: str = ""
    edition: str = ""
    series: str = ""
    chapter: str = ""
    number: str = ""  # of a report, or of a journal's issue
    genre: str = ""  # such as "PhD thesis"
    editors: tuple[Person, ...] = ()
    volume: str = ""
    pages: str = ""
    isbn: str = ""


class OwnEntries:
    """The BibTeX or CSL entries that a file's leads were read from."""

    def __init__(self, file: LeadFile) -> None:
        self._entries = sorted(_entries_of(file), key=lambda entry: entry.start)

    def at(self, place: Occurrence) -> Item | None:
        """The entry that a lead stands in at this place, if it stands in one."""
        offset = place.spans[0].start if place.spans else -1
        index = bisect_right(self._entries, offset, key=lambda entry: entry.start)
        return self._entries[index - 1] if index and offset < self._entries[index - 1].end else None


def _entries_of(file: LeadFile) -> Iterator[Item]:
    if not file.is_converted and any(lead.claim.strict for lead in file.leads):
        name = FORMATS_BY_SUFFIX.get(PurePosixPath(file.label).suffix.lower()) or sniff_format(file.text)
        yield from (item for item in read_items(name, TracedText.verbatim(file.text)) if item.kind is ItemKind.RECORD)


def stated_type(entry: Item | None) -> WorkType | None:
    """An entry's own type, if it is one that records don't show."""
    types = load_data("work_types")["types"]
    return next((WorkType(name) for name in types if entry and entry.record_type in types[name]), None)


def type_of(record: Record, entry: Item | None = None) -> WorkType:
    """The type that a record shows, unless the entry gives one that the record does not gainsay."""
    is_at_known_venue = record.kind == Kind.CONFERENCE and bool(venues.identify(record.venue))
    if record.kind == Kind.JOURNAL or is_at_known_venue:
        return _TYPES_BY_KIND[record.kind]
    shown = WorkType.CHAPTER if _is_chapter(record) else _TYPES_BY_KIND.get(record.kind, WorkType.OTHER)
    return stated_type(entry) or shown


def _is_chapter(record: Record) -> bool:
    """Whether a record is of a part of a book. DBLP files one with the books, and Crossref with conference papers."""
    if record.kind == Kind.BOOK:
        return record.source == "DBLP" and bool(record.venue)
    is_in_book = record.kind == Kind.CONFERENCE and record.source != "DBLP" and bool(_DOI_IN_BOOK.search(record.doi))
    return is_in_book and not _MEETING.search(record.venue)


def particulars_in(record: Record) -> Particulars:
    """The particulars that a record alone gives."""
    return _with_venue_of(record, Particulars(type_of(record)))


def particulars_of(record: Record, item: LeadStatus, entry: Item | None) -> Particulars:
    """The particulars of the version that a lead cites. A volume or pages that a source gainsays are left out."""
    claim = item.lead.claim
    particulars = Particulars(type_of(record, entry), isbn=next(iter(isbns_of(claim)), ""))
    if particulars.type is WorkType.PREPRINT:
        return particulars_in(record)
    if not any(check.field == Field.PAGES and check.outcome is Outcome.WARN for check in item.result.checks):
        particulars = replace(particulars, volume=claim.volume, pages=claim.pages)
    return _with_venue_of(record, _with_fields_of(entry, particulars) if entry else particulars)


def _with_venue_of(record: Record, particulars: Particulars) -> Particulars:
    """Adds a record's venue as what it is: a publisher, a book's series, or what the work appeared in."""
    if record.source == _NAMES_PUBLISHER or particulars.type in (WorkType.THESIS, WorkType.REPORT):
        return replace(particulars, publisher=particulars.publisher or record.venue)
    if particulars.type is WorkType.BOOK:
        return replace(particulars, container="", series=record.venue or particulars.series)
    return replace(particulars, container=record.venue or particulars.container)


def _with_fields_of(entry: Item, particulars: Particulars) -> Particulars:
    words = load_data("work_types")
    given = {label: collapse_spaces(text.text) for label, text in entry.parts}
    if entry.record_type.startswith(CSL_PREFIX):
        given.pop("type", None)  # in CSL it is the entry's type, and not its genre
    values: dict[str, Any] = {
        name: next(filter(None, map(given.get, labels)), "") for name, labels in words["fields"].items()
    }
    genre = values.pop("genre")
    editors = filter(None, _BETWEEN_EDITORS.split(values.pop("editors")))
    return replace(
        particulars,
        genre=words["genres"].get(genre.lower() or entry.record_type, genre),
        editors=tuple(map(Person.from_inverted, editors)),
        **values,
    )
