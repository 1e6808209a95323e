"""The command `find`."""

from __future__ import annotations

from typing import Annotated

import typer

from leadcheck.cli.common import FAILED, NO_SOURCE, Offline, PlainFormat, Root, TableOrJson, emit, settings_at, warn

Words = Annotated[
    list[str],
    typer.Argument(metavar="QUERY...", help="A name, a half-remembered title, a topic, or a paper's identifier."),
]
Span = Annotated[
    str | None,
    typer.Option("--years", metavar="SPAN", help="Only works of these years: 2023-2025, 2023-, -2025 or 2024."),
]
Limit = Annotated[int, typer.Option("--limit", metavar="N", help="The most works to print, up to 100.")]
Refresh = Annotated[bool, typer.Option("--refresh", help="Search again, even if the same search was just made.")]


def find(
    words: Words,
    years: Span = None,
    limit: Limit = 10,
    offline: Offline = False,
    refresh: Refresh = False,
    output_format: TableOrJson = PlainFormat.table,
    root: Root = None,
) -> None:
    """Find real works for a name, a half-remembered title or a topic.

    Each is printed as a verified line for a Markdown lead file, the likeliest first.
    Exits 1 if the sources have none, and 3 if none was found while a source was down.
    """
    from leadcheck.cli.waiting import progress
    from leadcheck.operations.find.works import find_works, parse_years
    from leadcheck.report import as_json
    from leadcheck.report.found import found_json, found_lines, left_out_sentence

    settings, span = settings_at(root), None if years is None else parse_years(years)
    with progress("Searching") as advance:
        found = find_works(
            settings, " ".join(words), years=span, limit=limit, offline=offline, refresh=refresh, progress=advance
        )
    emit(as_json.dumps(found_json(found)) if output_format is PlainFormat.json else found_lines(found))
    for left_out in found.left_out:
        warn(left_out_sentence(left_out), "note")
    for notice in found.notices:
        warn(f"{notice}.")
    if found.is_unanswered:
        warn("nothing was found, but not every source answered, so the work may still exist", "error")
        raise typer.Exit(NO_SOURCE)
    if not found.works:
        advice = "other words or more years" if found.years else "other words"
        warn(f"No work to offer for “{found.query}”. Check its spelling, or try {advice}.", "note")
        raise typer.Exit(FAILED)
    if not (found.is_complete or offline):
        warn("Not every source answered, so a better match may be missing.")
