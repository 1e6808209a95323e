"""Time, peak memory and requests against their targets: python scripts/bench.py [STEP…]"""

from __future__ import annotations

import gzip
import json
import os
import re
import statistics
import subprocess
import sys
import time
from collections import Counter
from itertools import cycle, islice
from pathlib import Path
from xml.sax.saxutils import escape

from documents import LINES_A_PAGE, pdf_of, wrapped
from harness import (
    FOUNDING,
    LEADCHECK,
    SHARED,
    Figures,
    Measured,
    hallmark_entries,
    lead_file,
    measure,
    named_papers,
    papers,
    project,
    read_lines,
    run_named,
    verify,
)
from rapidfuzz import fuzz

PEER_SAMPLE = 100
PAPER_SECONDS = 0.5
CHAPTER_REFERENCES = 100
# Matches "12.5%"; does not match "12 layers".
_FIGURE = re.compile(r"\b\d+(?:\.\d+)?%")
# The most that a run may cost, as a share of the cold run.
UNCHANGED_SHARE = 0.1
ONE_FILE_SHARE = 0.25  # most of it is loading the libraries for the database and the network
_UNTIL_FIRST_VERDICT = """
import subprocess, sys, time
started = time.monotonic()
run = subprocess.Popen(sys.argv[1:], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
next(line for line in run.stdout if "verified" in line)
print(time.monotonic() - started)
run.kill()
"""


def _told(run: Measured) -> str:
    requests = f"{run.requests()} requests ({run.requests('arxiv')} to arXiv)"
    verdicts = dict(Counter(lead["verdict"] for lead in run.leads))
    return f"{run.seconds:.1f} s, {run.megabytes:.0f} MB, {requests}, {verdicts}"


def founding() -> Figures:
    """The founding file at the services' own pace, cold and again."""
    with project(FOUNDING.read_text(encoding="utf-8")) as root:
        cold = verify(root, standin=["--latency", "0.3"], LEADCHECK_PACE="1")
        yield f"cold, paced: {_told(cold)}", cold.seconds <= 25 and cold.requests() <= 45 and not cold.stats["too_fast"]
        warm = verify(root, LEADCHECK_PACE="1")
        yield f"again: {_told(warm)}", warm.seconds < 1.5 and not warm.requests()
    with project(FOUNDING.read_text(encoding="utf-8")) as root:
        command = [sys.executable, "-c", _UNTIL_FIRST_VERDICT, LEADCHECK, "verify"]
        seconds = float(measure(root, command, ["--latency", "0.3"], LEADCHECK_PACE="1").output)
        yield f"first verified lead shown after {seconds:.1f} s", seconds <= 2


def thousand() -> Figures:
    """The requests for 1,000 leads, all right and with 5% wrong."""
    pairs = named_papers(1050)
    with project(lead_file(pairs[:1000])) as root:
        run = verify(root, LEADCHECK_PACE="1")
        yield f"right, paced: {_told(run)}", run.requests("arxiv") <= 12 and not run.stats["too_fast"]
    wrong = [(name, other) for (name, _), (_, other) in zip(pairs[950:1000], pairs[1000:], strict=True)]
    with project(lead_file(pairs[:950] + wrong)) as root:
        run = verify(root)
        yield f"5% wrong: {_told(run)}", run.requests("arxiv") <= 25


def _share(run: Measured, cold: Measured) -> str:
    share = run.cpu_seconds / cold.cpu_seconds
    return f"{run.seconds:.2f} s, {run.cpu_seconds:.2f} s of CPU ({share:.0%} of cold), {run.megabytes:.0f} MB"


def _is_cheap(run: Measured, cold: Measured, share: float, requests: int = 0) -> bool:
    """Whether a run succeeded within a share of the cold run's CPU time, which other load disturbs least."""
    return not run.status and run.cpu_seconds <= share * cold.cpu_seconds and run.requests() == requests


