"""One HTTP exchange, bounded in size, time and redirects."""

from __future__ import annotations

import logging
import os
import re
import time
import zlib
from collections.abc import Callable

import httpx

from leadcheck import limits
from leadcheck.errors import LeadcheckError
from leadcheck.model.reply import Reply
from leadcheck.settings import Settings
from leadcheck.sources.http import guard
from leadcheck.sources.protocol import Request, Service, Unreachable
from leadcheck.version import __version__
from leadcheck.workspace import clock

CONNECT_SECONDS = 3.5
# A reply may take this many timeouts in all, however steadily it drips.
TIMEOUTS_A_REPLY = 6


def secret_of(service: Service) -> str:
    if not service.secret:
        return ""
    variable = service.secret[0]
    secret = os.environ.get(variable) or (os.environ.get("GH_TOKEN") if variable == "GITHUB_TOKEN" else "")
    if secret and not re.fullmatch(r"[!-~]+", secret.strip()):
        raise LeadcheckError(f"{variable} holds characters that no key has")
    return (secret or "").strip()


class Transfer:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        logging.getLogger("httpx").setLevel(logging.WARNING)  # it logs each URL, and one service's key is in that
        contact = f" (mailto:{settings.mailto})" if re.fullmatch(r"[!-~]+", settings.mailto) else ""
        timeout = settings.timeout or None
        try:
            self._client = httpx.Client(
                timeout=httpx.Timeout(timeout, connect=min(CONNECT_SECONDS, timeout or CONNECT_SECONDS)),
                headers={"User-Agent": f"leadcheck/{__version__}{contact}", "Accept-Encoding": "gzip"},
            )
        except (OSError, ValueError, ImportError, httpx.InvalidURL) as error:
            cause = type(error).__name__  # the message could hold a proxy's password
            raise LeadcheckError(f"HTTPS_PROXY, ALL_PROXY or SSL_CERT_FILE can't be used ({cause})") from None

    def close(self) -> None:
        self._client.close()

    def send(self, request: Request, on_sent: Callable[[], None]) -> tuple[Reply, httpx.Headers]:
        def trace(event: str, _: object) -> None:
            if event.endswith("send_request_body.complete"):
                on_sent()

        first = url = httpx.URL(request.url)
        for _ in range(limits.REDIRECTS + 1):
            is_home = (url.scheme, url.host, url.port) == (first.scheme, first.host, first.port)
            is_guarded = request.service.is_anywhere or not is_home
            if is_guarded:
                guard.check_address(url, allow_private=self._settings.allow_private_urls)
            headers = {"Accept": request.accept} | request.headers
            # The key joins the request here alone, so no cache key, stored URL or message can hold it.
            keyed = url
            if request.service.secret and (secret := secret_of(request.service)):
                _, place, prefix = request.service.secret
                if place.startswith("?"):
                    url = url.copy_remove_param(place[1:])
                    keyed = url.copy_set_param(place[1:], secret) if is_home else url
                elif is_home:
                    headers[place] = prefix + secret
            with self._client.stream("GET", keyed, headers=headers, extensions={"trace": trace}) as response:
                if is_guarded:
                    self._check_peer(response, url)
                if not response.has_redirect_location:
                    return self._reply(response, url, secret_of(request.service)), response.headers
                url = url.join(response.headers["location"])
        raise Unreachable(f"{first.host} redirected more than {limits.REDIRECTS} times")

    def _check_peer(self, response: httpx.Response, url: httpx.URL) -> None:
        """A name may resolve to another address the second time."""
        stream = response.extensions.get("network_stream")
        peer = stream.get_extra_info("server_addr") if stream else None
        if peer and not self._settings.allow_private_urls and not guard.is_proxied(url):
            guard.check_peer(peer[0], url.host)

    def _reply(self, response: httpx.Response, url: httpx.URL, secret: str) -> Reply:
        is_packed = response.headers.get("content-encoding", "").lower() in ("gzip", "x-gzip", "deflate")
        unpacker = zlib.decompressobj(wbits=47)
        deadline = time.monotonic() + TIMEOUTS_A_REPLY * (self._settings.timeout or 3600)
        body, received = bytearray(), 0
        for chunk in response.iter_raw():
            received += len(chunk)
            try:
                body += unpacker.decompress(chunk, limits.REPLY_BYTES + 1 - len(body)) if is_packed else chunk
            except zlib.error:
                raise httpx.DecodingError("damaged compression") from None
            if max(len(body), received) > limits.REPLY_BYTES:
                raise Unreachable(f"{url.host} sent more than the limit of {limits.REPLY_BYTES // limits.MEGABYTE} MB")
            if time.monotonic() > deadline:
                raise httpx.ReadTimeout("the reply came too slowly")
        if is_packed and received and not unpacker.eof:
            raise httpx.DecodingError("cut short")
        content = bytes(body).replace(secret.encode(), b"[key]") if len(secret) > 7 else bytes(body)
        now = clock.now().isoformat(timespec="seconds")
        return Reply(str(url), response.status_code, content, response.headers.get("content-type", ""), now)
