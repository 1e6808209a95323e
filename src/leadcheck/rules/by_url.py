"""Leads that claim a web page, by its URL or by its publisher's name."""

from __future__ import annotations

import re
from dataclasses import replace
from urllib.parse import urlsplit

from leadcheck.biblio.identifiers.doi import look_up_doi
from leadcheck.biblio.identifiers.url import bare_address
from leadcheck.match import names, ownership, titles
from leadcheck.match.names import Strength
from leadcheck.match.titles import Fit
from leadcheck.match.uses import exact_uses
from leadcheck.model import ClaimKind, Field, Outcome, Page, Paper, Reason, Verdict, asks
from leadcheck.model.question import Answer, AnyAnswer, Inquiry, ask, found
from leadcheck.rules.by_title import by_title
from leadcheck.rules.case import Case
from leadcheck.rules.facts import check_facts, check_year_and_authors
from leadcheck.rules.identity import check_identity
from leadcheck.text.normalise import spelling_key, transliterate


def _host(url: str) -> str:
    return (urlsplit(url).hostname or "").removeprefix("www.")


def _is_on_site(url: str, site: str) -> bool:
    return f".{_host(url)}".endswith(f".{_host(site)}")


def _with_scheme(site: str) -> str:
    return site if "://" in site else f"https://{site}"


def _is_same_address(one: str, other: str) -> bool:
    return bare_address(one) == bare_address(other)


def _is_address_of(url: str, record: Paper) -> bool:
    in_anthology = _host(url) == "aclanthology.org" and record.doi.endswith(urlsplit(url).path.rstrip("/").lower())
    return in_anthology or any(_is_same_address(url, own) for own in (record.url, *record.links))


def by_url(case: Case) -> Inquiry[None]:
    claim = case.claim
    # OpenReview's forum pages look alike for real and invented IDs, so its links are checked through the indexes.
    is_walled = _host(claim.url) == "openreview.net"
    is_paper = is_walled or (
        bool(claim.title) and bool(claim.venue or claim.strict) and claim.kind != ClaimKind.UNINDEXED
    )
    if is_paper and claim.title:
        yield from by_title(case)
        if case.verdict is Verdict.VERIFIED and isinstance(case.record, Paper):
            return (yield from _check_link_of(case, case.record))
        # The link may lead to a version that no index has, so it is followed before the title is given up.
        if case.record and case.reason not in (Reason.WRONG_TITLE, Reason.NOT_LOCATED):
            return None
        case.checks, case.record = [], None
    if is_walled:
        return (yield from _by_forum(case))
    page = yield from _fetch(case)
    if page and page.declared.is_published:
        case.record = paper = replace(page.declared, url=claim.url)
        yield from check_identity(case, paper)
        yield from check_facts(case, [paper])
    elif page:
        _check_page(case, page)
        yield from _check_publisher(case, page)
    if case.verdict is Verdict.VERIFIED:
        case.candidates = []
    if page and not (claim.name or claim.title):
        case.exists_only(Field.CLAIM)
    return None


def _fetch(case: Case) -> Inquiry[Page | None]:
    url = case.claim.url
    answer = yield from ask(asks.PAGE, url)
    if answer.problem and _host(url) == "aclanthology.org":
        second = yield from look_up_doi(f"10.18653/v1{urlsplit(url).path.rstrip('/').lower()}")
        answer = found(Page(second.record)) if second.record else answer
    if answer.problem:
        case.unanswered(Field.URL, answer)
    elif not answer.complete:
        case.doubts(Field.URL, Reason.NOT_FETCHED, f"Not fetched: {answer.refusal}.")
    elif not answer.record:
        case.fails(Field.URL, Reason.NOT_LOCATED, f"{_host(url)} says that there is no such page.")
    elif urlsplit(url).path.strip("/") and not urlsplit(answer.record.url).path.strip("/"):
        case.doubts(
            Field.URL, Reason.WEAK_MATCH, f"The address leads only to the front page of {_host(answer.record.url)}."
        )
    else:
        case.passes(Field.URL, f"{answer.record.declared.source} has the page.", answer.record.title)
    return answer.record


def _by_forum(case: Case) -> Inquiry[None]:
    claim = case.claim
    said = claim.title or claim.name
    answer = (yield from ask(asks.OPENREVIEW_TITLE, said)) if said else Answer()
    if record := next((each for each in answer.records if each.url == claim.url), None):
        case.record, case.candidates = record, []
        case.passes(Field.URL, "OpenReview's search has this forum.", record.title)
        yield from check_identity(case, record)
        yield from check_facts(case, [record])
    elif answer.problem:
        case.unanswered(Field.URL, answer)
    else:
        case.doubts(
            Field.URL, Reason.NOT_FETCHED, "OpenReview lets scripts find a forum only by its title, and none fits."
        )


def _check_link_of(case: Case, record: Paper) -> Inquiry[None]:
    url = case.claim.url
    if _is_address_of(url, record):
        return case.passes(Field.URL, f"{record.source} gives this address for the work.", url)
    if _host(url) == "openreview.net":
        answer = yield from ask(asks.OPENREVIEW_TITLE, record.title)
        is_it = any(each.url == url and titles.key(each.title) == titles.key(record.title) for each in answer.records)
        if answer.problem:
            return case.unanswered(Field.URL, answer)
    else:
        page = yield from _fetch(case)
        if not page:
            return None
        is_it = titles.key(record.title) in titles.key(f"{page.title} {page.text[:3000]}")
    if is_it:
        return case.passes(Field.URL, "The page has the work's title.", record.title)
    return case.doubts(Field.URL, Reason.WEAK_MATCH, "The work exists, but nothing shows that this link leads to it.")


