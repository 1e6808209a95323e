"""A sentence as a row of terms, each with a one-letter role, so that a clause's shape can be matched as a pattern."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache, cached_property, lru_cache

from leadcheck.text.data import load_data
from leadcheck.text.normalise import is_coined, transliterate
from leadcheck.text.ordinary import is_ordinary, is_term
from leadcheck.text.patterns import lazy

OPEN, CLOSE = "⟦", "⟧"  # around the figure in question
ROWS = " ‖ "  # between a cell's excerpt and the heads of its table's other rows
# Matches "improving"; does not match "savings".
_VERB = lazy(r"(?i)(?<!sav)ing$|ed$|[^s]es$")


class Role(StrEnum):
    """What a term does in its clause. The patterns of `reading` and `baselines` are written in these letters."""

    FIGURE = "F"
    NUMBER = "n"  # with no unit
    QUANTITY = "Q"
    DIRECTION = "D"
    NAME = "X"
    WORD = "w"
    BY = "b"
    TO = "t"
    FROM = "f"
    OF = "o"
    DE = "d"
    IS = "i"
    PREPOSITION = "p"
    AND = "&"
    COMMA = ","
    STOP = ";"
    NOT = "!"
    WITHOUT = "-"
    THAN = "T"
    FILLER = " "


@dataclass(frozen=True)
class Term:
    """A word or a set phrase."""

    role: Role
    text: str
    start: int = 0
    end: int = 0
    quantities: frozenset[str] = frozenset()
    direction: str = ""  # a key of [directions]
    outcome: str = ""  # a key of [outcomes]
    is_marked: bool = False  # it is the figure in question

    @property
    def is_verb(self) -> bool:
        """Whether it has a verb's ending."""
        return bool(_VERB.search(self.text))


@dataclass(frozen=True)
class Sentence:
    """A text and its terms, without the fillers."""

    text: str
    terms: tuple[Term, ...]

    @cached_property
    def shape(self) -> str:
        """A letter for each term: "DQbF" for "cuts latency by 40%"."""
        return "".join(term.role for term in self.terms)

    def words(self, start: int, end: int) -> str:
        """The text from one term up to another."""
        terms = self.terms[start:end]
        return self.text[terms[0].start : terms[-1].end] if terms else ""


_NUMERAL = r"\d+(?:,\d{3})*(?:\.\d+)?"
_UNIT = r"(?: ?(?:[%×倍]|-?fold\b|times\b|per ?cent\b|[万亿]|[mb]illion\b|trillion\b)|[xXKkMBT](?![A-Za-z\d]))"
# A figure or a range. Matches "2-4x" and "31% to 49%"; does not match "8x7B".
_FIGURE = lazy(
    rf"(?:{_NUMERAL}{_UNIT}? ?(?:[-–—]+|(?P<to>to|至|到)) ?)?{_NUMERAL}(?P<unit>{_UNIT})?(?![A-Za-z\d]|-[A-Za-z])"
)
# Matches "OPT-6.7B" and "C++"; does not match "吞吐".
_WORD = lazy(r"[A-Za-z\d]+(?:[-_./@'’][A-Za-z\d]+)*\+*")
# Citation marks and statistics. Matches "[3, 4]" and "(95% CI 1-3)"; does not match "(TTFT)".
_ASIDE = lazy(
    r"\[[^\]⟦]{0,40}\]|【[^】⟦]{0,40}】"
    r"|\((?:[^()⟦]{0,60}(?:\b(?:19|20)\d\d[a-z]?|\bCI\b|\b[pPn] ?[<=])[^()⟦]{0,40}|paper| ?)\)"
)
# A margin of error, without the unit that it shares. Matches " ± 0.8" in "54 ± 0.8%"; does not match "54".
_MARGIN = lazy(r"%?\s?±\s?[\d.]*\d")
# A tilde between two numbers. Matches "2～4"; does not match "~4".
_TILDE = lazy(r"(?<=[\d×x%⟧])[\s$]*(?:[~～∼]|\\sim)[\s$]*(?=[\d⟦])")
# A name in the form of a file's. Matches "zeta.cpp"; does not match "e.g".
_FILE_NAME = lazy(r"[a-z]{3,}\.[a-z]{1,4}")
# The size that ends a model's name. Matches "67B"; does not match "67%".
_MODEL_SIZE = lazy(r"[\d.]+[BM]")
# Matches "from " and "从"; does not match "by ".
_ENDS_IN_FROM = lazy(r"(?i)(?:from|[从由]) ?$")


def _source(entry: str) -> str:
    """An entry of the word lists as a pattern: whole words, if it is in Latin letters."""
    if not entry.isascii() or entry.startswith(r"\(") or not any(map(str.isalpha, entry)):
        return entry
    spaced = entry.replace(" ", "[ -]")
    return rf"(?<![A-Za-z])(?:{spaced})(?![A-Za-z\d]|-[A-Za-z])"


def pattern_of(entries: Iterable[str]) -> re.Pattern[str]:
    """The pattern that matches any of some entries of the word lists, the longer ones first."""
    return re.compile("|".join(map(_source, sorted(entries, key=len, reverse=True))), re.IGNORECASE)


