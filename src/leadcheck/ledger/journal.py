"""What a run is about to write to the committed files, noted so that the next run can finish the job.

The database marks a lead file as `pending` until its ledger files are written. That mark alone does not say where they
were to be written: git may since have put another branch's files in their place, and the pending decisions do not
belong there. The journal tells the two cases apart.
"""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from leadcheck.ledger.committed import sha256_of
from leadcheck.ledger.location import LOCAL_FOLDER
from leadcheck.workspace.files import write_atomically

JOURNAL = f"{LOCAL_FOLDER}/pending.json"


@dataclass(frozen=True)
class PlannedWrite:
    """A run's plan for one lead file's ledger. A file that does not exist has the hash ""."""

    label: str
    branch: str
    lines_hash: str  # of the ledger lines to be written
    before: dict[str, str]  # each ledger file's hash as the run found it, by path
    after: dict[str, str]  # and as the run would have left it

    def can_resume(self, branch: str, lines: Iterable[str], hashes: Mapping[str, str]) -> bool:
        """Whether the plan is for these lines on this branch, and nothing else has since changed the files."""
        if (self.branch, self.lines_hash) != (branch, hash_of_lines(lines)):
            return False
        return all(hashes.get(name, "") in (self.before[name], self.after[name]) for name in self.after)


def hash_of_lines(lines: Iterable[str]) -> str:
    """A hash of ledger lines that does not depend on their order."""
    return sha256_of("".join(sorted(sha256_of(line.encode(errors="replace")) for line in lines)).encode())


def current_branch(root: Path) -> str:
    """What git's HEAD file says: the branch, or a detached commit. Outside a repository it is ""."""
    for folder in (root, *root.parents):
        git = folder / ".git"
        with suppress(OSError, ValueError):
            if git.is_file():  # in a worktree or a submodule, it names the real folder
                git = folder / git.read_text(encoding="utf-8").removeprefix("gitdir:").strip()
            return (git / "HEAD").read_text(encoding="utf-8", errors="replace").strip()
    return ""


def read(root: Path) -> list[PlannedWrite]:
    """The plans that no run has finished. A missing or damaged journal has none."""
    try:
        plans = [PlannedWrite(**plan) for plan in json.loads((root / JOURNAL).read_bytes())]
        return [plan for plan in plans if plan.before.keys() == plan.after.keys()]
    except (OSError, ValueError, TypeError, AttributeError):
        return []


def write(root: Path, plans: Iterable[PlannedWrite]) -> None:
    """Replaces the journal with these plans, or deletes it if there are none."""
    if listed := [asdict(plan) for plan in plans]:
        write_atomically(root / JOURNAL, json.dumps(listed).encode())
    else:
        (root / JOURNAL).unlink(missing_ok=True)
