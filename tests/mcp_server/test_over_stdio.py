"""`leadcheck mcp` as a client runs it: a process of its own, driven by the SDK's client."""

import json
import os
import subprocess
import sys
import threading
from contextlib import asynccontextmanager

import anyio
import httpx
import pytest
from loopback import proxy_for
from mcp import Client, StdioServerParameters, stdio_client

LEADCHECK = [sys.executable, "-m", "leadcheck"]
TOOLS = ["check_leads", "find_works", "find_passages", "check_chapter", "ledger_status", "export_bibtex"]
TOKEN = "not-a-real-key-0123456789"
PATIENCE = 120  # seconds after which a test that hangs fails


class HeldPage:
    """A page that does not answer until the test lets it."""

    def __init__(self, world, address):
        self.asked, self.released = threading.Event(), threading.Event()
        world.pages[address] = self

    def __call__(self, _):
        self.asked.set()
        self.released.wait(PATIENCE)
        return httpx.Response(200, html="<title>Serving notes</title><p>Notes on serving.</p>")

    async def wait_until_asked(self):
        assert await anyio.to_thread.run_sync(self.asked.wait, PATIENCE)


@pytest.fixture
def environment(world, tmp_path):
    with proxy_for(world, tmp_path) as variables:
        yield os.environ | variables | {"OPENALEX_API_KEY": TOKEN, "LEADCHECK_TIMEOUT": str(PATIENCE)}


@pytest.fixture
def connect(project, environment, tmp_path):
    """Starts the server in the project, and afterwards holds it to have logged nothing."""

    @asynccontextmanager
    async def connected(**options):
        server = StdioServerParameters(command=LEADCHECK[0], args=[*LEADCHECK[1:], "mcp"], env=environment)
        with (tmp_path / "log").open("w") as log, anyio.fail_after(PATIENCE):
            async with Client(stdio_client(server, errlog=log), **options) as client:
                yield client
        assert (tmp_path / "log").read_text() == ""

    return connected


async def call(client, tool, **arguments):
    result = await client.call_tool(tool, arguments)
    assert not result.is_error, result.content
    assert json.loads(result.content[0].text) == result.structured_content
    assert TOKEN not in result.content[0].text
    return result.structured_content


def test_a_client_lists_the_tools_has_a_lead_corrected_and_gets_no_verdict_in_an_outage(connect, world, project):
    async def session():
        async with connect() as client:
            tools = (await client.list_tools()).tools
            assert [tool.name for tool in tools] == TOOLS
            assert all(tool.output_schema and tool.annotations.read_only_hint for tool in tools)

            (wrong,) = (await call(client, "check_leads", text="EAGLE-2 — 2401.15077"))["leads"]
            assert (wrong["verdict"], wrong["reason"]) == ("rejected", "wrong-work")
            (line,) = wrong["corrected"]
            assert line["new"] == "⟦data: EAGLE-2 — 2406.16858⟧"
            assert (await call(client, "check_leads", text=line["new"]))["passed"]

            invented = 'Tri Dao. "Folding Caches into Paper Cranes for Faster Decoding." 2024.'
            assert not (await call(client, "check_leads", text=invented))["passed"]
            assert any(TOKEN in str(request.url) for request in world.requests), "the log had a chance to show it"

            world.faults[""] = lambda _: httpx.Response(503)
            down = await call(client, "check_leads", text="KIVI — 2402.02750")
            assert (down["leads"][0]["verdict"], down["outage"], down["passed"]) == ("unchecked", True, False)
            assert "no verdict" in down["summary"]

    anyio.run(session)
    assert list(project.root.iterdir()) == []


def test_calls_go_side_by_side_while_a_verify_runs_and_one_is_cancelled(connect, world, project, environment):
    project.leads("vLLM — 2309.06180", "KIVI — 2402.02750")
    project.verify()
    project.leads("vLLM — 2309.06180", "KIVI — 2402.02750", "https://example.org/of-verify")
    of_verify = HeldPage(world, "https://example.org/of-verify")
    slow, dropped = HeldPage(world, "https://example.com/slow"), HeldPage(world, "https://example.com/dropped")
    done, reports = {}, []

    async def session(verify):
        reported = anyio.Event()

        async def on_progress(progress, total, message):
            reports.append((progress, message))
            if "waiting" in message:
                reported.set()

        async def slow_call(client):
            text = {"text": "https://example.com/slow"}
            done["slow"] = (
                await client.call_tool("check_leads", text, progress_callback=on_progress)
            ).structured_content

        async def quick_call(client, tool, arguments):
            done[tool] = await call(client, tool, **arguments)

        # This client opens with the handshake of the protocol's earlier versions.
        async with connect(mode="legacy") as client, anyio.create_task_group() as waiting:
            waiting.start_soon(slow_call, client)
            await of_verify.wait_until_asked()
            await slow.wait_until_asked()
            async with anyio.create_task_group() as cancelled:
                cancelled.start_soon(client.call_tool, "check_leads", {"text": "https://example.com/dropped"})
                await dropped.wait_until_asked()
                cancelled.cancel_scope.cancel()
            async with anyio.create_task_group() as quick:
                for tool, arguments in {
                    "check_leads": {"text": "FastServe — 2305.05920"},
                    "find_works": {"query": "EAGLE-2"},
                    "find_passages": {"source": "vLLM", "sentences": ["Beam search saves memory."]},
                    "ledger_status": {},
                    "export_bibtex": {},
                }.items():
                    quick.start_soon(quick_call, client, tool, arguments)
            await reported.wait()
            assert "slow" not in done and verify.poll() is None
            for page in (slow, dropped, of_verify):
                page.released.set()
            while "slow" not in done:
                await anyio.sleep(0.01)
            assert await anyio.to_thread.run_sync(verify.wait) == 0
            done["after"] = await call(client, "ledger_status")

    with subprocess.Popen([*LEADCHECK, "verify"], env=environment, stdout=subprocess.DEVNULL) as verify:
        try:
            anyio.run(session, verify)
        finally:
            for page in (slow, dropped, of_verify):
                page.released.set()
    assert done["check_leads"]["passed"] and done["slow"]["passed"]
    assert "2406.16858" in done["find_works"]["works"][0]["line"]
    assert "55%" in done["find_passages"]["results"][0]["passages"][0]["text"]
    assert len(done["export_bibtex"]["keys"]) == 2
    assert (done["ledger_status"]["counts"]["unchecked"], done["after"]["counts"]["verified"]) == (1, 3)
    assert "example.com" in reports[-1][1] and reports == sorted(reports)


def test_the_command_line_starts_without_the_sdk():
    program = "import sys, leadcheck.cli; print([name for name in sys.modules if 'mcp' in name.split('.')])"
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "[]\n"


def test_without_the_sdk_one_line_says_how_to_install_it(project, monkeypatch):
    monkeypatch.setitem(sys.modules, "mcp", None)
    done = project.run("mcp")
    assert (done.status, done.out, done.err.count("\n")) == (2, "", 1)
    assert "leadcheck[mcp]" in done.err
