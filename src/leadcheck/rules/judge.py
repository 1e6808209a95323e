"""One lead's whole inquiry: the route for its kind, its correction, and its notes."""

from __future__ import annotations

from dataclasses import replace

from leadcheck.biblio.identifiers import paper_ids
from leadcheck.match import names, publication
from leadcheck.model import (
    Claim,
    ClaimKind,
    Field,
    Lead,
    Outcome,
    Page,
    Paper,
    Reason,
    Record,
    Repo,
    Result,
    Role,
    Verdict,
    Work,
    asks,
)
from leadcheck.model.question import AnyAnswer, AnyQuestion, Inquiry, found
from leadcheck.rules import by_identifier, by_name, by_repo, by_title, by_url, notes, repo_links
from leadcheck.rules.case import Case, Context

CORRECTION_STEPS = 3  # an ID, then its venue, then its title


def judge(lead: Lead, context: Context) -> Inquiry[Result]:
    case = yield from examine(lead.claim, context)
    result = case.result()
    if result.verdict in (Verdict.REJECTED, Verdict.VERIFIED) and case.candidates and not lead.claim.listed:
        result = replace(result, correction=(yield from _verified_correction(case)))
    if result.verdict is Verdict.VERIFIED and lead.notes and isinstance(case.record, Paper):
        result = replace(result, notes=tuple((yield from notes.check_notes(lead.notes, case.record))))
    return result


def examine(claim: Claim, context: Context) -> Inquiry[Case]:
    case = Case(claim, context)
    is_software = claim.repo and claim.kind == ClaimKind.UNINDEXED
    if claim.unreadable:
        case.doubts(Field.LINE, Reason.UNREADABLE, f"The line could not be read: {claim.unreadable}.")
    elif claim.listed:
        yield from _listed(case)
    elif paper_ids(claim.locators):
        yield from by_identifier.by_identifier(case)
    elif claim.url:
        yield from by_url.by_url(case)
    elif claim.title and (claim.venue or not (claim.repo or claim.kind) or (claim.strict and not is_software)):
        yield from by_title.by_title(case)
    elif claim.venue and claim.name:
        yield from by_name.by_venue(case)
    elif claim.repo:
        yield from repo_links.by_url(case)
    elif claim.kind == ClaimKind.REPO:
        yield from by_repo.by_name(case)
    elif claim.kind == ClaimKind.PAGE:
        yield from by_url.by_publisher(case)
    elif claim.parent_arxiv:
        yield from notes.by_parent(case)
    else:
        yield from by_name.by_name_alone(case)
    paper = case.record.declared if isinstance(case.record, Page) else case.record
    if isinstance(paper, Paper) and not case.has_failed and claim.repo:
        yield from repo_links.check_code_link(case, paper)
    return case


def _listed(case: Case) -> Inquiry[None]:
    claim = case.claim
    case.fails(Field.LEAD, Reason.LISTED, "The lead file itself rejects this lead.")
    if claim.is_located or claim.title:
        afresh = yield from examine(replace(claim, listed=False), case.context)
        case.candidates += [afresh.record] if afresh.record and afresh.verdict is Verdict.VERIFIED else []
    else:
        yield from by_name.search_by_name(case)
        case.candidates = [
            each
            for each in case.candidates
            if not isinstance(each, Paper) or names.match_name(claim.name, each).belongs
        ]
    if case.candidates:
        case.remarks(
            Field.LEAD, f"A source exists, so it can be reinstated: {case.candidates[0].describe()}.", Outcome.WARN
        )


def _verified_correction(case: Case) -> Inquiry[Claim | None]:
    for _ in range(CORRECTION_STEPS):
        claim = None if case.is_ambiguous or not case.candidates else _corrected(case, case.candidates[0].to_record())
        if not claim or claim == case.claim:
            return None
        case = yield from _knowing(case.candidates[0], examine(claim, case.context))
        if case.verdict is Verdict.VERIFIED:
            return claim
    return None


def _corrected(case: Case, right: Record) -> Claim | None:
    claim = case.claim
    match case.reason:
        case Reason.WRONG_WORK | Reason.NO_SUCH_ID if right.arxiv and (claim.arxiv or not right.doi):
            return replace(claim, arxiv=right.arxiv, doi=claim.doi if claim.arxiv else "")
        case Reason.WRONG_WORK | Reason.NO_SUCH_ID if right.doi:
            return replace(claim, doi=right.doi, arxiv=claim.arxiv if claim.doi else "")
        case Reason.WRONG_YEAR:
            return replace(claim, year=right.year)
        case Reason.WRONG_VENUE if right.is_published:
            return replace(
                claim, venue=publication.place_of(Paper.from_record(right)), year=right.year if claim.year else 0
            )
        case Reason.WRONG_TITLE:
            return replace(claim, title=right.title, name=right.title if claim.name == claim.title else claim.name)
    return replace(claim, repo=right.repo) if claim.repo and right.repo else None


def _knowing(record: Work, inquiry: Inquiry[Case]) -> Inquiry[Case]:
    """Runs an inquiry without asking again for a record that a search has just brought."""
    known: dict[AnyQuestion, AnyAnswer] = {}
    if isinstance(record, Paper) and record.role is Role.ISSUER and record.arxiv:
        known[asks.ARXIV_ID.about(record.arxiv)] = found(record)
    elif isinstance(record, Repo):
        known[asks.REPO.about(record.full_name)] = found(record)
    try:
        questions = next(inquiry)
        while True:
            unknown = [question for question in questions if question not in known]
            answers = known | dict(zip(unknown, (yield unknown), strict=True))
            questions = inquiry.send([answers[question] for question in questions])
    except StopIteration as done:
        case: Case = done.value
        return case
