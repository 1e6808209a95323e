"""Faults, shared runs and installs through the stand-in, and fuzzed readers: python scripts/drills.py [STEP…]"""

from __future__ import annotations

import io
import json
import os
import random
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
import zipfile
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from documents import LINES_A_PAGE, pdf_of, word_of, zip_of
from harness import (
    FOUNDING,
    LEADCHECK,
    SHARED,
    Figures,
    Measured,
    hallmark_entries,
    lead_file,
    ledger_bytes,
    measure,
    named_papers,
    project,
    read_lines,
    run_named,
    verify,
)
from install_drill import installs
from reader_drill import readers
from sharing_drill import long_life, shared_pace

from leadcheck.limits import ARCHIVE_FILES, DOCUMENT_BYTES, DOCUMENT_PAGES, INPUT_DEPTH, MEGABYTE, UNPACKED_BYTES

FAULTS = ("down", "reset", "hang", "cut", "html", "empty", "403", "406", "429", "500", "503")
PARTIAL_ANSWERS = ("all=crowd", "sparql=blank", "sparql=heavy")
MOST_RERUNS = 12
QUOTA_SECONDS = 60
INTERRUPTS = 10  # Ctrl-C, after the kills


def outages() -> Figures:
    """With every service failing, nothing is wrongly rejected and an existing ledger keeps every byte."""
    text = FOUNDING.read_text(encoding="utf-8")
    with project(text) as kept:
        cold = verify(kept)
        before = ledger_bytes(kept)
        yield f"{cold.requests()} requests cold", cold.requests() <= 45
        yield "a second run asks and changes nothing", not verify(kept).requests() and ledger_bytes(kept) == before
        yield "every verdict replays", not measure(kept, [LEADCHECK, "audit", "--check", "--replay"]).status
        for fault in ("down", "html", "empty", "cut", "503"):
            with project(text) as root:
                run = verify(root, standin=["--fault", f"all={fault}"])
            rejections = {reason for verdict, reason in run.verdicts.values() if verdict == "rejected"}
            verify(kept, "--refresh", standin=["--fault", f"all={fault}"])
            holds = rejections == {"listed"} and run.status == 3 and ledger_bytes(kept) == before
            yield f"all={fault}: rejects only {rejections}, and --refresh changes no byte", holds


def partial_answers() -> Figures:
    """A cut-off search, a blank text index and a query that times out reject no more leads, and verify no wrong one."""
    cases = read_lines(SHARED / "cases" / "venues.jsonl")
    lines = [f"- {case['name']} — {case['venue']} {case['year']}\n" for case in cases]
    wrong_lines = {line for line, case in enumerate(cases, 1) if case["kind"] != "right"}

    def run_with(*standin: str) -> Measured:
        with project(FOUNDING.read_text(encoding="utf-8")) as root:
            (root / "leads" / "venues.md").write_text("".join(lines), encoding="utf-8")
            return verify(root, standin=standin)

    def is_wrong_case(lead: dict[str, Any]) -> bool:
        return any(at["file"] == "leads/venues.md" and at["line"] in wrong_lines for at in lead["occurrences"])

    clean = {key: verdict for key, (verdict, _) in run_with().verdicts.items()}
    for fault in PARTIAL_ANSWERS:
        leads = run_with("--fault", fault).leads
        changed = [lead for lead in leads if lead["verdict"] != clean[lead["key"]]]
        rejected = [lead["name"] for lead in changed if lead["verdict"] == "rejected" and not is_wrong_case(lead)]
        verified = [
            lead["name"]
            for lead in changed
            if lead["verdict"] == "verified" and (is_wrong_case(lead) or clean[lead["key"]] == "rejected")
        ]
        counts = dict(Counter(lead["verdict"] for lead in leads))
        yield f"{fault}: {counts}; newly rejected: {rejected}; wrongly verified: {verified}", not (rejected or verified)


