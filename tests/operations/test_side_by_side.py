"""Operations in threads and beside a `verify`: none holds a lock over the network, or sees half a state."""

import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import drawn_pdfs
import httpx
import pytest
from filelock import FileLock

from leadcheck.errors import LeadcheckError
from leadcheck.ledger import committed, whole_state
from leadcheck.ledger.database import connect
from leadcheck.ledger.location import LOCAL_FOLDER
from leadcheck.operations import check, export, passages, references, verification
from leadcheck.operations.things import Things
from leadcheck.settings import load_settings
from leadcheck.workspace.cancellation import Cancelled, cancellable

GUARD = 60  # seconds, only so that a deadlock fails the test


def checked(settings, thing="KVQuant — 2401.18079"):
    files = check.read(settings, Things.of([thing], settings.root))
    return [item.result.verdict for item in check.check_files(settings, files).status.items]


def chapter_checked(settings):
    chapters = references.chapters_at(settings, [settings.root / "chapter.md"])
    return check.check_chapters(settings, chapters, Things()).has_passed


def passages_found(settings):
    return passages.find_passages(settings, "fastserve", ["a scheduler that preempts"]).results[0][1]


def exported(settings):
    return export.export(settings, references.load(settings), offline=False).works


FETCHING = [checked, chapter_checked, passages_found, exported]


@pytest.fixture
def settings(project):
    project.leads("FastServe — 2305.05920")
    project.write("chapter.md", "[FastServe](https://arxiv.org/abs/2305.05920) preempts.\n")
    project.verify()
    return load_settings(project.root)


@contextmanager
def kept_waiting(world, operation, *arguments):
    """Runs an operation in another thread, whose first request gets no reply until the block ends."""
    first, is_waiting, may_reply = threading.Lock(), threading.Event(), threading.Event()

    def hang(_):
        if first.acquire(blocking=False):
            is_waiting.set()
            assert may_reply.wait(GUARD)

    world.faults[""] = hang
    with ThreadPoolExecutor(1) as pool:
        future = pool.submit(operation, *arguments)
        try:
            assert is_waiting.wait(GUARD)
            yield future
        finally:
            may_reply.set()


@pytest.mark.parametrize("operation", FETCHING)
def test_no_lock_is_held_while_a_service_is_awaited(settings, world, operation):
    with (
        kept_waiting(world, operation, settings) as waiting,
        FileLock(settings.root / LOCAL_FOLDER / "lock", timeout=0),
    ):
        for path in (settings.root / LOCAL_FOLDER / "ledger.db", settings.shared_folder / "replies-1.db"):
            with closing(sqlite3.connect(path, timeout=0, isolation_level=None)) as database:
                database.execute("BEGIN EXCLUSIVE")
    assert waiting.result()


@pytest.mark.parametrize("operation", [*FETCHING, lambda settings: references.load(settings).items])
def test_an_operation_ends_while_a_verify_waits_for_a_service(project, settings, world, operation):
    project.leads("FastServe — 2305.05920", "KIVI — 2402.02750")
    with ThreadPoolExecutor(1) as pool, kept_waiting(world, verification.verify, settings) as verifying:
        assert pool.submit(operation, settings).result(GUARD)
        assert not verifying.done()
    assert [item.result.verdict for item in verifying.result().status.items] == ["verified"] * 2


@pytest.mark.parametrize("operation", FETCHING)
def test_a_cancelled_call_ends_before_its_reply_and_leaves_nothing_open(settings, world, operation, monkeypatch):
    cancel, clients, start = threading.Event(), [], httpx.Client.__init__
    monkeypatch.setattr(httpx.Client, "__init__", lambda self, **given: (clients.append(self), start(self, **given))[1])

    def call():
        with cancellable(cancel):
            operation(settings)

    before = set(threading.enumerate())
    with kept_waiting(world, call) as waiting:
        cancel.set()
        assert isinstance(waiting.exception(GUARD), Cancelled)
        sent = len(world.requests)
    for thread in set(threading.enumerate()) - before:
        thread.join(GUARD)
    assert set(threading.enumerate()) <= before
    assert clients and all(client.is_closed for client in clients)
    assert len(world.requests) == sent
    assert operation(settings)


def test_threads_read_pdfs_side_by_side(project, settings):
    entries = ["[1] KIVI. arXiv:2402.02750, 2024.", "[2] KVQuant. arXiv:2401.18079, 2024."]
    project.write("paper.pdf", drawn_pdfs.pdf(drawn_pdfs.heading(72) + drawn_pdfs.column(100, entries)))
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(checked, [settings] * 12, ["paper.pdf"] * 12)) == [["verified"] * 2] * 12


def test_readers_and_a_first_verify_may_all_find_the_database_empty(tmp_path):
    def tables(_):
        together.wait(GUARD)
        with connect(tmp_path) as engine, engine.connect() as connection:
            return connection.exec_driver_sql("SELECT count(*) FROM alembic_version").scalar()

    (tmp_path / LOCAL_FOLDER).mkdir()
    together = threading.Barrier(4)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(tables, range(4))) == [1] * 4


def verdicts(ledger):
    return [entry.effective.verdict for entry in ledger.all()]


def reject(project):
    assert not project.run("reject", "fastserve", "--why", "out of scope").status


def test_a_reader_that_comes_during_a_promotion_waits_for_its_last_file(project, settings, monkeypatch):
    write, locked, has_come, reads = committed.write_atomically, whole_state._locked, threading.Event(), []

    def read():
        try:
            return committed.read(project.root)
        finally:
            has_come.set()

    def write_and_let_read(path, data):
        write(path, data)
        if path == project.root / "verified/leads/a.jsonl":  # the lead is now in neither folder
            monkeypatch.setattr(whole_state, "_locked", lambda root: has_come.set() or locked(root))
            reads.append(pool.submit(read))
            assert has_come.wait(GUARD)

    monkeypatch.setattr(committed, "write_atomically", write_and_let_read)
    with ThreadPoolExecutor(1) as pool:
        reject(project)
    assert verdicts(reads[0].result()) == ["rejected"]


def test_a_reader_that_a_promotion_overtakes_reads_again(project, settings, monkeypatch):
    read_bytes = committed._read_bytes

    def read_and_promote(path):
        data = read_bytes(path)
        monkeypatch.setattr(committed, "_read_bytes", read_bytes)
        reject(project)
        return data

    monkeypatch.setattr(committed, "_read_bytes", read_and_promote)
    ledger = committed.read(project.root)
    assert (verdicts(ledger), ledger.repeated) == (["rejected"], set())


def test_a_promotion_that_was_cut_off_keeps_no_reader_out(project, settings):
    with pytest.raises(LeadcheckError), whole_state.being_written(project.root):
        raise LeadcheckError("the disk is full")
    assert verdicts(committed.read(project.root)) == ["verified"]
