"""The terms by which a sentence and a passage are compared: stems, figures, pairs of Chinese characters, phrases."""

from __future__ import annotations

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from leadcheck.chapters.figures.numerals import numerals_in
from leadcheck.text.data import load_data, word_set
from leadcheck.text.normalise import to_half_width
from leadcheck.text.patterns import lazy
from leadcheck.text.stems import stem

_HAN = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_NAME = r"(?:(?:van|von|de|der) )?[A-Z][^\W\d_]{1,30}(?:[-'’][^\W\d_]{1,30})?"
_YEAR = r"(?:19|20)\d\d[a-z]?\b"
# A marker by number or by key. Matches "[3, 5-7]", "【5】" and "\\citep{key}"; does not match "[sic]".
_MARKER = (
    r"[\[【]\^?\d[\d\s,;、–-]{0,60}[\]】]|\[[@^][^\[\]]{1,200}\]"
    r"|\\\w{0,8}cite\w{0,8}\*?(?:\[[^\]]{0,80}\])*\{[^{}]{0,400}\}"
)
# Matches "Doe et al. (2020)", "Doe and Roe, 2020" and "(Doe, 2020)"; does not match "Zeta 2020" or "In 2020".
_AUTHORS_AND_YEAR = (
    rf"\b{_NAME}(?: et\.? al\b\.?| ?等人)(?:,? ?\(?{_YEAR})?|\b{_NAME} (?:and|&) {_NAME},? ?\(?{_YEAR}"
    rf"|(?:(?<=[(;])|(?<=; )){_NAME},? {_YEAR}(?=[;,)])|(?<=\(){_YEAR}(?=\))"
)
# What points to a work and says nothing of it. Matches "[3]" and "https://example.org/a"; does not match "(3 GB)".
CITATION = lazy(rf"{_MARKER}|{_AUTHORS_AND_YEAR}|https?://[^\s<>()\[\]{_HAN}]+")
# Matches "Latency (ms)"; does not match "Latency".
_COLUMN_UNIT = lazy(r"[(\[（]([^()\[\]（）]{1,12})[)\]）]")


class TermKind(Enum):
    """What a term is made of."""

    WORD = auto()  # a stem, or two Chinese characters
    NUMBER = auto()
    FIGURE = auto()  # a number with its unit
    PHRASE = auto()  # two neighbours


class Term(NamedTuple):
    """A term, and where it stands in its text."""

    key: str  # the same for all its spellings
    kind: TermKind
    start: int
    end: int


def terms_in(text: str) -> list[Term]:
    """The terms of a text, without its stop words and its citations."""
    plain = CITATION.sub(lambda citation: "|" * len(citation[0]), to_half_width(text))
    terms: list[Term] = []
    last: Term | None = None
    for token in _token().finditer(plain):
        if token["han"]:
            terms += _character_pairs(token)
            continue
        own = _number_terms(token) if token["number"] else _word_terms(token)
        if own and last and plain[last.end : token.start()] in (" ", "-", "- ", "‐", "‑", "–"):
            terms.append(Term(f"{last.key} {own[0].key}", TermKind.PHRASE, last.start, own[0].end))
        terms += own
        last = own[0] if own else None
    return [*terms, *_closed_compounds(plain), *_spelled_numbers(plain)]


def figures_in_row(row: str, header: str) -> Iterator[Term]:
    """The figures that a row's numbers make with the units in its header, as "95" does under "Latency (ms)"."""
    for cell, label in zip(row.split(" | "), header.split(" | "), strict=False):
        if (unit := _COLUMN_UNIT.search(label)) and cell[-1:].isdigit():
            yield from (term for term in terms_in(f"{cell} {unit[1]}") if term.kind is TermKind.FIGURE)


@cache
def _unit_names() -> dict[str, str]:
    return {spelling: spellings[0] for spellings in load_data("ranking")["units"] for spelling in spellings}


@cache
def _unit() -> re.Pattern[str]:
    """The pattern for the unit after a number."""
    units = "|".join(map(re.escape, sorted(_unit_names(), key=len, reverse=True)))
    return re.compile(rf"[ -]?(?P<unit>{units})(?![a-z])", re.IGNORECASE)


@cache
def _token() -> re.Pattern[str]:
    """The pattern for a number with its unit, a run of Chinese characters, or a word such as "A100"."""
    number = rf"(?P<number>(?:\d{{1,3}}(?:,\d{{3}})+(?!\d)|\d+)(?:\.\d+)?)(?:{_unit().pattern})?"
    word = rf"[^\W\d_{_HAN}](?:[^\W_{_HAN}]|\xad\s?(?=[a-z]))*"  # a soft hyphen may have ended a line within it
    return re.compile(rf"{number}|(?P<han>[{_HAN}]+)|{word}", re.IGNORECASE)


def _word_terms(token: re.Match[str]) -> list[Term]:
    word = "".join(token[0].replace("\xad", "").split())
    is_acronym = len(word) > 1 and word.isupper()
    if word.lower() in word_set("ranking", "stop_words") and not is_acronym:
        return []
    return [Term(stem(word), TermKind.WORD, *token.span())]


def _number_terms(token: re.Match[str]) -> list[Term]:
    value = token["number"].replace(",", "")
    value = value.rstrip("0").rstrip(".") if "." in value else value
    return _figure_terms(value, token["unit"] or "", *token.span())


def _spelled_numbers(text: str) -> Iterator[Term]:
    """The values of numbers such as "671B", "6710 亿" and "threefold". A bare "one" or "一" is seldom a figure."""
    for numeral in numerals_in(text):
        unit = _unit().match(text, numeral.end)
        if numeral.scale > 1 or (numeral.is_words and unit):
            value = f"{(numeral.number * numeral.scale).normalize():f}"
            yield from _figure_terms(
                value, unit["unit"] if unit else "", numeral.start, unit.end() if unit else numeral.end
            )


def _figure_terms(value: str, unit: str, start: int, end: int) -> list[Term]:
    terms = [Term(value, TermKind.NUMBER, start, end)]
    if name := _unit_names().get(unit.lower()):
        terms.append(Term(f"{value}:{name}", TermKind.FIGURE, start, end))
    return terms


def _character_pairs(token: re.Match[str]) -> Iterator[Term]:
    """Every two neighbouring characters, since Chinese has no spaces to tell its words by."""
    joiners = load_data("ranking")["stop_characters"]
    for at, (one, other) in enumerate(pairwise(token[0]), token.start()):
        if one not in joiners and other not in joiners:
            yield Term(one + other, TermKind.WORD, at, at + 2)


# A word with a hyphen, which others write closed. Matches "speed-up" and "pre- training"; does not match "top-5".
_HYPHENATED = lazy(r"\b([A-Za-z]{2,30})[-‐‑] ?([a-z]{2,30})\b")


def _closed_compounds(text: str) -> Iterator[Term]:
    for compound in _HYPHENATED.finditer(text):
        yield Term(stem(compound[1] + compound[2]), TermKind.WORD, *compound.span())
