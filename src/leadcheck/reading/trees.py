"""The folder, archive or commit that a LaTeX document lies in. A document can't reach a file outside it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from leadcheck.reading.formats.latex.outline import MISSING, OUTSIDE, Unreachable
from leadcheck.workspace.files import read_bytes


@dataclass(frozen=True)
class Folder:
    """Files on the disk, by their labels."""

    root: Path
    given_folders: Sequence[Path]  # resolved; the user has asked for all that they hold
    is_given: Callable[[str], bool]  # whether the user has asked for this very file

    def read(self, label: str, main: str) -> bytes:
        """The bytes of a file under the main file's folder, or of one that the user has asked for. Links count."""
        path = self.root / label
        try:
            folders = [(self.root / main).parent.resolve(), *self.given_folders]
            is_inside = any(map(path.resolve().is_relative_to, folders))
            if PurePosixPath(label).is_absolute() or not (is_inside or label == main or self.is_given(label)):
                raise Unreachable(OUTSIDE)
            if not path.is_file():
                raise Unreachable(MISSING)
        except (OSError, RuntimeError, ValueError):  # a name that no file can have, or a link that leads to itself
            raise Unreachable(MISSING) from None
        return read_bytes(path, label)


@dataclass(frozen=True)
class Archive:
    """The files of an archive, by their labels."""

    files: Mapping[str, bytes]

    def read(self, label: str, main: str) -> bytes:
        """The bytes of any of its files."""
        if label not in self.files:
            raise Unreachable(MISSING)
        return self.files[label]


@dataclass(frozen=True)
class Commit:
    """The files of a git commit, by their labels."""

    names: frozenset[str]
    read_blob: Callable[[str], bytes | None]

    def read(self, label: str, main: str) -> bytes:
        """The bytes of any of its files."""
        if label not in self.names:
            raise Unreachable(MISSING)
        return self.read_blob(label) or b""
