"""Many calls in one process, beside a `verify` in another: python scripts/drills.py shared_pace long_life"""

from __future__ import annotations

import gc
import json
import resource
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pathlib import Path

from documents import pdf_of
from harness import LEADCHECK, Figures, lead_file, measure, named_papers, project

from leadcheck.operations import check
from leadcheck.operations.things import Things
from leadcheck.settings import load_settings

THREADS = 4
VERIFIED_LEADS = 2000  # ten of arXiv's batches
RETRY_AFTER = 1.0  # seconds, with the stand-in's 429
ROUNDS, CALLS_A_ROUND = 4, 100
MOST_GROWTH_MEGABYTES = 20


def shared_pace() -> Figures:
    """At the real pace, no request comes too fast, and the calls don't have to wait for the end of the `verify`."""
    pairs = named_papers(VERIFIED_LEADS + THREADS)
    lines = [f"{name} — {paper}" for name, paper in pairs[:THREADS]]
    for case, cache in (("a cache", ".cache"), ("a cache that can't be written", "leads/leads.md/cache")):
        with project(lead_file(pairs[THREADS:])) as root:
            command = ["env", f"TMPDIR={root}", sys.executable, __file__, "--beside", *lines]
            run = measure(root, command, LEADCHECK_PACE="1", LEADCHECK_CACHE_DIR=cache)
        calls, verify = json.loads(run.output)
        said = f"{run.requests()} requests, {run.stats['too_fast']} too fast; the calls ended after {calls} s"
        yield f"{case}: {said}, `verify` after {verify} s", not run.stats["too_fast"] and calls[-1] < verify

    with project("") as root:
        command = [sys.executable, __file__, "--calls", *(f"10.1145/3600006.361316{n}" for n in range(THREADS))]
        run = measure(root, command, ["--fault", "crossref=429:0.5"], LEADCHECK_PACE="1")
    log = sorted((each for each in run.stats["log"] if "crossref" in each["host"]), key=lambda each: each["at"])
    waits = [later["at"] - first["at"] for first, later in pairwise(log) if first["fault"] == "429"]
    early = sum(wait < RETRY_AFTER for wait in waits)
    yield f"{len(waits)} requests after a 429, {early} before its Retry-After", bool(waits) and not early


def long_life() -> Figures:
    """Hundreds of calls from several threads give the same answers, and leave no thread, file or memory behind."""
    with project("") as root:
        pairs = named_papers(5)
        references = [f"[{n}] {name}. arXiv:{paper}, 20{paper[:2]}." for n, (name, paper) in enumerate(pairs, 1)]
        (root / "paper.pdf").write_bytes(pdf_of(["References", *references]))
        (root / "leads" / "leads.md").write_text(lead_file(pairs), encoding="utf-8")
        run = measure(root, [sys.executable, __file__, "--rounds"], LEADCHECK_PACE="0.001")
    outcomes, *rounds = map(json.loads, run.output.splitlines())
    threads, files, megabytes = zip(*rounds, strict=True)
    said = f"{ROUNDS * CALLS_A_ROUND} calls, {outcomes} outcomes for 2 files; by round, threads {threads}"
    is_steady = len(set(threads)) == len(set(files)) == 1 and megabytes[-1] - megabytes[1] < MOST_GROWTH_MEGABYTES
    yield f"{said}, open files {files}, peak MB {megabytes}", outcomes == 2 and is_steady


def _check(thing: str) -> tuple[str, ...]:
    """One call as a server makes it, which always asks the services. Gives each lead's key and verdict."""
    settings = load_settings(Path.cwd())
    files = check.read(settings, Things.of([thing], settings.root))
    status = check.check_files(settings, files, refresh=True).status
    return (thing, *(f"{item.lead.key} {item.result.verdict}" for item in status.items))


def _calls(*things: str) -> list[int]:
    """Checks the things side by side, and gives the seconds after which each had ended."""
    started = time.monotonic()

    def timed(thing: str) -> int:
        _check(thing)
        return round(time.monotonic() - started)

    with ThreadPoolExecutor(THREADS) as pool:
        return sorted(pool.map(timed, things))


def _beside(*things: str) -> None:
    """Starts the calls once a `verify` has sent its first request."""
    with subprocess.Popen([LEADCHECK, "verify"], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as verify:
        while verify.poll() is None and not any(Path().rglob("arXiv*")):  # the files of arXiv's pace
            time.sleep(0.1)
        started = time.monotonic()
        with ThreadPoolExecutor(1) as pool:
            calls = pool.submit(_calls, *things)
            verify.wait()
            seconds = round(time.monotonic() - started)
    print(json.dumps([calls.result(), seconds]))


def _rounds() -> None:
    """Prints the number of different outcomes, and then what the process held after each round."""
    outcomes, held = set(), []
    for _ in range(ROUNDS):
        with ThreadPoolExecutor(2 * THREADS) as pool:
            outcomes |= set(pool.map(_check, ["paper.pdf", "leads/leads.md"] * (CALLS_A_ROUND // 2)))
        time.sleep(0.5)  # a worker ends just after it has handed over its answers
        open_files = len(list(Path("/dev/fd").iterdir()))
        gc.collect()
        held.append([threading.active_count(), open_files, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024])
    print(len(outcomes), *held, sep="\n")


if __name__ == "__main__":
    if sys.argv[1] == "--rounds":
        _rounds()
    else:
        (_beside if sys.argv[1] == "--beside" else _calls)(*sys.argv[2:])
