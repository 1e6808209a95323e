"""The figures that a chapter states, each with the works that it is credited to."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from leadcheck.chapters.citations import Library
from leadcheck.chapters.credit import Credit, credit_at
from leadcheck.chapters.figures.mentions import Mention, mentions_in
from leadcheck.chapters.figures.quantities import Hedge, Quantity, figure_cue, is_known_thing, is_share
from leadcheck.chapters.figures.table_labels import Labels
from leadcheck.chapters.figures.voice import Voice, is_plainly_own, voice_of
from leadcheck.chapters.reader.passage import CELL_BREAK, Citation, Passage
from leadcheck.ledger.status import LeadStatus
from leadcheck.reading.item import ItemKind
from leadcheck.text.cues import cue
from leadcheck.text.normalise import to_half_width
from leadcheck.text.patterns import lazy

_SMALL = 10  # a count up to this is incidental: "two ideas"
_CUE_REACH = 20  # characters
_TITLE_WORDS = 4  # a link with so many words is a title, and not a name
_PERFORMANCE = ("multiple", "token rate", "request rate", "frame rate", "compute", "bandwidth")
_PERFORMANCE_IF_SAID = ("share", "points", "time")
_RESULTS = ("multiple", "share", "points", "token rate", "request rate", "frame rate")  # and rarely settings
_MOST_LISTED = 5  # "our aims are fivefold"
_SPANS_OF_LIFE = (" days", " weeks", " months", " years", " hours", " minutes")
# What joins the members of a range. Matches "–" and " to "; does not match " and ".
_RANGE = lazy(r" ?(?:-{1,3}|[–—~∼〜/至到]|-? ?to) ?")
# What parts a sentence into two claims. Matches ";" and ", while"; does not match ", and".
_TWO_CLAIMS = lazy(r";|, ?(?:while|whereas|而)")
# A word of its own that may be a decimal. Matches " 83,4"; does not match "(3,5" or " 1,200".
_DECIMAL_COMMA = lazy(r" \d+,\d\d?$")
# Matches "layers 1,2"; does not match "das 2,6".
_LISTED_DIGITS = lazy(r"[A-Za-z]{3}s \d,\d$")


@dataclass(frozen=True)
class Stated:
    """A figure as a chapter states it, with the works that it is credited to."""

    written: str
    values: tuple[str, ...]  # in their standard spellings; a range has two
    offset: int
    end: int
    cited: tuple[Citation, ...]
    sources: tuple[LeadStatus, ...]
    is_by_name: bool  # the works are only named nearby, not cited
    is_inferred: bool = False  # the sentence may not mean that the works have this very number
    is_performance: bool = True  # and not a size, a count or a score
    voice: Voice = Voice.SOURCE
    clause_keys: frozenset[str] = frozenset()  # of the sources that its own half of a sentence cites


def stated_in(passage: Passage, library: Library) -> Iterator[Stated]:
    """Finds the figures in a passage. The writer's own, and those of a supposition, are credited to no work."""
    if passage.is_reference or (passage.kind is ItemKind.HEADING and not passage.citations):
        return
    text = to_half_width(passage.text)
    for members in figures_in(passage):
        start, end = members[0].start, members[-1].end
        sentence, credit = passage.sentence_at(start), credit_at(passage, start, library)
        voice = _voice(members, text, sentence, credit)
        stated = Stated(
            text[start:end].replace("$", "", 0 if members[0].quantity.measures == "money" else -1).strip(),
            tuple(dict.fromkeys(each.quantity.spelling for each in members)),
            start,
            end,
            credit.cited,
            credit.sources,
            credit.is_by_name,
            is_inferred=voice is not Voice.SOURCE
            or not _is_surely_cited(credit, library)
            or any(_is_inexact(each, text) for each in members),
            is_performance=_is_performance(members[-1], passage),
            voice=voice,
            clause_keys=_clause_keys(credit, text, sentence, start),
        )
        if voice in (Voice.OWN, Voice.SUPPOSED):
            yield replace(stated, cited=(), sources=())
        elif stated.is_performance or stated.sources or credit.is_in_sentence:
            yield stated


