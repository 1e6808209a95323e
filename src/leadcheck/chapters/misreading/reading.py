"""What a sentence says of one figure: its quantity, its direction and its baseline. What is unclear is left empty."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace
from functools import lru_cache

from leadcheck.chapters.misreading.baselines import Baseline, baseline_of, comparisons_in
from leadcheck.chapters.misreading.clauses import Clause, clause_of, heads_of, quantities_in
from leadcheck.chapters.misreading.figure_lists import Slot, members_of, slots_in
from leadcheck.chapters.misreading.quantities import contrasts_in, goodness, is_score
from leadcheck.chapters.misreading.terms import OPEN, Role, Sentence, Term, name_words, sentence_of
from leadcheck.chapters.passage import CELL_BREAK
from leadcheck.text.patterns import lazy

# A figure that can be a change. Matches "2×", "40%" and "threefold"; does not match "671B".
_RELATIVE = lazy(r"(?i)(?:[×x倍%半成]|fold|times|cent|twice)$")
# Matches "40%"; does not match "2×".
_PERCENT = lazy(r"(?:%|cent)$")
# A subject, in the letters of `Role`. Matches "wwi" and "XD"; does not match "wQi".
_ACTOR = lazy(r"[wX]+(?![wXQ])")
# Matches "QoE" and "BLEU"; does not match "Zeta".
_ACRONYM = lazy(r"[A-Z][A-Za-z]{0,3}[A-Z]")
# Matches the end of "tasks"; does not match that of "stress".
_PLURAL = lazy(r"(?<![isu])s$")


@dataclass(frozen=True)
class Reading:
    """What is said of a figure."""

    quantities: frozenset[str] = frozenset()  # those that the figure is plainly of
    nearby: frozenset[str] = frozenset()  # those, and any other in its clause
    nouns: frozenset[str] = frozenset()  # the head nouns, where the quantity is not a listed one
    contrasts: frozenset[tuple[str, str]] = frozenset()  # each a key of [contrasts], and the side that is taken
    sign: int = 0  # 1 for more, -1 for less
    merit: int = 0  # 1 for better, -1 for worse
    way: str = ""  # the key of [directions] that gave them
    is_level: bool | None = None  # "to 40%", or else "by 40%"
    baseline: Baseline = field(default_factory=Baseline)
    subject: str = ""  # the words before the figure, without its comparisons
    actor: str = ""  # the first word of its clause's subject, unless that is the quantity itself
    is_comparative: bool = False  # "is lower", and not "lowers"
    names: tuple[str, ...] = ()  # all those of the sentence
    others: tuple[Reading, ...] = ()  # of the sentence's other figures


@lru_cache(maxsize=1024)
def read(marked: str, number: str = "") -> Reading:
    """Reads the figure between ⟦ and ⟧. If several stand there, `number` says which."""
    if CELL_BREAK in marked:
        return _read_row(marked, number)
    sentence = sentence_of(marked)
    slots = slots_in(sentence)
    chosen = [index for index in slots if sentence.terms[index].is_marked]
    chosen = [each for each in chosen if number in re.findall(r"[\d.]*\d", sentence.terms[each].text)] or chosen
    if not chosen:
        return Reading()
    slot = slots[chosen[0]]
    if len(chosen) > 1:
        slot = replace(slot, place=0, count=1)  # it stands for several members of its list
    others = tuple(_read_slot(sentence, each) for index, each in slots.items() if index not in chosen)
    return replace(_read_slot(sentence, slot), others=others)


def _read_row(marked: str, number: str) -> Reading:
    """Reads a cell, given as "row's head | column's header | cell | caption"."""
    parts = marked.split(CELL_BREAK)
    place = next((place for place, part in enumerate(parts) if OPEN in part), 0)
    cell = read(parts[place], number)
    sentences = [sentence_of(part) for part in parts]
    terms = [term for each in sentences for term in each.terms]
    labels = [
        term
        for each in sentences[:place]
        for term in (*heads_of(each, members_of(each, 0, len(each.terms))), *(t for t in each.terms if t.direction))
    ]
    named = [term for each in sentences[: place + 1] for term in each.terms] if quantities_in(labels) else terms
    return replace(
        cell,
        quantities=cell.quantities or quantities_in(labels),
        nearby=cell.nearby if cell.quantities else quantities_in(named),
        contrasts=cell.contrasts or contrasts_in(" ".join(parts[:place])),
        is_level=cell.is_level if cell.way else None,
        subject=f"{parts[0]} {cell.subject}" if place else cell.subject,
        names=tuple(term.text for term in terms if term.role is Role.NAME),
    )


def _read_slot(sentence: Sentence, slot: Slot) -> Reading:
    terms, baseline = sentence.terms, baseline_of(sentence, slot)
    shape = _without_comparisons(sentence, slot, baseline)
    near = _stretch(shape, slot, "F;,&")
    if Role.NOT in shape[near.start : slot.start]:
        return Reading()
    clause = clause_of(sentence, shape, slot)
    phrases = slot.pick(list(clause.what), sentence)
    heads = heads_of(sentence, phrases)
    implied = clause.way.quantities if clause.way else frozenset()
    quantities = quantities_in(heads) | implied
    is_paired = len(phrases) < len(clause.what)
    around = phrases[0] if is_paired else _own_stretch(shape, slot)
    # In "21B of its 236B are active" and "236B 中激活 21B", what follows the whole is said of the part.
    is_whole = shape[: slot.start].endswith(Role.OF) or shape[near.stop :].startswith(Role.FIGURE)
    beside = sentence.words(max(near.start, slot.start - 2), slot.end if is_whole else min(near.stop, slot.end + 3))
    last_terms = [terms[each[-1]] for each in phrases]
    reading = Reading(
        quantities=quantities if len(heads) == len(phrases) or implied else frozenset(),
        nearby=quantities | quantities_in(terms[around.start : around.stop]),
        nouns=frozenset(filter(None, map(_noun, last_terms))),
        contrasts=contrasts_in(" ".join(sentence.words(each.start, each.stop) for each in phrases))
        or (contrasts_in(beside) if slot.count == 1 else frozenset()),
        baseline=baseline,
        subject=" ".join(term.text for term, role in zip(terms[: slot.start], shape, strict=False) if role != "_"),
        actor=terms[actor.start()].text if (actor := _ACTOR.match(shape, near.start)) else "",
        is_comparative=bool(clause.way and clause.way.start > terms[slot.start].start and _compares(clause.way)),
        names=tuple(term.text for term in terms if term.role is Role.NAME),
    )
    figure = terms[slot.end - 1].text
    is_start = shape[: slot.start].endswith(Role.FROM)
    if not _RELATIVE.search(figure) or is_start or _has_two_ways(sentence, shape, slot, clause):
        return reading
    reading = _with_direction(reading, clause, figure) if clause.way else _bare(reading, sentence, figure)
    is_ablation = Role.WITHOUT in shape[: near.stop]
    return replace(reading, sign=0, merit=0) if is_ablation and reading.merit <= 0 else reading


def _compares(way: Term) -> bool:
    return bool(name_words("comparative").fullmatch(way.text))


def _noun(term: Term) -> str:
    """An unlisted quantity's word, in the singular."""
    if term.role is Role.WORD:
        return _PLURAL.sub("", term.text.lower())
    return term.text if term.role is Role.NAME and _ACRONYM.fullmatch(term.text) else ""


