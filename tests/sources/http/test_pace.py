"""The gap between requests."""

import threading

import pytest

from leadcheck.sources.http import pace


def test_two_runs_share_a_services_pace(tmp_path):
    class Recorder(threading.Event):
        def wait(self, timeout=None):
            waits.append(timeout)

    waits = []
    for _ in range(2):
        with pace.Pace(tmp_path, "arXiv", Recorder()).turn(1000):
            pass
    assert waits == [0, pytest.approx(1000, abs=100)]