def _voice(members: list[Mention], text: str, sentence: range, credit: Credit) -> Voice:
    """Who answers for a figure. Beside a citation, a result is the writer's only where that is plain."""
    start, end = members[0].start, members[-1].end
    voice = voice_of(text[sentence.start : start], text[end : sentence.stop], is_cited=credit.is_in_sentence)
    is_result = members[-1].quantity.measures in _RESULTS or is_share(members[-1].quantity.score)
    if voice is Voice.OWN and credit.is_in_sentence and is_result:
        citations = [each.start - sentence.start for each in credit.cited]
        if not is_plainly_own(text[sentence.start : sentence.stop], start - sentence.start, citations):
            return Voice.UNCLEAR
    return voice


def _is_surely_cited(credit: Credit, library: Library) -> bool:
    """Whether the sentence itself cites works, and the ledger has them all: else the figure may be another's."""
    is_known = all(any(item.result.record for item in library.leads_for(each)) for each in credit.cited)
    return credit.is_in_sentence and not credit.is_by_name and is_known


def _is_inexact(mention: Mention, text: str) -> bool:
    """Whether a source could bear a figure out without having its number, or the number may be no claim at all."""
    quantity = mention.quantity
    is_loose = mention.scale == 1 and not (quantity.unit or quantity.score or is_known_thing(quantity.thing))
    is_added = quantity.measures == "multiple" and figure_cue("added", "{} ?$").search(_before(mention, text))
    return mention.is_vague or bool(quantity.hedge) or is_loose or bool(is_added)


def _clause_keys(credit: Credit, text: str, sentence: range, offset: int) -> frozenset[str]:
    """In "A gains 2× [1]; B gains 3× [2]", the key of the one work that goes with the figure at an offset."""
    turns = [hit.start() for hit in _TWO_CLAIMS.finditer(text, sentence.start, sentence.stop)]
    start = max((turn for turn in turns if turn < offset), default=sentence.start)
    end = min((turn for turn in turns if turn > offset), default=sentence.stop)
    within = tuple(each for each in credit.cited if start <= each.start < end)
    is_apart = bool(turns) and credit.is_in_sentence and within == credit.nearest
    return frozenset(item.lead.key for item in credit.nearest_sources if is_apart)


def _with_column(mention: Mention, passage: Passage) -> Mention:
    """A bare number in a table's cell, with the unit or the score that its column's header names."""
    headers = [header for header, cell in zip(passage.header, passage.cells, strict=False) if cell]
    cell = passage.text.count(CELL_BREAK, 0, mention.start) if headers else 0
    if not mention.is_bare or mention.is_words or not 0 < cell < len(headers):
        return mention
    labels = Labels.of(headers[cell])
    if len(labels.units) == 1:
        return replace(
            mention, quantity=Quantity(mention.quantity.number, next(iter(labels.units)), hedge=mention.quantity.hedge)
        )
    return (
        replace(mention, quantity=replace(mention.quantity, score=min(labels.scores)))
        if len(labels.scores) == 1
        else mention
    )


def figures_in(passage: Passage) -> list[list[Mention]]:
    """The figures of a passage, with the two ends of a range together."""
    text = to_half_width(passage.text)
    figures: list[list[Mention]] = []
    in_citations = {offset for each in passage.citations for offset in _figureless(each, passage.text)}
    for mention in (_with_column(each, passage) for each in mentions_in(passage.text)):
        if mention.start in in_citations or not _is_figure(mention, passage, text):
            continue
        last = figures[-1][-1] if figures else None
        if last and last.quantity.unit == mention.quantity.unit and _RANGE.fullmatch(text, last.end, mention.start):
            # A hedge before a range covers both of its ends.
            is_rough = last.quantity.hedge is Hedge.ABOUT
            figures[-1].append(
                replace(mention, quantity=replace(mention.quantity, hedge=Hedge.ABOUT)) if is_rough else mention
            )
        else:
            figures.append([mention])
    return figures


