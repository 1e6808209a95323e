"""How much of some chapters was checked, and how much could not be."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from leadcheck.chapters.citations import Library
from leadcheck.chapters.figures.stated import Stated, stated_in
from leadcheck.chapters.reader.chapter import Passage
from leadcheck.chapters.rules.figures import is_modelled, is_set_aside
from leadcheck.chapters.rules.hit import Hit
from leadcheck.model import Verdict
from leadcheck.model.chapter_counts import ChapterCounts, Count

# The rules that give a figure's or a quotation's outcome, each with whether it was set against its source.
_FIGURE_OUTCOMES = {
    "figure-in-source": True,
    "figure-misread": True,
    "figure-not-in-source": True,
    "figure-only-in-readme": True,
    "figure-unchecked": False,
    "figure-without-source": False,
    "unsourced-measurement": False,
}
_QUOTATION_OUTCOMES = {"quote-in-source": True, "quote-not-in-source": True, "quote-unchecked": False}


def counts_of(passages: Sequence[Passage], hits: Iterable[Hit], library: Library) -> ChapterCounts:
    """Counts the citations of these passages, and the figures and quotations that the rules spoke of."""
    rules = Counter(hit.rule for hit in hits)
    cited = Counter(is_checked for passage in passages for is_checked in _citation_outcomes(passage, library))
    figures = [(each, passage) for passage in passages for each in stated_in(passage, library)]
    rules["figure-unchecked"] += sum(
        len(each.values) for each, passage in figures if _is_of_unknown_work(each, passage)
    )
    return ChapterCounts(
        Count(cited[True], cited[False]),
        _count(rules, _FIGURE_OUTCOMES),
        _count(rules, _QUOTATION_OUTCOMES),
        sum(len(each.values) for each, passage in figures if is_set_aside(each, passage)),
    )


def _is_of_unknown_work(stated: Stated, passage: Passage) -> bool:
    """Whether a figure is credited only to works with no record. The finding is on their citation, not on it."""
    return bool(stated.cited) and not stated.sources and not is_modelled(stated, passage)


def _count(rules: Counter[str], outcomes: Mapping[str, bool]) -> Count:
    checked = sum(rules[rule] for rule, is_checked in outcomes.items() if is_checked)
    return Count(checked, sum(rules[rule] for rule in outcomes) - checked)


def _citation_outcomes(passage: Passage, library: Library) -> Iterable[bool]:
    """For each work at each place that cites one, whether it has a lead on which a source or a person has spoken."""
    outcomes = {}
    for citation in passage.citations:
        leads = library.leads_for(citation)
        work = leads[0].lead.key if leads else citation
        outcomes[citation.start, work] = any(item.result.verdict is not Verdict.UNCHECKED for item in leads)
    return outcomes.values()
