"""The one way out to the network: the cache, each service's pace, retries, and giving up on a service."""

from __future__ import annotations

import re
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from http import HTTPStatus
from typing import TypeVar
from urllib.parse import urlsplit

import httpx
import tenacity

from leadcheck.model.reply import Reply, ReplyCache
from leadcheck.settings import Settings
from leadcheck.sources.http.failures import (
    GIVE_UP_WEIGHT,
    LONGEST_REFUSAL,
    LONGEST_WAIT,
    NO_ANSWER_WEIGHT,
    UNTRUSTED_CERTIFICATE,
    ServiceFailure,
    failure_of_unreadable,
    raise_if_throttled,
)
from leadcheck.sources.http.pace import Pace
from leadcheck.sources.http.transfer import Exchange, Transfer
from leadcheck.sources.protocol import MISREADINGS, Request, TooHeavy, Unreachable
from leadcheck.sources.secrets import read_secret
from leadcheck.workspace import cancellation

T = TypeVar("T")

TRIES = 4
_FIRST_BACK_OFF = 0.5  # seconds; it doubles with each try
# Where packets vanish, each try costs seconds. If this many services time out before any has connected, the run takes
# it that there is no network.
_TIMEOUTS_THAT_MEAN_NO_NETWORK = 2
# The limit and the interval that Crossref's headers announce, joined by a slash. Matches "5/1s"; does not match "0/1s".
_ANNOUNCED_RATE = re.compile(r"\A(?P<requests>[1-9]\d{0,3})/(?P<seconds>\d\d?)s\Z")


@dataclass
class _ServiceState:
    """How one service, or one host on the open web, has fared in this run."""

    name: str
    pace: Pace
    spacing: float  # the service's own, or more if its replies announce a lower rate
    failure_weight: int = 0  # of its failures since its last good reply
    given_up: Unreachable | None = None  # the failure at which it was given up


