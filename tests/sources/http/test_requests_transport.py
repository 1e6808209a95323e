"""arXiv's requests, which go through the `requests` library under the same rules as all others."""

import gzip

import httpx
import pytest
import requests
import urllib3
from requests.adapters import HTTPAdapter

from leadcheck import limits
from leadcheck.sources.arxiv_api import API, ARXIV, ATOM
from leadcheck.sources.http.requests_transport import RequestsTransport
from leadcheck.sources.http.transfer import CONNECT_SECONDS
from leadcheck.sources.protocol import Request, Unreachable
from leadcheck.version import __version__


def fetch(fetcher):
    return fetcher.get(Request(ARXIV, API, {"id_list": "2402.02750"}, ATOM), lambda reply: reply.body)


def test_it_sends_as_leadcheck_with_the_environments_proxy_and_certificates(live_fetcher, monkeypatch):
    sent, send = [], HTTPAdapter.send

    def note_and_send(adapter, prepared, **options):
        sent.append((prepared.headers, options))
        return send(adapter, prepared, **options)

    monkeypatch.setattr(HTTPAdapter, "send", note_and_send)
    monkeypatch.setenv("HTTPS_PROXY", "http://proxy.example:3128")
    monkeypatch.setenv("SSL_CERT_FILE", "authority.pem")
    assert b"KIVI" in fetch(live_fetcher)
    ((headers, options),) = sent
    assert (headers["User-Agent"], headers["Accept"]) == (f"leadcheck/{__version__}", ATOM)
    assert (options["proxies"]["https"], options["verify"]) == ("http://proxy.example:3128", "authority.pem")
    assert options["timeout"][0] == CONNECT_SECONDS


def test_a_compressed_reply_is_held_to_the_size_limit(live_fetcher, world, monkeypatch):
    monkeypatch.setattr(limits, "REPLY_BYTES", 2000)
    body = httpx.ByteStream(gzip.compress(b"x" * 10**6))
    world.faults["arxiv"] = lambda _: httpx.Response(200, stream=body, headers={"Content-Encoding": "gzip"})
    with pytest.raises(Unreachable, match="more than the limit"):
        fetch(live_fetcher)


@pytest.mark.parametrize(
    ("error", "problem"),
    [
        (requests.ConnectTimeout(), "could not be reached"),
        (requests.exceptions.ProxyError(), "could not be reached"),
        (requests.exceptions.SSLError("CERTIFICATE_VERIFY_FAILED"), "SSL_CERT_FILE"),
        (requests.ReadTimeout(), "did not answer in time"),
        (requests.ConnectionError(urllib3.exceptions.ProtocolError()), "broke off"),
    ],
)
def test_its_errors_read_as_those_of_any_service(live_fetcher, world, error, problem):
    def fail(request):
        raise error

    world.faults["arxiv"] = fail
    with pytest.raises(Unreachable, match=problem):
        fetch(live_fetcher)


@pytest.mark.parametrize("proxies", [{}, {"https": "http://proxy.example:3128"}])
def test_closing_closes_the_pools_without_waiting_for_the_garbage_collector(proxies):
    transport = RequestsTransport()
    request = requests.Request("GET", "https://service.example/").prepare()
    pool = transport._adapter.get_connection_with_tls_context(request, verify=True, proxies=proxies)
    transport.close()
    assert pool.pool is None
