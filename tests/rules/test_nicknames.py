"""The steps of `check_name`: each is taken only where the cheaper ones did not settle the name."""

from dataclasses import replace
from datetime import date

import pytest

from leadcheck.model import Claim, FullText, Kind, Paper, Repo, Verdict, asks
from leadcheck.model.question import Answer, found
from leadcheck.rules.case import Case, Context
from leadcheck.rules.nicknames import check_name

CITED = Paper("cited", "Sparse Routing at Scale", "arXiv", Kind.PREPRINT, arxiv="2401.00001", version=2)
OWNER = Paper("owner", "QuokkaNet: Counting Marsupials", "arXiv", Kind.PREPRINT, arxiv="2105.55555")
TITLES = [asks.ARXIV_NAME, asks.DBLP_NAME]
VERSIONS = [*TITLES, asks.ARXIV_MENTION, asks.ARXIV_VERSION]


def run(name, record, answers):
    """The verdict on a name, and the kinds of question asked for it. Any kind not in `answers` finds nothing."""
    case = Case(Claim(name=name), Context(date(2025, 1, 1)))
    inquiry, asked = check_name(case, name, record), []
    try:
        questions = next(inquiry)
        while True:
            asked += [question.ask for question in questions]
            questions = inquiry.send([answers.get(question.ask, found()) for question in questions])
    except StopIteration:
        return case.verdict, asked


@pytest.mark.parametrize(
    ("answers", "verdict", "asked"),
    [
        ({asks.ARXIV_NAME: found(OWNER)}, Verdict.REJECTED, TITLES),
        ({asks.ARXIV_VERSION: found(replace(CITED, title="QuokkaNet: Sparse Routing"))}, Verdict.VERIFIED, VERSIONS),
        ({asks.ARXIV_VERSION: Answer(problem="arXiv is down")}, Verdict.UNCHECKED, VERSIONS),
        (
            {asks.ARXIV_TEXT: found(FullText("We call our router QuokkaNet."))},
            Verdict.VERIFIED,
            [*VERSIONS, asks.ARXIV_TEXT],
        ),
        ({}, Verdict.REVIEW, [*VERSIONS, asks.ARXIV_TEXT, asks.REPO_NAME]),
    ],
)
def test_no_more_is_asked_than_it_takes(answers, verdict, asked):
    assert run("QuokkaNet", CITED, answers) == (verdict, asked)


@pytest.mark.parametrize("name", ["QuokkaNet", "Acme QuokkaNet", "Acme's QuokkaNet", "QuokkaNet-7B"])
def test_a_name_that_the_record_shows_costs_no_question(name):
    record = replace(OWNER, abstract="It has 7 billion weights. Code: https://github.com/acme/counting")
    assert run(name, record, {}) == (Verdict.VERIFIED, [])


@pytest.mark.parametrize("size", ["17B", "2.7B", "7 million"])
def test_another_size_is_no_proof(size):
    verdict, _ = run("QuokkaNet-7B", replace(OWNER, abstract=f"It has {size} weights."), {})
    assert verdict is not Verdict.VERIFIED


@pytest.mark.parametrize("ask", [asks.REPO_NAME, asks.README])
def test_a_name_waits_for_github(ask):
    answers = {asks.REPO_NAME: found(Repo("acme/QuokkaNet")), ask: Answer(problem="GitHub is down")}
    assert run("QuokkaNet", CITED, answers)[0] is Verdict.UNCHECKED


@pytest.mark.parametrize(
    ("answers", "verdict"),
    [
        ({}, Verdict.REVIEW),
        ({asks.ARXIV_TEXT: found(FullText("A sparse route is short."))}, Verdict.REVIEW),
        ({asks.ARXIV_TEXT: found(FullText("Table 2 has the results of SparseRoute."))}, Verdict.VERIFIED),
        ({asks.README: found(FullText("# SparseRoute"))}, Verdict.VERIFIED),
        ({asks.ARXIV_TEXT: Answer(problem="arXiv is down")}, Verdict.UNCHECKED),
    ],
)
def test_a_blend_of_the_title_must_be_spelled_by_its_authors(answers, verdict):
    record = replace(CITED, abstract="Code: https://github.com/acme/routing")
    assert run("SparseRoute", record, answers)[0] is verdict


@pytest.mark.parametrize("name", ["SparseRoute++", "SparseRoute+", "SparseRoute v2", "SparseRoute (v2)"])
def test_a_later_version_is_not_the_first(name):
    assert run(name, replace(CITED, abstract="We present SparseRoute."), {})[0] is Verdict.REVIEW
