"""JSON, JSON lines and CSL-JSON.

An object is either one work or a group of them, and only its contents tell which. So the works are found under any
keys and at any depth.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from leadcheck.biblio.identifiers import names_paper
from leadcheck.reading.extraction.labels import Meaning, meaning_of
from leadcheck.reading.formats.json_syntax import Array, Comment, Member, Node, Object, Scalar, parse
from leadcheck.reading.formats.json_values import csl_parts_of, parts_of
from leadcheck.reading.item import Item, ItemKind, Part
from leadcheck.reading.records import CSL_PREFIX
from leadcheck.reading.traced import TracedText
from leadcheck.text.data import word_set
from leadcheck.text.ordinary import is_proper_name

_NAMING = {Meaning.NAME, Meaning.TITLE, Meaning.PAPER}
_IDENTIFYING = {Meaning.ARXIV, Meaning.DOI}
_DESCRIBING = {*_IDENTIFYING, Meaning.LINK, Meaning.REPO, Meaning.AUTHORS, Meaning.VENUE, Meaning.YEAR}
# A key that only counts or cites. Matches "3", "Paper 1" and "doe2020zeta"; does not match "Zeta-2".
_SERIAL_KEY = re.compile(
    r"(?i)\W*(?:(?:paper|ref|reference|item|lead|entry|source|[prs])[ _-]?)?\d+\W*|\D+(?:19|20)\d\d\D*"
)
# Matches "XYZ 2020"; does not match "Zeta 7".
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?![\d.])")
_UNLABELLED = "key"  # a label that says nothing, so that the value is told by its form


def read(source: TracedText) -> list[Item]:
    """The works of every value in a text."""
    return sorted((item for node in parse(source) for item in _items(node, is_top=True)), key=lambda item: item.start)


def _items(node: Node, key: TracedText | None = None, *, is_top: bool = False) -> Iterator[Item]:
    if isinstance(node, Object):
        yield from _items_of_object(node, key, is_top=is_top)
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
        if len(cells) > 1 and element is array.elements[0] and all(_field_meaning(cell.text) for cell in cells):
            header = [cell.text for cell in cells]
            yield Item(ItemKind.SKIPPED, *element.written.source, remark="header")
        elif cells and (len(cells) == len(header) or 0 < sum(map(_is_identifier, cells)) < len(cells)):
            labels = header if len(cells) == len(header) else [""] * len(cells)
            yield Item(ItemKind.ROW, *element.written.source, parts=tuple(map(Part, labels, cells)), is_declared=True)
        else:
            yield from _items(element)


def _cells_of(node: Node) -> list[TracedText]:
    elements = node.elements if isinstance(node, Array) else []
    cells = [each.text for each in elements if isinstance(each, Scalar)]
    return cells if len(cells) == len(elements) else []


def _is_identifier(text: TracedText) -> bool:
    return any(mark.end - mark.start == len(text) for mark in text.anchors)


def _items_of_object(node: Object, key: TracedText | None, *, is_top: bool) -> Iterator[Item]:
    members = _claimed_members(node)
    owner = _Fields(members)
    own: list[Member] = []
    groups: list[Member] = []
    for member in members:
        (groups if _holds_works(member, owner) else own).append(member)
    inner = [item for member in groups for item in _items(member.value, member.key)]
    fields = _Fields(own)
    if not groups and _is_keyed_by_name(own) and not node.fault:
        yield from map(_named_value, own)
    elif not groups or fields.has_identifier or (fields.is_credited and not is_top):
        fault = node.fault or next(filter(None, (_fault_within(member.value) for member in own)), "")
        yield _broken(node.written, fault) if fault else _work(node, own, key)
    else:
        inner = _with_shared(inner, [] if is_top else own)
        yield from (_beside_works(member) for member in own)
        if node.fault and not any(item.kind is ItemKind.BROKEN for item in inner):
            yield _broken(node.written[: node.written.text.find("\n") % (len(node.written) + 1)], node.fault)
    yield from inner


def _claimed_members(node: Object) -> list[Member]:
    """An object's members. Of a lead that leadcheck has printed, they are what it claims, without the findings."""
    claimed = next((value for key, value in node.members if key.text == "claimed"), None)
    if not isinstance(claimed, Object):
        return node.members
    said = {key.text for key, _ in claimed.members}
    around = [each for each in node.members if _field_meaning(each.key.text) and each.key.text not in said]
    return [each for each in around if not isinstance(each.value, Object)] + claimed.members


