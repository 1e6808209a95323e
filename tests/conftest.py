"""The fixtures that all tests share: a sealed environment, the mock services and a project to run in."""

import json
import os
import socket
import subprocess
from dataclasses import dataclass
from datetime import timedelta
from functools import cache

import httpx
import hypothesis
import pytest
import typer
from mock_network import served_by
from world import World

from leadcheck.cli import main
from leadcheck.ledger import cache as ledger_cache
from leadcheck.workspace import clock

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
hypothesis.settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def started_once():
    """Builds the command line, loads the certificates and hashes the code once, and not for each command of a test."""
    slow = (typer.main, "get_command"), (httpx._transports.default, "create_ssl_context"), (ledger_cache, "_code_hash")
    with pytest.MonkeyPatch.context() as patch:
        for module, name in slow:
            patch.setattr(module, name, cache(getattr(module, name)))
        yield


@pytest.fixture(autouse=True)
def sealed(monkeypatch, tmp_path_factory):
    """No test reads this machine's settings or reaches its network."""

    def refuse(*arguments):
        raise AssertionError(f"a test opened a connection: {arguments}")

    for name in list(os.environ):
        if name.startswith(("LEADCHECK_", "GITHUB_", "GH_", "GIT_", "HF_")) or name.lower().endswith(
            ("_proxy", "_api_key")
        ):
            monkeypatch.delenv(name)
    monkeypatch.setenv("LEADCHECK_PACE", "0")
    monkeypatch.setenv("LEADCHECK_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setattr(socket.socket, "connect", refuse)
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: [(0, 0, 0, "", ("93.184.216.34", 0))])


@pytest.fixture
def world():
    """The mock services, which answer every request. A test may change what they hold."""
    services = World()
    with served_by(services):
        yield services


@dataclass
class Done:
    """A finished command: its exit code, standard output and standard error."""

    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def flat(self):
        """The output on one line, so that a test does not depend on where it wraps."""
        return " ".join(self.out.split())


class Project:
    """A folder in which a test writes files and runs commands."""

    def __init__(self, root, capsys):
        self.root, self.capsys = root, capsys

    def write(self, name, text):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode() if isinstance(text, str) else text)
        return path

    def read(self, name):
        return (self.root / name).read_text(encoding="utf-8")

    def leads(self, *lines, name="leads/a.md"):
        """Writes a lead file. Each line becomes a list item, unless it is a heading."""
        return self.write(
            name, "# Leads\n\n" + "".join(f"{line}\n" if line[:1] == "#" else f"- {line}\n" for line in lines)
        )

    def run(self, *arguments):
        self.capsys.readouterr()
        with pytest.raises(SystemExit) as stop:
            main([*map(str, arguments), "--root", str(self.root)])
        return Done(stop.value.code, *self.capsys.readouterr())

    def verify(self, *arguments):
        """Runs `verify`, and returns the leads of its JSON."""
        return self.run("verify", "--format", "json", *arguments).json["leads"]

    def judge(self, line):
        """Verifies one lead on its own, and returns its JSON."""
        self.leads(line)
        (lead,) = self.verify()
        return lead

    def findings(self, *arguments):
        """Runs `gate`, and returns the findings of its JSON."""
        return self.run("gate", "--format", "json", *arguments).json["findings"]

    def ledger(self):
        """The bytes of every committed ledger file, by path."""
        return {
            path: path.read_bytes() for name in ("verified", "rejected") for path in (self.root / name).rglob("*.*")
        }

    def git(self, *arguments, check=True):
        identity = ["-c", "user.name=maintainers", "-c", "user.email=maintainers@example.org"]
        return subprocess.run(
            ["git", *identity, *map(str, arguments)], cwd=self.root, capture_output=True, text=True, check=check
        )

    def commit(self):
        """Commits everything, in a new repository if there is none."""
        if not (self.root / ".git").exists():
            self.git("init", "-b", "main")
        self.git("add", "-A")
        self.git("commit", "-m", "Change the leads")


@pytest.fixture
def project(tmp_path, capsys, world, monkeypatch):
    """An empty project as the working folder, with the mock services in place."""
    monkeypatch.setenv("LEADCHECK_USER", "maintainers")
    (tmp_path / "project").mkdir()
    monkeypatch.chdir(tmp_path / "project")
    return Project(tmp_path / "project", capsys)


@pytest.fixture
def days_later(monkeypatch):
    """A function that moves the clock some days past the test's start."""
    now = clock.now()
    return lambda days: monkeypatch.setattr(clock, "now", lambda: now + timedelta(days=days))
