"""Telling a JSON object that is one work from one that gathers several. Only its contents show which it is."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from leadcheck.biblio.identifiers import names_paper
from leadcheck.reading.extraction.labels import NAMING_MEANINGS, Meaning, meaning_of
from leadcheck.reading.formats.field_keys import field_meaning
from leadcheck.reading.formats.json_syntax import Array, Member, Node, Object, Scalar
from leadcheck.reading.item import Part
from leadcheck.reading.traced import TracedText
from leadcheck.text.data import word_set
from leadcheck.text.ordinary import is_proper_name
from leadcheck.text.patterns import lazy

_IDENTIFYING = {Meaning.ARXIV, Meaning.DOI, Meaning.PMID, Meaning.PMCID, Meaning.ISBN}
_DESCRIBING = {*_IDENTIFYING, Meaning.LINK, Meaning.REPO, Meaning.AUTHORS, Meaning.VENUE, Meaning.YEAR}
# A year within a value. Matches "XYZ 2020"; does not match "2020.5".
_YEAR = lazy(r"(?<!\d)(?:19|20)\d\d(?![\d.])")


class Fields:
    """How much some labelled values say of a work."""

    def __init__(self, parts: Iterable[Part]) -> None:
        said = [(field_meaning(label), text) for label, text in parts if text]
        meanings = {meaning for meaning, _ in said}
        locators = [mark.locator for meaning, text in said if meaning in _DESCRIBING for mark in text.anchors]
        self.exist = bool(meanings & (NAMING_MEANINGS | _DESCRIBING))
        self.is_named = bool(meanings & NAMING_MEANINGS)
        self.has_identifier = bool(meanings & _IDENTIFYING) or any(each and each.scheme != "url" for each in locators)
        self.is_credited = self.is_named and bool(meanings & {Meaning.AUTHORS, Meaning.VENUE})
        self.is_reference = self.is_named and meanings >= {Meaning.AUTHORS, Meaning.VENUE}
        self.is_whole = self.has_identifier or (self.is_named and bool(meanings & _DESCRIBING))

    @classmethod
    def of_scalars(cls, members: Sequence[Member]) -> Fields:
        """What an object's members say without the values that are nested in them, but for a list of authors."""
        parts = [Part(key.text, value.text) for key, value in members if isinstance(value, Scalar)]
        return cls(parts + [Part(key.text, key) for key, _ in members if meaning_of(key.text) is Meaning.AUTHORS])


def holds_works(member: Member, owner: Fields) -> bool:
    """Whether a member's value is one or more works, and not a field of the object that it stands in."""
    key, value = member.key.text, member.value
    if isinstance(value, Scalar) or (owner.is_named and meaning_of(key) is Meaning.AUTHORS):
        return False
    if isinstance(value, Array):
        return _lists_works(value, key, owner)
    if not isinstance(value, Object) or not mentions_work(value):
        return False
    fields = Fields.of_scalars(value.members)
    is_field = bool(field_meaning(key)) or key.lower() in word_set("records", "wrapper_keys")
    if owner.has_identifier:
        is_aside = not is_field or meaning_of(key) is Meaning.NOTE
        return is_aside and fields.is_named and fields.has_identifier
    if not (owner.exist or is_field) or is_keyed_by_name(value.members):
        return True
    return any(holds_works(each, owner if owner.is_whole else fields) for each in value.members)


def _lists_works(array: Array, key: str, owner: Fields) -> bool:
    is_list_key = key.lower() in word_set("records", "list_keys")
    if any(_is_work_in_list(each, key, owner) for each in array.elements if isinstance(each, Object)):
        return True
    strings = [each for each in array.elements if isinstance(each, Scalar)]
    if owner.is_named:
        # One string is the named work's own reference, and bare identifiers are its own links.
        cites = len(strings) > 1 and any(has_paper_id(each) and not is_identifier(each.text) for each in strings)
        return cites or (is_list_key and len(strings) > 1 and not (owner.is_credited or owner.has_identifier))
    if owner.has_identifier:
        return False
    if is_list_key or any(each.text.anchors for each in strings):
        return True
    is_of_names = not owner.exist and key.lower() not in word_set("records", "tag_keys")
    return is_of_names and any(_has_words(each) for each in array.elements if not isinstance(each, Object))


def _has_words(node: Node) -> bool:
    """Whether a value is more than numbers, such as the parts of a date."""
    if isinstance(node, Scalar):
        return bool(node.text.anchors) or any(map(str.isalpha, node.text.text))
    return any(map(_has_words, node.children))


def _is_work_in_list(element: Object, key: str, owner: Fields) -> bool:
    """Whether an object in a list is a work or a group of them, and not one of the owner's links, tags or people."""
    fields = Fields.of_scalars(element.members)
    is_field = meaning_of(key) in (*_DESCRIBING, Meaning.OWNER, Meaning.IGNORED)
    if owner.is_whole and key.lower() not in word_set("records", "list_keys"):
        is_work = fields.is_named and fields.is_whole and (not is_field or has_paper_id(element))
    elif owner.is_named:
        is_work = fields.is_named
    else:
        return bool(element.fault) or mentions_work(element)
    return is_work or (mentions_work(element) and any(holds_works(each, fields) for each in element.members))


def is_keyed_by_name(members: Sequence[Member]) -> bool:
    """Whether each member is a work, as in `{"Zeta": "2401.00001"}`."""
    if not members or not all(isinstance(value, Scalar) for _, value in members) or Fields.of_scalars(members).exist:
        return False
    located = sum(bool(key.anchors) or has_paper_id(value) for key, value in members)
    are_names = all(is_proper_name(key.text) for key, _ in members)
    return located >= min(2, len(members)) or (are_names and any(mentions_work(value) for _, value in members))


def is_identifier(text: TracedText) -> bool:
    """Whether a text is one identifier or address, and nothing else."""
    return any(mark.end - mark.start == len(text) for mark in text.anchors)


def has_paper_id(node: Node) -> bool:
    """Whether a value has a paper's identifier, at any depth."""
    if isinstance(node, Scalar):
        return any(mark.locator and names_paper(mark.locator) for mark in node.text.anchors)
    return any(map(has_paper_id, node.children))


def mentions_work(node: Node) -> bool:
    """Whether a value has, at any depth, an identifier, a year or the key of a work's field."""
    if isinstance(node, Scalar):
        return bool(node.text.anchors or _YEAR.search(node.text.text))
    if isinstance(node, Object) and (
        Fields.of_scalars(node.members).exist or any(key.anchors for key, _ in node.members)
    ):
        return True
    return any(map(mentions_work, node.children))
