"""Whose figure a sentence gives: a source's, the writer's own, or nobody's."""

from __future__ import annotations

from enum import Enum, auto

from leadcheck.chapters.quantities import figure_cue
from leadcheck.text.patterns import lazy

# Matches ", " and ";"; does not match the comma of "1,200".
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
