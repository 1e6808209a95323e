"""What a rule has to say of a place in a chapter."""

from __future__ import annotations

from dataclasses import dataclass

from leadcheck.model import Occurrence


@dataclass(frozen=True)
class Hit:
    """A rule that applies at a place, before the settings and waivers give it a level."""

    rule: str
    place: Occurrence | None  # None: it is about the whole chapter
    message: str
    is_guess: bool = False  # a firm rule, applied here on an inference
    remedy: str = ""  # where the rule's own does not fit
