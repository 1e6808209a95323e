"""RIS, which reference managers and publishers export. Its tags become the parts of a CSL record."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from leadcheck.biblio.people import read_authors
from leadcheck.reading.formats.decoding import on_one_line, without_entities, without_tags
from leadcheck.reading.formats.inline import read_plain
from leadcheck.reading.item import Item, ItemKind, Part
from leadcheck.reading.records import AUTHOR_LIST, CSL_PREFIX, borrowed
from leadcheck.reading.traced import TracedText
from leadcheck.text.data import load_data
from leadcheck.text.patterns import lazy

# The tag that opens a line. Matches "TI  - ", "A1 - " and "ER  -"; does not match "AI-based".
_TAG = lazy(r"(?m)^[ \t\ufeff]{0,20}([A-Z][A-Z0-9])(?: {1,3}|\t)-(?:[ \t]|$)")
# Matches "Jr." and "III"; does not match "Jo".
_NAME_SUFFIX = lazy(r"[JS]r\.?|II|III|IV")
# Matches "Doe JR" as a whole; does not match "J. Doe".
_INITIALS_LAST = lazy(r"[^.]{2,60} (?:[A-Z]\.?){1,3}")
# Matches "9780262033848" and "0-262-03384-4"; does not match "0028-0836", which is an ISSN.
_ISBN = lazy(r"(?:\d[ -]?){9}[\dXx]")


def read(source: TracedText) -> list[Item]:
    """The records of a file, and what stands between them."""
    items: list[Item] = []
    fields: list[Part] = []
    tags = [*_TAG.finditer(source.text)]
    edges = [*(tag.start() for tag in tags), len(source)]
    items += _loose_lines(source[: edges[0]])
    start = 0
    for tag, end in zip(tags, edges[1:], strict=True):
        value = source[tag.end() : end]
        if tag[1] == "TY" and fields:
            items += _unended(fields, source[start : tag.start()].strip())
            fields = []
        start = start if fields else tag.start()
        if tag[1] == "ER":
            items += [_record(fields, source[start : tag.end()].strip())] if fields else []
            items += _loose_lines(value)
            fields = []
        else:
            fields.append(Part(tag[1], value.strip()))
    rest = source[start:].strip()
    if fields and not source.text.endswith("\n"):  # half a title would be held against the work
        return [*items, Item(ItemKind.BROKEN, *rest.source, rest, remark="the record is cut short", is_declared=True)]
    return [*items, *(_unended(fields, rest) if fields else ())]


def _unended(fields: Sequence[Part], written: TracedText) -> list[Item]:
    warning = Item(ItemKind.WARNING, *written.source, remark="this record has no ER line, so it may be cut short")
    return [warning, _record(fields, written)]


def _loose_lines(text: TracedText) -> Iterator[Item]:
    """The lines outside of any record, such as a provider's header. One that cites a work is still a lead."""
    for line in re.finditer(r"\S.*", text.text):
        words = read_plain(text[line.start() : line.end()])
        if any(mark.locator and mark.locator.scheme != "url" for mark in words.anchors):
            yield Item(ItemKind.PARAGRAPH, *words.source, words)
        else:
            yield Item(ItemKind.SKIPPED, *words.source, remark="comment")


def _record(fields: Sequence[Part], written: TracedText) -> Item:
    tables = load_data("ris")
    start, end = written.source
    values: dict[str, list[TracedText]] = {}
    for tag, text in fields:
        if text:
            values.setdefault(tag, []).extend(_values_of(tag, text))
    kind = tables["types"].get(_first(values, "TY").text.upper(), "document")
    parts = [
        Part(label, text)
        for label, tags in {**tables["fields"], **tables["fields_of"].get(kind, {})}.items()
        for text in next((values[tag] for tag in tags if tag in values), [])
    ]
    parts += [*_authors(values), *_pages(values, start, kind), *_numbers(values)]
    label = _first(values, "ID").text
    return Item(
        ItemKind.RECORD, start, end, parts=tuple(parts), label=label, record_type=CSL_PREFIX + kind, is_declared=True
    )


def _values_of(tag: str, text: TracedText) -> list[TracedText]:
    """A field's value. Further lines go on with it, but in a list of people or addresses each is another."""
    is_list = tag in ("AU", "A1", "UR")
    pieces = [text[slice(*line.span())] for line in re.finditer(r"\S.*", text.text)] if is_list else [text]
    return [read_plain(without_tags(without_entities(on_one_line(piece)))) for piece in pieces]


def _first(values: dict[str, list[TracedText]], tag: str) -> TracedText:
    return values[tag][0] if tag in values else TracedText()


def _authors(values: dict[str, list[TracedText]]) -> Iterator[Part]:
    if people := [person for person in values.get("AU") or values.get("A1") or () if person.text]:
        names = "\n".join(_given_name_first(person.text) for person in people)
        yield Part(AUTHOR_LIST, TracedText.standing_for(names, people[0].source[0], people[-1].source[1]))


def _given_name_first(name: str) -> str:
    if "," not in name:
        people, _ = read_authors(name) if _INITIALS_LAST.fullmatch(name) else ((), False)
        return people[0] if len(people) == 1 else name
    family, *given = (part.strip() for part in name.split(","))
    return " ".join([*(part for part in given if part and not _NAME_SUFFIX.fullmatch(part)), family])


def _pages(values: dict[str, list[TracedText]], start: int, kind: str) -> Iterator[Part]:
    """The pages of a part of a volume. Of a whole book, SP is their number."""
    first, last = _first(values, "SP"), _first(values, "EP")
    if first and kind not in ("book", "thesis", "report"):
        yield Part("page", borrowed(f"{first.text}-{last.text}", start) if last and "-" not in first.text else first)


def _numbers(values: dict[str, list[TracedText]]) -> Iterator[Part]:
    """The identifiers in the tags that hold several kinds."""
    yield from (Part("isbn" if _ISBN.search(text.text) else "issn", text) for text in values.get("SN", ()))
    is_from_pubmed = any(name in _first(values, "DB").text.lower() for name in ("pubmed", "medline"))
    for text in values.get("AN", ()):
        yield Part("pmid" if is_from_pubmed and text.text.isdecimal() else "number", text)
    yield from (Part("pmcid", text) for text in values.get("C2", ()) if text.text.startswith("PMC"))
