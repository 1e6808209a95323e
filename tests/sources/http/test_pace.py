"""The gap between requests, and what runs share of it. The clocks are the test's own, so nothing sleeps."""

import subprocess
import sys
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from types import SimpleNamespace

import pytest
from filelock import FileLock, Timeout
from world import FAULTS, answering

from leadcheck.engine.memory import MemoryStore
from leadcheck.settings import Settings
from leadcheck.sources.http import failures, last_request, pace, turns
from leadcheck.sources.http.gateway import Gateway
from leadcheck.sources.protocol import Request, Service, Unreachable, expect
from leadcheck.sources.secrets import Secret
from leadcheck.workspace import cancellation

SERVICE = Service("Example", spacing=3, secret=Secret("EXAMPLE_API_KEY", header="Authorization"))


@pytest.fixture(autouse=True)
def clocks(monkeypatch):
    """Both clocks, which only sleeping moves, and the seconds slept."""
    clocks = SimpleNamespace(wall=1e9, steady=5000.0, slept=[], tick=0)

    def monotonic():
        clocks.steady += clocks.tick
        return clocks.steady

    def sleep(seconds, _=None):
        if seconds:
            clocks.slept.append(seconds)
        clocks.wall += seconds
        clocks.steady += seconds

    clocks.sleep = sleep
    for module in (pace, last_request):
        monkeypatch.setattr(module, "time", SimpleNamespace(time=lambda: clocks.wall, monotonic=monotonic))
    monkeypatch.setattr(cancellation, "sleep", sleep)
    monkeypatch.setattr(last_request, "_remembered", {})
    return clocks


def new_run(folder, stopping=None):
    return pace.Pace(folder, "arXiv", stopping or threading.Event())


def in_new_process(folder):
    """Takes one turn, knowing only what the files say."""
    last_request._remembered.clear()
    with new_run(folder).turn(3):
        pass


@pytest.fixture
def call(world, tmp_path):
    """Makes one request in a run of its own, and gives its problem or ""."""

    def call():
        last_request._remembered.clear()
        with closing(Gateway(Settings(tmp_path, pace=1, cache_dir="cache"))) as gateway:
            try:
                gateway.fetch(Request(SERVICE, "https://service.example/"), expect, MemoryStore())
            except Unreachable as failure:
                return str(failure)
        return ""

    return call


def test_two_runs_share_a_services_pace(tmp_path, clocks):
    in_new_process(tmp_path)
    clocks.sleep(1)
    in_new_process(tmp_path)
    assert clocks.slept == [1, 2]


@pytest.mark.parametrize(
    ("wall", "steady", "slept"),
    [(3600, 1, [2]), (-3600, 1, [2]), (3600, -4000, []), (-3600, -4000, [3])],
    ids=["set forward", "set back", "restarted", "restarted and set back"],
)
def test_a_changed_clock_neither_skips_the_gap_nor_lengthens_it(tmp_path, clocks, wall, steady, slept):
    in_new_process(tmp_path)
    clocks.wall += wall
    clocks.steady += steady
    in_new_process(tmp_path)
    assert clocks.slept == slept


@pytest.mark.parametrize("content", [b"", b'{"wall', b"[]", b"\xff", b"12.5", b'{"hold": "long"}'])
def test_a_damaged_file_costs_one_gap(tmp_path, clocks, content):
    in_new_process(tmp_path)
    (tmp_path / "pace" / "arXiv.json").write_bytes(content)
    in_new_process(tmp_path)
    assert clocks.slept == [3]


def test_processes_whose_cache_cannot_be_written_meet_in_the_temporary_folder(tmp_path, clocks, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    (tmp_path / "file").touch()
    for _ in range(2):
        in_new_process(tmp_path / "file" / "cache")
    assert clocks.slept == [3]


def test_with_nothing_to_write_to_the_runs_of_one_process_still_share(tmp_path, clocks, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "file"))
    for _ in range(2):
        with new_run(tmp_path / "file").turn(3):
            pass
    assert clocks.slept == [3]


