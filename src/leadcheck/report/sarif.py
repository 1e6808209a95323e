"""SARIF 2.1.0, for code scanning."""

from __future__ import annotations

import json
from typing import Any
from urllib.parse import quote

from leadcheck.errors import LeadcheckError
from leadcheck.model import Finding, digest
from leadcheck.report import Report
from leadcheck.report.line_hashes import line_hashes
from leadcheck.text.display import inert
from leadcheck.version import __version__
from leadcheck.workspace.files import read_bytes

# In a SARIF message, brackets make links and braces make placeholders.
_MESSAGE_ESCAPES = str.maketrans({"\\": "\\\\", "[": "\\[", "]": "\\]", "{": "{{", "}": "}}"})


def render(report: Report) -> str:
    """A SARIF log with a result for each error, warning and note."""
    findings = report.annotations
    rule_ids = sorted({finding.rule for finding in findings})
    rules = [{"id": rule, "shortDescription": {"text": rule.replace("-", " ")}} for rule in rule_ids]
    hashes = {file: _hashes_of(file, report) for file in {finding.file for finding in findings}}
    run = {
        "tool": {"driver": {"name": "leadcheck", "version": __version__, "rules": rules}},
        "results": [_result(finding, report, hashes[finding.file]) for finding in findings],
    }
    log = {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}
    return json.dumps(log, indent=2) + "\n"


def _hashes_of(file: str, report: Report) -> dict[int, str]:
    """The hash of each line of a file. There are none for standard input, a PDF, or an unreadable file."""
    if not report.has_lines(file):
        return {}
    try:
        return line_hashes(read_bytes(report.root / file, file))
    except LeadcheckError:
        return {}


def _result(finding: Finding, report: Report, hashes: dict[int, str]) -> dict[str, Any]:
    # Neither fingerprint holds the line's number, so that an alert stays the same one when its lead moves.
    fingerprints = {"leadcheck/v1": digest([finding.file, finding.rule, finding.message])}
    if finding.line in hashes:
        fingerprints["primaryLocationLineHash"] = hashes[finding.line]  # the only one that GitHub reads
    location = {
        "artifactLocation": {"uri": quote(report.in_repository(finding.file))},
        # GitHub shows no result that lacks a line, so one in a PDF stands at the top of the file.
        "region": {"startLine": finding.line if report.has_lines(finding.file) else 1},
    }
    return {
        "ruleId": finding.rule,
        "level": finding.level,
        "message": {"text": inert(report.text_of(finding)).translate(_MESSAGE_ESCAPES)},
        "locations": [{"physicalLocation": location}],
        "partialFingerprints": fingerprints,
    }