@cache
def name_words(kind: str) -> re.Pattern[str]:
    """The pattern for one of the lists under [names]."""
    return pattern_of(load_data("misreading")["names"][kind])


@cache
def _lexicon() -> list[tuple[list[str], Term]]:
    data = load_data("misreading")
    lists = [
        (each["words"], Term(Role.QUANTITY, "", quantities=frozenset({name})))
        for name, each in data["quantities"].items()
    ]
    lists += [(words, Term(Role.DIRECTION, "", direction=way)) for way, words in data["directions"].items()]
    lists += [
        (words, Term(Role.DIRECTION, "", quantities=frozenset({name}), direction=way))
        for name, ways in data["implied"].items()
        for way, words in ways.items()
    ]
    lists += [(words, Term(Role.THAN, "", outcome=way)) for way, words in data["outcomes"].items()]
    lists += [(words, Term(Role[role.upper()], "")) for role, words in data["roles"].items()]
    return lists


@cache
def _entries_from(letter: str) -> list[tuple[re.Pattern[str], Term]]:
    """The entries that may start with a letter, as a pattern for each list. Trying all at each word is slow."""

    def may_start(entry: str) -> bool:
        return entry[0].lower() == letter or not entry[0].isalpha() or entry[1:2] == "?"

    lists = [(list(filter(may_start, entries)), term) for entries, term in _lexicon()]
    return [(pattern_of(entries), term) for entries, term in lists if entries]


def _listed_at(text: str, start: int) -> Term | None:
    """The longest entry of the word lists that starts at an offset."""
    hits = [
        (hit.end(), term) for pattern, term in _entries_from(text[start].lower()) if (hit := pattern.match(text, start))
    ]
    if not hits:
        return None
    end = max(end for end, _ in hits)
    longest = [term for own_end, term in hits if own_end == end]
    quantities = frozenset().union(*(term.quantities for term in longest))
    return replace(longest[-1], text=text[start:end], start=start, end=end, quantities=quantities)


def _is_name(word: str, is_first: bool) -> bool:
    if word[0].isdigit() or is_term(word) or is_term(word.removesuffix("s")) or name_words("generic").fullmatch(word):
        return False
    if _FILE_NAME.fullmatch(word):
        return True
    if is_first:
        return word != word.lower() and not is_ordinary(word)
    return word != word.lower() or is_coined(word)


def _term_at(text: str, start: int) -> Term:
    if figure := _FIGURE.match(text, start):
        if figure["to"] and _ENDS_IN_FROM.search(text, max(0, start - 5), start):
            figure = _FIGURE.match(text, start, figure.start("to")) or figure  # two levels, and no range
        return Term(Role.FIGURE if figure["unit"] else Role.NUMBER, figure[0], start, figure.end())
    if listed := _listed_at(text, start):
        return listed
    if word := _WORD.match(text, start):
        if _is_name(name := word[0].removesuffix("'s"), not start):
            return Term(Role.NAME, name, start, start + len(name))
        return Term(Role.WORD, word[0], start, word.end())
    return Term(Role.WORD if text[start].isalpha() else Role.FILLER, text[start], start, start + 1)


def _terms(text: str, marked: range) -> Iterator[Term]:
    start = 0
    in_words = not any(map(str.isdigit, text[marked.start : marked.stop]))
    while start < len(text):
        if text[start] == " ":
            start += 1
            continue
        if in_words and start in marked:
            term = Term(Role.FIGURE, text[start : marked.stop], start, marked.stop)
        else:
            term = _term_at(text, start)
        is_number = term.role in (Role.FIGURE, Role.NUMBER)
        if is_number and term.start < marked.stop and term.end > marked.start:
            term = replace(term, role=Role.FIGURE, is_marked=True)
        if term.role is not Role.FILLER:
            yield term
        start = term.end


def _joined(terms: Iterable[Term]) -> Iterator[Term]:
    """The terms, with each run of unknown Chinese characters as one word, and a model's size as no figure."""
    last = None
    for term in terms:
        if (
            last
            and last.role is term.role is Role.WORD
            and last.end == term.start
            and not (last.text + term.text)[-2:].isascii()
        ):
            last = replace(last, text=last.text + term.text, end=term.end)
            continue
        if last and last.role is Role.NAME and term.direction and term.text.istitle():
            yield last
            last = Term(Role.NAME, term.text, term.start, term.end)  # as in "Zeta Boost"
            continue
        is_size = last and last.role is Role.NAME and not term.is_marked and _MODEL_SIZE.fullmatch(term.text)
        if last:
            yield last
        last = replace(term, role=Role.NUMBER) if is_size else term
    if last:
        yield last


@lru_cache(maxsize=1024)
def sentence_of(marked: str) -> Sentence:
    """Splits a text, in which one figure stands between ⟦ and ⟧, into its terms."""
    plain = _ASIDE.sub(" ", _MARGIN.sub("", transliterate(_TILDE.sub("-", marked))))
    before, _, rest = plain.partition(OPEN)
    figure, _, after = rest.partition(CLOSE)
    text = before + figure + after
    return Sentence(text, tuple(_joined(_terms(text, range(len(before), len(before) + len(figure))))))
