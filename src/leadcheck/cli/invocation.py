"""Noting how a command was started, for the commands that its messages name."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import typer.main

from leadcheck.settings import Settings
from leadcheck.workspace.commands import Invocation, invocation, invoked

# Newer releases of typer have their own copy of click, and older ones import it.
get_current_context = getattr(typer.main, "click", typer.main).get_current_context


def note_invocation(settings: Settings) -> None:
    """Notes the running command's project, files and flags, until it ends."""
    context = get_current_context(silent=True)
    if not context:
        return
    given = context.params
    how = Invocation(
        context.info_name or "",
        settings,
        paths=[Path(path) for path in given.get("paths") or ()],
        docs=[Path(path) for path in given.get("docs") or ()],
        is_offline=bool(given.get("offline")),
        has_terminal=all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout)),
    )
    context.with_resource(invoked(how))


def note_things(paths: Sequence[Path], *, has_text: bool) -> None:
    """Adds what `check` was given, which is known only once its files are told from its leads."""
    get_current_context().with_resource(invoked(replace(invocation(), paths=paths, has_text=has_text)))


def note_files(paths: Sequence[Path], docs: Sequence[Path]) -> None:
    """Adds the files that a command found for itself, as if it had been given them."""
    get_current_context().with_resource(invoked(replace(invocation(), paths=paths, docs=docs)))
