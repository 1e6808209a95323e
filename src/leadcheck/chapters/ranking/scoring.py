"""Ranking a source's passages by the words that they share with a sentence. It calls no model and judges nothing.

The source's sentences are scored by BM25, and a passage is the run of them that scores best together. Passages are
picked one by one, and each later one favours the words that those before it lack.
"""

from __future__ import annotations

import heapq
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from leadcheck.chapters.ranking.pieces import LONGEST, pieces_of
from leadcheck.chapters.ranking.query import Query, Span, acronyms_in, query_of
from leadcheck.chapters.ranking.terms import CITATION, figures_in_row, terms_in
from leadcheck.model.source_text import Block, BlockKind, SourceText
from leadcheck.text.data import any_of
from leadcheck.text.patterns import lazy

Marks = tuple[Span, ...]

# BM25's two constants: how soon a repeated term stops counting, and how much a long text is held against.
_SATURATION, _LENGTH_EFFECT = 0.9, 0.4
_TABLE_CONTEXT = 0.6  # what a term counts in a row's header or caption
_ALREADY_SHOWN = 0.9  # and once an earlier passage has it
# A passage's pieces add up by this power of their scores, so that one good sentence beats three fair ones.
_SHARPNESS = 3
_ANCHORS = 12  # the best pieces, around which passages are tried
# What a piece's score is multiplied by. A work is mostly cited for what it says of itself, and says that early.
_SUMMARY, _OWN_VOICE, _SIDE_SECTION, _CITES_OTHERS, _HEADING = 1.15, 1.15, 0.7, 0.9, 0.5
_FIRST_OVER_LAST = 0.3

# Matches "7 Conclusions"; does not match "Method".
_SUMMARY_SECTION = lazy(any_of("ranking", "summary_sections"), re.IGNORECASE)
# Matches "2 Related Work"; does not match "Future Work".
_OTHER_SECTION = lazy(any_of("ranking", "side_sections"), re.IGNORECASE)
# Matches "We show" and "本文"; does not match "They show".
_SPEAKS_OF_ITSELF = lazy(any_of("ranking", "own_voice"), re.IGNORECASE)


@dataclass(frozen=True)
class RankedPassage:
    """A stretch of one block of a source, in the source's own words."""

    text: str  # at most LONGEST characters
    section: str
    page: int  # 0 if the source has no pages
    marks: Marks  # the spans of `text` that match the sentence, in order and apart
    kind: BlockKind = BlockKind.PARAGRAPH
    header: str = ""  # of a table's row
    header_marks: Marks = ()
    caption: str = ""  # of a table's row
    score: float = 0.0  # orders the passages for one sentence in one source, and means nothing else
    sentence_marks: Marks = ()  # the spans of the sentence that this passage matches


@dataclass(frozen=True)
class _Piece:
    """A sentence, a clause of a long one, or a row."""

    block: int
    start: int
    end: int
    strengths: Mapping[str, float]  # of each term: BM25's weight for its frequency
    context: frozenset[str]  # the terms of a row's header and caption
    prior: float


def best_passages(source: SourceText, sentences: Sequence[str], limit: int = 3) -> list[list[RankedPassage]]:
    """For each sentence, up to `limit` passages that do not overlap, best first; none if it shares no term."""
    index = PassageIndex(source)
    return [index.best(sentence, limit) for sentence in sentences]


