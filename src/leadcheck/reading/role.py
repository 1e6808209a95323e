"""What a file's place in a LaTeX document adds to its own bytes."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from leadcheck.model import digest


class Fault(NamedTuple):
    """Something that a file asks for and that can't be had, such as the entry for a key that it cites."""

    offset: int
    written: str  # what asks for it
    cause: str
    is_fatal: bool = True  # references may go unchecked, so it counts as a lead that can't be read


@dataclass(frozen=True)
class Role:
    """How a file of a document is read. A file that stands alone has no role."""

    format: str
    cited: frozenset[str] | None = None  # the keys that a bibliography is held to; None for all
    shared: str = ""  # what it draws on in the document's other files: BibTeX's strings, or LaTeX's definitions
    faults: tuple[Fault, ...] = ()

    @property
    def fingerprint(self) -> str:
        """A hash that changes whenever the same bytes may give other leads."""
        return digest([self.format, self.cited is None, sorted(self.cited or ()), self.shared, self.faults])