def _headings(page: Page) -> list[Paper]:
    return [
        Paper(title=part) for title in (page.title, *page.declared.other_titles) for part in titles.page_parts(title)
    ]


def _is_about(name: str, page: Page) -> bool:
    return any(
        names.match_name(name, each).strength >= Strength.LIKELY and exact_uses(name, transliterate(each.title))
        for each in _headings(page)
    )


def _check_page(case: Case, page: Page) -> None:
    """Pages are retitled, walled and drawn by scripts, so one that doesn't match is doubted, not rejected."""
    claim = case.claim
    case.record = page
    if claim.title:
        fits = (titles.fit(claim.title, heading, strict=False) for heading in _headings(page))
        is_it = max(fits) >= Fit.SHORTENED or (
            page.is_pdf and titles.key(claim.title) in titles.key(page.declared.abstract)
        )
    else:
        is_it = all(_is_about(name, page) for name in (claim.name, *claim.aliases))
    if is_it:
        case.passes(Field.TITLE, f"The page's title has “{claim.title or claim.label}”.", page.title)
    elif claim.name or claim.title:
        case.doubts(
            Field.TITLE, Reason.WEAK_MATCH, f"The page is titled “{page.title}”, not “{claim.title or claim.label}”."
        )
    if claim.venue:
        case.doubts(Field.VENUE, Reason.UNCONFIRMED_VENUE, f"The page does not show the work at {claim.venue}.")
    if (claim.year and not page.declared.year) or (claim.authors and not page.declared.authors):
        case.doubts(
            Field.YEAR if not page.declared.year else Field.AUTHORS,
            Reason.WEAK_MATCH,
            "The page does not state its year or authors.",
        )
    else:
        check_year_and_authors(case, [page.declared], [])


def _check_publisher(case: Case, page: Page) -> Inquiry[None]:
    owner = case.claim.owner
    if not owner:
        return
    labels = _host(page.url).split(".")
    # The registered name counts, not a subdomain or a site's own word, which anyone can choose.
    is_theirs = len(labels) > 1 and spelling_key(labels[-2]) == spelling_key(owner)
    site = "" if is_theirs else (yield from _site_of(case, owner))
    if is_theirs or (isinstance(site, str) and site and _is_on_site(page.url, site)):
        case.passes(Field.OWNER, f"{_host(page.url)} is {owner}'s site.")
    elif isinstance(site, Answer):
        case.unanswered(Field.OWNER, site)
    else:
        case.doubts(Field.OWNER, Reason.WEAK_MATCH, f"Nothing shows {_host(page.url)} to be {owner}'s site.")


def _site_of(case: Case, publisher: str) -> Inquiry[str | AnyAnswer]:
    """A publisher's site, from the settings or its GitHub profile; "" if unknown; or the answer that did not come."""
    for name, site in case.context.sites.items():
        if spelling_key(name) == spelling_key(publisher):
            return _with_scheme(site)
    accounts = yield from ask(asks.OWNER_NAME, publisher)
    for account in sorted(accounts.records, key=lambda each: spelling_key(each.login) != spelling_key(publisher))[:2]:
        answer = yield from ask(asks.OWNER, account.login)
        if answer.problem:
            return answer
        if answer.record and answer.record.site and ownership.is_profile_of(publisher, answer.record):
            return _with_scheme(answer.record.site)
    return accounts if accounts.problem else ""


def by_publisher(case: Case) -> Inquiry[None]:
    claim = case.claim
    site = (yield from _site_of(case, claim.owner)) if claim.owner else ""
    if isinstance(site, Answer):
        return case.unanswered(Field.OWNER, site)
    if not site:
        return case.doubts(
            Field.OWNER, Reason.NO_LOCATOR, "The publisher's site is not known; give the URL, or add it to [sites]."
        )
    pages: dict[str, Page] = {}
    missing = []
    for kind in (asks.SITE_FEED, asks.SITE_MAP):
        answer = yield from ask(kind, site)
        missing += [answer] if answer.problem else []
        own = (page for page in answer.records if _is_on_site(page.url, site))
        if pages := {page.url: page for page in own if _is_listed_as(claim.name, page)}:
            break
    if not pages:
        detail = f"The feed, sitemap and front page of {_host(site)} don't list “{claim.name}”; they may be partial."
        return case.unanswered(Field.URL, *missing) if missing else case.doubts(Field.URL, Reason.NO_LOCATOR, detail)
    if len(pages) > 1:
        case.candidates += pages.values()
        return case.doubts(Field.URL, Reason.AMBIGUOUS, f"Several pages of {_host(site)} are about “{claim.name}”.")
    answer = yield from ask(asks.PAGE, next(iter(pages)))
    if not answer.record:
        case.candidates += pages.values()
        return (
            case.unanswered(Field.URL, answer)
            if answer.problem
            else case.doubts(Field.URL, Reason.WEAK_MATCH, "The listed page is gone.")
        )
    case.remarks(Field.OWNER, f"{_host(site)} is {claim.owner}'s site, and lists this page.", Outcome.PASS)
    return _check_page(case, answer.record)


def _is_listed_as(name: str, page: Page) -> bool:
    slug = re.sub(r"\.\w+$", "", urlsplit(page.url).path.rstrip("/").rpartition("/")[2])
    if page.title:
        return _is_about(name, page) or titles.fit(name, page.declared, strict=False) >= Fit.SHORTENED
    return bool(exact_uses(name, slug.replace("-", " "))) and spelling_key(slug).startswith(spelling_key(name))
