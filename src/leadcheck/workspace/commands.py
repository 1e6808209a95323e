"""Spelling a leadcheck command for a message, so that it works as printed from where the user stands.

Messages are written in every layer, and none of those is told how the run was started. So the command line sets the
`Invocation` for as long as it runs. Without one, as under the Python API, a command is spelled for the project's root.
"""

from __future__ import annotations

import os
import shlex
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path

from leadcheck.settings import Settings, find_root
from leadcheck.text.patterns import lazy
from leadcheck.workspace.paths import in_cwd_or_root

_MOST_FILES_NAMED = 8  # more came from a wildcard or a hook, and are written as "FILE…"
# What only this process can open. Matches "/dev/fd/63" and "/dev/stdin"; does not match "/dev/shm/a.md".
_DESCRIPTOR = lazy(r"\A/(?:dev/(?:fd/|stdin\Z)|proc/\w+/fd/)")


@dataclass(frozen=True)
class Invocation:
    """How the run was started."""

    name: str = ""  # the command's
    settings: Settings | None = None
    paths: Sequence[Path] = ()
    docs: Sequence[Path] = ()
    is_offline: bool = False
    has_terminal: bool = False
    has_text: bool = False  # it was given a lead as text, or a paper to fetch

    @property
    def is_repeatable(self) -> bool:
        """Whether any other command can read all that this one was given."""
        return not (self.has_text or any(map(is_read_once, (*self.paths, *self.docs))))


_CURRENT: ContextVar[Invocation | None] = ContextVar("invocation", default=None)


@contextmanager
def invoked(how: Invocation) -> Iterator[None]:
    """Has commands spelled for this invocation within a `with` block."""
    token = _CURRENT.set(how)
    try:
        yield
    finally:
        _CURRENT.reset(token)


def invocation() -> Invocation:
    """How the current run was started."""
    return _CURRENT.get() or Invocation()


def is_read_once(path: Path) -> bool:
    """Whether a path is standard input or a pipe, which a second command would not find as it was."""
    return str(path) == "-" or bool(_DESCRIPTOR.search(os.path.normpath(path.absolute()))) or path.is_fifo()


def is_on_disk(label: str) -> bool:
    """Whether a later command can read the file with this label, as it can't standard input or a lead as text."""
    settings = invocation().settings
    return not label.startswith("<") and not (settings and is_read_once(settings.root / label))


def path_of(label: str) -> Path:
    """The path by which a command finds the file with this label."""
    path, settings = Path(label), invocation().settings
    if not settings or in_cwd_or_root(path, settings.root).resolve() == (settings.root / path).resolve():
        return path
    return Path(_from_here(settings.root / path))  # the working folder has another file of that name


def command(name: str, *words: str, paths: Sequence[Path] = (), docs: Sequence[Path] = ()) -> str:
    """A command with its files and further words, quoted for a shell, and with `--root` where it needs that."""
    files = _spelled(paths) + _spelled(docs, option="--doc ")
    return " ".join(["leadcheck", name, *files, *map(shlex.quote, (*words, *_root_option()))])


def command_to_decide(action: str, *words: str) -> str:
    """`accept`, `reject` or `undo` with these words, and with a place for the person's reason."""
    return command(action, *words, "--why", "TEXT")


def on_same_files(name: str, *words: str, with_docs: bool = True) -> str:
    """A command on the lead files and the chapters that this run was given, but for standard input."""
    paths, docs = ([path for path in own if not is_read_once(path)] for own in (invocation().paths, invocation().docs))
    return command(name, *words, paths=paths, docs=docs if with_docs else ())


def after_verify(then: str, verify: str) -> str:
    """A command such as `fix`, which refuses a file that `verify` has not seen on this machine as it now is."""
    return then if invocation().name == "verify" else f"{verify} && {then}"


def _spelled(paths: Sequence[Path], option: str = "") -> list[str]:
    if len(paths) > _MOST_FILES_NAMED:
        return [f"{option}FILE…"]
    return [option + shlex.quote(_not_an_option(str(path))) for path in paths]


def _not_an_option(path: str) -> str:
    return f"./{path}" if path.startswith("-") else path


def _root_option() -> list[str]:
    settings = invocation().settings
    if not settings or settings.root == find_root(Path.cwd()).resolve():
        return []
    return ["--root", _not_an_option(_from_here(settings.root))]


def _from_here(path: Path) -> str:
    """A path from the working folder, or the absolute one where that is shorter."""
    try:
        return min(os.path.relpath(path), str(path), key=len)
    except ValueError:  # it is on another drive
        return str(path)
