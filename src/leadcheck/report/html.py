"""The report as one HTML page that needs no other file."""

from __future__ import annotations

from collections import Counter

import jinja2

from leadcheck.model import Verdict
from leadcheck.model.checked import checked_in_words
from leadcheck.operations.coverage.measure import section_counts
from leadcheck.operations.coverage.works import works_of
from leadcheck.report import Report
from leadcheck.report.references import NOTES_MEANING, evidence_days, references_of
from leadcheck.report.wordiff import claimed_and_found, word_diff
from leadcheck.text.display import inert, is_web_address
from leadcheck.version import __version__

_MOST_YEAR_BARS = 16  # over a longer span, the chart leaves out the years that have no work


def template(name: str) -> jinja2.Template:
    """A page of this package, in which every value is written as text."""
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("leadcheck.report", "."),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=lambda value: inert(value) if type(value) is str else value,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template(name)


def render(report: Report) -> str:
    """Fills page.html with the counts, a ledger's two charts, and the groups of references, which can be searched."""
    years = Counter(work.year for work in works_of(report.status.items) if work.year)
    sections = section_counts(report.status)
    return template("page.html").render(
        report=report,
        groups=references_of(report),
        evidence_days=evidence_days(report),
        notes_meaning=NOTES_MEANING,
        version=__version__,
        verdicts=[verdict.value for verdict in Verdict],
        sections=sections,
        widest=max((counts.total() for counts in sections.values()), default=1),
        years=_year_bars(years),
        busiest=max(years.values(), default=1),
        other_findings=[finding for finding in report.findings if not finding.key],
        checked_in_words=checked_in_words,
        word_diff=word_diff,
        claimed_and_found=claimed_and_found,
        is_web_address=is_web_address,
    )


def _year_bars(years: Counter[int]) -> list[tuple[int, int]]:
    """Each year of the chart, with its number of works."""
    if not years:
        return []
    span = range(min(years), max(years) + 1)
    return [(year, years[year]) for year in span if years[year] or len(span) <= _MOST_YEAR_BARS]
