"""Leads whose address points at a folder of a repo."""

import base64

import httpx
import pytest
from world import answering, repo

from leadcheck.biblio.identifiers import from_url

ADDRESS = "https://github.com/acme/server/tree/main"
API = "https://api.github.com/repos/acme/server"


@pytest.fixture(autouse=True)
def server(world):
    world.repos.append(repo("acme/server", 900))
    readme = {"content": base64.b64encode(b"# QuokkaBench\n\nIt sends requests.").decode()}
    for path in ("tools/zeta-perf", "bench", "third_party/vllm"):
        world.pages[f"{API}/contents/{path}"] = lambda _: httpx.Response(200, json=[{"name": "README.md"}])
    world.pages[f"{API}/readme/bench"] = lambda _: httpx.Response(200, json=readme)


@pytest.mark.parametrize(
    ("line", "verdict"),
    [
        (f"ZetaPerf — {ADDRESS}/tools/zeta-perf", "verified match"),
        (f"Acme ZetaPerf — official repo {ADDRESS}/tools/zeta-perf", "verified match"),
        (f"QuokkaBench — {ADDRESS}/bench", "verified match"),
        (f"Server — {ADDRESS}/bench", "verified match"),
        (f"{ADDRESS}/bench", "verified exists-only"),
        (f"Globex ZetaPerf — official repo {ADDRESS}/tools/zeta-perf", "review weak-match"),
        (f"WombatKit — {ADDRESS}/bench", "review weak-match"),
        (f"vLLM — {ADDRESS}/third_party/vllm", "review ambiguous"),
        (f"ZetaPerf — {ADDRESS}/zeta-perf", "rejected not-located"),
    ],
)
def test_verdicts(project, line, verdict):
    lead = project.judge(line)
    assert f"{lead['verdict']} {lead['reason']}" == verdict


def test_an_outage_leaves_the_folder_unchecked(project, world):
    world.pages[f"{API}/contents/bench"] = answering(503)
    assert project.judge(f"QuokkaBench — {ADDRESS}/bench")["verdict"] == "unchecked"


@pytest.mark.parametrize(
    ("rest", "folder"),
    [
        ("", ""),
        ("/tree/main", ""),
        ("/tree/v2/tools/zeta/", "v2/tools/zeta"),
        ("/blob/main/tools/README.md", "main/tools"),
        ("/blob/main/README.md", ""),
        ("/blob/main/tools/zeta.py", ""),
        ("/tree/main/../../other", ""),
    ],
)
def test_the_folder_of_an_address(rest, folder):
    locator = from_url(f"https://github.com/acme/server{rest}")
    assert (locator.value, locator.folder) == ("acme/server", folder)
