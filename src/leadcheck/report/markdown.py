"""Markdown, for a pull request or a job summary."""

from __future__ import annotations

from leadcheck.ledger.status import LeadStatus
from leadcheck.model import Finding, Verdict
from leadcheck.model.checked import checked_in_words, not_checked
from leadcheck.report import Report
from leadcheck.report.gate_text import outcome_of
from leadcheck.text.display import inert
from leadcheck.text.markdown import markdown_link, markdown_table, markdown_text

_LEAD_COLUMNS = ("lead", "verdict", "source", "evidence", "claims checked", "not checked")


def render(report: Report) -> str:
    """The gate's outcome and its findings, a folded table of every lead, and what was read."""
    counts = ", ".join(f"{number} {verdict}" for verdict, number in report.status.summary.items())
    lines = [
        "## leadcheck",
        "",
        f"**{outcome_of(report)}** {counts}.",
        *markdown_table(("where", "level", "rule", "finding", "remedy"), map(_finding_row, report.findings)),
        "",
        "<details><summary>What was checked</summary>",
        *markdown_table(_LEAD_COLUMNS, map(_lead_row, report.status.items)),
        "",
        "</details>",
        "",
        _account_line(report),
    ]
    return "\n".join(lines) + "\n"


def _account_line(report: Report) -> str:
    """What was read. The command is set as code, unless a path in it could break out of that."""
    sentence = inert(report.read.sentence())
    return markdown_text(sentence) if "`" in report.read.command else sentence


def _finding_row(finding: Finding) -> list[str]:
    return [
        markdown_text(f"{finding.file}:{finding.line}"),
        finding.level,
        finding.rule,
        markdown_text(finding.message),
        markdown_text(finding.remedy.replace("`", "")),
    ]


def _lead_row(item: LeadStatus) -> list[str]:
    result = item.result
    source = result.record
    if result.suggestion and result.verdict is not Verdict.VERIFIED:
        source = result.suggestion
    return [
        markdown_text(item.lead.claim.describe()),
        f"{result.verdict} ({result.basis or result.reason})",
        markdown_link(source.title, source.url) if source else "",
        markdown_text(result.why),
        markdown_text(checked_in_words(result)),
        markdown_text(" ".join(not_checked(result, item.lead.unchecked))),
    ]
