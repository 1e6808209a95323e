"""What a source is given, and what it must provide."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import Any, Generic, Protocol, TypeVar
from urllib.parse import urlencode

from leadcheck.model.question import Answer, AnyAnswer, Ask, Payload, Subject
from leadcheck.model.reply import Reply
from leadcheck.sources.secrets import Secret

T = TypeVar("T")
Query = dict[str, str | int]

_REQUEST_KEY_LENGTH = 32


@dataclass(frozen=True)
class Service:
    """A service that leadcheck asks, and how it wants to be treated."""

    name: str
    spacing: float  # seconds from one request to the next
    secret: Secret | None = None
    stops_at_403: bool = False  # its 403 means that the caller is blocked, so nothing more is sent in this run
    throttles_with_406: bool = False  # its 406 means "slow down", and not that the Accept header can't be met
    uses_requests: bool = False  # it is reached through the `requests` library, since it turns httpx away
    is_anywhere: bool = False  # the address comes from a lead or a reply, so it is guarded, and paced by host


@dataclass(frozen=True)
class Request:
    """One request. It never holds an API key, which is added only as the request is sent."""

    service: Service
    address: str
    query: Query = field(default_factory=dict)
    accept: str = "application/json"
    headers: dict[str, str] = field(default_factory=dict)
    attempt: int = 1  # part of `key`, so that a deliberate second asking is not served the first one's reply
    form: Query = field(default_factory=dict)  # if it has fields, they are sent as the body of a POST
    may_split: bool = False  # the source can ask for less, so a timeout or a huge reply raises TooHeavy
    spacing: float = 0  # seconds since the last request, where the service allows fewer of this kind than of others
    trimming: Query = field(default_factory=dict)  # parameters that only leave out what is never read; not in `key`

    @property
    def url(self) -> str:
        """The address with its query."""
        return self._address_with(self.query | self.trimming)

    def _address_with(self, query: Query) -> str:
        return f"{self.address}?{urlencode(query)}" if query else self.address

    @property
    def body(self) -> str:
        """The encoded form, or "" for a GET request."""
        return urlencode(self.form)

    @property
    def key(self) -> str:
        """The name under which the reply is stored. If a source changes its URLs, its stored replies are not found."""
        identity = f"{self._address_with(self.query)} {self.accept} {self.attempt}"
        if self.form:
            identity = f"{identity} {self.body}"
        return hashlib.sha256(identity.encode()).hexdigest()[:_REQUEST_KEY_LENGTH]


class Unreachable(Exception):
    """A service did not answer. This never means that a work is absent; `answer` tells the rules so."""

    def __init__(self, problem: str, *, rate_limited: bool = False, is_walled: bool = False) -> None:
        super().__init__(problem)
        self.answer: AnyAnswer = Answer(problem=problem, rate_limited=rate_limited, is_walled=is_walled, complete=False)


class Forbidden(Unreachable):
    """An address that leadcheck will not fetch."""


class TooHeavy(Unreachable):
    """A request that asked for more than the service could do in time, or than a reply may hold.

    A source may catch it and ask for less.
    """


class BadReply(Exception):
    """A reply that has neither the service's shape for a hit nor its shape for a miss."""


class Wall(BadReply):
    """A bot challenge or a login form, in place of the page that was asked for."""


# The exceptions that reading a reply of the wrong shape can raise.
MISREADINGS = (BadReply, ValueError, LookupError, TypeError, AttributeError, RecursionError)


class Fetcher(Protocol):
    """What a source fetches with. The source can't tell whether a reply is fresh from the network or stored."""

    def get(self, request: Request, read: Callable[[Reply], T]) -> T:
        """Fetches a reply and returns what `read` makes of it, or raises Unreachable.

        `read` refuses a reply by raising one of MISREADINGS. A reply is kept only once `read` has accepted it.
        `read` raises TooHeavy for a reply that reports a timeout. It is shown an HTTP 429 too, which may be one.
        """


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
    """The route for a kind of question that the service takes one subject at a time."""

    def answer_each(fetcher: Fetcher, subjects: Sequence[Subject]) -> dict[Subject, Answer[Payload]]:
        return {subject: answer(fetcher, subject) for subject in subjects}

    return Route(ask, service, 1, answer_each)


def expect(reply: Reply, *statuses: int) -> None:
    """Raises BadReply unless the reply has one of these statuses, or 200 if none is given."""
    if reply.status not in (statuses or (HTTPStatus.OK,)):
        raise BadReply(f"HTTP {reply.status}")


def json_of(reply: Reply, *statuses: int) -> Any:
    """The parsed body of a reply that has one of these statuses, or 200 if none is given."""
    expect(reply, *statuses)
    return json.loads(reply.body)


def xml_of(reply: Reply) -> bytes:
    """The body of a 200 reply, unless it declares XML entities, which can expand without limit."""
    expect(reply)
    if b"<!ENTITY" in reply.body.replace(b"\0", b""):  # without its zero bytes, UTF-16 reads as ASCII
        raise BadReply("XML that declares entities")
    return reply.body
