"""One HTTP exchange, bounded in size, time and redirects."""

from __future__ import annotations

import logging
import threading
import time
import zlib
from collections.abc import Callable
from typing import NamedTuple

import httpx

from leadcheck import limits
from leadcheck.errors import LeadcheckError
from leadcheck.model.reply import Reply
from leadcheck.settings import Settings
from leadcheck.sources.http import guard
from leadcheck.sources.http.requests_transport import SENT_EVENT, RequestsTransport
from leadcheck.sources.protocol import Request, TooHeavy, Unreachable
from leadcheck.sources.secrets import HEADER_SAFE, read_secret
from leadcheck.version import __version__
from leadcheck.workspace import cancellation, clock

CONNECT_SECONDS = 3.5
# A reply may take this many timeouts in all, however steadily its bytes arrive.
TIMEOUTS_A_REPLY = 6
_TIMEOUT_WHEN_OFF = 3600  # seconds; with the setting at 0, a reply still has a deadline
_COMPRESSED_ENCODINGS = ("gzip", "x-gzip", "deflate")
_FORM = "application/x-www-form-urlencoded"
_GZIP_OR_ZLIB = 32 + zlib.MAX_WBITS  # tells zlib to accept either header
_SHORTEST_MASKED_SECRET = 8  # a shorter one could occur in a reply by chance


class Exchange(NamedTuple):
    """A reply with its headers, which the gateway reads but no store keeps."""

    reply: Reply
    headers: httpx.Headers


