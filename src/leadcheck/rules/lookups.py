"""A record by its identifier, by a second route where the first is down."""

from __future__ import annotations

from dataclasses import replace

from leadcheck.biblio.identifiers import ARXIV_DOI
from leadcheck.model import Record
from leadcheck.model.question import Answer, Ask, Inquiry, Question, ask

EARLIER_VERSIONS = 6


def preprint(paper: str) -> Inquiry[Answer]:
    answer = yield from ask(Ask.ARXIV_ID, paper)
    if not answer.problem:
        return answer
    second = yield from ask(Ask.DATACITE_DOI, ARXIV_DOI + paper)
    return second if second.record else answer  # DataCite may lag, so only arXiv can deny an ID


def indexed_preprint(paper: str) -> Inquiry[Answer]:
    """An ID that an index gave is known to exist, so the faster service goes first."""
    answer = yield from ask(Ask.DATACITE_DOI, ARXIV_DOI + paper)
    return answer if answer.record else (yield from ask(Ask.ARXIV_ID, paper))


def registered(doi: str) -> Inquiry[Answer]:
    first = yield from ask(Ask.CROSSREF_DOI, doi)
    if first.record:
        return first
    second = yield from ask(Ask.DATACITE_DOI, doi)
    if second.record:
        return second
    handle = yield from ask(Ask.DOI_HANDLE, doi)
    if handle.problem and first.problem:
        indexed = yield from ask(Ask.OPENALEX_DOI, doi)
        return indexed if indexed.record else first
    return first if first.problem and handle.record and not handle.record.title else handle


def at_issuer(record: Record) -> Inquiry[Answer]:
    return preprint(record.arxiv) if record.arxiv else registered(record.doi)


def earlier_versions(record: Record) -> list[Question]:
    if not record.is_deposit:
        return []
    return [
        Question(Ask.ARXIV_VERSION, f"{record.arxiv}v{n}") for n in range(1, min(record.version, EARLIER_VERSIONS + 1))
    ]


def with_earlier_versions(record: Record) -> Inquiry[tuple[Record, list[Answer]]]:
    """The record with its former titles and years, and the answers that did not come."""
    answers = yield earlier_versions(record)
    earlier = [answer.record for answer in answers if answer.record]
    titles = dict.fromkeys((*record.other_titles, *(each.title for each in earlier if each.title != record.title)))
    years = {*record.years, *(year for each in earlier for year in (each.year, *each.years))} - {record.year}
    record = replace(record, other_titles=tuple(titles), years=tuple(sorted(years)))
    return record, [answer for answer in answers if answer.problem]
