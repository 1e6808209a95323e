"""CITATION.cff, in which a repository says how to cite it and what it builds on. Each work becomes a CSL record."""

from __future__ import annotations

from collections.abc import Iterator

from leadcheck.reading.formats.json_syntax import Array, Node, Object, Scalar
from leadcheck.reading.item import Item, ItemKind, Part
from leadcheck.reading.records import AUTHOR_LIST, CSL_PREFIX, borrowed
from leadcheck.reading.traced import TracedText

# A type that is not listed is one that the indexes may lack.
_CSL_TYPES = {
    "article": "article-journal", "conference-paper": "paper-conference", "proceedings": "paper-conference",
    "generic": "document", "unpublished": "manuscript", "book": "book", "edited-work": "book",
    "thesis": "thesis", "report": "report", "data": "dataset", "dataset": "dataset", "website": "webpage",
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
    return _member(document, "cff-version") is not None


def read_citation_file(document: Node) -> Iterator[Item]:
    """The preferred citation and the references, and the software itself if it has a DOI."""
    works = [*_elements(_member(document, "preferred-citation")), *_elements(_member(document, "references"))]
    software = _record(document)
    if title := _text(_member(document, "title")):
        software.start, software.end = title.source[0] - len("title: "), title.source[1]
    has_doi = any(part.label == "doi" for part in software.parts)
    yield software if has_doi else Item(ItemKind.SKIPPED, software.start, software.end, remark="comment")
    for work in works:
        if isinstance(work, Scalar):
            yield Item(ItemKind.ENTRY, *work.written.source, work.text, is_declared=True)
        else:
            yield _record(work)


def _record(work: Node) -> Item:
    start, end = work.written.source
    texts = {label: (_text(_member(work, key)) for key in keys) for label, keys in _KEYS.items()}
    parts = [Part(label, text) for label, own in texts.items() if (text := next(filter(None, own), None))]
    names = (
        TracedText.joined([_text(_member(person, key)) for key in _NAME_KEYS], " ")
        for person in _elements(_member(work, "authors"))
    )
    if people := [name for name in names if name]:
        stated = "\n".join(name.text for name in people)
        parts.append(
            Part(AUTHOR_LIST, TracedText.standing_for(stated, min(people[0].places), max(people[-1].places) + 1))
        )
    if pages := "-".join(filter(None, (_text(_member(work, key)).text for key in ("start", "end")))):
        parts.append(Part("page", borrowed(pages, start)))
    for identifier in _elements(_member(work, "identifiers")):
        kind = _text(_member(identifier, "type")).text
        parts.append(Part(kind if kind in ("doi", "url") else "number", _text(_member(identifier, "value"))))
    record_type = CSL_PREFIX + _CSL_TYPES.get(_text(_member(work, "type")).text, "software")
    return Item(ItemKind.RECORD, start, end, parts=tuple(parts), record_type=record_type, is_declared=True)


def _member(node: Node | None, key: str) -> Node | None:
    members = node.members if isinstance(node, Object) else []
    return next((member.value for member in members if member.key.text == key), None)


def _elements(node: Node | None) -> list[Node]:
    if isinstance(node, Array):
        return node.elements
    return [node] if isinstance(node, Object) or (_text(node) and node) else []


def _text(node: Node | None) -> TracedText:
    """A scalar's text, or the name of an entity such as a conference."""
    named = _member(node, "name") or node
    return named.text if isinstance(named, Scalar) else TracedText()
