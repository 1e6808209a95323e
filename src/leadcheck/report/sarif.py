"""SARIF 2.1.0, for code scanning."""

from __future__ import annotations

import json
from urllib.parse import quote

from leadcheck.model import Level, digest
from leadcheck.report import Report
from leadcheck.text.display import inert
from leadcheck.version import __version__


def _message(text: str) -> str:
    """In SARIF, brackets make links and braces placeholders."""
    return (
        inert(text).replace("\\", "\\\\").replace("[", "\\[").replace("]", "\\]").replace("{", "{{").replace("}", "}}")
    )


def render(report: Report) -> str:
    findings = [finding for finding in report.findings if finding.level != Level.NOTE]
    results = [
        {
            "ruleId": finding.rule,
            "level": finding.level,
            "message": {"text": _message(finding.with_remedy)},
            "locations": [
                {
                    "physicalLocation": {
                        "artifactLocation": {"uri": quote(report.in_repository(finding.file))},
                        "region": {"startLine": finding.line},
                    }
                }
            ],
            "partialFingerprints": {"leadcheck/v1": digest([finding.file, finding.rule, finding.message])},
        }
        for finding in findings
    ]
    rules = [
        {"id": rule, "shortDescription": {"text": rule.replace("-", " ")}}
        for rule in sorted({f.rule for f in findings})
    ]
    run = {"tool": {"driver": {"name": "leadcheck", "version": __version__, "rules": rules}}, "results": results}
    log = {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}
    return json.dumps(log, indent=2) + "\n"
