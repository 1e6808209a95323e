"""What a sentence asks of a source: its terms, each with a weight, and their other names."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cache

from leadcheck.chapters.ranking.terms import TermKind, terms_in
from leadcheck.text.data import load_data, word_set
from leadcheck.text.patterns import lazy
from leadcheck.text.stems import stem

Span = tuple[int, int]

# A figure is the likeliest thing to have been taken over exactly. A phrase adds to what its two words have earned.
_WEIGHTS = {TermKind.WORD: 1.0, TermKind.NUMBER: 3.0, TermKind.FIGURE: 1.5, TermKind.PHRASE: 0.4}
_PLAIN_NUMBER = 0.5  # one that may as well number a table or date a work
_REPORTING_WORD = 0.3
_OTHER_NAME = 0.7

# An acronym that is being defined. Matches "(TTFT)" and "(LLMs)"; does not match "(see)" or "(A)".
_DEFINED = lazy(r"[(（]([A-Z][A-Za-z]{0,6}[A-Z])s?[)）]")
# Matches "3" and "2020"; does not match "95" or "2.5".
_DIGIT_OR_YEAR = lazy(r"\d|(?:19|20)\d\d")
# Matches "first"; does not match "-".
_LETTERS = lazy(r"[A-Za-z]+")


@dataclass(frozen=True)
class Acronym:
    """An acronym that a source defines, as the keys of its terms."""

    short: str
    long: tuple[str, ...]


@dataclass(frozen=True)
class Query:
    """What is looked for, by each term's key."""

    weights: dict[str, float]
    spans: dict[str, list[Span]]  # of the words in the sentence that the term stands for


def acronyms_in(text: str) -> Iterator[Acronym]:
    """The acronyms that a text defines by their initials, as in "time to first token (TTFT)"."""
    for defined in _DEFINED.finditer(text):
        letters = list(defined[1].lower())
        long: list[str] = []
        for word in reversed(_LETTERS.findall(text[max(0, defined.start() - 120) : defined.start()])):
            is_stop_word = word.lower() in word_set("ranking", "stop_words")
            if word[0].lower() == letters[-1]:
                letters.pop()
            elif not is_stop_word:
                break
            if not is_stop_word:
                long.insert(0, stem(word))
            if not letters:
                if len(long) > 1:
                    yield Acronym(stem(defined[1]), tuple(long))
                break


def query_of(sentence: str, acronyms: Iterable[Acronym]) -> Query:
    """The terms to look for: the sentence's own, their translations, and an acronym's long form or the reverse."""
    terms = terms_in(sentence)
    own: dict[str, list[Span]] = defaultdict(list)
    for term in terms:
        own[term.key].append((term.start, term.end))
    query = Query({term.key: _weight(term.key, term.kind) for term in terms}, dict(own))

    def add_other_name(name: Collection[str], other: Collection[str]) -> None:
        for key in other:
            if key not in own:
                query.weights[key] = max(query.weights.get(key, 0), _OTHER_NAME / math.sqrt(len(other)))
                query.spans.setdefault(key, []).extend(span for each in name for span in own[each])

    for word, translation in _glossary():
        if all(key in own for key in word):
            add_other_name(word, translation)
    in_order = f" {' '.join(term.key for term in terms if term.kind is TermKind.WORD)} "
    for acronym in acronyms:
        if acronym.short in own:
            add_other_name([acronym.short], acronym.long)
        elif f" {' '.join(acronym.long)} " in in_order:
            add_other_name(acronym.long, [acronym.short])
    return query


def _weight(key: str, kind: TermKind) -> float:
    if kind is TermKind.NUMBER and _DIGIT_OR_YEAR.fullmatch(key):
        return _PLAIN_NUMBER
    return _REPORTING_WORD if key in _reporting_stems() else _WEIGHTS[kind]


@cache
def _reporting_stems() -> frozenset[str]:
    return frozenset(map(stem, word_set("ranking", "reporting_words")))


@cache
def _glossary() -> list[tuple[list[str], list[str]]]:
    """The keys of each Chinese word with those of the English for it, and the other way round."""

    def keys(text: str) -> list[str]:
        return [term.key for term in terms_in(text) if term.kind is TermKind.WORD]

    glossary: dict[str, list[str]] = load_data("ranking")["glossary"]
    pairs = [(keys(chinese), keys(english)) for chinese, each in glossary.items() for english in each]
    return [*pairs, *((english, chinese) for chinese, english in pairs)]
