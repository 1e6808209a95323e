"""What a lead's evidence was read from: the author's own PDF, which stays on this machine, or a source's text."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass
from pathlib import Path

from leadcheck.ledger.location import LOCAL_FOLDER
from leadcheck.model import Value
from leadcheck.workspace.files import read_bytes

ATTACHED_FOLDER = f"{LOCAL_FOLDER}/attached"
_DIGITS_SHOWN = 12


@dataclass(frozen=True)
class Attachment(Value):
    """A PDF that a person gave as the text of a work."""

    sha256: str
    title: str  # the work's, which stands at the head of the PDF
    who: str = ""
    when: str = ""

    def describe(self) -> str:
        """The attachment in a few words."""
        return f"sha256 {self.sha256[:_DIGITS_SHOWN]}, attached by {self.who} on {self.when.partition('T')[0]}"

    def path_in(self, root: Path) -> Path:
        """Where a project keeps its copy. A ledger line is not trusted to name a path."""
        return root / ATTACHED_FOLDER / f"{''.join(filter(str.isalnum, self.sha256))}.pdf"

    def read(self, root: Path) -> bytes | None:
        """The PDF, or None if this machine has no whole copy of it."""
        path = self.path_in(root)
        data = read_bytes(path, str(path)) if path.is_file() else b""
        return data if hashlib.sha256(data).hexdigest() == self.sha256 else None


@dataclass(frozen=True)
class Searched(Value):
    """In what an entry's figures and quotations were looked for, and for whom."""

    source: str = ""  # the work's identifier with any pinned version, or the hash of the attached PDF
    chapters: tuple[str, ...] = ()  # that need them; none where an earlier release did not say
