"""Markdown, for a pull request or a job summary."""

from __future__ import annotations

from leadcheck.ledger.status import LeadStatus
from leadcheck.model import Verdict
from leadcheck.report import Report
from leadcheck.report.gate_text import outcome_of
from leadcheck.text.markdown import markdown_link, markdown_table, markdown_text


def _checked(item: LeadStatus) -> list[str]:
    result = item.result
    shown = result.record if result.verdict is Verdict.VERIFIED else result.suggestion or result.record
    return [
        markdown_text(item.lead.claim.describe()),
        f"{result.verdict} ({result.basis or result.reason})",
        markdown_link(shown.title, shown.url) if shown else "",
        markdown_text(result.why),
    ]


def render(report: Report) -> str:
    counts = ", ".join(f"{number} {verdict}" for verdict, number in report.status.summary.items())
    lines = ["## leadcheck", "", f"**{outcome_of(report)}** {counts}."]
    lines += markdown_table(
        ("where", "level", "rule", "finding", "remedy"),
        (
            (
                markdown_text(f"{f.file}:{f.line}"),
                f.level,
                f.rule,
                markdown_text(f.message),
                markdown_text(f.remedy.replace("`", "")),
            )
            for f in report.findings
        ),
    )
    checked = markdown_table(("lead", "verdict", "source", "evidence"), map(_checked, report.status.items))
    return "\n".join([*lines, "", "<details><summary>What was checked</summary>", *checked, "", "</details>", ""])
