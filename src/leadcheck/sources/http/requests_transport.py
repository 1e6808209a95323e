"""Sending through the `requests` library, for a service that serves it and turns httpx away.

Only the connection differs: headers, redirects and the bounds on a reply stay with the caller.
"""

from __future__ import annotations

import os
from collections.abc import Iterator
from weakref import WeakSet

import httpx
import requests
import urllib3
from requests.adapters import HTTPAdapter
from requests.utils import get_environ_proxies

# The trace event by which httpx says that a request has left.
SENT_EVENT = "send_request_body.complete"
_CHUNK_BYTES = 65_536


class RequestsTransport(httpx.BaseTransport):
    """A transport that honours the same proxies, certificates and timeouts as httpx's own, and raises its errors."""

    def __init__(self) -> None:
        self._adapter = HTTPAdapter()  # a session would add cookies and .netrc passwords, and read redirects' bodies
        self._used_sockets: WeakSet[object] = WeakSet()

    def close(self) -> None:
        """Closes the connections. The adapter alone would leave them open until the garbage is collected."""
        for manager in (self._adapter.poolmanager, *self._adapter.proxy_manager.values()):
            for key in manager.pools.keys():  # noqa: SIM118 (this container can't be iterated)
                manager.pools[key].close()
        self._adapter.close()

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        """Sends one request, and returns its response with the body still unread."""
        url, timeouts = str(request.url), request.extensions["timeout"]
        headers = {name.decode(): value.decode() for name, value in request.headers.raw if name.lower() != b"host"}
        try:
            response = self._adapter.send(
                requests.Request(request.method, url, headers, data=request.read()).prepare(),
                stream=True,
                timeout=(timeouts["connect"], timeouts["read"]),
                verify=os.environ.get("SSL_CERT_FILE") or os.environ.get("SSL_CERT_DIR") or True,
                proxies=get_environ_proxies(url),
            )
        except (OSError, urllib3.exceptions.HTTPError) as error:  # the errors of requests are OSErrors
            raise _translated(error) from None
        # requests does not say when it sent. On an open connection that was at once; on a new one, any time until now.
        if self._note_connection_is_new(response) and (trace := request.extensions.get("trace")):
            trace(SENT_EVENT, {})
        received = [(name.encode("latin-1"), value.encode("latin-1")) for name, value in response.headers.items()]
        return httpx.Response(response.status_code, headers=received, stream=_Body(response))

    def _note_connection_is_new(self, response: requests.Response) -> bool:
        """Records the socket that a response came by, and returns whether it may have been opened for it."""
        socket = getattr(response.raw.connection, "sock", None)
        if socket is None:
            return True
        is_new = socket not in self._used_sockets
        self._used_sockets.add(socket)
        return is_new


class _Body(httpx.SyncByteStream):
    """A response's bytes as they arrive, still compressed."""

    def __init__(self, response: requests.Response) -> None:
        self._response = response

    def __iter__(self) -> Iterator[bytes]:
        try:
            # `read1` does not wait for a whole chunk, so the caller can stop a reply that trickles.
            while chunk := self._response.raw.read1(_CHUNK_BYTES, decode_content=False):
                yield chunk
        except urllib3.exceptions.HTTPError as error:
            raise _translated(error) from None

    def close(self) -> None:
        self._response.close()


def _translated(error: Exception) -> httpx.TransportError:
    """The error that httpx raises for the same mishap."""
    if isinstance(error, requests.ConnectTimeout):
        return httpx.ConnectTimeout(str(error))
    if isinstance(error, requests.Timeout | urllib3.exceptions.ReadTimeoutError):
        return httpx.ReadTimeout(str(error))
    cause = error.args[0] if isinstance(error, requests.ConnectionError) and error.args else error
    if isinstance(cause, urllib3.exceptions.ProtocolError | urllib3.exceptions.SSLError):
        return httpx.ReadError(str(error))  # a failure to connect comes wrapped in a MaxRetryError instead
    return httpx.ConnectError(str(error))
