"""References that give no title, but a journal, a volume and a page.

Crossref ranks loose matches and lacks some journals, so a work that it does not show is left to a person.
"""

from __future__ import annotations

from leadcheck.match import authors, publication
from leadcheck.match.pagination import is_same_pages, is_same_volume
from leadcheck.model import Claim, Field, Paper, Reason, asks
from leadcheck.model.question import Inquiry, ask
from leadcheck.rules.case import Case
from leadcheck.rules.facts import check_year_and_authors

_AUTHORS_SEARCHED = 3


def is_cited_by_position(claim: Claim) -> bool:
    """Whether a reference names its work only by where it stands in a journal."""
    return claim.strict and not (claim.title or claim.locator) and all((claim.venue, claim.volume, claim.pages))


def check_by_position(case: Case) -> Inquiry[None]:
    """Finds the work that stands at the claimed volume and page, and checks the year and authors against it."""
    claim = case.claim
    position = f"{claim.venue} {claim.volume}, {claim.pages}"
    wording = " ".join([*claim.authors[:_AUTHORS_SEARCHED], position, str(claim.year or "")])
    answer = yield from ask(asks.CROSSREF_SEARCH, wording.strip())
    if answer.problem:
        case.add_unanswered(Field.VENUE, answer)
        return
    in_volume = [paper for paper in answer.records if _is_in_volume(claim, paper)]
    at_page = [paper for paper in in_volume if _starts_at(claim.pages, paper)]
    # Short pieces share a page, and some journals number each issue's pages anew. So the authors must show the work.
    work = next((paper for paper in at_page if authors.overlap(claim.authors, paper.authors)), None)
    if work:
        case.record = work
        case.add_pass(Field.VENUE, f"{work.source} has a work at {position}.", work.title)
        case.checks += [publication.check_year(claim, [work])] if claim.year else []
        yield from check_year_and_authors(case, [work], missing=[])
    elif at_page:
        case.candidates += at_page
        detail = f"At {position}, Crossref has {at_page[0].describe()}, and nothing shows that to be by these authors."
        case.add_doubt(Field.AUTHORS, Reason.WEAK_MATCH, detail)
    else:
        case.candidates += [paper for paper in in_volume if authors.overlap(claim.authors, paper.authors)]
        detail = f"Crossref's search shows no work at {position}; but with no title or DOI it may have missed it."
        case.add_doubt(Field.VENUE, Reason.NOT_INDEXED, detail)


def _is_in_volume(claim: Claim, paper: Paper) -> bool:
    """Whether a work is in the claimed volume. A journal's "J." may have been read as the last author's initial."""
    journals = (claim.venue, f"J. {claim.venue}") if claim.is_guess(Field.VENUE) else (claim.venue,)
    is_in_journal = any(publication.is_at(journal, paper) for journal in journals)
    return is_in_journal and bool(paper.volume) and is_same_volume(claim.volume, paper.volume)


def _starts_at(pages: str, paper: Paper) -> bool:
    """Whether a work has this first page. A journal that numbers its articles instead ends their DOIs in the number."""
    first = pages.replace("–", "-").partition("-")[0]
    if paper.pages:
        return is_same_pages(first, paper.pages)
    return paper.doi.replace("/", ".").endswith(f".{first.lower()}")