def _figureless(citation: Citation, text: str) -> range:
    """The offsets of a citation that is a marker or a title. Other words of a link may state a figure."""
    if not citation.is_worded:
        return range(citation.start, citation.end)
    is_title = len(citation.name.split()) >= _TITLE_WORDS and text.startswith(citation.name, citation.start)
    return range(citation.start, citation.start + len(citation.name) if is_title else citation.start)


def _is_figure(mention: Mention, passage: Passage, text: str) -> bool:
    """Whether a number is a claim that a source could bear out."""
    quantity, written = mention.quantity, text[mention.start : mention.end]
    if mention.is_in_name:
        return False
    may_count = written.lower().endswith("fold") or figure_cue("counting", "{}$").search(written)
    if quantity.measures == "multiple" and may_count:
        return _is_multiple(mention, passage, text)
    if quantity.unit:
        is_incidental = mention.is_words and quantity.number <= _SMALL and not mention.is_vague
        if is_incidental and quantity.measures not in ("multiple", "share", "bits") and "百分点" not in written:
            return "percent" in written
        is_ago = quantity.unit.spelling in _SPANS_OF_LIFE and figure_cue("ago", " ?{}").match(text, mention.end)
        return not is_ago and not figure_cue("confidence", " ?{}").match(text, mention.end)
    if quantity.score or mention.is_sample_size:
        return True
    if quantity.thing:
        return quantity.number > _SMALL and (
            not mention.is_words or is_known_thing(quantity.thing) or mention.scale > 1
        )
    if mention.is_words:
        return False
    is_result = figure_cue("result", "{} ?$").search(_before(mention, text))
    is_counted = quantity.number > _SMALL and not written[-1].isascii()  # by a Chinese measure word
    is_result_number = bool(is_result and (quantity.number % 1 or "," in written))
    return mention.scale > 1 or is_counted or is_result_number or _has_decimal_comma(mention, text)


def _has_decimal_comma(mention: Mention, text: str) -> bool:
    """Whether a number is written as in "83,4". The words that would mark it as a result are of another language."""
    words = _before(mention, text) + text[mention.start : mention.end]
    return bool(_DECIMAL_COMMA.search(words)) and not _LISTED_DIGITS.search(words)


def _is_multiple(mention: Mention, passage: Passage, text: str) -> bool:
    """Whether "threefold" or "three times" multiplies. "Run three times" counts, and "the aim is twofold" lists."""
    number, before, sentence = mention.quantity.number, _before(mention, text), passage.sentence_at(mention.start)
    if figure_cue("folds").match(text, mention.end + 1):
        return False
    is_compared = figure_cue("comparing", r" {}\b").match(text, mention.end)
    if is_compared or number % 1 or figure_cue("by", "{} $").search(before):
        return True
    if text[mention.start : mention.end].lower().endswith("fold"):
        if number > _MOST_LISTED or not figure_cue("listing", "{} $").search(before):
            return True
    elif figure_cue("not_multiplied").match(text, mention.end + 1):
        return False
    is_change = figure_cue("changing").search(text, sentence.start, sentence.stop)
    return bool(is_change) or _speaks_of_performance(mention, passage)


def _before(mention: Mention, text: str) -> str:
    return text[max(0, mention.start - _CUE_REACH) : mention.start]


def _speaks_of_performance(mention: Mention, passage: Passage) -> bool:
    sentence = passage.sentence_at(mention.start)
    header = passage.context if passage.kind is ItemKind.ROW else ""
    return bool(cue("performance").search(f"{passage.text[sentence.start : sentence.stop]} {header}"))


def _is_performance(mention: Mention, passage: Passage) -> bool:
    """Whether a figure says how well something does, so that it needs a source and its conditions."""
    unit = mention.quantity.unit
    if not unit or mention.is_vague or unit.spelling in _SPANS_OF_LIFE:
        return False
    return unit.measures in _PERFORMANCE or (
        unit.measures in _PERFORMANCE_IF_SAID and _speaks_of_performance(mention, passage)
    )
