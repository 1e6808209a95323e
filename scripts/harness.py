"""Running leadcheck against the stand-in of the services, for the benchmarks and the drills."""

from __future__ import annotations

import gzip
import json
import os
import random
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

Figures = Iterator[tuple[str, bool]]  # what a step has measured, and whether that meets its target
SHARED = Path(os.environ.get("SHARED", Path(__file__).resolve().parents[2] / "shared")).resolve()
FOUNDING = SHARED / "leads" / "INFERENCE_SERVING_GROK_LEADS.md"
LEADCHECK = str(Path(sys.executable).parent / "leadcheck")
# Matches "Zeta: A Fast Cache"; does not match "A Fast Cache: Zeta".
_NAMED_TITLE = re.compile(r"([A-Za-z][\w-]{2,25}): ")
# Runs inside the stand-in, so that the stand-in's own start is not measured.
_METER = """
import json, resource, subprocess, sys, time
started = time.monotonic()
status = subprocess.run(sys.argv[2:]).returncode
seconds, used = time.monotonic() - started, resource.getrusage(resource.RUSAGE_CHILDREN)
json.dump([status, seconds, used.ru_utime + used.ru_stime, used.ru_maxrss / 1024], open(sys.argv[1], "w"))
"""


@dataclass(frozen=True)
class Measured:
    """One command's exit status, costs and output, with the stand-in's counts."""

    status: int
    seconds: float
    cpu_seconds: float
    megabytes: float
    stats: dict[str, Any]
    output: str

    @property
    def leads(self) -> list[dict[str, Any]]:
        """The leads of the JSON output."""
        leads: list[dict[str, Any]] = json.loads(self.output)["leads"]
        return leads

    @property
    def verdicts(self) -> dict[str, tuple[str, str]]:
        """Each lead's verdict and reason, by key."""
        return {lead["key"]: (lead["verdict"], lead["reason"]) for lead in self.leads}

    def requests(self, service: str = "") -> int:
        """The number of requests to one service, or to all."""
        return int(self.stats["hosts"].get(service, {}).get("requests", 0) if service else self.stats["requests"])


@contextmanager
def project(text: str, name: str = "leads.md") -> Iterator[Path]:
    """A temporary project with one lead file."""
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "leads").mkdir()
        (Path(folder) / "leads" / name).write_text(text, encoding="utf-8")
        yield Path(folder)


def measure(root: Path, command: Sequence[str], standin: Sequence[str] = (), **variables: str) -> Measured:
    """Runs a command in a project under the stand-in, with further environment variables, and measures it."""
    environment = {k: v for k, v in os.environ.items() if not k.startswith(("LEADCHECK_", "GITHUB_TOKEN", "GH_TOKEN"))}
    environment["SHARED"] = str(SHARED)  # a relative path would not hold in the project's folder
    environment |= {"LEADCHECK_PACE": "0", "LEADCHECK_CACHE_DIR": str(root / ".cache")} | variables
    wrapped = [sys.executable, str(SHARED / "standin" / "standin"), *standin, "--stats", str(root / ".stats"), "--"]
    wrapped += [sys.executable, "-c", _METER, str(root / ".meter"), *command]
    done = subprocess.run(wrapped, cwd=root, env=environment, capture_output=True, text=True, check=False)
    if "Traceback" in done.stderr:
        print(done.stderr, file=sys.stderr)
    status, seconds, cpu_seconds, megabytes = json.loads((root / ".meter").read_text())
    return Measured(status, seconds, cpu_seconds, megabytes, json.loads((root / ".stats").read_text()), done.stdout)


def verify(root: Path, *flags: str, standin: Sequence[str] = (), **variables: str) -> Measured:
    """Measures `leadcheck verify --format json`."""
    return measure(root, [LEADCHECK, "verify", "--format", "json", *flags], standin, **variables)


def read_lines(path: Path) -> list[dict[str, Any]]:
    """The objects of a JSONL file, which may be compressed."""
    with gzip.open(path, "rt", encoding="utf-8") if path.suffix == ".gz" else path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines if line.strip()]


@cache
def papers() -> list[dict[str, Any]]:
    """The arXiv papers that the stand-in knows."""
    return read_lines(SHARED / "data" / "arxiv.jsonl.gz")


def named_papers(number: int) -> list[tuple[str, str]]:
    """Papers whose title starts with a one-word name, in a seeded order."""
    heads = ((_NAMED_TITLE.match(paper["title"]), paper) for paper in papers())
    pairs = [(head[1], paper["id"]) for head, paper in heads if head and "ithdraw" not in paper.get("comment", "")]
    random.Random(0).shuffle(pairs)
    return pairs[:number]


def lead_file(pairs: Sequence[tuple[str, str]]) -> str:
    """A Markdown lead file of these names and arXiv IDs."""
    return "# Leads\n\n" + "".join(f"- {name} — {paper}\n" for name, paper in pairs)


def ledger_bytes(root: Path) -> dict[Path, bytes]:
    """The content of each of a project's committed files."""
    return {path: path.read_bytes() for name in ("verified", "rejected") for path in (root / name).rglob("*.*")}


def hallmark_entries() -> list[str]:
    """HALLMARK's cases as BibTeX entries."""

    def entry(case: dict[str, Any]) -> str:
        fields = "".join(f"  {name} = {{{value}}},\n" for name, value in case["fields"].items())
        return f"@{case['bibtex_type']}{{{case['bibtex_key']},\n{fields}}}\n"

    return [entry(case) for case in read_lines(SHARED / "cases" / "hallmark.jsonl")]


def run_named(steps: dict[str, Any]) -> int:
    """Runs the steps that the command line names, or all. Each yields what it measured, and whether that holds."""
    failures = 0
    for name in sys.argv[1:] or steps:
        for said, holds in steps[name]():
            print(f"{'ok   ' if holds else 'SHORT'} {name}: {said}", flush=True)
            failures += not holds
    return int(bool(failures))
