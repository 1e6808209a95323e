"""The commands `catalog add`, `catalog list` and `catalog remove`."""

from __future__ import annotations

from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from leadcheck.cli.common import Root, settings_at, warn
from leadcheck.cli.usage import Command, Group
from leadcheck.errors import LeadcheckError

if TYPE_CHECKING:
    from leadcheck.catalog.index import About
    from leadcheck.settings import Settings

app = typer.Typer(
    cls=Group,
    help="Keep local copies of arXiv's and DBLP's records, for --offline.",
    no_args_is_help=True,
    rich_markup_mode=None,
)


class DumpSource(StrEnum):
    """The services whose dumps can be loaded as catalogs."""

    arxiv = "arxiv"
    dblp = "dblp"


def _summary(about: About) -> str:
    return f"{about.records:,} records, {'complete' if about.complete else 'partial'}, dated {about.date or 'unknown'}"


def catalog_summaries(settings: Settings) -> list[str]:
    """A line for each catalog in use: its path, size, completeness and date."""
    from contextlib import closing

    from leadcheck.catalog import catalog_paths
    from leadcheck.catalog.index import Index

    lines = []
    for path in catalog_paths(settings):
        with closing(Index.open(path)) as index:
            lines.append(f"{path}: {_summary(index.about)}")
    return lines


@app.command(cls=Command)
def add(
    file: Annotated[Path, typer.Argument(help="arXiv's metadata snapshot or DBLP's XML dump; plain, .gz or .zip.")],
    complete: Annotated[
        bool | None,
        typer.Option(
            "--complete/--partial", help="Whether the dump has every record of its source. Default: judged by its size."
        ),
    ] = None,
    date: Annotated[
        datetime | None,
        typer.Option(
            "--date",
            metavar="YYYY-MM-DD",
            formats=["%Y-%m-%d"],
            help="The day on which the dump was made. Default: that of its newest record.",
        ),
    ] = None,
    root: Root = None,
) -> None:
    """Load a dump into a catalog that all projects share."""
    from leadcheck.catalog import dumps, shared_folder
    from leadcheck.cli.waiting import progress
    from leadcheck.text.display import count

    folder, size = shared_folder(settings_at(root)), file.stat().st_size
    with progress("Loading") as advance:
        about, tally = dumps.load(
            file,
            folder,
            complete=complete,
            date=f"{date:%Y-%m-%d}" if date else "",
            progress=lambda done: advance(done, size, ()),
        )
    if tally.skipped:
        skipped = count(tally.skipped, "line")
        warn(f"{file}:{tally.first_skipped}: not a record; {skipped} skipped, so the catalog is partial")
    typer.echo(f"{about.source}: {_summary(about)}")


@app.command("list", cls=Command)
def list_catalogs(root: Root = None) -> None:
    """Show the catalogs in use."""
    from leadcheck.workspace.commands import command

    summaries = catalog_summaries(settings_at(root))
    typer.echo("\n".join(summaries) or f"No catalog. `{command('catalog add', 'FILE')}` loads one.")


@app.command(cls=Command)
def remove(
    source: Annotated[DumpSource, typer.Argument(help="The source whose catalog is deleted.")], root: Root = None
) -> None:
    """Delete a shared catalog."""
    from leadcheck.catalog import shared_folder

    path = shared_folder(settings_at(root)) / f"{source}.db"
    if not path.exists():
        raise LeadcheckError(f"there is no {source} catalog in {path.parent}")
    path.unlink()
    typer.echo(f"Removed {path}")
