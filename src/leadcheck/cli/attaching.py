"""The commands `attach` and `detach`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from leadcheck.cli.common import Key, Root, settings_at, warn
from leadcheck.cli.deciding import By


def attach(
    key: Key,
    pdf: Annotated[Path, typer.Argument(help="Your own copy of the paper.")],
    by: By = "",
    root: Root = None,
) -> None:
    """Use your own PDF as the text of a lead.

    `verify --doc` then looks in it for a chapter's figures and quotations. The PDF stays on this machine.
    """
    from leadcheck.operations.attach import attach as attach_pdf
    from leadcheck.report.screen import Screen
    from leadcheck.workspace.commands import command
    from leadcheck.workspace.paths import in_cwd_or_root

    settings = settings_at(root)
    entry, gap = attach_pdf(settings, key, in_cwd_or_root(pdf, settings.root), who=by)
    assert entry.attachment
    screen = Screen()
    screen.line(f"Attached {pdf} to {entry.key}: “{entry.attachment.title}”.")
    screen.line("The PDF stays on this machine. Its hash is committed, with the few words that decide each check.")
    screen.line(f"Next: `{command('verify', '--doc', 'CHAPTER')}`")
    if gap:
        warn(f"{pdf}: {gap}, so what the PDF seems to lack stays unchecked; run OCR on it")


def detach(key: Key, root: Root = None) -> None:
    """Take a lead's PDF away, with what was read from it."""
    from leadcheck.operations.attach import detach as detach_pdf
    from leadcheck.report.screen import Screen
    from leadcheck.workspace.commands import command

    entry = detach_pdf(settings_at(root), key)
    Screen().line(f"Detached the PDF of {entry.key}. Next: `{command('verify', '--doc', 'CHAPTER')}`")
