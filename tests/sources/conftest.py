import json

import pytest

from leadcheck.model.reply import Reply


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
