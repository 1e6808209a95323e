"""Tests leadcheck on the real services: `doctor --check`, then the example's leads against their committed verdicts.

Exits with 1 if a route answers wrongly or a verdict differs. Nothing in the checkout is changed.
"""

from __future__ import annotations

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
LEADCHECK = (sys.executable, "-m", "leadcheck")
UNCHECKED = "unchecked"

Leads = dict[str, dict[str, Any]]  # each lead as the JSON output has it, by key


def copy_of_example(folder: Path, *parts: str) -> Path:
    """Makes a project of some of the example's folders, without its catalog, settings or stored replies."""
    for part in parts:
        shutil.copytree(ROOT / part, folder / part, ignore=shutil.ignore_patterns("catalog.jsonl"))
    return folder


def leads_from(command: str, project: Path) -> Leads:
    """Runs `verify` or `report` in a project, and returns its leads."""
    arguments = [*LEADCHECK, command, "--format", "json", "--root", str(project)]
    done = subprocess.run(arguments, stdout=subprocess.PIPE, check=False)
    if not done.stdout:
        sys.exit(f"`leadcheck {command}` exited with {done.returncode} and gave no result")
    return {lead["key"]: lead for lead in json.loads(done.stdout)["leads"]}


def is_regression(committed: str, live: str) -> bool:
    """Whether a live verdict contradicts the committed one.

    The committed verdicts rest on a catalog. The services know more, so they may settle what it left open.
    """
    if committed == UNCHECKED:
        return False
    return live != committed and (committed, live) != ("review", "verified")


def compare(committed: Leads, live: Leads) -> bool:
    """Prints each lead whose verdict differs, and returns whether the committed verdicts hold."""
    regressions = 0
    for key, lead in committed.items():
        before, now = lead["verdict"], live[key]["verdict"]
        if now != before:
            has_regressed = is_regression(before, now)
            regressions += has_regressed
            print(f"{'FAIL' if has_regressed else 'note'} {key}: committed {before}, now {now} ({live[key]['reason']})")
            for check in live[key]["checks"] if has_regressed else ():
                print(f"     {json.dumps(check, ensure_ascii=False)}")
    compared = sum(lead["verdict"] != UNCHECKED for lead in committed.values())
    print(f"{compared - regressions} of {compared} committed verdicts hold.")
    return compared > 0 and not regressions


def main() -> int:
    """Runs both tests, the second even if the first fails, and returns the exit code."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--skip", action="append", default=[], help="a service or route that doctor leaves out")
    skips = [f"--skip={name}" for name in parser.parse_args().skip]
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        # The catalogs that a user has added are in the cache folder, and would answer for a service that is down.
        os.environ["LEADCHECK_CACHE_DIR"] = str(folder / "cache")
        os.environ.pop("LEADCHECK_CATALOGS", None)
        committed = leads_from("report", copy_of_example(folder / "committed", "leads", "verified", "rejected"))
        project = copy_of_example(folder / "live", "leads")
        doctor = subprocess.run([*LEADCHECK, "doctor", "--check", "--root", str(project), *skips], check=False)
        verdicts_hold = compare(committed, leads_from("verify", project))
    return 0 if verdicts_hold and not doctor.returncode else 1


if __name__ == "__main__":
    sys.exit(main())
