"""Where the leads of one file are written down, with what became of every other line."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from leadcheck import limits
from leadcheck.biblio.identifiers import names_paper, spot
from leadcheck.errors import LeadcheckError
from leadcheck.model import Caution, Claim, Lead, LeadFile, Occurrence, SpanRole, Tally
from leadcheck.reading.extraction.draft import Draft
from leadcheck.reading.features import with_parents
from leadcheck.reading.item import Item, ItemKind
from leadcheck.reading.records import BIBITEM
from leadcheck.reading.role import Fault
from leadcheck.reading.variants import without_variants

NO_LEAD = "no lead"
# What is counted as passed over. Fences and headers are only layout.
_HIDING = ("code", "comment", "switched off", "body text", "uncited reference")


class LeadCollector:
    """Collects the leads of one file. The same claim in two places becomes one lead."""

    def __init__(self, label: str, text: str, *, is_converted: bool = False, page_starts: Sequence[int] = ()) -> None:
        self.label = label
        self.topics: list[str] = []
        self.years: tuple[int, int] | None = None
        self.cautions: list[Caution] = []
        self._text = text
        self._is_converted = is_converted
        self._page_starts = page_starts
        self._line_starts = [0, *(end.end() for end in re.finditer("\n", text))]
        self._leads: list[Lead] = []  # one for each place
        self._keys: set[str] = set()
        self._fates: dict[int, str] = {}
        self._skipped: list[Item] = []
        self._warnings: list[str] = []
        self._lead_items: set[Item] = set()
        self._item_fates: dict[Item, str] = {}
        self._items_read = 0
        self._passed_over: Counter[str] = Counter()

    def line_at(self, offset: int) -> int:
        """The number, from 1, of the line that holds this offset."""
        return bisect_right(self._line_starts, offset)

    def _lines_of(self, start: int, end: int) -> range:
        return range(self.line_at(start), self.line_at(max(start, end - 1)) + 1)

    def add(self, draft: Draft, claim: Claim, items: Sequence[Item], section: str) -> str:
        """Adds the lead that these items give, and returns its key. `claim` is the draft's."""
        if max(len(claim.name), len(claim.title)) > limits.NAME_CHARACTERS:
            cause = f"the name is over {limits.NAME_CHARACTERS} characters long"
            claim = Draft.of_unreadable(claim.label, cause).claim()
        line, lines = self._place_of(draft, items)
        if claim.unreadable:
            self.warn_at(self._line_starts[line - 1], claim.unreadable)
        occurrence = Occurrence(self.label, line, section, tuple(sorted(lines)), tuple(sorted(set(draft.spans))))
        if self._is_converted:
            page = bisect_right(self._page_starts, items[0].start)
            occurrence = replace(occurrence, page=page, label=items[0].label)
        has_key = items[0].kind is ItemKind.RECORD or items[0].record_type == BIBITEM
        cite_keys = (items[0].label,) if has_key and items[0].label else ()
        notes = ("; ".join(draft.notes),) if draft.notes else ()
        lead = Lead(claim, (occurrence,), notes, cite_keys, tuple(dict.fromkeys(draft.all_unchecked)))
        self._leads.append(lead)
        self._keys.add(lead.key)
        self._fates |= dict.fromkeys(lines, "lead")
        self._lead_items.add(items[0])
        if len(self._keys) > limits.LEADS_A_RUN:
            raise LeadcheckError(f"{self.label}:{line}: over the limit of {limits.LEADS_A_RUN:,} leads a run")
        return lead.key

    def add_fault(self, fault: Fault) -> None:
        """Adds what a LaTeX file asks for in vain: as a lead that can't be read, or else as a warning."""
        if not fault.is_fatal:
            self.warn_at(fault.offset, fault.cause)
            return
        draft = Draft.of_unreadable(fault.written, fault.cause)
        self.add(draft, draft.claim(), [Item(ItemKind.BROKEN, fault.offset, fault.offset)], "")
        self._items_read += 1

    def _place_of(self, draft: Draft, items: Sequence[Item]) -> tuple[int, set[int]]:
        """The line on which a lead is reported, and every line that spells part of it."""
        first = items[0]
        lines = {line for span in draft.spans for line in self._lines_of(span.start, span.end)}
        if first.kind is ItemKind.PARAGRAPH and not draft.strict:
            # A paragraph may cite many works, so each is reported where its identifier stands.
            own = [span for span in draft.spans if first.start <= span.start < first.end]
            start = min(own, key=lambda span: (span.role is not SpanRole.LOCATOR, span.start), default=first).start
            return self.line_at(start), lines | {self.line_at(start)}
        return self.line_at(first.start), lines.union(*(self._lines_of(item.start, item.end) for item in items))

    def mark(self, item: Item, fate: str) -> None:
        """Notes what an item that is no lead was read as."""
        self._item_fates.setdefault(item, fate)
        for line in self._lines_of(item.start, item.end):
            self._fates.setdefault(line, fate)

    def count(self, items: Sequence[Item], fate: str) -> None:
        """Counts items that were read as one. If they gave no lead they are passed over, as `fate` if given."""
        first = items[0]
        if first.kind is ItemKind.DEFINITION and first not in self._lead_items:
            self.mark(first, "link definition")
            return
        self._items_read += 1
        if first not in self._lead_items:
            has_link = bool(first.text.anchors) or any(part.text.anchors for part in first.parts)
            for item in items:
                self.mark(item, fate or ("link not checked" if has_link else NO_LEAD))
            self._passed_over[self._item_fates[first]] += 1

    def skip(self, item: Item) -> None:
        """Notes a stretch that holds no leads. A paper's identifier in code is pointed out, since it goes unchecked."""
        self._skipped.append(item)
        if item.remark in _HIDING:
            self._items_read += 1
            self._passed_over[item.remark] += 1
        hits = spot(self._text[item.start : item.end]) if item.remark == "code" else ()
        if paper := next((hit for hit in hits if names_paper(hit.locator)), None):
            self.warn_at(item.start + paper.start, f"{paper.locator.value} stands in code, and is not checked")

    def warn(self, line: int, message: str) -> None:
        """Adds a warning about a line, or with 0 about the whole file."""
        self._warnings.append(f"{self.label}{f':{line}' if line else ''}: {message}")

    def warn_at(self, offset: int, message: str) -> None:
        """Adds a warning about the line that holds this offset, or in a file that has pages about its page."""
        if self._page_starts:
            self.warn(0, f"page {bisect_right(self._page_starts, offset)}: {message}")
        else:
            self.warn(self.line_at(offset), message)

    def finish(self, sha256: str, *, may_lack_leads: bool = False) -> LeadFile:
        """The file as it was read. One of a document's many files may well have no lead."""
        for item in self._skipped:
            self.mark(item, item.remark)
        copies: dict[str, list[Lead]] = {}
        for lead in without_variants(self._leads, self._text):
            copies.setdefault(lead.key, []).append(lead)
        leads = sorted(map(_merged, copies.values()), key=lambda lead: lead.occurrences[0].line)
        lines = enumerate(self._text.split("\n"), 1)
        fates = {number: self._fates.get(number, NO_LEAD) for number, line in lines if line.strip()}
        if not leads and not may_lack_leads:
            self.warn(0, "no lead found" if fates else "the file is empty")
        return LeadFile(
            self.label, sha256, with_parents(leads), fates, tuple(self.topics), self.years, tuple(self.cautions),
            tuple(self._warnings), self._text, Tally(self._items_read, tuple(self._passed_over.most_common())),
            self._is_converted,
        )  # fmt: skip


def _merged(copies: list[Lead]) -> Lead:
    if len(copies) == 1:
        return copies[0]
    return replace(
        copies[0],
        occurrences=tuple(
            sorted({each: None for lead in copies for each in lead.occurrences}, key=lambda each: each.line)
        ),
        notes=tuple({each: None for lead in copies for each in lead.notes}),
        cite_keys=tuple({each: None for lead in copies for each in lead.cite_keys}),
        unchecked=tuple({each: None for lead in copies for each in lead.unchecked}),
    )
