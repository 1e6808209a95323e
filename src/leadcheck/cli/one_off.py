"""The command `check`, which needs no project."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

from leadcheck.cli.common import (
    FAILED,
    NO_SOURCE,
    AnyFormat,
    Format,
    Leads,
    Offline,
    Output,
    Papers,
    Refresh,
    Root,
    account_of_things,
    emit,
    emit_account,
    settings_at,
    warn,
    warn_about,
)
from leadcheck.errors import LeadcheckError

if TYPE_CHECKING:
    from pathlib import Path

    from leadcheck.operations.check import Checked
    from leadcheck.operations.things import Things
    from leadcheck.settings import Settings

Arguments = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[THING]...",
        help="A file (PDF, Word, LaTeX, BibTeX, Markdown and more), a folder, a source archive, - for standard input, "
        "or a lead in quotes. Default: the project's lead files.",
        show_default=False,
    ),
]
Fix = Annotated[bool, typer.Option("--fix", help="Correct the files, or list the corrections where that can't be done.")]
Published = Annotated[bool, typer.Option("--published", help="With --fix, cite preprints as they were published.")]


def check(
    arguments: Arguments = None,
    papers: Papers = None,
    leads: Leads = None,
    fix: Fix = False,
    published: Published = False,
    offline: Offline = False,
    refresh: Refresh = False,
    output_format: AnyFormat = Format.table,
    output: Output = None,
    root: Root = None,
) -> None:
    """Check a paper, a list or one lead, with nothing to set up.

    Exits 1 unless every lead is verified. Nothing is written beside your files: replies go to the user's cache.
    """
    from leadcheck.cli.waiting import early_verdicts, progress
    from leadcheck.operations import check as checking
    from leadcheck.operations.things import Things

    if published and not fix:
        raise LeadcheckError("`--published` changes the files, so it needs `--fix`")
    settings = settings_at(root)
    things = Things.of(arguments or (), settings.root, texts=leads or (), papers=papers or ())
    with progress("Checking") as advance:
        checked = checking.check(
            settings, things, offline=offline, refresh=refresh, progress=advance, on_settled=early_verdicts(settings)
        )
    _show(settings, things, checked, output_format, output)
    raise typer.Exit(NO_SOURCE if checked.is_unanswered else 0 if checked.has_passed else FAILED)


def _show(settings: Settings, things: Things, checked: Checked, output_format: Format, output: Path | None) -> None:
    from leadcheck.report import Report, gate_text, render

    warn_about(checked.status.files)
    for notice in checked.notices:
        warn(f"{notice}.")
    account = account_of_things(checked.status.files, settings, things)
    report = Report(settings.root, checked.status, checked.findings, account=account)
    if output_format is not Format.table:
        emit(render(output_format, report), output)
    elif output:
        emit(gate_text.render(report, colour=False), output)
    else:
        from leadcheck.report import screen, terminal

        terminal.show_status(screen.Screen(), checked.status)
        emit_account(account)
