"""The signs that a sentence is reduced to, and the attributions that are read from them."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import NamedTuple

from leadcheck.chapters.attributions.work_details import Detail
from leadcheck.ledger.status import LeadStatus

# A marker, an address, a word, or a mark that shapes a sentence. Matches "[3, 4]" and "("; does not match " ".
PIECE = re.compile(
    r"(?P<marker>\[[^\[\]]{1,200}\]|【[^【】]{1,40}】)|https?://[^\s)]+|[A-Za-z\d]+(?:[-./][A-Za-z\d]+)*|\w|[(),;:|、]"
)


@dataclass(frozen=True)
class Attribution:
    """The details that a text gives to a work, or to one of several."""

    details: tuple[Detail, ...]  # with their offsets in the passage
    works: tuple[LeadStatus, ...]
    name: str = ""  # what the text calls the work, if it does not also cite it
    is_guess: bool = False  # it is only inferred that the details are this work's
    is_bare: bool = False  # a number alone in brackets, which need be no year


class Sign(NamedTuple):
    """A stretch of a sentence, and the letter that stands for it in the sentence's shape.

    W: a work's name, with its citation if one follows. C: a citation alone. P, Y, V: a person, a year, a venue.
    K: "proposed". M: "developed". R: "show". N: "paper". g: a small word. x: any other word.
    """

    letter: str
    start: int
    end: int
    detail: Detail | None = None
    works: tuple[LeadStatus, ...] = ()  # none, if any that is cited here is not verified
    name: str = ""  # of a work that is not cited here