class Transfer:
    """The HTTP client. It follows redirects itself, so that each address is checked and no API key goes astray."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._lock = threading.Lock()
        self._under_way = 0  # requests
        self._is_closed = False
        logging.getLogger("httpx").setLevel(logging.WARNING)  # it logs each URL, and one service's key is in that
        contact = f" (mailto:{settings.mailto})" if HEADER_SAFE.match(settings.mailto) else ""
        timeout = settings.timeout or None
        timeouts = httpx.Timeout(timeout, connect=min(CONNECT_SECONDS, timeout or CONNECT_SECONDS))
        headers = {"User-Agent": f"leadcheck/{__version__}{contact}", "Accept-Encoding": "gzip"}
        self._requests_client = httpx.Client(timeout=timeouts, headers=headers, transport=RequestsTransport())
        try:
            self._client = httpx.Client(timeout=timeouts, headers=headers)
        except (OSError, ValueError, ImportError, httpx.InvalidURL) as error:
            cause = type(error).__name__  # the message could hold a proxy's password
            raise LeadcheckError(f"HTTPS_PROXY, ALL_PROXY or SSL_CERT_FILE can't be used ({cause})") from None

    def close(self) -> None:
        """Closes the connections, at once or else when the last request under way ends.

        If a socket were closed under the thread that reads it, that thread could go on with another file's descriptor.
        """
        with self._lock:
            self._is_closed = True
            if not self._under_way:
                self._client.close()
                self._requests_client.close()

    def send(self, request: Request, on_sent: Callable[[], None]) -> Exchange:
        """Sends a request and follows its redirects, calling `on_sent` as each request leaves.

        Raises Unreachable for what leadcheck itself refuses, and lets the errors of httpx through.
        """
        with self._lock:
            self._under_way += 1
        try:
            return self._follow(request, on_sent)
        finally:
            with self._lock:
                self._under_way -= 1
            if self._is_closed:
                self.close()

    def _raise_if_closed(self) -> None:
        cancellation.raise_if_cancelled()
        if self._is_closed:
            raise Unreachable("stopped")

    def _follow(self, request: Request, on_sent: Callable[[], None]) -> Exchange:
        def trace(event: str, _: object) -> None:
            if event.endswith(SENT_EVENT):
                on_sent()

        secret = request.service.secret
        api_key = read_secret(secret)
        first = url = httpx.URL(request.url)
        body = request.body
        for _ in range(limits.REDIRECTS + 1):
            self._raise_if_closed()
            is_first_origin = (url.scheme, url.host, url.port) == (first.scheme, first.host, first.port)
            is_guarded = request.service.is_anywhere or not is_first_origin
            if is_guarded:
                guard.check_address(url, allow_private=self._settings.allow_private_urls)
            if secret and api_key and secret.parameter:
                url = url.copy_remove_param(secret.parameter)  # a redirect may have repeated it
            sent_url, headers = _url_and_headers(request, url, api_key if is_first_origin else "")
            if body:
                headers["Content-Type"] = _FORM
            # Only httpx tells which address it connected to, so a guarded request never goes through requests.
            client = self._requests_client if request.service.uses_requests and not is_guarded else self._client
            with client.stream(
                "POST" if body else "GET", sent_url, content=body or None, headers=headers, extensions={"trace": trace}
            ) as response:
                if is_guarded:
                    self._check_peer(response, url)
                if not response.has_redirect_location:
                    return Exchange(self._read_reply(request, response, url, api_key), response.headers)
                url = url.join(response.headers["location"])
                if response.status_code == httpx.codes.SEE_OTHER:  # the answer waits at the new address
                    body = ""
        raise Unreachable(f"{first.host} redirected more than {limits.REDIRECTS} times")

    def _check_peer(self, response: httpx.Response, url: httpx.URL) -> None:
        """Checks the address that was really connected to, since a name may resolve to another one the second time."""
        if self._settings.allow_private_urls or guard.is_proxied(url):
            return
        stream = response.extensions.get("network_stream")
        peer = stream.get_extra_info("server_addr") if stream else None
        if peer:
            guard.check_peer(peer[0], url.host)

    def _read_reply(self, request: Request, response: httpx.Response, url: httpx.URL, api_key: str) -> Reply:
        """Reads a response to its end, and masks the API key wherever the body repeats it."""
        body = self._read_body(request, response, url.host)
        if len(api_key) >= _SHORTEST_MASKED_SECRET:
            body = body.replace(api_key.encode(), b"[key]")
        now = clock.now().isoformat(timespec="seconds")
        return Reply(str(url), response.status_code, body, response.headers.get("content-type", ""), now)

    def _read_body(self, request: Request, response: httpx.Response, host: str) -> bytes:
        """Reads and decompresses a body. httpx is not left to do that, since it puts no bound on the result's size."""
        is_compressed = response.headers.get("content-encoding", "").lower() in _COMPRESSED_ENCODINGS
        decompressor = zlib.decompressobj(wbits=_GZIP_OR_ZLIB)
        deadline = time.monotonic() + TIMEOUTS_A_REPLY * (self._settings.timeout or _TIMEOUT_WHEN_OFF)
        body, received = bytearray(), 0
        for chunk in response.iter_raw():
            self._raise_if_closed()
            received += len(chunk)
            room = limits.REPLY_BYTES + 1 - len(body)  # one byte more than the limit shows that it was passed
            try:
                body += decompressor.decompress(chunk, room) if is_compressed else chunk
            except zlib.error:
                raise httpx.DecodingError("damaged compression") from None
            if max(len(body), received) > limits.REPLY_BYTES:
                failure = TooHeavy if request.may_split else Unreachable
                raise failure(f"{host} sent more than the limit of {limits.REPLY_BYTES // limits.MEGABYTE} MB")
            if time.monotonic() > deadline:
                raise httpx.ReadTimeout("the reply came too slowly")
        if is_compressed and received and not decompressor.eof:
            raise httpx.DecodingError("cut short")
        return bytes(body)


def _url_and_headers(request: Request, url: httpx.URL, api_key: str) -> tuple[httpx.URL, dict[str, str]]:
    """What is really sent. The API key is added here alone, so that no request key, stored URL or message holds it."""
    headers = {"Accept": request.accept} | request.headers
    secret = request.service.secret
    if secret is None or not api_key:
        return url, headers
    if secret.parameter:
        return url.copy_set_param(secret.parameter, api_key), headers
    return url, headers | {secret.header: secret.prefix + api_key}
