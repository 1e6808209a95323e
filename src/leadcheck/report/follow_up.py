"""The follow-up request that asks an LLM to fill the gaps in the coverage."""

from __future__ import annotations

from leadcheck.ledger.status import LeadStatus, LedgerStatus
from leadcheck.model import Reason, Verdict
from leadcheck.operations.coverage.measure import Coverage
from leadcheck.operations.coverage.topics import State, TopicCoverage
from leadcheck.operations.coverage.works import works_of
from leadcheck.text.display import inert

_TOPICS_WHERE_NONE_IS_THIN = 3
_LEAD_FORMS = [
    "Name — Full Title as Published — arXiv ID",
    "Name — Full Title as Published — doi:DOI",
    "Name — Venue Year",
    "Name — official repo https://github.com/OWNER/REPO",
]
_CLOSING = "Every line will be checked against its source. Where you are unsure of an identifier, give the title alone."


def render(status: LedgerStatus, coverage: Coverage) -> str:
    """Writes the request: what to find, what not to repeat, and in which form to answer."""
    span = f" from {coverage.span[0]} to {coverage.span[1]}" if coverage.span else ""
    wanted = _least_covered(coverage)
    verified = [work.describe() for work in works_of(status.items)]
    mistakes = [_mistake(item) for item in status.items if item.result.verdict is Verdict.REJECTED]
    lists = {
        f"Find further primary sources{span} on these topics, where I have the fewest:": wanted,
        "These are verified already. Don't list them again:": verified,
        "These were rejected. Don't repeat the mistakes:": mistakes,
        "Avoid these misuses:": [each.text for file in status.files for each in file.cautions if not each.belief],
        "Answer with a `##` heading for each topic and one source a line, in one of these forms:": _LEAD_FORMS,
    }
    parts = [
        "\n".join([title, *(f"- {inert(line)}" for line in dict.fromkeys(lines))])
        for title, lines in lists.items()
        if lines
    ]
    return "\n\n".join([*parts, _CLOSING]) + "\n"


def _least_covered(coverage: Coverage) -> list[str]:
    """The topics to ask about, with their numbers of verified works. Sections stand in if no topics are listed."""
    if topics := coverage.placement.topics:
        fewest = sorted(topics, key=lambda each: len(each.works))[:_TOPICS_WHERE_NONE_IS_THIN]
        return list(map(_with_number, [each for each in topics if each.state is not State.COVERED] or fewest))
    numbers = {section: counts[Verdict.VERIFIED] for section, counts in coverage.sections.items()}
    sections = sorted(numbers, key=numbers.__getitem__)[:_TOPICS_WHERE_NONE_IS_THIN]
    return [f"{section} ({numbers[section]} verified)" for section in sections]


def _with_number(covered: TopicCoverage) -> str:
    if not covered.doubt:
        return f"{covered.topic} ({len(covered.works)} verified)"
    return f"{covered.topic} (at least {len(covered.works)} verified)" if covered.works else covered.topic


def _mistake(item: LeadStatus) -> str:
    """A rejected lead, and why it was rejected."""
    result = item.result
    sentence = f"{item.lead.claim.describe()}: {result.deciding.detail if result.deciding else result.reason}"
    if result.reason == Reason.LISTED and result.suggestion:
        return f"{sentence} It exists, as {result.suggestion.describe()}."
    return sentence
