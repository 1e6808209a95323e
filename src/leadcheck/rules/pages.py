"""Whether a web page is the one that a lead describes."""

from __future__ import annotations

from dataclasses import replace

from leadcheck.match import names, titles
from leadcheck.match.names import Strength
from leadcheck.match.titles import Fit
from leadcheck.match.uses import exact_uses
from leadcheck.model import Claim, Field, Page, Paper, Reason
from leadcheck.rules.case import Case
from leadcheck.rules.facts import compare_year_and_authors
from leadcheck.text.normalise import transliterate


def check_page(case: Case, page: Page) -> None:
    """Makes a page the lead's record, and checks the claimed title, venue, year and authors against it.

    Pages are retitled, walled and drawn by scripts, so a title that doesn't match is doubted, not rejected.
    """
    claim, declared = case.claim, page.declared
    case.record = page
    claimed_title = claim.title or claim.label
    if _is_titled_as_claimed(claim, page):
        case.add_pass(Field.TITLE, f"The page's title has “{claimed_title}”.", page.title)
    elif claim.name or claim.title:
        case.add_doubt(Field.TITLE, Reason.WEAK_MATCH, f"The page is titled “{page.title}”, not “{claimed_title}”.")

    if claim.venue:
        case.add_doubt(Field.VENUE, Reason.UNCONFIRMED_VENUE, f"The page does not show the work at {claim.venue}.")

    if claim.year and not declared.year:
        case.add_doubt(Field.YEAR, Reason.WEAK_MATCH, "The page does not state its year.")
    if claim.authors and not declared.authors:
        case.add_doubt(Field.AUTHORS, Reason.WEAK_MATCH, "The page does not state its authors.")
    stated = replace(claim, year=claim.year if declared.year else 0, authors=claim.authors if declared.authors else ())
    case.checks += compare_year_and_authors(stated, [declared])
    if case.has_failed and not case.candidates:
        case.candidates.append(declared)


def _is_titled_as_claimed(claim: Claim, page: Page) -> bool:
    if not claim.title:
        return all(is_page_about(name, page) for name in (claim.name, *claim.aliases))
    if any(titles.fit(claim.title, heading, strict=False) >= Fit.SHORTENED for heading in _headings(page)):
        return True
    # A PDF's title is only its first words, so the rest of its opening is searched too.
    return page.is_pdf and titles.key(claim.title) in titles.key(page.declared.abstract)


def is_page_about(name: str, page: Page) -> bool:
    """Whether one of a page's titles has the name, in that very version, as its subject."""
    return any(
        names.match_name(name, heading).strength >= Strength.LIKELY and exact_uses(name, transliterate(heading.title))
        for heading in _headings(page)
    )


def _headings(page: Page) -> list[Paper]:
    """Each of a page's titles, whole and in its parts, in the form that the matchers take."""
    page_titles = (page.title, *page.declared.other_titles)
    return [Paper(title=part) for title in page_titles for part in titles.page_parts(title)]
