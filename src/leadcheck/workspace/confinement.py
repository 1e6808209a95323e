"""Keeping what is read within one folder, for a caller that is not the user: an agent may name any path.

Every file that holds leads, a text or a ledger is let through here first, so a path is held to the folder however it
came up: from an argument, a setting, a link, or another file that draws it in.
"""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import NamedTuple

from leadcheck.errors import LeadcheckError


class _Bounds(NamedTuple):
    root: Path
    open_folder: Path  # the one hidden folder that may be read


_BOUNDS: ContextVar[_Bounds | None] = ContextVar("bounds", default=None)


@contextmanager
def confined_to(root: Path, *, open_folder: str) -> Iterator[None]:
    """Lets this thread read only ordinary files under the root, and of the hidden ones only those in `open_folder`."""
    token = _BOUNDS.set(_Bounds(root.resolve(), root.resolve() / open_folder))
    try:
        yield
    finally:
        _BOUNDS.reset(token)


def refuse_outside(path: Path, label: str) -> None:
    """Raises LeadcheckError if reading is confined and the path leads out of the root, whether it exists or not."""
    if (bounds := _BOUNDS.get()) and not _real(path, label).is_relative_to(bounds.root):
        raise LeadcheckError(f"{label}: not read, since it lies outside the root")


def refuse_forbidden(path: Path, label: str) -> None:
    """Raises LeadcheckError if reading is confined and the file is outside the root, hidden, or a pipe or device."""
    if not (bounds := _BOUNDS.get()):
        return
    refuse_outside(path, label)
    real = _real(path, label)
    is_hidden = any(part.startswith(".") for part in real.relative_to(bounds.root).parts)
    if is_hidden and not real.is_relative_to(bounds.open_folder):
        raise LeadcheckError(f"{label}: not read, since it is hidden or lies in a hidden folder")
    if os.path.exists(real) and not os.path.isfile(real):  # noqa: PTH110, PTH113 - Path's raise for a long name
        raise LeadcheckError(f"{label}: not read, since it is not an ordinary file")


def _real(path: Path, label: str) -> Path:
    """The path with every link followed."""
    try:
        return path.resolve()
    except (OSError, RuntimeError, ValueError):  # a link that leads to itself, or a NUL
        raise LeadcheckError(f"{label}: no file can have this path") from None
