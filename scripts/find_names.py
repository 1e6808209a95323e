"""Measures `find` through the stand-in, on the names of the right pairs in the shared cases.

It exits 1 unless the right paper is among the first three for 95% of them, and every line that is offered verifies.
The lines are read together as one lead file, and checked with an empty cache.

    python scripts/find_names.py [--alone] [--fault arxiv=crowd]
"""

from __future__ import annotations

import argparse
import sys
import tempfile
from pathlib import Path

from harness import SHARED, measure, read_lines

TARGET = 0.95
FIRST = 3


def main() -> int:
    """Runs the measure in a process of its own, inside the stand-in."""
    parser = argparse.ArgumentParser(description="Measure `find` on names, through the stand-in.")
    parser.add_argument("--alone", action="store_true", help="search for each name by itself, as the command does")
    parser.add_argument("--fault", action="append", default=[], help="a fault for the stand-in to act out")
    parser.add_argument("--inside", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.inside:
        return score(is_alone=options.alone)
    faults = [word for fault in options.fault for word in ("--fault", fault)]
    with tempfile.TemporaryDirectory() as folder:
        run = measure(Path(folder), [sys.executable, str(Path(__file__).resolve()), *sys.argv[1:], "--inside"], faults)
    print(f"{run.output}{run.requests()} requests in {run.seconds:.0f} s")
    return run.status


def score(*, is_alone: bool) -> int:
    """Prints the misses and the figures, and returns the exit status."""
    from leadcheck.model import Verdict
    from leadcheck.operations import check
    from leadcheck.operations.find import find_all, find_works
    from leadcheck.operations.things import Things
    from leadcheck.settings import load_settings

    settings = load_settings(Path.cwd())
    pairs = [case for case in read_lines(SHARED / "cases" / "names.jsonl") if case["kind"] == "right"]
    names = [pair["name"] for pair in pairs]
    if is_alone:
        results = [find_works(settings, name, limit=FIRST) for name in names]
    else:
        results = find_all(settings, names, limit=FIRST)

    firsts = hits = 0
    for pair, found in zip(pairs, results, strict=True):
        offered = [work.record.arxiv for work in found.works]
        firsts += offered[:1] == [pair["arxiv"]]
        hits += pair["arxiv"] in offered
        if pair["arxiv"] not in offered:
            print(f"missed {pair['name']} ({pair['arxiv']}), and offered: {', '.join(filter(None, offered)) or 'none'}")

    lines = list(dict.fromkeys(work.line for found in results for work in found.works))
    files = check.read(settings, Things(texts=("\n".join(lines),)))
    items = check.check_files(settings, files, refresh=True).status.items
    verified = {
        place.line for item in items if item.result.verdict is Verdict.VERIFIED for place in item.lead.occurrences
    }
    failing = [line for number, line in enumerate(lines, 1) if number not in verified]
    for line in failing:
        print(f"does not verify: {line}")

    print(f"right paper among the first {FIRST}: {hits} of {len(pairs)} ({hits / len(pairs):.1%}); first: {firsts}")
    print(f"lines that verify: {len(lines) - len(failing)} of {len(lines)}")
    return int(hits < TARGET * len(pairs) or bool(failing))


if __name__ == "__main__":
    sys.exit(main())