def ten_thousand() -> Figures:
    """10,000 leads: cold, unchanged as JSON and as a table, and with one added, in one file and in a hundred."""
    pairs = named_papers(10_001)
    with project(lead_file(pairs[:1000])) as root:
        tenth = verify(root)
    with project(lead_file(pairs[:-1])) as root:
        cold = verify(root)
        ratio = cold.seconds / tenth.seconds
        yield (
            f"cold: {_told(cold)}; {cold.cpu_seconds:.1f} s of CPU; {ratio:.1f} times 1,000",
            cold.seconds <= 30 and cold.megabytes <= 400 and ratio <= 12,
        )
        warm = verify(root)
        is_same = warm.output == cold.output
        yield f"nothing changed: {_share(warm, cold)}", is_same and _is_cheap(warm, cold, UNCHANGED_SHARE)
        measure(root, [LEADCHECK, "verify"])  # each format has a cache of its own
        table = measure(root, [LEADCHECK, "verify"])
        yield f"nothing changed, as a table: {_share(table, cold)}", _is_cheap(table, cold, UNCHANGED_SHARE)
        (root / "leads" / "leads.md").write_text(lead_file(pairs), encoding="utf-8")
        added = verify(root)
        yield f"one added to the only file: {_share(added, cold)}", added.requests() == 1
    with project(lead_file(pairs[:100])) as root:
        for start in range(100, 10_000, 100):
            (root / "leads" / f"{start}.md").write_text(lead_file(pairs[start : start + 100]), encoding="utf-8")
        cold = verify(root)
        (root / "leads" / "leads.md").write_text(lead_file(pairs[:100] + pairs[-1:]), encoding="utf-8")
        added = verify(root)
        yield f"one added to one of 100 files: {_share(added, cold)}", _is_cheap(added, cold, ONE_FILE_SHARE, 1)


def start() -> Figures:
    """The median time of `gate` on 100 leads, and of `--help`."""
    with project(lead_file(named_papers(100))) as root:
        verify(root)
        for command, most in (("gate", 0.3), ("--help", 0.25)):
            times = []
            for _ in range(11):
                started = time.monotonic()
                subprocess.run([LEADCHECK, command], cwd=root, capture_output=True, check=True)
                times.append(time.monotonic() - started)
            yield f"{command}: {statistics.median(times):.2f} s", statistics.median(times) <= most


def _paper_of(pages: int, references: int) -> bytes:
    """A PDF of so many pages. Real abstracts are its text, and it ends with so many references to real papers."""
    entries = (
        f"[{number}] {', '.join(paper['authors'][:4])}. {paper['title']}. arXiv preprint arXiv:{paper['id']}, "
        f"20{paper['id'][:2]}."
        for number, paper in enumerate((each for each in papers() if each["id"][4] == "."), 1)
    )
    listed = ["", "References", "", *wrapped(islice(entries, references), hanging="    ")]
    body = wrapped(paper["abstract"] for paper in papers()[: pages * LINES_A_PAGE])
    return pdf_of([*body[: pages * LINES_A_PAGE - len(listed)], *listed])


def documents() -> Figures:
    """Reading a paper of 15 pages and a thesis of 300, and the real papers, beyond the time that a command needs."""
    with project("- Zeta — 2301.00001\n") as root:

        def parse(path: Path) -> Measured:
            runs = (measure(root, [LEADCHECK, "parse", "--format", "json", str(path)]) for _ in range(3))
            return min(runs, key=lambda run: run.seconds)

        start_up = parse(root / "leads").seconds
        (root / "paper.pdf").write_bytes(_paper_of(15, 40))
        (root / "thesis.pdf").write_bytes(_paper_of(300, 500))
        paper, thesis = parse(root / "paper.pdf"), parse(root / "thesis.pdf")
        seconds = paper.seconds - start_up
        said = f"15 pages, {len(paper.leads)} of 40 references: {seconds:.2f} s beyond a start-up of {start_up:.2f} s"
        yield said, seconds <= PAPER_SECONDS and len(paper.leads) == 40
        longer = thesis.seconds - start_up
        said = f"300 pages, {len(thesis.leads)} of 500 references: {longer:.1f} s, {thesis.megabytes:.0f} MB"
        yield said, longer <= 300 / 15 * seconds and thesis.megabytes <= 300 and len(thesis.leads) == 500
        real = sorted(parse(path).seconds - start_up for path in (SHARED / "papers").glob("*.pdf"))
        said = f"{len(real)} real papers: {statistics.median(real):.2f} s in the median, {real[-1]:.2f} s at most"
        yield said, statistics.median(real) <= PAPER_SECONDS


