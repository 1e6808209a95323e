"""The commands `verify`, `gate` and `parse`."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from leadcheck.cli.common import (
    FAILED,
    NO_SOURCE,
    AnyFormat,
    Docs,
    Format,
    Offline,
    Output,
    Paths,
    PlainFormat,
    Refresh,
    Root,
    Strict,
    TableOrJson,
    account_for,
    emit,
    emit_account,
    emit_extent,
    files_read,
    settings_at,
    warn,
    warn_about,
)
from leadcheck.errors import LeadcheckError

if TYPE_CHECKING:
    from leadcheck.settings import Settings


def verify(
    paths: Paths = None,
    docs: Docs = None,
    offline: Offline = False,
    refresh: Refresh = False,
    with_gate: Annotated[bool, typer.Option("--gate", help="Run the gate too, and exit 1 if it fails.")] = False,
    strict: Strict = False,
    output_format: AnyFormat = Format.table,
    root: Root = None,
) -> None:
    """Check the leads against their sources, and update the ledger."""
    from leadcheck.cli.invocation import note_files
    from leadcheck.cli.waiting import early_verdicts, progress
    from leadcheck.operations import gate as gating
    from leadcheck.operations import references, verification
    from leadcheck.report import Report, gate_text, render

    settings = settings_at(root)
    _refuse_leads_as_text(paths or (), settings.root)
    if not (paths or docs):
        docs = references.chapters_in_place_of_leads(settings)
        paths = [] if docs else references.named_in_place_of_leads(settings)
        note_files(paths, docs)
    # Findings always come from the files themselves, never from the cache.
    needs_findings = with_gate or output_format not in (Format.table, Format.json)
    if not (needs_findings or docs or refresh):
        raise typer.Exit(_verify_changed_files(settings, paths, output_format, offline=offline))
    with progress("Checking") as advance:
        run = verification.verify(
            settings,
            paths or (),
            docs=docs or (),
            offline=offline,
            refresh=refresh,
            progress=advance,
            on_settled=early_verdicts(settings),
            on_wait=warn,
        )
    warn_about(run.status.files, run.chapters)
    for notice in run.notices:
        warn(f"{notice}.")
    is_gated = needs_findings or docs  # a chapter's counts follow from its findings
    outcome = gating.run(settings, run.status, chapters=run.chapters, strict=strict) if is_gated else gating.Outcome([])
    account = account_for(files_read(run.status.files, run.chapters), settings, paths)
    report = Report(
        settings.root, run.status, outcome.findings, with_gate=with_gate, account=account, counts=outcome.counts
    )
    if output_format is Format.table:
        from leadcheck.report import screen, terminal

        terminal.show_status(screen.Screen(), run.status, changes=run.changes, chapters=[c.label for c in run.chapters])
        if with_gate:
            emit(f"\n{gate_text.render(report)}")
        else:
            emit_extent(report)
    else:
        emit(render(output_format, report))
    if run.is_unanswered:
        raise typer.Exit(NO_SOURCE)
    raise typer.Exit(FAILED if with_gate and not report.passed else 0)


def _refuse_leads_as_text(paths: Sequence[Path], root: Path) -> None:
    """Points to `check` if what should be a lead file is a lead itself, or a paper's identifier."""
    from leadcheck.workspace.paths import names_something

    for path in paths:
        if not names_something(str(path), root):
            from leadcheck.operations.things import advice_for_text

            if advice := advice_for_text(str(path)):
                raise LeadcheckError(advice)


def _verify_changed_files(settings: Settings, paths: list[Path] | None, output_format: Format, *, offline: bool) -> int:
    """Runs a plain `verify`, as a table or as JSON, with the help of the cache. Returns the exit code."""
    from leadcheck.cli.waiting import early_verdicts, progress
    from leadcheck.model import LeadFile
    from leadcheck.operations import incremental
    from leadcheck.report import as_json, overview

    write_part = as_json.write_part if output_format is Format.json else partial(overview.write_part, settings.root)
    part_format = incremental.PartFormat(output_format, write_part)
    with progress("Checking") as advance:
        run = incremental.verify(
            settings,
            paths or (),
            part_format,
            offline=offline,
            progress=advance,
            on_settled=early_verdicts(settings),
            on_wait=warn,
        )
    files = [LeadFile(file.label, warnings=tuple(file.warnings), tally=file.tally) for file in run.files]
    warn_about(files)
    for notice in run.notices:
        warn(f"{notice}.")
    parts, account = (file.part for file in run.files), account_for(files, settings, paths)
    if output_format is Format.json:
        emit(as_json.join_parts(parts, account))
    else:
        from leadcheck.report import screen, terminal

        terminal.show_overview(screen.Screen(), overview.join_parts(parts), changes=run.changes)
        emit_account(account)
    return NO_SOURCE if run.is_unanswered else 0


def gate(
    paths: Paths = None,
    docs: Docs = None,
    since: Annotated[
        str | None, typer.Option("--since", metavar="REF", help="Fail only on leads that are new since this git ref.")
    ] = None,
    strict: Strict = False,
    everything: Annotated[
        bool, typer.Option("--all", help="With --doc, show every note too, such as where a figure was found.")
    ] = False,
    output_format: AnyFormat = Format.table,
    output: Output = None,
    root: Root = None,
) -> None:
    """Fail unless every lead is settled. Needs no network or database."""
    from leadcheck.operations import gate as gating
    from leadcheck.operations import references
    from leadcheck.report import Report, gate_text, render

    settings = settings_at(root)
    chapters = references.chapters_at(settings, docs or ())
    status = references.load(settings, paths or (), chapters)
    warn_about(status.files, chapters)
    if not docs and (listing := [label for item in status.items for label in item.lead.chapters]):
        warn(f"Only the references of {listing[0]} are held to the ledger; `--doc` holds a chapter's text too.")
    outcome = gating.run(settings, status, chapters=chapters, since=since, strict=strict)
    account = account_for(files_read(status.files, chapters), settings, paths)
    report = Report(
        settings.root,
        status,
        outcome.findings,
        with_leads=False,
        with_gate=True,
        account=account,
        counts=outcome.counts,
    )
    if output_format is Format.table:
        emit(gate_text.render(report, colour=not output, everything=everything), output)
    else:
        emit(render(output_format, report), output)
    raise typer.Exit(0 if report.passed else FAILED)


def parse(
    paths: Paths = None,
    passed_over: Annotated[
        bool, typer.Option("--passed-over", help="List only what gave no lead, with its whole text.")
    ] = False,
    output_format: TableOrJson = PlainFormat.table,
    root: Root = None,
) -> None:
    """Show the leads as read, and what became of every other line."""
    from leadcheck.reading.lead_files import read_lead_files, require_leads
    from leadcheck.report import as_json

    settings = settings_at(root)
    files = read_lead_files(settings, paths or ())
    if not passed_over:
        require_leads(files)
    warn_about(files)
    account = account_for(files, settings, paths)
    if output_format is PlainFormat.json:
        emit((as_json.render_passed_over if passed_over else as_json.render_parsed)(files, account))
    else:
        from leadcheck.report import parsed, screen

        (parsed.show_passed_over if passed_over else parsed.show_parsed)(screen.Screen(), files, account)
        emit_account(account)
