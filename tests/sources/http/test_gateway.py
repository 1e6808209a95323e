"""Retries, and giving up on a service."""

import threading

import httpx
import pytest
from world import FAULTS, answering

from leadcheck.sources.http import failures, gateway


def test_retry_after_is_honoured_and_scaled_by_the_pace(project, world, monkeypatch, only_once):
    waits = []
    monkeypatch.setenv("LEADCHECK_PACE", "0.001")
    monkeypatch.setattr(gateway.Gateway, "_sleep", lambda _, seconds: waits.append(seconds))
    world.faults["arxiv"] = only_once(answering(429, Retry_After="30"))
    assert project.judge("KIVI — 2402.02750")["record"]["source"] == "arXiv"
    assert waits == [pytest.approx(0.03)]


@pytest.mark.parametrize(("fault", "most"), [("down", 2), ("503", failures.GIVE_UP_WEIGHT), ("403", 1)])
def test_a_dead_service_is_given_up_for_the_run(project, world, fault, most):
    world.faults["arxiv"] = FAULTS[fault]
    project.leads(*(f"Zeta{n} — 2301.{n:05}" for n in range(1, 700)))
    done = project.run("verify")
    assert len(world.asked("arxiv")) == most
    assert done.err.count("arXiv") == 1


def test_a_hanging_service_does_not_hold_up_the_others(project, world):
    answered = threading.Event()
    world.faults["github"] = lambda _: answered.set()
    world.faults["arxiv"] = lambda _: None if answered.wait(20) else pytest.fail("GitHub waited for arXiv")
    project.leads("KIVI — 2402.02750", "DeepEP — official repo")
    assert [lead["verdict"] for lead in project.verify()] == ["verified", "verified"]


def test_an_untrusted_certificate_is_named_in_place_of_no_network(project, world):
    def untrusted(request):
        raise httpx.ConnectError("[SSL: CERTIFICATE_VERIFY_FAILED]", request=request)

    world.faults[""] = untrusted
    project.leads("KIVI — 2402.02750")
    warnings = project.run("verify").err
    assert "SSL_CERT_FILE" in warnings
    assert "No network" not in warnings
