"""What each service's refusals mean, and requests that ask for too much."""

import httpx
import pytest
from world import answering

from leadcheck import limits
from leadcheck.sources.arxiv_api import ARXIV
from leadcheck.sources.fetchers import StoredFetcher
from leadcheck.sources.protocol import Request, Service, TooHeavy, Unreachable, json_of

ZETA = Service("Zeta", spacing=1)
ADDRESS = "https://zeta.example/api"


def failure_of(fetcher, service):
    with pytest.raises(Unreachable) as failure:
        fetcher.get(Request(service, ADDRESS), json_of)
    return failure.value.answer


def test_a_406_from_arxiv_is_waited_out_and_then_given_up(live_fetcher, world, waits):
    world.faults["zeta"] = answering(406)
    assert failure_of(live_fetcher, ARXIV).rate_limited
    assert failure_of(live_fetcher, ARXIV).rate_limited
    assert (waits, len(world.requests)) == ([20, 20], 3)


def test_a_406_from_another_host_is_no_throttle(live_fetcher, world, waits):
    world.faults["zeta"] = answering(406)
    assert not failure_of(live_fetcher, ZETA).rate_limited
    assert (waits, len(world.requests)) == ([], 1)


@pytest.mark.parametrize(
    ("status", "headers", "wait"), [(403, {}, 60), (429, {}, 60), (403, {"Retry-After": "45"}, 45)]
)
def test_a_secondary_limit_is_waited_out_once(live_fetcher, world, waits, status, headers, wait):
    message = {"message": "You have exceeded a secondary rate limit."}
    world.faults["zeta"] = lambda _: httpx.Response(status, json=message, headers=headers)
    assert failure_of(live_fetcher, ZETA).rate_limited
    assert waits == [wait]


def test_a_ratelimit_header_gives_the_wait(live_fetcher, world, waits):
    world.faults["zeta"] = lambda _: httpx.Response(429, headers={"RateLimit": '"api";r=0;t=33'})
    failure_of(live_fetcher, ZETA)
    assert set(waits) == {33}


def test_a_form_is_posted_and_is_part_of_the_key(live_fetcher, world):
    world.faults["zeta"] = answering(200, "{}")
    for text in ("a b", "c"):
        live_fetcher.get(Request(ZETA, ADDRESS, form={"query": text}), json_of)
    assert [(sent.method, sent.content) for sent in world.requests] == [("POST", b"query=a+b"), ("POST", b"query=c")]
    assert len(live_fetcher.replies) == 2


def time_out(request):
    raise httpx.ReadTimeout("slow", request=request)


def read_unless_heavy(reply):
    if b"exception" in reply.body:
        raise TooHeavy("too slow")
    return json_of(reply)


def ask_in_halves(fetcher, letters):
    try:
        request = Request(ZETA, ADDRESS, form={"q": letters}, may_split=len(letters) > 1)
        return [fetcher.get(request, read_unless_heavy)]
    except TooHeavy:
        middle = len(letters) // 2
        return ask_in_halves(fetcher, letters[:middle]) + ask_in_halves(fetcher, letters[middle:])


@pytest.mark.parametrize("heavy", [time_out, answering(429, '{"exception": "timed out"}')])
def test_a_heavy_request_is_sent_once_and_replays_alike(live_fetcher, world, waits, heavy):
    def serve(request):
        letters = request.content.decode().removeprefix("q=")
        return heavy(request) if len(letters) > 1 else httpx.Response(200, json=letters)

    world.faults["zeta"] = serve
    assert ask_in_halves(live_fetcher, "abcdefgh") == list("abcdefgh")
    assert (waits, len(world.requests)) == ([], 15)
    assert ask_in_halves(StoredFetcher(live_fetcher.replies), "abcdefgh") == list("abcdefgh")


def test_a_reply_over_the_size_limit_is_too_heavy_if_it_may_be_split(live_fetcher, world, monkeypatch):
    monkeypatch.setattr(limits, "REPLY_BYTES", 10)
    world.faults["zeta"] = answering(200, "x" * 11)
    with pytest.raises(TooHeavy):
        live_fetcher.get(Request(ZETA, ADDRESS, may_split=True), json_of)
