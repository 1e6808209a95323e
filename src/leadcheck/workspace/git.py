"""The little that leadcheck asks of git."""

from __future__ import annotations

import re
import subprocess
from collections.abc import Sequence
from pathlib import Path

from leadcheck.errors import LeadcheckError

# A commit and its line in `git blame --porcelain`. Matches "1f0c… 3 3\n\ttext"; does not match "author Doe".
_BLAMED_LINE = re.compile(r"^([0-9a-f]{40,64}) .*\n(?:[^\t].*\n)*\t(.*)", re.MULTILINE)


def _run(root: Path, *arguments: str) -> bytes | None:
    """The output of a git command, or None if it fails or git is not installed."""
    try:
        done = subprocess.run(
            ["git", "--literal-pathspecs", "--no-optional-locks", "-C", str(root), *arguments],
            capture_output=True,
            check=False,
        )
    except OSError:
        return None
    return done.stdout if done.returncode == 0 else None


def user_name(root: Path) -> str:
    """The `user.name` that git would commit under, or ""."""
    return _text(root, "config", "user.name").strip()


def _text(root: Path, *arguments: str) -> str:
    return (_run(root, *arguments) or b"").decode(errors="replace")


def read_at(root: Path, commit: str, name: str) -> bytes | None:
    """A file's bytes at a commit, or None if it did not exist then."""
    return _run(root, "cat-file", "blob", f"{commit}:./{name}")


def commits_that_changed(root: Path, paths: Sequence[str], limit: int) -> list[str]:
    """The latest commits that changed any of these files or folders, newest first."""
    return _text(root, "rev-list", f"--max-count={limit}", "HEAD", "--", *paths).split()


def first_commit_with(root: Path, text: str, paths: Sequence[str]) -> str:
    """The oldest commit that put a text into any of these files or folders, or ""."""
    commits = _text(root, "log", "--no-show-signature", "--format=%H", f"-S{text}", "--", *paths).split()
    return commits[-1] if commits else ""


def commits_of_lines(root: Path, name: str) -> dict[str, str]:
    """The commit that last wrote each line of a file, by the line's stripped text. Uncommitted lines are left out."""
    blamed = _BLAMED_LINE.findall(_text(root, "blame", "--porcelain", "-w", "--", name))
    return {line.strip(): commit for commit, line in blamed if commit.strip("0")}


def has_uncommitted_changes(root: Path, paths: Sequence[str]) -> bool:
    """Whether any of these files or folders differs from the last commit."""
    return bool(_run(root, "status", "--porcelain", "--", *paths))


class Snapshot:
    """The root's files as they were at a git ref."""

    def __init__(self, root: Path, ref: str) -> None:
        commit = _run(root, "rev-parse", "--verify", "--quiet", "--end-of-options", f"{ref}^{{commit}}")
        if not commit:
            raise LeadcheckError(f"`{ref}` is not a git ref in {root}; in CI, fetch the history first")
        self._root, self._commit = root, commit.decode().strip()

    def names(self) -> list[str]:
        """The paths of all files at the ref, from the root."""
        listing = _run(self._root, "ls-tree", "-r", "-z", "--name-only", self._commit) or b""
        return [name for name in listing.decode(errors="replace").split("\0") if name]

    def read(self, name: str) -> bytes | None:
        """A file's bytes at the ref, or None if it did not exist then."""
        return read_at(self._root, self._commit, name)

    def former_names(self) -> dict[str, str]:
        """Maps the present name of each file that was renamed since the ref to its name then."""
        listing = _run(self._root, "diff", "-z", "--relative", "--name-status", "-M", "--diff-filter=R", self._commit)
        # Each rename is three parts: its status, the old name and the new name.
        parts = (listing or b"").decode(errors="replace").split("\0")
        old_names, new_names = parts[1::3], parts[2::3]
        return dict(zip(new_names, old_names, strict=False))
