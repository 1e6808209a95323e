"""What the user's cache does beyond any store: it is shared, bounded, and never the cause of a failure."""

import os
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import pytest

from leadcheck import limits
from leadcheck.engine import user_cache
from leadcheck.engine.user_cache import UserCache
from leadcheck.model.reply import Reply, StoredBatch
from leadcheck.settings import Settings
from leadcheck.workspace import clock


@pytest.fixture
def settings(tmp_path):
    return Settings(tmp_path, cache_dir="cache")


def answer(cache, subject, body=b"a reply"):
    reply = cache.keep(subject, Reply("https://service.example/", 200, body, "", clock.now().isoformat()))
    return cache.keep_batch(StoredBatch("ask", (subject,), {subject: reply}), [subject])


def answered(cache, *subjects):
    """The subjects whose batch and reply the cache serves."""
    batches = cache.batches_answering("ask", subjects)
    return sorted(each for number, own in batches.items() for each in own if cache.batch(number) and cache.find(each))


def remember(settings, subject, body=b"a reply"):
    with UserCache(settings) as cache:
        answer(cache, subject, body)
    return cache


def remembered(settings, *subjects, **options):
    with UserCache(settings, **options) as cache:
        return answered(cache, *subjects)


def test_runs_that_start_together_on_an_empty_cache_all_keep_their_replies(settings):
    subjects = list("abcdef")
    with ThreadPoolExecutor(len(subjects)) as pool:
        caches = list(pool.map(lambda subject: remember(settings, subject), subjects))
    assert [cache.problem for cache in caches] == [""] * len(subjects)
    assert remembered(settings, *subjects) == subjects


def test_an_open_run_holds_no_lock(settings, monkeypatch):
    monkeypatch.setattr(user_cache, "_BUSY_SECONDS", 0)
    with UserCache(settings) as waiting:
        answer(waiting, "a")
        assert answered(waiting, "a") == ["a"]
        assert not remember(settings, "b").problem
        assert answered(waiting, "b") == ["b"]


def test_only_what_is_fresh_is_served(settings, days_later):
    remember(settings, "a")
    assert remembered(settings, "a", refresh=True) == []
    days_later(2)
    assert (remembered(settings, "a"), remembered(settings, "a", max_age_days=1)) == (["a"], [])
    days_later(91)
    assert remembered(settings, "a") == []


def test_a_folder_that_cannot_be_made_leaves_the_replies_in_memory(settings):
    settings.shared_folder.write_text("a file")
    with UserCache(settings) as cache:
        answer(cache, "a")
        assert cache.problem
        assert answered(cache, "a") == ["a"]


def test_a_file_that_cannot_be_written_is_still_read(settings, monkeypatch):
    monkeypatch.setattr(user_cache, "_BUSY_SECONDS", 0)
    path = remember(settings, "a").path
    with closing(sqlite3.connect(path)) as other, UserCache(settings) as cache:
        other.execute("BEGIN IMMEDIATE")
        answer(cache, "b")
        assert (cache.problem, answered(cache, "a", "b")) == ("database is locked", ["a", "b"])


@pytest.mark.parametrize("intact_bytes", [0, 4096])
def test_a_damaged_file_is_replaced(settings, intact_bytes):
    path = remember(settings, "a").path
    data = path.read_bytes()
    path.write_bytes(data[:intact_bytes].ljust(len(data), b"\xff"))
    assert remembered(settings, "a") == []
    remember(settings, "b")
    assert remembered(settings, "a", "b") == ["b"]


def test_a_batch_with_a_damaged_reply_answers_nothing(settings):
    with closing(sqlite3.connect(remember(settings, "a").path)) as database, database:
        database.execute("UPDATE reply SET body = substr(body, 2)")
    with UserCache(settings) as cache:
        assert (cache.find("a"), cache.batch(1)) == (None, None)


def test_old_replies_and_those_beyond_the_size_are_deleted(settings, days_later, monkeypatch):
    ever = {"max_age_days": 10_000}
    remember(settings, "a")
    days_later(limits.CACHE_DAYS + 2)
    remember(settings, "b", os.urandom(600))
    assert remembered(settings, "a", "b", **ever) == ["b"]
    monkeypatch.setattr(limits, "CACHE_BYTES", 1000)
    days_later(limits.CACHE_DAYS + 3)
    remember(settings, "c", os.urandom(600))
    assert remembered(settings, "b", "c", **ever) == ["c"]


def test_replies_are_private_to_their_owner_and_to_runs_that_may_fetch_them(settings):
    path = remember(replace(settings, allow_private_urls=True), "a").path
    assert remembered(settings, "a") == []
    assert os.name == "nt" or path.stat().st_mode & 0o077 == 0