def _without_comparisons(sentence: Sentence, slot: Slot, baseline: Baseline) -> str:
    """The sentence's shape, with "_" for each term that only says what is compared with."""
    blank = {index for each in comparisons_in(sentence) for index in each}
    if baseline.is_multiple and baseline.terms.stop == slot.start:
        blank |= {index for index in baseline.terms if not sentence.terms[index].quantities}
    return "".join("_" if index in blank else role for index, role in enumerate(sentence.shape))


def _stretch(shape: str, slot: Slot, bounds: str) -> range:
    """The terms around a figure, up to the nearest of some roles on each side."""
    start = max(shape.rfind(role, 0, slot.start) for role in bounds) + 1
    if shape[:start].endswith(Role.FIGURE) and shape[: slot.start].endswith(Role.PREPOSITION):
        start = slot.start - 1  # "2× the speed at 20% less cost"
    return range(start, next((index for index in range(slot.end, len(shape)) if shape[index] in bounds), len(shape)))


def _own_stretch(shape: str, slot: Slot) -> range:
    """The terms that may belong to a figure. Towards another figure, they end at the first comma or "and"."""
    wide, near = _stretch(shape, slot, "F;"), _stretch(shape, slot, "F;,&")
    return range(
        near.start if Role.FIGURE in shape[: wide.start] else wide.start,
        near.stop if shape[wide.stop :].startswith(Role.FIGURE) else wide.stop,
    )


def _has_two_ways(sentence: Sentence, shape: str, slot: Slot, clause: Clause) -> bool:
    """Whether one direction may undo another, as in "reduces the loss of accuracy"."""
    terms = sentence.terms[_stretch(shape, slot, "F;,&").start : _stretch(shape, slot, "F;,&p-_").stop]
    # What comes before a finite verb is its subject: "the reduction of the cache reduces latency".
    verb = clause.way.start if clause.way and clause.way.is_verb and clause.way.text.endswith("s") else 0
    ways = [term.direction for term in terms if term.direction and term.start >= verb]
    return len(ways) > 1 and not {*ways} <= {"better", "lifted"}


def _bare(reading: Reading, sentence: Sentence, figure: str) -> Reading:
    """Reads a figure with no word for a direction: "90% accuracy" is a level, and "2× throughput" is more."""
    if _PERCENT.search(figure):
        has_change = "+" in sentence.text or set(sentence.shape) & {Role.DIRECTION, Role.THAN, Role.BY}
        return replace(reading, is_level=True) if is_score(reading.quantities) and not has_change else reading
    good = goodness(reading.quantities)
    is_more = not figure.startswith("0") and (reading.baseline.is_multiple or good > 0)
    return replace(reading, sign=1, merit=good, way="up") if is_more else reading


def _with_direction(reading: Reading, clause: Clause, figure: str) -> Reading:
    """Gives the direction both as more or less and as better or worse, as far as the quantity tells."""
    way, implied = (clause.way.direction, clause.way.quantities) if clause.way else ("", frozenset())
    good = goodness(reading.quantities - implied or reading.quantities)
    if way in ("up", "down"):
        sign = 1 if way == "up" else -1
        merit = sign * good
    else:
        merit = -1 if way == "worse" else int(way == "better" or good >= 0)
        sign = merit * good
    is_level = clause.is_level if _PERCENT.search(figure) else None
    return replace(reading, sign=sign, merit=merit, way=way, is_level=is_level)
