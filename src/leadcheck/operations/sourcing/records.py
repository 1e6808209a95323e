"""Putting a URL or ID into a record of BibTeX, JSON, YAML or RIS, as a field."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from urllib.parse import quote

from leadcheck.operations.bibtex.edits import eprint_fields
from leadcheck.operations.bibtex.entries import Entry
from leadcheck.operations.bibtex.fields import exchanged
from leadcheck.operations.sourcing.cells import Stretch, fillings, line_around
from leadcheck.operations.sourcing.given import Given
from leadcheck.operations.text_edits import Edit
from leadcheck.reading.formats.json_syntax import Node, Object, parse
from leadcheck.reading.traced import TracedText

# What stands before the first key of a YAML line. Matches "  - " before "title: "; does not match "  - " before "a b".
_BEFORE_YAML_KEY = re.compile(r"[ -]*+(?=[\w-]+:)")
# The line that ends an RIS record. Matches "ER  -"; does not match "ERROR".
_RIS_END = re.compile(r"^ER +-", re.MULTILINE)
# A line of an RIS record that holds an identifier. Matches "DO  - 10.1/a\n"; does not match "TI  - A\n".
_RIS_LOCATOR = re.compile(r"^(?:DO|UR) +-.*\n", re.MULTILINE)


def in_bibtex(text: str, entry: Entry, given: Given, displaced: Sequence[Stretch]) -> Iterator[list[Edit]]:
    """Adds the field of the given's scheme, or else `url`, in place of the fields that hold the displaced locators."""
    locator = given.locator
    own_fields = {
        "arxiv": eprint_fields(entry, locator.value),
        "doi": {"doi": quote(locator.value, safe="/:;()<>[]+")},
        "isbn": {"isbn": locator.value},
    }
    for added in filter(None, (own_fields.get(locator.scheme), {"url": given.address})):
        removed = [
            field
            for field in entry.fields
            if any(field.start <= start < field.end for start, _ in displaced)
            or (field.name.lower() in added and not field.content.strip())
        ]
        if (eprint := entry.field("eprint")) and eprint in removed and "eprint" not in added:
            of_eprint = ("archiveprefix", "eprinttype", "primaryclass", "eprintclass")
            removed += [field for field in entry.fields if field.name.lower() in of_eprint]
        if not any(field.name.lower() in added and field not in removed for field in entry.fields):
            yield list(exchanged(text, entry, removed, added))


def in_json(text: str, offset: int, given: Given, displaced: Sequence[Stretch]) -> Iterator[list[Edit]]:
    """Fills an empty member of the object around an offset, or else adds one. The displaced values are emptied."""
    record = _innermost_object(parse(TracedText.verbatim(text)), offset)
    if not (record and record.members):
        return
    keys = [member.key.text for member in record.members]
    places = [member.value.written.source for member in record.members]
    emptied = {
        place: Edit(*place, '""')
        for place in places
        if text[place[0]] not in "[{" and any(place[0] <= start < place[1] for start, _ in displaced)
    }
    values = ["" if place in emptied else text[slice(*place)] for place in places]
    for number, spelling in fillings(keys, values, given):
        place = places[number]
        yield list((emptied | {place: Edit(*place, json.dumps(spelling, ensure_ascii=False))}).values())
    is_csl = "type" in keys and "title" in keys
    last_key, end = record.members[-1].key.source[0], places[-1][1]
    indent = text[line_around(text, last_key)[0] : last_key].removesuffix('"')
    gap = " " if indent.strip() else f"\n{indent}"
    for name, value in _named(given):
        if name not in map(str.lower, keys):
            member = f'"{name.upper() if is_csl else name}": {json.dumps(value, ensure_ascii=False)}'
            yield [*emptied.values(), Edit(end, end, f",{gap}{member}")]


def _innermost_object(nodes: Iterable[Node], offset: int) -> Object | None:
    for node in nodes:
        start, end = node.written.source
        if start <= offset < end:
            return _innermost_object(node.children, offset) or (node if isinstance(node, Object) else None)
    return None


def in_yaml(text: str, name: Stretch, given: Given) -> Iterator[list[Edit]]:
    """Fills an empty key of the mapping that holds the lead's name or title, or else adds a key after that one."""
    before = _BEFORE_YAML_KEY.match(text, line_around(text, name[0])[0])
    if not before:
        return
    column = len(before[0])
    siblings = _yaml_siblings(text, before.start(), column)
    for number, spelling in fillings([hit["key"] for hit in siblings], [hit["value"] for hit in siblings], given):
        yield [Edit(*siblings[number].span("value"), f" {json.dumps(spelling)}")]
    end = line_around(text, name[1])[1]
    for key, value in _named(given):
        if key not in (hit["key"].lower() for hit in siblings):
            yield [Edit(end, end, f"\n{' ' * column}{key}: {json.dumps(value)}")]


def _yaml_siblings(text: str, line_start: int, column: int) -> list[re.Match[str]]:
    """The keys of the mapping that has a key on this line and in this column, each with its value if on one line."""
    # Any line that is indented less opens another mapping.
    borders = [hit.start() for hit in re.finditer(rf"(?m)^(?! {{{column}}}) *+[^\s#]", text)]
    start = max((border for border in borders if border <= line_start), default=0)
    end = min((border for border in borders if border > line_start), default=len(text))
    member = re.compile(rf"(?m)^[ -]{{{column}}}(?P<key>\w[\w-]*):(?P<value>.*(?:\n {{{column}}}[ -].*)?)")
    return list(member.finditer(text, start, end))


def in_ris(text: str, offset: int, given: Given, displaced: Sequence[Stretch]) -> Iterator[list[Edit]]:
    """Adds a line to the record around an offset, in place of the lines that hold the displaced locators."""
    if end := _RIS_END.search(text, offset):
        line = f"DO  - {given.locator.value}\n" if given.locator.scheme == "doi" else f"UR  - {given.address}\n"
        lines = (_RIS_LOCATOR.match(text, line_around(text, start)[0]) for start, _ in displaced)
        yield [*(Edit(*hit.span(), "") for hit in lines if hit), Edit(end.start(), end.start(), line)]


def _named(given: Given) -> list[tuple[str, str]]:
    """The names that a new field may have, each with the given's spelling under it."""
    as_doi = [("doi", given.locator.value)] if given.locator.scheme == "doi" else []
    return [*as_doi, ("url", given.address), ("link", given.address)]
