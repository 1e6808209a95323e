"""The verified works set against what was asked for: sections, topics, years and chapters."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from leadcheck.chapters.reader.chapter import Chapter
from leadcheck.ledger.status import LeadStatus, LedgerStatus, status_of
from leadcheck.operations.coverage.ties import tied_sections
from leadcheck.operations.coverage.topics import Placement, place_works
from leadcheck.operations.coverage.works import Work, uncited, works_of
from leadcheck.settings import Settings


@dataclass
class Coverage:
    """How the verified works are spread over sections, topics and years, and which no chapter cites."""

    sections: dict[str, Counter[str]]
    placement: Placement
    years: Counter[int]
    span: tuple[int, int] | None = None
    outside_span: list[LeadStatus] = field(default_factory=list)
    uncited: list[Work] | None = None  # None where no chapter was given


def section_counts(status: LedgerStatus) -> dict[str, Counter[str]]:
    """For each section, the number of its leads with each verdict."""
    sections: dict[str, Counter[str]] = defaultdict(Counter)
    for file, items in status.by_file.items():
        places = sorted(
            (place.line, place.section, n) for n, item in enumerate(items) for place in item.lead.occurrences
        )
        for section, number in dict.fromkeys((section, number) for _, section, number in places):
            name = f"{file}: {section}" if section and len(status.by_file) > 1 else section or file
            sections[name][items[number].result.verdict.value] += 1
    return sections


def year_of(item: LeadStatus) -> int:
    """The year of the lead's record, or 0."""
    return item.result.record.year if item.result.record else 0


def measure(
    settings: Settings, status: LedgerStatus, chapters: Sequence[Chapter] = (), *, has_all_files: bool = True
) -> Coverage:
    """Sets the verified works against the topics and years that the lead files ask for, and against the chapters.

    Raises LeadcheckError for a tie that fits no section or no topic.
    """
    own = _of_lead_files(status)
    works = works_of(own.items)
    topics = list(dict.fromkeys(topic for file in own.files for topic in file.topics))
    sections = dict.fromkeys(place.section for item in own.items for place in item.lead.occurrences if place.section)
    ties = tied_sections(settings, sections, topics, has_all_files=has_all_files)
    years = Counter(work.year for work in works if work.year)
    coverage = Coverage(section_counts(own), place_works(topics, works, ties), years)
    for file in own.files:
        if file.years:
            coverage.span = coverage.span or file.years
            dated = (item for item in own.by_file[file.label] if year_of(item))
            coverage.outside_span += [item for item in dated if not file.years[0] <= year_of(item) <= file.years[1]]
    if chapters:
        coverage.uncited = uncited(works, status, chapters)
    return coverage


def _of_lead_files(status: LedgerStatus) -> LedgerStatus:
    """The status without the chapters' own references, unless there are no other leads."""
    own = (replace(file, leads=tuple(lead for lead in file.leads if not lead.chapters)) for file in status.files)
    files = [file for file, whole in zip(own, status.files, strict=True) if file.leads or not whole.leads]
    return status_of(files, status.ledger) if any(file.leads for file in files) else status
