"""Leads that give a web address: that of a paper's page, or of any other."""

from __future__ import annotations

from dataclasses import replace
from urllib.parse import urlsplit

from leadcheck.biblio.identifiers.doi import look_up_doi
from leadcheck.biblio.identifiers.url import bare_address
from leadcheck.match import thresholds, titles
from leadcheck.model import Claim, ClaimKind, Field, Page, Paper, Reason, Verdict, asks
from leadcheck.model.question import Answer, Inquiry, ask, found
from leadcheck.rules.by_title import check_by_title
from leadcheck.rules.case import Case
from leadcheck.rules.facts import check_facts
from leadcheck.rules.identity import check_identity
from leadcheck.rules.kinship import is_same_work
from leadcheck.rules.pages import check_page, is_page_about
from leadcheck.rules.sites import find_site, host_of, is_domain_of, is_on_site

# Its forum pages look alike for real and invented IDs, so its links are checked through its search.
_OPENREVIEW = "openreview.net"
# A paper's path on this site, after the prefix, is its DOI.
_ACL_ANTHOLOGY = "aclanthology.org"
_ACL_DOI_PREFIX = "10.18653/v1"


def check_by_url(case: Case) -> Inquiry[None]:
    """Checks that an address leads to what the lead describes. A paper is looked for by its title first."""
    claim = case.claim
    if _cites_paper_by_title(claim):
        yield from check_by_title(case)
        if case.verdict is Verdict.VERIFIED and isinstance(case.record, Paper):
            yield from _check_link_to(case, case.record)
            return
        is_title_found = case.record is not None and case.reason not in (Reason.WRONG_TITLE, Reason.NOT_LOCATED)
        if is_title_found:
            return
        # The link may lead to a version that no index has, so start again from the link, and keep the candidates.
        case.checks, case.record = [], None

    if host_of(claim.url) == _OPENREVIEW:
        yield from _check_forum(case)
    else:
        yield from _check_linked_page(case)


def _cites_paper_by_title(claim: Claim) -> bool:
    """Whether the claim's title is that of a paper, which the indexes may hold, and not just of a page."""
    if not claim.title:
        return False
    if host_of(claim.url) == _OPENREVIEW:
        return True
    return bool(claim.venue or claim.strict) and claim.kind != ClaimKind.UNINDEXED


def _check_linked_page(case: Case) -> Inquiry[None]:
    """Fetches the lead's page, and checks it as a paper if its citation tags declare a publication."""
    claim = case.claim
    page = yield from _check_page_exists(case)
    if not page:
        return
    if page.declared.is_published:
        paper = replace(page.declared, url=claim.url)
        case.record = paper
        yield from check_identity(case, paper)
        yield from check_facts(case, [paper])
    else:
        check_page(case, page)
        if claim.owner:
            yield from _check_publisher(case, page)
    if case.verdict is Verdict.VERIFIED:
        case.candidates = []
    if not (claim.name or claim.title):
        case.add_exists_only()


def _check_page_exists(case: Case) -> Inquiry[Page | None]:
    """Fetches the lead's address, adds how that went, and returns the page if there is one."""
    url = case.claim.url
    answer = yield from _fetch(url)
    page = answer.record
    if answer.problem:
        case.add_unanswered(Field.URL, answer)
    elif not answer.complete:
        case.add_doubt(Field.URL, Reason.NOT_FETCHED, f"Not fetched: {answer.refusal}.")
    elif not page:
        case.add_failure(Field.URL, Reason.NOT_LOCATED, f"{host_of(url)} says that there is no such page.")
    elif _is_front_page(page.url) and not _is_front_page(url):
        detail = f"The address leads only to the front page of {host_of(page.url)}."
        case.add_doubt(Field.URL, Reason.WEAK_MATCH, detail)
    else:
        case.add_pass(Field.URL, f"{page.declared.source} has the page.", page.title)
    return page


def _fetch(url: str) -> Inquiry[Answer[Page]]:
    """Asks for a page. Where the ACL Anthology is down, the record of the paper's DOI stands in for it."""
    answer = yield from ask(asks.PAGE, url)
    if answer.problem and host_of(url) == _ACL_ANTHOLOGY:
        by_doi = yield from look_up_doi(_ACL_DOI_PREFIX + _doi_suffix(url))
        if by_doi.record:
            return found(Page(by_doi.record))
    return answer


def _doi_suffix(anthology_url: str) -> str:
    return urlsplit(anthology_url).path.rstrip("/").lower()


def _is_front_page(url: str) -> bool:
    return not urlsplit(url).path.strip("/")


def _check_publisher(case: Case, page: Page) -> Inquiry[None]:
    """Checks that a page is on the site of the publisher that the lead names."""
    publisher, host = case.claim.owner, host_of(page.url)
    is_theirs = is_domain_of(publisher, page.url)
    if not is_theirs:
        site, missing = yield from find_site(publisher, case.context)
        if missing:
            case.add_unanswered(Field.OWNER, *missing)
            return
        is_theirs = bool(site) and is_on_site(page.url, site)
    if is_theirs:
        case.add_pass(Field.OWNER, f"{host} is {publisher}'s site.")
    else:
        case.add_doubt(Field.OWNER, Reason.WEAK_MATCH, f"Nothing shows {host} to be {publisher}'s site.")


