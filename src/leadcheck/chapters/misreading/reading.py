"""What a sentence says of one figure: its quantity, its direction and its baseline. What is unclear is left empty."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace
from functools import lru_cache

from leadcheck.chapters.misreading.baselines import Baseline, baseline_of, comparisons_in
from leadcheck.chapters.misreading.clauses import Clause, clause_of, heads_of, quantities_in
from leadcheck.chapters.misreading.figure_lists import Slot, members_of, slots_in
from leadcheck.chapters.misreading.quantities import contrasts_in, goodness, is_score
from leadcheck.chapters.misreading.terms import OPEN, ROWS, Role, Sentence, Term, name_words, sentence_of
from leadcheck.chapters.reader.passage import CELL_BREAK
from leadcheck.text.patterns import lazy

# A figure that can be a change. Matches "2×", "40%" and "threefold"; does not match "671B".
_RELATIVE = lazy(r"(?i)(?:[×x倍%半成]|fold|times|cent|twice)$")
# Matches "40%"; does not match "2×".
_PERCENT = lazy(r"(?:%|cent)$")
# A subject, in the letters of `Role`. Matches "wwi" and "XD"; does not match "wQi".
_ACTOR = lazy(r"[wX]+(?![wXQ])")
# A name that is the subject of a clause, as in "A has" and "the recall of A is". Matches "QoXni"; does not match "pXi".
_HOLDER = lazy(r"(?:w*[QX]+o)?(?P<name>X[Xn]*)(?![Xn&])")
# What follows it, where the figure is its own. Matches "iQoF"; does not match "iwfF" or "wFoX".
_HOLDS = lazy(r"[iwdQon]*(?:p[Xwn]+[iwdQon]*|(?<=w)p|(?<=i)Xo)?F(?![wQ]*ow*X)")
# "is achieved through", before a figure. Matches "Diip"; does not match "QiDb".
_MEANS = lazy(r"ip$")
# Matches "QoE" and "BLEU"; does not match "Zeta".
_ACRONYM = lazy(r"[A-Z][A-Za-z]{0,3}[A-Z]")
# Matches "tasks"; does not match "stress".
_PLURAL = lazy(r"(?<![isu])s$")
_PACE = frozenset({"speed", "latency", "throughput"})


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
    holder: str = ""  # the name that is its clause's subject, or the head of its row
    is_bare_margin: bool = False  # "outperforms A by 5×", in a sentence that speaks of speed or of no quantity
    is_held: bool = False  # the figure is plainly that one's own
    other_rows: tuple[str, ...] = ()  # the heads of the rest of its table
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
    marked, _, other_rows = marked.partition(ROWS)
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
    if place > 1 and not cell.way:
        cell = _with_header(cell, sentences[place - 1], sentences[place])
    return replace(
        cell,
        quantities=cell.quantities or quantities_in(labels),
        nearby=cell.nearby if cell.quantities else quantities_in(named),
        contrasts=cell.contrasts or contrasts_in(" ".join(parts[:place])),
        is_level=cell.is_level if cell.way else None,
        subject=f"{parts[0]} {cell.subject}" if place else cell.subject,
        holder=parts[0].strip() if place else cell.holder,
        is_held=bool(place) or cell.is_held,
        other_rows=tuple(filter(None, other_rows.split("; "))),
        names=tuple(term.text for term in terms if term.role is Role.NAME),
    )


def _with_header(reading: Reading, header: Sentence, cell: Sentence) -> Reading:
    """Gives a ratio the direction of a column such as "Speedup". One below 1 goes the other way, and is left open."""
    if header.shape != Role.DIRECTION or cell.shape != Role.FIGURE or not header.terms[0].quantities:
        return reading
    way, figure = header.terms[0], cell.terms[0].text
    if figure.startswith("0") or _PERCENT.search(figure) or not _RELATIVE.search(figure):
        return reading
    return _with_direction(replace(reading, quantities=way.quantities), Clause(way=way), figure)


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
    holder = _HOLDER.match(shape, near.start, slot.start)
    reading = Reading(
        quantities=quantities if len(heads) == len(phrases) or implied else frozenset(),
        nearby=quantities | quantities_in(terms[around.start : around.stop]),
        nouns=frozenset(filter(None, map(_noun, last_terms))),
        contrasts=contrasts_in(" ".join(sentence.words(each.start, each.stop) for each in phrases))
        or (contrasts_in(beside) if slot.count == 1 else frozenset()),
        baseline=baseline,
        subject=" ".join(term.text for term, role in zip(terms[: slot.start], shape, strict=False) if role != "_"),
        actor=terms[actor.start()].text if (actor := _ACTOR.match(shape, near.start)) else "",
        holder=sentence.words(*holder.span("name")) if holder else "",
        is_held=bool(holder and _is_own_figure(sentence, shape, range(holder.end(), slot.start))),
        is_comparative=bool(clause.way and _compares(clause.way, terms[slot.start])),
        names=tuple(term.text for term in terms if term.role is Role.NAME),
    )
    figure = terms[slot.end - 1].text
    is_start = shape[: slot.start].endswith(Role.FROM)
    if not _RELATIVE.search(figure) or is_start or _has_two_ways(sentence, shape, slot, clause):
        return reading
    reading = _with_direction(reading, clause, figure) if clause.way else _bare(reading, sentence, figure)
    if clause.way and clause.way.outcome in ("better", "worse") and not phrases and not _PERCENT.search(figure):
        reading = replace(reading, is_bare_margin=_names_no_measure(sentence, slot))
    is_ablation = Role.WITHOUT in shape[: near.stop]
    return replace(reading, sign=0, merit=0) if is_ablation and reading.merit <= 0 else reading


def _is_own_figure(sentence: Sentence, shape: str, between: range) -> bool:
    """Whether the terms between a subject and a figure make it the subject's, and no mark that it is held against."""
    link = sentence.text[sentence.terms[between.start - 1].end : sentence.terms[between.stop].start]
    return bool(_HOLDS.match(shape, between.start)) and not name_words("mark").search(link)


def _names_no_measure(sentence: Sentence, slot: Slot) -> bool:
    """Whether a sentence says nothing of what a figure measures, unless that is speed."""
    is_measured_in = sentence.shape[slot.end :].startswith(Role.OF)
    return quantities_in(sentence.terms) <= _PACE and not (is_measured_in or name_words("space").search(sentence.text))


def _compares(way: Term, figure: Term) -> bool:
    """Whether a direction sets one subject against another, and so turns round with them."""
    return bool(way.outcome or (way.start > figure.start and name_words("comparative").fullmatch(way.text)))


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
    start = slot.start if _MEANS.search(shape, 0, slot.start) else _stretch(shape, slot, "F;,&").start
    terms = sentence.terms[start : _stretch(shape, slot, "F;,&p-_").stop]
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
