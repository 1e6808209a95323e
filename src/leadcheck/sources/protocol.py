"""What a source is given, and what it must provide."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Protocol, TypeVar
from urllib.parse import urlencode

from leadcheck.model.question import Answer, AnyAnswer, Ask, Payload, Subject
from leadcheck.model.reply import Reply

T = TypeVar("T")


@dataclass(frozen=True)
class Service:
    name: str
    spacing: float  # seconds from one request to the next
    probe: str = ""  # what `doctor` asks for
    secret: tuple[str, str, str] | None = None  # its variable, its header (or ?parameter), and its prefix
    stops_at_403: bool = False
    is_anywhere: bool = False  # the address comes from a lead or a reply, so it is guarded


@dataclass(frozen=True)
class Request:
    service: Service
    address: str
    query: dict[str, str | int] = field(default_factory=dict)
    accept: str = "application/json"
    headers: dict[str, str] = field(default_factory=dict)
    attempt: int = 1  # a deliberate second asking is not served from the first one's reply

    @property
    def url(self) -> str:
        return f"{self.address}?{urlencode(self.query)}" if self.query else self.address

    @property
    def key(self) -> str:
        return hashlib.sha256(f"{self.url} {self.accept} {self.attempt}".encode()).hexdigest()[:32]


class Unreachable(Exception):
    """A service did not answer. This is never absence."""

    def __init__(self, problem: str, *, rate_limited: bool = False) -> None:
        super().__init__(problem)
        self.answer: AnyAnswer = Answer(problem=problem, rate_limited=rate_limited, complete=False)


class Forbidden(Unreachable):
    """An address that leadcheck will not fetch."""


class BadReply(Exception):
    """A reply that has neither the service's hit shape nor its miss shape."""


# What reading a reply of the wrong shape raises.
MISREADINGS = (BadReply, ValueError, LookupError, TypeError, AttributeError, RecursionError)


class Fetcher(Protocol):
    def get(self, request: Request, read: Callable[[Reply], T]) -> T:
        """Raises Unreachable. A reply is kept only once `read` has accepted it."""


@dataclass(frozen=True)
class Route(Generic[Subject, Payload]):
    """How a kind of question is answered, `size` subjects at a time."""

    ask: Ask[Subject, Payload]
    service: Service
    size: int
    answer: Callable[[Fetcher, Sequence[Subject]], dict[Subject, Answer[Payload]]]


def singly(
    ask: Ask[Subject, Payload], service: Service, answer: Callable[[Fetcher, Subject], Answer[Payload]]
) -> Route[Subject, Payload]:
    return Route(ask, service, 1, lambda fetcher, subjects: {each: answer(fetcher, each) for each in subjects})


def expect(reply: Reply, *statuses: int) -> None:
    if reply.status not in (statuses or (200,)):
        raise BadReply(f"HTTP {reply.status}")


def json_of(reply: Reply, *statuses: int) -> Any:
    expect(reply, *statuses)
    return json.loads(reply.body)


def xml_of(reply: Reply) -> bytes:
    expect(reply)
    if b"<!ENTITY" in reply.body.replace(b"\0", b""):
        raise BadReply("XML that declares entities")
    return reply.body
