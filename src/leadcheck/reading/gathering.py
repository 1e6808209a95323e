"""Gathering the items that speak of one work: an entry with its sub-entries, or the fields under a heading."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from leadcheck.model import Field
from leadcheck.reading.doubts import with_doubts
from leadcheck.reading.extraction.bibliography import read_record
from leadcheck.reading.extraction.context import add_context, context_of, is_about_one_work, is_work_heading
from leadcheck.reading.extraction.draft import Draft
from leadcheck.reading.extraction.fields import read_entry, read_row
from leadcheck.reading.extraction.labels import Meaning, meaning_of
from leadcheck.reading.extraction.phrases import is_capitalised_title, is_sentence
from leadcheck.reading.extraction.prose import read_prose
from leadcheck.reading.extraction.references import fill_in_repeats, starts_with_authors
from leadcheck.reading.item import Item, ItemKind, Part
from leadcheck.reading.paragraphs import split_paragraph
from leadcheck.reading.traced import Style, TracedText
from leadcheck.reading.work_fields import WorkFields, fields_of, paper_ids
from leadcheck.text.normalise import is_coined
from leadcheck.text.patterns import lazy

# How a paragraph opens that is an entry. Matches "Name — ", "Name: " and "Name ("; does not match "It is fast. Name: ".
_ENTRY_OPENING = lazy(r"[^.。]{0,200}?(?:\.\S[^.。]{0,100}?)?(?:—|\s[–|-]\s|[:：\t\n(（,，])")
_LONGEST_ENTRY = 600  # characters before its first identifier; a longer paragraph is prose
_LONGEST_NOTE = 200  # a longer one is the rest of a paragraph
_LONGEST_LABEL = 30
# The number that opens a heading. Matches "2.1 Zeta" and "3) Zeta"; does not match "3D Zeta".
_SECTION_NUMBER = lazy(r"\d{1,3}(?:\.\d{1,3})*[.、)]?\s+")
# Where one sentence ends and another starts. Matches "is fast. It"; does not match "Doe et al. Zeta".
_SENTENCE_JOINT = lazy(r"[a-z]{3}\. [A-Z]|。\S")
_AUTHORS_REACH = 300  # characters that show whether a text opens with authors
_LONGEST_NAMING_LINE = 200  # characters of a line that names the work of the fields below it
_NAMING = (Field.NAME, Field.TITLE, Field.ARXIV, Field.DOI)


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
    fill_in_repeats(draft for unit in units for draft in unit.drafts)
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
        parts = fields_of(item) if entry else None
        if entry and parts and _is_credit(parts):
            entry.children.append(item)
            if item.kind is entry.kind is ItemKind.ENTRY and not parts[0].label:
                # The next bullet, "Doe et al., 2022", may as well be the next work.
                entry.doubts += tuple(range(item.start, item.end))
            continue
        yield from [entry] if entry else []
        is_entry = item.kind in (ItemKind.ENTRY, ItemKind.PARAGRAPH, ItemKind.NOTE) and not fields_of(item)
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
    known = [
        meaning
        for meaning in meanings
        if meaning is not Meaning.UNKNOWN and len(rows[0].parts[0].text) < _LONGEST_LABEL
    ]
    return 2 * len(set(known)) > len(rows) > 1


class _Gatherer:
    """Walks the items of one section, level by level, and makes units of them."""

    def __init__(self, is_reference_list: bool) -> None:
        self._is_reference_list = is_reference_list

    def siblings(self, items: Sequence[Item], parent: Unit | None, *, is_one_work: bool = False) -> Iterator[Unit]:
        """The units of items on one level. Fields that follow each other are one work's."""
        fields = WorkFields()
        line: Item | None = None  # a short paragraph that may name the work of the fields after it
        for item in _with_trailing_fields(items):
            parts = fields_of(item)
            if parts and fields.takes(parts) and (is_one_work or line or fields.is_continued_by(parts)):
                fields.add(item, parts)
                continue
            is_description = is_one_work and not parts and not item.text.anchors and not item.parts
            if not is_description:
                yield from self._unit_of_fields(line, fields, parent)
                fields, line = WorkFields(), None
            if parts:
                fields.add(item, parts)
            elif _may_name_what_follows(item) and not (is_description or self._is_reference_list):
                line = item
            else:
                yield from self.with_children(item, _prepared(item.children), parent)
        yield from self._unit_of_fields(line, fields, parent)

    def _unit_of_fields(self, line: Item | None, fields: WorkFields, parent: Unit | None) -> Iterator[Unit]:
        if not fields.items:
            yield from self.with_children(line, [], parent) if line else ()
            return
        whole = fields.items[0].text
        if len(fields.items) == 1 and whole and not fields.items[0].children:
            drafts = with_doubts(read_entry(whole, is_reference=self._is_reference_list), fields.items[0])
        else:
            drafts = read_entry(TracedText(), fields.parts)
        if line and (context := context_of(line.text)):
            add_context(context, drafts)
        yield Unit([*fields.items, *filter(None, [line])], drafts, parent)

    def with_children(self, item: Item, children: Sequence[Item], parent: Unit | None) -> Iterator[Unit]:
        """The unit of an item with those of its children that speak of its work, and then the other children's."""
        unit, fields, others = Unit([item], parent=parent), WorkFields(item.text), []
        child_fields = [fields_of(child) for child in children]
        papers = {paper for parts in child_fields for part in parts or () for paper in paper_ids(part.text)}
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
        unit.drafts = with_doubts(unit.drafts, item)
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


def _part_of_remark(text: TracedText, *, is_alone: bool) -> Part:
    """One line below an entry may be its title, and several describe it. Bold words before a colon are a label."""
    label, colon, _ = text.text[:_LONGEST_LABEL].partition(": ")
    is_bold = any(mark.style is Style.BOLD and not mark.start and mark.end <= len(label) + 1 for mark in text.marks)
    if colon and is_bold and not is_coined(label) and not is_capitalised_title(text.text):
        return Part(label, text[len(label) + len(colon) :])
    return Part("" if is_alone or text.marks or text.text.istitle() else "description", text)


def _without_number(heading: TracedText) -> TracedText:
    number = _SECTION_NUMBER.match(heading.text)
    return heading[number.end() :] if number else heading


def _is_entry(text: TracedText) -> bool:
    """Whether a paragraph opens as an entry does, so that its first words may name its work."""
    before = text.text[: text.anchors[0].start] if text.anchors else text.text
    if len(before) > _LONGEST_ENTRY and not starts_with_authors(before[:_AUTHORS_REACH]):
        return False
    opening = _ENTRY_OPENING.match(before)
    is_several_sentences = bool(_SENTENCE_JOINT.search(before)) and is_sentence(before)
    is_named = not before or not opening or not is_sentence(opening[0])
    return starts_with_authors(before[:_AUTHORS_REACH]) or (is_named and not is_several_sentences)


def _may_name_what_follows(item: Item) -> bool:
    text = item.text.text
    is_short = (
        item.kind is ItemKind.PARAGRAPH
        and len(text) < _LONGEST_NAMING_LINE
        and "\n" not in text
        and not text.endswith((".", "。"))
    )
    return is_short and not (item.text.anchors or item.children or is_sentence(text))
