"""The verified works set against what was asked for: sections, topics, years and chapters."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from leadcheck.chapters.citations import Library
from leadcheck.chapters.reader.chapter import Chapter
from leadcheck.ledger.status import LeadStatus, LedgerStatus, status_of
from leadcheck.model import Verdict
from leadcheck.text.normalise import CJK, content_words

THIN_BELOW = 3  # verified works
COMMON_SHARE = 0.2  # a word that this share of the works have tells no topic from another
_STEM_LENGTH = 6  # letters
_CHINESE_RUN = re.compile(f"{CJK.pattern}+")  # matches "缓存"; does not match "cache"
# The characters for "and", "of" and "etc.", which part two terms. Matches in "调度与缓存"; does not match in "缓存".
_CHINESE_CONNECTIVE = re.compile("[与和的及等]")


@dataclass
class Coverage:
    """How the verified works are spread over sections, topics and years, and which no chapter cites."""

    sections: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    topics: dict[str, list[LeadStatus]] = field(default_factory=dict)
    years: Counter[int] = field(default_factory=Counter)
    span: tuple[int, int] | None = None
    outside_span: list[LeadStatus] = field(default_factory=list)
    uncited: list[LeadStatus] | None = None  # None where no chapter was given

    @property
    def thin_topics(self) -> dict[str, list[LeadStatus]]:
        """The topics that have too few verified works."""
        return {topic: works for topic, works in self.topics.items() if len(works) < THIN_BELOW}


def works_of(items: Sequence[LeadStatus]) -> list[LeadStatus]:
    """One verified lead for each work."""
    verified = (item for item in reversed(items) if item.result.verdict is Verdict.VERIFIED)
    return list({item.result.record.url: item for item in verified if item.result.record}.values())[::-1]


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


def _terms(text: str) -> set[str]:
    """The terms of a text: word stems, and pairs of Chinese characters, since Chinese has no spaces."""
    latin = {word.removesuffix("s")[:_STEM_LENGTH] for word in content_words(CJK.sub(" ", text)) if not word.isdigit()}
    runs = (part for run in _CHINESE_RUN.findall(text) for part in _CHINESE_CONNECTIVE.split(run))
    return latin | {run[place : place + 2] for run in runs for place in range(len(run) - 1)}


def _terms_of(item: LeadStatus) -> set[str]:
    title = item.result.record.title if item.result.record else ""
    return _terms(
        " ".join([item.lead.name, title, *item.lead.notes, *(place.section for place in item.lead.occurrences)])
    )


def measure(status: LedgerStatus, chapters: Sequence[Chapter]) -> Coverage:
    """Sets the verified works against the topics and years that the lead files ask for, and against the chapters."""
    library, status = Library(status), _of_lead_files(status)
    works = works_of(status.items)
    coverage = Coverage(section_counts(status), years=Counter(filter(None, map(year_of, works))))
    terms = [(item, _terms_of(item)) for item in works]
    uses = Counter(term for _, own in terms for term in own)
    common = {term for term, number in uses.items() if number > max(THIN_BELOW, COMMON_SHARE * len(works))}
    for file in status.files:
        for topic in file.topics:
            distinctive = (_terms(topic) - common) or _terms(topic)
            coverage.topics[topic] = [item for item, own in terms if own & distinctive]
        if file.years:
            coverage.span = coverage.span or file.years
            dated = (item for item in status.by_file[file.label] if year_of(item))
            coverage.outside_span += [item for item in dated if not file.years[0] <= year_of(item) <= file.years[1]]
    if chapters:
        passages = [passage for chapter in chapters for passage in chapter.passages]
        cited = [item for passage in passages for citation in passage.citations for item in library.verified(citation)]
        urls = {item.result.record.url for item in cited if item.result.record}
        coverage.uncited = [item for item in works if item.result.record and item.result.record.url not in urls]
    return coverage


def _of_lead_files(status: LedgerStatus) -> LedgerStatus:
    """The status without the chapters' own references, unless there are no other leads."""
    own = (replace(file, leads=tuple(lead for lead in file.leads if not lead.chapters)) for file in status.files)
    files = [file for file, whole in zip(own, status.files, strict=True) if file.leads or not whole.leads]
    return status_of(files, status.ledger) if any(file.leads for file in files) else status
