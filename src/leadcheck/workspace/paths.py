"""Paths as a user gives them, and as the ledger knows them."""

from __future__ import annotations

import glob
import os
from collections.abc import Iterable
from pathlib import Path


def label_of(path: Path, root: Path) -> str:
    """A path as the ledger knows it: from the root, so that it is the same in every clone."""
    return Path(os.path.relpath(path.parent.resolve() / path.name, root)).as_posix()


def expand(patterns: Iterable[str], root: Path) -> list[Path]:
    """The paths under the root that match some glob patterns, sorted within each pattern."""
    names = (name for pattern in patterns for name in sorted(glob.glob(pattern, root_dir=root, recursive=True)))  # noqa: PTH207
    return [root / name for name in names]


def in_cwd_or_root(path: Path, root: Path) -> Path:
    """Finds a path that a user gave: from the working folder if it exists there, or else from the root."""
    is_standard_input = str(path) == "-"
    if is_standard_input or path.exists():
        return path
    return root / path if (root / path).exists() else path


def names_something(argument: str, root: Path) -> bool:
    """Whether an argument is "-", or names something that exists. A text may be too long to be asked about."""
    try:
        return argument == "-" or (bool(argument) and os.path.lexists(in_cwd_or_root(Path(argument), root)))
    except (OSError, ValueError):
        return False
