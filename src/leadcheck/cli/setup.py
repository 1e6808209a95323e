"""The command `init`."""

from __future__ import annotations

from pathlib import Path

import typer

from leadcheck.cli.common import Root

_CONFIG = """\
# Lead files: folders or globs, from this folder.
paths = ["leads"]

# `verify` asks again about evidence that is older than this.
max_age_days = 90

[gate]
fail_on = ["rejected", "review", "unchecked"]
allow_catalog = true
allow_human = true
"""
_LEADS = """\
# Leads

<!-- One lead a line, for example:
- Name — arXiv ID, DOI or URL
- Name — Venue Year
- Name — official repo
-->
"""


def init(root: Root = None) -> None:
    """Set a repository up. Existing files are left as they are."""
    from leadcheck.workspace.files import write_atomically

    root = root or Path.cwd()
    for name, text in _missing_files(root).items():
        write_atomically(root / name, text.encode())
        typer.echo(f"Wrote {name}")
    gitignore = root / ".gitignore"
    ignored = gitignore.read_bytes() if gitignore.exists() else b""
    if b".leadcheck" not in ignored:
        if ignored and not ignored.endswith(b"\n"):
            ignored += b"\n"
        write_atomically(gitignore, ignored + b".leadcheck/\n")
        typer.echo("Added .leadcheck/ to .gitignore")
    typer.echo("Next: put lead files in leads/, run `leadcheck verify`, and commit verified/ and rejected/.")


def _missing_files(root: Path) -> dict[str, str]:
    """The files to write, by name. A project that has settings gets none, since its leads may be kept elsewhere."""
    pyproject = root / "pyproject.toml"
    has_settings_table = pyproject.is_file() and b"[tool.leadcheck" in pyproject.read_bytes()
    if has_settings_table or (root / "leadcheck.toml").exists():
        return {}
    if any((root / "leads").glob("*")):
        return {"leadcheck.toml": _CONFIG}
    return {"leadcheck.toml": _CONFIG, "leads/leads.md": _LEADS}
