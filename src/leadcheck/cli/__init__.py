"""The command line. Each command imports what it needs when it runs, so that `--help` and `gate` start fast."""

from __future__ import annotations

import atexit
import gc
import io
import sys
from collections.abc import Callable
from typing import Annotated, NoReturn

import typer

from leadcheck.cli import (
    attaching,
    auditing,
    catalogs,
    checking,
    deciding,
    doctor,
    finding,
    one_off,
    passages,
    reporting,
    serving,
    setup,
    shells,
    usage,
)
from leadcheck.cli.common import BAD_INPUT, NO_SOURCE, warn
from leadcheck.errors import LeadcheckError, NoSourceError, cause_of
from leadcheck.version import __version__

_ALLOCATIONS_BETWEEN_COLLECTIONS = 1_000_000
_COLLECTIONS_BETWEEN_OLDER_ONES = 20

# The commands, in the order and under the headings that `--help` and the manual's reference give them.
_COMMANDS: dict[str, tuple[Callable[..., None], ...]] = {
    "Without a project": (one_off.check, finding.find, passages.passages, checking.parse),
    "Keeping a ledger": (setup.init, checking.verify, checking.gate),
    "Settling leads": (
        deciding.fix, deciding.review, deciding.accept, deciding.reject, deciding.undo, attaching.attach,
        attaching.detach,
    ),
    "Reading the ledger": (reporting.report, reporting.diff, auditing.audit, reporting.export, reporting.prompt),
    "For an agent": (serving.mcp,),
    "Setting up": (doctor.doctor,),
}  # fmt: skip
_TAKE_PASTED_TEXT = (one_off.check, finding.find, passages.passages)

app = typer.Typer(
    cls=usage.Group, no_args_is_help=True, rich_markup_mode=None, pretty_exceptions_enable=False, add_completion=False
)
for _heading, _commands in _COMMANDS.items():
    for _command in _commands:
        _kind = usage.CommandWithPastedText if _command in _TAKE_PASTED_TEXT else usage.Command
        app.command(cls=_kind, rich_help_panel=_heading)(_command)
app.add_typer(catalogs.app, name="catalog", rich_help_panel="Setting up")


def _show_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"leadcheck {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
    install_completion: shells.InstallCompletion = None,
    show_completion: shells.ShowCompletion = None,
) -> None:
    """Check the sources that an LLM gave you against arXiv, DBLP, Crossref and GitHub, and keep the evidence.

    Start with `leadcheck check paper.pdf`. For a text that you go on working on, `leadcheck init` starts a ledger.
    A lead is one source as your text gives it. `leadcheck COMMAND --help` has each command's options.

    Exit codes: 0 done; 1 the check or the gate failed; 2 bad usage or input; 3 no source could answer for any lead.
    """


def main(arguments: list[str] | None = None) -> None:
    """Runs a command and exits. Bad input, and a file that can't be read or written, end in one line of error."""
    _collect_garbage_rarely()
    _make_output_hold_any_character()
    words = sys.argv[1:] if arguments is None else arguments
    if words[:1] == [shells.COMPLETE]:
        _complete(" ".join(words[1:]))
    if shells.lacks_shell(words):
        arguments = [*words, shells.login_shell()]
    try:
        app(arguments, prog_name="leadcheck")
    except LeadcheckError as error:
        warn(str(error), "error")
        sys.exit(NO_SOURCE if isinstance(error, NoSourceError) else BAD_INPUT)
    except OSError as error:
        warn(f"{error.filename or 'output'}: {cause_of(error)}", "error")
        sys.exit(BAD_INPUT)


def _complete(line: str) -> NoReturn:
    """Tells a shell how a command line may go on, and exits."""
    from leadcheck.cli.completion import reply_to

    typer.echo(reply_to(typer.main.get_command(app), line), nl=False)
    sys.exit(0)


def _collect_garbage_rarely() -> None:
    """Spaces out Python's collections, and skips the one at exit. A run builds many small values and few cycles."""
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS, _COLLECTIONS_BETWEEN_OLDER_ONES, _COLLECTIONS_BETWEEN_OLDER_ONES)
    atexit.register(gc.freeze)


def _make_output_hold_any_character() -> None:
    """Sets files and pipes to UTF-8. A terminal keeps its encoding, and gets escapes for the characters it lacks."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="backslashreplace")
