"""Gathering the items that speak of one work: an entry with its sub-entries, or the fields under a heading."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby

from leadcheck.biblio.identifiers import names_paper
from leadcheck.model import Field, Locator
from leadcheck.reading.extraction.bibliography import read_record
from leadcheck.reading.extraction.context import add_context, context_of, is_about_one_work, is_work_heading
from leadcheck.reading.extraction.draft import Draft
from leadcheck.reading.extraction.fields import read_entry, read_row
from leadcheck.reading.extraction.labelled import field_parts
from leadcheck.reading.extraction.labels import Meaning, meaning_of
from leadcheck.reading.extraction.phrases import is_capitalised_title, is_sentence
from leadcheck.reading.extraction.prose import read_prose
from leadcheck.reading.extraction.references import starts_with_authors
from leadcheck.reading.item import Item, ItemKind, Part
from leadcheck.reading.paragraphs import split_paragraph
from leadcheck.reading.traced import Style, TracedText
from leadcheck.text.normalise import is_coined

# How a paragraph opens that is an entry. Matches "Name — ", "Name: " and "Name ("; does not match "It is fast. Name: ".
_ENTRY_OPENING = re.compile(r"[^.。]{0,200}?(?:\.\S[^.。]{0,100}?)?(?:—|\s[–|-]\s|[:：\t\n(（,，])")
_LONGEST_ENTRY = 600  # characters before its first identifier; a longer paragraph is prose
_LONGEST_NOTE = 200  # a longer one is the rest of a paragraph
_LONGEST_LABEL = 30
_REPEATABLE = (Meaning.UNKNOWN, Meaning.NOTE, Meaning.IGNORED, Meaning.LINK, Meaning.REPO)


@dataclass(eq=False)
class Unit:
    """Items that a person reads as one, and the works that they cite."""

    items: list[Item]
    drafts: list[Draft] = field(default_factory=list)
    parent: Unit | None = None
    has_units_below: bool = False

    @property
    def item(self) -> Item:
        """The item that the unit starts with."""
        return self.items[0]

    @property
    def texts(self) -> list[TracedText]:
        """The text of each of its items, and of their parts."""
        return [text for item in self.items for text in (item.text, *(part.text for part in item.parts))]


def gather(items: Sequence[Item], heading: Item | None, *, is_reference_list: bool) -> list[Unit]:
    """The units of one section, in order. The heading takes part where it names or identifies the section's work."""
    gatherer = _Gatherer(is_reference_list)
    items = _prepared(items)
    if heading and is_work_heading(heading.text):
        return list(gatherer.with_children(heading, items, None))
    context = context_of(heading.text) if heading and not is_reference_list else None
    units = list(gatherer.siblings(items, None, is_one_work=bool(context and is_about_one_work(context))))
    if context:
        add_context(context, drafts_under_heading(units))
    return units


def drafts_under_heading(units: Sequence[Unit]) -> list[Draft]:
    """The drafts that a heading speaks of. Footnotes and link definitions only happen to stand below it."""
    apart = (ItemKind.NOTE, ItemKind.DEFINITION)
    return [draft for unit in units if unit.item.kind not in apart for draft in unit.drafts]


def _prepared(items: Sequence[Item]) -> list[Item]:
    """The items, with paragraphs that are lists parted, and tables that are one work's fields turned into those."""
    prepared: list[Item] = []
    for header, run in groupby(items, lambda item: [part.label for part in item.parts]):
        own = list(run)
        if len(header) == 2 and _is_table_of_fields(own):
            parts = tuple(Part(row.parts[0].text.text.rstrip(":："), row.parts[1].text) for row in own)
            prepared.append(Item(ItemKind.ENTRY, own[0].start, own[-1].end, parts=parts))
        else:
            prepared += [
                each for item in own for each in (split_paragraph(item) if item.kind is ItemKind.PARAGRAPH else [item])
            ]
    return prepared


def _with_trailing_fields(items: Sequence[Item]) -> Iterator[Item]:
    """The items, where lines such as "Authors: …" that follow an entry on its own level are moved below it."""
    entry: Item | None = None
    for item in items:
        parts = _fields_of(item) if entry else None
        if entry and parts and _is_credit(parts):
            entry.children.append(item)
            continue
        yield from [entry] if entry else []
        is_entry = item.kind in (ItemKind.ENTRY, ItemKind.PARAGRAPH, ItemKind.NOTE) and not _fields_of(item)
        entry = item if is_entry and (item.text.anchors or item.kind is not ItemKind.PARAGRAPH) else None
        yield from [] if entry else [item]
    yield from [entry] if entry else []


def _is_credit(parts: Sequence[Part]) -> bool:
    """Whether fields can only add to a work, and can't be one. A bare link or a title may be the next work."""
    meanings = {meaning_of(part.label) for part in parts}
    if meanings & {Meaning.NAME, Meaning.TITLE, Meaning.PAPER}:
        return False
    return bool(parts[0].label) or not any(part.text.anchors for part in parts)


