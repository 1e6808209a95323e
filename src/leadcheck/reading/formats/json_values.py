"""The labelled parts of a JSON object that stands for one work, however its values are nested."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from leadcheck.reading.extraction.labels import Meaning, meaning_of
from leadcheck.reading.formats.json_syntax import Array, Member, Node, Object, Scalar
from leadcheck.reading.item import Part
from leadcheck.reading.records import AUTHOR_LIST
from leadcheck.reading.traced import TracedText
from leadcheck.text.data import load_data

# The keys of a person's name, in the order in which they are said, and without hyphens and underscores.
_NAME_KEYS = (
    *("given", "givenname", "first", "firstname", "middle", "droppingparticle", "nondroppingparticle"),
    *("family", "familyname", "last", "lastname", "surname"),
)
_WHOLE_NAME_KEYS = ("literal", "name", "fullname", "displayname", "text")
_DATE_KEYS = ("dateparts", "year", "raw", "literal")
# What these label is a thing with a name and an address of its own, which are not the work's.
_OTHER_THINGS = (Meaning.VENUE, Meaning.PUBLICATION, Meaning.OWNER)


def parts_of(members: Sequence[Member]) -> list[Part]:
    """The parts of an object. The label of a nested value starts with a dot, so that it repeats no other."""
    return [part for key, value in members for part in _parts(key.text, value) if part.text]


def csl_parts_of(members: Sequence[Member]) -> list[Part]:
    """The parts of a CSL item, with labels in lower case where they are CSL's own."""
    known = {name for names in load_data("records")["fields"].values() for name in names}
    parts = []
    for key, value in members:
        label = key.text.lower()
        if label == "author" and isinstance(value, Array) and all(isinstance(each, Object) for each in value.elements):
            parts.append(Part(AUTHOR_LIST, TracedText.joined([_text_of(each) for each in value.elements])))
        elif label in known or label == "id":
            parts.append(Part(label, _text_of(value)))
        else:
            parts += _parts(key.text, value)
    return parts


def _parts(label: str, value: Node) -> Iterator[Part]:
    meaning = meaning_of(label)
    is_one_text = meaning in (Meaning.AUTHORS, Meaning.YEAR, Meaning.DATE, Meaning.IGNORED)
    if isinstance(value, Object) and not (is_one_text and _text_of(value)):
        for key, inner in value.members:
            yield from _parts(_nested_label(label, key.text), inner)
    elif isinstance(value, Array) and not is_one_text and not all(isinstance(each, Scalar) for each in value.elements):
        for element in value.elements:
            yield from _parts(f".{label.lstrip('.')}", element)
    else:
        yield Part(label, _text_of(value))


def _nested_label(outer: str, inner: str) -> str:
    """Which of two keys says what a nested value is: "venue" in `venue.name`, and "year" in `venue.year`."""
    around, own = meaning_of(outer), meaning_of(inner)
    if around in (Meaning.NOTE, Meaning.IGNORED):
        label = outer
    elif around in _OTHER_THINGS and own is Meaning.LINK:
        label = "address"
    elif own in (Meaning.NAME, Meaning.TITLE) and around in (*_OTHER_THINGS, Meaning.LINK, Meaning.REPO):
        label = outer
    else:
        label = outer if inner in ("value", "text") or (inner == "id" and around is Meaning.ARXIV) else inner
    return f".{label.lstrip('.')}"


def _text_of(value: Node) -> TracedText:
    """A value as one text: a list with semicolons, a person as "Given Family", a date from its year on."""
    if isinstance(value, Array):
        return TracedText.joined([_text_of(each) for each in value.elements], "; ")
    if not isinstance(value, Object):
        return value.text if isinstance(value, Scalar) else TracedText()
    by_key = {key.text.lower().replace("-", "").replace("_", ""): inner for key, inner in value.members}
    if name := TracedText.joined([_text_of(by_key[key]) for key in _NAME_KEYS if key in by_key], " "):
        return name
    keys = dict.fromkeys((*_DATE_KEYS, *_WHOLE_NAME_KEYS, "author"))
    return next(filter(None, (_text_of(by_key[key]) for key in keys if key in by_key)), TracedText())
