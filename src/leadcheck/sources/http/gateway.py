"""The one way out: the cache, each service's pace, retries, and giving up on a service."""

from __future__ import annotations

import re
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import TypeVar
from urllib.parse import urlsplit

import httpx
import tenacity

from leadcheck.model.reply import Reply, ReplyCache
from leadcheck.settings import Settings
from leadcheck.sources.http.pace import Pace
from leadcheck.sources.http.transfer import Transfer
from leadcheck.sources.protocol import MISREADINGS, BadReply, Request, Unreachable

T = TypeVar("T")

TRIES = 4
# A service is given up for the run once this much has gone wrong in a row. A failure counts 1; one
# that costs a whole timeout or finds nobody there counts half of it.
PATIENCE = 6
LONGEST_WAIT = 65.0  # GitHub's search quota returns within a minute; anything longer waits for the next run


class _Setback(Unreachable):
    def __init__(
        self, problem: str, *, weight: int = 1, wait: float = 0, retry: bool = True, rate_limited: bool = False
    ) -> None:
        super().__init__(problem, rate_limited=rate_limited)
        self.weight, self.wait, self.retry = weight, wait, retry


@dataclass
class _State:
    pace: Pace
    spacing: float
    strikes: int = 0
    given_up: Unreachable | None = None


class Gateway:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._transfer = Transfer(settings)
        self._states: dict[str, _State] = {}
        self._stopping = threading.Event()
        self._silent: set[str] = set()
        self.has_connected = False
        self.requests = 0

    def close(self) -> None:
        self._stopping.set()
        self._transfer.close()

    def outages(self) -> list[str]:
        return [str(state.given_up) for state in self._states.values() if state.given_up]

    def fetch(self, request: Request, read: Callable[[Reply], T], store: ReplyCache) -> tuple[T, Reply]:
        if cached := store.find(request.key):
            try:
                return read(cached), cached
            except MISREADINGS:
                pass  # kept by a release that read it otherwise
        name = (urlsplit(request.address).hostname or "") if request.service.is_anywhere else request.service.name
        fresh = _State(Pace(self._settings.shared_folder, name, self._stopping), request.service.spacing)
        state = self._states.setdefault(name, fresh)
        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception(lambda e: isinstance(e, _Setback) and e.retry and not state.given_up),
            stop=tenacity.stop_after_attempt(TRIES),
            wait=self._back_off,
            sleep=self._sleep,
            reraise=True,
        )
        value, reply = retrying(self._try, request, read, name, state)
        return value, store.keep(request.key, reply)

    def _sleep(self, seconds: float) -> None:
        self._stopping.wait(seconds)

    def _back_off(self, attempt: tenacity.RetryCallState) -> float:
        error = attempt.outcome.exception() if attempt.outcome else None
        asked = error.wait if isinstance(error, _Setback) else 0
        return max(asked, 0.25 * 2.0**attempt.attempt_number) * self._settings.pace

    def _try(self, request: Request, read: Callable[[Reply], T], name: str, state: _State) -> tuple[T, Reply]:
        if len(self._silent) > 1 and not self.has_connected:
            state.given_up = state.given_up or Unreachable(f"{name} could not be reached")
        if state.given_up or self._stopping.is_set():
            earlier = state.given_up or Unreachable("stopped")
            raise Unreachable(str(earlier), rate_limited=earlier.answer.rate_limited)
        try:
            reply, headers = self._send(request, name, state)
            self._refuse_if_throttled(reply, headers, name)
            value = _read(request, read, reply, name)
        except _Setback as setback:
            state.strikes += setback.weight
            if state.strikes >= PATIENCE:
                state.given_up = setback
            raise
        state.strikes = 0
        return value, reply

    def _send(self, request: Request, name: str, state: _State) -> tuple[Reply, httpx.Headers]:
        with state.pace.turn(state.spacing * self._settings.pace):
            self.requests += 1
            try:
                reply, headers = self._transfer.send(request, state.pace.sent)
            except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError) as error:
                state.pace.unsent()
                # Where packets vanish, each try costs seconds; two such services and none alive mean no network.
                is_silent = isinstance(error, httpx.ConnectTimeout) and not self.has_connected
                self._silent |= {name} if is_silent else set()
                hint = " (its certificate is not trusted: see SSL_CERT_FILE)" if "CERTIFICATE" in str(error) else ""
                weight = PATIENCE if is_silent else PATIENCE // 2
                raise _Setback(f"{name} could not be reached{hint}", weight=weight) from None
            except httpx.TimeoutException:
                raise _Setback(f"{name} did not answer in time", weight=PATIENCE // 2) from None
            except (httpx.InvalidURL, httpx.UnsupportedProtocol, UnicodeError):
                raise Unreachable(f"{name}: the address is not valid") from None
            except httpx.HTTPError:
                raise _Setback(f"{name} broke off its reply") from None
        self.has_connected = True
        limit, interval = headers.get("x-rate-limit-limit", ""), headers.get("x-rate-limit-interval", "")
        rate = re.fullmatch(r"([1-9]\d{0,3})/(\d\d?)s", f"{limit}/{interval}")
        if rate:
            state.spacing = max(request.service.spacing, int(rate[2]) / int(rate[1]))
        return reply, headers

    def _refuse_if_throttled(self, reply: Reply, headers: httpx.Headers, name: str) -> None:
        is_spent = headers.get("x-ratelimit-remaining") == "0"
        says_so = is_spent or b"rate limit" in reply.body[:2000].lower()
        is_throttled = reply.status in (406, 429) or (reply.status == 403 and says_so)
        if not is_throttled and reply.status != 503:
            return
        wait = _wait_asked(headers, is_spent)
        problem = f"{name} is limiting requests" if is_throttled else f"{name} answered HTTP 503"
        if wait > LONGEST_WAIT or (is_spent and not self._settings.pace):
            returns = datetime.fromtimestamp(time.time() + min(wait, 1e7), UTC)
            problem = f"{problem} until {returns:%Y-%m-%d %H:%M} UTC"
            raise _Setback(problem, weight=PATIENCE, rate_limited=is_throttled)
        raise _Setback(problem, wait=wait, rate_limited=is_throttled)


def _read(request: Request, read: Callable[[Reply], T], reply: Reply, name: str) -> T:
    try:
        return read(reply)
    except MISREADINGS as error:
        if re.search(rb"(?i)not a bot|\.within\.website|just a moment|ChallengeRequired", reply.body[:30_000]):
            raise _Setback(f"{name} answered with a bot challenge", weight=2) from None
        if reply.status == 401 and request.service.secret:
            raise _Setback(f"{name} refused the key in {request.service.secret[0]}", weight=PATIENCE) from None
        if reply.status == 403:
            weight = PATIENCE if request.service.stops_at_403 else 1
            raise _Setback(f"{name} refused the request (HTTP 403)", weight=weight, retry=False) from None
        if 400 <= reply.status < 500 or reply.status == 501:
            raise Unreachable(f"{name} answered HTTP {reply.status}") from None  # about this request alone
        what = str(error) if isinstance(error, BadReply) else "a reply of an unknown shape"
        raise _Setback(f"{name} answered with {what if reply.status == 200 else f'HTTP {reply.status}'}") from None


def _wait_asked(headers: httpx.Headers, is_spent: bool) -> float:
    after, reset = headers.get("retry-after", "").strip(), headers.get("x-ratelimit-reset", "")
    if after.isdecimal():
        return float(after)
    if is_spent and reset.isdecimal():
        # GitHub gives a moment, OpenAlex the seconds that remain.
        return max(0.0, float(reset) - time.time()) + 1 if float(reset) > 1e9 else float(reset)
    try:
        return max(0.0, parsedate_to_datetime(after).timestamp() - time.time())
    except ValueError:
        return 0.0
