"""A lead's correction as the lines to put in place of its own, for a text that is no file."""

from __future__ import annotations

from typing import NamedTuple

from leadcheck.ledger.status import LeadStatus
from leadcheck.model import LeadFile
from leadcheck.operations.fix import correct
from leadcheck.workspace.files import Decoded


class CorrectedLine(NamedTuple):
    """One or more whole lines of a text, as they are and as they should be."""

    line: int
    old: str
    new: str


def corrected_lines(file: LeadFile, item: LeadStatus) -> list[CorrectedLine]:
    """The lines that `fix` would change for one lead. There are none if it has no correction, or no safe one."""
    lead, result = item.lead, item.result
    if not result.correction or file.is_converted:
        return []
    patch = correct(file, Decoded(file.text), {lead: result.correction}, {lead: result.published or result.record})
    old, new = file.text.split("\n"), patch.text.split("\n")
    if len(old) == len(new):
        pairs = enumerate(zip(old, new, strict=True), 1)
        return [CorrectedLine(number, before, after) for number, (before, after) in pairs if before != after]
    start = _lines_in_common(old, new)
    end = _lines_in_common(old[start:][::-1], new[start:][::-1])
    if start and start + end == len(old):  # lines were only added, so the line before them shows where
        start -= 1
    return [CorrectedLine(start + 1, "\n".join(old[start : len(old) - end]), "\n".join(new[start : len(new) - end]))]


def _lines_in_common(old: list[str], new: list[str]) -> int:
    """How many lines two texts share at their start."""
    differing = (number for number, (before, after) in enumerate(zip(old, new, strict=False)) if before != after)
    return next(differing, min(len(old), len(new)))
