"""JUnit XML: a test case for each lead, and for each finding in a chapter."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field
from xml.etree import ElementTree

from leadcheck.model import Finding, Level
from leadcheck.report import Report
from leadcheck.text.display import inert


@dataclass
class _Case:
    """A lead, or a rule at a line of a chapter, with the findings about it."""

    name: str
    findings: list[Finding] = field(default_factory=list)

    @property
    def first_error(self) -> Finding | None:
        return next((finding for finding in self.findings if finding.level == Level.ERROR), None)


def render(report: Report) -> str:
    """An XML document with a test suite for each file. A case fails if it has an error."""
    by_file = _cases_by_file(report)
    every_case = [case for cases in by_file.values() for case in cases]
    suites = ElementTree.Element("testsuites", {"name": "leadcheck", **_totals(every_case)})
    for file, cases in by_file.items():
        suite = ElementTree.SubElement(suites, "testsuite", {"name": inert(file), **_totals(cases), "errors": "0"})
        suite.extend([_case_element(file, case) for case in cases])
    ElementTree.indent(suites)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(suites, encoding="unicode")}\n'


def _cases_by_file(report: Report) -> dict[str, list[_Case]]:
    cases: dict[str, dict[str, _Case]] = defaultdict(dict)
    names = {item.lead.key: item.lead.claim.describe() for item in report.status.items}
    for file, items in report.status.by_file.items():
        for item in items:
            cases[file][item.lead.key] = _Case(names[item.lead.key])
    for finding in report.findings:
        key = finding.key or f"{finding.rule} at line {finding.line}"
        cases[finding.file].setdefault(key, _Case(names.get(key, key))).findings.append(finding)
    return {file: list(by_key.values()) for file, by_key in cases.items()}


def _totals(cases: list[_Case]) -> dict[str, str]:
    return {"tests": str(len(cases)), "failures": str(sum(bool(case.first_error) for case in cases))}


def _case_element(file: str, case: _Case) -> ElementTree.Element:
    element = ElementTree.Element("testcase", classname=inert(file), name=inert(case.name), file=inert(file))
    text = "\n".join(inert(f"{each.place}: {each.level}: {each.with_remedy}") for each in case.findings)
    if error := case.first_error:
        ElementTree.SubElement(element, "failure", type=error.rule, message=inert(error.message)).text = text
    elif text:
        ElementTree.SubElement(element, "system-out").text = text
    return element
