"""Coverage, and the follow-up request that would fill its gaps."""

from __future__ import annotations

from collections.abc import Iterable

from leadcheck.ledger.status import LeadStatus, LedgerStatus
from leadcheck.model import Reason, Verdict
from leadcheck.operations.coverage import Coverage, works_of, year_of
from leadcheck.report.as_json import dumps
from leadcheck.report.screen import Screen
from leadcheck.text.display import inert, shorten
from leadcheck.text.markdown import markdown_table, markdown_text


def _names(items: Iterable[LeadStatus]) -> list[str]:
    return [item.lead.name for item in items]


def _lists(coverage: Coverage) -> dict[str, list[str]]:
    lists = {}
    if coverage.topics:
        lists["Topics with no verified source (matched by their words)"] = [
            t for t, works in coverage.topics.items() if not works
        ]
    if coverage.span:
        first, last = coverage.span
        lists[f"Leads outside {first}–{last}"] = [
            f"{item.lead.name} ({year_of(item)})" for item in coverage.outside_span
        ]
        lists["Years with no verified work"] = [
            str(year) for year in range(first, last + 1) if not coverage.years[year]
        ]
    if coverage.uncited is not None:
        lists["Verified works that no chapter cites"] = _names(coverage.uncited)
    return lists


def show(screen: Screen, coverage: Coverage) -> None:
    screen.line(("Verified leads by section", "bold"))
    for section, counts in coverage.sections.items():
        screen.line(
            section,
            lead_in=(f"{counts['verified']:>5} of {counts.total():<4}", "green" if counts["verified"] else "red"),
        )
    if coverage.topics:
        screen.heading("Verified works by topic")
        for topic, works in coverage.topics.items():
            screen.line(topic, lead_in=(f"{len(works):>5}  ", "yellow" if topic in coverage.thin_topics else "green"))
    screen.heading("Verified works by year")
    screen.line(", ".join(f"{year}: {number}" for year, number in sorted(coverage.years.items())) or "none", indent=2)
    for title, names in _lists(coverage).items():
        screen.heading(title)
        screen.line("; ".join(shorten(name, 80) for name in names) or "none", indent=2)
    if coverage.uncited is None:
        screen.heading("Give --doc FILE to see the verified works that no chapter cites.")


def as_markdown(coverage: Coverage) -> str:
    lines = ["## Coverage"]
    lines += markdown_table(
        ("section", "verified", "leads"),
        ((markdown_text(s), str(c["verified"]), str(c.total())) for s, c in coverage.sections.items()),
    )
    lines += markdown_table(
        ("topic", "verified works"),
        ((markdown_text(topic), str(len(works))) for topic, works in coverage.topics.items()),
    )
    for title, names in _lists(coverage).items():
        lines += ["", f"**{title}:** {'; '.join(map(markdown_text, names)) or 'none'}"]
    return "\n".join([*lines, ""])


def as_json(coverage: Coverage) -> str:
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


def prompt(status: LedgerStatus, coverage: Coverage) -> str:
    span = f" from {coverage.span[0]} to {coverage.span[1]}" if coverage.span else ""
    thin = [f"{topic} ({len(works)} verified)" for topic, works in coverage.thin_topics.items()]
    if not thin:
        counted = {topic: len(works) for topic, works in coverage.topics.items()} or {
            s: c["verified"] for s, c in coverage.sections.items()
        }
        thin = [f"{name} ({counted[name]} verified)" for name in sorted(counted, key=counted.__getitem__)[:3]]
    rejected = [
        f"{item.lead.claim.describe()}: {item.result.deciding.detail if item.result.deciding else item.result.reason}"
        + (
            f" It exists, as {item.result.suggestion.describe()}."
            if item.result.reason == Reason.LISTED and item.result.suggestion
            else ""
        )
        for item in status.items
        if item.result.verdict is Verdict.REJECTED
    ]
    lists = {
        f"Find further primary sources{span} on these topics, where I have the fewest:": thin,
        "These are verified already. Don't list them again:": [
            item.lead.claim.describe() for item in works_of(status.items)
        ],
        "These were rejected. Don't repeat the mistakes:": rejected,
        "Avoid these misuses:": [caution.text for file in status.files for caution in file.cautions],
        "Answer with a `##` heading for each topic and one source a line, in one of these forms:": [
            "Name — Full Title as Published — arXiv ID",
            "Name — Full Title as Published — doi:DOI",
            "Name — Venue Year",
            "Name — official repo https://github.com/OWNER/REPO",
        ],
    }
    parts = ["\n".join([title, *(f"- {inert(line)}" for line in lines)]) for title, lines in lists.items() if lines]
    closing = (
        "Every line will be checked against its source. Where you are unsure of an identifier, give the title alone."
    )
    return "\n\n".join([*parts, closing]) + "\n"
