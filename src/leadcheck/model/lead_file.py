"""A lead file as it was read."""

from __future__ import annotations

from dataclasses import dataclass, field

from leadcheck.model.claim import Lead


@dataclass(frozen=True)
class Caution:
    """A misuse of real sources, or a misconception, that a lead file warns about."""

    text: str
    subjects: tuple[str, ...]
    file: str
    line: int
    belief: str = ""  # of a misconception: the words that state it, without its label and its correction


@dataclass(frozen=True)
class Tally:
    """How much of a file was read."""

    items: int = 0
    passed_over: tuple[tuple[str, int], ...] = ()  # how many items gave no lead, by what they were read as
    unreadable: str = ""  # why none of the file could be read


@dataclass(frozen=True)
class LeadFile:
    """One file as read: its leads, and what became of every other line."""

    label: str
    sha256: str = ""
    leads: tuple[Lead, ...] = ()
    fates: dict[int, str] = field(default_factory=dict)
    topics: tuple[str, ...] = ()
    years: tuple[int, int] | None = None
    cautions: tuple[Caution, ...] = ()
    warnings: tuple[str, ...] = ()
    text: str = field(default="", repr=False)  # with "\n" for each line end, and accents composed
    tally: Tally = Tally()
    is_converted: bool = False  # `text` was drawn from a PDF or the like, so `fix` can't edit the file
