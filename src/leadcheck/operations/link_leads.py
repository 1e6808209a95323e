"""A chapter's links and identifiers as leads, for a check that has no lead file to hold them to.

Such a lead claims only the address. What the sentence says of the work is left to the chapter's rules.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from leadcheck.chapters.citations import names_a_work
from leadcheck.chapters.reader.chapter import Chapter, Citation, Passage
from leadcheck.model import Claim, Lead, LeadFile, Occurrence


def with_links(files: Sequence[LeadFile], chapters: Sequence[Chapter]) -> list[LeadFile]:
    """The files, with a lead for each address that the chapters link to and no lead gives."""
    claimed = {locator for file in files for lead in file.leads for locator in lead.claim.locators}
    joined = {file.label: file for file in files}
    for chapter in chapters:
        places: dict[str, dict[Claim, list[Occurrence]]] = defaultdict(lambda: defaultdict(list))
        for passage, citation, claim in _links_of(chapter):
            if citation.locator not in claimed:
                places[passage.file][claim].append(passage.place_at(citation.start))
        for own in (file for file in chapter.files if file.label in places):
            file = joined.get(own.label) or replace(own, leads=())
            known = {lead.claim for lead in file.leads}  # two chapters may draw in one file
            leads = [
                Lead(claim, tuple(dict.fromkeys(found)), chapters=(chapter.label,))
                for claim, found in places[own.label].items()
                if claim not in known
            ]
            tally = replace(file.tally, items=file.tally.items + len(leads))
            joined[own.label] = replace(file, leads=(*file.leads, *leads), tally=tally)
    return list(joined.values())


def keys_of_plain_links(chapters: Sequence[Chapter]) -> set[str]:
    """The keys of the leads whose links may all be a mere convenience, as one to a home page is."""
    links = [(citation, claim.key) for chapter in chapters for _, citation, claim in _links_of(chapter)]
    return {key for _, key in links} - {key for citation, key in links if names_a_work(citation)}


def _links_of(chapter: Chapter) -> Iterator[tuple[Passage, Citation, Claim]]:
    for passage in chapter.passages:
        for citation in passage.citations:
            if citation.locator and not (citation.is_pointer or passage.is_reference):
                yield passage, citation, Claim().with_locator(citation.locator)
