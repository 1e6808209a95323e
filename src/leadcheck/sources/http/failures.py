"""What a failed request means: whether to try again, how long to wait, and how much it counts against the service."""

from __future__ import annotations

import re
import time
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from http import HTTPStatus

import httpx

from leadcheck.model.reply import Reply
from leadcheck.sources.protocol import BadReply, Service, Unreachable, Wall
from leadcheck.sources.secrets import read_secret
from leadcheck.text.data import load_data

# A service is given up for the run once the weights of its failures in a row add up to this.
GIVE_UP_WEIGHT = 6
ORDINARY_WEIGHT = 1
BOT_CHALLENGE_WEIGHT = 2
NO_ANSWER_WEIGHT = GIVE_UP_WEIGHT // 2  # a refused connection, or a whole timeout
SLOW_DOWN_WEIGHT = GIVE_UP_WEIGHT // 3  # two waits, and then the questions go to other services
SECONDARY_LIMIT_WEIGHT = GIVE_UP_WEIGHT // 2  # one wait: GitHub may ban a caller that keeps asking

# Seconds to wait after the refusals that name no time themselves.
SLOW_DOWN_WAIT = 20.0  # arXiv's 406
SECONDARY_LIMIT_WAIT = 60.0

LONGEST_WAIT = 65.0  # GitHub's search quota returns within a minute; anything longer waits for the next run
# After a longer wait was asked for, no run asks for this many seconds. Then one may, in case the limit has been lifted.
LONGEST_REFUSAL = 300.0
UNTRUSTED_CERTIFICATE = "its certificate is not trusted: see SSL_CERT_FILE"

_LONGEST_REPORTED_WAIT = 1e7  # seconds; an absurd Retry-After must not overflow a date
_SMALLEST_TIMESTAMP = 1e9  # a smaller number in a header is a count of seconds
_BYTES_SEARCHED_FOR_RATE_LIMIT = 2000
_BYTES_SEARCHED_FOR_CHALLENGE = 30_000
# Matches "<title>Just a moment...</title>"; does not match "<title>Bad gateway</title>".
_BOT_CHALLENGE = re.compile("|".join(load_data("walls")["bodies"]).encode(), re.IGNORECASE)
# Matches "You have exceeded a secondary rate limit"; does not match "API rate limit exceeded".
_SECONDARY_LIMIT = re.compile(rb"secondary rate limit|abuse detection", re.IGNORECASE)
# The seconds left in a RateLimit header whose quota is spent. Matches "r=0;t=55"; does not match "r=9;t=55".
_SPENT_WINDOW = re.compile(r"\br=0;\s*t=(?P<seconds>\d+)")


class ServiceFailure(Unreachable):
    """A failure that counts against the service, unlike a plain Unreachable, which concerns one request alone."""

    def __init__(
        self,
        problem: str,
        *,
        weight: int = ORDINARY_WEIGHT,
        wait: float = 0,
        may_retry: bool = True,
        rate_limited: bool = False,
        is_walled: bool = False,
    ) -> None:
        super().__init__(problem, rate_limited=rate_limited, is_walled=is_walled)
        self.weight = weight
        self.wait = wait  # the seconds that the service asked for
        self.may_retry = may_retry


def raise_if_throttled(reply: Reply, headers: httpx.Headers, service: Service, name: str, *, may_wait: bool) -> None:
    """Raises ServiceFailure if the reply says to come back later.

    The service is given up at once if that is too long from now, or if its quota is spent and the run may not wait.
    """
    is_quota_spent = headers.get("x-ratelimit-remaining") == "0"
    is_throttled = _is_throttled(reply, service, is_quota_spent)
    if is_throttled:
        problem = f"{name} is limiting requests"
    elif reply.status == HTTPStatus.SERVICE_UNAVAILABLE and not _is_bot_challenge(reply):
        problem = f"{name} answered HTTP 503"
    else:
        return
    wait = _seconds_to_wait(headers, is_quota_spent)
    if wait > LONGEST_WAIT or (is_quota_spent and not may_wait):
        returns = datetime.fromtimestamp(time.time() + min(wait, _LONGEST_REPORTED_WAIT), UTC)
        problem = f"{problem} until {returns:%Y-%m-%d %H:%M} UTC"
        raise ServiceFailure(problem, weight=GIVE_UP_WEIGHT, wait=wait, rate_limited=is_throttled)
    if reply.status == HTTPStatus.NOT_ACCEPTABLE:
        raise ServiceFailure(problem, weight=SLOW_DOWN_WEIGHT, wait=max(wait, SLOW_DOWN_WAIT), rate_limited=True)
    if _is_secondary_limit(reply):
        wait = wait or SECONDARY_LIMIT_WAIT
        raise ServiceFailure(problem, weight=SECONDARY_LIMIT_WEIGHT, wait=wait, rate_limited=True)
    raise ServiceFailure(problem, wait=wait, rate_limited=is_throttled)