def _chapter_of(references: int) -> str:
    """A chapter that cites so many real papers, a paragraph each, with a quotation, a figure and an attribution."""
    cited = [paper for paper in papers() if paper["id"][4] == "." and _FIGURE.search(paper["abstract"])][:references]
    body, listed = [], []
    for number, paper in enumerate(cited, 1):
        year, words = f"20{paper['id'][:2]}", " ".join(paper["abstract"].split()[:8])
        figure = _FIGURE.findall(paper["abstract"])[0]
        body += [f"## Part {number}"] * (number % 10 == 1)
        body.append(
            f"{paper['authors'][0].split()[-1]} et al. [{number}] took this up in {year}. They open with “{words}” "
            f"[{number}]. On their own workload they report {figure} [{number}], which later work has built on."
        )
        authors = ", ".join(paper["authors"])
        listed.append(f"[{number}] {authors}. {paper['title']}. arXiv preprint arXiv:{paper['id']}, {year}.")
    return "\n\n".join(["# Chapter", *body, "## References", *listed]) + "\n"


def _gate_on_chapter(references: int) -> Measured:
    """The quickest of some runs of `gate --doc` on a verified chapter."""
    with project("") as root:
        (root / "leads" / "leads.md").unlink()
        (root / "chapter.md").write_text(_chapter_of(references), encoding="utf-8")
        verify(root, "--doc", "chapter.md")
        runs = (measure(root, [LEADCHECK, "gate", "--doc", "chapter.md", "--format", "json"]) for _ in range(5))
        return min(runs, key=lambda run: run.cpu_seconds)


def chapters() -> Figures:
    """`gate --doc` on a chapter and on one ten times as long, in CPU time. One of three references is the start-up."""
    least, short, long = map(_gate_on_chapter, (3, CHAPTER_REFERENCES, 10 * CHAPTER_REFERENCES))
    for run in (short, long):
        counts = {kind: json.loads(run.output)["counts"][kind] for kind in ("citations", "figures")}
        yield f"{counts}: {run.cpu_seconds:.2f} s of CPU, {run.requests()} requests", not run.requests()
    whole = long.cpu_seconds / short.cpu_seconds
    net = (long.cpu_seconds - least.cpu_seconds) / (short.cpu_seconds - least.cpu_seconds)
    said = f"ten times as long: {whole:.1f} times the time, {net:.1f} beyond a start-up of {least.cpu_seconds:.2f} s"
    yield said, max(whole, net) <= 12


