"""Asking each service whether it is there."""

from __future__ import annotations

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

from leadcheck.model.reply import Reply
from leadcheck.settings import Settings
from leadcheck.sources import routes
from leadcheck.sources.http.gateway import Gateway
from leadcheck.sources.http.transfer import secret_of
from leadcheck.sources.protocol import BadReply, Request, Service, Unreachable, expect


class _Nowhere:
    def find(self, request_key: str) -> Reply | None:
        return None

    def keep(self, request_key: str, reply: Reply) -> Reply:
        return reply


def _read(reply: Reply) -> None:
    expect(reply)
    if not reply.body or b"not a bot" in reply.body[:2000]:
        raise BadReply("an empty reply")


def probe_services(settings: Settings) -> list[dict[str, str | bool]]:
    services = sorted(
        {route.service for route in routes().values() if route.service.probe}, key=lambda s: s.name.lower()
    )

    def probe(service: Service) -> dict[str, str | bool]:
        key = f"{service.secret[0]} is {'set' if secret_of(service) else 'not set'}" if service.secret else ""
        try:
            gateway.fetch(Request(service, service.probe, accept="*/*"), _read, _Nowhere())
        except Unreachable as failure:
            return {"service": service.name, "reachable": False, "problem": str(failure), "key": key}
        return {"service": service.name, "reachable": True, "problem": "", "key": key}

    with (
        closing(Gateway(replace(settings, timeout=min(settings.timeout, 8)))) as gateway,
        ThreadPoolExecutor(12) as pool,
    ):
        return list(pool.map(probe, services))
