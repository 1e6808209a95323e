"""The little that leadcheck asks of git."""

from __future__ import annotations

import subprocess
from pathlib import Path

from leadcheck.errors import LeadcheckError


def _run(root: Path, *arguments: str) -> bytes | None:
    """The output of a git command, or None if it fails or git is not installed."""
    try:
        done = subprocess.run(["git", "-C", str(root), *arguments], capture_output=True, check=False)
    except OSError:
        return None
    return done.stdout if done.returncode == 0 else None


def user_name(root: Path) -> str:
    """The `user.name` that git would commit under, or ""."""
    return (_run(root, "config", "user.name") or b"").decode(errors="replace").strip()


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
        return _run(self._root, "cat-file", "blob", f"{self._commit}:./{name}")

    def former_names(self) -> dict[str, str]:
        """Maps the present name of each file that was renamed since the ref to its name then."""
        listing = _run(self._root, "diff", "-z", "--relative", "--name-status", "-M", "--diff-filter=R", self._commit)
        # Each rename is three parts: its status, the old name and the new name.
        parts = (listing or b"").decode(errors="replace").split("\0")
        old_names, new_names = parts[1::3], parts[2::3]
        return dict(zip(new_names, old_names, strict=False))
