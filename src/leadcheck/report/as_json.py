"""JSON for programs. A released field keeps its name and its meaning."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from leadcheck.ledger.status import LeadStatus
from leadcheck.model import Lead, LeadFile, Record
from leadcheck.reading.lead_files import distinct_leads
from leadcheck.report import Report

SCHEMA = 1
_CLAIMED = ("title", "arxiv", "doi", "venue", "year", "repo", "url")
_RECORD = ("url", "title", "arxiv", "doi", "venue", "year", "repo")


def dumps(data: dict[str, Any]) -> str:
    text = json.dumps({"schema": SCHEMA} | data, ensure_ascii=False, check_circular=False)
    # JSON escapes only the first control characters; a terminal obeys these too.
    return re.sub("[\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]", lambda c: f"\\u{ord(c[0]):04x}", text) + "\n"


def lead_json(lead: Lead) -> dict[str, Any]:
    claim = lead.claim
    extras = claim.to_json()
    extras.pop("name", None)
    return {
        "key": lead.key,
        "name": lead.name,
        "cite_key": next(iter(lead.cite_keys), None),
        "occurrences": [{"file": o.file, "line": o.line, "section": o.section or None} for o in lead.occurrences],
        "claimed": dict.fromkeys(_CLAIMED) | {"authors": []} | extras,
        "notes": list(lead.notes),
    }


def record_json(record: Record | None) -> dict[str, Any] | None:
    return dict.fromkeys(_RECORD) | {"authors": []} | record.to_json() if record else None


def item_json(item: LeadStatus) -> dict[str, Any]:
    result = item.result
    return lead_json(item.lead) | {
        "verdict": result.verdict,
        "reason": result.reason,
        "basis": result.basis,
        "checks": [check.to_json() for check in (*result.checks, *result.notes)],
        "record": record_json(result.record),
        "published": record_json(result.published),
        "suggestion": record_json(result.suggestion),
        "candidates": [record_json(each) for each in result.choices],
        "correction": result.correction.to_json() if result.correction else None,
        "checked": result.checked or None,
        "warnings": item.warnings,
        **{
            name: [each.to_json() for each in getattr(item.entry, name, ())]
            for name in ("history", "decisions", "figures")
        },
    }


def render(report: Report) -> str:
    data: dict[str, Any] = {}
    if report.with_leads:
        data |= {"summary": report.status.summary, "leads": [item_json(item) for item in report.status.items]}
    if report.with_gate:
        data |= {"passed": report.passed, "findings": [asdict(finding) for finding in report.findings]}
    return dumps(data)


def render_parsed(files: Sequence[LeadFile]) -> str:
    described = [
        {
            "file": file.label,
            "lines": [{"line": line, "read_as": fate} for line, fate in file.fates.items()],
            "topics": file.topics,
            "cautions": [{"line": each.line, "text": each.text, "subjects": each.subjects} for each in file.cautions],
        }
        for file in files
    ]
    return dumps({"leads": [lead_json(lead) for lead in distinct_leads(files)], "files": described})
