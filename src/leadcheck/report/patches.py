"""Corrections as a unified diff."""

from __future__ import annotations

import difflib
import os
import re
from collections.abc import Sequence

import typer

from leadcheck.operations.fix import Patch
from leadcheck.text.display import count, inert


def _lines(text: str) -> list[str]:
    return re.findall(r"[^\n]*\n|[^\n]+", text)


def show_patches(patches: Sequence[Patch], *, written: bool) -> None:
    """The patch goes to standard output, where `git apply` can take it; the rest to standard error."""
    for patch in patches:
        for line in difflib.unified_diff(
            _lines(patch.original.text), _lines(patch.text), f"a/{patch.label}", f"b/{patch.label}", n=1
        ):
            body = line.rstrip("\r\n")
            shown = "\t".join(map(inert, body.split("\t")))
            colour = None if os.environ.get("NO_COLOR") else {"+": "green", "-": "red", "@": "cyan"}.get(line[0])
            ending = line[len(body) :] if line.endswith("\n") else "\n\\ No newline at end of file\n"
            typer.echo((typer.style(shown, fg=colour) if colour else shown) + ending, nl=False)
        for skipped in patch.skipped:
            typer.echo(f"warning: {inert(skipped)}: this one can't be edited safely; correct it by hand", err=True)
    fixed = count(sum(len(patch.fixed) for patch in patches), "correction")
    if not any(patch.fixed for patch in patches):
        typer.echo("No correction to apply. Only one that is unambiguous and itself verifies is offered.", err=True)
    else:
        typer.echo(
            f"Applied {fixed}. Next: leadcheck verify" if written else f"{fixed}. Next: leadcheck fix --write", err=True
        )
