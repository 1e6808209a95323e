"""Leads that give an identifier which names one paper, such as an arXiv ID or a DOI."""

from __future__ import annotations

from datetime import date

from leadcheck.biblio.identifiers import arxiv, issuer_of, paper_ids
from leadcheck.match import names, titles
from leadcheck.match.titles import Fit
from leadcheck.model import Claim, Field, Locator, Paper, Reason, Role
from leadcheck.model.question import Answer, Inquiry
from leadcheck.rules.case import Case
from leadcheck.rules.facts import check_facts
from leadcheck.rules.identity import check_identity
from leadcheck.rules.kinship import has_same_authors, is_same_work
from leadcheck.rules.owners import find_owners
from leadcheck.rules.ranking import is_ambiguous, rank_owners
from leadcheck.rules.searches import find_title

# What a sentence of evidence calls an identifier. A scheme that is not here is called by its name in capitals.
_NOUNS = {Field.ARXIV: "arXiv ID", Field.DOI: "DOI"}


def check_by_identifier(case: Case) -> Inquiry[None]:
    """Checks that each identifier exists, that all name one work, and that this is the work that the lead describes."""
    papers: dict[Locator, Paper] = {}
    for locator in paper_ids(case.claim.locators):
        paper = yield from _check_exists(case, locator)
        if paper:
            papers[locator] = paper
    case.record = next(iter(papers.values()), None)
    if case.has_failed:
        yield from _add_suggestions(case)
        return
    if not papers:
        return

    first, *others = papers
    for other in others:
        if not is_same_work(papers[first], papers[other]):
            _add_conflict(case, papers, first, other)
            return
    if others:
        case.published = papers[others[-1]]

    yield from _check_description(case, list(papers.values()))
    if papers[first].role is Role.AGGREGATOR and case.has_failed:
        # An aggregator never has the last word against a lead, so the rejection is taken back.
        case.checks, case.candidates = [], []
        problem = f"Crossref did not answer, and {papers[first].source} alone can't reject a lead"
        case.add_unanswered(Field.DOI, Answer(problem=problem))


def _field_of(locator: Locator) -> Field:
    return Field(locator.scheme) if locator.scheme in list(Field) else Field.IDENTIFIER


def _noun_for(locator: Locator) -> str:
    return _NOUNS.get(_field_of(locator), locator.scheme.upper())


def _check_exists(case: Case, locator: Locator) -> Inquiry[Paper | None]:
    """Asks an identifier's issuer for it, adds what it says, and returns the paper if there is one."""
    issuer, identifier, field = issuer_of(locator), locator.value, _field_of(locator)
    if impossibility := issuer.why_impossible(identifier, case.context.today):
        case.add_failure(field, Reason.NO_SUCH_ID, impossibility)
        return None
    answer = yield from issuer.look_up(identifier)
    if answer.problem:
        case.add_unanswered(field, answer)
    elif answer.record:
        holder = "The catalog" if answer.from_catalog else answer.record.source
        case.add_pass(field, f"{holder} has {identifier}.", answer.record.title)
    elif answer.from_catalog:
        case.add_failure(field, Reason.NO_SUCH_ID, f"{identifier} is not in a complete catalog that is newer than it.")
    else:
        case.add_failure(field, Reason.NO_SUCH_ID, issuer.denial.format(identifier))
    return answer.record


def _add_conflict(case: Case, papers: dict[Locator, Paper], first: Locator, other: Locator) -> None:
    """Adds that two identifiers name different works. By the same authors, they may be one work that was retitled."""
    detail = (
        f"The {_noun_for(first)} is that of “{papers[first].title}”, "
        f"but the {_noun_for(other)} is that of “{papers[other].title}”."
    )
    if has_same_authors(papers[first].authors, papers[other].authors):
        case.add_doubt(_field_of(other), Reason.AMBIGUOUS, detail)
    else:
        case.add_failure(_field_of(other), Reason.WRONG_WORK, detail)


def _check_description(case: Case, versions: list[Paper]) -> Inquiry[None]:
    """Compares all that the lead says besides its identifiers with the versions that those name."""
    claim, work = case.claim, versions[0]
    if (claim.name or claim.title) and not work.title:
        case.add_doubt(Field.TITLE, Reason.WEAK_MATCH, "The DOI exists, but its agency gives no title to compare with.")
        return
    yield from check_identity(case, work)
    if not case.has_failed:
        yield from check_facts(case, versions)
    if not (claim.name or claim.title or claim.venue or claim.year or claim.authors):
        case.add_exists_only()


def _add_suggestions(case: Case) -> Inquiry[None]:
    """Adds the papers that a lead with an identifier that does not exist may have meant."""
    claim = case.claim
    repaired = yield from _find_by_repaired_id(claim, case.context.today)
    if repaired:
        case.candidates.append(repaired)
    elif claim.title:
        search = yield from find_title(case, claim.title, wide=not claim.strict)
        scheme = paper_ids(claim.locators)[0].scheme
        case.candidates += sorted(search.same, key=lambda paper: not _has_identifier(paper, scheme))
    elif claim.name:
        owners = yield from find_owners(claim.name)
        ranked = rank_owners(owners, owners.claimants(), claimed_id=claim.arxiv)
        case.candidates += ranked
        case.is_ambiguous = is_ambiguous(ranked, claimed_id=claim.arxiv)


def _has_identifier(paper: Paper, scheme: str) -> bool:
    return any(locator.scheme == scheme for locator in paper.to_record().locators)


def _find_by_repaired_id(claim: Claim, today: date) -> Inquiry[Paper | None]:
    """The paper whose arXiv ID a spreadsheet would have cut to the claimed one, if the rest of the claim fits it."""
    whole_id = arxiv.repair(claim.arxiv)
    if not whole_id or arxiv.why_impossible(whole_id, today):
        return None
    paper = (yield from arxiv.look_up_arxiv(whole_id)).record
    if not paper or not (claim.name or claim.title):
        return paper
    has_name = names.match_name(claim.name, paper).belongs
    has_title = titles.fit(claim.title, paper, strict=False) is not Fit.OTHER
    return paper if has_name or has_title else None
