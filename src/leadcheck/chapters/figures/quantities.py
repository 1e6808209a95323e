"""What a figure says, apart from how it is written: a number, with a unit, a score or a thing that it counts."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from functools import cache

from leadcheck.chapters.figures.numerals import SCALES
from leadcheck.text.data import load_data
from leadcheck.text.patterns import lazy

_PER_SECOND = r" ?(?:/ ?s(?:ec(?:ond)?)?|per second|/ ?秒)"
# Matches "≈14.8T tokens"; does not match "nine times".
_SPELLING = lazy(r"(?P<hedge>[≈><]?)(?P<number>\d+(?:\.\d+)?)(?P<scale>[MBT]?)(?P<rest>.*)")


class Hedge(StrEnum):
    """How a figure is marked as inexact."""

    NONE = ""
    ABOUT = "≈"
    OVER = ">"
    UNDER = "<"


@dataclass(frozen=True)
class Unit:
    """A unit, which converts to the others that measure the same."""

    spelling: str
    written: str  # a regular expression
    measures: str
    size: Decimal


@dataclass(frozen=True)
class Quantity:
    """A number with at most one of a unit, a score and a thing."""

    number: Decimal
    unit: Unit | None = None
    score: str = ""  # "F1"
    thing: str = ""  # "participants"
    hedge: Hedge = Hedge.NONE

    @property
    def measures(self) -> str:
        """What its unit measures, or "" if it has none."""
        return self.unit.measures if self.unit else ""

    @property
    def spelling(self) -> str:
        """The standard spelling, by which the ledger knows it: "2.7×", "≈5 ms", "671B parameters", "0.91 F1"."""
        number = f"{self.number.normalize():f}"
        for letter in "MBT" if self.measures in ("", "money", "GPU time") else "":
            if self.number >= SCALES[letter] and self.number % (SCALES[letter] // 1000) == 0:
                number = f"{(self.number / SCALES[letter]).normalize():f}{letter}"
        suffix = self.unit.spelling if self.unit else f" {self.score or self.thing}".rstrip()
        return f"{self.hedge}{number}{suffix}"

    @classmethod
    def from_spelling(cls, spelling: str) -> Quantity:
        """The quantity that has this standard spelling."""
        if not (hit := _SPELLING.fullmatch(spelling)):
            raise ValueError(f"{spelling!r} is no figure")
        number, unit = Decimal(hit["number"]) * SCALES.get(hit["scale"], 1), units().get(hit["rest"])
        name = "" if unit else hit["rest"].strip()
        score, thing = (name, "") if name in scores() else ("", name)
        return cls(number, unit, score, thing, Hedge(hit["hedge"]))


def as_words(patterns: Iterable[str]) -> str:
    """A group that matches any of the patterns, unless it would start or end inside a Latin word."""
    edge = "(?:(?<![A-Za-z])|(?![A-Za-z]))"
    return f"{edge}(?:{'|'.join(patterns)}){edge}"


@cache
def figure_cue(name: str, template: str = "{}") -> re.Pattern[str]:
    """The pattern for a list of data/figures.toml, in any case, set in a template."""
    return re.compile(template.format(as_words(load_data("figures")[name])), re.IGNORECASE)


@cache
def units() -> dict[str, Unit]:
    """The units by their spellings, in the order in which they are tried."""
    return {
        spelling: Unit(
            spelling,
            row["written"].replace("PER_SECOND", _PER_SECOND),
            row["measures"],
            Decimal(str(row.get("size", 1))),
        )
        for spelling, row in load_data("figures")["units"].items()
    }


@cache
def unit_pattern() -> re.Pattern[str]:
    """The pattern for any unit. `unit_of` tells which one it matched."""
    return re.compile(f"(?:{'|'.join(f'({unit.written})' for unit in units().values())})(?:(?<![A-Za-z])|(?![A-Za-z]))")


def unit_of(hit: re.Match[str]) -> Unit:
    """The unit that `unit_pattern` matched."""
    return list(units().values())[(hit.lastindex or 1) - 1]


@cache
def scores() -> dict[str, str]:
    """How each score is written, by its name."""
    return {**load_data("figures")["shares"], **load_data("figures")["scores"]}


@cache
def score_pattern(template: str = "{}") -> re.Pattern[str]:
    """The pattern for any score, set in a template. `score_of` tells which one it matched."""
    return re.compile(template.format(as_words(f"({each})" for each in scores().values())), re.IGNORECASE)


def score_of(hit: re.Match[str]) -> str:
    """The name of the score that `score_pattern` matched."""
    return list(scores())[(hit.lastindex or 1) - 1]


def is_share(score: str) -> bool:
    """Whether a score is given now as a fraction and now as a percentage."""
    return score in load_data("figures")["shares"]


@cache
def known_things() -> dict[str, str]:
    """For the stem of each listed noun, the first noun of its kind."""
    return {_stem(noun): nouns[0] for nouns in load_data("figures")["things"] for noun in nouns}


def is_known_thing(noun: str) -> bool:
    """Whether a noun is listed as one that is often counted."""
    return _stem(noun) in known_things()


def kind_of(noun: str) -> str:
    """What a noun shares with its plural, and with the other names for like things."""
    return known_things().get(_stem(noun), _stem(noun))


def _stem(noun: str) -> str:
    return noun.lower().rstrip("s").removesuffix("e").rstrip("s").rstrip("iy")