def _is_throttled(reply: Reply, service: Service, is_quota_spent: bool) -> bool:
    if reply.status == HTTPStatus.FORBIDDEN:
        names_limit = b"rate limit" in reply.body[:_BYTES_SEARCHED_FOR_RATE_LIMIT].lower()
        return is_quota_spent or names_limit or _is_secondary_limit(reply)
    if reply.status == HTTPStatus.NOT_ACCEPTABLE:
        return service.throttles_with_406
    return reply.status == HTTPStatus.TOO_MANY_REQUESTS


def _is_secondary_limit(reply: Reply) -> bool:
    return bool(_SECONDARY_LIMIT.search(reply.body[:_BYTES_SEARCHED_FOR_RATE_LIMIT]))


def _is_bot_challenge(reply: Reply) -> bool:
    return bool(_BOT_CHALLENGE.search(reply.body[:_BYTES_SEARCHED_FOR_CHALLENGE]))


def _seconds_to_wait(headers: httpx.Headers, is_quota_spent: bool) -> float:
    """How long the headers ask a caller to wait, or 0 if they don't say."""
    retry_after = headers.get("retry-after", "").strip()
    if retry_after.isdecimal():
        return float(retry_after)
    if window := _SPENT_WINDOW.search(headers.get("ratelimit", "")):
        return float(window["seconds"])
    reset = headers.get("x-ratelimit-reset", "")
    if is_quota_spent and reset.isdecimal():
        # GitHub gives a moment, rounded to the second. OpenAlex gives the seconds that remain.
        if float(reset) > _SMALLEST_TIMESTAMP:
            return _seconds_until(float(reset)) + 1
        return float(reset)
    try:
        return _seconds_until(parsedate_to_datetime(retry_after).timestamp())
    except ValueError:
        return 0.0


def _seconds_until(timestamp: float) -> float:
    return max(0.0, timestamp - time.time())


def failure_of_unreadable(reply: Reply, error: Exception, service: Service, name: str) -> Unreachable:
    """The failure to raise for a reply that its source refused with `error`."""
    if _is_bot_challenge(reply):
        return ServiceFailure(f"{name} answered with a bot challenge", weight=BOT_CHALLENGE_WEIGHT, is_walled=True)
    if reply.status == HTTPStatus.UNAUTHORIZED and service.secret and read_secret(service.secret):
        return ServiceFailure(f"{name} refused the key in {service.secret.variable}", weight=GIVE_UP_WEIGHT)
    if reply.status == HTTPStatus.FORBIDDEN:
        weight = GIVE_UP_WEIGHT if service.stops_at_403 else ORDINARY_WEIGHT
        return ServiceFailure(f"{name} refused the request (HTTP 403)", weight=weight, may_retry=False, is_walled=True)
    if httpx.codes.is_client_error(reply.status) or reply.status == HTTPStatus.NOT_IMPLEMENTED:
        return Unreachable(f"{name} answered HTTP {reply.status}", is_walled=reply.status == HTTPStatus.UNAUTHORIZED)
    if reply.status != HTTPStatus.OK:
        return ServiceFailure(f"{name} answered with HTTP {reply.status}")
    content = str(error) if isinstance(error, BadReply) else "a reply of an unknown shape"
    return ServiceFailure(f"{name} answered with {content}", is_walled=isinstance(error, Wall))
