"""JSON, JSON lines and CSL-JSON. Works are found under any keys and at any depth."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from leadcheck.biblio.identifiers import names_paper
from leadcheck.reading.extraction.labels import Meaning, meaning_of
from leadcheck.reading.formats.field_keys import field_meaning
from leadcheck.reading.formats.json_shapes import (
    Fields,
    has_paper_id,
    holds_works,
    is_identifier,
    is_keyed_by_name,
    mentions_work,
)
from leadcheck.reading.formats.json_syntax import Array, Comment, Member, Node, Object, Scalar, parse
from leadcheck.reading.formats.json_values import csl_parts_of, parts_of
from leadcheck.reading.item import Item, ItemKind, Part
from leadcheck.reading.records import CSL_PREFIX
from leadcheck.reading.traced import TracedText
from leadcheck.text.data import word_set
from leadcheck.text.ordinary import is_proper_name
from leadcheck.text.patterns import lazy

# A key that only counts or cites. Matches "3", "Paper 1" and "doe2020zeta"; does not match "Zeta-2".
_SERIAL_KEY = lazy(r"(?i)\W*(?:(?:paper|ref|reference|item|lead|entry|source|[prs])[ _-]?)?\d+\W*|\D+(?:19|20)\d\d\D*")
_ALIAS = "alias"  # the label of a name, which is only a guess where the work has one already
_PAPER = "paper"  # the label of a name, a title or a whole reference; beside a title, a name can't reject
_UNLABELLED = ".key"  # a label that says nothing, so that the value is told by its form


def read(source: TracedText) -> list[Item]:
    """The works of every value in a text."""
    return items_of(parse(source))


def items_of(values: Iterable[Node]) -> list[Item]:
    """The works in the values at the top of a file, in order."""
    return sorted((item for node in values for item in _items(node, is_top=True)), key=lambda item: item.start)


def read_csl_item(source: TracedText) -> Item:
    """The record of a text that is known to be one CSL item, whatever fields it has."""
    node = next(parse(source))
    return _csl_record(node, node.members if isinstance(node, Object) else [], None)


def _items(node: Node, key: TracedText | None = None, *, is_top: bool = False) -> Iterator[Item]:
    if isinstance(node, Object):
        yield from _items_of_object(node, key, is_top=is_top)
    elif key and _is_row(cells := _cells_of(node)):
        parts = (*(Part("", cell) for cell in cells), *_key_parts(key, may_be_subject=True))
        yield Item(ItemKind.ROW, *node.written.source, parts=parts, is_declared=True)
    elif isinstance(node, Array):
        items = [*_items_of_array(node)]
        yield from items
        if node.fault and not (items and items[-1].kind is ItemKind.BROKEN):
            yield Item(ItemKind.WARNING, *node.written.source, remark=f"{node.fault}, so the file may be cut short")
    elif isinstance(node, Comment):
        yield Item(ItemKind.SKIPPED, *node.written.source, remark="comment")
    elif not isinstance(node, Scalar):
        yield _broken(node.written, node.fault)
    elif node.text:
        yield Item(ItemKind.ENTRY, *node.written.source, node.text, is_declared=True)


def _broken(written: TracedText, fault: str) -> Item:
    return Item(ItemKind.BROKEN, *written.source, written, remark=f"not valid JSON: {fault}", is_declared=True)


def _items_of_array(array: Array) -> Iterator[Item]:
    """The items of a list. A list in it is a table's row if it fits a header, or some of its cells are IDs."""
    header: list[str] = []
    for element in array.elements:
        cells = _cells_of(element)
        if len(cells) > 1 and element is array.elements[0] and all(field_meaning(cell.text) for cell in cells):
            header = [cell.text for cell in cells]
            yield Item(ItemKind.SKIPPED, *element.written.source, remark="header")
        elif cells and (len(cells) == len(header) or _is_row(cells)):
            labels = header if len(cells) == len(header) else [""] * len(cells)
            yield Item(ItemKind.ROW, *element.written.source, parts=tuple(map(Part, labels, cells)), is_declared=True)
        else:
            yield from _items(element)


def _is_row(cells: Sequence[TracedText]) -> bool:
    """Whether a list's strings speak of one work: one is a bare identifier, and no other has a paper's."""
    papers = [cell for cell in cells if any(mark.locator and names_paper(mark.locator) for mark in cell.anchors)]
    return len(papers) == 1 and is_identifier(papers[0])


def _cells_of(node: Node) -> list[TracedText]:
    elements = node.elements if isinstance(node, Array) else []
    cells = [each.text for each in elements if isinstance(each, Scalar)]
    return cells if len(cells) == len(elements) else []


def _items_of_object(node: Object, key: TracedText | None, *, is_top: bool) -> Iterator[Item]:
    members = _claimed_members(node)
    groups, own = _part_members(members, Fields.of_scalars(members))
    fields = Fields(parts_of(own) if groups else ())
    # A whole file may have a title and an author of its own.
    is_work = fields.has_identifier or (fields.is_reference if is_top else fields.is_credited)
    if groups and not is_work:
        yield from _items_of_group(node, members, is_top=is_top)
        return
    if fault := node.fault or _first_fault(member.value for member in own):
        yield _broken(node.written, fault)
    elif is_keyed_by_name(own):
        yield from map(_named_value, own)
    else:
        yield _work(node, own, key)
    for group in groups:
        yield from _items(group.value, group.key)


