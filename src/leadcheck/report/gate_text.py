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
    levels = Counter(finding.level for finding in report.findings)
    told = [
        count(len(report.status.items), "lead"),
        *(count(levels[each], each) for each in (Level.ERROR, Level.WARNING) if levels[each]),
    ]
    return f"Gate {'passed' if report.passed else 'failed'}: {', '.join(told)}."


def render(report: Report, *, colour: bool = True) -> str:
    def styled(text: str, hue: str) -> str:
        return typer.style(text, fg=hue, bold=True) if colour and not os.environ.get("NO_COLOR") else text

    lines = []
    for finding in report.findings:
        level = styled(f"{finding.level}[{finding.rule}]", _COLOURS[finding.level])
        lines.append(f"{inert(finding.file)}:{finding.line}: {level} {inert(finding.message)}")
        lines += [f"    → {inert(finding.remedy)}"] if finding.remedy else []
    return "\n".join([*lines, styled(outcome_of(report), "green" if report.passed else "red"), ""])
