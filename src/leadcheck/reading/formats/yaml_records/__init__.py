"""YAML: CSL-YAML, CITATION.cff, and lists of leads in any shape that is read from JSON."""

from __future__ import annotations

from leadcheck.biblio.identifiers import names_paper
from leadcheck.reading.extraction.labels import NAMING_MEANINGS, Meaning
from leadcheck.reading.formats.field_keys import field_meaning
from leadcheck.reading.formats.json_records import items_of
from leadcheck.reading.formats.json_syntax import Array, Node
from leadcheck.reading.formats.yaml_records.citation_file import is_citation_file, read_citation_file
from leadcheck.reading.formats.yaml_records.syntax import parse, value_at
from leadcheck.reading.item import Item, ItemKind
from leadcheck.reading.traced import TracedText
from leadcheck.text.data import word_set


def read(source: TracedText) -> list[Item]:
    """The works of every document in a text."""
    items: list[Item] = []
    values: list[Node] = []
    for value in parse(source):
        if isinstance(value, Item):
            items.append(value)
        elif is_citation_file(value):
            items += read_citation_file(value)
        else:
            values.append(value)
    found = items_of(values)
    if not (any(map(_is_list_of_works, values)) or any(map(_is_surely_a_work, found))):
        # Most YAML is settings, whose lists and names are no leads.
        found = [item if item.kind is ItemKind.SKIPPED else _as_setting(item) for item in found]
    return sorted([*items, *found], key=lambda item: item.start)


def _is_list_of_works(document: Node) -> bool:
    """Whether a document is a bare list, or has a list under a key such as "references"."""
    lists = (document, *(value_at(document, key) for key in word_set("records", "list_keys")))
    return any(isinstance(each, Array) for each in lists)


def _is_surely_a_work(item: Item) -> bool:
    anchors = (mark for text in (item.text, *(part.text for part in item.parts)) for mark in text.anchors)
    has_paper_id = any(mark.locator and names_paper(mark.locator) for mark in anchors)
    meanings = {field_meaning(part.label) for part in item.parts}
    is_dated = Meaning.YEAR in meanings and bool(meanings & NAMING_MEANINGS)
    return item.kind is ItemKind.RECORD or has_paper_id or is_dated or Meaning.VENUE in meanings


def _as_setting(item: Item) -> Item:
    return Item(ItemKind.PARAGRAPH, item.start, item.end)