def _is_table_of_fields(rows: Sequence[Item]) -> bool:
    """Whether the rows are `Title | …`, `Authors | …`, and not a work each."""
    meanings = [meaning_of(row.parts[0].text.text) for row in rows if row.kind is ItemKind.ROW and not row.is_declared]
    known = [meaning for meaning in meanings if meaning is not Meaning.UNKNOWN and len(rows[0].parts[0].text) < 30]
    return 2 * len(set(known)) > len(rows) > 1


class _Fields:
    """The fields of one work so far."""

    def __init__(self, line: TracedText | None = None) -> None:
        self.parts: list[Part] = []
        self.items: list[Item] = []
        self._meanings: set[Meaning] = set()
        self._papers = _paper_ids(line) if line else set()

    def takes(self, parts: Sequence[Part]) -> bool:
        """Whether these parts can be of the same work. A second title or a second paper starts another."""
        meanings = {meaning_of(part.label) for part in parts}.difference(_REPEATABLE)
        papers = {paper for part in parts for paper in _paper_ids(part.text)}
        is_other_paper = any(new.scheme == old.scheme for new in papers - self._papers for old in self._papers)
        is_labelled = all(meaning_of(part.label) in (Meaning.LINK, Meaning.ARXIV, Meaning.DOI) for part in parts)
        is_second_link = is_labelled and bool(self._meanings & {Meaning.TITLE, Meaning.NAME})
        return not (meanings & self._meanings) and (not is_other_paper or is_second_link)

    def is_continued_by(self, parts: Sequence[Part]) -> bool:
        """Whether parts go with the fields before them though no heading says so. Two bare links are two works."""
        is_bare_link = not parts[0].label and bool(parts[0].text.anchors)
        return not is_bare_link or any(part.label or not part.text.anchors for part in self.parts[:1])

    def add(self, item: Item, parts: Sequence[Part]) -> None:
        self.items.append(item)
        self.parts += parts
        self._meanings |= {meaning_of(part.label) for part in parts}
        self._papers |= {paper for part in parts for paper in _paper_ids(part.text)}
        for child in item.children:
            # "Authors:" may have its people as entries below it.
            is_list = len(parts) == 1 and not parts[0].text and meaning_of(parts[0].label) is Meaning.AUTHORS
            if is_list and child is item.children[0]:
                self.parts.append(Part(parts[0].label, TracedText.joined([each.text for each in item.children], ", ")))
            self.add(child, [] if is_list else _fields_of(child) or [Part("", child.text)])


def _paper_ids(text: TracedText) -> set[Locator]:
    return {mark.locator for mark in text.marks if mark.locator and names_paper(mark.locator)}


@lru_cache(maxsize=64)
def _own_fields(item: Item) -> Sequence[Part] | None:
    """An item is asked about several times in a row."""
    return item.parts or field_parts(item.text)


def _fields_of(item: Item) -> Sequence[Part] | None:
    if item.kind not in (ItemKind.ENTRY, ItemKind.PARAGRAPH) or item.is_declared:
        return None
    parts = _own_fields(item)
    # "Papers:" above a list of them is a group, not a field.
    is_group = parts and item.children and not parts[0].text and meaning_of(parts[0].label) is not Meaning.AUTHORS
    return None if is_group and len(item.children) > 1 else parts


