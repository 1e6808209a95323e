"""Leads that give a paper's arXiv ID or DOI."""

from __future__ import annotations

from leadcheck.biblio.identifiers import issuer_of, paper_ids
from leadcheck.biblio.identifiers.arxiv import look_up_arxiv, repair, why_impossible
from leadcheck.match import authors, names, thresholds, titles
from leadcheck.model import Field, Locator, Paper, Reason, Role
from leadcheck.model.question import Answer, Inquiry
from leadcheck.rules.case import Case
from leadcheck.rules.facts import check_facts, check_retraction
from leadcheck.rules.identity import check_identity
from leadcheck.rules.owners import find_owners, is_ambiguous, is_same_work
from leadcheck.rules.searches import find_title


def by_identifier(case: Case) -> Inquiry[None]:
    claim = case.claim
    records = []
    for locator in paper_ids(claim.locators):
        if record := (yield from _look_up(case, locator)):
            records.append(record)
    case.record = records[0] if records else None
    if case.has_failed:
        yield from _suggest(case)
    if not records or case.has_failed:
        return
    if len(records) == 2 and not is_same_work(*records):
        detail = f"The arXiv ID is that of “{records[0].title}”, but the DOI is that of “{records[1].title}”."
        is_retitled = authors.overlap(records[0].authors, records[1].authors) >= thresholds.SAME_AUTHORS_SHARE
        return (
            case.doubts(Field.DOI, Reason.AMBIGUOUS, detail)
            if is_retitled
            else case.fails(Field.DOI, Reason.WRONG_WORK, detail)
        )
    case.published = records[1] if len(records) == 2 else None
    if not records[0].title and (claim.name or claim.title):
        return case.doubts(
            Field.TITLE, Reason.WEAK_MATCH, "The DOI exists, but its agency gives no title to compare with."
        )
    yield from check_identity(case, records[0])
    if not case.has_failed:
        yield from check_facts(case, records)
    for record in records:
        check_retraction(case, record)
    if not (claim.name or claim.title or claim.venue or claim.year or claim.authors):
        case.exists_only(Field.CLAIM)
    if records[0].role is Role.AGGREGATOR and case.has_failed:
        # An aggregator never has the last word against a lead.
        case.checks, case.candidates = [], []
        problem = f"Crossref did not answer, and {records[0].source} alone can't reject a lead"
        case.unanswered(Field.DOI, Answer(problem=problem))


def _look_up(case: Case, locator: Locator) -> Inquiry[Paper | None]:
    issuer, identifier = issuer_of(locator), locator.value
    field = Field(locator.scheme) if locator.scheme in list(Field) else Field.IDENTIFIER
    if impossibility := issuer.why_impossible(identifier, case.context.today):
        case.fails(field, Reason.NO_SUCH_ID, impossibility)
        return None
    answer = yield from issuer.look_up(identifier)
    if answer.problem:
        case.unanswered(field, answer)
    elif answer.record:
        holder = "The catalog" if answer.from_catalog else answer.record.source
        case.passes(field, f"{holder} has {identifier}.", answer.record.title)
    elif answer.from_catalog:
        case.fails(field, Reason.NO_SUCH_ID, f"{identifier} is not in a complete catalog that is newer than it.")
    else:
        case.fails(field, Reason.NO_SUCH_ID, issuer.denial.format(identifier))
    return answer.record


def _suggest(case: Case) -> Inquiry[None]:
    claim = case.claim
    if (whole := repair(claim.arxiv)) and not why_impossible(whole, case.context.today):
        record = (yield from look_up_arxiv(whole)).record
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
        ranked = owners.ranked(owners.claimants(), paper=claim.arxiv)
        case.candidates += ranked
        case.is_ambiguous = is_ambiguous(ranked, claim.arxiv)
    return None
