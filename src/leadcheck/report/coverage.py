"""The coverage report, for a terminal, a pull request or a program."""

from __future__ import annotations

from collections.abc import Iterable

from leadcheck.ledger.status import LeadStatus
from leadcheck.model import Verdict
from leadcheck.operations.coverage import Coverage, year_of
from leadcheck.report.as_json import dumps
from leadcheck.report.screen import Screen
from leadcheck.text.display import shorten
from leadcheck.text.markdown import markdown_table, markdown_text

_NAME_CHARACTERS_SHOWN = 80


def _names(items: Iterable[LeadStatus]) -> list[str]:
    return [item.lead.name for item in items]


def _gaps(coverage: Coverage) -> dict[str, list[str]]:
    """What is missing or out of place, as lists under their titles. A list that does not apply is left out."""
    gaps = {}
    if coverage.topics:
        empty_topics = [topic for topic, works in coverage.topics.items() if not works]
        gaps["Topics with no verified source (matched by their words)"] = empty_topics
    if coverage.span:
        first, last = coverage.span
        outside = [f"{item.lead.name} ({year_of(item)})" for item in coverage.outside_span]
        gaps[f"Leads outside {first}–{last}"] = outside
        gaps["Years with no verified work"] = [str(year) for year in range(first, last + 1) if not coverage.years[year]]
    if coverage.uncited is not None:
        gaps["Verified works that no chapter cites"] = _names(coverage.uncited)
    return gaps


def show(screen: Screen, coverage: Coverage) -> None:
    """Prints the counts by section, topic and year, and then the gaps."""
    screen.line(("Verified leads by section", "bold"))
    for section, counts in coverage.sections.items():
        verified = counts[Verdict.VERIFIED]
        screen.line(section, lead_in=(f"{verified:>5} of {counts.total():<4}", "green" if verified else "red"))
    if coverage.topics:
        screen.heading("Verified works by topic")
        for topic, works in coverage.topics.items():
            screen.line(topic, lead_in=(f"{len(works):>5}  ", "yellow" if topic in coverage.thin_topics else "green"))
    screen.heading("Verified works by year")
    screen.line(", ".join(f"{year}: {number}" for year, number in sorted(coverage.years.items())) or "none", indent=2)
    for title, names in _gaps(coverage).items():
        screen.heading(title)
        screen.line("; ".join(shorten(name, _NAME_CHARACTERS_SHOWN) for name in names) or "none", indent=2)
    if coverage.uncited is None:
        screen.heading("Give --doc FILE to see the verified works that no chapter cites.")


def as_markdown(coverage: Coverage) -> str:
    """A table of the sections, a table of the topics, and the gaps."""
    sections = [
        (markdown_text(section), str(counts[Verdict.VERIFIED]), str(counts.total()))
        for section, counts in coverage.sections.items()
    ]
    topics = [(markdown_text(topic), str(len(works))) for topic, works in coverage.topics.items()]
    lines = ["## Coverage"]
    lines += markdown_table(("section", "verified", "leads"), sections)
    lines += markdown_table(("topic", "verified works"), topics)
    for title, names in _gaps(coverage).items():
        lines += ["", f"**{title}:** {'; '.join(map(markdown_text, names)) or 'none'}"]
    return "\n".join([*lines, ""])


def as_json(coverage: Coverage) -> str:
    """The coverage as JSON, in which works go by the names of their leads."""
    described = {
        "sections": [
            {"section": name} | {each.value: counts[each] for each in Verdict}
            for name, counts in coverage.sections.items()
        ],
        "topics": [{"topic": topic, "verified": _names(works)} for topic, works in coverage.topics.items()],
        "years": dict(sorted(coverage.years.items())),
        "span": coverage.span,
        "outside_span": _names(coverage.outside_span),
        "uncited": None if coverage.uncited is None else _names(coverage.uncited),
    }
    return dumps({"coverage": described})
