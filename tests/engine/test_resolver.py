"""The threaded resolver, with made-up inquiries and a fake in place of the services."""

import threading

import pytest

from leadcheck.engine.resolver import Conclusion, Resolver, conclude
from leadcheck.model import asks
from leadcheck.model.question import found

DEADLOCK_SECONDS = 30  # only a failing test waits this long


class FakeServices:
    """Answers each subject with itself in capitals. A hook for a kind of question runs first, in the worker."""

    def __init__(self, hooks=None):
        self.known = {}
        self.calls = []
        self._hooks = hooks or {}

    def answer(self, kind, subjects):
        self.calls.append((kind, subjects))
        if kind in self._hooks:
            self._hooks[kind]()
        return {subject: found(subject.upper()) for subject in subjects}


def asking(*rounds):
    """An inquiry that asks each round of questions in turn, and concludes with every record that it got."""
    records = []
    for questions in rounds:
        answers = yield questions
        records += [answer.record for answer in answers]
    return records


def run(services, *inquiries, progress=None):
    conclusions = Resolver(services, progress).run(dict(enumerate(inquiries)))
    return [conclusions[place].value for place in range(len(inquiries))]


def ids(subjects):
    return [asks.ARXIV_ID.about(subject) for subject in subjects]


def test_the_questions_of_many_inquiries_go_in_one_sorted_batch():
    services = FakeServices()
    assert run(services, asking(ids("c")), asking(ids("ba")), asking(ids("d"))) == [["C"], ["B", "A"], ["D"]]
    assert services.calls == [(asks.ARXIV_ID, ["a", "b", "c", "d"])]


def test_the_questions_that_one_batch_raises_share_the_next():
    services = FakeServices()
    assert run(services, asking(ids("a"), ids("y")), asking(ids("b"), ids("x"))) == [["A", "Y"], ["B", "X"]]
    assert [subjects for _, subjects in services.calls] == [["a", "b"], ["x", "y"]]


def test_a_shared_question_is_asked_once():
    services = FakeServices()
    values = run(services, asking(ids("aa")), asking(ids("a")), asking(ids("b"), ids("a")))
    assert values == [["A", "A"], ["A"], ["B", "A"]]
    assert run(services, asking(ids("ab"))) == [["A", "B"]]
    assert services.calls == [(asks.ARXIV_ID, ["a", "b"])]


def test_a_question_that_is_already_under_way_is_not_sent_again():
    asked_again = threading.Event()

    def late():
        yield [asks.REPO.about("r")]
        asked_again.set()
        return (yield from asking(ids("a")))

    def wait():
        assert asked_again.wait(DEADLOCK_SECONDS)

    services = FakeServices({asks.ARXIV_ID: wait})
    assert run(services, asking(ids("a")), late()) == [["A"], ["A"]]
    assert services.calls.count((asks.ARXIV_ID, ["a"])) == 1


def test_a_service_takes_its_kinds_in_the_order_that_asks_lists_them():
    kinds = [asks.ARXIV_ID, asks.ARXIV_TITLE, asks.ARXIV_NAME, asks.ARXIV_TEXT]
    services = FakeServices()
    run(services, *(asking([kind.about("a")]) for kind in reversed(kinds)))
    assert [kind for kind, _ in services.calls] == kinds


def test_an_early_answer_adds_to_a_later_kinds_batch():
    services = FakeServices()
    run(services, asking([asks.ARXIV_NAME.about("x")]), asking(ids("a"), [asks.ARXIV_NAME.about("y")]))
    assert services.calls == [(asks.ARXIV_ID, ["a"]), (asks.ARXIV_NAME, ["x", "y"])]


def test_services_are_asked_side_by_side():
    kinds = [asks.ARXIV_ID, asks.CROSSREF_DOI, asks.REPO]
    all_under_way = threading.Barrier(len(kinds), timeout=DEADLOCK_SECONDS)
    services = FakeServices(dict.fromkeys(kinds, all_under_way.wait))
    assert run(services, asking([kind.about("a") for kind in kinds])) == [["A", "A", "A"]]


def test_an_inquiry_concludes_while_anothers_service_hangs():
    released, reports = threading.Event(), []

    def progress(done, total, busy):
        reports.append((done, total, busy))
        if done:
            released.set()

    services = FakeServices({asks.ARXIV_ID: lambda: released.wait(DEADLOCK_SECONDS)})
    run(services, asking(ids("a")), asking([asks.REPO.about("r")]), progress=progress)
    assert reports == [(0, 2, ["GitHub", "arXiv"]), (1, 2, ["arXiv"])]


@pytest.mark.parametrize("error", [ValueError("a bug in a source"), SystemExit(3)])
def test_an_exception_in_a_worker_reaches_the_caller_without_waiting_for_the_others(error):
    released, timed_out = threading.Event(), threading.Event()

    def fail():
        raise error

    def hang():
        if not released.wait(DEADLOCK_SECONDS):
            timed_out.set()

    services = FakeServices({asks.REPO: fail, asks.ARXIV_ID: hang})
    with pytest.raises(type(error)) as raised:
        run(services, asking(ids("a")), asking([asks.REPO.about("r")]))
    released.set()
    assert raised.value is error
    assert not timed_out.is_set()


def test_inquiries_run_in_the_calling_thread():
    def inquiry():
        yield ids("a")
        return threading.current_thread()

    assert run(FakeServices(), inquiry()) == [threading.current_thread()]


def test_an_inquiry_that_asks_nothing_needs_no_service():
    services = FakeServices()
    assert run(services, asking(), asking([])) == [[], []]
    assert services.calls == []


def test_a_conclusion_holds_every_answer_in_order_with_or_without_threads():
    expected = Conclusion(["B", "A", "C"], [found("B"), found("A"), found("C")])
    assert Resolver(FakeServices()).run({"key": asking(ids("ba"), ids("c"))}) == {"key": expected}
    assert conclude(asking(ids("ba"), ids("c")), lambda question: found(question.subject.upper())) == expected


def test_what_is_concluded_is_told_while_another_service_keeps_the_run_waiting():
    told, was_told = [], threading.Event()

    def on_concluded(conclusions):
        told.append({key: each.value for key, each in conclusions.items()})
        was_told.set()

    services = FakeServices({asks.REPO: lambda: was_told.wait(DEADLOCK_SECONDS)})
    inquiries = {"quick": asking(ids("a")), "slow": asking([asks.REPO.about("b")])}
    conclusions = Resolver(services, on_concluded=on_concluded).run(inquiries)
    assert told == [{"quick": ["A"]}]
    assert conclusions["slow"].value == ["B"]
