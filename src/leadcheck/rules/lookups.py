"""A record by its identifier, by a second route where the first is down."""

from __future__ import annotations

from dataclasses import replace

from leadcheck.biblio.identifiers import issuer_of, paper_ids
from leadcheck.biblio.identifiers.arxiv import ARXIV_DOI
from leadcheck.model import Paper, asks
from leadcheck.model.question import Answer, AnyAnswer, Inquiry, Question, ask, ask_all
from leadcheck.model.subjects import PaperVersion

EARLIER_VERSIONS = 6


def indexed_preprint(paper: str) -> Inquiry[Answer[Paper]]:
    """An ID that an index gave is known to exist, so the faster service goes first."""
    answer = yield from ask(asks.DATACITE_DOI, ARXIV_DOI + paper)
    return answer if answer.record else (yield from ask(asks.ARXIV_ID, paper))


def at_issuer(record: Paper) -> Inquiry[Answer[Paper]]:
    """Looks a paper up with whoever issued its strongest identifier. It must have one."""
    locator = paper_ids(record.to_record().locators)[0]
    return issuer_of(locator).look_up(locator.value)


def earlier_versions(record: Paper) -> list[Question[Paper]]:
    if not record.is_deposit:
        return []
    return [
        asks.ARXIV_VERSION.about(PaperVersion(record.arxiv, n))
        for n in range(1, min(record.version, EARLIER_VERSIONS + 1))
    ]


def with_earlier_versions(record: Paper) -> Inquiry[tuple[Paper, list[AnyAnswer]]]:
    """The record with its former titles and years, and the answers that did not come."""
    answers = yield from ask_all(earlier_versions(record))
    earlier = [answer.record for answer in answers if answer.record]
    titles = dict.fromkeys((*record.other_titles, *(each.title for each in earlier if each.title != record.title)))
    years = {*record.years, *(year for each in earlier for year in (each.year, *each.years))} - {record.year}
    record = replace(record, other_titles=tuple(titles), years=tuple(sorted(years)))
    return record, [answer for answer in answers if answer.problem]
