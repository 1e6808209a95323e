"""GitHub Actions: annotations, and a job summary."""

from __future__ import annotations

import os
from pathlib import Path

from leadcheck.errors import LeadcheckError, cause_of
from leadcheck.model import Level
from leadcheck.report import Report, markdown
from leadcheck.report.gate_text import outcome_of
from leadcheck.text.display import inert

SUMMARY_CHARACTERS = 300_000  # a summary may have 1 MiB


def _data(text: str) -> str:
    return inert(text).replace("%", "%25").replace("##[", "# #[")


def _property(text: str) -> str:
    return _data(text).replace(":", "%3A").replace(",", "%2C")


def render(report: Report) -> str:
    if summary := os.environ.get("GITHUB_STEP_SUMMARY"):
        try:
            with Path(summary).open("a", encoding="utf-8") as file:
                file.write(markdown.render(report)[:SUMMARY_CHARACTERS])
        except OSError as error:
            raise LeadcheckError(f"{summary}: the job summary can't be written: {cause_of(error)}") from None
    lines = [
        f"::{finding.level} file={_property(report.in_repository(finding.file))},line={finding.line},"
        f"title={_property(f'leadcheck {finding.rule}')}::{_data(finding.with_remedy)}"
        for finding in report.findings
        if finding.level != Level.NOTE
    ]
    return "\n".join([*lines, outcome_of(report), ""])
