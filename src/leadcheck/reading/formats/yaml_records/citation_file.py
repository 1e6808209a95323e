"""CITATION.cff, in which a repository says how to cite it and what it builds on. Each work becomes a CSL record."""

from __future__ import annotations

from collections.abc import Iterator

from leadcheck.reading.formats.json_syntax import Array, Node, Object, Scalar
from leadcheck.reading.formats.yaml_records.syntax import value_at
from leadcheck.reading.item import Item, ItemKind, Part
from leadcheck.reading.records import AUTHOR_LIST, CSL_PREFIX, borrowed
from leadcheck.reading.traced import TracedText

# A type that is not listed is one that the indexes may lack.
_CSL_TYPES = {
    "article": "article-journal",
    "conference-paper": "paper-conference",
    "proceedings": "paper-conference",
    "generic": "document",
    "unpublished": "manuscript",
    "book": "book",
    "edited-work": "book",
    "thesis": "thesis",
    "report": "report",
    "data": "dataset",
    "dataset": "dataset",
    "website": "webpage",
}
# For each field of CSL, the keys that may hold it. The first that a work has counts.
_KEYS = {
    "title": ("title",),
    "container-title": ("journal", "collection-title", "conference"),
    "issued": ("year", "date-published"),
    "url": ("url", "repository-code"),
    **{key: (key,) for key in ("doi", "volume", "issue", "isbn", "pmcid", "publisher", "institution", "version")},
}
_NAME_KEYS = ("given-names", "name-particle", "family-names", "name")


def is_citation_file(document: Node) -> bool:
    """Whether a document says that it is in this format."""
    return value_at(document, "cff-version") is not None


def read_citation_file(document: Node) -> Iterator[Item]:
    """The preferred citation and the references, and the software itself if it has a DOI."""
    works = [*_elements(value_at(document, "preferred-citation")), *_elements(value_at(document, "references"))]
    software = _record(document)
    for key, value in document.members if isinstance(document, Object) else ():
        if key.text == "title":  # the rest of the file is the other works'
            software.start, software.end = key.source[0], max(key.source[1], value.written.source[1])
    has_doi = any(part.label == "doi" for part in software.parts)
    yield software if has_doi else Item(ItemKind.SKIPPED, software.start, software.end, remark="comment")
    for work in works:
        if isinstance(work, Scalar):
            yield Item(ItemKind.ENTRY, *work.written.source, work.text, is_declared=True)
        else:
            yield _record(work)


def _record(work: Node) -> Item:
    start, end = work.written.source
    texts = {label: (_text(value_at(work, key)) for key in keys) for label, keys in _KEYS.items()}
    parts = [Part(label, text) for label, own in texts.items() if (text := next(filter(None, own), None))]
    names = (
        TracedText.joined([_text(value_at(person, key)) for key in _NAME_KEYS], " ")
        for person in _elements(value_at(work, "authors"))
    )
    if people := [name for name in names if name]:
        stated = "\n".join(name.text for name in people)
        parts.append(
            Part(AUTHOR_LIST, TracedText.standing_for(stated, min(people[0].places), max(people[-1].places) + 1))
        )
    if pages := "-".join(filter(None, (_text(value_at(work, key)).text for key in ("start", "end")))):
        parts.append(Part("page", borrowed(pages, start)))
    for identifier in _elements(value_at(work, "identifiers")):
        kind = _text(value_at(identifier, "type")).text
        parts.append(Part(kind if kind in ("doi", "url") else "number", _text(value_at(identifier, "value"))))
    record_type = CSL_PREFIX + _CSL_TYPES.get(_text(value_at(work, "type")).text, "software")
    return Item(ItemKind.RECORD, start, end, parts=tuple(parts), record_type=record_type, is_declared=True)


def _elements(node: Node | None) -> list[Node]:
    if isinstance(node, Array):
        return node.elements
    return [node] if node and (isinstance(node, Object) or _text(node)) else []


def _text(node: Node | None) -> TracedText:
    """A scalar's text, or the name of an entity such as a conference."""
    named = value_at(node, "name") or node
    return named.text if isinstance(named, Scalar) else TracedText()
