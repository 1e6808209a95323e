"""GitHub Actions: annotations, and a job summary."""

from __future__ import annotations

import os
from pathlib import Path

from leadcheck.errors import LeadcheckError, cause_of
from leadcheck.model import Finding, Level
from leadcheck.report import Report, markdown
from leadcheck.report.gate_text import outcome_of
from leadcheck.text.display import inert

SUMMARY_CHARACTERS = 300_000  # GitHub takes 1 MiB, and a Chinese character has three bytes


def render(report: Report) -> str:
    """An annotation for each error, warning and note. Within a job, this also appends the report to its summary."""
    if path := os.environ.get("GITHUB_STEP_SUMMARY"):
        _append_summary(path, report)
    annotations = [_annotation(finding, report) for finding in report.annotations]
    return "\n".join([*annotations, outcome_of(report), *map(_escape_message, report.extent), ""])


def _append_summary(path: str, report: Report) -> None:
    try:
        with Path(path).open("a", encoding="utf-8") as file:
            file.write(markdown.render(report)[:SUMMARY_CHARACTERS])
    except OSError as error:
        raise LeadcheckError(f"{path}: the job summary can't be written: {cause_of(error)}") from None


def _annotation(finding: Finding, report: Report) -> str:
    file = _escape_property(report.in_repository(finding.file))
    title = _escape_property(f"leadcheck {finding.rule}")
    command = "notice" if finding.level == Level.NOTE else finding.level
    line = f",line={finding.line}" if report.has_lines(finding.file) else ""
    return f"::{command} file={file}{line},title={title}::{_escape_message(report.text_of(finding))}"


def _escape_message(text: str) -> str:
    """Escapes the text of a workflow command. The runner obeys "##[" anywhere in a line, so that is broken up."""
    return inert(text).replace("%", "%25").replace("##[", "# #[")


def _escape_property(text: str) -> str:
    return _escape_message(text).replace(":", "%3A").replace(",", "%2C")