def hallmark() -> Figures:
    """The requests for HALLMARK's entries, and a peer's on a sample if PEERS is set."""
    entries = hallmark_entries()
    with project("\n".join(entries), "all.bib") as root:
        run = verify(root)
    each, paced = run.requests() / len(entries), run.stats["paced_seconds"] / len(entries)
    yield f"{_told(run)}; {each:.2f} requests and {paced:.3f} paced s an entry", each <= 0.5
    # The faster peer needs another bibtexparser, so it has an environment of its own: PEERS names its bin folder.
    peers = os.environ.get("PEERS")
    sample = entries[:: len(entries) // PEER_SAMPLE][:PEER_SAMPLE]
    commands = {
        "leadcheck": [LEADCHECK, "verify"],
        "bibtex-updater": [f"{peers}/bibtex-check", "leads/all.bib"],
    }
    times = {}
    for name, command in commands.items() if peers else ():
        with project("\n".join(sample), "all.bib") as root:
            run = measure(root, command, ["--no-walls"], HOME=str(root))
        times[name] = run.stats["paced_seconds"] / len(sample)
        each = run.requests() / len(sample)
        said = f"{name} on {len(sample)}: {each:.2f} requests and {times[name]:.3f} paced s an entry"
        yield said, name == "leadcheck" or times["leadcheck"] <= times[name] / 3


def _write_snapshot(path: Path, size: int) -> None:
    """The real papers, then copies of them under unused IDs and altered titles, in the snapshot's format."""
    with path.open("w", encoding="utf-8") as file:
        for number, paper in enumerate(islice(cycle(papers()), size)):
            is_copy = number >= len(papers())
            line = {
                "id": f"{15 + number // 120_000}{number // 10_000 % 12 + 1:02}.9{number % 10_000:04}"
                if is_copy
                else paper["id"],
                "title": f"Copy{number} of {paper['title']}" if is_copy else paper["title"],
                "authors": ", ".join(paper["authors"]),
                "authors_parsed": [[*reversed(name.rpartition(" ")[::2]), ""] for name in paper["authors"]],
                "abstract": paper["abstract"],
                "comments": paper.get("comment"),
                "categories": "cs.LG",
                "versions": [
                    {"version": "v1", "created": f"Mon, 2 Apr {paper.get('published', '2020')[:4]} 19:18:42 GMT"}
                ],
                "update_date": "2026-12-01",
            }
            file.write(json.dumps(line) + "\n")


def _write_dump(path: Path, size: int) -> None:
    """Writes the real DBLP records, then copies of them under altered titles, in the dump's format."""
    records = read_lines(SHARED / "data" / "dblp.jsonl.gz")
    with gzip.open(path, "wt", encoding="latin-1", errors="xmlcharrefreplace", compresslevel=1) as file:
        file.write('<?xml version="1.0" encoding="ISO-8859-1"?>\n<!DOCTYPE dblp SYSTEM "dblp.dtd">\n<dblp>\n')
        for number, record in enumerate(islice(cycle(records), size)):
            copy = f"Copy{number} " * (number >= len(records))
            fields = [("author", name) for name in record.get("authors", ())]
            fields += [
                ("title", f"{copy}{record['title']}."),
                ("year", record["year"]),
                ("booktitle", record["venue"]),
                ("ee", record.get("ee", "")),
            ]
            body = "".join(f"<{tag}>{escape(str(text))}</{tag}>\n" for tag, text in fields).replace("ü", "&uuml;")
            file.write(
                f'<inproceedings mdate="2026-12-01" key="{record["key"]}{copy.strip()}">\n{body}</inproceedings>\n'
            )
        file.write("</dblp>\n")


def catalogs() -> Figures:
    """Building two large catalogs, and verifying 10,000 leads from them offline."""
    size = int(os.environ.get("RECORDS", 1_000_000))
    titles = [
        paper["title"]
        for paper in papers()
        if len(paper["title"].split()) > 5 and paper["title"].replace(" ", "").isalnum()
    ]
    text = lead_file(named_papers(5000)) + "".join(f"- {title}\n" for title in titles[:5000])
    with project(text) as root:
        for name, write in (("snapshot.json", _write_snapshot), ("dblp.xml.gz", _write_dump)):
            write(root / name, size)
            run = measure(root, [LEADCHECK, "catalog", "add", name, "--complete"])
            (root / name).unlink()
            yield f"{run.output.strip()}: {run.seconds:.0f} s, {run.megabytes:.0f} MB", not run.status
        run = verify(root, "--offline")
        yield f"10,000 offline, half by title: {_told(run)}", run.seconds <= 30 and not run.requests()


def baselines() -> Figures:
    """What two simpler checkers make of the name pairs."""
    titles = {paper["id"]: paper["title"] for paper in papers()}
    cases = [case for case in read_lines(SHARED / "cases" / "names.jsonl") if case["kind"] != "unwritten"]
    scored = [
        (case["kind"] == "right", fuzz.partial_ratio(case["name"], titles.get(case["arxiv"], ""))) for case in cases
    ]
    best = max(range(101), key=lambda threshold: sum(is_right == (score >= threshold) for is_right, score in scored))
    checkers = {
        "the ID exists": [case["arxiv"] in titles for case in cases],
        f"partial_ratio ≥ {best}": [score >= best for _, score in scored],
    }
    for name, verdicts in checkers.items():
        counts = Counter(case["kind"] for case, is_verified in zip(cases, verdicts, strict=True) if is_verified)
        yield (
            f"{name}: verifies {counts['right']} right pairs and {counts.total() - counts['right']} wrong, "
            f"{counts['sibling']} of them siblings",
            True,
        )


if __name__ == "__main__":
    steps = (founding, thousand, ten_thousand, start, documents, chapters, hallmark, catalogs, baselines)
    sys.exit(run_named({step.__name__: step for step in steps}))
