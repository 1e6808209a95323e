"""A lead's URL may point anywhere; only the public web is fetched."""

from __future__ import annotations

import ipaddress
import socket
from urllib.request import getproxies, proxy_bypass

import httpx

from leadcheck.sources.protocol import Forbidden

_LOCAL_ENDINGS = (".localhost", ".local", ".internal", ".home.arpa", ".lan")
_NAT64 = ipaddress.ip_network("64:ff9b::/96")


def check_address(url: httpx.URL, *, allow_private: bool) -> None:
    if url.scheme not in ("http", "https"):
        raise Forbidden(f"only http and https are fetched, not {url.scheme}:")
    if allow_private:
        return
    host = url.host.lower().rstrip(".")
    if literal := _literal(host):
        check_peer(literal, host)
    elif "." not in host or host.endswith(_LOCAL_ENDINGS):
        raise _refusal(host)
    elif not is_proxied(url):  # behind a proxy, names are the proxy's to resolve
        for address in _resolve(host):
            check_peer(address, host)


def check_peer(address: str, host: str) -> None:
    peer = ipaddress.ip_address(address.partition("%")[0])
    if isinstance(peer, ipaddress.IPv6Address):
        tunnelled = ipaddress.IPv4Address(int(peer) & 0xFFFFFFFF) if peer in _NAT64 else None
        peer = peer.ipv4_mapped or peer.sixtofour or tunnelled or peer
    if not peer.is_global or peer.is_multicast:
        raise _refusal(host)


def is_proxied(url: httpx.URL) -> bool:
    return bool({url.scheme, "all"} & getproxies().keys()) and not proxy_bypass(url.host)


def _refusal(host: str) -> Forbidden:
    return Forbidden(f"{host} is a private or local address; the setting allow_private_urls permits it")


def _literal(host: str) -> str:
    """The address that a host spells, in any of the forms that resolvers accept (`127.1`, `0x7f000001`)."""
    if ":" in host:
        return host
    try:
        return socket.inet_ntoa(socket.inet_aton(host))
    except OSError:
        return ""


def _resolve(host: str) -> list[str]:
    try:
        return [str(entry[4][0]) for entry in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]
    except (OSError, UnicodeError):
        return []  # the connection fails in its turn, and says so
