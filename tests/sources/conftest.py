import json
from contextlib import closing, nullcontext

import pytest

from leadcheck.model.reply import Reply
from leadcheck.settings import Settings
from leadcheck.sources.fetchers import LiveFetcher
from leadcheck.sources.http.gateway import Gateway
from leadcheck.sources.http.pace import Pace


class NoCache:
    def find(self, request_key):
        return None

    def keep(self, request_key, reply):
        return reply


@pytest.fixture
def waits(monkeypatch):
    """The seconds that the gateway would have waited before each retry."""
    seconds = []
    monkeypatch.setattr(Gateway, "_sleep", lambda _, wait: seconds.append(wait))
    return seconds


@pytest.fixture
def gaps(monkeypatch):
    """The seconds that each request would have kept from the one before it."""
    seconds = []
    monkeypatch.setattr(Pace, "turn", lambda _, gap: nullcontext(seconds.append(gap)))
    return seconds


@pytest.fixture
def live_fetcher(world, waits, gaps, tmp_path):
    """Fetches from the mock services at the real pace, whose waits are noted and skipped."""
    with closing(Gateway(Settings(tmp_path, pace=1, cache_dir="cache"))) as gateway:
        yield LiveFetcher(gateway, NoCache())


@pytest.fixture
def only_once():
    """Makes a fault of `world` strike the first request alone."""

    def limited(fault):
        remaining = [fault]
        return lambda request: remaining.pop()(request) if remaining else None

    return limited


@pytest.fixture
def json_reply():
    return lambda content: Reply("https://service.example/", 200, json.dumps(content).encode())
