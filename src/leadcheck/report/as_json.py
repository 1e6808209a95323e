"""JSON for programs. A released field keeps its name and its meaning."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from operator import attrgetter
from typing import Any

from leadcheck.ledger.status import LeadStatus
from leadcheck.model import Finding, Lead, LeadFile, Occurrence, Record, Span, Verdict
from leadcheck.model.checked import checked_fields, not_checked
from leadcheck.reading.lead_files import distinct_leads
from leadcheck.report import Report, notes
from leadcheck.report.accounting import Account
from leadcheck.report.groups import group_of
from leadcheck.report.places import Lines, passed_over_in

SCHEMA = 1
_CLAIMED = ("title", "arxiv", "doi", "venue", "year", "repo", "url")
_RECORD = ("url", "title", "arxiv", "doi", "venue", "year", "repo")
_IN_DOCUMENT = ("page", "label")  # given only for a file such as a PDF
# The characters that a terminal obeys and JSON does not escape. Matches "\u202e", which reverses text; not "é".
_UNESCAPED_CONTROL = re.compile("[\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


def dumps(data: dict[str, Any]) -> str:
    """The data as one line of JSON, with the schema's number first."""
    return _encode({"schema": SCHEMA} | data) + "\n"


def _encode(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False, check_circular=False)
    return _UNESCAPED_CONTROL.sub(lambda hit: f"\\u{ord(hit[0]):04x}", text)


def lead_json(lead: Lead) -> dict[str, Any]:
    """A lead as it was read: its claim, places and notes, and the words that no record could bear out."""
    claim = lead.claim
    extras = claim.to_json()
    extras.pop("name", None)
    return {
        "key": lead.key,
        "name": lead.name,
        "cite_key": next(iter(lead.cite_keys), None),
        "occurrences": [_occurrence(each) for each in lead.occurrences],
        "claimed": dict.fromkeys(_CLAIMED) | {"authors": []} | extras,
        "notes": list(lead.notes),
        "unchecked": list(lead.unchecked),
    }


def _occurrence(place: Occurrence) -> dict[str, Any]:
    return {"file": place.file, "line": place.line, "section": place.section or None} | _page_and_label(place)


def _finding_json(finding: Finding) -> dict[str, Any]:
    always = {name: value for name, value in asdict(finding).items() if name not in (*_IN_DOCUMENT, "in_passage")}
    return always | _page_and_label(finding)


def _page_and_label(place: Occurrence | Finding) -> dict[str, Any]:
    return {name: value for name in _IN_DOCUMENT if (value := getattr(place, name))}


def record_json(record: Record | None) -> dict[str, Any] | None:
    """A record with every released field, also the empty ones."""
    return dict.fromkeys(_RECORD) | {"authors": []} | record.to_json() if record else None


def item_json(item: LeadStatus) -> dict[str, Any]:
    """A lead with its verdict and evidence."""
    result = item.result
    return lead_json(item.lead) | {
        "verdict": result.verdict,
        "reason": result.reason,
        "basis": result.basis,
        "group": group_of(result).slug,
        "asked": result.asked,
        "unanswered": result.unanswered,
        "checks": [check.to_json() for check in (*result.checks, *result.notes)],
        "claims_checked": checked_fields(result),
        "not_checked": not_checked(result, item.lead.unchecked),
        "record": record_json(result.record),
        "published": record_json(result.published),
        "suggestion": record_json(result.suggestion),
        "candidates": [record_json(each) for each in result.choices],
        "correction": result.correction.to_json() if result.correction else None,
        "checked": result.checked or None,
        "warnings": item.warnings,
        **{
            name: [each.to_json() for each in getattr(item.entry, name, ())]
            for name in ("history", "decisions", "figures", "quotations")
        },
    }


def render(report: Report) -> str:
    """The report as JSON: the leads, the gate's findings, or both; and what was read."""
    data: dict[str, Any] = {}
    if report.with_leads:
        data |= {"summary": report.status.summary, "leads": [item_json(item) for item in report.status.items]}
        data["notes"] = [_finding_json(note) for note in report.notes]
    if report.with_gate or (report.counts and not report.has_ledger):
        data |= {"passed": report.passed, "findings": [_finding_json(finding) for finding in report.findings]}
    if report.counts:
        data["counts"] = asdict(report.counts)
    return dumps(data | {"read": report.read.to_json()})


def write_part(file: LeadFile, items: Sequence[LeadStatus], all_items: Sequence[LeadStatus]) -> str:
    """One file's share of the report, for `join_parts`: a line with its counts and notes, then its leads in JSON."""
    counts = Counter(item.result.verdict for item in items)
    leads = _encode([item_json(item) for item in items]).removeprefix("[").removesuffix("]")
    return f"{_encode([counts, notes.write_part(file, all_items)])}\n{leads}"


def join_parts(parts: Iterable[str], account: Account) -> str:
    """The text that `render` gives for a report without the gate, from what `write_part` gave for each file."""
    summary = Counter(dict.fromkeys(map(str, Verdict), 0))
    leads, note_parts = [], []
    for first_line, _, own in (part.partition("\n") for part in parts):
        counts, note_part = json.loads(first_line)
        summary.update(counts)
        note_parts.append(note_part)
        if own:
            leads.append(own)
    head = f'"schema": {SCHEMA}, "summary": {_encode(summary)}'
    joined_notes = [_finding_json(note) for note in notes.join_parts(note_parts)]
    tail = f'"notes": {_encode(joined_notes)}, "read": {_encode(account.to_json())}'
    return f'{{{head}, "leads": [{", ".join(leads)}], {tail}}}\n'


def render_parsed(files: Sequence[LeadFile], account: Account) -> str:
    """What `parse` prints: the leads with their spans, and what became of every line of each file."""
    lines = {file.label: Lines(file) for file in files}
    leads = [_with_spans(lead, lines) for lead in distinct_leads(files)]
    described = [
        {
            "file": file.label,
            "lines": [{"line": line, "read_as": fate} for line, fate in file.fates.items()],
            "topics": file.topics,
            "cautions": [{"line": each.line, "text": each.text, "subjects": each.subjects} for each in file.cautions],
            "passed_over": _passed_over_json(lines[file.label]),
        }
        for file in files
    ]
    return dumps({"leads": leads, "files": described, "read": account.to_json()})


def render_passed_over(files: Sequence[LeadFile], account: Account) -> str:
    """What `parse --passed-over` prints: of the output of `render_parsed`, only what was passed over."""
    described = [{"file": file.label, "passed_over": _passed_over_json(Lines(file))} for file in files]
    return dumps({"files": described, "read": account.to_json()})


def _with_spans(lead: Lead, lines: Mapping[str, Lines]) -> dict[str, Any]:
    data = lead_json(lead)
    for described, place in zip(data["occurrences"], lead.occurrences, strict=True):
        described["spans"] = [
            _span_json(span, lines[place.file]) for span in sorted(place.spans, key=attrgetter("start"))
        ]
    return data


def _span_json(span: Span, lines: Lines) -> dict[str, Any]:
    """A span by lines and columns, from 1. Its end is the place just after its last character."""
    (line, column), (end_line, end_column) = lines.place_of(span.start), lines.place_of(span.end)
    place = {"line": line, "column": column, "end_line": end_line, "end_column": end_column}
    return {"role": span.role, **place, "text": lines.file.text[span.start : span.end]}


def _passed_over_json(lines: Lines) -> list[dict[str, Any]]:
    return [
        {"line": first, "end_line": last, "read_as": read_as, "text": lines.text_of(first, last)}
        for first, last, read_as in passed_over_in(lines.file)
    ]
