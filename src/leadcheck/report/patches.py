"""Corrections as a unified diff."""

from __future__ import annotations

import difflib
import os
import re
from collections.abc import Sequence

import typer

from leadcheck.operations.fix import Patch
from leadcheck.text.display import count, inert

# A line with its end. Git ends lines only at "\n", so this matches "a\rb\n" whole; it does not match "a\nb" whole.
_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_COLOURS = {"+": "green", "-": "red", "@": "cyan"}  # by a diff line's first character
_CONTEXT_LINES = 1


def show_patches(patches: Sequence[Patch], *, written: bool, after_check: bool = False) -> None:
    """Prints the patches to standard output, where `git apply` can take them, and all else to standard error."""
    for patch in patches:
        old, new = _LINE.findall(patch.original.text), _LINE.findall(patch.text)
        for line in difflib.unified_diff(old, new, f"a/{patch.label}", f"b/{patch.label}", n=_CONTEXT_LINES):
            typer.echo(_printable(line), nl=False)
        for skipped in patch.skipped:
            typer.echo(f"warning: {inert(skipped)}: this one can't be edited safely; correct it by hand", err=True)
    typer.echo(_summary(sum(len(patch.fixed) for patch in patches), written, after_check), err=True)


def _printable(line: str) -> str:
    """A line of a diff in colour, with its tabs and its end kept and its other control characters made harmless."""
    body = line.rstrip("\r\n")
    ending = line[len(body) :] if line.endswith("\n") else "\n\\ No newline at end of file\n"
    shown = "\t".join(map(inert, body.split("\t")))
    if line[0] in _COLOURS and not os.environ.get("NO_COLOR"):
        shown = typer.style(shown, fg=_COLOURS[line[0]])
    return shown + ending


def _summary(corrections: int, written: bool, after_check: bool) -> str:
    if not corrections:
        return "No correction to apply. Only one that is unambiguous and itself verifies is offered."
    if after_check:
        return f"Applied {count(corrections, 'correction')}."
    if written:
        return f"Applied {count(corrections, 'correction')}. Next: leadcheck verify"
    return f"{count(corrections, 'correction')}. Next: leadcheck fix --write"
