"""Corrections as a unified diff."""

from __future__ import annotations

import difflib
import os
import re
from collections.abc import Sequence

import typer

from leadcheck.operations.fix import Patch
from leadcheck.operations.references import verify_after_edits
from leadcheck.text.display import count, inert
from leadcheck.workspace.commands import on_same_files

# A line with its end. Git ends lines only at "\n", so this matches "a\rb\n" whole; it does not match "a\nb" whole.
_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_COLOURS = {"+": "green", "-": "red", "@": "cyan"}  # by a diff line's first character
_CONTEXT_LINES = 1


def show_patches(
    patches: Sequence[Patch],
    *,
    written: bool,
    published: bool = False,
    after_check: bool = False,
    to_stderr: bool = False,
) -> None:
    """Prints the patches, which `git apply` can take, and the listed corrections. All else goes to standard error.

    `after_check` leaves out the next command, which needs a ledger.
    """
    for patch in patches:
        show_diff(patch, to_stderr=to_stderr)
        for skipped in patch.skipped:
            typer.echo(f"warning: {inert(skipped)}. This one can't be edited safely; correct it by hand", err=True)
        if patch.unanswered:
            typer.echo(_unanswered(patch), err=True)
    for listed in (listed for patch in patches for listed in patch.listed):
        typer.echo(inert(listed), err=to_stderr)
    next_command = "" if after_check else _next_command(patches, written=written, published=published)
    typer.echo(inert(_summary(patches, written, next_command)), err=True)


def _next_command(patches: Sequence[Patch], *, written: bool, published: bool) -> str:
    if written:
        return verify_after_edits([patch.label for patch in patches if patch.fixed])
    return on_same_files("fix", *(["--published"] if published else []), "--write")


def show_diff(patch: Patch, *, to_stderr: bool = False) -> None:
    """Prints how a patch changes its file."""
    old, new = _LINE.findall(patch.original.text), _LINE.findall(patch.text)
    for line in difflib.unified_diff(old, new, f"a/{patch.label}", f"b/{patch.label}", n=_CONTEXT_LINES):
        typer.echo(_printable(line), nl=False, err=to_stderr)


def _unanswered(patch: Patch) -> str:
    preprints = count(patch.unanswered, "preprint")
    return f"warning: {inert(patch.label)}: no source answered whether {preprints} had been published; check again"


def _printable(line: str) -> str:
    """A line of a diff in colour, with its tabs and its end kept and its other control characters made harmless."""
    body = line.rstrip("\r\n")
    ending = line[len(body) :] if line.endswith("\n") else "\n\\ No newline at end of file\n"
    shown = "\t".join(map(inert, body.split("\t")))
    if line[0] in _COLOURS and not os.environ.get("NO_COLOR"):
        shown = typer.style(shown, fg=_COLOURS[line[0]])
    return shown + ending


def _summary(patches: Sequence[Patch], written: bool, next_command: str) -> str:
    fixed = sum(len(patch.fixed) for patch in patches)
    by_hand = sum(len(patch.skipped) + len(patch.listed) for patch in patches)
    if not (fixed or by_hand):
        return "No correction to apply. Only one that is unambiguous and itself verifies is offered."
    sentences = (
        fixed and f"{'Applied ' if written else ''}{count(fixed, 'correction')}.",
        by_hand and f"{count(by_hand, 'correction')} to make by hand.",
        fixed and next_command and f"Next: {next_command}",
    )
    return " ".join(sentence for sentence in sentences if sentence)
