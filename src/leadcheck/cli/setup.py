"""The command `init`."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from leadcheck.errors import LeadcheckError

_LEADS_FOLDER = "leads"
_CONFIG = """\
# Lead files: files, folders or globs, from this folder. A paper or a bibliography is one, and so is a list such as:
#   - Name — arXiv ID, DOI or URL
#   - Name — Venue Year
#   - Name — official repo
paths = {paths}

# `verify` asks again about evidence that is older than this.
max_age_days = 90

[gate]
fail_on = ["rejected", "review", "unchecked"]
allow_catalog = true
allow_human = true
"""

LeadFiles = Annotated[
    list[Path] | None,
    typer.Argument(help="The files or folders to keep a ledger of. Default: a new folder, leads/.", show_default=False),
]
NewRoot = Annotated[
    Path | None, typer.Option("--root", metavar="DIR", help="The folder to set up. Default: the working folder.")
]


def init(paths: LeadFiles = None, root: NewRoot = None) -> None:
    """Start a project that keeps a ledger.

    Writes leadcheck.toml unless there are settings already, and adds .leadcheck/ to .gitignore.
    """
    from leadcheck.settings import Settings, has_settings
    from leadcheck.workspace.commands import Invocation, command, invoked

    root = (root or Path.cwd()).resolve()
    is_set_up = has_settings(root)
    if is_set_up and paths:
        raise LeadcheckError(f"{root} has settings already; add the files to `paths` there")
    if not is_set_up:
        _write_settings(root, paths or ())
    _ignore_local_folder(root)
    with invoked(Invocation(settings=Settings(root))):
        steps = f"run `{command('verify')}`, and commit verified/ and rejected/."
    typer.echo(f"Next: {steps}" if paths or is_set_up else f"Next: put lead files in {_LEADS_FOLDER}/, {steps}")


def _write_settings(root: Path, paths: Sequence[Path]) -> None:
    """Writes the settings for these lead files. leads/ stays among them if it exists, and is made if none is given."""
    import json

    from leadcheck.settings import CONFIG_NAME
    from leadcheck.workspace.files import write_atomically

    folder, patterns = root / _LEADS_FOLDER, _patterns(paths, root)
    if (folder.is_dir() or not paths) and _LEADS_FOLDER not in patterns:
        patterns.append(_LEADS_FOLDER)
    write_atomically(root / CONFIG_NAME, _CONFIG.format(paths=json.dumps(patterns, ensure_ascii=False)).encode())
    typer.echo(f"Wrote {CONFIG_NAME}")
    if not paths and not folder.exists():
        folder.mkdir()
        typer.echo(f"Made {_LEADS_FOLDER}/")


def _patterns(paths: Sequence[Path], root: Path) -> list[str]:
    """The `paths` setting that names these files and folders. Each must exist within the root."""
    import glob

    from leadcheck.workspace.paths import in_cwd_or_root, label_of

    patterns = []
    for path in (in_cwd_or_root(each, root) for each in paths):
        if not path.exists():
            raise LeadcheckError(f"{path}: no such file or folder")
        label = label_of(path, root)
        if label.split("/")[0] == "..":
            raise LeadcheckError(f"{path}: outside {root}, so no other clone would have it; run `init` in its folder")
        patterns.append(glob.escape(label))
    return list(dict.fromkeys(patterns))


def _ignore_local_folder(root: Path) -> None:
    from leadcheck.workspace.files import write_atomically

    gitignore = root / ".gitignore"
    ignored = gitignore.read_bytes() if gitignore.exists() else b""
    if b".leadcheck" not in ignored:
        if ignored and not ignored.endswith(b"\n"):
            ignored += b"\n"
        write_atomically(gitignore, ignored + b".leadcheck/\n")
        typer.echo("Added .leadcheck/ to .gitignore")
