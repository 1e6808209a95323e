"""Joining `[1]` and its like to the entry that it points at, so that the name beside it is held to that work."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence

from leadcheck.biblio.identifiers import paper_ids
from leadcheck.model import Field, Mention
from leadcheck.reading.extraction.draft import Draft
from leadcheck.reading.extraction.prose import Citation, citations_in, give_names
from leadcheck.reading.gathering import Unit
from leadcheck.reading.item import ItemKind
from leadcheck.text.normalise import spelling_key

_MOST_MENTIONS = 20  # of one work; a text that calls it by more names has been misread


class Sources:
    """The entries that markers can point at, by their label."""

    def __init__(self, units: Sequence[Unit]) -> None:
        self._by_label: dict[str, list[Unit]] = defaultdict(list)
        for unit in sorted(units, key=lambda unit: unit.item.start):
            self._by_label[unit.item.label].append(unit)

    def __bool__(self) -> bool:
        return bool(self._by_label)

    def find(self, label: str, offset: int) -> Unit | None:
        """The next entry with this label, or else the last. A file may hold several answers, each with its own list."""
        units = self._by_label.get(label)
        if not units:
            return None
        return units[min(bisect_left(units, offset, key=lambda unit: unit.item.start), len(units) - 1)]


def labels_in(unit: Unit) -> list[str]:
    """The labels that a unit's markers point at."""
    return [label for text in unit.texts for mark in text.marks for label in mark.labels]


def join_markers(unit: Unit, sources: Sources) -> None:
    """Adds what a unit says beside each of its markers to the draft of the work that the marker points at."""
    for citation in _citations(unit):
        entries = [sources.find(label, unit.item.start) for label in dict.fromkeys(citation.labels)]
        works = [entry.drafts[0] for entry in entries if entry and entry.drafts and entry is not unit]
        names = [*(name.text for name in citation.names), *citation.said.values(Field.NAME)]
        is_own_name = any(_is_called(work, name) for work in works for name in names)
        if len(works) == 1 and len(works[0].cited_as) < _MOST_MENTIONS:
            if works[0].has_paper_id or works[0].has(Field.TITLE):
                works[0].absorb(citation.said, as_guess=True)
            give_names(works[0], [] if is_own_name else citation.names)
        elif names and not is_own_name and all(work.has_paper_id for work in works):
            _hold_to_one_of(works, names, citation)


def _citations(unit: Unit) -> Iterator[Citation]:
    if unit.item.kind is ItemKind.ROW and unit.drafts and not unit.drafts[0].locators:
        # The row's cells have been read as what they are, and all are about the work that it cites.
        cited = [mark for part in unit.item.parts for mark in part.text.marks if mark.labels]
        yield Citation(0, 0, cited, unit.drafts[0])
        return
    for text in unit.texts:
        if any(mark.labels for mark in text.marks):
            yield from (citation for citation in citations_in(text) if citation.labels)


def _is_called(work: Draft, name: str) -> bool:
    own = (*work.values(Field.NAME), *work.values(Field.TITLE))
    return any(spelling_key(each.partition(":")[0]) == spelling_key(name) for each in own)


def _hold_to_one_of(works: list[Draft], names: list[str], citation: Citation) -> None:
    """In "Name [1,3]" the name must be that of one of the works. The first answers for it."""
    others = (paper_ids(work.locators)[0] for work in works[1:10])
    if works and len(works[0].cited_as) < _MOST_MENTIONS:
        works[0].cited_as.append(Mention(tuple(names), tuple(f"{each.scheme}:{each.value}" for each in others)))
        works[0].mark_names(citation.names)
