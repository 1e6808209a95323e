"""Leads that give a paper's arXiv ID or DOI."""

from __future__ import annotations

from leadcheck.biblio.identifiers import repair, why_impossible
from leadcheck.match import authors, names, thresholds, titles
from leadcheck.model import Record
from leadcheck.model.question import Answer, Inquiry
from leadcheck.rules import lookups
from leadcheck.rules.case import Case
from leadcheck.rules.facts import check_facts, check_retraction
from leadcheck.rules.identity import check_identity
from leadcheck.rules.owners import find_owners, is_ambiguous, is_same_work
from leadcheck.rules.searches import find_title


def by_identifier(case: Case) -> Inquiry[None]:
    claim = case.claim
    records = []
    if claim.arxiv and (record := (yield from _look_up(case, "arxiv", claim.arxiv))):
        records.append(record)
    if claim.doi and (record := (yield from _look_up(case, "doi", claim.doi))):
        records.append(record)
    case.record = records[0] if records else None
    if case.has_failed:
        yield from _suggest(case)
    if not records or case.has_failed:
        return
    if len(records) == 2 and not is_same_work(*records):
        detail = f"The arXiv ID is that of “{records[0].title}”, but the DOI is that of “{records[1].title}”."
        is_retitled = authors.overlap(records[0].authors, records[1].authors) >= thresholds.SAME_AUTHORS_SHARE
        return case.doubts("doi", "ambiguous", detail) if is_retitled else case.fails("doi", "wrong-work", detail)
    case.published = records[1] if len(records) == 2 else None
    if not records[0].title and (claim.name or claim.title):
        return case.doubts("title", "weak-match", "The DOI exists, but its agency gives no title to compare with.")
    yield from check_identity(case, records[0])
    if not case.has_failed:
        yield from check_facts(case, records)
    for record in records:
        check_retraction(case, record)
    if not (claim.name or claim.title or claim.venue or claim.year or claim.authors):
        case.exists_only("claim")
    if records[0].source == "OpenAlex" and case.has_failed:
        # An aggregator never has the last word against a lead.
        case.checks, case.candidates = [], []
        case.unanswered("doi", Answer(problem="Crossref did not answer, and OpenAlex alone can't reject a lead"))


def _look_up(case: Case, field: str, identifier: str) -> Inquiry[Record | None]:
    if field == "arxiv" and (cause := why_impossible(identifier, case.context.today)):
        case.fails(field, "no-such-id", f"{identifier} can't be an arXiv ID: {cause}.")
        return None
    answer = yield from (lookups.preprint(identifier) if field == "arxiv" else lookups.registered(identifier))
    if answer.problem:
        case.unanswered(field, answer)
    elif answer.record:
        holder = "The catalog" if answer.from_catalog else answer.record.source
        case.passes(field, f"{holder} has {identifier}.", answer.record.title)
    elif answer.from_catalog:
        case.fails(field, "no-such-id", f"{identifier} is not in a complete catalog that is newer than it.")
    else:
        denial = "arXiv, asked twice, has no paper" if field == "arxiv" else "doi.org has no DOI"
        case.fails(field, "no-such-id", f"{denial} {identifier}.")
    return answer.record


def _suggest(case: Case) -> Inquiry[None]:
    claim = case.claim
    if (whole := repair(claim.arxiv)) and not why_impossible(whole, case.context.today):
        record = (yield from lookups.preprint(whole)).record
        is_named = record and (
            names.match_name(claim.name, record).belongs or titles.fit(claim.title, record, strict=False)
        )
        if record and (is_named or not (claim.name or claim.title)):
            return case.candidates.append(record)
    if claim.title:
        same = (yield from find_title(case, claim.title, wide=not claim.strict)).same
        case.candidates += sorted(same, key=lambda record: not (record.arxiv if claim.arxiv else record.doi))
    elif claim.name:
        owners = yield from find_owners(claim.name)
        case.candidates += owners.ranked(owners.claimants(), paper=claim.arxiv)
        case.is_ambiguous = is_ambiguous(case.candidates, claim.arxiv)
    return None
