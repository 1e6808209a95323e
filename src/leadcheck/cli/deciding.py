"""The commands `fix`, `review`, `accept`, `reject` and `undo`."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Annotated

import typer

from leadcheck.cli.common import Docs, Key, Paths, Root, settings_at
from leadcheck.errors import LeadcheckError

Why = Annotated[str, typer.Option("--why", metavar="TEXT", help="The reason, for the audit trail.")]
By = Annotated[
    str, typer.Option("--by", metavar="NAME", help="Who decides. Default: git's user.name.", show_default=False)
]


def fix(
    paths: Paths = None,
    docs: Docs = None,
    write: Annotated[bool, typer.Option("--write", help="Apply the patch.")] = False,
    published: Annotated[
        bool, typer.Option("--published", help="Also cite preprints as they have since been published.")
    ] = False,
    root: Root = None,
) -> None:
    """Show the corrections as a patch; apply them with --write."""
    from leadcheck.operations.fix import fix as fix_files
    from leadcheck.report.patches import show_patches

    patches = fix_files(settings_at(root), paths or (), docs or (), write=write, published=published)
    show_patches(patches, written=write, published=published)


def review(paths: Paths = None, by: By = "", root: Root = None) -> None:
    """Walk through the open leads, and decide each with one key."""
    from leadcheck.cli.reviewing import walk

    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise LeadcheckError(
            "`review` needs a terminal. Without one, read `leadcheck report --all`, then use "
            "`leadcheck accept KEY --why TEXT` or `leadcheck reject KEY --why TEXT`"
        )
    walk(settings_at(root), paths or (), by)


def _decide(root: Path | None, key: str, action: str, why: str, by: str, url: str = "") -> None:
    """Records a decision, and prints the lead as it then stands."""
    from leadcheck.model import Action
    from leadcheck.operations.decide import decide
    from leadcheck.report import screen, terminal

    terminal.show_item(screen.Screen(), decide(settings_at(root), key, Action(action), why=why, url=url, who=by))


def accept(
    key: Key,
    why: Why,
    url: Annotated[
        str,
        typer.Option(
            "--url", help="The work's address. Default: the claimed work, else the best candidate.", show_default=False
        ),
    ] = "",
    by: By = "",
    root: Root = None,
) -> None:
    """Verify a lead on your own word, or reinstate a listed one."""
    _decide(root, key, "accept", why, by, url)


def reject(key: Key, why: Why, by: By = "", root: Root = None) -> None:
    """Reject a lead or acknowledge its rejection, so the gate passes."""
    _decide(root, key, "reject", why, by)


def undo(key: Key, why: Why = "", by: By = "", root: Root = None) -> None:
    """Take back the decision on a lead."""
    _decide(root, key, "undo", why, by)