def _fault_within(node: Node) -> str:
    return node.fault or next(filter(None, map(_fault_within, _children(node))), "")


def _children(node: Node) -> list[Node]:
    if isinstance(node, Object):
        return [member.value for member in node.members]
    return node.elements if isinstance(node, Array) else []


def _field_meaning(key: str) -> Meaning | None:
    """What a key says that its value holds; None if it says nothing, or is a work's name such as "Zeta Code"."""
    meaning = meaning_of(key)
    return (
        None
        if meaning is Meaning.UNKNOWN or (is_proper_name(key) and not key.isupper() and _has_own_word(key))
        else meaning
    )


def _has_own_word(key: str) -> bool:
    words = re.split(r"[ _-]", key)
    return len(words) > 1 and any(meaning_of(word) is Meaning.UNKNOWN and is_proper_name(word) for word in words)


class _Fields:
    """What some members of an object say by themselves, without the objects that are nested in them."""

    def __init__(self, members: Sequence[Member]) -> None:
        plain = [(_field_meaning(key.text), value.text) for key, value in members if isinstance(value, Scalar)]
        meanings = {meaning for meaning, text in plain if text}
        meanings |= {meaning_of(key.text) for key, _ in members} & {Meaning.AUTHORS}
        locators = [mark.locator for meaning, text in plain if meaning in _DESCRIBING for mark in text.anchors]
        self.exist = bool(meanings & (_NAMING | _DESCRIBING))
        self.is_named = bool(meanings & _NAMING)
        self.has_identifier = bool(meanings & _IDENTIFYING) or any(each and each.scheme != "url" for each in locators)
        self.is_credited = self.is_named and bool(meanings & {Meaning.AUTHORS, Meaning.VENUE})
        self.is_whole = self.has_identifier or (self.is_named and bool(meanings & _DESCRIBING))


def _holds_works(member: Member, owner: _Fields) -> bool:
    """Whether a member's value is one or more works, and not a field of the object that it stands in."""
    key, value = member.key.text, member.value
    if isinstance(value, Scalar) or (owner.is_named and meaning_of(key) is Meaning.AUTHORS):
        return False
    if isinstance(value, Array):
        return any(_is_listed_work(element, key, owner) for element in value.elements)
    if not isinstance(value, Object) or not _mentions_work(value):
        return False
    fields = _Fields(value.members)
    is_field = bool(_field_meaning(key)) or key.lower() in word_set("records", "wrapper_keys")
    if owner.has_identifier:
        is_aside = not is_field or meaning_of(key) is Meaning.NOTE
        return is_aside and fields.is_named and fields.has_identifier
    if not (owner.exist or is_field) or _is_keyed_by_name(value.members):
        return True
    return any(_holds_works(each, owner if owner.is_whole else fields) for each in value.members)


def _is_listed_work(element: Node, key: str, owner: _Fields) -> bool:
    is_list_of_works = key.lower() in word_set("records", "list_keys")
    if isinstance(element, Object):
        fields = _Fields(element.members)
        if owner.is_whole and not is_list_of_works:
            is_field = meaning_of(key) in _DESCRIBING | {Meaning.OWNER, Meaning.IGNORED}
            return fields.is_named and fields.is_whole and (not is_field or _has_paper_id(element))
        if owner.is_named:
            return fields.is_named or any(_holds_works(each, fields) for each in element.members)
        return is_list_of_works or bool(element.fault) or _mentions_work(element)
    if isinstance(element, Scalar) and element.text.anchors:
        return not owner.is_named or (not _is_identifier(element.text) and _has_paper_id(element))
    if owner.exist:
        return is_list_of_works and not owner.has_identifier
    return key.lower() not in word_set("records", "tag_keys")


