"""Writes docs/reference.md from the commands' own help. `make reference` runs this."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import typer

from leadcheck.cli import app, usage

PAGE = Path(__file__).parents[1] / "docs" / "reference.md"
FEWEST_TO_SHARE = 3  # a parameter that this many commands have alike is described once for all
OPENING = """\
# Command reference

<!-- `make reference` writes this page from the help texts in src/leadcheck/cli/. Edit those, and not this. -->

This page has what `--help` says of each command. [Running leadcheck](commands.md) has the exit codes, the settings and
the fields of the JSON.
"""
# Where the manual teaches each command.
GUIDES = {
    "find": "finding.md",
    "check": "documents.md",
    "passages": "source-texts.md#passages",
    "parse": "leads.md#seeing-what-was-read",
    "init": "workflow.md",
    "verify": "workflow.md",
    "gate": "workflow.md",
    "fix": "workflow.md#fix",
    **dict.fromkeys(("review", "accept", "reject", "undo"), "workflow.md#decide"),
    **dict.fromkeys(("attach", "detach"), "source-texts.md#attaching-your-own-pdf"),
    "report": "workflow.md#share-and-cite",
    "audit": "ledger.md#the-audit-trail",
    "export": "workflow.md#share-and-cite",
    "mcp": "agents.md",
    "doctor": "reliability.md#testing-the-services",
    "catalog": "catalogs.md",
}
# Code as the help has it, or a flag that it writes bare. Matches "--fix"; does not match "well-kept".
_CODE_OR_FLAG = re.compile(r"`[^`]+`|(?<![\w-])--?[a-z][a-z-]*")


class Row(NamedTuple):
    """A parameter, as `--help` has it."""

    term: str
    meaning: str


def render() -> str:
    """The whole page."""
    program = typer.main.get_command(app)
    shared = _shared_rows(program)
    blocks = [OPENING.strip(), _contents(program), "## leadcheck", _synopsis("", program), *_table(_rows_of(program))]
    blocks += [
        "## Shared arguments and options",
        "These mean the same to each command that names them.",
        *_table(shared),
    ]
    for heading, commands in usage.sections_of(program).items():
        blocks.append(f"## {heading}")
        for name, command in _with_subcommands(commands):
            blocks += _section(name, command, shared)
    return "\n\n".join(blocks) + "\n"


def _with_subcommands(commands: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """Each command with its whole name, and after a group the commands in it."""
    for name, command in commands.items():
        yield name, command
        yield from _with_subcommands({f"{name} {own}": each for own, each in usage.subcommands_of(command).items()})


def _rows_of(command: Any) -> list[Row]:
    parameters = sorted(command.params, key=usage.is_argument, reverse=True)
    return [Row(usage.term_of(each), usage.meaning_of(each)) for each in parameters if not each.hidden]


def _shared_rows(program: Any) -> list[Row]:
    """The parameters that several commands have alike. A term with two such meanings stays with its commands."""
    commands = _with_subcommands(usage.subcommands_of(program))
    counts = Counter(row for _, command in commands for row in _rows_of(command))
    common = [row for row, count in counts.items() if count >= FEWEST_TO_SHARE]
    meanings = Counter(row.term for row in common)
    return sorted((row for row in common if meanings[row.term] == 1), key=lambda row: (row.term[0] == "-", row.term))


def _contents(program: Any) -> str:
    return "\n".join(
        f"- {heading}: {', '.join(f'[`{name}`](#{name})' for name in commands)}"
        for heading, commands in usage.sections_of(program).items()
    )


def _section(name: str, command: Any, shared: list[Row]) -> Iterator[str]:
    """The blocks that describe one command."""
    yield f"### {name}"
    yield _synopsis(name, command)
    yield from (_as_markdown(paragraph) for paragraph in command.help.split("\n\n"))
    rows = _rows_of(command)
    yield from _table([row for row in rows if row not in shared])
    notes = []
    if terms := [f"`{row.term}`" for row in rows if row in shared]:
        notes.append(f"[Shared](#shared-arguments-and-options): {', '.join(terms)}.")
    if guide := GUIDES.get(name):
        notes.append(f"The [manual]({guide}) has more.")
    if notes:
        yield " ".join(notes)


def _synopsis(name: str, command: Any) -> str:
    return f"```text\n{' '.join(['leadcheck', *name.split(), *usage.usage_of(command)])}\n```"


def _table(rows: Iterable[Row]) -> Iterator[str]:
    """The rows as a table, if there are any."""
    cells = [(f"`{row.term}`", _as_markdown(row.meaning).replace("|", r"\|")) for row in rows]
    if cells:
        yield "\n".join(f"| {term} | {meaning} |" for term, meaning in [("Takes", "Means"), ("---", "---"), *cells])


def _as_markdown(text: str) -> str:
    """Help text on one line, with its flags as code."""
    return _CODE_OR_FLAG.sub(lambda found: f"`{found[0].strip('`')}`", " ".join(text.split()))


if __name__ == "__main__":
    PAGE.write_text(render(), encoding="utf-8", newline="\n")
