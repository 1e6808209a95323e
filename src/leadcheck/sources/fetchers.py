"""The two things that a source can be given to fetch with: the network, or replies kept from it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, TypeVar

from leadcheck.model.question import Answer, Payload, Subject
from leadcheck.model.reply import Reply, ReplyCache
from leadcheck.sources.protocol import MISREADINGS, Fetcher, Request, Route, Unreachable

if TYPE_CHECKING:
    from leadcheck.sources.http.gateway import Gateway

T = TypeVar("T")


class Live:
    def __init__(self, gateway: Gateway, store: ReplyCache) -> None:
        self._gateway, self._store = gateway, store
        self.replies: dict[str, Reply] = {}

    def get(self, request: Request, read: Callable[[Reply], T]) -> T:
        value, self.replies[request.key] = self._gateway.fetch(request, read, self._store)
        return value


class Stored:
    def __init__(self, replies: Mapping[str, Reply]) -> None:
        self._replies = replies

    def get(self, request: Request, read: Callable[[Reply], T]) -> T:
        try:
            return read(self._replies[request.key])
        except MISREADINGS:
            raise Unreachable("the stored reply is missing or can't be read") from None


def answers_of(
    route: Route[Subject, Payload], fetcher: Fetcher, subjects: Sequence[Subject]
) -> dict[Subject, Answer[Payload]]:
    try:
        return route.answer(fetcher, subjects)
    except Unreachable as failure:
        return dict.fromkeys(subjects, failure.answer)
