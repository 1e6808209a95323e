"""The command `check`, which needs no project."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from leadcheck.cli.common import (
    FAILED,
    NO_SOURCE,
    Docs,
    Format,
    Offline,
    Output,
    Refresh,
    Root,
    Strict,
    account_for,
    emit,
    emit_extent,
    files_read,
    settings_at,
    warn,
    warn_about,
)
from leadcheck.cli.reporting import render_with_chapters
from leadcheck.errors import LeadcheckError

if TYPE_CHECKING:
    from collections.abc import Sequence

    from leadcheck.model import LeadFile
    from leadcheck.operations.things import Things
    from leadcheck.report import Report
    from leadcheck.report.accounting import Account
    from leadcheck.report.steps import Step
    from leadcheck.settings import Settings

_FORMATS_BY_SUFFIX = {
    ".html": Format.html, ".htm": Format.html, ".md": Format.markdown, ".json": Format.json, ".sarif": Format.sarif,
    ".xml": Format.junit,
}  # fmt: skip

Arguments = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[THING]...",
        help="A file (PDF, Word, LaTeX, BibTeX, Markdown and more), a folder, a source archive, - for standard input, "
        "or a lead in quotes. Default: the project's lead files.",
        show_default=False,
    ),
]
Papers = Annotated[
    list[str] | None,
    typer.Option("--paper", metavar="ID", help="Check the references of the paper with this arXiv ID, DOI or URL."),
]
Leads = Annotated[
    list[str] | None, typer.Option("--lead", metavar="TEXT", help="A lead, even if it looks like a file's name.")
]
Fix = Annotated[bool, typer.Option("--fix", help="Correct the files, and list what can't be corrected in place.")]
Published = Annotated[bool, typer.Option("--published", help="With --fix, cite preprints as they were published.")]
FormatOrSuffix = Annotated[
    Format | None,
    typer.Option("--format", help="How to print the result. Default: what the name after -o says, or else a table."),
]
Everything = Annotated[bool, typer.Option("--all", help="Show the verified leads too, and all other evidence.")]


def check(
    arguments: Arguments = None,
    papers: Papers = None,
    leads: Leads = None,
    docs: Docs = None,
    fix: Fix = False,
    published: Published = False,
    strict: Strict = False,
    everything: Everything = False,
    offline: Offline = False,
    refresh: Refresh = False,
    output_format: FormatOrSuffix = None,
    output: Output = None,
    root: Root = None,
) -> None:
    """Check a paper, a chapter, a list or one lead, with nothing to set up.

    Exits 1 if a lead is not verified or a chapter has an error.
    Nothing is written beside your files: replies go to the user's cache.
    """
    from leadcheck.cli.invocation import note_things
    from leadcheck.cli.waiting import early_verdicts, progress
    from leadcheck.operations import check as checking
    from leadcheck.operations.references import chapters_at
    from leadcheck.operations.things import Things, is_only_words
    from leadcheck.report import Report, gate_text

    if published and not fix:
        raise LeadcheckError("`--published` changes the files, so it needs `--fix`")
    settings = settings_at(root)
    things = Things.of(arguments or (), settings.root, texts=leads or (), papers=papers or ())
    note_things(things.paths, has_text=bool(things.texts or things.papers))
    for text in things.texts:
        if text not in (leads or ()) and is_only_words(text):
            warn(f"“{text}” names no file or folder, so it is checked as a lead.")
    output_format = output_format or _FORMATS_BY_SUFFIX.get(output.suffix.lower() if output else "", Format.table)
    is_on_screen = output_format is Format.table and not output
    chapters = chapters_at(settings, docs or ())
    with progress("Checking") as advance:
        files = checking.read(settings, things, chapters, offline=offline, refresh=refresh)
        if output:
            _refuse_to_overwrite(output, files_read(files, chapters), settings.root)
        checked = checking.check_files(
            settings,
            files,
            chapters,
            offline=offline,
            refresh=refresh,
            strict=strict,
            progress=advance,
            on_settled=early_verdicts(settings),
        )
        if fix:
            patches, checked = checking.fix_and_recheck(
                settings, checked, things, published=published, offline=offline, strict=strict, progress=advance
            )
    if fix:
        from leadcheck.report.patches import show_patches

        show_patches(patches, written=True, after_check=True, to_stderr=not is_on_screen)
    warn_about(checked.status.files, checked.chapters)
    for notice in checked.notices:
        warn(f"{notice}.")
    account = _account(files_read(checked.status.files, chapters), settings, things)
    report = Report(
        settings.root, checked.status, checked.findings, account=account, has_ledger=False, counts=checked.counts
    )
    if is_on_screen and chapters:
        from leadcheck.cli.next_steps import steps_after_chapters

        steps = steps_after_chapters(checked.status, things, settings.root, has_fixed=fix, strict=strict)
        _show_chapters(report, steps, everything)
    elif is_on_screen:
        from leadcheck.cli.next_steps import steps_after_check

        steps = steps_after_check(checked.status, things, settings.root, has_fixed=fix)
        _show_on_screen(report, steps, everything)
    elif output_format is Format.table:
        emit(gate_text.render(report, colour=False, everything=everything), output)
    else:
        emit(render_with_chapters(output_format, report, settings, checked.chapters, offline=offline), output)
    if output:
        warn(f"{gate_text.outcome_of(report)} The report is in {output}.", "note")
    if checked.is_unanswered:
        raise typer.Exit(NO_SOURCE)
    raise typer.Exit(0 if checked.has_passed else FAILED)


def _refuse_to_overwrite(output: Path, files: Sequence[LeadFile], root: Path) -> None:
    """Raises LeadcheckError if the output would replace a file that was read, or the archive that holds one."""
    from leadcheck.operations.things import is_own_report

    read = ((root / file.label).resolve() for file in files if not is_own_report(file))
    if output.is_file() and any(path.is_relative_to(output.resolve()) for path in read):
        raise LeadcheckError(f"{output}: this file is being checked, so the report can't be written to it")


def _account(files: Sequence[LeadFile], settings: Settings, things: Things) -> Account:
    """What was read and passed over. `parse` can list the latter only where it can read the same things."""
    from dataclasses import replace

    from leadcheck.report.accounting import Account

    if not things.has_files:
        return Account({file.label: file.tally for file in files}, can_be_listed=False)
    return replace(account_for(files, settings, list(things.paths)), can_be_listed=things.is_on_disk)


def _show_on_screen(report: Report, steps: Sequence[Step], everything: bool) -> None:
    """Prints the verdicts, and whatever else fails the check: a file that was not read, or a basis not allowed."""
    from leadcheck.model import Level, Verdict
    from leadcheck.report import screen, terminal

    shown = {item.lead.key for item in report.status.items if item.result.verdict is not Verdict.VERIFIED}
    display = screen.Screen()
    for finding in report.findings:
        if finding.level is Level.ERROR and finding.key not in shown:
            display.line(
                (finding.place if finding.key else finding.file, "bold"),
                f"  {finding.with_remedy}",
                lead_in=("✗ ", "bold red"),
            )
    terminal.show_check(display, report.status, everything=everything, steps=steps)
    emit_extent(report)


def _show_chapters(report: Report, steps: Sequence[Step], everything: bool) -> None:
    """Prints the verdicts on the leads, then the findings that those don't show, the outcome and the next steps."""
    from leadcheck.report import gate_text, screen, terminal

    if report.status.items:
        terminal.show_check(screen.Screen(), report.status, everything=everything)
        emit("\n")
    others = [finding for finding in report.findings if not finding.key or finding.rule == "basis"]
    emit(gate_text.render_findings(report, others, everything=everything))
    terminal.show_steps(screen.Screen(), steps)
    emit_extent(report)
