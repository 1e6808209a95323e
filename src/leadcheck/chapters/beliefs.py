"""Whether a sentence says what a belief says. Both are read as terms, so that a paraphrase or a translation compares.

A false alarm costs more than a miss. The sentence must have nearly all of the belief's terms, close together, with the
same ones denied, and nothing among them that turns the sense.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from leadcheck.text.data import load_data
from leadcheck.text.misconception_cues import belief_cue
from leadcheck.text.normalise import CJK, is_coined, to_half_width
from leadcheck.text.ordinary import is_term

_NOT, _BY = "<not>", "<by>"
_SWEEPING = frozenset({"<always>", "<all>"})  # either makes a statement hold without exception
# To add one of these, or to drop one, is to say something else.
_LOGICAL = frozenset({"<than>", "<implies>", "<causes>", "<only>", "<same>"})
_FEWEST_TERMS = 3  # fewer name a topic
_TERMS_FOR_ONE_MISSING = 6  # a belief so long is still stated if one of its lesser terms is left out
_WIDEST_GAP = 2  # other terms between two of the belief's
_WIDEST_ASIDE = 6  # room for "by skipping idle tokens" after the subject
_LONGEST_PHRASE = 4  # words or Chinese characters, in the lists
# A number, a word, a Chinese character or a mark that ends a clause. Matches "2.5" and "缓"; does not match "-".
_TOKEN = re.compile(rf"\d+(?:\.\d+)?|{CJK.pattern}|[A-Za-z][A-Za-z\d]*|[,;:|—=]")
# What a plural or a verb's form adds. A stemmer would go too far, and make "naturally" of "natural".
# Matches "reduces" and "batching"; does not match "less".
_ENDING = re.compile(r"(?<=\w{3})(?:ies|ied|ing|ed|es|(?<!s)s|e|y)$")
# A citation's marker. Matches "[3, 4]" and "【5】"; does not match "[sic]".
_MARKER = re.compile(r"[\[【][\d\s,–-]+[\]】]")


@dataclass(frozen=True)
class Term:
    """A word's stem, or its meaning in angle brackets, with the number of the clause that it stands in."""

    key: str
    clause: int
    is_name: bool = False

    @property
    def weight(self) -> float:
        """How much of a word it is. A Chinese word that no list has is read as its characters."""
        return 0.5 if CJK.match(self.key) else 1


def _stems(tokens: Sequence[str]) -> tuple[str, ...]:
    return tuple(_ENDING.sub("", token.lower()) for token in tokens)


@cache
def _meanings() -> dict[tuple[str, ...], list[str]]:
    """What each listed word or phrase means. One that carries nothing has no meaning."""
    data = load_data("misconceptions")
    meanings: dict[tuple[str, ...], list[str]] = defaultdict(list, {("=",): ["<same>"]})
    for name, phrases in data["meanings"].items():
        for stems in dict.fromkeys(_stems(_TOKEN.findall(phrase)) for phrase in phrases):
            meanings[stems].append(f"<{name}>")
    return {_stems(_TOKEN.findall(word)): [] for word in data["empty"]} | meanings


def terms_of(text: str) -> list[Term]:
    """The terms of a sentence, in order."""
    text = belief_cue("no_denial").sub(" ", _MARKER.sub("", to_half_width(text)))
    tokens = _TOKEN.findall(re.sub(r"(?i)\b(?:can|won)['’]t|n['’]t\b", " not", text))
    stems, meanings = _stems(tokens), _meanings()
    terms: list[Term] = []
    place = clause = 0
    while place < len(tokens):
        phrases = (stems[place : place + length] for length in range(_LONGEST_PHRASE, 0, -1))
        phrase = next((each for each in phrases if each in meanings), ())
        if phrase:
            terms += [Term(key, clause) for key in meanings[phrase]]
        elif tokens[place].isalnum() or tokens[place][0].isdigit():
            terms.append(Term(stems[place], clause, is_coined(tokens[place]) and not is_term(tokens[place])))
        else:
            clause += 1
        place += len(phrase) or 1
    return terms


class Belief:
    """A misconception, ready to be compared with many sentences."""

    def __init__(self, words: str) -> None:
        terms = [term for term in terms_of(words) if term.key != _BY]
        self.is_limited = bool(belief_cue("limiting").search(words))
        self._wordings = [terms]
        # "A depends only on B, and not on C" is all said by its first clause.
        first = [term for term in terms if not term.clause]
        if first != terms and any(term.key == "<only>" for term in first):
            self._wordings.append(first)

    def is_said_by(self, sentence: Sequence[Term]) -> bool:
        """Whether a sentence's terms say the same. It does not tell whether the writer means it."""
        keys = {term.key for term in sentence}
        return any(
            _is_covered(wording, keys) and any(_says(wording, run) for run in _runs_of_clauses(sentence, wording))
            for wording in self._wordings
        )