def faults() -> Figures:
    """With 30% of requests failing, no verdict is wrong and reruns reach the clean run's verdicts."""

    def fill(root: Path) -> None:
        (root / "leads" / "sample.bib").write_text("\n".join(hallmark_entries()[:60]), encoding="utf-8")

    text = FOUNDING.read_text(encoding="utf-8")
    with project(text) as root:
        fill(root)
        clean = verify(root).verdicts
    for fault in os.environ.get("FAULTS", " ".join(FAULTS)).split():
        with project(text) as root:
            fill(root)
            # One stand-in for all the reruns: a new one would fail the same first requests again.
            command = [sys.executable, __file__, "--rerun"]
            lines = measure(root, command, ["--fault", f"all={fault}:0.3"], LEADCHECK_TIMEOUT="2").output.splitlines()
        runs = [{lead["key"]: lead["verdict"] for lead in json.loads(line)["leads"]} for line in lines]
        wrong = {key for run in runs for key, verdict in run.items() if verdict not in ("unchecked", clean[key][0])}
        has_converged = runs[-1] == {key: verdict for key, (verdict, _) in clean.items()}
        yield f"{fault}: {len(runs)} runs, wrong verdicts: {sorted(wrong)}", has_converged and not wrong


def _rerun() -> None:
    """Runs `verify` until no lead is unchecked, and prints each output."""
    has_waited = False
    for _ in range(MOST_RERUNS):
        output = subprocess.run(
            [LEADCHECK, "verify", "--format", "json"], capture_output=True, text=True, check=False
        ).stdout
        print(output, end="")
        if not json.loads(output)["summary"]["unchecked"]:
            return
        if '"reason": "rate-limited"' in output and not has_waited:
            time.sleep(QUOTA_SECONDS)  # retries can use up GitHub's searches for the minute
            has_waited = True


def kills() -> Figures:
    """A run that is killed at any moment leaves a ledger that the next run mends."""
    pairs = named_papers(620)
    swapped = [(name, other) for (name, _), (_, other) in zip(pairs[600:610], pairs[610:], strict=True)]
    with project(lead_file(pairs[:200])) as root:
        (root / "more.txt").write_text(lead_file(pairs[:600] + swapped), encoding="utf-8")
        run = measure(root, [sys.executable, __file__, "--kill"])
    yield run.output.strip(), not run.status


