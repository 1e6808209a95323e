"""What the gate reports."""

from __future__ import annotations

from dataclasses import dataclass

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

    @property
    def with_remedy(self) -> str:
        """The message, followed by what to do about it."""
        return f"{self.message} {self.remedy}".strip()
