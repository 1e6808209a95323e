"""Output formats. Each is a module with `render(report)`, imported when it is asked for."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from pathlib import Path

from leadcheck.ledger.status import LedgerStatus
from leadcheck.model import Finding, Level
from leadcheck.model.chapter_counts import ChapterCounts
from leadcheck.operations.gate import has_passed
from leadcheck.operations.notes import notes_on
from leadcheck.report.accounting import Account, counts_in_words

FORMATS = {
    "json": "as_json",
    "github": "github",
    "sarif": "sarif",
    "junit": "junit",
    "markdown": "markdown",
    "html": "html",
}


@dataclass(frozen=True)
class Report:
    """What every format is rendered from: the leads' verdicts and the gate's findings."""

    root: Path
    status: LedgerStatus
    findings: Sequence[Finding]
    with_leads: bool = True
    with_gate: bool = False
    account: Account | None = None  # without it, only the lead files themselves are accounted for
    has_ledger: bool = True  # False after `check`, whose report speaks of no gate and names no key of a ledger
    counts: ChapterCounts | None = None  # of the chapters, if the run had any

    @property
    def read(self) -> Account:
        """How much was read, and how much was passed over."""
        return self.account or Account({file.label: file.tally for file in self.status.files})

    @property
    def extent(self) -> list[str]:
        """A sentence on how much of the chapters was checked, if there are any, and one on what was read."""
        return [*([counts_in_words(self.counts)] if self.counts else []), self.read.sentence()]

    @cached_property
    def notes(self) -> list[Finding]:
        """What an author may want to know of the bibliography, such as a preprint that has been published."""
        return notes_on(self.status)

    @property
    def annotations(self) -> list[Finding]:
        """The findings to show at their lines in CI: all but those of a chapter that were waived."""
        return [finding for finding in self.findings if finding.level != Level.NOTE or finding.key]

    @property
    def passed(self) -> bool:
        """Whether the gate passes."""
        return has_passed(self.findings)

    def has_lines(self, label: str) -> bool:
        """Whether a file's line numbers are its own, and not those of a text that was drawn from a PDF or the like."""
        return label not in self._converted

    def text_of(self, finding: Finding) -> str:
        """A finding's message and remedy, after its page and label where it has them, since no line can show those."""
        return f"{finding.place}: {finding.with_remedy}" if finding.page or finding.label else finding.with_remedy

    @cached_property
    def _converted(self) -> set[str]:
        return {file.label for file in self.status.files if file.is_converted}

    def in_repository(self, label: str) -> str:
        """A file's path from the top of the git checkout, as CI wants it. The root may be a folder within that."""
        top = next((folder for folder in (self.root, *self.root.parents) if (folder / ".git").exists()), self.root)
        return Path(os.path.relpath(self.root / label, top)).as_posix()


def render(name: str, report: Report) -> str:
    """The report in one of the `FORMATS`."""
    text: str = import_module(f"{__name__}.{FORMATS[name]}").render(report)
    return text
