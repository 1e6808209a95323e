"""Finding one work that a bibliography lists twice, under two keys or labels."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from posixpath import dirname

from leadcheck.biblio.cited_work import cites_preprint
from leadcheck.ledger.status import LeadStatus
from leadcheck.model import Kind, LeadFile, Occurrence, Record, Value, Verdict, digest
from leadcheck.text.normalise import spelling_key


@dataclass(frozen=True)
class Listing(Value):
    """One entry of a bibliography, with what tells its work. It goes to JSON, so that a file's may be cached."""

    file: str
    line: int
    bibliography: str  # the list within which its work should stand once
    key: str  # of its lead
    claim: str  # as `Claim.describe` has it
    version: str  # the same for all the entries that cite one version of a work
    traits: tuple[str, ...] = ()  # what a preprint and its publication have in common, the surest first
    is_preprint: bool = False
    is_publication: bool = False
    cite_key: str = ""
    page: int = 0
    label: str = ""

    @property
    def occurrence(self) -> Occurrence:
        """Where the entry stands."""
        return Occurrence(self.file, self.line, page=self.page, label=self.label)


def listings_in(file: LeadFile, items: Sequence[LeadStatus]) -> list[Listing]:
    """A file's entries, in order. An informal lead is none, since two names for one work are often meant."""
    entries = sorted(
        ((place, cite_key, item) for item in items for place, cite_key in _places_of(item)),
        key=lambda entry: entry[0].line,
    )
    if not entries:
        return []
    lists = _lists_of(file, [place for place, _, _ in entries])
    # A document may draw its keys from several files, so the entries with keys of one folder make one list.
    return [
        _listing(item, place, cite_key, f"{dirname(file.label)}/" if cite_key else own_list)
        for (place, cite_key, item), own_list in zip(entries, lists, strict=True)
    ]


def _places_of(item: LeadStatus) -> Iterable[tuple[Occurrence, str]]:
    """Each place where a lead stands as an entry, with its citation key there, if it has one."""
    lead = item.lead
    if not lead.cite_keys:
        return ((place, "") for place in lead.occurrences if lead.claim.strict)
    if len(lead.cite_keys) == len(lead.occurrences):
        return zip(lead.occurrences, lead.cite_keys, strict=True)
    return ((lead.occurrences[0], cite_key) for cite_key in lead.cite_keys)


def _lists_of(file: LeadFile, places: Sequence[Occurrence]) -> Iterator[str]:
    """Names the printed list of each place. A new one starts at a heading, and where the labels start again."""
    headings = sorted(line for line, fate in file.fates.items() if fate == "heading")
    restarts = 0
    line_of_label: dict[str, int] = {}
    for place in places:
        if place.label and line_of_label.setdefault(place.label, place.line) != place.line:
            restarts, line_of_label = restarts + 1, {place.label: place.line}
        yield f"{file.label}:{bisect_left(headings, place.line)}:{restarts}"


def _listing(item: LeadStatus, place: Occurrence, cite_key: str, bibliography: str) -> Listing:
    lead, result = item.lead, item.result
    is_preprint = cites_preprint(lead.claim, result)
    cited = result.record if is_preprint else result.published or result.record
    if result.verdict is not Verdict.VERIFIED or not (cited and cited.url):
        cited = None  # the entry is known only by its words
    return Listing(
        place.file, place.line, bibliography, lead.key, lead.claim.describe(),
        version=_version_of(item, cited) if cited else lead.claim.fingerprint,
        traits=tuple(dict.fromkeys(_traits_of(item))) if cited else (),
        is_preprint=is_preprint,
        is_publication=bool(cited and cited.is_published),
        cite_key=cite_key, page=place.page, label=place.label,
    )  # fmt: skip


def _version_of(item: LeadStatus, cited: Record) -> str:
    """What tells the cited version from any other. An edition, a part of a book or a release counts by itself."""
    claim = item.lead.claim
    if cited.kind == Kind.BOOK:
        return digest([cited.url, claim.year, claim.volume, claim.pages])
    if cited.kind in (Kind.REPO, Kind.PAGE):
        return digest([cited.url, claim.year, claim.folder, spelling_key(claim.title)])
    return cited.url if cited.kind == Kind.PREPRINT else cited.doi or cited.url


def _traits_of(item: LeadStatus) -> Iterator[str]:
    records = [record for record in (item.result.published, item.result.record) if record]
    yield from (locator for record in records for locator in (record.doi, record.arxiv or record.url) if locator)
    for record in records:
        if record.title and record.authors:
            yield digest([spelling_key(record.title), spelling_key(record.people[0].family)])


def find_duplicates(listings: Iterable[Listing]) -> Iterator[tuple[Listing, Listing]]:
    """Each entry that repeats a work of its bibliography, after the first entry of that work."""
    bibliographies: dict[str, list[Listing]] = defaultdict(list)
    for listing in listings:
        bibliographies[listing.bibliography].append(listing)
    for own in bibliographies.values():
        # One key in two files is one entry to whoever cites it.
        by_work: dict[str, dict[str | int, Listing]] = defaultdict(dict)
        for listing, work in zip(own, _works_of(own), strict=True):
            by_work[work].setdefault(listing.cite_key or listing.line, listing)
        for first, *others in map(dict.values, by_work.values()):
            yield from ((first, later) for later in others)


def _works_of(listings: Sequence[Listing]) -> Iterator[str]:
    """For each entry, a text that it shares with the other entries of its work.

    A preprint is one work with its publication. Two publications stay apart, as a conference's and a journal's do.
    """
    publications = {trait: each.version for each in reversed(listings) if each.is_publication for trait in each.traits}
    for listing in listings:
        traits = listing.traits if listing.is_preprint else ()
        yield next((publications[trait] for trait in traits if trait in publications), listing.version)
