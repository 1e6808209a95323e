"""The claim that `fix` would write in place of a wrong one."""

from __future__ import annotations

from dataclasses import replace

from leadcheck.biblio.identifiers import paper_ids, pubmed
from leadcheck.match import authors, publication, titles
from leadcheck.match.author_names import name_words, same_person
from leadcheck.match.groups import is_group
from leadcheck.match.pagination import is_same_pages
from leadcheck.match.titles import Fit
from leadcheck.model import (
    Claim,
    ClaimKind,
    Kind,
    Locator,
    Outcome,
    Paper,
    Reason,
    Record,
    Repo,
    Role,
    Verdict,
    Work,
    asks,
)
from leadcheck.model.question import AnyAnswer, AnyQuestion, Inquiry, ask, found
from leadcheck.rules.case import Case
from leadcheck.rules.kinship import is_same_work, may_be_sibling
from leadcheck.rules.routing import examine

_CORRECTION_STEPS = 4  # an ID, then its title, its venue or year, and its authors
# Nobody types or invents a longer list of authors. One that differs was copied from another version of the work.
_MOST_AUTHORS_CORRECTED = 50
_MOST_AUTHORS_ADDED = 50  # a list that would grow by more ends with "and others"


def find_correction(case: Case) -> Inquiry[Claim | None]:
    """Corrects a claim from its best candidate, a fault at a time, and returns it only once it is verified."""
    original = case.claim
    if original.is_reading_in_doubt:
        return None
    for _ in range(_CORRECTION_STEPS):
        fault, best = yield from _fault_and_meant_work(case)
        if not best:
            return None
        claim = corrected(case.claim, fault, best.to_record())
        if claim == case.claim:
            return None
        case = yield from _with_answers(_answers_about(best), examine(claim, case.context))
        if case.verdict is Verdict.VERIFIED:
            return claim if _is_still_the_cited_work(original, claim) else None
    return None


def _fault_and_meant_work(case: Case) -> Inquiry[tuple[Reason, Work | None]]:
    """What to put right next, and the work to take the right value from. There is no work if it is not plain which."""
    claim, fault = case.claim, case.reason
    if case.is_ambiguous:
        return fault, None
    if fault == Reason.WRONG_AUTHORS:
        cited = (case.published if claim.venue else None, case.record, *case.candidates)
        return fault, next((work for work in cited if isinstance(work, Paper) and work.authors), None)
    if _may_have_id_of_sibling(case):
        answer = yield from ask(asks.ARXIV_TITLE, claim.title)
        titled = [paper for paper in answer.records if titles.fit(claim.title, paper, strict=True) is Fit.SAME]
        if titled or answer.problem:  # with no answer, the title must not be made the sibling's
            return Reason.WRONG_WORK, titled[0] if len(titled) == 1 else None
    if not case.candidates or (fault == Reason.WRONG_VENUE and _may_cite_other_publication(case)):
        return fault, None
    return fault, (yield from _with_claimed_scheme(case, case.candidates[0]))


def _may_cite_other_publication(case: Case) -> bool:
    """Whether the entry's volume and pages may be those of an unindexed version, such as a paper's journal article."""
    claim, found = case.claim, case.candidates[0]
    if paper_ids(claim.locators) or not (claim.volume and claim.pages and isinstance(found, Paper)):
        return False
    return not (found.pages and is_same_pages(claim.pages, found.pages))


def _may_have_id_of_sibling(case: Case) -> bool:
    """Whether no index has the stated title, and the arXiv ID is that of a paper of the same series or authors."""
    claim, record = case.claim, case.record
    is_title_unknown = case.reason == Reason.WRONG_TITLE or (case.reason == Reason.WRONG_WORK and not case.candidates)
    if not (is_title_unknown and claim.arxiv and claim.title and isinstance(record, Paper)):
        return False
    is_by_same_people = case.reason == Reason.WRONG_WORK and authors.overlap(claim.authors, record.authors) > 0
    return is_by_same_people or may_be_sibling(claim.title, record)


def _is_still_the_cited_work(original: Claim, mended: Claim) -> bool:
    """Whether enough was right to tell the work. Under other people's names, a title alone may be a namesake's."""
    if not original.authors or authors.overlap(original.authors, mended.authors) > 0:
        return True
    if original.authors == mended.authors or set(paper_ids(original.locators)) & set(mended.locators):
        return True
    is_rest_right = replace(original, authors=mended.authors, et_al=mended.et_al) == mended
    return is_rest_right and bool(original.venue or original.year)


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
    if fault in (Reason.WRONG_WORK, Reason.NO_SUCH_ID) and claim.strict and claim.doi and claim.authors:
        return replace(claim, doi="")  # the work has none, and its title and authors tell it
    if fault == Reason.WRONG_YEAR:
        return replace(claim, year=right.year)
    if fault == Reason.WRONG_VENUE and right.is_published:
        venue = publication.place_of(Paper.from_record(right))
        return replace(claim, venue=venue, year=right.year if claim.year else 0)
    if fault == Reason.WRONG_TITLE:
        name = right.title if claim.name == claim.title else claim.name
        return replace(claim, title=right.title, name=name)
    if fault == Reason.WRONG_AUTHORS and claim.strict and len(claim.authors) <= _MOST_AUTHORS_CORRECTED:
        return _with_authors_of(claim, right)
    if claim.repo and right.repo:
        return replace(claim, repo=right.repo)
    return claim


def as_published(claim: Claim, published: Record) -> Claim:
    """A preprint's claim as that of its publication. The arXiv ID stays, and so does each spelling that still holds."""
    paper = Paper.from_record(published)
    # The short name of a side track would not say which workshop it is.
    is_main_conference = published.kind == Kind.CONFERENCE and not publication.track_of(paper)
    venue = publication.place_of(paper) if is_main_conference else published.venue
    claim = replace(
        claim,
        venue=venue,
        year=published.year,
        doi=published.doi or claim.doi,
        kind=ClaimKind.NONE,
        volume="",
        pages="",
    )
    if claim.title and titles.fit(claim.title, paper, strict=True) is not Fit.SAME:
        claim = corrected(claim, Reason.WRONG_TITLE, published)
    of_people = authors.check_people(claim, [paper])
    if of_people and of_people.outcome is not Outcome.PASS:
        claim = corrected(claim, Reason.WRONG_AUTHORS, published)
    return claim


def _with_authors_of(claim: Claim, right: Record) -> Claim:
    """The claim with the record's authors, each as the claim spells them if it has them. A short list stays short."""
    listed = [name for name in right.authors if name_words(name)]
    if not listed:
        return claim
    is_too_long = len(listed) > len(claim.authors) + _MOST_AUTHORS_ADDED
    shown = listed[: len(claim.authors)] if claim.et_al or is_too_long else listed
    unused = list(claim.authors)
    spelled = [_take_spelling(name, unused, listed) for name in shown]
    # A record seldom lists the group that an entry credits, so that stays.
    groups = [name for name in unused if is_group(name)]
    return replace(claim, authors=(*groups, *spelled), et_al=len(shown) < len(listed))


def _take_spelling(name: str, unused: list[str], listed: list[str]) -> str:
    """Takes an author's name out of the unused spellings. One that none fits is spelled as the record has it."""
    own = next((each for each in unused if name_words(each) == name_words(name)), "")
    own = own or next((each for each in unused if each not in listed and same_person(each, name)), "")
    if own:
        unused.remove(own)
    return own or name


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