def _items_of_group(node: Object, members: Sequence[Member], *, is_top: bool) -> Iterator[Item]:
    """The items of an object that is no work, and only gathers some."""
    groups, own = _part_members(members, Fields(()))
    items = [item for group in groups for item in _items(group.value, group.key)]
    yield from _with_shared(items, [] if is_top else own)
    yield from map(_beside_works, own)
    fault = node.fault or _first_fault(member.value for member in own)
    if fault and not any(item.kind is ItemKind.BROKEN for item in items):
        yield _broken(node.written[: len(node.written.text.partition("\n")[0])], fault)


def _part_members(members: Sequence[Member], owner: Fields) -> tuple[list[Member], list[Member]]:
    """The members that hold works of their own, and the others."""
    groups: list[Member] = []
    others: list[Member] = []
    for member in members:
        (groups if holds_works(member, owner) else others).append(member)
    return groups, others


def _claimed_members(node: Object) -> list[Member]:
    """An object's members. Of a lead that leadcheck has printed, they are what it claims, without the findings."""
    claimed = next((value for key, value in node.members if key.text == "claimed"), None)
    if not isinstance(claimed, Object):
        return node.members
    said = {key.text for key, _ in claimed.members}
    around = [each for each in node.members if field_meaning(each.key.text) and each.key.text not in said]
    return [each for each in around if not isinstance(each.value, Object)] + claimed.members


def _first_fault(nodes: Iterable[Node]) -> str:
    """The first fault in some values, at any depth, or ""."""
    return next(filter(None, (node.fault or _first_fault(node.children) for node in nodes)), "")


def _key_parts(key: TracedText | None, *, may_be_subject: bool = False) -> list[Part]:
    """What the key of a work says of it. It may be the work's name, or only a subject or a number."""
    if not key or (not key.anchors and (_SERIAL_KEY.fullmatch(key.text) or field_meaning(key.text))):
        return []
    is_name = is_proper_name(key.text) and not key.anchors and not may_be_subject
    return [Part(_ALIAS if is_name else _UNLABELLED, key)]


def _named_value(member: Member) -> Item:
    """The item of a work whose key is its name, or whose key is its identifier and whose value is its name."""
    parts = (*_key_parts(member.key), *(Part(_PAPER, part.text) for part in parts_of([member])))
    return Item(ItemKind.ROW, *member.value.written.source, parts=parts, is_declared=True)


def _work(node: Object, members: Sequence[Member], key: TracedText | None) -> Item:
    start, end = node.written.source
    texts = {key.text: value.text.text for key, value in members if isinstance(value, Scalar)}
    keys = {key.text for key, _ in members}
    is_typed = "type" in texts and (
        texts["type"] in word_set("records", "csl_types") or Fields.of_scalars(members).is_whole
    )
    is_untyped = not texts.get("type") and {"id", "issued"} <= keys  # as pandoc writes BibTeX's @misc
    if "title" in keys and "name" not in keys and (is_typed or is_untyped):
        return _csl_record(node, members, key)
    return Item(ItemKind.ROW, start, end, parts=(*parts_of(members), *_key_parts(key)), is_declared=True)


def _csl_record(node: Node, members: Sequence[Member], key: TracedText | None) -> Item:
    texts = {key.text: value.text.text for key, value in members if isinstance(value, Scalar)}
    parts = (*csl_parts_of(members), *_key_parts(key))
    record_type, label = CSL_PREFIX + texts.get("type", ""), texts.get("id", "")
    return Item(
        ItemKind.RECORD, *node.written.source, parts=parts, label=label, record_type=record_type, is_declared=True
    )


def _with_shared(items: list[Item], own: Sequence[Member]) -> list[Item]:
    """The items of a group, with the venue and year that it gives them all, or the name of its only one."""
    shared = {Meaning.VENUE, Meaning.YEAR, *([Meaning.NAME] if len(items) == 1 else [])}
    parts = [part for part in parts_of(own) if meaning_of(part.label) in shared][: len(shared)]
    return [_with_parts(item, parts) if parts and item.parts else item for item in items]


def _with_parts(item: Item, shared: Sequence[Part]) -> Item:
    said = {meaning_of(part.label) for part in item.parts}
    added = []
    for label, text in shared:
        if meaning_of(label) not in said:
            is_second_name = meaning_of(label) is Meaning.NAME and Meaning.TITLE in said and is_proper_name(text.text)
            added.append(Part(_PAPER if is_second_name else _UNLABELLED, text))
    return replace(item, parts=(*item.parts, *added))


def _beside_works(member: Member) -> Item:
    """The item of a member that stands beside a list of works. Mostly it is about that list."""
    key = member.key.text
    if has_paper_id(member.value) or (is_proper_name(key) and not field_meaning(key) and mentions_work(member.value)):
        return _named_value(member)
    return Item(ItemKind.SKIPPED, *member.value.written.source, remark="comment")
