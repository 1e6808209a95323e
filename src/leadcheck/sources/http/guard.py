"""Keeps requests to the public web, since a lead's URL may point anywhere."""

from __future__ import annotations

import ipaddress
import socket
from urllib.request import getproxies, proxy_bypass

import httpx

from leadcheck.sources.protocol import Forbidden

_LOCAL_ENDINGS = (".localhost", ".local", ".internal", ".home.arpa", ".lan")
_NAT64 = ipaddress.ip_network("64:ff9b::/96")  # its addresses carry an IPv4 address in their last 32 bits
_LAST_32_BITS = 0xFFFFFFFF


def check_address(url: httpx.URL, *, allow_private: bool) -> None:
    """Raises Forbidden unless a URL is http or https and its host is public, or private hosts are allowed."""
    if url.scheme not in ("http", "https"):
        raise Forbidden(f"only http and https are fetched, not {url.scheme}:")
    if allow_private:
        return
    host = url.host.lower().rstrip(".")
    if literal := _literal_address(host):
        check_peer(literal, host)
    elif "." not in host or host.endswith(_LOCAL_ENDINGS):
        raise _refusal(host)
    elif not is_proxied(url):  # behind a proxy, it is the proxy that resolves names
        for address in _resolve(host):
            check_peer(address, host)


def check_peer(address: str, host: str) -> None:
    """Raises Forbidden, naming `host`, unless an IP address is public."""
    peer = ipaddress.ip_address(address.partition("%")[0])  # an IPv6 address may end in "%" and its interface
    if isinstance(peer, ipaddress.IPv6Address):
        peer = _embedded_ipv4(peer) or peer
    if not peer.is_global or peer.is_multicast:
        raise _refusal(host)


def is_proxied(url: httpx.URL) -> bool:
    """Whether the environment sends requests for this URL through a proxy."""
    proxies = getproxies()
    has_proxy = url.scheme in proxies or "all" in proxies
    return has_proxy and not proxy_bypass(url.host)


def _embedded_ipv4(address: ipaddress.IPv6Address) -> ipaddress.IPv4Address | None:
    """The IPv4 address that a NAT64, IPv4-mapped or 6to4 address leads to."""
    if address in _NAT64:
        return ipaddress.IPv4Address(int(address) & _LAST_32_BITS)
    return address.ipv4_mapped or address.sixtofour


def _refusal(host: str) -> Forbidden:
    return Forbidden(f"{host} is a private or local address; the setting allow_private_urls permits it")


def _literal_address(host: str) -> str:
    """The IP address that a host spells in any form that resolvers accept (`127.1`, `0x7f000001`), or "" for a name."""
    if ":" in host:
        return host
    try:
        return socket.inet_ntoa(socket.inet_aton(host))
    except OSError:
        return ""


def _resolve(host: str) -> list[str]:
    try:
        return [str(address[0]) for *_, address in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]
    except (OSError, UnicodeError):
        return []  # the connection will fail too, and that failure is reported
