"""Markdown, for a pull request, a job summary or a review."""

from __future__ import annotations

from collections.abc import Iterable

from leadcheck.model import Finding, Level
from leadcheck.model.checked import checked_in_words, not_checked
from leadcheck.report import Report
from leadcheck.report.accounting import counts_in_words
from leadcheck.report.gate_text import outcome_of
from leadcheck.report.groups import Group
from leadcheck.report.references import NOTES_MEANING, Reference, Source, evidence_days, references_of
from leadcheck.report.wordiff import markdown_diff
from leadcheck.text.display import count, inert
from leadcheck.text.markdown import markdown_link, markdown_table, markdown_text

_COLUMNS = ("reference", "record", "finding")
_FINDING_COLUMNS = ("where", "level", "rule", "finding", "remedy")


def render(report: Report) -> str:
    """The counts, each group of references with their records, the notes, the gate's findings, and what was read."""
    groups = references_of(report)
    counts = [f"- {group.heading}: {len(members):,}" for group, members in groups.items()]
    body = [line for group, members in groups.items() if members for line in _group_lines(group, members)]
    body += _note_lines(report)
    others = [finding for finding in report.findings if not finding.key]
    on_leads = [finding for finding in report.findings if finding.key and finding.level != Level.NOTE]
    if report.has_ledger and report.with_gate:
        # GitHub cuts a long job summary short, so what fails a gate comes first.
        verdicts = ", ".join(f"{number} {verdict}" for verdict, number in report.status.summary.items())
        opening = f"**{outcome_of(report)}** {verdicts}."
        body = [*_findings_under("Findings", [*on_leads, *others]), *body]
    else:
        files = markdown_text(", ".join(report.status.by_file))
        opening = f"**{count(len(report.status.items), 'reference')}** in {files}."
        body = [*_findings_under("Other findings", others), *body]
        if report.has_ledger:
            # The gate calls a doubt an error, which is no word for an author to meet first.
            body += _folded(outcome_of(report), _finding_table(on_leads)) if on_leads else ["", outcome_of(report)]
    opening = f"{opening} {evidence_days(report)}".rstrip()
    if report.counts:
        opening = f"{opening} {counts_in_words(report.counts)}"
    return "\n".join(["## leadcheck", "", opening, "", *counts, *body, "", _account_line(report), ""])


def _folded(summary: str, lines: list[str]) -> list[str]:
    return ["", f"<details><summary>{summary}</summary>", *lines, "", "</details>"]


def _account_line(report: Report) -> str:
    """What was read. The command is set as code, unless a path in it could break out of that."""
    sentence = inert(report.read.sentence())
    return markdown_text(sentence) if "`" in report.read.command else sentence


def _group_lines(group: Group, references: list[Reference]) -> list[str]:
    table = markdown_table(_COLUMNS, map(_reference_row, references))
    if group is Group.VERIFIED:
        table = _folded("What was checked", table)
    return ["", f"### {group.heading} ({len(references):,})", "", group.meaning, *table]


def _note_lines(report: Report) -> list[str]:
    rows = ([markdown_text(note.place), markdown_text(note.message)] for note in report.notes)
    table = markdown_table(("where", "note"), rows)
    return ["", f"### Notes ({len(report.notes):,})", "", NOTES_MEANING, *table] if table else []


def _findings_under(heading: str, findings: list[Finding]) -> list[str]:
    return ["", f"### {heading}", *_finding_table(findings)] if findings else []


def _finding_table(findings: list[Finding]) -> list[str]:
    return markdown_table(_FINDING_COLUMNS, map(_finding_row, findings))


def _finding_row(finding: Finding) -> list[str]:
    return [
        markdown_text(finding.place),
        finding.level,
        finding.rule,
        markdown_text(finding.message),
        _with_code(finding.remedy),
    ]


def _with_code(remedy: str) -> str:
    """A remedy with its commands set off. Within backticks nothing could be escaped, so they get tags."""
    pieces = map(markdown_text, remedy.split("`"))
    return "".join(f"<code>{piece}</code>" if place % 2 else piece for place, piece in enumerate(pieces))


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
    texts += [f"*Correct the {noun}:* {markdown_diff(old, new)}" for noun, old, new in reference.corrections]
    if reference.group is Group.VERIFIED:
        texts.append(_labelled("Checked", checked_in_words(item.result)))
    remarks = (remark.removeprefix("Not checked: ") for remark in not_checked(item.result, item.lead.unchecked))
    texts += [_labelled("Not checked", remark) for remark in remarks]
    return texts + [_labelled("Note", warning) for warning in item.warnings]


def _labelled(label: str, text: str) -> str:
    return f"*{label}:* {markdown_text(text)}" if text else ""


def _cell(lines: Iterable[str]) -> str:
    return "<br>".join(filter(None, lines))
