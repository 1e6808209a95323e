"""A title is rejected only on whole answers."""

from datetime import date

import pytest

from leadcheck.model import Claim, Kind, Paper, Person, Role, Verdict, asks
from leadcheck.model.question import Answer, found
from leadcheck.rules.by_title import check_by_title
from leadcheck.rules.case import Case, Context

TITLE = "Sparse Quokka Routing at Very Large Scale"
AT_VENUE = Claim(title=TITLE, venue="ICML", year=2019, authors=("Jane Doe",), strict=True)
WITHOUT_VENUE = Claim(title=TITLE, year=2019, authors=("Jane Doe",), strict=True)


def listed(title=TITLE, author="Jane Doe", venue="ICML"):
    people = (Person.from_whole(author),)
    url = f"https://example.org/{venue}"
    return Paper(url, title, "DBLP", Kind.CONFERENCE, Role.INDEX, venue=venue, year=2019, people=people)


def verdict(claim, answers):
    """The verdict where each kind of question gets its entry in `answers`, and the rest find nothing."""
    case = Case(claim, Context(date(2026, 1, 1)))
    inquiry, sent = check_by_title(case), None
    while True:
        try:
            sent = [answers.get(question.ask, found()) for question in inquiry.send(sent)]
        except StopIteration:
            return case.verdict


@pytest.mark.parametrize(
    "hits",
    [(), (listed(TITLE.replace("Sparse", "Dense")),), (listed(author="Rita Roe"),), (listed(venue="KDD"),)],
    ids=["nothing", "a near title", "a namesake", "another version"],
)
@pytest.mark.parametrize(("complete", "expected"), [(True, Verdict.REJECTED), (False, Verdict.REVIEW)])
def test_what_dblp_gives_rejects_only_if_it_is_all(hits, complete, expected):
    assert verdict(AT_VENUE, {asks.DBLP_TITLE: Answer(hits, complete=complete)}) is expected


@pytest.mark.parametrize("kind", [asks.ARXIV_TITLE, asks.CROSSREF_SEARCH])
def test_another_index_that_is_cut_short_rejects_nothing(kind):
    assert verdict(WITHOUT_VENUE, {}) is Verdict.REJECTED
    assert verdict(WITHOUT_VENUE, {kind: Answer(complete=False)}) is Verdict.REVIEW


def test_near_titles_need_not_be_whole():
    assert verdict(AT_VENUE, {asks.DBLP_NEAR: Answer(complete=False)}) is Verdict.REJECTED


def test_a_title_that_was_crowded_out_is_found_at_its_venue():
    answers = {asks.DBLP_TITLE: Answer(complete=False), asks.DBLP_PROGRAMME: found(listed())}
    assert verdict(AT_VENUE, answers) is Verdict.VERIFIED


@pytest.mark.parametrize("claim", [AT_VENUE, WITHOUT_VENUE])
def test_nothing_is_rejected_while_dblp_is_down(claim):
    assert verdict(claim, {asks.DBLP_TITLE: Answer(problem="DBLP is down", complete=False)}) is Verdict.UNCHECKED


def test_a_namesake_elsewhere_rejects_nothing_while_dblp_is_down():
    answers = {
        asks.DBLP_TITLE: Answer(problem="DBLP is down", complete=False),
        asks.CROSSREF_SEARCH: found(listed(author="Rita Roe", venue="KDD")),
    }
    assert verdict(AT_VENUE, answers) is Verdict.UNCHECKED
