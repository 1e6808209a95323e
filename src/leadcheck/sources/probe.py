"""Asking each service whether it is there."""

from __future__ import annotations

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from functools import partial

from leadcheck.model.reply import Reply
from leadcheck.settings import Settings
from leadcheck.sources import services
from leadcheck.sources.http.gateway import Gateway
from leadcheck.sources.protocol import BadReply, Request, Service, Unreachable, expect
from leadcheck.sources.secrets import read_secret

_LONGEST_TIMEOUT = 8  # seconds
_BYTES_SEARCHED_FOR_WALL = 2000


def probe_services(settings: Settings) -> list[dict[str, str | bool]]:
    """Sends a small request to each service, side by side, and reports `service`, `reachable`, `problem` and `key`."""
    probed = [service for service in services() if service.probe]
    impatient = replace(settings, timeout=min(settings.timeout, _LONGEST_TIMEOUT))
    with closing(Gateway(impatient)) as gateway, ThreadPoolExecutor(len(probed)) as pool:
        return list(pool.map(partial(_probe, gateway), probed))


def _probe(gateway: Gateway, service: Service) -> dict[str, str | bool]:
    key = _describe_key(service)
    try:
        gateway.fetch(Request(service, service.probe, accept="*/*"), _expect_content, _NoCache())
    except Unreachable as failure:
        return {"service": service.name, "reachable": False, "problem": str(failure), "key": key}
    return {"service": service.name, "reachable": True, "problem": "", "key": key}


def _describe_key(service: Service) -> str:
    if service.secret is None:
        return ""
    state = "set" if read_secret(service.secret) else "not set"
    return f"{service.secret.variable} is {state}"


def _expect_content(reply: Reply) -> None:
    expect(reply)
    if not reply.body or b"not a bot" in reply.body[:_BYTES_SEARCHED_FOR_WALL]:
        raise BadReply("an empty reply")


class _NoCache:
    """A cache that keeps nothing, so that a probe always reaches the service."""

    def find(self, request_key: str) -> Reply | None:
        return None

    def keep(self, request_key: str, reply: Reply) -> Reply:
        return reply
