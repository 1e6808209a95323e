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
    ROUNDED = "rounded"  # the work has a like figure that rounds to it
    UNSURE = "unsure"  # the work has the number, but nothing there tells that it is of the same thing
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
    lookup: int = 0  # of a figure that was not found: the version of the look-up that missed it
    readme: str = ""  # of an absent figure: the repo whose README lacks it too

    ENUM_FIELDS: ClassVar = {"outcome": FigureOutcome}


class QuotationOutcome(StrEnum):
    """What came of looking for a quotation in a work."""

    FOUND = "found"
    ABSENT = "absent"
    TRANSLATED = "translated"  # the words are in another language than the work
    UNREAD = "unread"  # the work's whole text could not be had


@dataclass(frozen=True)
class Quotation(Value):
    """Whether some words that a chapter quotes from the work stand in it."""

    words: str  # as the chapter has them
    outcome: QuotationOutcome | str  # a word that the enum lacks is kept as it was read
    where: str = ""  # the text that was searched, or why none could be
    passage: str = ""  # the work's nearest words; or, if they are found, those around a "not" that they leave out
    section: str = ""  # of the quotation, or of the nearest words
    page: int = 0
    is_preprint: bool = False  # the text stood in for the published version, whose wording may differ

    ENUM_FIELDS: ClassVar = {"outcome": QuotationOutcome}