class Gateway:
    """Sends the requests of one run. Threads may share it.

    The pace and the back-off are shared with other runs. Giving up on a service is not, so the next run tries again.
    """

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._transfer = Transfer(settings)
        self._states: dict[str, _ServiceState] = {}
        self._stopping = threading.Event()
        self._has_tried = False
        self._has_connected = False
        self._timed_out: set[str] = set()  # the services whose connections timed out before any other connected

    def close(self) -> None:
        """Closes the connections, and wakes every request that is waiting so that it can fail."""
        self._stopping.set()
        self._transfer.close()

    def outages(self, *, has_stored_answers: bool = False) -> list[str]:
        """A sentence for each service that was given up, or a single one if no service could be reached.

        A run with stored answers may have asked only the few services that are down, so it blames those by name.
        """
        outages = [str(state.given_up) for state in self._states.values() if state.given_up]
        if self._has_tried and not self._has_connected:
            untrusted = [outage for outage in outages if UNTRUSTED_CERTIFICATE in outage]
            named = outages if has_stored_answers else []
            return untrusted[:1] or named or ["No network: no service could be reached"]
        return outages

    def fetch(self, request: Request, read: Callable[[Reply], T], cache: ReplyCache) -> tuple[T, Reply]:
        """Returns what `read` makes of a request's reply, and the reply as the cache holds it, or raises Unreachable.

        The service is asked only if the cache has no reply that `read` accepts.
        """
        if cached := cache.find(request.key):
            with suppress(*MISREADINGS):  # an earlier release may have accepted a reply that this one refuses
                return read(cached), cached
        state = self._track_service(request)

        def is_worth_retrying(error: BaseException) -> bool:
            return isinstance(error, ServiceFailure) and error.may_retry and not state.given_up

        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception(is_worth_retrying),
            stop=tenacity.stop_after_attempt(TRIES),
            wait=self._seconds_before_retry,
            sleep=self._sleep,
            reraise=True,
        )
        value, reply = retrying(self._try, request, read, state)
        return value, cache.keep(request.key, reply)

    def _track_service(self, request: Request) -> _ServiceState:
        """Returns the state of a request's service, which is created at its first request."""
        name = request.service.name
        if request.service.is_anywhere:
            name = urlsplit(request.address).hostname or ""
        has_key = bool(read_secret(request.service.secret))
        pace = Pace(self._settings.shared_folder, name, self._stopping, has_key=has_key)
        return self._states.setdefault(name, _ServiceState(name, pace, request.service.spacing))

    def _sleep(self, seconds: float) -> None:
        cancellation.sleep(seconds, self._stopping)

    def _seconds_before_retry(self, attempt: tenacity.RetryCallState) -> float:
        error = attempt.outcome.exception() if attempt.outcome else None
        asked_for = error.wait if isinstance(error, ServiceFailure) else 0
        back_off = _FIRST_BACK_OFF * 2.0 ** (attempt.attempt_number - 1)
        return max(asked_for, back_off) * self._settings.pace

    def _try(self, request: Request, read: Callable[[Reply], T], state: _ServiceState) -> tuple[T, Reply]:
        """Makes one try at a request, and counts a failure against the service."""
        self._stop_if_hopeless(state)
        try:
            with state.pace.turn(max(state.spacing, request.spacing) * self._settings.pace):
                reply, headers = self._send(request, state)
                if reply.status == HTTPStatus.TOO_MANY_REQUESTS:
                    with suppress(*MISREADINGS):
                        read(reply)  # raises TooHeavy if this is how the service reports a timeout
                self._back_off_if_throttled(Exchange(reply, headers), request, state)
            try:
                value = read(reply)
            except MISREADINGS as error:
                raise failure_of_unreadable(reply, error, request.service, state.name) from None
        except ServiceFailure as failure:
            state.failure_weight += failure.weight
            if state.failure_weight >= GIVE_UP_WEIGHT:
                state.given_up = failure
            raise
        state.failure_weight = 0
        return value, reply

    def _back_off_if_throttled(self, exchange: Exchange, request: Request, state: _ServiceState) -> None:
        """Raises ServiceFailure if the reply says to come back later, and tells the other runs so."""
        pace = self._settings.pace
        try:
            raise_if_throttled(*exchange, request.service, state.name, may_wait=bool(pace))
        except ServiceFailure as failure:
            if failure.wait > LONGEST_WAIT:
                state.pace.refuse(min(failure.wait, LONGEST_REFUSAL) * pace, failure)
            else:
                state.pace.back_off(max(failure.wait, _FIRST_BACK_OFF) * pace)
            raise

    def _stop_if_hopeless(self, state: _ServiceState) -> None:
        """Raises Unreachable if there is no network, the service was given up, or the run is ending."""
        has_no_network = len(self._timed_out) >= _TIMEOUTS_THAT_MEAN_NO_NETWORK and not self._has_connected
        if has_no_network and not state.given_up:
            state.given_up = Unreachable(f"{state.name} could not be reached")
        if state.given_up:
            last = state.given_up.answer
            raise Unreachable(last.problem, rate_limited=last.rate_limited, is_walled=last.is_walled)
        if self._stopping.is_set():
            raise Unreachable("stopped")

    def _send(self, request: Request, state: _ServiceState) -> Exchange:
        """Sends a request. This is where the errors of httpx become leadcheck's own."""
        self._has_tried = True
        try:
            exchange = self._transfer.send(request, state.pace.mark_sent)
        except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError) as error:
            raise self._note_failed_connection(error, state) from None
        except httpx.TimeoutException:
            problem = f"{state.name} did not answer in time"
            if request.may_split:
                raise TooHeavy(problem) from None
            raise ServiceFailure(problem, weight=NO_ANSWER_WEIGHT) from None
        except (httpx.InvalidURL, httpx.UnsupportedProtocol, UnicodeError):
            raise Unreachable(f"{state.name}: the address is not valid") from None
        except httpx.HTTPError:
            raise ServiceFailure(f"{state.name} broke off its reply") from None
        self._has_connected = True
        if (announced := _announced_spacing(exchange.headers)) is not None:
            state.spacing = max(request.service.spacing, announced)
            state.pace.widen(state.spacing * self._settings.pace)
        return exchange

    def _note_failed_connection(self, error: httpx.TransportError, state: _ServiceState) -> ServiceFailure:
        """Records that a service could not be connected to, and returns the failure to raise."""
        state.pace.mark_unsent()
        problem = f"{state.name} could not be reached"
        if "CERTIFICATE" in str(error):
            problem = f"{problem} ({UNTRUSTED_CERTIFICATE})"
        if isinstance(error, httpx.ConnectTimeout) and not self._has_connected:
            self._timed_out.add(state.name)
            return ServiceFailure(problem, weight=GIVE_UP_WEIGHT)
        return ServiceFailure(problem, weight=NO_ANSWER_WEIGHT)


def _announced_spacing(headers: httpx.Headers) -> float | None:
    """The seconds between requests that a reply's headers ask for, if they announce a rate."""
    rate = _ANNOUNCED_RATE.match(f"{headers.get('x-rate-limit-limit', '')}/{headers.get('x-rate-limit-interval', '')}")
    return int(rate["seconds"]) / int(rate["requests"]) if rate else None
