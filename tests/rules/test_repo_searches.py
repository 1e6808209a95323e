"""Leads that give a repo by its name: searches that were cut short, and tools that have no repo of their own."""

from datetime import date

import pytest

from leadcheck.model import Account, Claim, ClaimKind, FullText, Repo, Verdict, asks
from leadcheck.model.question import Answer, found
from leadcheck.model.repo_search import MostStarred
from leadcheck.rules.case import Context
from leadcheck.rules.routing import examine

KNOWN = Repo("doe/ZetaKit", stars=5000)
ACMES = Repo("acme/ZetaKit", stars=3, has_organisation_owner=True)
HOST = Repo("acme/server", stars=900, has_organisation_owner=True)
CUT = Answer(complete=False)
DOWN = Answer(problem="GitHub is down", complete=False)
NAMED = asks.REPO_NAME.about("ZetaKit")
NARROWED = asks.REPO_NAME.about("ZetaKit user:acme")
ACME = {asks.OWNER_NAME.about("Acme"): found(Account("acme", "", "", True))}
FOLDER = asks.REPO_FOLDER.about("acme/server/tools/zeta-kit")
INTRODUCED = "## ZetaKit\n\nSee [its guide](tools/zeta-kit/README.md)."


def judge(name, answers, kind=ClaimKind.REPO):
    """The finished case of a lead. Any question not in `answers` finds nothing."""
    inquiry = examine(Claim(name=name, kind=kind), Context(date(2025, 1, 1)))
    try:
        questions = next(inquiry)
        while True:
            questions = inquiry.send([answers.get(question, found()) for question in questions])
    except StopIteration as stop:
        return stop.value


def hosted(readme):
    return {
        asks.README_NAME.about("ZetaKit"): found(HOST),
        asks.README.about(HOST.full_name): found(FullText(readme)),
        FOLDER: Answer((FullText(""),)),
    }


@pytest.mark.parametrize(
    ("narrowed", "verdict"),
    [(found(ACMES), Verdict.VERIFIED), (found(), Verdict.REJECTED), (CUT, Verdict.REVIEW), (DOWN, Verdict.UNCHECKED)],
)
def test_a_cut_search_is_asked_again_under_the_owner(narrowed, verdict):
    answers = ACME | {NAMED: MostStarred((KNOWN,), complete=False), NARROWED: narrowed}
    assert judge("Acme ZetaKit", answers).verdict is verdict


def test_a_cut_search_rejects_no_owner_whose_account_is_unknown():
    assert judge("Acme ZetaKit", {NAMED: MostStarred((KNOWN,), complete=False)}).verdict is Verdict.REVIEW


@pytest.mark.parametrize(("kind", "verdict"), [(MostStarred, Verdict.VERIFIED), (Answer, Verdict.REVIEW)])
def test_the_only_holder_needs_every_well_known_repo(kind, verdict):
    assert judge("ZetaKit", {NAMED: kind((KNOWN,), complete=False)}).verdict is verdict


def test_a_repo_of_the_last_word_alone_does_not_pass():
    repo = Repo("doe/zeta", stars=5000)
    case = judge("Acme Zeta", {asks.REPO_NAME.about("Zeta"): found(repo)})
    assert (case.verdict, case.candidates) == (Verdict.REVIEW, [repo])


def test_what_may_be_a_unit_of_the_owner_is_for_review():
    repo = Repo("acme-vision/ZetaKit", stars=5000, has_organisation_owner=True)
    assert judge("Acme ZetaKit", {NAMED: found(repo)}).verdict is Verdict.REVIEW


@pytest.mark.parametrize("kind", [ClaimKind.REPO, ClaimKind.NONE])
def test_a_name_that_nothing_has_is_for_review_and_says_what_was_asked(kind):
    case = judge("ZetaKit", {}, kind)
    assert case.verdict is Verdict.REVIEW
    assert all(source in case.checks[0].detail for source in ("arXiv", "DBLP", "GitHub"))


@pytest.mark.parametrize(
    ("name", "readme", "more", "verdict"),
    [
        ("ZetaKit", INTRODUCED, {}, Verdict.VERIFIED),
        ("Acme ZetaKit", INTRODUCED, {}, Verdict.VERIFIED),
        ("ZetaKit", "[ZetaKit](./tools/zeta-kit) is a profiler.", {}, Verdict.VERIFIED),
        ("Globex ZetaKit", INTRODUCED, {}, Verdict.REVIEW),
        ("ZetaKit", INTRODUCED, {FOLDER: found()}, Verdict.REVIEW),
        ("ZetaKit", INTRODUCED, {FOLDER: DOWN}, Verdict.UNCHECKED),
        ("ZetaKit", "## ZetaKit\n\n[Home](https://github.com/doe/other/tree/main/zeta-kit)", {}, Verdict.REVIEW),
        ("ZetaKit", "We have an adapter for [ZetaKit](tools/zeta-kit).", {}, Verdict.REVIEW),
    ],
)
def test_a_tool_in_another_repo(name, readme, more, verdict):
    case = judge(name, hosted(readme) | more)
    assert case.verdict is verdict
    assert HOST in (case.record, *case.candidates)


def test_a_bare_name_is_shown_the_repo_that_introduces_it():
    case = judge("ZetaKit", hosted(INTRODUCED), ClaimKind.NONE)
    assert (case.verdict, case.candidates) == (Verdict.REVIEW, [HOST])
