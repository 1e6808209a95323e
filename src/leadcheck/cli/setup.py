"""init and doctor."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

import typer

from leadcheck.cli.common import Offline, PlainFormat, Root, TableOrJson, emit, settings_at
from leadcheck.errors import LeadcheckError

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
    pyproject, ignore = root / "pyproject.toml", root / ".gitignore"
    files = {} if pyproject.is_file() and b"[tool.leadcheck" in pyproject.read_bytes() else {"leadcheck.toml": _CONFIG}
    files |= (
        {}
        if any((root / "leads").glob("*")) or not files or (root / "leadcheck.toml").exists()
        else {"leads/leads.md": _LEADS}
    )
    for name, text in files.items():
        if not (root / name).exists():
            write_atomically(root / name, text.encode())
            typer.echo(f"Wrote {name}")
    ignored = ignore.read_bytes() if ignore.exists() else b""
    if b".leadcheck" not in ignored:
        write_atomically(ignore, ignored + b"\n" * (ignored[-1:] not in (b"", b"\n")) + b".leadcheck/\n")
        typer.echo("Added .leadcheck/ to .gitignore")
    typer.echo("Next: put lead files in leads/, run `leadcheck verify`, and commit verified/ and rejected/.")


def doctor(offline: Offline = False, output_format: TableOrJson = PlainFormat.table, root: Root = None) -> None:
    """Show what is configured, and which services can be reached."""
    from leadcheck.cli.catalogs import described_catalogs
    from leadcheck.ledger.location import database_path
    from leadcheck.ledger.store import check_trail
    from leadcheck.reading.lead_files import lead_paths
    from leadcheck.report.as_json import dumps
    from leadcheck.report.screen import Screen
    from leadcheck.sources.probe import probe_services
    from leadcheck.text.display import count
    from leadcheck.version import __version__

    settings = settings_at(root)
    facts = {"version": __version__, "root": str(settings.root), "cache": str(settings.shared_folder)}
    facts["paths"] = f"{', '.join(settings.paths)} ({count(len(lead_paths(settings)), 'file')})"
    checks: dict[str, Callable[[], str]] = {
        "ledger": lambda: (
            "; ".join(check_trail(settings.root)[2][:3]) or "intact"
            if database_path(settings.root).exists()
            else "no database yet"
        ),
        "catalogs": lambda: "; ".join(described_catalogs(settings)) or "none",
    }
    for name, check in checks.items():
        try:
            facts[name] = check()
        except LeadcheckError as error:
            facts[name] = str(error)
    services = [] if offline else probe_services(settings)
    if output_format is PlainFormat.json:
        return emit(dumps(facts | {"services": services}))
    screen = Screen()
    for name, fact in facts.items():
        screen.field(name, fact, indent=0)
    for service in services:
        said = "; ".join(str(part) for part in (service["problem"] or "reachable", service["key"]) if part)
        mark, colour = ("✓", "green") if service["reachable"] else ("✗", "red")
        screen.line(said, lead_in=(f"{mark} {service['service']:<18}", colour))
    return None
