"""The verified works, each once however many leads it has, and which of them the chapters cite."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from leadcheck.chapters.citations import Library, names_of
from leadcheck.chapters.reader.chapter import Chapter
from leadcheck.chapters.reader.passage import Citation
from leadcheck.ledger.status import LeadStatus, LedgerStatus
from leadcheck.model import Claim, Record, Verdict
from leadcheck.text.normalise import spelling_key


@dataclass(frozen=True, eq=False)
class Work:
    """A verified work, with all the leads that came to it."""

    leads: tuple[LeadStatus, ...]

    @cached_property
    def main(self) -> LeadStatus:
        """The first lead that names the work itself, and not a feature of it."""
        return min(self.leads, key=lambda item: (bool(item.lead.claim.parent_name), not _own_name(item.lead.claim)))

    @property
    def name(self) -> str:
        """The work's own name, or else its title."""
        claim, record = self.main.lead.claim, self.main.result.record
        return claim.parent_name or _own_name(claim) or (record.title if record else "") or claim.label

    @property
    def identifier(self) -> str:
        """The work's arXiv ID, DOI or address, as a lead would write it."""
        if not (record := self.main.result.record):
            return self.main.lead.claim.locator
        return record.arxiv or (record.doi and f"doi:{record.doi}") or record.url

    @property
    def year(self) -> int:
        """The year of the work's record, or 0."""
        return self.main.result.record.year if self.main.result.record else 0

    @property
    def records(self) -> list[Record]:
        """The records of the work as a preprint and as published."""
        return [record for item in self.leads for record in _records_of(item)]

    def describe(self) -> str:
        """The work as a lead: `Name — ID`."""
        return " — ".join(dict.fromkeys(filter(None, (self.name, self.identifier))))


def _own_name(claim: Claim) -> str:
    return claim.label if (claim.name or claim.title) and not claim.inferred else ""


def _records_of(item: LeadStatus) -> list[Record]:
    return [record for record in (item.result.record, item.result.published) if record]


def _addresses_of(*givers: Record | Claim) -> set[str]:
    return {locator.value.lower() for giver in givers for locator in giver.locators}


def works_of(items: Sequence[LeadStatus]) -> list[Work]:
    """The verified works, in the order of their first leads. A preprint and its publication are one."""
    groups: list[list[LeadStatus]] = []
    by_trait: dict[object, list[LeadStatus]] = {}
    for item in (item for item in items if item.result.verdict is Verdict.VERIFIED):
        records = _records_of(item)
        signed = [(spelling_key(each.title), each.people[0].family) for each in records if each.title and each.authors]
        traits = [*sorted(_addresses_of(*records)), *signed]
        group = next((by_trait[trait] for trait in traits if trait in by_trait), [])
        if not group:
            groups.append(group)
        group.append(item)
        by_trait |= dict.fromkeys(traits, group)
    return [Work(tuple(group)) for group in groups]


def uncited(works: Sequence[Work], status: LedgerStatus, chapters: Sequence[Chapter]) -> list[Work]:
    """The works that no chapter cites. A citation counts even if its entry is unchecked, or has a detail wrong."""
    library = Library(status)
    cited: set[str] = set()
    for citation in (citation for chapter in chapters for citation in _citations_in(chapter)):
        for item in library.verified(citation):
            cited |= {item.lead.key, *_addresses_of(*_records_of(item))}
        for claim in (entry.claim for entry in citation.entries):
            # A name alone may be that of both a paper and its repo, so it counts only where there is no more.
            cited |= _addresses_of(claim) | {spelling_key(claim.title or ("" if claim.locator else claim.name))}
    cited.discard("")
    return [work for work in works if cited.isdisjoint(_ways_to_cite(work))]


def _citations_in(chapter: Chapter) -> list[Citation]:
    """The citations of a chapter's text. If none is of its reference list, then the list itself has to do."""
    text = [passage for passage in chapter.passages if not passage.is_reference]
    citations = [each for passage in text for each in (*passage.citations, *passage.possible_citations)]
    if any(citation.entries for citation in citations):
        return citations
    listed = tuple(lead for file in chapter.lead_files for lead in file.leads)
    return [*citations, *(Citation(0, 0, entries=(lead,)) for lead in listed)]


def _ways_to_cite(work: Work) -> Iterator[str]:
    yield from _addresses_of(*work.records)
    yield from (spelling_key(record.title) for record in work.records)
    for item in work.leads:
        yield from (item.lead.key, *map(spelling_key, names_of(item)))
