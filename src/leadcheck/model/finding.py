"""What the gate reports."""

from __future__ import annotations

from dataclasses import dataclass, field

from leadcheck.model.claim import Occurrence
from leadcheck.model.vocabulary import Level


@dataclass(frozen=True)
class Finding:
    """Something that the gate has to say about a line."""

    file: str
    line: int
    rule: str
    level: Level
    message: str
    remedy: str = ""
    key: str = ""
    page: int = 0  # this and `label` are those of an `Occurrence`, in a file such as a PDF
    label: str = ""
    # In a chapter, whose lines may be long: the text of the passage, and the offset in it.
    in_passage: tuple[str, int] | None = field(default=None, compare=False, repr=False)

    @classmethod
    def at(cls, place: Occurrence, rule: str, level: Level, message: str, remedy: str = "", key: str = "") -> Finding:
        """A finding on what stands at this place."""
        return cls(place.file, place.line, rule, level, message, remedy, key, place.page, place.label, place.in_passage)

    @property
    def place(self) -> str:
        """Where a person finds it: "refs.bib:7", or "paper.pdf, page 9, [12]" in a file that has no lines."""
        return Occurrence(self.file, self.line, page=self.page, label=self.label).place

    @property
    def with_remedy(self) -> str:
        """The message, followed by what to do about it."""
        return f"{self.message} {self.remedy}".strip()
