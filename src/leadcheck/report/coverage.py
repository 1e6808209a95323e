"""The coverage report, for a terminal, a pull request or a program."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import groupby
from typing import Any

from leadcheck.chapters.topics.weighing import Place
from leadcheck.model import Verdict
from leadcheck.operations.coverage.measure import Coverage, year_of
from leadcheck.operations.coverage.topics import Doubt, Placed, State, TopicCoverage
from leadcheck.operations.coverage.works import Work
from leadcheck.report.as_json import dumps
from leadcheck.report.screen import Screen
from leadcheck.text.display import count, inert, shorten
from leadcheck.text.markdown import markdown_table, markdown_text

_NAME_CHARACTERS_SHOWN = 80
_PERHAPS_SHOWN = 3
_UNDER_TOPIC = 7  # columns of indent
_COLOURS = {State.COVERED: "green", State.THIN: "yellow", State.UNKNOWN: "blue"}
_DOUBTS = {
    Doubt.UNREAD: "the abstracts have not all been read for this topic; run `{verify}`",
    Doubt.NO_TERM: "it has no word to look for. Add a term to it, or tie a section to it in [coverage.ties]",
    Doubt.UNTRANSLATED: "some of its words can't be looked for in English",
    Doubt.NO_ABSTRACT: "works with no abstract may be about it. Tie their section to it in [coverage.ties]",
}
# What some shell would act on between double quotes. Matches "$"; does not match "é" or ".".
_UNSAFE_IN_QUOTES = re.compile(r"[^\w ./+#-]")


def unread_sentence(coverage: Coverage, verify: str) -> str:
    """Says that the topics' counts are too low, and what settles them."""
    works = count(len(coverage.placement.unread), "work")
    return f"Can't tell all the topics of {works} until `{verify}` has read the abstracts for them."


def _find_commands(covered: TopicCoverage, coverage: Coverage) -> list[str]:
    years = f" --years {min(coverage.span)}-{max(coverage.span)}" if coverage.span else ""
    return [f'leadcheck find "{_UNSAFE_IN_QUOTES.sub(" ", query)}"{years}' for query in covered.searches]


def _names(works: Iterable[Work]) -> list[str]:
    return [work.name for work in works]


def _number(covered: TopicCoverage) -> str:
    """How many works a topic has: "4", or where there may be more, "4+" or "?"."""
    if not covered.doubt:
        return str(len(covered.works))
    return f"{len(covered.works)}+" if covered.works else "?"


def _words(placed: Placed) -> str:
    """The words that put a work under a topic, by the place where they stand."""
    by_place = groupby(placed.signs, key=lambda sign: "tied by hand" if sign.place is Place.TIE else sign.place)
    return "; ".join(f"{place}: {', '.join(sign.words for sign in signs)}" for place, signs in by_place)


def _remarks(covered: TopicCoverage, verify: str) -> list[str]:
    """What a reader must know of a topic that has too few works."""
    if covered.state is State.COVERED:
        return []
    remarks = [f"Can't tell: {_DOUBTS[covered.doubt].format(verify=verify)}."] if covered.doubt else []
    if covered.untranslated and covered.doubt:
        remarks.append(f"The glossary lacks {', '.join(covered.untranslated)}. Add the English in parentheses.")
    for placed in covered.perhaps[:_PERHAPS_SHOWN]:
        remarks.append(f"Perhaps {shorten(placed.work.name, _NAME_CHARACTERS_SHOWN)} ({_words(placed)})")
    return remarks


def _gaps(coverage: Coverage) -> dict[str, list[str]]:
    """What is missing or out of place, as lists under their titles. A list that does not apply is left out."""
    gaps, placement = {}, coverage.placement
    empty_topics = [each.topic for each in placement.topics if not each.works and not each.doubt]
    if empty_topics or (placement.topics and not any(each.state is State.UNKNOWN for each in placement.topics)):
        gaps["Topics with no verified source (matched by their words)"] = empty_topics
    if placement.off_topic:
        gaps["Verified works under no topic"] = _names(placement.off_topic)
    if placement.without_abstract:
        gaps["Can't tell the topic of these works, which have no abstract"] = _names(placement.without_abstract)
    if coverage.span:
        first, last = coverage.span
        outside = [f"{item.lead.name} ({year_of(item)})" for item in coverage.outside_span]
        gaps[f"Leads outside {first}–{last}"] = outside
        gaps["Years with no verified work"] = [str(year) for year in range(first, last + 1) if not coverage.years[year]]
    if coverage.uncited is not None:
        gaps["Verified works that no chapter cites"] = _names(coverage.uncited)
    return gaps


