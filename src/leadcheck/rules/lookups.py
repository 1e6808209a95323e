"""Fetching a paper, or its earlier versions, by an identifier that is already known."""

from __future__ import annotations

from dataclasses import replace

from leadcheck.biblio.identifiers import issuer_of, paper_ids
from leadcheck.biblio.identifiers.arxiv import ARXIV_DOI
from leadcheck.model import Paper, asks
from leadcheck.model.question import Answer, Inquiry, Question, ask, ask_all
from leadcheck.model.subjects import PaperVersion
from leadcheck.rules.case import Missing

_EARLIER_VERSIONS_READ = 6  # counted from a preprint's first version


def indexed_preprint(arxiv_id: str) -> Inquiry[Answer[Paper]]:
    """Looks up an arXiv ID that an index gave. It is known to exist, so DataCite, which is faster, goes first."""
    answer = yield from ask(asks.DATACITE_DOI, ARXIV_DOI + arxiv_id)
    if answer.record:
        return answer
    return (yield from ask(asks.ARXIV_ID, arxiv_id))


def at_issuer(record: Paper) -> Inquiry[Answer[Paper]]:
    """Looks a paper up with whoever issued its strongest identifier. It must have one."""
    locator = paper_ids(record.to_record().locators)[0]
    return issuer_of(locator).look_up(locator.value)


def earlier_versions(record: Paper) -> Inquiry[tuple[list[Paper], Missing]]:
    """A preprint's earlier versions, and the answers that did not come."""
    answers = yield from ask_all(_questions_for_earlier_versions(record))
    return [answer.record for answer in answers if answer.record], [answer for answer in answers if answer.problem]


def with_earlier_versions(record: Paper) -> Inquiry[tuple[Paper, Missing]]:
    """The record with the titles and years of its earlier versions, and the answers that did not come."""
    earlier, missing = yield from earlier_versions(record)
    former_titles = [version.title for version in earlier if version.title != record.title]
    former_years = [year for version in earlier for year in (version.year, *version.years)]
    record = replace(
        record,
        other_titles=tuple(dict.fromkeys((*record.other_titles, *former_titles))),
        years=tuple(sorted({*record.years, *former_years} - {record.year})),
    )
    return record, missing


def _questions_for_earlier_versions(record: Paper) -> list[Question[Paper]]:
    if not record.is_deposit:
        return []
    last = min(record.version - 1, _EARLIER_VERSIONS_READ)
    return [asks.ARXIV_VERSION.about(PaperVersion(record.arxiv, number)) for number in range(1, last + 1)]
