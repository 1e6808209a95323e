"""The gate's findings for a terminal. It runs as a commit hook, so it does without rich, which is slow to load."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Container, Sequence
from itertools import groupby, product
from operator import attrgetter

import typer

from leadcheck.model import Finding, Level
from leadcheck.report import Report
from leadcheck.text.display import count, inert

_COLOURS = {Level.ERROR: "red", Level.WARNING: "yellow", Level.NOTE: "green"}
_SIGHTINGS = ("figure-in-source", "quote-in-source")


def outcome_of(report: Report) -> str:
    """The gate's result in a sentence, such as `Gate failed: 12 leads, 1 error.`"""
    counts = [count(len(report.status.items), "lead"), *_levels_in_words(report.findings)]
    return f"{'Gate' if report.has_ledger else 'Check'} {'passed' if report.passed else 'failed'}: {', '.join(counts)}."


def render(report: Report, *, colour: bool = True, everything: bool = False) -> str:
    """The findings, the outcome, how much of the chapters was checked, and what was read."""
    extent = "".join(f"{inert(sentence)}\n" for sentence in report.extent)
    return render_findings(report, report.findings, colour=colour, everything=everything) + extent


def render_findings(report: Report, findings: Sequence[Finding], *, colour: bool = True, everything: bool) -> str:
    """These of the report's findings, and its outcome."""
    outcome = _styled(outcome_of(report), "green" if report.passed else "red", colour)
    if report.counts:
        lead_files = {file.label for file in report.status.files if any(not lead.chapters for lead in file.leads)}
        lead_files -= {finding.file for finding in findings if not finding.key}  # a chapter may be a lead file too
        lines = _by_level(findings, lead_files, colour=colour, everything=everything)
    else:
        lines = [line for each in findings for line in (_line_of(each, colour), *_remedy_lines(each.remedy))]
    return "\n".join([*lines, outcome, ""])


def _by_level(findings: Sequence[Finding], lead_files: Container[str], *, colour: bool, everything: bool) -> list[str]:
    """A block each for the errors, the warnings and the notes; in each, the chapters' before the lead files'.

    Notes are many and ask for nothing, so all but the waivers are only counted unless `everything` is set.
    """
    lines: list[str] = []
    shown = [finding for finding in findings if everything or not _is_aside(finding)]
    for level, is_of_leads in product(_COLOURS, (False, True)):
        own = [each for each in shown if each.level is level and (each.file in lead_files) == is_of_leads]
        for remedy, alike in groupby(own, key=attrgetter("remedy")):
            lines += [_line_of(finding, colour) for finding in alike] + _remedy_lines(remedy)
        lines += [""] if own else []
    if hidden := len(findings) - len(shown):
        lines.append(f"Not shown: {count(hidden, 'note')}, such as where each figure was found (`--all`).")
    of_leads = [finding for finding in findings if finding.file in lead_files]
    if in_lead_files := _levels_in_words(of_leads):
        in_chapters = _levels_in_words([finding for finding in findings if finding.file not in lead_files])
        lines.append(
            f"In the text: {', '.join(in_chapters) or 'no fault'}. In the lead files: {', '.join(in_lead_files)}."
        )
    return lines


def _levels_in_words(findings: Sequence[Finding]) -> list[str]:
    """The numbers of errors and of warnings, where there are any."""
    levels = Counter(finding.level for finding in findings)
    return [count(levels[level], level) for level in (Level.ERROR, Level.WARNING) if levels[level]]


def _is_aside(finding: Finding) -> bool:
    return finding.level is Level.NOTE and (bool(finding.key) or finding.rule in _SIGHTINGS)


def _line_of(finding: Finding, colour: bool) -> str:
    """A finding as `file:line: level[rule] message`."""
    level = _styled(f"{finding.level}[{finding.rule}]", _COLOURS[finding.level], colour)
    return f"{inert(finding.place)}: {level} {inert(finding.message)}"


def _remedy_lines(remedy: str) -> list[str]:
    return [f"    → {inert(remedy)}"] if remedy else []


def _styled(text: str, hue: str, colour: bool) -> str:
    return typer.style(text, fg=hue, bold=True) if colour and not os.environ.get("NO_COLOR") else text