def show(screen: Screen, coverage: Coverage, verify: str) -> None:
    """Prints the sections, the topics with their works, the years, and then the gaps.

    `verify` is the command that would read the abstracts which have not been read.
    """
    screen.line(("Verified leads by section", "bold"))
    for section, counts in coverage.sections.items():
        verified = counts[Verdict.VERIFIED]
        screen.line(section, lead_in=(f"{verified:>5} of {counts.total():<4}", "green" if verified else "red"))
    if coverage.placement.topics:
        screen.heading("Verified works by topic")
    if coverage.placement.unread:
        screen.line((unread_sentence(coverage, verify), "yellow"), indent=2)
    for covered in coverage.placement.topics:
        _show_topic(screen, covered, coverage, verify)
    screen.heading("Verified works by year")
    screen.line(", ".join(f"{year}: {number}" for year, number in sorted(coverage.years.items())) or "none", indent=2)
    for title, names in _gaps(coverage).items():
        screen.heading(title)
        screen.line("; ".join(shorten(name, _NAME_CHARACTERS_SHOWN) for name in names) or "none", indent=2)
    if coverage.uncited is None:
        screen.heading("Give --doc FILE to see the verified works that no chapter cites.")


def _show_topic(screen: Screen, covered: TopicCoverage, coverage: Coverage, verify: str) -> None:
    screen.line((covered.topic, "bold"), lead_in=(f"{_number(covered):>5}  ", _COLOURS[covered.state]))
    for placed in covered.works:
        name = shorten(placed.work.name, _NAME_CHARACTERS_SHOWN)
        screen.line(name, (f" ({_words(placed)})", "dim"), indent=_UNDER_TOPIC, lead_in="- ")
    for remark in _remarks(covered, verify):
        screen.line(remark, indent=_UNDER_TOPIC)
    for command in _find_commands(covered, coverage):
        # On one line however narrow the terminal, so that it can be copied.
        screen.console.print(" " * _UNDER_TOPIC + inert(command), soft_wrap=True)


def as_markdown(coverage: Coverage, verify: str) -> str:
    """A table of the sections, a table of the topics, the gaps, and each topic's works."""
    sections = [
        (markdown_text(section), str(counts[Verdict.VERIFIED]), str(counts.total()))
        for section, counts in coverage.sections.items()
    ]
    topics = coverage.placement.topics
    lines = ["## Coverage"]
    lines += markdown_table(("section", "verified", "leads"), sections)
    lines += markdown_table(("topic", "verified works"), ((markdown_text(t.topic), _number(t)) for t in topics))
    if coverage.placement.unread:
        lines += ["", markdown_text(unread_sentence(coverage, verify))]
    for title, names in _gaps(coverage).items():
        lines += ["", f"**{title}:** {'; '.join(map(markdown_text, names)) or 'none'}"]
    for covered in topics:
        lines += ["", f"### {markdown_text(covered.topic)}"]
        rows = ((markdown_text(each.work.name), markdown_text(_words(each))) for each in covered.works)
        lines += markdown_table(("work", "words"), rows)
        lines += (line for remark in _remarks(covered, verify) for line in ("", markdown_text(remark)))
        if commands := _find_commands(covered, coverage):
            lines += ["", "```sh", *commands, "```"]
    return "\n".join([*lines, ""])


def as_json(coverage: Coverage, verify: str) -> str:
    """The coverage as JSON, in which works go by their names."""
    placement = coverage.placement
    described = {
        "sections": [
            {"section": name} | {each.value: counts[each] for each in Verdict}
            for name, counts in coverage.sections.items()
        ],
        "topics": [_topic_json(covered, coverage) for covered in placement.topics],
        "off_topic": _names(placement.off_topic),
        "without_abstract": _names(placement.without_abstract),
        "unread": _names(placement.unread),
        "settle": verify if placement.unread else None,
        "years": dict(sorted(coverage.years.items())),
        "span": coverage.span,
        "outside_span": [item.lead.name for item in coverage.outside_span],
        "uncited": None if coverage.uncited is None else _names(coverage.uncited),
    }
    return dumps({"coverage": described})


def _topic_json(covered: TopicCoverage, coverage: Coverage) -> dict[str, Any]:
    return {
        "topic": covered.topic,
        "verified": _names(placed.work for placed in covered.works),
        "state": covered.state,
        "doubt": covered.doubt,
        "works": list(map(_placed_json, covered.works)),
        "perhaps": list(map(_placed_json, covered.perhaps)),
        "untranslated": covered.untranslated,
        "find": _find_commands(covered, coverage),
    }


def _placed_json(placed: Placed) -> dict[str, Any]:
    work, words = placed.work, [{"in": sign.place, "words": sign.words} for sign in placed.signs]
    return {"name": work.name, "id": work.identifier, "key": work.main.lead.key, "words": words}
