"""The command `passages`."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from typing import Annotated

import typer

from leadcheck.cli.common import NO_SOURCE, Offline, PlainFormat, Root, TableOrJson, emit, settings_at, warn

Source = Annotated[
    str,
    typer.Argument(
        metavar="SOURCE", help="A file; an arXiv ID, a DOI or a URL; or any unambiguous part of a lead's key or name."
    ),
]
Sentences = Annotated[
    list[str],
    typer.Argument(
        metavar="SENTENCE...",
        help="What to look for, each in quotes; - reads a sentence from each line of standard input.",
    ),
]
Limit = Annotated[int, typer.Option("--limit", metavar="N", min=1, help="The most passages for each sentence.")]


def passages(
    source: Source,
    sentences: Sentences,
    limit: Limit = 3,
    offline: Offline = False,
    output_format: TableOrJson = PlainFormat.table,
    root: Root = None,
) -> None:
    """Show what a source says that is nearest to each sentence.

    Passages are ranked by the words that they share with it, and nothing is judged. Exits 3 if a service was down.
    """
    from leadcheck.cli.waiting import progress
    from leadcheck.operations.passages import find_passages
    from leadcheck.report import as_json, screen
    from leadcheck.report.passages import found_json, show_passages

    settings, wanted = settings_at(root), list(_with_standard_input(sentences))
    with progress("Fetching") as advance:
        found = find_passages(settings, source, wanted, limit=limit, offline=offline, progress=advance)
    for notice in found.source.notices:
        warn(f"{notice}.")
    if output_format is PlainFormat.json:
        emit(as_json.dumps(found_json(found)))
    else:
        show_passages(screen.Screen(), found)
    if found.source.is_outage and not offline:
        warn(f"{source}: its full text can't be fetched just now: {found.source.cause}", "error")
        raise typer.Exit(NO_SOURCE)


def _with_standard_input(sentences: Sequence[str]) -> Iterator[str]:
    """The sentences, with the lines of standard input in the place of "-"."""
    from leadcheck.reading.inputs import STDIN
    from leadcheck.workspace.files import decode, read_stream

    for sentence in sentences:
        if sentence == "-":
            text = decode(read_stream(sys.stdin.buffer), STDIN).text
            yield from filter(None, map(str.strip, text.split("\n")))
        else:
            yield sentence.strip()
