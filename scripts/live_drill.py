"""Runs the live tests against the stand-in: they must pass when it is well, and fail under each fault."""

from __future__ import annotations

import os
import subprocess
import sys
from pathlib import Path

from harness import SHARED

LIVE = Path(__file__).with_name("live.py")
# The stand-in has no such services, no PDFs and no folders of repos.
NOT_IN_STAND_IN = ("Europe PMC", "Hugging Face", "Open Library", "OpenReview", "PubMed", "arxiv-text", "repo-folder")
# A run that keeps no pace does not wait for a quota either, so it needs the larger one that any token gets.
VARIABLES = {"LEADCHECK_PACE": "0", "GITHUB_TOKEN": "stand-in"}
# Each fault, with the exit code that it must bring and words that the output must have.
EXPECTED = {
    "": (0, "committed verdicts hold"),
    "sparql=blank": (1, "✗ dblp-title"),
    "all=down": (1, "now unchecked"),
}


def behaves(fault: str, status: int, words: str) -> bool:
    """Runs the live tests under a fault, and prints their output if they don't end as they should."""
    stand_in = [str(SHARED / "standin" / "standin"), "--no-walls", *(["--fault", fault] if fault else [])]
    command = [*stand_in, "--", sys.executable, str(LIVE), *(f"--skip={name}" for name in NOT_IN_STAND_IN)]
    done = subprocess.run(command, env=os.environ | VARIABLES, capture_output=True, text=True)
    is_right = done.returncode == status and words in done.stdout
    print(f"{fault or 'no fault'}: exit code {done.returncode}, {'as expected' if is_right else 'WRONG'}")
    if not is_right:
        print(done.stdout, done.stderr)
    return is_right


if __name__ == "__main__":
    outcomes = [behaves(fault, *expected) for fault, expected in EXPECTED.items()]
    sys.exit(0 if all(outcomes) else 1)
