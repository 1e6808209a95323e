"""YAML: CSL-YAML, CITATION.cff, and lists of leads in any shape that is read from JSON."""

from __future__ import annotations

from leadcheck.reading.formats.json_records import items_of
from leadcheck.reading.formats.json_syntax import Node
from leadcheck.reading.formats.yaml_records.citation_file import is_citation_file, read_citation_file
from leadcheck.reading.formats.yaml_records.syntax import parse
from leadcheck.reading.item import Item
from leadcheck.reading.traced import TracedText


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
    return sorted([*items, *items_of(values)], key=lambda item: item.start)
