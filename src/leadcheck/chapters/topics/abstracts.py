"""Getting the abstracts of verified works, with as few new requests as may be."""

from __future__ import annotations

from collections.abc import Sequence

from leadcheck.biblio.identifiers import paper_ids
from leadcheck.chapters.texts import is_preprint_of
from leadcheck.engine.engine import Engine
from leadcheck.model import Kind, Page, Paper, Record, Repo, asks
from leadcheck.model.question import AnyAnswer, Inquiry, ask
from leadcheck.rules import lookups


def abstracts_of(engine: Engine, records: Sequence[Record]) -> dict[Record, str]:
    """Each work's abstract, or "" where it has none. A work is left out if a source that may have one did not answer.

    A repo's description and a page's summary stand for an abstract.
    """
    at_hand = _abstracts_at_hand(engine)
    abstracts = {record: at_hand[key] for record in records if (key := (record.url, record.version)) in at_hand}
    inquiries = {record: _abstract_of(record) for record in records if record not in abstracts}
    for record, conclusion in engine.run(inquiries).items():
        if conclusion.value or not any(answer.is_outage for answer in conclusion.answers):
            abstracts[record] = conclusion.value
    return abstracts


def _abstracts_at_hand(engine: Engine) -> dict[tuple[str, int], str]:
    """The abstracts in the answers that the run already has, by each work's address and version."""
    works = (work for answer in engine.evidence.known.values() for work in answer.records)
    papers_and_repos = (work for work in works if isinstance(work, Paper | Repo))
    return {
        (work.url, work.version if isinstance(work, Paper) else 0): abstract
        for work in papers_and_repos
        if (abstract := _abstract_in(work))
    }


def _abstract_in(work: object) -> str:
    if isinstance(work, Page):
        return work.declared.abstract
    if isinstance(work, Repo):
        return work.description
    return work.abstract if isinstance(work, Paper) else ""


def _abstract_of(record: Record) -> Inquiry[str]:
    """Asks whoever issued a work for its abstract, and then arXiv for that of a publication's preprint."""
    paper = Paper.from_record(record)
    _, is_usenix, path = record.url.partition("usenix.org/conference/")
    answer: AnyAnswer | None = None
    if record.repo:
        answer = yield from ask(asks.REPO, record.repo)
    elif paper_ids(record.locators):
        answer = yield from lookups.at_issuer(paper)
    elif is_usenix:
        answer = yield from ask(asks.USENIX_PAPER, path)
    elif record.kind == Kind.PAGE:
        answer = yield from ask(asks.PAGE, record.url)
    if answer and (abstract := _abstract_in(answer.record)):
        return abstract
    if record.arxiv or record.kind not in (Kind.CONFERENCE, Kind.JOURNAL) or not record.authors:
        return ""
    search = yield from ask(asks.ARXIV_TITLE, record.title)
    return next((each.abstract for each in search.records if is_preprint_of(each, paper)), "")
