"""The commands `report`, `diff`, `export` and `prompt`."""

from __future__ import annotations

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from leadcheck.cli.common import (
    AnyFormat,
    Docs,
    Format,
    Offline,
    Output,
    Paths,
    Root,
    account_for,
    emit,
    settings_at,
    warn,
    warn_about,
)
from leadcheck.errors import LeadcheckError

if TYPE_CHECKING:
    from collections.abc import Sequence

    from leadcheck.chapters.reader.chapter import Chapter
    from leadcheck.ledger.status import LedgerStatus
    from leadcheck.operations.coverage.measure import Coverage
    from leadcheck.report import Report
    from leadcheck.settings import Settings


class DiffFormat(StrEnum):
    """The output formats of `diff`."""

    table = "table"
    markdown = "markdown"
    json = "json"


class ExportFormat(StrEnum):
    """The output formats of `export`."""

    bibtex = "bibtex"
    csl_json = "csl-json"
    csv = "csv"


def _load(settings: Settings, paths: list[Path] | None, chapters: Sequence[Chapter] = ()) -> LedgerStatus:
    """Loads each lead's status, and warns of unreadable files and of merge conflicts.

    The references of these chapters are leads too, or with none given, those of every chapter that has been verified.
    """
    from leadcheck.operations import references
    from leadcheck.workspace.commands import on_same_files

    if chapters:
        status = references.load(settings, paths or (), chapters)
    else:
        status = references.load_with_all_references(settings, paths or ())
    warn_about((file for file in status.files if file.tally.unreadable), chapters)
    for name, line in status.ledger.conflicts.items():
        warn(f"{name}:{line}: git conflict markers; `{on_same_files('verify')}` mends the file")
    return status


def report(
    paths: Paths = None,
    everything: Annotated[bool, typer.Option("--all", help="Show every lead in full.")] = False,
    coverage: Annotated[
        bool, typer.Option("--coverage", help="Set the verified works against topics, years and chapters.")
    ] = False,
    docs: Docs = None,
    output_format: AnyFormat = Format.table,
    output: Output = None,
    root: Root = None,
) -> None:
    """Show where the leads stand, from the committed ledger.

    With --doc and --format html, show the chapter beside its findings and its sources' passages.
    """
    from leadcheck.chapters.reader.chapter import read_chapters
    from leadcheck.operations import gate
    from leadcheck.operations.coverage.measure import measure
    from leadcheck.report import Report, screen, terminal
    from leadcheck.workspace.commands import on_same_files
    from leadcheck.workspace.paths import expand

    settings = settings_at(root)
    if coverage and not docs:
        docs = expand(settings.doc.paths, settings.root)
    chapters = read_chapters(settings, docs or ())
    status = _load(settings, paths, chapters)
    if output_format is Format.table and output:
        raise LeadcheckError("--output needs a --format other than table; redirect the table with >")
    if coverage:
        measured = measure(settings, status, chapters, has_all_files=not paths)
        _print_coverage(measured, on_same_files("verify", with_docs=False), output_format, output)
    elif output_format is Format.table:
        labels = [chapter.label for chapter in chapters]
        terminal.show_status(screen.Screen(), status, everything=everything, chapters=labels)
    else:
        outcome = gate.run(settings, status, chapters=chapters)
        account = account_for(status.files, settings, paths)
        whole = Report(
            settings.root, status, outcome.findings, with_gate=bool(chapters), account=account, counts=outcome.counts
        )
        emit(render_with_chapters(output_format, whole, settings, chapters, offline=True), output)


def render_with_chapters(
    output_format: Format, whole: Report, settings: Settings, chapters: Sequence[Chapter], *, offline: bool
) -> str:
    """A report in some format. With chapters, HTML is the page that shows them beside their sources."""
    from leadcheck.report import render

    if output_format is not Format.html or not chapters:
        return render(output_format, whole)
    from leadcheck.operations.chapter_review import review
    from leadcheck.report import chapter_page

    return chapter_page.render(whole, review(settings, whole.status, chapters, whole.findings, offline=offline))


def _print_coverage(measured: Coverage, verify: str, output_format: Format, output: Path | None) -> None:
    from leadcheck.report import coverage, screen

    if output_format is Format.table:
        coverage.show(screen.Screen(), measured, verify)
    elif output_format is Format.markdown:
        emit(coverage.as_markdown(measured, verify), output)
    elif output_format is Format.json:
        emit(coverage.as_json(measured, verify), output)
    else:
        raise LeadcheckError("--coverage prints as table, markdown or json")


def diff(
    first: Annotated[
        str | None, typer.Argument(help="A run's number or a git ref. Default: the run before the last.")
    ] = None,
    second: Annotated[
        str | None,
        typer.Argument(help="A run's number or a git ref. Default: the working tree, or with no FIRST the last run."),
    ] = None,
    output_format: Annotated[DiffFormat, typer.Option("--format", help="How to print the result.")] = DiffFormat.table,
    root: Root = None,
) -> None:
    """Show what changed between two runs, or since a git ref."""
    from leadcheck.ledger import history
    from leadcheck.report import changes, screen

    title, found = history.diff(settings_at(root), first, second)
    if output_format is DiffFormat.table:
        changes.show(screen.Screen(), title, found)
    elif output_format is DiffFormat.markdown:
        emit(changes.as_markdown(title, found))
    else:
        emit(changes.as_json(title, found))


def export(
    paths: Paths = None,
    output_format: Annotated[ExportFormat, typer.Option("--format", help="What to write.")] = ExportFormat.bibtex,
    docs: Annotated[
        list[Path] | None, typer.Option("--doc", metavar="FILE", help="A chapter whose citation keys must be kept.")
    ] = None,
    offline: Offline = False,
    output: Output = None,
    root: Root = None,
) -> None:
    """Write the verified works as a bibliography, as published."""
    from leadcheck.chapters.reader.chapter import read_chapters
    from leadcheck.operations import export as exporting
    from leadcheck.report import bibliography
    from leadcheck.report.bibliography.omissions import omissions
    from leadcheck.workspace.paths import expand

    settings = settings_at(root)
    status = _load(settings, paths)
    # The project's chapters cite the works of all its leads, so they say nothing of a few named files.
    standing = [] if paths else [path for path in expand(settings.doc.paths, settings.root) if path.is_file()]
    exported = exporting.export(settings, status, read_chapters(settings, docs or standing), offline=offline)
    emit(bibliography.FORMATS[output_format](exported.works), output)
    for line in omissions(exported):
        warn(line)


def prompt(paths: Paths = None, root: Root = None) -> None:
    """Write the follow-up request to give an LLM."""
    from leadcheck.operations.coverage.measure import measure
    from leadcheck.report import coverage, follow_up
    from leadcheck.workspace.commands import on_same_files

    settings = settings_at(root)
    status = _load(settings, paths)
    measured = measure(settings, status, has_all_files=not paths)
    emit(follow_up.render(status, measured))
    if measured.placement.unread:
        warn(coverage.unread_sentence(measured, on_same_files("verify", with_docs=False)))