class _Gatherer:
    def __init__(self, is_reference_list: bool) -> None:
        self._is_reference_list = is_reference_list

    def siblings(self, items: Sequence[Item], parent: Unit | None, *, is_one_work: bool = False) -> Iterator[Unit]:
        """The units of items on one level. Fields that follow each other are one work's."""
        fields = _Fields()
        line: Item | None = None  # a short paragraph that may name the work of the fields after it
        for item in _with_trailing_fields(items):
            parts = _fields_of(item)
            if parts and fields.takes(parts) and (is_one_work or line or fields.is_continued_by(parts)):
                fields.add(item, parts)
                continue
            is_description = is_one_work and not parts and not item.text.anchors and not item.parts
            if not is_description:
                yield from self._unit_of_fields(line, fields, parent)
                fields, line = _Fields(), None
            if parts:
                fields.add(item, parts)
            elif _may_name_what_follows(item) and not (is_description or self._is_reference_list):
                line = item
            else:
                yield from self.with_children(item, _prepared(item.children), parent)
        yield from self._unit_of_fields(line, fields, parent)

    def _unit_of_fields(self, line: Item | None, fields: _Fields, parent: Unit | None) -> Iterator[Unit]:
        if not fields.items:
            yield from self.with_children(line, [], parent) if line else ()
            return
        whole = fields.items[0].text
        if len(fields.items) == 1 and whole and not fields.items[0].children:
            drafts = read_entry(whole, is_reference=self._is_reference_list)
        else:
            drafts = read_entry(TracedText(), fields.parts)
        if line and (context := context_of(line.text)):
            add_context(context, drafts)
        yield Unit([*fields.items, *filter(None, [line])], drafts, parent)

    def with_children(self, item: Item, children: Sequence[Item], parent: Unit | None) -> Iterator[Unit]:
        """The unit of an item with those of its children that speak of its work, and then the other children's."""
        unit, fields, others = Unit([item], parent=parent), _Fields(item.text), []
        child_fields = [_fields_of(child) for child in children]
        papers = {paper for parts in child_fields for part in parts or () for paper in _paper_ids(part.text)}
        is_group = len({paper.scheme for paper in papers}) < len(papers) and not item.text.anchors
        for child, parts in zip(children, child_fields, strict=True):
            if parts and not is_group and fields.takes(parts):
                fields.add(child, parts)
            else:
                others.append(child)
        unit.drafts = self._read(item, fields.parts)
        if any(draft.locators or draft.has(Field.VENUE) for draft in unit.drafts[:1]) and unit.drafts[0].has(*_NAMING):
            remarks = [child for child in others if self._is_remark(child)]
            for remark in remarks:
                fields.add(remark, [_part_of_remark(remark.text, is_alone=len(remarks) == 1)])
            others = [child for child in others if child not in set(remarks)] if remarks else others
            unit.drafts = self._read(item, fields.parts) if remarks else unit.drafts
        unit.items += fields.items
        below = list(self.siblings(others, unit if item.kind is not ItemKind.HEADING else parent))
        unit.has_units_below = any(each.drafts for each in below)
        if below and not any(draft.locators for draft in unit.drafts) and (context := context_of(item.text)):
            add_context(context, [draft for each in below for draft in each.drafts])
        yield unit
        yield from below

    def _is_remark(self, item: Item) -> bool:
        """Whether an item below an entry says more of that entry's work, and is no work of its own."""
        if item.kind not in (ItemKind.ENTRY, ItemKind.PARAGRAPH) or item.children or item.text.anchors:
            return False
        return not any(draft.has(Field.NAME) and draft.has(Field.VENUE) for draft in read_entry(item.text))

    def _read(self, item: Item, below: Sequence[Part]) -> list[Draft]:
        match item.kind:
            case ItemKind.BROKEN:
                return [Draft.of_unreadable(item.text.text, item.remark)]
            case ItemKind.RECORD:
                return [read_record(item)]
            case ItemKind.ROW:
                return read_row(item.parts)
            case ItemKind.PARAGRAPH if not (self._is_reference_list or below or _is_entry(item.text)):
                return read_prose(item.text)
        is_reference = self._is_reference_list or item.kind is ItemKind.NOTE
        line = _without_number(item.text) if item.kind is ItemKind.HEADING else item.text
        drafts = read_entry(line, below, is_reference=is_reference)
        for draft in drafts:
            if any(len(note) > _LONGEST_NOTE for note in draft.notes):
                draft.demote_notes(keep=0)
        return drafts


_NAMING = (Field.NAME, Field.TITLE, Field.ARXIV, Field.DOI)


def _part_of_remark(text: TracedText, *, is_alone: bool) -> Part:
    """One line below an entry may be its title, and several describe it. Bold words before a colon are a label."""
    label, colon, _ = text.text[:_LONGEST_LABEL].partition(": ")
    is_bold = any(mark.style is Style.BOLD and not mark.start and mark.end <= len(label) + 1 for mark in text.marks)
    if colon and is_bold and not is_coined(label) and not is_capitalised_title(text.text):
        return Part(label, text[len(label) + len(colon) :])
    return Part("" if is_alone or text.marks or text.text.istitle() else "description", text)


def _without_number(heading: TracedText) -> TracedText:
    number = re.match(r"\d{1,3}(?:\.\d{1,3})*[.、)]?\s+", heading.text)
    return heading[number.end() :] if number else heading


def _is_entry(text: TracedText) -> bool:
    """Whether a paragraph opens as an entry does, so that its first words may name its work."""
    before = text.text[: text.anchors[0].start] if text.anchors else text.text
    if len(before) > _LONGEST_ENTRY and not starts_with_authors(before[:300]):
        return False
    opening = _ENTRY_OPENING.match(before)
    is_several_sentences = bool(re.search(r"[a-z]{3}\. [A-Z]|。\S", before)) and is_sentence(before)
    is_named = not before or not opening or not is_sentence(opening[0])
    return starts_with_authors(before[:300]) or (is_named and not is_several_sentences)


def _may_name_what_follows(item: Item) -> bool:
    text = item.text.text
    is_short = (
        item.kind is ItemKind.PARAGRAPH and len(text) < 200 and "\n" not in text and not text.endswith((".", "。"))
    )
    return is_short and not (item.text.anchors or item.children or is_sentence(text))