def test_threads_go_one_at_a_time_in_the_order_in_which_they_came(tmp_path, clocks):
    order, queued = [], threading.Semaphore(0)

    class Queued(threading.Event):
        has_told = False

        def is_set(self):
            if not self.has_told:
                self.has_told = True
                queued.release()
            return False

    def ask(number):
        with new_run(tmp_path, Queued()).turn(3):
            order.append(number)

    with ThreadPoolExecutor(5) as pool, new_run(tmp_path).turn(3):
        for number in range(5):
            pool.submit(ask, number)
            queued.acquire()
        assert not order
    assert (order, clocks.slept, turns._queues) == ([0, 1, 2, 3, 4], [3] * 5, {})


def test_a_run_that_stops_leaves_the_queue_and_sends_nothing(tmp_path):
    stopping = threading.Event()
    stopping.set()
    with new_run(tmp_path).turn(3), pytest.raises(Unreachable, match="stopped"), new_run(tmp_path, stopping).turn(3):
        pytest.fail("it got a turn")
    assert not turns._queues


def test_a_waiting_process_is_next_in_line(tmp_path):
    def is_next_in_line_taken():
        with pytest.raises(Timeout):
            FileLock(tmp_path / "arXiv.next").acquire(timeout=0)
        busy.release()
        return True

    busy = FileLock(tmp_path / "arXiv.lock")
    busy.acquire()
    with turns.among_processes(tmp_path / "arXiv", is_next_in_line_taken):
        assert not busy.is_locked
        with FileLock(tmp_path / "arXiv.next", timeout=0), pytest.raises(Timeout):
            busy.acquire(timeout=0)


@pytest.fixture
def holder(tmp_path):
    """Another process, which has arXiv's turn and never ends it."""
    code = "import sys, filelock; lock = filelock.FileLock(sys.argv[1]); lock.acquire(); print(flush=True); input()"
    (tmp_path / "pace").mkdir()
    command = [sys.executable, "-c", code, str(tmp_path / "pace" / "arXiv.lock")]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        yield process
        process.kill()


def test_a_killed_process_holds_nobody_up(tmp_path, holder):
    holder.kill()
    holder.wait()
    with new_run(tmp_path).turn(3), pytest.raises(Timeout):
        FileLock(tmp_path / "pace" / "arXiv.lock").acquire(timeout=0)


def test_a_suspended_process_is_waited_for_once_and_the_gap_is_still_kept(tmp_path, holder, clocks):
    run, start, clocks.tick = new_run(tmp_path), clocks.steady, 5
    with run.turn(3):
        assert clocks.steady - start > pace.STALL_SECONDS
        clocks.tick = 0
        run.mark_sent()
    with run.turn(3):
        assert clocks.slept == [3]


def test_another_run_sits_out_a_retry_after(call, world, clocks, monkeypatch):
    world.faults["service.example"] = answering(429, Retry_After="40")
    with monkeypatch.context() as patch:
        patch.setattr("leadcheck.sources.http.gateway.TRIES", 1)
        assert "limiting" in call()
    world.faults["service.example"] = answering(200)
    assert (call(), clocks.slept) == ("", [40])


def test_another_run_keeps_an_announced_rate(call, world, clocks):
    world.faults["service.example"] = answering(200, X_Rate_Limit_Limit="1", X_Rate_Limit_Interval="8s")
    assert (call(), call(), clocks.slept) == ("", "", [8])


@pytest.mark.parametrize("clock_change", [0, -4000])
def test_a_long_limit_fails_other_runs_at_once_and_ends(call, world, clocks, clock_change):
    world.faults["service.example"] = answering(429, Retry_After="40000")
    problem = call()
    world.faults["service.example"] = answering(200)
    clocks.wall += clock_change
    clocks.steady += clock_change
    assert "until" in problem
    assert (call(), clocks.slept, len(world.asked("service.example"))) == (problem, [], 1)
    clocks.sleep(failures.LONGEST_REFUSAL)
    assert call() == ""


def test_a_limit_on_callers_without_a_key_does_not_bind_one_with_a_key(call, world, monkeypatch):
    world.faults["service.example"] = answering(429, Retry_After="40000")
    assert call()
    world.faults["service.example"] = answering(200)
    monkeypatch.setenv("EXAMPLE_API_KEY", "a-key-for-the-test")
    assert call() == ""


@pytest.mark.parametrize("fault", ["down", "503", "403"])
def test_the_next_run_asks_a_service_that_was_down(call, world, fault):
    world.faults["service.example"] = FAULTS[fault]
    assert call()
    world.faults["service.example"] = answering(200)
    assert call() == ""
