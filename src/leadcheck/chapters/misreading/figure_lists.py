"""Figures that stand in a list, as in "29×, 29× and 3× over A, B and C", and the member that goes with each."""

from __future__ import annotations

from dataclasses import dataclass

from leadcheck.chapters.misreading.terms import Sentence
from leadcheck.text.patterns import lazy

# In the letters of `Role`. Matches all of "F,F,&F" and "n&F"; does not match "n,F", whose number may be a year.
_FIGURES = lazy(r"(?:[Fn],)*[Fn],?&F(?:&F)*|F(?:,F){2,}|F")
# A list of names or of quantities. Matches "XX,X,&X" and "Q&wQ"; does not match "X,X".
_MEMBERS = lazy(r"(?:[wXn]{0,3}[XQ]n?,)*[wXn]{0,3}[XQ]n?(?:,?&[wXnQ]{0,3}[XQ]n?)+")
# Matches ",&"; does not match "w".
_BETWEEN = lazy(r"[,&]+")


@dataclass(frozen=True)
class Slot:
    """A figure's place among the terms of its sentence."""

    start: int  # of its list, which may hold it alone
    end: int
    place: int = 0  # in the list
    count: int = 1

    def pick(self, members: list[range], sentence: Sentence) -> list[range]:
        """The member of a parallel list that goes with the figure, or all of them if that is not plain."""
        lengths = [len(_BETWEEN.split(each)) for each in _MEMBERS.findall(sentence.shape)]
        is_parallel = len(members) == self.count > 1 and lengths.count(self.count) <= 1
        return [members[self.place]] if is_parallel else members


def slots_in(sentence: Sentence) -> dict[int, Slot]:
    """The slot of each figure of a sentence, by the number of its term."""
    slots: dict[int, Slot] = {}
    for hit in _FIGURES.finditer(sentence.shape):
        figures = [index for index in range(*hit.span()) if sentence.shape[index] in "Fn"]
        slots |= {index: Slot(*hit.span(), place, len(figures)) for place, index in enumerate(figures)}
    return slots


def members_of(sentence: Sentence, start: int, end: int) -> list[range]:
    """The parts of a run of terms, between its commas and its "and"."""
    members = []
    for between in _BETWEEN.finditer(sentence.shape, start, end):
        members.append(range(start, between.start()))
        start = between.end()
    return [member for member in (*members, range(start, end)) if member]
