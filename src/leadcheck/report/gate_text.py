"""The gate's findings for a terminal. It runs as a commit hook, so it does without rich, which is slow to load."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import typer

from leadcheck.model import Finding, Level
from leadcheck.report import Report
from leadcheck.text.display import count, inert

_COLOURS = {Level.ERROR: "red", Level.WARNING: "yellow", Level.NOTE: "green"}
_SIGHTINGS = ("figure-in-source", "quote-in-source")


def outcome_of(report: Report) -> str:
    """The gate's result in a sentence, such as `Gate failed: 12 leads, 1 error.`"""
    levels = Counter(finding.level for finding in report.findings)
    counts = [count(len(report.status.items), "lead")]
    counts += [count(levels[level], level) for level in (Level.ERROR, Level.WARNING) if levels[level]]
    return f"{'Gate' if report.has_ledger else 'Check'} {'passed' if report.passed else 'failed'}: {', '.join(counts)}."


def render(
    report: Report, *, colour: bool = True, everything: bool = False, only: Sequence[Finding] | None = None
) -> str:
    """The findings, or `only` some; the outcome; how much of the chapters was checked; and what was read."""
    findings = report.findings if only is None else only
    outcome = _styled(outcome_of(report), "green" if report.passed else "red", colour)
    if report.counts:
        lines = _by_level(findings, colour=colour, everything=everything)
    else:
        lines = [line for finding in findings for line in _lines_of(finding, colour)]
    return "\n".join([*lines, outcome, *map(inert, report.extent), ""])


def _by_level(findings: Sequence[Finding], *, colour: bool, everything: bool) -> list[str]:
    """The errors, the warnings and the notes, a block each. A remedy stands once, under the first that needs it.

    The notes that only say where something was found are many, so they are counted unless `everything` is set.
    """
    lines: list[str] = []
    remedies: set[str] = set()
    shown = [finding for finding in findings if everything or not _is_sighting(finding)]
    for level in _COLOURS:
        own = [finding for finding in shown if finding.level is level]
        for finding in own:
            lines += _lines_of(replace(finding, remedy="") if finding.remedy in remedies else finding, colour)
            remedies.add(finding.remedy)
        lines += [""] if own else []
    if hidden := len(findings) - len(shown):
        lines.append(f"Not shown: {count(hidden, 'note')} on where a figure or quotation was found (`--all`).")
    return lines


def _is_sighting(finding: Finding) -> bool:
    return finding.level is Level.NOTE and finding.rule in _SIGHTINGS


def _lines_of(finding: Finding, colour: bool) -> list[str]:
    """A `file:line: level[rule] message` line, and one for the remedy if there is any."""
    level = _styled(f"{finding.level}[{finding.rule}]", _COLOURS[finding.level], colour)
    remedy = [f"    → {inert(finding.remedy)}"] if finding.remedy else []
    return [f"{inert(finding.place)}: {level} {inert(finding.message)}", *remedy]


def _styled(text: str, hue: str, colour: bool) -> str:
    return typer.style(text, fg=hue, bold=True) if colour and not os.environ.get("NO_COLOR") else text
