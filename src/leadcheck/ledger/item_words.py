"""The words of the items that a file's leads were read from, in the form that a decision keeps."""

from __future__ import annotations

import re
from dataclasses import replace
from functools import cached_property

from leadcheck.ledger.entry import Decision
from leadcheck.model import Lead, LeadFile, digest
from leadcheck.reading import READER
from leadcheck.text.normalise import collapse_spaces

_LONGEST_LINE_KEPT = 1000  # characters; a longer line, such as a whole JSON file, is kept as its digest
# The bullet or number that opens a list's entry. Matches "- ", "12. " and "[3] "; does not match "2024. " or "-1".
_LIST_MARK = re.compile(r"^(?:[-*+•·] |\d{1,3}[.)] |\d{1,3}、 ?|[\[(]\d{1,3}[\])] )")


class ItemWords:
    """A lead file's lines, without the spacing, bullets and list numbers that change when an item is moved."""

    def __init__(self, file: LeadFile) -> None:
        self.file = file

    @cached_property
    def lines(self) -> dict[int, str]:
        """Each line that is not empty, by its number."""
        lines = enumerate(map(collapse_spaces, self.file.text.split("\n")), 1)
        return {number: _LIST_MARK.sub("", line) for number, line in lines if line}

    @cached_property
    def kept_lines(self) -> dict[int, str]:
        """Each line as a decision keeps it."""
        return {number: digest(line) if len(line) > _LONGEST_LINE_KEPT else line for number, line in self.lines.items()}

    def numbers_of(self, lead: Lead) -> list[int]:
        """The numbers of all lines that spell part of the lead."""
        return sorted({number for place in lead.occurrences for number in place.lines if number in self.lines})

    def of(self, lead: Lead) -> tuple[str, ...]:
        """The words of each item that gives the lead, as its lines joined by line breaks."""
        kept = self.kept_lines
        items = {"\n".join(kept[number] for number in place.lines if number in kept) for place in lead.occurrences}
        return tuple(sorted(items - {""}))

    def bind(self, decision: Decision, lead: Lead) -> Decision:
        """The decision, bound to the words that the lead has in this file."""
        return replace(decision, words=self.of(lead), reader=READER)
