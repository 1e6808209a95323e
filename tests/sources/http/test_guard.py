"""The address guard, tried on mocks alone: no name is resolved and no connection is opened."""

import socket

import pytest
from world import answering

PRIVATE = [
    "http://127.0.0.1/a",
    "http://localhost:8080/a",
    "http://10.0.0.8/a",
    "http://169.254.1.1/a",
    "http://[::1]/a",
    "http://2130706433/a",
    "http://[::ffff:10.0.0.1]/a",
    "http://printer.local/a",
    "http://0x7f.1/a",
    "http://inside.example/a",
]


@pytest.fixture
def names_resolve_inside(monkeypatch):
    monkeypatch.setattr(
        socket,
        "getaddrinfo",
        lambda host, *_, **__: [(0, 0, 0, "", ("192.168.0.9" if "inside" in host else "93.184.216.34", 0))],
    )


@pytest.mark.parametrize("url", PRIVATE)
@pytest.mark.usefixtures("names_resolve_inside")
def test_private_addresses_are_not_fetched(project, world, url):
    assert project.judge(f"Zeta — {url}")["reason"] == "not-fetched"
    assert world.requests == []


@pytest.mark.parametrize("target", [*PRIVATE[:3], PRIVATE[-1], "file:///etc/hostname"])
@pytest.mark.usefixtures("names_resolve_inside")
def test_a_redirect_to_a_private_address_is_not_followed(project, world, target):
    world.pages["https://outside.example/a"] = answering(302, Location=target)
    assert project.judge("Zeta — https://outside.example/a")["verdict"] in ("review", "unchecked")
    assert len(world.requests) == 1


def test_a_setting_allows_private_addresses(project, world):
    project.write("leadcheck.toml", "allow_private_urls = true")
    world.pages["http://10.0.0.8/a"] = "<title>Zeta</title>"
    assert project.judge("Zeta — http://10.0.0.8/a")["verdict"] == "verified"
