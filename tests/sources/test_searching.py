"""Many subjects in one search."""

import pytest

from leadcheck.model.question import Answer, found
from leadcheck.sources.protocol import TooHeavy
from leadcheck.sources.searching import is_ranking_cut_off, search_together


def test_a_name_that_crowds_the_others_out_is_asked_for_alone():
    asked = []

    def search(group):
        asked.append(list(group))
        return Answer(("common",) * 9, complete=False) if "common" in group else found(*group)

    answers = search_together(["common", "rare", "rarer"], search, lambda subject, record: subject == record)
    assert asked == [["common", "rare", "rarer"], ["common"], ["rare", "rarer"]]
    assert [answer.complete for answer in answers.values()] == [False, True, True]


def test_a_cut_off_search_that_no_subject_crowded_is_halved():
    asked = []

    def search(group):
        asked.append("".join(group))
        return Answer(("other",), complete=False) if len(group) > 2 else found(*group)

    answers = search_together(list("abcd"), search, lambda subject, record: subject == record)
    assert asked == ["abcd", "ab", "cd"]
    assert answers == {subject: found(subject) for subject in "abcd"}


def test_a_settled_subject_is_not_searched_for_again():
    asked = []

    def search(group):
        asked.append("".join(group))
        return Answer(("a",), complete=False) if "a" in group else found()

    answers = search_together(list("ab"), search, concerns=str.__eq__, settles=str.__eq__)
    assert asked == ["ab", "b"]
    assert answers == {"a": Answer(("a",), complete=False), "b": found()}


def test_a_settled_subject_gets_a_whole_answer_where_that_costs_no_request():
    def search(group):
        return Answer(("a", *"c" * 9), complete=False) if "c" in group else found(*group)

    answers = search_together(list("abc"), search, str.__eq__, settles=lambda subject, _: subject == "a")
    assert answers["a"] == found("a")


def test_a_search_that_is_too_heavy_is_halved():
    def search(group):
        if "c" in group:
            raise TooHeavy("too slow")
        return found(*group)

    answers = search_together(list("abc"), search, str.__eq__)
    assert [answer.problem for answer in answers.values()] == ["", "", "too slow"]


@pytest.mark.parametrize(
    ("last_title", "total", "is_cut_off"),
    [("Sparse Zeta Routing II", 900, True), ("Sparse Zeta Routing II", 1, False), ("Routing in Harbours", 900, False)],
)
def test_a_ranking_is_cut_off_only_while_its_hits_are_close(last_title, total, is_cut_off):
    assert is_ranking_cut_off("Sparse Zeta Routing", [last_title], total) is is_cut_off