def _kill() -> None:
    """Each round starts from a ledger of 200 leads, and is killed while it takes in 410 more."""

    def run(*arguments: str) -> int:
        return subprocess.run([LEADCHECK, *arguments], capture_output=True, check=False).returncode

    def restore() -> None:
        for name in kept:
            shutil.rmtree(name)
            shutil.copytree(Path(".start") / name, name)

    kept, dice, rounds = (".leadcheck", "verified", "rejected"), random.Random(0), int(os.environ.get("KILLS", 100))
    run("verify")
    old = ledger_bytes(Path())
    for name in kept:
        shutil.copytree(name, Path(".start") / name)
    shutil.copy("more.txt", "leads/leads.md")
    started = time.monotonic()
    run("verify")
    seconds, new, killed = time.monotonic() - started, ledger_bytes(Path()), 0
    while killed < rounds + INTERRUPTS:
        restore()
        process = subprocess.Popen([LEADCHECK, "verify"], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        time.sleep(dice.uniform(0.3, 1) * seconds)
        if process.poll() is not None:
            continue
        process.send_signal(signal.SIGKILL if killed < rounds else signal.SIGINT)
        process.wait()
        killed += 1
        assert all(data in (old[path], new[path]) for path, data in ledger_bytes(Path()).items() if path in new), (
            "a torn file"
        )
        assert run("audit", "--check") == 0, "a broken trail"
        assert run("verify") == 0 and ledger_bytes(Path()) == new, "the next run did not mend it"
        with closing(sqlite3.connect(".leadcheck/ledger.db")) as database:
            assert not database.execute("SELECT 1 FROM reply GROUP BY request_key HAVING count(*) > 1").fetchall(), (
                "fetched twice"
            )
    print(f"{rounds} kills, {INTERRUPTS} interrupts: no broken trail, torn file or reply fetched twice")


def _capped(root: Path, limit: str, arguments: Sequence[str] = ("verify",)) -> subprocess.CompletedProcess[str]:
    """Runs a command with `--offline` under a `ulimit`."""
    command = ["bash", "-c", f'ulimit {limit}; exec "$@" --offline', "capped", LEADCHECK, *arguments]
    return subprocess.run(command, cwd=root, capture_output=True, text=True, timeout=60, check=False)


def limits() -> Figures:
    """Each refusal comes within 60 s and 1 GB of address space, as one line."""
    inputs = {
        "size": "x\n" * 11_000_000,
        "line": "x" * 200_000,
        "nesting": "> " * 10_000 + "x",
        "leads": "".join(f"- N{number} — 2301.00001\n" for number in range(100_001)),
    }
    for name, text in inputs.items():
        with project(text) as root:
            started = time.monotonic()
            done = _capped(root, "-v 1000000")
        said = f"{done.stderr.strip()[:90]} ({time.monotonic() - started:.1f} s)"
        yield f"{name}: {said}", done.returncode == 2 and done.stderr.count("\n") == 1
    with project(lead_file(named_papers(50))) as root:
        verify(root)
        before = ledger_bytes(root)
        (root / "leads" / "leads.md").write_text(lead_file(named_papers(900)), encoding="utf-8")
        done = _capped(root, f"-f {(root / '.leadcheck' / 'ledger.db').stat().st_size // 1024 + 8}")
        is_whole = ledger_bytes(root) == before and not measure(root, [LEADCHECK, "audit", "--check"]).status
        yield f"no room to write: {done.stderr.strip()}", done.returncode == 2 and is_whole and not verify(root).status


def _zip_bomb(member: str) -> bytes:
    """A small archive whose one file unpacks to more than the limit."""
    packed = io.BytesIO()
    with (
        zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open(member, "w") as file,
    ):
        for _ in range(UNPACKED_BYTES // MEGABYTE + 1):
            file.write(b" " * MEGABYTE)
    return packed.getvalue()


def _documents_past_limits() -> Iterator[tuple[str, dict[str, bytes]]]:
    """Each limit of the documents, with files that pass it. The first file is the one to check."""
    main = b"\\documentclass{article}\\begin{document}\\input{1}\\end{document}"
    chain = {f"{depth}.tex": b"\\input{%d}" % (depth + 1) for depth in range(1, INPUT_DEPTH + 5)}
    yield "size of a PDF", {"a.pdf": pdf_of(["A line"]) + b" " * DOCUMENT_BYTES}
    yield "pages", {"a.pdf": pdf_of(["A line"] * LINES_A_PAGE * (DOCUMENT_PAGES + 1))}
    yield "unpacked size of an archive", {"a.zip": _zip_bomb("main.tex")}
    yield "unpacked size of a Word file", {"a.docx": _zip_bomb("word/document.xml")}
    yield "XML in a Word file", {"a.docx": word_of("<w:p/>" * (UNPACKED_BYTES // 12))}
    yield "files in an archive", {"a.zip": zip_of({f"{number}.tex": "" for number in range(ARCHIVE_FILES + 1)})}
    yield "depth of \\input", {"main.tex": main} | chain
    yield "cycle of \\input", {"main.tex": main, "1.tex": b"\\input{2}", "2.tex": b"\\input{1}"}


def document_limits() -> Figures:
    """Each document past a limit is refused in one line, within 60 s and 1 GB of address space, and leaves no file."""
    for name, files in _documents_past_limits():
        with project("") as root:
            for file, data in files.items():
                (root / file).write_bytes(data)
            before, started = set(root.rglob("*")), time.monotonic()
            done = _capped(root, "-v 1000000", ["check", next(iter(files))])
            is_refused = done.returncode == 2 and done.stderr.count("\n") == 1 and set(root.rglob("*")) == before
        yield f"{name}: {done.stderr.strip()[-120:]} ({time.monotonic() - started:.1f} s)", is_refused


if __name__ == "__main__":
    inner = {"--rerun": _rerun, "--kill": _kill}.get("".join(sys.argv[1:]))
    steps = [outages, partial_answers, faults, kills, limits, document_limits, readers]
    steps += [shared_pace, long_life, installs]
    sys.exit(inner() if inner else run_named({step.__name__: step for step in steps}))
