"""The options `--show-completion` and `--install-completion`, which hand a shell its script."""

from __future__ import annotations

import os
import shlex
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from leadcheck.errors import LeadcheckError

COMPLETE = "__complete"  # the first argument with which the scripts call leadcheck
_SHOW, _INSTALL = "--show-completion", "--install-completion"
_SCRIPTS = Path(__file__).parents[1] / "data" / "completion"


class Shell(StrEnum):
    """The shells that have a script in data/completion/."""

    bash = "bash"
    zsh = "zsh"
    fish = "fish"


def lacks_shell(arguments: list[str]) -> bool:
    """Whether the arguments are a completion option with no shell after it. Typer has no optional values."""
    return arguments in ([_SHOW], [_INSTALL])


def login_shell() -> str:
    """The name of the user's shell, or ""."""
    return Path(os.environ.get("SHELL", "")).name


def _shell_named(name: str) -> Shell:
    try:
        return Shell(name)
    except ValueError:
        problem = f"there is no completion for the shell `{name}`" if name else "$SHELL is not set"
        raise LeadcheckError(f"{problem}; name one of {', '.join(Shell)} after the option") from None


def _script_for(shell: Shell) -> str:
    return (_SCRIPTS / f"leadcheck.{shell}").read_text(encoding="utf-8")


def _show(name: str | None) -> None:
    if name is not None:
        typer.echo(_script_for(_shell_named(name)), nl=False)
        raise typer.Exit


def _install(name: str | None) -> None:
    """Writes the script where fish looks for it, or where a line in bash's or zsh's start-up file loads it from."""
    if name is None:
        return
    from leadcheck.workspace.files import write_atomically

    shell = _shell_named(name)
    if shell is Shell.fish:
        script = _folder("XDG_CONFIG_HOME", ".config") / "fish" / "completions" / "leadcheck.fish"
    else:
        script = _folder("XDG_DATA_HOME", ".local/share") / "leadcheck" / f"completion.{shell}"
    write_atomically(script, _script_for(shell).encode())
    typer.echo(f"Wrote {script}")
    if shell is not Shell.fish:
        start_up = _folder("ZDOTDIR", ".") / ".zshrc" if shell is Shell.zsh else Path.home() / ".bashrc"
        _load_from(start_up, script)
        typer.echo(f"{start_up} loads it.")
    typer.echo(f"Completion works in each new {shell}.")
    raise typer.Exit


def _folder(variable: str, within_home: str) -> Path:
    """The folder that a variable names, or else its usual place in the home folder."""
    return Path(os.environ.get(variable) or Path.home() / within_home).absolute()


def _load_from(start_up: Path, script: Path) -> None:
    """Appends a line that loads the script, unless the file has that line. Nothing else in the file is touched."""
    quoted = shlex.quote(str(script))
    line = os.fsencode(f"if [ -f {quoted} ]; then source {quoted}; fi")
    if not (start_up.exists() and line in map(bytes.strip, start_up.read_bytes().splitlines())):
        with start_up.open("ab") as file:
            file.write(b"\n" + line + b"\n")


InstallCompletion = Annotated[
    str | None,
    typer.Option(
        _INSTALL,
        metavar="SHELL",
        callback=_install,
        help="Set up tab completion in bash, zsh or fish. With no SHELL, in your login shell.",
    ),
]
ShowCompletion = Annotated[
    str | None,
    typer.Option(_SHOW, metavar="SHELL", callback=_show, help="Print the completion script, and install nothing."),
]
