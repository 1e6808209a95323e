"""Which questions are sent next. The time is passed in, so nothing here waits."""

import pytest

from leadcheck.engine.lanes import GATHERING_SECONDS, MOST_JOBS_AT_ONCE, Dispatch, Job, Lanes
from leadcheck.model import asks
from leadcheck.sources.arxiv_api import ARXIV, IDS_A_BATCH


def lanes_with(*questions):
    lanes = Lanes()
    for question in questions:
        lanes.add(question)
    return lanes


def test_a_busy_lane_gets_no_second_job():
    lanes = lanes_with(asks.ARXIV_ID.about("a"), asks.ARXIV_TITLE.about("b"))
    (first,) = lanes.dispatch(now=0).jobs
    assert lanes.dispatch(now=100) == Dispatch([], None)
    lanes.finish(first)
    assert lanes.dispatch(now=100).jobs == [Job("arXiv", asks.ARXIV_TITLE, ["b"])]


def test_each_host_on_the_web_has_a_lane_and_only_so_many_run_at_once():
    lanes = lanes_with(*(asks.PAGE.about(f"https://h{n}.example/{page}") for n in range(20) for page in "ab"))
    jobs = lanes.dispatch(now=0).jobs
    assert len(jobs) == MOST_JOBS_AT_ONCE
    assert jobs[0] == Job("h0.example", asks.PAGE, ["https://h0.example/a", "https://h0.example/b"])
    lanes.finish(jobs[0])
    assert [job.lane for job in lanes.dispatch(now=0).jobs] == [f"h{MOST_JOBS_AT_ONCE}.example"]


@pytest.fixture
def just_asked():
    """Lanes in which arXiv was asked at time 0, has answered, and has one more ID waiting."""
    lanes = lanes_with(asks.ARXIV_ID.about("first"))
    lanes.finish(*lanes.dispatch(now=0).jobs)
    lanes.add(asks.ARXIV_ID.about("second"))
    return lanes


def test_a_slow_service_is_held_back_while_another_may_add_to_its_batch(just_asked):
    just_asked.add(asks.REPO.about("lab/zeta"))
    assert just_asked.dispatch(now=1) == Dispatch([Job("GitHub", asks.REPO, ["lab/zeta"])], ARXIV.spacing - 1)
    just_asked.add(asks.ARXIV_ID.about("third"))
    assert just_asked.dispatch(now=ARXIV.spacing) == Dispatch([Job("arXiv", asks.ARXIV_ID, ["second", "third"])], None)


def test_it_is_not_held_back_when_no_other_service_is_busy(just_asked):
    assert just_asked.dispatch(now=1) == Dispatch([Job("arXiv", asks.ARXIV_ID, ["second"])], None)


def test_it_is_not_held_back_when_its_batch_is_full(just_asked):
    just_asked.add(asks.REPO.about("lab/zeta"))
    for number in range(IDS_A_BATCH - 1):
        just_asked.add(asks.ARXIV_ID.about(str(number)))
    assert [job.lane for job in just_asked.dispatch(now=1).jobs] == ["GitHub", "arXiv"]


def test_it_is_held_back_only_as_long_as_the_pace_says():
    lanes = Lanes(pace=0.5)
    lanes.add(asks.ARXIV_ID.about("first"))
    lanes.finish(*lanes.dispatch(now=0).jobs)
    lanes.add(asks.ARXIV_ID.about("second"))
    lanes.add(asks.REPO.about("lab/zeta"))
    assert lanes.dispatch(now=1).seconds_to_next == ARXIV.spacing / 2 - 1


def test_kinds_that_share_a_route_are_gathered_for_a_while_into_one_job():
    name, title = asks.DBLP_NAME.about("Zeta"), asks.DBLP_TITLE.about("A Fast Cache")
    lanes = lanes_with(name, asks.REPO.about("lab/zeta"))
    assert lanes.dispatch(now=0) == Dispatch([Job("GitHub", asks.REPO, ["lab/zeta"])], GATHERING_SECONDS)
    lanes.add(title)
    assert lanes.dispatch(now=1) == Dispatch([], GATHERING_SECONDS - 1)
    (job,) = lanes.dispatch(now=GATHERING_SECONDS).jobs
    assert [job.kind.about(subject) for subject in job.subjects] == [name, title]


def test_nothing_is_gathered_when_no_other_service_is_busy():
    assert len(lanes_with(asks.DBLP_NAME.about("Zeta")).dispatch(now=0).jobs) == 1
