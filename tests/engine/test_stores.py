"""What every store of replies must do. Each test runs on the memory store, the ledger's and the user's cache."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from leadcheck.engine.memory import MemoryStore
from leadcheck.engine.user_cache import UserCache
from leadcheck.ledger.archive import Archive
from leadcheck.ledger.store import open_ledger
from leadcheck.model.reply import Reply, StoredBatch
from leadcheck.settings import Settings

REPLY = Reply("https://service.example/a", 200, b"first", "text/plain", "2026-03-02T10:00:00+00:00")


@pytest.fixture
def database(tmp_path):
    with open_ledger(tmp_path) as ledger:
        yield ledger.engine


@pytest.fixture(params=["memory", "ledger", "user's cache"])
def store(request, tmp_path):
    if request.param == "user's cache":
        with UserCache(Settings(tmp_path, cache_dir="cache", max_age_days=36_500)) as cache:
            yield cache
    else:
        yield MemoryStore() if request.param == "memory" else Archive(request.getfixturevalue("database"))


def keep_batch(store, subjects, answered=None, ask="arxiv-id"):
    batch = StoredBatch(ask, tuple(subjects), {"key": store.keep("key", REPLY)})
    return store.keep_batch(batch, answered or subjects)


def test_an_empty_store_has_nothing(store):
    assert store.find("key") is None
    assert store.batches_answering("arxiv-id", ["a"]) == {}
    assert store.batch(0) is None
    assert store.batch(1) is None


def test_a_reply_comes_back_whole_with_its_id(store):
    kept = store.keep("key", REPLY)
    assert kept == replace(REPLY, id=1) == store.find("key")
    assert store.find("another key") is None


def test_the_latest_reply_is_served_and_a_batch_keeps_its_own(store):
    batch_id = keep_batch(store, ["a"])
    store.keep("key", replace(REPLY, body=b"second"))
    assert store.find("key").body == b"second"
    assert store.batch(batch_id).replies["key"].body == b"first"


@pytest.mark.parametrize(("status", "is_served"), [(200, True), (404, True), (410, True), (400, False), (500, False)])
def test_an_error_is_kept_for_its_batch_and_never_served(store, status, is_served):
    store.keep("key", REPLY)
    kept = store.keep("key", replace(REPLY, status=status))
    batch = StoredBatch("arxiv-id", ("b", "a"), {"key": kept})
    assert store.find("key") == (kept if is_served else None)
    assert store.batch(store.keep_batch(batch, ["a"])) == batch


def test_a_batch_answers_only_its_own_kind_and_its_answered_subjects(store):
    batch_id = keep_batch(store, ["a", "b", "c"], answered=["a", "c"])
    assert store.batches_answering("arxiv-id", ["a", "b", "z"]) == {batch_id: ["a"]}
    assert store.batches_answering("repo", ["a"]) == {}


def test_a_later_batch_takes_over_the_subjects_that_it_answered(store):
    earlier = keep_batch(store, ["a", "b"])
    later = keep_batch(store, ["a", "b"], answered=["b"])
    assert store.batches_answering("arxiv-id", ["a", "b"]) == {earlier: ["a"], later: ["b"]}


def test_thousands_of_subjects_can_be_looked_up_at_once(store):
    subjects = [f"{number:04}" for number in range(2001)]
    batch_id = keep_batch(store, subjects)
    assert sorted(store.batches_answering("arxiv-id", subjects)[batch_id]) == subjects


def test_threads_can_share_a_store(store):
    subjects = [str(number) for number in range(24)]
    with ThreadPoolExecutor(6) as pool:
        ids = list(pool.map(lambda subject: keep_batch(store, [subject]), subjects))
    assert store.batches_answering("arxiv-id", subjects) == {i: [s] for i, s in zip(ids, subjects, strict=True)}
    assert len({store.batch(batch_id).replies["key"].id for batch_id in ids}) == len(subjects)


@pytest.mark.parametrize(("fresh_since", "is_fresh"), [("2026-03-02", True), ("2026-03-03", False), (None, False)])
def test_the_ledger_serves_only_what_is_fresh_and_replays_everything(database, fresh_since, is_fresh):
    store = Archive(database, fresh_since)
    batch_id = keep_batch(store, ["a"])
    assert bool(store.find("key")) is is_fresh
    assert bool(store.batches_answering("arxiv-id", ["a"])) is is_fresh
    assert store.batch(batch_id).replies["key"].body == REPLY.body
