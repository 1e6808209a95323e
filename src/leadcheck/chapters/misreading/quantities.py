"""What is known of the quantities in data/misreading.toml: which way is better, and which stand for one another."""

from __future__ import annotations

import re
from functools import cache
from typing import Any

from leadcheck.chapters.misreading.terms import pattern_of
from leadcheck.text.data import load_data

_GOOD = {"more": 1, "less": -1}


def _facts(quantity: str) -> dict[str, Any]:
    facts: dict[str, Any] = load_data("misreading")["quantities"][quantity]
    return facts


def goodness(quantities: frozenset[str]) -> int:
    """1 if more of each is better, -1 if less is, and otherwise 0."""
    ways = {_GOOD.get(_facts(each).get("good", ""), 0) for each in quantities}
    return ways.pop() if len(ways) == 1 else 0


def is_score(quantities: frozenset[str]) -> bool:
    """Whether each is a share of cases, as accuracy is."""
    return bool(quantities) and all(_facts(each).get("score") for each in quantities)


def is_size(quantities: frozenset[str]) -> bool:
    """Whether each is an amount of space, as memory is."""
    return bool(quantities) and all(_facts(each).get("size") for each in quantities)


def is_vague(quantities: frozenset[str]) -> bool:
    """Whether they leave open what was measured, as "performance" does."""
    return not quantities or any(_facts(each).get("vague") for each in quantities)


def are_akin(first: frozenset[str], second: frozenset[str]) -> bool:
    """Whether a writer may put one of the first for one of the second, as "speed" for "latency"."""
    return any(_stands_for(one, other) or _stands_for(other, one) for one in first for other in second)


def _stands_for(quantity: str, other: str) -> bool:
    facts = _facts(quantity)
    return quantity == other or other in facts.get("akin", ()) or bool(facts.get("vague"))


@cache
def _sides() -> list[tuple[str, str, re.Pattern[str]]]:
    contrasts = load_data("misreading")["contrasts"]
    return [(name, side, pattern_of(words)) for name, sides in contrasts.items() for side, words in sides.items()]


def contrasts_in(text: str) -> frozenset[tuple[str, str]]:
    """The sides of a contrast that some words take: ("total or activated", "the total") for "in total"."""
    return frozenset((name, side) for name, side, pattern in _sides() if pattern.search(text))
