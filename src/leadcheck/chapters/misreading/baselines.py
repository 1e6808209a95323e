"""What a sentence compares a figure with, and whether two names are of one system."""

from __future__ import annotations

import re
from dataclasses import dataclass

from leadcheck.chapters.misreading.figure_lists import Slot, members_of
from leadcheck.chapters.misreading.terms import Role, Sentence, name_words
from leadcheck.text.normalise import spelling_key, words
from leadcheck.text.patterns import lazy

# These are written in the letters of `Role`.
_NAME = r"X[Xn]*"
_NAMES = rf"{_NAME}(?:(?:,{_NAME})*(?:,?&w{{0,2}}{_NAME})+)?"
# "than the leading systems A, B and C", or "than prior work". Matches "TwwX,X,&X" and "Tww"; does not match "X".
_THAN = lazy(rf"T(?:(?:[wn]+(?:Qw+)?(?:,(?={_NAME}(?:[,&]|$)))?)?(?P<names>{_NAMES})(?:ww?(?=[,;pb]|$)|w(?=F))?|[wn]*)")
# "the speed of A", after a ratio. Matches "QoX"; does not match "DoX".
_RATIO_OF = lazy(rf"w?Qo(?P<names>{_NAMES})")
# "A 的" and "A 吞吐的", before a ratio. Matches "iXd"; does not match "iXD".
_OF_RATIO = lazy(rf"(?<=[it])(?P<names>{_NAMES})(?:d?Q)?d$")
# What may lie between a figure and its "than". Matches "DwQpX,T"; does not match "DQ&DQT".
_UP_TO_THAN = lazy(r"[^FT;&,]*(?:,[wXn]*,)?,?(?=T)")
# Matches "2×" and "九倍"; does not match "2%".
_RATIO = lazy(r"(?:[×xX倍]|fold|times)$")


@dataclass(frozen=True)
class Baseline:
    """What a figure is compared with."""

    words: str = ""
    names: tuple[str, ...] = ()  # none for "existing systems"
    terms: range = range(0)
    is_multiple: bool = False  # the figure is so many times the baseline's quantity


def comparisons_in(sentence: Sentence) -> list[range]:
    """The terms of each phrase such as "compared with A and B"."""
    return [range(*hit.span()) for hit in _THAN.finditer(sentence.shape)]


def baseline_of(sentence: Sentence, slot: Slot) -> Baseline:
    """The baseline of a figure: the one after it, or else in its clause, or else at the head of its sentence."""
    shape = sentence.shape
    is_ratio = _RATIO.search(sentence.terms[slot.end - 1].text)
    gap = _UP_TO_THAN.match(shape, slot.end)
    has_own_verb = gap and any(term.direction and term.is_verb for term in sentence.terms[slot.end + 1 : gap.end()])
    hit = _THAN.match(shape, gap.end()) if gap and not has_own_verb else None
    multiple = None
    if is_ratio and not hit:
        multiple = _OF_RATIO.search(shape, 0, slot.start) or _RATIO_OF.match(shape, slot.end)
    if not (hit := hit or multiple or _before(sentence, slot)):
        return Baseline()
    terms = range(*hit.span())
    written = sentence.words(terms.start + (not multiple), terms.stop)
    is_cut = sentence.text[sentence.terms[terms[-1]].end :].strip(" ,") == "..."
    if name_words("pronoun").fullmatch(written):
        earlier = [sentence.words(*each.span()) for each in re.finditer(_NAME, shape[: terms.start])]
        return Baseline(written, tuple(earlier[1:]) if len(earlier) == 2 else (), terms)  # the first is the subject
    if not hit["names"] or is_cut or name_words("workload").search(written):
        return Baseline(written, (), terms)
    members = slot.pick(members_of(sentence, *hit.span("names")), sentence)
    names = tuple(sentence.words(each.start, each.stop) for each in members)
    return Baseline(written, names, terms, bool(multiple))


def _before(sentence: Sentence, slot: Slot) -> re.Match[str] | None:
    """The comparison that comes before a figure, unless it is an earlier figure's."""
    shape = sentence.shape
    than = shape.rfind(Role.THAN, 0, slot.start)
    if than < 0:
        return None
    hit = _THAN.match(shape, than)
    if hit and shape[hit.end() : slot.start] == Role.BY:
        return hit
    clause = max(shape.rfind(each, 0, than) for each in ",;&") + 1
    is_earlier_figures = Role.FIGURE in shape[clause:than] or shape[:clause].endswith("F,")
    is_in_clause = not set(shape[than : slot.start]) & {Role.FIGURE, Role.STOP}
    return hit if than == 0 or (is_in_clause and not is_earlier_figures) else None


def may_be_same(name: str, other: str) -> bool:
    """Whether two names may be of one system: they share a word, or one is part of the other or abbreviates it."""
    first, second = spelling_key(name), spelling_key(other)
    shared = {word for word in set(words(name)) & set(words(other)) if len(word) > 2 and word[0].isalpha()}
    return bool(shared) or first in second or second in first or _abbreviates(name, other) or _abbreviates(other, name)


def _abbreviates(short: str, long: str) -> bool:
    """Whether the capitals that a name opens with stand in another name in their order, as "HF" in "Hugging Face"."""
    capitals = re.match(r"[A-Z]{2,6}(?![a-z])", short)
    return bool(capitals and re.match(".*?".join(capitals[0]), long, re.IGNORECASE))
