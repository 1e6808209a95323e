"""What the ledger keeps of a work's own text: where the figures and quotations that chapters credit to it stand."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar

from leadcheck.model import Value


class FigureOutcome(StrEnum):
    """What came of looking for a figure in a work."""

    FOUND = "found"
    ABSENT = "absent"
    README = "readme"  # only the README of the work's repo has it
    UNREAD = "unread"  # the work's text could not be had


@dataclass(frozen=True)
class Figure(Value):
    """Whether a figure that a chapter credits to the work stands in it."""

    figure: str
    outcome: FigureOutcome | str  # a word that the enum lacks is kept as it was read
    where: str = ""
    passage: str = ""
    uses: tuple[str, ...] = ()  # the words around each use, with the figure in ⟦ ⟧; a last "…" stands for more

    ENUM_FIELDS: ClassVar = {"outcome": FigureOutcome}
