"""Measures `find` through the stand-in, on the names of the right pairs in the shared cases.

It exits 1 unless the right paper is among the first three for 95% of them, and every line that is offered verifies.
The lines are pasted into one lead file of a new project. So many names spend GitHub's quota, so most get no repo.

    python scripts/find_names.py [--alone] [--fault arxiv=crowd]
"""

from __future__ import annotations

import argparse
import json
import sys
import tempfile
from pathlib import Path

from harness import SHARED, measure, project, read_lines, verify

TARGET = 0.95
FIRST = 3


def main() -> int:
    """Prints the misses and the figures, and returns the exit status."""
    parser = argparse.ArgumentParser(description="Measure `find` on names, through the stand-in.")
    parser.add_argument("--alone", action="store_true", help="search for each name by itself, as the command does")
    parser.add_argument("--fault", action="append", default=[], help="a fault for the stand-in to act out")
    parser.add_argument("--inside", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    pairs = [case for case in read_lines(SHARED / "cases" / "names.jsonl") if case["kind"] == "right"]
    if options.inside:
        print_offers([pair["name"] for pair in pairs], is_alone=options.alone)
        return 0

    faults = [word for fault in options.fault for word in ("--fault", fault)]
    with tempfile.TemporaryDirectory() as folder:
        run = measure(Path(folder), [sys.executable, str(Path(__file__).resolve()), *sys.argv[1:], "--inside"], faults)
    offers: list[list[dict[str, str]]] = json.loads(run.output)

    firsts = hits = 0
    for pair, works in zip(pairs, offers, strict=True):
        offered = [work["locator"] for work in works]
        firsts += offered[:1] == [pair["arxiv"]]
        hits += pair["arxiv"] in offered
        if pair["arxiv"] not in offered:
            print(f"missed {pair['name']} ({pair['arxiv']}), and offered: {', '.join(offered) or 'nothing'}")
    lines = list(dict.fromkeys(work["line"] for works in offers for work in works))
    failures = failures_among(lines)
    for line, reason in failures.items():
        print(f"does not verify ({reason}): {line}")

    print(f"right paper among the first {FIRST}: {hits} of {len(pairs)} ({hits / len(pairs):.1%}); first: {firsts}")
    print(f"lines that verify: {len(lines) - len(failures)} of {len(lines)}")
    print(f"the searches took {run.requests()} requests and {run.seconds:.0f} s")
    return int(hits < TARGET * len(pairs) or bool(failures))


def print_offers(names: list[str], *, is_alone: bool) -> None:
    """Prints, as JSON, what is offered for each name. This is the part that runs inside the stand-in."""
    from leadcheck.operations.find.works import find_all, find_works
    from leadcheck.report.found import found_lines
    from leadcheck.settings import load_settings

    settings = load_settings(Path.cwd())
    if is_alone:
        results = [find_works(settings, name, limit=FIRST) for name in names]
    else:
        results = find_all(settings, names, limit=FIRST)
    printed = (zip(found.works, found_lines(found).splitlines(), strict=True) for found in results)
    print(json.dumps([[{"locator": work.record.locator, "line": line} for work, line in each] for each in printed]))


def failures_among(lines: list[str]) -> dict[str, str]:
    """The lines that do not verify when they are pasted into one lead file, each with its reason."""
    with project("".join(f"{line}\n" for line in lines)) as root:
        leads = verify(root).leads
    by_number = {place["line"]: lead for lead in leads for place in lead["occurrences"]}
    unread = {"verdict": "", "reason": "not read as a lead"}
    judged = {line: by_number.get(number, unread) for number, line in enumerate(lines, 1)}
    return {line: lead["reason"] for line, lead in judged.items() if lead["verdict"] != "verified"}


if __name__ == "__main__":
    sys.exit(main())
