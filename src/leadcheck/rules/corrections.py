"""The claim that `fix` would write in place of a wrong one."""

from __future__ import annotations

from dataclasses import replace

from leadcheck.biblio.identifiers import paper_ids, pubmed
from leadcheck.match import publication
from leadcheck.model import Claim, Locator, Paper, Reason, Record, Repo, Role, Verdict, Work, asks
from leadcheck.model.question import AnyAnswer, AnyQuestion, Inquiry, ask, found
from leadcheck.rules.case import Case
from leadcheck.rules.kinship import is_same_work
from leadcheck.rules.routing import examine

_CORRECTION_STEPS = 3  # an ID, then its venue, then its title


def find_correction(case: Case) -> Inquiry[Claim | None]:
    """Corrects a claim from its best candidate, a fault at a time, and returns it only once it is verified."""
    if case.claim.is_reading_in_doubt:
        return None
    for _ in range(_CORRECTION_STEPS):
        if case.is_ambiguous or not case.candidates:
            return None
        best = yield from _with_claimed_scheme(case, case.candidates[0])
        claim = corrected(case.claim, case.reason, best.to_record())
        if claim == case.claim:
            return None
        case = yield from _with_answers(_answers_about(best), examine(claim, case.context))
        if case.verdict is Verdict.VERIFIED:
            return claim
    return None


def _with_claimed_scheme(case: Case, work: Work) -> Inquiry[Work]:
    """The work's preprint, where a wrong arXiv ID is to be replaced and the work was found as a publication."""
    is_id_wrong = bool(case.claim.arxiv) and case.reason in (Reason.WRONG_WORK, Reason.NO_SUCH_ID)
    if not (is_id_wrong and case.claim.title and isinstance(work, Paper)) or work.arxiv:
        return work
    answer = yield from ask(asks.ARXIV_TITLE, work.title)
    return next((preprint for preprint in answer.records if is_same_work(preprint, work)), work)


def corrected(claim: Claim, fault: Reason, right: Record) -> Claim:
    """The claim with one fault put right from a record. It is unchanged where the record can't mend that fault."""
    if fault in (Reason.WRONG_WORK, Reason.NO_SUCH_ID) and _identifiers_of(right):
        return _with_identifier_of(claim, right)
    if fault == Reason.WRONG_YEAR:
        return replace(claim, year=right.year)
    if fault == Reason.WRONG_VENUE and right.is_published:
        venue = publication.place_of(Paper.from_record(right))
        return replace(claim, venue=venue, year=right.year if claim.year else 0)
    if fault == Reason.WRONG_TITLE:
        name = right.title if claim.name == claim.title else claim.name
        return replace(claim, title=right.title, name=name)
    if claim.repo and right.repo:
        return replace(claim, repo=right.repo)
    return claim


def _identifiers_of(record: Record) -> list[Locator]:
    """Every identifier that names the record's paper. Those of PubMed show only in its addresses."""
    return [*pubmed.ids_of(record), *paper_ids(record.locators)]


def _with_identifier_of(claim: Claim, right: Record) -> Claim:
    """The claim with one of the record's identifiers, in a scheme that the claim already uses if there is one."""
    offered = _identifiers_of(right)
    claimed_schemes = [locator.scheme for locator in paper_ids(claim.locators)]
    for locator in offered:
        is_right_already = locator in claim.locators and locator in pubmed.ids_of(right)
        if locator.scheme in claimed_schemes and not is_right_already:
            return claim.with_locator(locator)
    for scheme in claimed_schemes:
        claim = claim.with_locator(Locator(scheme, ""))
    # A record lists its preprint's identifier first, so the last is that of the publication where it has both.
    return claim.with_locator(offered[-1])


def _answers_about(work: Work) -> dict[AnyQuestion, AnyAnswer]:
    """The look-up that a work from a search already answers, so that it need not be requested."""
    if isinstance(work, Paper) and work.role is Role.ISSUER and work.arxiv:
        return {asks.ARXIV_ID.about(work.arxiv): found(work)}
    if isinstance(work, Repo):
        return {asks.REPO.about(work.full_name): found(work)}
    return {}


def _with_answers(known: dict[AnyQuestion, AnyAnswer], inquiry: Inquiry[Case]) -> Inquiry[Case]:
    """Runs an inquiry, and passes on only those of its questions that `known` does not answer."""
    try:
        questions = next(inquiry)
        while True:
            unknown = [question for question in questions if question not in known]
            fresh = yield unknown
            answers = known | dict(zip(unknown, fresh, strict=True))
            questions = inquiry.send([answers[question] for question in questions])
    except StopIteration as done:
        case: Case = done.value
        return case
