"""Options and output that the commands share."""

from __future__ import annotations

from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from leadcheck.chapters.reader.chapter import Chapter
    from leadcheck.model import LeadFile
    from leadcheck.report import Report
    from leadcheck.report.accounting import Account
    from leadcheck.settings import Settings

WARNINGS_SHOWN = 10
# The exit codes.
FAILED = 1  # the gate or the check
BAD_INPUT = 2  # which is also typer's for bad usage
NO_SOURCE = 3


class Format(StrEnum):
    """The output formats of `check`, `verify`, `gate` and `report`."""

    table = "table"
    json = "json"
    markdown = "markdown"
    github = "github"
    sarif = "sarif"
    junit = "junit"
    html = "html"


class PlainFormat(StrEnum):
    """The output formats of `parse`, `audit` and `doctor`."""

    table = "table"
    json = "json"


Root = Annotated[
    Path | None,
    typer.Option(
        "--root",
        metavar="DIR",
        help="The project's folder. Default: the nearest one upward with leadcheck.toml or leads/.",
    ),
]
Paths = Annotated[
    list[Path] | None,
    typer.Argument(
        help="Lead files or folders; - is standard input. Default: the `paths` setting.", show_default=False
    ),
]
Docs = Annotated[
    list[Path] | None,
    typer.Option(
        "--doc", metavar="FILE", help="A chapter: a text that cites sources, in Markdown, LaTeX, Word, PDF and more."
    ),
]
AnyFormat = Annotated[Format, typer.Option("--format", help="How to print the result.")]
TableOrJson = Annotated[PlainFormat, typer.Option("--format", help="How to print the result.")]
Output = Annotated[
    Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write to a file, not to standard output.")
]
Offline = Annotated[bool, typer.Option("--offline", help="Ask no service: use stored replies and catalogs.")]
Refresh = Annotated[bool, typer.Option("--refresh", help="Ask the sources again about every lead.")]
Strict = Annotated[bool, typer.Option("--strict", help="Fail on a chapter's warnings too, and not only on its errors.")]
Key = Annotated[str, typer.Argument(help="Any unambiguous part of a lead's key, name or identifier; or FILE:LINE.")]


def settings_at(root: Path | None) -> Settings:
    """Loads the settings of the project at `--root`, or of the one around the working folder."""
    from leadcheck.cli.invocation import note_invocation
    from leadcheck.settings import load_settings

    settings = load_settings(root)
    note_invocation(settings)
    return settings


def warn(message: str, level: str = "warning") -> None:
    """Prints a note, a warning or an error to standard error."""
    from leadcheck.text.display import inert

    typer.echo(f"{level}: {inert(message)}", err=True)


def warn_about(files: Iterable[LeadFile], chapters: Iterable[Chapter] = ()) -> None:
    """Prints the chapters' notices, and the first few warnings from reading some lead files. It counts the rest."""
    from leadcheck.workspace.commands import invocation, on_same_files

    notices = dict.fromkeys(notice for chapter in chapters for notice in chapter.notices)
    for notice in notices:
        warn(notice)
    warnings = [warning for file in files for warning in file.warnings if warning not in notices]
    # Where `parse` could not read the same input, or is what runs, no later command would show the rest.
    can_be_listed = invocation().is_repeatable and not invocation().docs and invocation().name != "parse"
    shown = warnings[:WARNINGS_SHOWN] if can_be_listed else warnings
    for warning in shown:
        warn(warning)
    if rest := len(warnings) - len(shown):
        warn(f"and {rest} more; `{on_same_files('parse')}` shows them")


def files_read(files: Iterable[LeadFile], chapters: Iterable[Chapter]) -> list[LeadFile]:
    """The lead files, and then each other file of the chapters."""
    read = {file.label: file for file in files}
    for file in (file for chapter in chapters for file in chapter.files):
        read.setdefault(file.label, file)
    return list(read.values())


def account_for(files: Iterable[LeadFile], settings: Settings, paths: list[Path] | None) -> Account:
    """What was read and passed over by a command that was given these paths, and read these files."""
    from leadcheck.report.accounting import Account

    return Account.of({file.label: file.tally for file in files}, settings, paths or ())


def emit_account(account: Account) -> None:
    """Prints what was read as one line, which is never wrapped."""
    from leadcheck.text.display import inert

    emit(f"{inert(account.sentence())}\n")


def emit_extent(report: Report) -> None:
    """Prints how much of the chapters was checked, and what was read, as a line each."""
    from leadcheck.text.display import inert

    emit("".join(f"{inert(sentence)}\n" for sentence in report.extent))


def emit(text: str, output: Path | None = None) -> None:
    """Writes a result to the `--output` file, or else to standard output."""
    if output:
        from leadcheck.workspace.files import write_atomically

        write_atomically(output, text.encode(errors="replace"))
    else:
        typer.echo(text, nl=False)
