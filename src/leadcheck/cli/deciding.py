"""The commands `fix`, `review`, `accept`, `reject` and `undo`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from leadcheck.cli.common import Docs, Offline, Paths, Root, settings_at, warn
from leadcheck.errors import LeadcheckError

Why = Annotated[str, typer.Option("--why", metavar="TEXT", help="Why you decide so, for the audit trail.")]
By = Annotated[
    str,
    typer.Option(
        "--by", metavar="NAME", help="Who decides. Default: LEADCHECK_USER, else git's user.name.", show_default=False
    ),
]
Keys = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="KEY",
        help="For each lead, any unambiguous part of its key, name or identifier; or FILE:LINE.",
        show_default=False,
    ),
]
WithReason = Annotated[
    str,
    typer.Option(
        "--reason",
        metavar="REASON",
        help="In place of keys: the leads with this reason, such as `listed`. Those that need a look are left.",
        show_default=False,
    ),
]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Show what would be decided, and record nothing.")]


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

    patches = fix_files(settings_at(root), paths or (), docs or (), write=write, published=published, on_wait=warn)
    show_patches(patches, written=write, published=published)


def review(
    paths: Paths = None,
    leads: Annotated[
        list[str] | None,
        typer.Option("--lead", metavar="KEY", help="Show this lead, even if it is not open. May be repeated."),
    ] = None,
    offline: Offline = False,
    by: By = "",
    root: Root = None,
) -> None:
    """Walk through the open leads: decide each, or give it a URL or ID."""
    from leadcheck.cli.reviewing import walk
    from leadcheck.workspace.commands import command_to_decide, invocation, on_same_files

    settings = settings_at(root)
    if not invocation().has_terminal:
        accept, reject = (command_to_decide(name, "KEY") for name in ("accept", "reject"))
        raise LeadcheckError(
            f"`review` needs a terminal. Without one, read `{on_same_files('report', '--all')}`, then use "
            f"`{accept}` or `{reject}`"
        )
    walk(settings, paths or (), by, keys=leads or (), offline=offline)


def _decide(
    root: Path | None,
    keys: list[str] | None,
    action: str,
    *,
    reason: str,
    why: str,
    by: str,
    dry_run: bool,
    url: str = "",
) -> None:
    """Records a decision, and prints the leads as they then stand."""
    from leadcheck.model import Action
    from leadcheck.operations.decide import decide
    from leadcheck.report import decisions, screen

    selection = decide(
        settings_at(root),
        keys or (),
        Action(action),
        reason=reason,
        why=why,
        url=url,
        who=by,
        dry_run=dry_run,
        on_wait=warn,
    )
    decisions.show_decided(screen.Screen(), selection, Action(action), is_by_reason=bool(reason), dry_run=dry_run)
    if not selection.chosen:
        raise LeadcheckError(f"--reason {reason} decided no lead")


def accept(
    keys: Keys = None,
    *,
    why: Why,
    reason: WithReason = "",
    url: Annotated[
        str,
        typer.Option(
            "--url",
            metavar="URL",
            help="The work's address, for one lead. Default: the claimed work, else the best candidate.",
            show_default=False,
        ),
    ] = "",
    dry_run: DryRun = False,
    by: By = "",
    root: Root = None,
) -> None:
    """Verify leads on your own word, or reinstate listed ones."""
    _decide(root, keys, "accept", reason=reason, why=why, by=by, dry_run=dry_run, url=url)


def reject(
    keys: Keys = None, *, why: Why, reason: WithReason = "", dry_run: DryRun = False, by: By = "", root: Root = None
) -> None:
    """Reject leads or acknowledge their rejection, so the gate passes."""
    _decide(root, keys, "reject", reason=reason, why=why, by=by, dry_run=dry_run)


def undo(
    keys: Keys = None,
    *,
    why: Why = "",
    reason: WithReason = "",
    dry_run: DryRun = False,
    by: By = "",
    root: Root = None,
) -> None:
    """Take back the decisions on leads."""
    _decide(root, keys, "undo", reason=reason, why=why, by=by, dry_run=dry_run)
