"""Claims that come close to a work: by a group, in a series, a book of the same title, a retracted paper."""

from dataclasses import replace
from datetime import date

import pytest

from leadcheck.engine.resolver import conclude
from leadcheck.model import Claim, ClaimKind, Field, FullText, Kind, Outcome, Page, Paper, Person, Role, Status, asks
from leadcheck.model.question import Answer, found
from leadcheck.rules.by_title import check_by_title
from leadcheck.rules.case import Case, Context
from leadcheck.rules.pages import check_page
from leadcheck.rules.pagination import check_pages
from leadcheck.rules.retractions import check_retraction

TITLE = "Zeta: Sparse Routing of Requests at Scale"
PREPRINT = Paper("a", TITLE, "arXiv", Kind.PREPRINT, arxiv="2001.00001", year=2020, people=(Person("Jane", "Doe"),))
DEPOSIT = replace(PREPRINT, url="b", source="Crossref", kind=Kind.CONFERENCE, arxiv="", doi="10.1000/z", venue="ICML")
LISTING = replace(DEPOSIT, source="DBLP", role=Role.INDEX)
DOWN = Answer(problem="it is down", complete=False)


def run(check, claim, answers, **found_so_far):
    """The case after one inquiry. Any kind of question not in `answers` finds nothing."""
    case = Case(claim, Context(date(2025, 1, 1)), **found_so_far)
    conclude(check(case), lambda question: answers.get(question.ask, found()))
    return case


@pytest.mark.parametrize(
    ("authors", "text", "verdict"),
    [
        (("Zeta Team",), found(), "verified"),
        (("OpenAI",), found(FullText("Jane Doe, OpenAI. Abstract")), "verified"),
        (("OpenAI",), found(FullText("Jane Doe, Acme. Abstract We beat OpenAI.")), "review"),
        (("Jane Doe", "Google"), found(), "review"),
        (("Bo Roe", "Zeta Team"), found(), "rejected"),
        (("OpenAI",), DOWN, "unchecked"),
    ],
)
def test_a_group_author_must_be_borne_out(authors, text, verdict):
    answers = {asks.DBLP_TITLE: found(PREPRINT), asks.ARXIV_TEXT: text}
    assert run(check_by_title, Claim(title=TITLE, authors=authors), answers).verdict == verdict


@pytest.mark.parametrize(
    ("venue", "year", "verdict"),
    [("PMLR", 2020, "verified"), ("PMLR", 2021, "review"), ("PMLR", 2015, "rejected"), ("LNCS", 2020, "review")],
)
def test_a_series_as_the_venue(venue, year, verdict):
    claim = Claim(title=TITLE, venue=venue, year=year)
    assert run(check_by_title, claim, {asks.DBLP_TITLE: found(LISTING)}).verdict == verdict


@pytest.mark.parametrize(("kind", "verdict"), [(ClaimKind.UNINDEXED, "review"), (ClaimKind.NONE, "rejected")])
def test_a_book_may_share_a_papers_title(kind, verdict):
    claim = Claim(title=TITLE, authors=("Bo Roe",), year=2016, kind=kind, strict=True)
    case = run(check_by_title, claim, {asks.DBLP_TITLE: found(LISTING)})
    assert (case.verdict, case.candidates) == (verdict, [LISTING])


def test_a_recent_title_waits_for_openreview():
    claim = Claim(title=TITLE, venue="ICLR", year=2025)
    assert run(check_by_title, claim, {asks.OPENREVIEW_TITLE: DOWN}).verdict == "unchecked"


def test_a_page_without_authors_is_doubted_for_its_authors():
    case = Case(Claim(authors=("Jane Doe",)), Context(date(2025, 1, 1)))
    check_page(case, Page(Paper(title="A post")))
    assert [check.field for check in case.checks] == [Field.AUTHORS]


@pytest.mark.parametrize(
    ("answers", "outcomes"),
    [
        ({asks.CROSSREF_DOI: found(DEPOSIT)}, []),
        ({asks.CROSSREF_DOI: found(replace(DEPOSIT, status=Status.RETRACTED))}, [Outcome.FAIL]),
        ({asks.CROSSREF_DOI: DOWN, asks.DOI_HANDLE: DOWN}, [Outcome.UNKNOWN]),
        (dict.fromkeys((asks.CROSSREF_DOI, asks.DOI_HANDLE), replace(DOWN, from_catalog=True)), [Outcome.INFO]),
    ],
)
@pytest.mark.parametrize("versions", [{"record": LISTING}, {"record": PREPRINT, "published": LISTING}])
def test_the_agency_is_asked_whether_a_listed_paper_was_retracted(answers, outcomes, versions):
    case = run(check_retraction, Claim(name="Zeta", venue="ICML"), answers, **versions)
    assert [check.outcome for check in case.checks] == outcomes


@pytest.mark.parametrize(("arxiv", "has_failed"), [("", False), (PREPRINT.arxiv, True)])
def test_a_withdrawn_preprint_counts_only_where_it_is_cited(arxiv, has_failed):
    withdrawn = replace(PREPRINT, status=Status.WITHDRAWN)
    case = run(check_retraction, Claim(arxiv=arxiv, venue="ICML"), {}, record=withdrawn, published=DEPOSIT)
    assert case.has_failed is has_failed


@pytest.mark.parametrize(
    ("claim", "outcome", "detail"),
    [
        (Claim(pages="770-8"), Outcome.PASS, "Crossref has pages 770-778, as claimed."),
        (Claim(pages="1-9"), Outcome.WARN, "The lead says pages 1-9; Crossref has pages 770-778."),
        (Claim(volume="3"), Outcome.INFO, "Not checked: volume 3. The record gives no volume."),
    ],
)
def test_pages_and_volume(claim, outcome, detail):
    answers = {asks.CROSSREF_DOI: found(replace(DEPOSIT, pages="770-778"))}
    (check,) = run(check_pages, claim, answers, record=LISTING).checks
    assert (check.field, check.outcome, check.detail) == (Field.PAGES, outcome, detail)
