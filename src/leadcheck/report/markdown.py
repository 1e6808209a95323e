"""Markdown, for a pull request, a job summary or a review."""

from __future__ import annotations

from collections.abc import Iterable

from leadcheck.model import Finding, Level
from leadcheck.model.checked import checked_in_words, not_checked
from leadcheck.report import Report
from leadcheck.report.gate_text import outcome_of
from leadcheck.report.groups import Group
from leadcheck.report.references import NOTES_MEANING, Reference, Source, evidence_days, references_of
from leadcheck.report.wordiff import markdown_diff
from leadcheck.text.display import count, inert
from leadcheck.text.markdown import markdown_link, markdown_table, markdown_text

_COLUMNS = ("reference", "record", "finding")
_FINDING_COLUMNS = ("where", "level", "rule", "finding", "remedy")


def render(report: Report) -> str:
    """The counts, each group of references with their records, the gate's findings, and what was read."""
    groups = references_of(report)
    references = [line for group, members in groups.items() if members for line in _group_lines(group, members)]
    references += _note_lines(report)
    findings = _finding_lines(report)
    # GitHub cuts a long job summary short, so what fails a gate comes first.
    body = [*findings, *references] if report.with_gate and report.has_ledger else [*references, *findings]
    counts = [f"- {group.heading}: {len(members):,}" for group, members in groups.items()]
    return "\n".join(["## leadcheck", "", _opening(report), "", *counts, *body, "", _account_line(report), ""])


def _opening(report: Report) -> str:
    if report.has_ledger:
        counts = ", ".join(f"{number} {verdict}" for verdict, number in report.status.summary.items())
        opening = f"**{outcome_of(report)}** {counts}."
    else:
        files = markdown_text(", ".join(report.status.by_file))
        opening = f"**{count(len(report.status.items), 'reference')}** in {files}."
    return f"{opening} {evidence_days(report)}".rstrip()


def _account_line(report: Report) -> str:
    """What was read. The command is set as code, unless a path in it could break out of that."""
    sentence = inert(report.read.sentence())
    return markdown_text(sentence) if "`" in report.read.command else sentence


def _group_lines(group: Group, references: list[Reference]) -> list[str]:
    table = markdown_table(_COLUMNS, map(_reference_row, references))
    if group is Group.VERIFIED:
        table = ["", "<details><summary>What was checked</summary>", *table, "", "</details>"]
    return ["", f"### {group.heading} ({len(references):,})", "", group.meaning, *table]


def _note_lines(report: Report) -> list[str]:
    rows = ([markdown_text(note.place), markdown_text(note.message)] for note in report.notes)
    table = markdown_table(("where", "note"), rows)
    return ["", f"### Notes ({len(report.notes):,})", "", NOTES_MEANING, *table] if table else []


def _finding_lines(report: Report) -> list[str]:
    """The gate's findings with their remedies. Without a ledger, only those that are about no one reference."""
    findings = [each for each in report.findings if not each.key or (report.has_ledger and each.level != Level.NOTE)]
    table = markdown_table(_FINDING_COLUMNS, map(_finding_row, findings))
    heading = "The gate's findings" if report.has_ledger else "Other findings"
    return ["", f"### {heading}", *table] if table else []


def _finding_row(finding: Finding) -> list[str]:
    return [
        markdown_text(finding.place),
        finding.level,
        finding.rule,
        markdown_text(finding.message),
        markdown_text(finding.remedy.replace("`", "")),
    ]


def _reference_row(reference: Reference) -> list[str]:
    cited = [
        f"**{markdown_text(reference.places)}**",
        *map(markdown_text, reference.printed),
        _labelled("Read as", reference.item.lead.claim.describe()),
    ]
    return [_cell(cited), "<br><br>".join(map(_source_text, reference.sources)), _cell(_finding_texts(reference))]


def _source_text(source: Source) -> str:
    record = source.record
    relation = f"{source.relation} ({record.source})" if record.source else source.relation
    link = markdown_link(record.title or record.locator, record.url)
    return _cell([f"*{markdown_text(relation)}:* {link}", markdown_text(source.details)])


def _finding_texts(reference: Reference) -> list[str]:
    item = reference.item
    texts = [markdown_text(text) for text in (*reference.findings, reference.search, *reference.caveats)]
    if reference.correction:
        texts.append(f"*Correction:* {markdown_diff(*reference.correction)}")
    if reference.group is Group.VERIFIED:
        texts.append(_labelled("Checked", checked_in_words(item.result)))
    texts.append(_labelled("Not checked", " ".join(not_checked(item.result, item.lead.unchecked))))
    return texts + [_labelled("Note", warning) for warning in (*item.warnings, *reference.notes)]


def _labelled(label: str, text: str) -> str:
    return f"*{label}:* {markdown_text(text)}" if text else ""


def _cell(lines: Iterable[str]) -> str:
    return "<br>".join(filter(None, lines))
