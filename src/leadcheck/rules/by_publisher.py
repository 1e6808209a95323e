"""Leads that claim a web page by its publisher's name, such as `Quokka — Acme official blog post`."""

from __future__ import annotations

import re
from urllib.parse import urlsplit

from leadcheck.match import titles
from leadcheck.match.titles import Fit
from leadcheck.match.uses import exact_uses
from leadcheck.model import Field, Page, Reason, asks
from leadcheck.model.question import Inquiry, ask
from leadcheck.rules.case import Case, Missing
from leadcheck.rules.pages import check_page, is_page_about
from leadcheck.rules.sites import find_site, host_of, is_on_site
from leadcheck.text.normalise import spelling_key

# Matches the ".html" of "quokka.html"; does not match in "quokka-1.5-released".
_FILE_EXTENSION = re.compile(r"\.\w+$")


def check_by_publisher(case: Case) -> Inquiry[None]:
    """Finds the publisher's site and the page that it lists under the lead's name, and checks that page."""
    claim = case.claim
    site = ""
    missing: Missing = []
    if claim.owner:
        site, missing = yield from find_site(claim.owner, case.context)
    if missing:
        case.add_unanswered(Field.OWNER, *missing)
        return
    if not site:
        detail = "The publisher's site is not known; give the URL, or add it to [sites]."
        case.add_doubt(Field.OWNER, Reason.NO_LOCATOR, detail)
        return

    host = host_of(site)
    pages, missing = yield from _find_listed_pages(claim.name, site)
    if len(pages) == 1:
        yield from _check_listed_page(case, pages[0], host)
    elif pages:
        case.candidates += pages
        case.add_doubt(Field.URL, Reason.AMBIGUOUS, f"Several pages of {host} are about “{claim.name}”.")
    elif missing:
        case.add_unanswered(Field.URL, *missing)
    else:
        detail = f"The feed, sitemap and front page of {host} don't list “{claim.name}”; they may be partial."
        case.add_doubt(Field.URL, Reason.NO_LOCATOR, detail)


def _find_listed_pages(name: str, site: str) -> Inquiry[tuple[list[Page], Missing]]:
    """A site's own pages about a name, from its feed or else its sitemap, and the answers that did not come."""
    missing: Missing = []
    for listing in (asks.SITE_FEED, asks.SITE_MAP):
        answer = yield from ask(listing, site)
        if answer.problem:
            missing.append(answer)
        by_url = {page.url: page for page in answer.records if is_on_site(page.url, site) and _is_listed_as(name, page)}
        if by_url:
            return list(by_url.values()), missing
    return [], missing


def _is_listed_as(name: str, page: Page) -> bool:
    """Whether a listed page is about a name: by its title, or by its address where the listing gives no title."""
    if page.title:
        return is_page_about(name, page) or titles.fit(name, page.declared, strict=False) >= Fit.SHORTENED
    last_segment = urlsplit(page.url).path.rstrip("/").rpartition("/")[2]
    slug = _FILE_EXTENSION.sub("", last_segment)
    return bool(exact_uses(name, slug.replace("-", " "))) and spelling_key(slug).startswith(spelling_key(name))


def _check_listed_page(case: Case, listed: Page, host: str) -> Inquiry[None]:
    answer = yield from ask(asks.PAGE, listed.url)
    if answer.record:
        case.add_pass(Field.OWNER, f"{host} is {case.claim.owner}'s site, and lists this page.")
        check_page(case, answer.record)
        return
    case.candidates.append(listed)
    if answer.problem:
        case.add_unanswered(Field.URL, answer)
    else:
        case.add_doubt(Field.URL, Reason.WEAK_MATCH, "The listed page is gone.")