def _is_covered(belief: Sequence[Term], keys: set[str]) -> bool:
    """Whether these keys hold the belief's terms, but for a lesser one of a long belief."""
    own = {term.key: term for term in belief if term.key != _NOT}
    total = sum(term.weight for term in own.values())
    missing = [term for key, term in own.items() if key not in keys and not (key in _SWEEPING and keys & _SWEEPING)]
    if total < _FEWEST_TERMS or any(_is_essential(term) or term is belief[0] for term in missing):
        return False
    return sum(term.weight for term in missing) <= total // _TERMS_FOR_ONE_MISSING


def _is_essential(term: Term) -> bool:
    """Whether a belief changes without this term: a name, a number, a direction or a word such as "only"."""
    return term.is_name or term.key[0].isdigit() or term.key in {*_SWEEPING, *_LOGICAL, *_opposites()}


@cache
def _opposites() -> dict[str, str]:
    pairs = {f"<{one}>": f"<{other}>" for one, other in load_data("misconceptions")["opposites"].items()}
    return pairs | {other: one for one, other in pairs.items()}


def _runs_of_clauses(sentence: Sequence[Term], belief: Sequence[Term]) -> Iterator[list[Term]]:
    """Each run of whole clauses that could hold the belief: as many as it has, with a subject and an aside."""
    clauses: dict[int, list[Term]] = defaultdict(list)
    for term in sentence:
        clauses[term.clause].append(term)
    ordered = list(clauses.values())
    keys = {term.key for term in belief}
    # "The more, the faster" has two clauses, even where it is written with no comma.
    most = max(len({term.clause for term in belief}), len(keys & _opposites().keys()))
    for first, clause in enumerate(ordered):
        is_subject = all(term.key in keys and term.key not in _opposites() for term in clause)
        for number in range(1, min(most + 2 * is_subject, len(ordered) - first) + 1):
            yield [term for each in ordered[first : first + number] for term in each]


def _says(belief: Sequence[Term], run: Sequence[Term]) -> bool:
    """Whether a run of clauses has the belief's terms, in the same sense."""
    keys = {term.key for term in belief} - {_NOT}
    found = {term.key for term in run}
    if not _is_covered(belief, found) or _denied(belief, keys & found) != _denied(run, keys & found):
        return False
    if any(_opposites().get(key) in found - keys for key in keys):
        return False
    places = [place for place, term in enumerate(run) if term.key in keys]
    # "A equals B times C" does not say that A equals B.
    is_extended = "<same>" in keys and run[places[-1]].key != "<same>" and places[-1] < len(run) - 1
    is_close = all(_is_harmless_gap(run, start, end) for start, end in pairwise(places))
    return is_close and not is_extended and _has_same_order(belief, run)


def _is_harmless_gap(run: Sequence[Term], start: int, end: int) -> bool:
    """Whether what stands between two of a belief's terms leaves them one statement."""
    gap = [term for term in run[start + 1 : end] if term.key not in {_NOT, *_SWEEPING}]
    if any(term.is_name or term.key in _LOGICAL for term in gap):
        return False
    width = sum(term.weight for term in gap)
    if width <= _WIDEST_GAP:
        return True
    is_aside = gap[0].key == _BY or run[start].clause < gap[0].clause <= gap[-1].clause < run[end].clause
    follows_subject = not any(term.key in _opposites() for term in run[: start + 1])
    return is_aside and follows_subject and width <= _WIDEST_ASIDE


def _denied(terms: Sequence[Term], keys: set[str]) -> list[str]:
    """For each negation, the first of these keys that follows it in its clause, or "" if none does."""
    return sorted(
        next((each.key for each in terms[place:] if each.key in keys and each.clause == term.clause), "")
        for place, term in enumerate(terms)
        if term.key == _NOT
    )


def _has_same_order(belief: Sequence[Term], run: Sequence[Term]) -> bool:
    """Whether the terms stand in the belief's order, so that subject and object have not changed places.

    One may have moved, as in "the cache's size" for "the size of the cache", but not the subject.
    """
    found = [term.key for term in run]
    own = [term for term in belief if term.key in found and term.key not in {_NOT, *_SWEEPING}]
    movable = {term.key for term in own if term.key != own[0].key or term.key in _opposites()}
    for moved in ("", *movable):
        remaining = iter(found)
        if all(term.key in remaining for term in own if term.key != moved):
            return True
    return False
