"""Verdicts are shown as they are settled."""

import threading

import pytest

from leadcheck.cli import waiting

DEADLOCK_SECONDS = 30  # only a failing test waits this long
LEADS = ("vLLM — 2309.06180", "Tool — https://github.com/vllm-project/vllm")


@pytest.fixture
def slow_github(world, monkeypatch):
    """GitHub answers only once some verified lead has been shown."""
    was_shown, show = threading.Event(), waiting._show_verdicts

    def show_and_release(results):
        show(results)
        if any(result.verdict == "verified" for result in results.values()):
            was_shown.set()

    def hold(request):
        assert was_shown.wait(DEADLOCK_SECONDS)

    monkeypatch.setattr(waiting, "_show_verdicts", show_and_release)
    monkeypatch.setenv("LEADCHECK_PACE", "0.001")
    return lambda: world.faults.update(github=hold)


def test_a_slow_service_hides_no_verdict_that_is_known(project, slow_github):
    project.leads(*LEADS)
    slow_github()
    done = project.run("verify", "--format", "json")
    assert done.err.splitlines()[0] == "verified: vLLM"
    assert len(done.json["leads"]) == 2


def test_a_verdict_that_a_person_has_overruled_is_not_shown_early(project, slow_github):
    project.leads("KIVI — 2305.05920", *LEADS)
    project.verify()
    project.run("accept", "KIVI", "--why", "seen")
    slow_github()
    assert "KIVI" not in project.run("verify", "--refresh").err
