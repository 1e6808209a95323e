"""Many subjects in one search."""

from leadcheck.model.question import Answer, found
from leadcheck.sources.searching import search_together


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
