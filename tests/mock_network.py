"""Puts mock services in place of the network, for both of the HTTP libraries that leadcheck sends through."""

import io
from contextlib import contextmanager
from unittest import mock

import httpx
import respx
import urllib3
from requests.adapters import HTTPAdapter


@contextmanager
def served_by(services):
    """Has `services`, a function from an httpx request to an httpx response, answer every request."""

    def send(adapter, prepared, **_):
        request = httpx.Request(prepared.method, prepared.url, headers=prepared.headers, content=prepared.body)
        response = services(request)
        body = io.BytesIO(b"".join(response.stream))
        raw = urllib3.HTTPResponse(body, dict(response.headers), response.status_code, preload_content=False)
        return adapter.build_response(prepared, raw)

    with respx.mock(assert_all_called=False) as router, mock.patch.object(HTTPAdapter, "send", send):
        router.route().mock(side_effect=services)
        yield