def _has_paper_id(node: Node) -> bool:
    if isinstance(node, Scalar):
        return any(mark.locator and names_paper(mark.locator) for mark in node.text.anchors)
    return any(map(_has_paper_id, _children(node)))


def _mentions_work(node: Node) -> bool:
    """Whether a value has, at any depth, an identifier or a key of a work's fields."""
    if isinstance(node, Scalar):
        return bool(node.text.anchors or _YEAR.search(node.text.text))
    if isinstance(node, Object) and _Fields(node.members).exist:
        return True
    return any(map(_mentions_work, _children(node)))


def _is_keyed_by_name(members: Sequence[Member]) -> bool:
    """Whether each member is a work, as in `{"Zeta": "2401.00001"}`."""
    if not members or _Fields(members).exist or not all(isinstance(value, Scalar) for _, value in members):
        return False
    located = sum(bool(key.anchors) or _has_paper_id(value) for key, value in members)
    are_names = all(is_proper_name(key.text) for key, _ in members)
    return located >= min(2, len(members)) or (are_names and any(_mentions_work(value) for _, value in members))


def _key_parts(key: TracedText | None) -> list[Part]:
    """What the key of a work says of it. It may be the work's name, or only a subject or a number."""
    if not key or (not key.anchors and (_SERIAL_KEY.fullmatch(key.text) or _field_meaning(key.text))):
        return []
    return [Part("alias" if is_proper_name(key.text) and not key.anchors else _UNLABELLED, key)]


def _named_value(member: Member) -> Item:
    key, value = member
    parts = [*_key_parts(key), *(Part("paper", part.text) for part in parts_of([member]))]
    return Item(
        ItemKind.ROW,
        key.source[0] or value.written.source[0],
        value.written.source[1],
        parts=tuple(parts),
        is_declared=True,
    )


def _work(node: Object, members: Sequence[Member], key: TracedText | None) -> Item:
    start, end = node.written.source
    texts = {key.text: value.text.text for key, value in members if isinstance(value, Scalar)}
    keys = {key.text for key, _ in members}
    is_csl = "type" in texts and "title" in keys and "name" not in keys
    if is_csl and (texts["type"] in word_set("records", "csl_types") or _Fields(members).is_whole):
        parts = (*csl_parts_of(members), *_key_parts(key))
        record_type, label = CSL_PREFIX + texts["type"], texts.get("id", "")
        return Item(ItemKind.RECORD, start, end, parts=parts, label=label, record_type=record_type, is_declared=True)
    return Item(ItemKind.ROW, start, end, parts=(*parts_of(members), *_key_parts(key)), is_declared=True)


def _with_shared(items: list[Item], own: Sequence[Member]) -> list[Item]:
    """The items of a group, with the venue and year that it gives them all, or the name of its only one."""
    shared = {Meaning.VENUE, Meaning.YEAR, *([Meaning.NAME] if len(items) == 1 else [])}
    parts = [part for part in parts_of(own) if meaning_of(part.label) in shared][: len(shared)]
    return [_with_parts(item, parts) if parts and item.parts else item for item in items]


def _with_parts(item: Item, shared: Sequence[Part]) -> Item:
    said = {meaning_of(part.label) for part in item.parts}
    added = [Part(_UNLABELLED, part.text) for part in shared if meaning_of(part.label) not in said]
    return replace(item, parts=(*item.parts, *added))


def _beside_works(member: Member) -> Item:
    """The item of a member that stands beside a list of works. Unless it has a paper's ID, it is about that list."""
    if _has_paper_id(member.value):
        return _named_value(member)
    return Item(ItemKind.SKIPPED, *member.value.written.source, remark="comment")
