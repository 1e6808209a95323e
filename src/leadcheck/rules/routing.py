"""Which inquiry a claim gets. The strongest thing that it gives decides."""

from __future__ import annotations

from dataclasses import replace

from leadcheck.biblio.identifiers import paper_ids
from leadcheck.match import names
from leadcheck.model import Claim, ClaimKind, Field, Page, Paper, Reason, Verdict
from leadcheck.model.question import Inquiry
from leadcheck.rules.alignment import check_rest_of_item
from leadcheck.rules.by_book import check_as_book, check_by_book_title, check_by_isbn, isbns_of
from leadcheck.rules.by_hub import check_as_hub_name, check_by_hub, is_of_hub
from leadcheck.rules.by_identifier import check_by_identifier
from leadcheck.rules.by_name import check_by_name, find_by_name
from leadcheck.rules.by_parent import check_by_parent
from leadcheck.rules.by_position import check_by_position, is_cited_by_position
from leadcheck.rules.by_publisher import check_by_publisher
from leadcheck.rules.by_repo import check_by_repo_name
from leadcheck.rules.by_repo_url import check_by_repo_url
from leadcheck.rules.by_title import check_by_title
from leadcheck.rules.by_url import check_by_url
from leadcheck.rules.by_venue import check_by_venue
from leadcheck.rules.case import Case, Context
from leadcheck.rules.code_link import check_code_link
from leadcheck.rules.pagination import check_pages
from leadcheck.rules.retractions import check_retraction


def examine(claim: Claim, context: Context) -> Inquiry[Case]:
    """Opens a case for a claim, runs the inquiry for its kind, and returns the finished case."""
    case = Case(claim, context)
    if claim.unreadable:
        case.add_doubt(Field.LINE, Reason.UNREADABLE, f"It can't be checked as it stands: {claim.unreadable}.")
    elif claim.listed:
        yield from _check_listed(case)
    elif paper_ids(claim.locators):
        yield from check_by_identifier(case)
    elif isbns_of(claim):
        yield from check_by_isbn(case)
    elif is_of_hub(claim):
        yield from check_by_hub(case)
    elif claim.kind == ClaimKind.BOOK:
        yield from check_by_book_title(case)
    elif claim.url:
        yield from check_by_url(case)
    elif _has_title_of_paper(claim):
        yield from check_by_title(case)
        yield from check_as_book(case)
    elif is_cited_by_position(claim):
        yield from check_by_position(case)
    elif claim.venue and claim.name:
        yield from check_by_venue(case)
    elif claim.repo:
        yield from check_by_repo_url(case)
    elif claim.kind == ClaimKind.REPO:
        yield from check_by_repo_name(case)
    elif claim.kind == ClaimKind.PAGE:
        yield from check_by_publisher(case)
    elif claim.parent_arxiv:
        yield from check_by_parent(case)
    else:
        yield from check_by_name(case)
        yield from check_as_book(case)
        yield from check_as_hub_name(case)

    paper = case.record.declared if isinstance(case.record, Page) else case.record
    if claim.repo and isinstance(paper, Paper) and not case.has_failed:
        yield from check_code_link(case, paper)
    case.soften_guesses()
    if not case.has_failed:
        yield from check_rest_of_item(case)
    if not claim.listed:
        yield from check_retraction(case)
        yield from check_pages(case)
    return case


def _has_title_of_paper(claim: Claim) -> bool:
    """Whether the claim has a title to look for among papers, and not the title of a repo or a page."""
    if not claim.title:
        return False
    if claim.venue:
        return True
    if claim.strict:
        is_software = bool(claim.repo) and claim.kind == ClaimKind.UNINDEXED
        return not is_software
    return not (claim.repo or claim.kind)


def _check_listed(case: Case) -> Inquiry[None]:
    """Rejects a lead that its own file lists as rejected, and warns where a source for it exists after all."""
    claim = case.claim
    case.add_failure(Field.LEAD, Reason.LISTED, "The lead file itself rejects this lead.")
    if claim.is_located or claim.title:
        unlisted = yield from examine(replace(claim, listed=False), case.context)
        if unlisted.record and unlisted.verdict is Verdict.VERIFIED:
            case.candidates.append(unlisted.record)
    else:
        works, _ = yield from find_by_name(claim.name)
        case.candidates += [
            work for work in works if not isinstance(work, Paper) or names.match_name(claim.name, work).belongs
        ]
    if case.candidates:
        case.add_warning(Field.LEAD, f"A source exists, so it can be reinstated: {case.candidates[0].describe()}.")
