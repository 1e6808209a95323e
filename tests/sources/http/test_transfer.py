"""The bounds on one exchange."""

import gzip

import httpx
import pytest
from world import answering

from leadcheck import limits


@pytest.mark.parametrize(
    ("response", "problem"),
    [
        (answering(302, Location="https://outside.example/a"), "redirected more than"),
        (lambda _: httpx.Response(200, stream=httpx.ByteStream(b"x" * 2001)), "more than the limit"),
        (
            lambda _: httpx.Response(
                200, stream=httpx.ByteStream(gzip.compress(b"x" * 10**6)), headers={"Content-Encoding": "gzip"}
            ),
            "more than the limit",
        ),
    ],
)
def test_endless_and_huge_replies_are_refused(project, world, monkeypatch, response, problem):
    monkeypatch.setattr(limits, "REPLY_BYTES", 2000)
    world.pages["https://outside.example/a"] = response
    assert problem in project.judge("Zeta — https://outside.example/a")["checks"][0]["detail"]
