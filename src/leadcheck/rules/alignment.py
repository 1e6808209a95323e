"""With the record in hand: whether it bears out all else that the item says.

An inquiry checks a claim's own fields. What is checked here is the rest: a second venue or identifier, an institution,
the names that citing sentences use, and the words that fitted no field.
"""

from __future__ import annotations

from dataclasses import replace

from leadcheck.biblio.identifiers import issuer_of, paper_ids
from leadcheck.match import ownership
from leadcheck.model import Claim, ClaimKind, Field, Kind, Locator, Outcome, Page, Paper, Reason, Repo
from leadcheck.model.question import Inquiry
from leadcheck.rules.by_url import check_second_link
from leadcheck.rules.case import Case
from leadcheck.rules.code_link import check_code_link
from leadcheck.rules.facts import check_facts
from leadcheck.rules.groups import check_group
from leadcheck.rules.identity import check_identity
from leadcheck.rules.kinship import is_same_work
from leadcheck.rules.leftovers import check_leftover, check_mention, check_words_of_other_work
from leadcheck.rules.nicknames import check_name


def check_rest_of_item(case: Case) -> Inquiry[None]:
    """Checks what the lead says besides what its inquiry has looked at."""
    claim, work = case.claim, case.record
    if isinstance(work, Paper):
        yield from _check_against_paper(case, work)
    elif work:
        _check_against_other_work(case, work)
    if claim.also or claim.leftovers or claim.cited_as or claim.owner:
        case.checks = [check for check in case.checks if check.reason != Reason.EXISTS_ONLY]


def _check_against_paper(case: Case, paper: Paper) -> Inquiry[None]:
    claim = case.claim
    if claim.title and not paper_ids(claim.locators):  # the search by title has tried only the first name
        for alias in claim.aliases:
            yield from check_name(case, alias, paper)
    if claim.kind in (ClaimKind.REPO, ClaimKind.PAGE) and not (claim.repo or claim.url):
        case.add_remark(
            Field.CLAIM, f"The official {claim.kind} was not checked, since the lead gives no address for it."
        )
    elif claim.owner and paper.kind is Kind.BOOK and not paper_ids(claim.locators):
        yield from check_leftover(case, claim.owner, paper)  # mostly its publisher
    elif claim.owner and not claim.kind:
        yield from check_group(case, claim.owner, paper, Field.OWNER)
    for further in claim.also:
        side = Case(further, case.context, record=paper)
        yield from _check_further_claim(side, case, paper)
        side.soften_guesses()
        case.checks += [check for check in side.checks if check not in case.checks]
    for mention in claim.cited_as:
        yield from check_mention(case, mention, paper)
    for words in claim.leftovers:
        yield from check_leftover(case, words, paper)


def _check_further_claim(side: Case, case: Case, paper: Paper) -> Inquiry[None]:
    """Checks one of a claim's `also`, in a case of its own."""
    further = side.claim
    for locator in paper_ids(further.locators):
        yield from _check_second_identifier(side, locator, paper)
    if further.url:
        yield from check_second_link(side, paper, case.claim.name)
    if further.repo:
        side.claim = replace(further, name=case.claim.name)
        yield from check_code_link(side, paper)
    if further.owner:
        yield from check_group(side, further.owner, paper, Field.OWNER)
    side.claim = further
    yield from check_identity(side, paper)
    # With no venue beside it, a year is held to every version of the work.
    yield from check_facts(side, [paper])


def _check_second_identifier(side: Case, locator: Locator, paper: Paper) -> Inquiry[None]:
    answer = yield from issuer_of(locator).look_up(locator.value)
    field = Field(locator.scheme) if locator.scheme in list(Field) else Field.IDENTIFIER
    if answer.problem:
        side.add_unanswered(field, answer)
    elif not answer.record:
        detail = f"The item also gives {locator.value}. {issuer_of(locator).denial.format(locator.value)}"
        side.add_failure(field, Reason.NO_SUCH_ID, detail)
    elif is_same_work(paper, answer.record):
        side.add_pass(field, f"{locator.value} is the same work.", answer.record.title)
    else:
        detail = f"The item gives two works as one: {paper.describe()} and {answer.record.describe()}."
        side.add_failure(field, Reason.WRONG_WORK, detail, claimed=paper.title, found=answer.record.title)


def _check_against_other_work(case: Case, work: Repo | Page) -> None:
    """A repo or a page has no venue, year or authors as a paper has, so those are shown as not checked."""
    claim = case.claim
    checked = {check.field for check in case.checks}
    if claim.owner and Field.OWNER not in checked and isinstance(work, Repo):
        _check_login(case, claim.owner, work)
    if (claim.year or claim.authors) and isinstance(work, Repo) and not _has_remark(case):
        case.add_remark(Field.REPO, "A repo has no list of authors or year of publication, so those were not checked.")
    for further in claim.also:
        if further.name or further.title:
            check_words_of_other_work(case, [further.name or further.title], work)
        else:
            detail = f"The item also gives {_described(further)}, and nothing ties that to {work.describe()}."
            case.add_doubt(Field.CLAIM, Reason.WEAK_MATCH, detail)
    for names in (*(mention.names for mention in claim.cited_as), *((words,) for words in claim.leftovers)):
        check_words_of_other_work(case, names, work)


def _check_login(case: Case, owner: str, repo: Repo) -> None:
    if ownership.is_login_of(owner, repo.login, is_organisation=repo.has_organisation_owner):
        case.add_pass(Field.OWNER, f"The repo's owner, {repo.login}, is {owner}.", repo.full_name)
    else:
        case.add_doubt(Field.OWNER, Reason.WEAK_MATCH, f"Nothing shows {repo.full_name} to be {owner}'s.")


def _has_remark(case: Case) -> bool:
    return any(check.outcome is Outcome.INFO and check.field is Field.REPO for check in case.checks)


def _described(further: Claim) -> str:
    return further.locator or further.venue_and_year or ", ".join(further.authors) or further.owner
