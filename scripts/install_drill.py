"""Installing leadcheck as a user does, and running it outside the checkout: python scripts/drills.py installs

The wheel is built from the working tree. The git URL gives the last commit.
"""

from __future__ import annotations

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from harness import Figures, Measured, lead_file, measure, named_papers, project

CHECKOUT = Path(__file__).resolve().parents[1]
PROTOCOL = "2025-06-18"
# Without this, a developer's PYTHONPATH would put the checkout before what was installed.
ISOLATED = {"PYTHONPATH": ""}


def installs() -> Figures:
    """From a wheel and from a git URL, the commands run in a new environment, and `mcp` does once it has its extra."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        _run(folder, sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", CHECKOUT)
        # An older pip takes no URL without a host.
        git_url = CHECKOUT.as_uri().replace("file://", "git+file://localhost", 1)
        origins = {"wheel": next(folder.glob("*.whl")).as_uri(), "git": git_url}
        for origin, url in origins.items():
            for said, holds in _try_install(folder / origin, url):
                yield f"{origin}: {said}", holds


def _run(folder: Path, *command: str | Path, check: bool = True) -> subprocess.CompletedProcess[str]:
    done = subprocess.run(
        command, cwd=folder, env=os.environ | ISOLATED, input="", capture_output=True, text=True, check=False
    )
    if check and done.returncode:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stderr}")
    return done


def _try_install(environment: Path, url: str) -> Figures:
    folder, python, leadcheck = environment.parent, environment / "bin/python", environment / "bin/leadcheck"
    install = (sys.executable, "-m", "pip", "--python", python, "install", "--quiet", "--no-compile")
    _run(folder, sys.executable, "-m", "venv", "--without-pip", environment)
    _run(folder, *install, f"leadcheck @ {url}")
    package = Path(_run(folder, python, "-c", "import leadcheck; print(*leadcheck.__path__)").stdout.strip())
    data = _run(CHECKOUT / "src/leadcheck", "git", "ls-files", ":!*.py").stdout.splitlines()
    missing = [name for name in data if not (package / name).is_file()]
    is_installed = package.resolve().is_relative_to(environment.resolve())
    yield f"{len(data)} data files, missing: {missing}", is_installed and not missing

    (name, paper), *_ = pairs = named_papers(3)
    with project(lead_file(pairs)) as root:
        yield from _try_commands(root, str(leadcheck), name, paper)
        refused = _run(root, leadcheck, "mcp", check=False)
        is_one_line = refused.stderr.count("\n") == 1 and "leadcheck[mcp]" in refused.stderr and not refused.stdout
        yield f"without the extra: {refused.stderr.strip()}", refused.returncode == 2 and is_one_line

        _run(folder, *install, f"leadcheck[mcp] @ {url}")
        served = measure(root, [sys.executable, __file__, str(leadcheck), name, paper], (), **ISOLATED)
        yield f"mcp: {served.output.strip()}", not served.status


def _try_commands(root: Path, leadcheck: str, name: str, paper: str) -> Figures:
    def run(*arguments: str) -> Measured:
        return measure(root, [leadcheck, *arguments], (), **ISOLATED)

    for arguments in (("check", f"{name} — {paper}"), ("verify",)):
        done = run(*arguments, "--format", "json")
        verdicts = {lead["verdict"] for lead in done.leads} if done.output else set()
        holds = not done.status and verdicts == {"verified"} and done.requests() > 0
        yield f"{arguments[0]}: {verdicts or 'no output'} (requests: {done.requests()})", holds

    (root / "chapter.md").write_text(f"# Draft\n\n[{name}](https://arxiv.org/abs/{paper}) is new.\n", encoding="utf-8")
    for arguments_of_output, expected in (
        (("find", name), paper),
        (("passages", paper, f"The paper proposes {name}."), name),
        (("report", "--format", "html"), "</html>"),
        (("report", "--format", "html", "--doc", "chapter.md"), "</html>"),
    ):
        done = run(*arguments_of_output)
        holds = not done.status and expected in done.output
        yield f"{' '.join(arguments_of_output)}: exit {done.status}, {len(done.output):,} characters", holds


def _call_tools(leadcheck: str, name: str, paper: str) -> int:
    """Calls each of the server's tools in plain JSON-RPC, as a client without the SDK does. Prints how that went."""
    line = f"{name} — {paper}"
    calls: dict[str, tuple[dict[str, Any], str]] = {
        "check_leads": ({"text": line}, "verified"),
        "find_works": ({"query": name}, paper),
        "find_passages": ({"source": paper, "sentences": [f"The paper proposes {name}."]}, name),
        "check_chapter": ({"path": "chapter.md"}, "verified"),
        "ledger_status": ({}, "verified"),
        "export_bibtex": ({"text": line}, paper),
    }
    with subprocess.Popen(
        [leadcheck, "mcp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
    ) as server:

        def send(**message: object) -> None:
            print(json.dumps({"jsonrpc": "2.0"} | message), file=server.stdin, flush=True)

        def ask(method: str, **params: object) -> Any:
            send(id=f"{method} {params.get('name')}", method=method, params=params)
            return next(reply for reply in map(json.loads, server.stdout or ()) if "id" in reply)["result"]

        ask("initialize", protocolVersion=PROTOCOL, capabilities={}, clientInfo={"name": "drill", "version": "1"})
        send(method="notifications/initialized")
        failed = [tool["name"] for tool in ask("tools/list")["tools"] if tool["name"] not in calls]
        for tool, (arguments, expected) in calls.items():
            result = ask("tools/call", name=tool, arguments=arguments)
            if result.get("isError") or expected not in json.dumps(result):
                failed.append(f"{tool}: {result['content']}")
    print(f"{len(calls)} tools called, failed or not called: {failed}; exit {server.returncode}")
    return int(bool(failed or server.returncode))


if __name__ == "__main__":
    sys.exit(_call_tools(*sys.argv[1:]))