class PassageIndex:
    """A source, read once so that any number of sentences can be looked up in it."""

    def __init__(self, source: SourceText) -> None:
        self._blocks = source.blocks
        self._pieces = list(_pieces(source.blocks))
        self._acronyms = dict.fromkeys(each for block in source.blocks for each in acronyms_in(block.text))
        self._holders: dict[str, list[int]] = defaultdict(list)
        for number, piece in enumerate(self._pieces):
            for key in piece.strengths:
                self._holders[key].append(number)

    def best(self, sentence: str, limit: int = 3) -> list[RankedPassage]:
        """The passages for one sentence, best first."""
        query = query_of(sentence, self._acronyms)
        weights = {key: weight * self._rarity(key) for key, weight in query.weights.items()}
        passages: list[RankedPassage] = []
        taken: set[int] = set()
        while len(passages) < limit and (scores := self._scores(weights, taken)):
            score, window = self._best_window(scores, taken)
            passages.append(self._passage(window, query, score))
            taken.update(window)
            for key in {key for number in window for key in self._pieces[number].strengths} & weights.keys():
                weights[key] *= _ALREADY_SHOWN
        return passages

    def _rarity(self, key: str) -> float:
        holders = len(self._holders.get(key, ())) or len(self._pieces) / 2
        return math.log(1 + (len(self._pieces) - holders + 0.5) / (holders + 0.5))

    def _scores(self, weights: Mapping[str, float], taken: set[int]) -> dict[int, float]:
        """The score of each piece that has any of the terms and is not yet shown."""
        scores: dict[int, float] = defaultdict(float)
        for key, weight in weights.items():
            for number in self._holders.get(key, ()):
                scores[number] += weight * self._pieces[number].strengths[key]
        for number in scores:
            piece = self._pieces[number]
            if piece.context:
                scores[number] += _TABLE_CONTEXT * sum(weights[key] for key in weights if key in piece.context)
            scores[number] *= piece.prior
        return {number: score for number, score in scores.items() if number not in taken}

    def _best_window(self, scores: Mapping[int, float], taken: set[int]) -> tuple[float, range]:
        """The run of pieces that scores best together, with that score. Of equal runs, the longer wins."""

        def together(window: range) -> float:
            return math.fsum(scores.get(number, 0) ** _SHARPNESS for number in window)

        anchors = heapq.nlargest(_ANCHORS, scores, key=lambda number: (scores[number], -number))
        windows = (window for anchor in anchors for window in self._windows(anchor, taken))
        best = max(windows, key=lambda window: (together(window), len(window)))
        return together(best) ** (1 / _SHARPNESS), best

    def _windows(self, anchor: int, taken: set[int]) -> Iterator[range]:
        """For each piece that a passage with the anchor can start at, the longest such passage."""

        def fits(first: int, last: int) -> bool:
            if first < 0 or last >= len(self._pieces) or first in taken or last in taken:
                return False
            start, end = self._pieces[first], self._pieces[last]
            return start.block == end.block and end.end - start.start <= LONGEST

        first = anchor
        while fits(first, anchor):
            last = anchor
            while fits(first, last + 1):
                last += 1
            yield range(first, last + 1)
            first -= 1

    def _passage(self, window: range, query: Query, score: float) -> RankedPassage:
        first, last = self._pieces[window[0]], self._pieces[window[-1]]
        block = self._blocks[first.block]
        text = block.text[first.start : last.end]
        keys = {term.key for term in terms_in(f"{text} | {block.header}")}
        matched = _joined(span for key in keys & query.spans.keys() for span in query.spans[key])
        return RankedPassage(
            text, block.section, block.page, _marks(text, query), block.kind,
            block.header, _marks(block.header, query), block.caption, score, matched,
        )  # fmt: skip


def _pieces(blocks: Sequence[Block]) -> Iterator[_Piece]:
    spans = [(number, *span) for number, block in enumerate(blocks) for span in pieces_of(block)]
    mean_length = sum(end - start for _, start, end in spans) / (len(spans) or 1)
    contexts = {
        text: frozenset(term.key for term in terms_in(text)) for text in {f"{b.header} | {b.caption}" for b in blocks}
    }
    for position, (number, start, end) in enumerate(spans):
        block = blocks[number]
        text = block.text[start:end]
        damping = _SATURATION * (1 - _LENGTH_EFFECT + _LENGTH_EFFECT * len(text) / mean_length)
        counts = Counter(term.key for term in (*terms_in(text), *figures_in_row(text, block.header)))
        strengths = {key: count * (_SATURATION + 1) / (count + damping) for key, count in counts.items()}
        prior = _prior(block, text) * (1 + _FIRST_OVER_LAST * (1 - position / len(spans)))
        yield _Piece(number, start, end, strengths, contexts[f"{block.header} | {block.caption}"], prior)


def _prior(block: Block, text: str) -> float:
    """How likely a piece is to be what a work is cited for, whatever the sentence."""
    is_aside = bool(_OTHER_SECTION.search(block.section))
    factors = (
        (_SUMMARY, not is_aside and _SUMMARY_SECTION.search(block.section)),
        (_SIDE_SECTION, is_aside),
        (_OWN_VOICE, _SPEAKS_OF_ITSELF.search(text)),
        (_CITES_OTHERS, CITATION.search(text)),
        (_HEADING, block.kind is BlockKind.HEADING),
    )
    return math.prod(factor for factor, applies in factors if applies)


def _marks(text: str, query: Query) -> Marks:
    """The spans of a text's terms that were looked for."""
    return _joined((term.start, term.end) for term in terms_in(text) if term.key in query.weights)


def _joined(spans: Iterable[Span]) -> Marks:
    """The spans in order, joined where they touch."""
    joined: list[Span] = []
    for start, end in sorted(spans):
        if joined and start <= joined[-1][1]:
            joined[-1] = (joined[-1][0], max(end, joined[-1][1]))
        else:
            joined.append((start, end))
    return tuple(joined)
