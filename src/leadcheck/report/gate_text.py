"""The gate's findings for a terminal. It runs as a commit hook, so it does without rich, which is slow to load."""

from __future__ import annotations

import os
from collections import Counter

import typer

from leadcheck.model import Level
from leadcheck.report import Report
from leadcheck.text.display import count, inert

_COLOURS = {Level.ERROR: "red", Level.WARNING: "yellow", Level.NOTE: "green"}


def outcome_of(report: Report) -> str:
    """The gate's result in a sentence, such as `Gate failed: 12 leads, 1 error.`"""
    levels = Counter(finding.level for finding in report.findings)
    counts = [count(len(report.status.items), "lead")]
    counts += [count(levels[level], level) for level in (Level.ERROR, Level.WARNING) if levels[level]]
    return f"{'Gate' if report.has_ledger else 'Check'} {'passed' if report.passed else 'failed'}: {', '.join(counts)}."


def render(report: Report, *, colour: bool = True) -> str:
    """A `file:line: level[rule] message` line for each finding, with its remedy; the outcome; and what was read."""

    def styled(text: str, hue: str) -> str:
        return typer.style(text, fg=hue, bold=True) if colour and not os.environ.get("NO_COLOR") else text

    lines = []
    for finding in report.findings:
        level = styled(f"{finding.level}[{finding.rule}]", _COLOURS[finding.level])
        lines.append(f"{inert(finding.place)}: {level} {inert(finding.message)}")
        if finding.remedy:
            lines.append(f"    → {inert(finding.remedy)}")
    outcome = styled(outcome_of(report), "green" if report.passed else "red")
    return "\n".join([*lines, outcome, inert(report.read.sentence()), ""])
