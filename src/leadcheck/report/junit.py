"""JUnit XML: a test case for each lead, and for each error in a chapter."""

from __future__ import annotations

from collections import defaultdict
from xml.etree import ElementTree

from leadcheck.model import Finding, Level
from leadcheck.report import Report
from leadcheck.text.display import inert


def render(report: Report) -> str:
    cases: dict[str, dict[str, list[Finding]]] = defaultdict(dict)
    names = {}
    for file, items in report.status.by_file.items():
        for item in items:
            cases[file][item.lead.key], names[item.lead.key] = [], item.lead.claim.describe()
    for finding in report.findings:
        cases[finding.file].setdefault(finding.key or f"{finding.rule} at line {finding.line}", []).append(finding)
    suites = ElementTree.Element("testsuites", name="leadcheck")
    for file, own in cases.items():
        failed = sum(any(finding.level == Level.ERROR for finding in findings) for findings in own.values())
        suite = ElementTree.SubElement(
            suites, "testsuite", name=inert(file), tests=str(len(own)), failures=str(failed), errors="0"
        )
        for key, findings in own.items():
            case = ElementTree.SubElement(
                suite, "testcase", classname=inert(file), name=inert(names.get(key, key)), file=inert(file)
            )
            text = "\n".join(inert(f"{file}:{f.line}: {f.level}: {f.with_remedy}") for f in findings)
            if error := next((finding for finding in findings if finding.level == Level.ERROR), None):
                ElementTree.SubElement(case, "failure", type=error.rule, message=inert(error.message)).text = text
            elif text:
                ElementTree.SubElement(case, "system-out").text = text
    for total in ("tests", "failures"):
        suites.set(total, str(sum(int(suite.get(total, 0)) for suite in suites)))
    ElementTree.indent(suites)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(suites, encoding="unicode")}\n'
