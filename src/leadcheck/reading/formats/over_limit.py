"""How the reader of a text format, which does not know its file's name, refuses the file."""

from __future__ import annotations

from leadcheck.errors import LeadcheckError
from leadcheck.reading.item import TooDeep


class OverLimit(TooDeep):
    """At this offset, a file's structure is over a limit other than that on its depth."""

    def __init__(self, offset: int, cause: str) -> None:
        super().__init__(offset)
        self.cause = cause

    def in_file(self, label: str, text: str) -> LeadcheckError:
        """The error to show for the file that has this text."""
        line = text.count("\n", 0, self.offset) + 1
        return LeadcheckError(f"{label}:{line}: {self.cause}")
