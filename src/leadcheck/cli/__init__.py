"""The command line. Each command imports what it needs when it runs, so that `--help` and `gate` start fast."""

from __future__ import annotations

import atexit
import gc
import io
import sys
from typing import Annotated

import typer

from leadcheck.cli import attaching, auditing, catalogs, checking, deciding, doctor, one_off, passages, reporting, setup
from leadcheck.cli.common import BAD_INPUT, NO_SOURCE, warn
from leadcheck.errors import LeadcheckError, NoSourceError, cause_of
from leadcheck.version import __version__

_ALLOCATIONS_BETWEEN_COLLECTIONS = 1_000_000
_COLLECTIONS_BETWEEN_OLDER_ONES = 20

app = typer.Typer(no_args_is_help=True, rich_markup_mode=None, pretty_exceptions_enable=False, add_completion=False)
# `--help` lists the commands in this order.
app.command(cls=one_off.CheckCommand)(one_off.check)
for _command in (
    checking.verify, checking.gate, checking.parse, reporting.report, reporting.diff, auditing.audit,
    deciding.fix, deciding.review, deciding.accept, deciding.reject, deciding.undo, attaching.attach,
    attaching.detach, reporting.export, reporting.prompt, setup.init, doctor.doctor,
):  # fmt: skip
    app.command()(_command)
app.command(cls=one_off.CheckCommand)(passages.passages)
app.add_typer(catalogs.app, name="catalog")


def _show_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"leadcheck {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Check the sources that an LLM gave you against arXiv, DBLP, Crossref and GitHub, and keep the evidence.

    Start with `leadcheck check paper.pdf`. The other commands keep a ledger, for a text that you go on working on.

    Exit codes: 0 done; 1 the check or the gate failed; 2 bad usage or input; 3 no source could answer for any lead.
    """


def main(arguments: list[str] | None = None) -> None:
    """Runs a command and exits. Bad input, and a file that can't be read or written, end in one line of error."""
    _collect_garbage_rarely()
    _make_output_hold_any_character()
    try:
        app(arguments, prog_name="leadcheck")
    except LeadcheckError as error:
        warn(str(error), "error")
        sys.exit(NO_SOURCE if isinstance(error, NoSourceError) else BAD_INPUT)
    except OSError as error:
        warn(f"{error.filename or 'output'}: {cause_of(error)}", "error")
        sys.exit(BAD_INPUT)


def _collect_garbage_rarely() -> None:
    """Spaces out Python's collections, and skips the one at exit. A run builds many small values and few cycles."""
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS, _COLLECTIONS_BETWEEN_OLDER_ONES, _COLLECTIONS_BETWEEN_OLDER_ONES)
    atexit.register(gc.freeze)


def _make_output_hold_any_character() -> None:
    """Sets files and pipes to UTF-8. A terminal keeps its encoding, and gets escapes for the characters it lacks."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="backslashreplace")