def _check_forum(case: Case) -> Inquiry[None]:
    """Checks a link to OpenReview by searching there for the lead's title or name."""
    claim = case.claim
    answer: Answer[Paper] = Answer()
    if wanted := claim.title or claim.name:
        answer = yield from ask(asks.OPENREVIEW_TITLE, wanted)
    if paper := next((hit for hit in answer.records if hit.url == claim.url), None):
        case.record, case.candidates = paper, []
        case.add_pass(Field.URL, "OpenReview's search has this forum.", paper.title)
        yield from check_identity(case, paper)
        yield from check_facts(case, [paper])
    elif answer.problem:
        case.add_unanswered(Field.URL, answer)
    else:
        detail = "OpenReview lets scripts find a forum only by its title, and none fits."
        case.add_doubt(Field.URL, Reason.NOT_FETCHED, detail)


def _check_link_to(case: Case, paper: Paper) -> Inquiry[None]:
    """Checks that the lead's address leads to the paper that its title has found."""
    url, title = case.claim.url, titles.key(paper.title)
    if _is_address_of(url, paper):
        case.add_pass(Field.URL, f"{paper.source} gives this address for the work.", url)
        return

    if host_of(url) == _OPENREVIEW:
        answer = yield from ask(asks.OPENREVIEW_TITLE, paper.title)
        if answer.problem:
            case.add_unanswered(Field.URL, answer)
            return
        has_title = any(hit.url == url and titles.key(hit.title) == title for hit in answer.records)
    else:
        page = yield from _check_page_exists(case)
        if not page:
            return
        has_title = title in titles.key(f"{page.title} {page.text[: thresholds.FIRST_PAGE_CHARACTERS]}")

    if has_title:
        case.add_pass(Field.URL, "The page has the work's title.", paper.title)
    else:
        case.add_doubt(Field.URL, Reason.WEAK_MATCH, "The work exists, but nothing shows that this link leads to it.")


def check_second_link(case: Case, paper: Paper, name: str) -> Inquiry[None]:
    """Checks that an address which stands beside a paper's identifier leads to that paper, or to a page about it.

    Links rot, so one that leads nowhere is left to a person.
    """
    url = case.claim.url
    if _is_address_of(url, paper):
        yield from _check_link_to(case, paper)
        return
    if host_of(url) == _OPENREVIEW:
        yield from _check_second_forum(case, paper)
        return
    answer = yield from _fetch(url)
    page = answer.record
    if answer.is_walled:
        case.add_warning(Field.URL, f"The link to {host_of(url)} was not checked, since that site refuses scripts.")
    elif answer.problem:
        case.add_unanswered(Field.URL, answer)
    elif not page:
        cause = answer.refusal or f"{host_of(url)} says that there is no such page"
        case.add_doubt(Field.URL, Reason.WEAK_MATCH, f"The item also links to {url}, but {cause}.")
    elif _shows_paper(page, paper) or (name and is_page_about(name, page)):
        case.add_pass(Field.URL, f"The page at {host_of(url)} is of this work.", page.title)
    else:
        detail = f"The item also links to “{page.title}”, and nothing shows that to be this work."
        case.add_doubt(Field.URL, Reason.WEAK_MATCH, detail)


def _check_second_forum(case: Case, paper: Paper) -> Inquiry[None]:
    """Checks a link to OpenReview that stands beside a paper's identifier, as far as OpenReview lets a script.

    Its search lacks the older venues, so only what the search shows can count against the link, and not its silence.
    """
    answer = yield from ask(asks.OPENREVIEW_TITLE, paper.title)
    linked = next((hit for hit in answer.records if hit.url == case.claim.url), None)
    forums = [hit for hit in answer.records if titles.key(hit.title) == titles.key(paper.title)]
    if linked and (linked in forums or is_same_work(linked, paper)):
        case.add_pass(Field.URL, f"The page at {_OPENREVIEW} is of this work.", linked.title)
    elif linked or forums:
        case.add_doubt(Field.URL, Reason.WEAK_MATCH, "The work exists, but nothing shows that this link leads to it.")
    else:
        cause = answer.problem or "that site refuses scripts and its search does not list the work"
        case.add_warning(Field.URL, f"The link to {_OPENREVIEW} was not checked, since {cause}.")


def _shows_paper(page: Page, paper: Paper) -> bool:
    opening = f"{page.title} {page.text[: thresholds.FIRST_PAGE_CHARACTERS]}"
    has_title = (
        titles.key(paper.title) in titles.key(opening)
        or titles.fit(page.title, paper, strict=False) >= titles.Fit.SHORTENED
    )
    return has_title or bool(paper.doi and paper.doi == page.declared.doi)


def _is_address_of(url: str, paper: Paper) -> bool:
    """Whether the paper's record itself gives this address."""
    if host_of(url) == _ACL_ANTHOLOGY and paper.doi.endswith(_doi_suffix(url)):
        return True
    return bare_address(url) in map(bare_address, (paper.url, *paper.links))
