"""Whose figure a sentence gives: a source's, the writer's own, or nobody's."""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum, auto

from leadcheck.chapters.figures.quantities import figure_cue
from leadcheck.text.patterns import lazy

# Matches ", " and ";"; does not match "1,200".
_CLAUSE_END = lazy(r"(?<!\d),|,(?!\d)|[;。]")
# Words of a source. Matches "“we cut"; does not match "“we cut” it".
_OPEN_QUOTATION = lazy(r'[“「][^”」]*$|^(?:[^"]*"[^"]*")*[^"]*"[^"]*$')
_REPORTED_WITHIN = 40  # characters after a figure, as in "the 41% gain reported by"


class Voice(Enum):
    """Who answers for a figure."""

    SOURCE = auto()
    UNCLEAR = auto()  # the sentence speaks of a source, and also of its writer or of a supposition
    OWN = auto()
    SUPPOSED = auto()


def voice_of(before: str, after: str, *, is_cited: bool) -> Voice:
    """Who answers for a figure, given its sentence on both sides of it and whether that sentence cites a work."""
    if _OPEN_QUOTATION.search(before):
        return Voice.SOURCE
    before = figure_cue("asides").sub("", before)
    clause, rest = _CLAUSE_END.split(before)[-1], _CLAUSE_END.split(after)[0]
    reporting = figure_cue("reporting")
    if figure_cue("own_setting").search(figure_cue("asides").sub("", rest)) and not reporting.search(clause):
        return Voice.UNCLEAR if is_cited and figure_cue("turning").search(rest) else Voice.OWN
    is_reported = is_cited and bool(figure_cue("reporting", "{} (?:by|in|for)").search(rest[:_REPORTED_WITHIN]))
    if own := list(figure_cue("own").finditer(before)):
        since = before[own[-1].end() :]
        # "We report" is the writer's own verb.
        if is_reported or (is_cited and reporting.search(since, len(" also r"))):
            return Voice.SOURCE
        return Voice.UNCLEAR if is_cited and figure_cue("turning").search(since) else Voice.OWN
    if figure_cue("supposing").search(before) and not is_reported and not reporting.search(clause):
        return Voice.UNCLEAR if is_cited and not figure_cue("supposing").search(clause) else Voice.SUPPOSED
    return Voice.SOURCE


def is_plainly_own(sentence: str, figure: int, citations: Sequence[int]) -> bool:
    """Whether a sentence that speaks of its writer leaves no doubt that a figure is the writer's result.

    It does in "we beat X [1] by 9×", and not in "we chose X [1] for a 9× gain". The offsets are in the sentence.
    """
    own = [hit.start() for hit in figure_cue("own").finditer(sentence, 0, figure)]
    later = [offset for offset in citations if own and offset > own[-1]]
    if not later or figure_cue("own_trial").search(sentence):
        return True
    if figure_cue("own_result").search(sentence, own[0], min(later[0], figure)):
        return True
    # The work stands between the writer and the verb, or is only what the result is set against.
    is_compared = figure_cue("set_against").search(sentence, own[-1], later[0])
    return bool(figure_cue("own_sequel").search(sentence, later[0], figure) or (is_compared and later[0] > figure))
