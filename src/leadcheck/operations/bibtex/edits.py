"""The corrections that change more of a BibTeX entry than some words: its type, its authors, or which fields it has."""

from __future__ import annotations

import re
from collections.abc import Iterator
from urllib.parse import quote

from leadcheck.biblio import venues
from leadcheck.model import Claim, Kind, Record
from leadcheck.operations.bibtex.authors import rewrite_authors
from leadcheck.operations.bibtex.entries import Entry, EntryField
from leadcheck.operations.bibtex.fields import exchanged, renamed, retyped, revalued
from leadcheck.operations.notations import escape_latex
from leadcheck.operations.text_edits import Edit
from leadcheck.text.data import word_set

_ENTRY_TYPES = {Kind.CONFERENCE: "inproceedings", Kind.JOURNAL: "article"}
_KINDS_BY_DBLP_STREAM = {"conf": Kind.CONFERENCE, "journals": Kind.JOURNAL}

# How an entry says that a work is not published. Matches "prepublished" and "Under review"; does not match "Oral".
_UNPUBLISHED = re.compile(r"(?i)\W*(?:pre-?published|preprint|unpublished|submitted|under review)\W*")


def is_upgrade(wrong: Claim, right: Claim) -> bool:
    """Whether a correction has a preprint cited as it was published."""
    return bool(right.venue) and not wrong.venue


def can_mend(entry: Entry | None, wrong: Claim, right: Claim, record: Record) -> bool:
    """Whether a correction can be made whole. Only a BibTeX entry can be upgraded, or have its own authors changed."""
    if is_upgrade(wrong, right) and not (entry and record.kind in _ENTRY_TYPES):
        return False
    return not _has_other_authors(wrong, right) or bool(entry and _own_authors(entry))


def _has_other_authors(wrong: Claim, right: Claim) -> bool:
    return (wrong.authors, wrong.et_al) != (right.authors, right.et_al)


def _own_authors(entry: Entry) -> EntryField | None:
    """The field in which an entry spells its authors, unless a `@string` does."""
    field = entry.field(*word_set("records", "name_fields"))
    return field if field and field.is_delimited else None


def entry_edits(text: str, entry: Entry, wrong: Claim, right: Claim, record: Record) -> Iterator[Edit]:
    """The edits to an entry's type and whole fields. `record` is the one that the correction comes from."""
    if _has_other_authors(wrong, right) and (authors := _own_authors(entry)):
        yield from revalued(authors, rewrite_authors(authors.content, wrong, right, record.people))
    if is_upgrade(wrong, right):
        yield from _upgrade(text, entry, wrong, right, record.kind)
        return
    if wrong.venue != right.venue:
        yield from _type_for_venue(text, entry, right.venue)
    if wrong.doi and not right.doi:
        yield from _without_doi(text, entry, wrong, right)


def _type_for_venue(text: str, entry: Entry, name: str) -> Iterator[Edit]:
    """Makes an `@article` of a paper that turns out to be in a journal, and the reverse."""
    venue, field = venues.identify(name), entry.field("journal", "journaltitle", "booktitle")
    kind = _KINDS_BY_DBLP_STREAM.get(venue.dblp.partition("/")[0]) if venue and not venue.printing else None
    if kind and field and entry.type.lower() in set(_ENTRY_TYPES.values()) - {_ENTRY_TYPES[kind]}:
        yield from retyped(entry, _ENTRY_TYPES[kind])
        yield from renamed(text, entry.field(_venue_field(entry, kind)) or field, _venue_field(entry, kind))


def _without_doi(text: str, entry: Entry, wrong: Claim, right: Claim) -> Iterator[Edit]:
    """Takes out a false DOI of a work that has none, and its address. The work's arXiv ID stands in, if it has one."""
    has_new_id = right.arxiv != wrong.arxiv
    url = None if has_new_id else entry.field("url")  # with a new ID, the address is rewritten
    is_url_false = url and wrong.doi.lower() in url.content.lower().replace("\\", "")
    removed = [field for field in (entry.field("doi"), url if is_url_false else None) if field]
    return exchanged(text, entry, removed, eprint_fields(entry, right.arxiv) if has_new_id and removed else {})


def _upgrade(text: str, entry: Entry, wrong: Claim, right: Claim, kind: Kind) -> Iterator[Edit]:
    """Gives an entry the type, venue, year and DOI of a publication, and drops what holds only of the preprint."""
    yield from retyped(entry, _ENTRY_TYPES[kind])
    stale = [field for field in entry.fields if _is_of_preprint(field)]
    venue_name, wanted = _venue_field(entry, kind), _wanted_fields(entry, wrong, right, kind)
    # The venue takes the place of "journal = {arXiv preprint …}".
    server = next((field for field in stale if field.name.lower() in word_set("mending", "venue_fields")), None)
    places = {name: entry.field(name) or (server if name == venue_name else None) for name in wanted}
    for name, field in places.items():
        if field:
            yield from renamed(text, field, name)
            yield from revalued(field, wanted[name])

    added = {name: wanted[name] for name, field in places.items() if not field}
    untouched = [field for field in entry.fields if field not in (*stale, *places.values())]
    citing = [field for field in untouched if field.name.lower() in word_set("mending", "identifier_fields")]
    if right.arxiv and not any(right.arxiv in field.value for field in citing):
        added |= eprint_fields(entry, right.arxiv)
    yield from exchanged(text, entry, [field for field in stale if field not in places.values()], added)


def _wanted_fields(entry: Entry, wrong: Claim, right: Claim, kind: Kind) -> dict[str, str]:
    """The values that the publication gives an entry."""
    wanted = {_venue_field(entry, kind): escape_latex(right.venue)}
    dates = [name for name in ("year", "date") if entry.field(name)] or ["year"]
    wanted |= dict.fromkeys(dates, str(right.year))
    if right.doi != wrong.doi:
        wanted["doi"] = quote(right.doi, safe="/:;()<>[]+")
    return wanted


def _venue_field(entry: Entry, kind: Kind) -> str:
    if kind == Kind.CONFERENCE:
        return "booktitle"
    return "journaltitle" if _is_biblatex(entry) and not entry.field("journal") else "journal"


def eprint_fields(entry: Entry, arxiv: str) -> dict[str, str]:
    """The fields that an entry lacks to give an arXiv ID."""
    if entry.field("archiveprefix", "eprinttype"):
        return {"eprint": arxiv}
    return {"eprint": arxiv} | ({"eprinttype": "arxiv"} if _is_biblatex(entry) else {"archiveprefix": "arXiv"})


def _is_biblatex(entry: Entry) -> bool:
    return bool(entry.field("date", "journaltitle"))


def _is_of_preprint(field: EntryField) -> bool:
    """Whether a field would be false of the publication."""
    name, content = field.name.lower(), field.content.strip("{} \n")
    if name in word_set("mending", "venue_fields") or name in word_set("mending", "publisher_fields"):
        return venues.is_preprint_server(content) or bool(_UNPUBLISHED.fullmatch(content))
    if name in word_set("mending", "status_fields"):
        return bool(_UNPUBLISHED.fullmatch(content))
    return name in word_set("mending", "version_fields")
