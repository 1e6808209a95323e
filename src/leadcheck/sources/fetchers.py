"""What a source can be given to fetch with: the network, or replies kept from it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import TypeVar

from leadcheck.model.question import Answer, Payload, Subject
from leadcheck.model.reply import Reply, ReplyCache
from leadcheck.sources.http.gateway import Gateway
from leadcheck.sources.protocol import MISREADINGS, Fetcher, Request, Route, TooHeavy, Unreachable

T = TypeVar("T")


class LiveFetcher:
    """Fetches through the gateway, and collects the replies of one batch in `replies`, by request key."""

    def __init__(self, gateway: Gateway, cache: ReplyCache) -> None:
        self.replies: dict[str, Reply] = {}
        self._gateway = gateway
        self._cache = cache

    def get(self, request: Request, read: Callable[[Reply], T]) -> T:
        """Reads a fresh reply from the cache, or else from the service."""
        value, reply = self._gateway.fetch(request, read, self._cache)
        self.replies[request.key] = reply
        return value


class OfflineFetcher:
    """Serves the fresh replies of a cache, and never uses the network."""

    def __init__(self, cache: ReplyCache) -> None:
        self._cache = cache

    def get(self, request: Request, read: Callable[[Reply], T]) -> T:
        """Reads the cached reply to a request."""
        if cached := self._cache.find(request.key):
            with suppress(*MISREADINGS):
                return read(cached)
        raise Unreachable("leadcheck is offline, and the cache does not have it")


class StoredFetcher:
    """Serves the replies of one stored batch, and never uses the network."""

    def __init__(self, replies: Mapping[str, Reply]) -> None:
        self._replies = replies

    def get(self, request: Request, read: Callable[[Reply], T]) -> T:
        """Reads the stored reply to a request.

        A request that was too heavy left no reply, so the source is led to split it again and find its parts' replies.
        """
        if request.may_split and request.key not in self._replies:
            raise TooHeavy("the stored reply is missing")
        try:
            return read(self._replies[request.key])
        except MISREADINGS:  # which include the KeyError of a missing reply
            raise Unreachable("the stored reply is missing or can't be read") from None


def answers_of(
    route: Route[Subject, Payload], fetcher: Fetcher, subjects: Sequence[Subject]
) -> dict[Subject, Answer[Payload]]:
    """Runs a route on one batch. If the service can't be reached, that problem is every subject's answer."""
    try:
        return route.answer(fetcher, subjects)
    except Unreachable as failure:
        return dict.fromkeys(subjects, failure.answer)
