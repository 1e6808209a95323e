"""The fields of one work, collected from items such as "Title: …" and "Authors: …"."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from leadcheck.biblio.identifiers import names_paper
from leadcheck.model import Locator
from leadcheck.reading.extraction.labelled import field_parts
from leadcheck.reading.extraction.labels import Meaning, meaning_of
from leadcheck.reading.item import Item, ItemKind, Part
from leadcheck.reading.traced import TracedText

_REPEATABLE = (Meaning.UNKNOWN, Meaning.NOTE, Meaning.IGNORED, Meaning.LINK, Meaning.REPO)


class WorkFields:
    """The fields of one work so far."""

    def __init__(self, line: TracedText | None = None) -> None:
        self.parts: list[Part] = []
        self.items: list[Item] = []
        self._meanings: set[Meaning] = set()
        self._papers = paper_ids(line) if line else set()

    def takes(self, parts: Sequence[Part]) -> bool:
        """Whether these parts can be of the same work. A second title or a second paper starts another."""
        meanings = {meaning_of(part.label) for part in parts}.difference(_REPEATABLE)
        papers = {paper for part in parts for paper in paper_ids(part.text)}
        is_other_paper = any(new.scheme == old.scheme for new in papers - self._papers for old in self._papers)
        is_labelled = all(meaning_of(part.label) in (Meaning.LINK, Meaning.ARXIV, Meaning.DOI) for part in parts)
        is_second_link = is_labelled and bool(self._meanings & {Meaning.TITLE, Meaning.NAME})
        return not (meanings & self._meanings) and (not is_other_paper or is_second_link)

    def is_continued_by(self, parts: Sequence[Part]) -> bool:
        """Whether parts go with the fields before them though no heading says so. Two bare links are two works."""
        is_bare_link = not parts[0].label and bool(parts[0].text.anchors)
        return not is_bare_link or any(part.label or not part.text.anchors for part in self.parts[:1])

    def add(self, item: Item, parts: Sequence[Part]) -> None:
        """Adds the parts of an item, and those of every item below it."""
        self.items.append(item)
        self.parts += parts
        self._meanings |= {meaning_of(part.label) for part in parts}
        self._papers |= {paper for part in parts for paper in paper_ids(part.text)}
        for child in item.children:
            # "Authors:" may have its people as entries below it.
            is_list = len(parts) == 1 and not parts[0].text and meaning_of(parts[0].label) is Meaning.AUTHORS
            if is_list and child is item.children[0]:
                self.parts.append(Part(parts[0].label, TracedText.joined([each.text for each in item.children], ", ")))
            self.add(child, [] if is_list else fields_of(child) or [Part("", child.text)])


def paper_ids(text: TracedText) -> set[Locator]:
    """The identifiers in a text that are of papers."""
    return {mark.locator for mark in text.marks if mark.locator and names_paper(mark.locator)}


def fields_of(item: Item) -> Sequence[Part] | None:
    """The parts of an item that only gives fields of a work; else None."""
    if item.kind not in (ItemKind.ENTRY, ItemKind.PARAGRAPH) or item.is_declared:
        return None
    parts = _own_fields(item)
    # "Papers:" above a list of them is a group, not a field.
    is_group = parts and item.children and not parts[0].text and meaning_of(parts[0].label) is not Meaning.AUTHORS
    return None if is_group and len(item.children) > 1 else parts


@lru_cache(maxsize=64)
def _own_fields(item: Item) -> Sequence[Part] | None:
    """An item is asked about several times in a row."""
    return item.parts or field_parts(item.text)
