"""The files that a chapter is made of, each as items, with the bibliographies that it names."""

from __future__ import annotations

import hashlib
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import PurePosixPath
from typing import NamedTuple

from leadcheck.chapters.reader import lightweight_markup, markdown
from leadcheck.errors import LeadcheckError
from leadcheck.model import LeadFile, Occurrence
from leadcheck.reading import text_of
from leadcheck.reading.formats import FORMATS_BY_SUFFIX, binary_format_of, convert, read_items, sniff_format
from leadcheck.reading.formats.bibtex_cited import Bibliographies
from leadcheck.reading.formats.latex.macros import Macros
from leadcheck.reading.formats.latex.outline import Unreachable, beside, first_readable
from leadcheck.reading.inputs import Input
from leadcheck.reading.item import Item, ItemKind, TooDeep
from leadcheck.reading.manuscripts import Tree, plan
from leadcheck.reading.role import Role
from leadcheck.reading.traced import TracedText
from leadcheck.workspace.files import refuse_large_document

_PROSE_FORMATS = ("markdown", "html", "latex")


@dataclass(eq=False)
class ChapterFile:
    """One file of a chapter's text."""

    label: str
    data: bytes
    format: str
    text: str  # in which the items' offsets count
    items: Sequence[Item]
    is_converted: bool = False  # `text` only stands in for the file
    page_starts: Sequence[int] = ()
    inputs: list[tuple[int, ChapterFile]] = field(default_factory=list)  # the files that it draws in, each at an offset

    @property
    def sha256(self) -> str:
        """The hash of its bytes."""
        return hashlib.sha256(self.data).hexdigest()

    @cached_property
    def line_starts(self) -> list[int]:
        """The offset of each line."""
        return [0, *(end.end() for end in re.finditer("\n", self.text))]

    def line_at(self, offset: int) -> int:
        """The number, from 1, of the line that holds an offset."""
        return bisect_right(self.line_starts, offset)

    def lines_of(self, item: Item) -> range:
        """The numbers of an item's lines."""
        return range(self.line_at(item.start), self.line_at(max(item.start, item.end - 1)) + 1)


class Gap(NamedTuple):
    """A part of a chapter that is not read."""

    place: Occurrence
    message: str


@dataclass
class Document:
    """A chapter's files. The first is the one that was named."""

    files: list[ChapterFile]
    bibliographies: list[LeadFile] = field(default_factory=list)  # each with the entries that are cited
    gaps: list[Gap] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)

    def add_gap(self, file: ChapterFile, offset: int, name: str, cause: str) -> None:
        """Notes a file that the text draws in, and that can't be had."""
        place = Occurrence(file.label, file.line_at(offset))
        self.gaps.append(Gap(place, f"“{name}” {cause}, so its text is not checked."))


def open_document(data: bytes, label: str, tree: Tree) -> Document:
    """Reads a chapter, and from `tree` the files that it asks for. Raises LeadcheckError if it can't be read."""
    suffix = PurePosixPath(label).suffix.lower()
    if binary_format := binary_format_of(data, suffix):
        return Document([_converted(binary_format, data, label)])
    text = text_of(data, label)
    name = FORMATS_BY_SUFFIX.get(suffix) or ("markdown" if suffix in markdown.SUFFIXES else sniff_format(text))
    if name == "latex":
        return _latex_document(label, tree)
    if suffix == ".ipynb":
        text = markdown.text_of_notebook(text, label)
    file = _text_file(label, data, name if name in _PROSE_FORMATS else "markdown", text)
    file.is_converted = suffix == ".ipynb"
    document = Document([file])
    if file.format == "markdown":
        _add_includes(document, tree)
        _add_bibliographies(document, tree)
    for offset, written in lightweight_markup.unread_in(text) if _is_lightweight(label) else ():
        document.notices.append(f"{label}:{file.line_at(offset)}: “{written}” is not followed, so it is not checked")
    return document


def _is_lightweight(label: str) -> bool:
    return label.lower().endswith(lightweight_markup.SUFFIXES)


def _converted(name: str, data: bytes, label: str) -> ChapterFile:
    refuse_large_document(data, label)
    if name == "pdf":
        from leadcheck.reading.formats.pdf import read_body  # pdfium loads only for a PDF

        converted = read_body(data, label)
    else:
        converted = convert(name, data, label)
    return ChapterFile(label, data, name, converted.text, converted.items, True, converted.page_starts)


def _text_file(label: str, data: bytes, name: str, text: str, definitions: str = "") -> ChapterFile:
    try:
        if name == "latex":
            items = _latex_items(text, definitions)
        elif _is_lightweight(label):
            items = markdown.read(lightweight_markup.as_markdown(text))
        else:
            items = markdown.read(text) if name == "markdown" else list(read_items(name, TracedText.verbatim(text)))
    except TooDeep as error:
        raise error.in_file(label, text) from None
    return ChapterFile(label, data, name, text, items)


def _latex_items(text: str, definitions: str) -> list[Item]:
    from leadcheck.reading.formats import latex

    items = latex.blocks.read_blocks(text, Macros(definitions))
    if "filecontents" in text:  # the document may write its own bibliography
        known = {item.start for item in items}
        written = latex.read(TracedText.verbatim(text), definitions)
        items += [item for item in written if item.kind is ItemKind.RECORD and item.start not in known]
    return sorted(items, key=lambda item: item.start)


def _latex_document(main: str, tree: Tree) -> Document:
    planned = plan(tree, [main], [main], lambda _: False, as_latex=[main])
    outline = planned.documents[0]
    files = {}
    for label in outline.texts:
        data = tree.read(label, main)
        files[label] = _text_file(label, data, "latex", text_of(data, label), outline.definitions)
    document = Document(list(files.values()))
    for mention in outline.inputs:
        files[mention.label].inputs.append((mention.offset, files[mention.name]))
    for mention, cause, is_needed in outline.gaps:
        if is_needed:
            document.add_gap(files[mention.label], mention.offset, mention.name, cause)
    for label, role in planned.roles.items():
        if label not in files:
            document.bibliographies.append(Input(label, tree.read(label, main), role=role).parsed)
        for fault in role.faults if role and label in files else ():
            # A key that has no entry may still be a lead's, so the rules judge it where it is cited.
            if fault.written.startswith(r"\bibliography") or (
                fault.written.startswith(r"\input") and not fault.is_fatal
            ):
                document.notices.append(f"{label}:{files[label].line_at(fault.offset)}: {fault.cause}")
    return document


def _read_beside(file: ChapterFile, name: str, document: Document, tree: Tree) -> tuple[str, bytes]:
    """The label and the bytes of a file that another names. Raises Unreachable."""
    main = document.files[0].label
    contents: dict[str, bytes] = {}

    def read(label: str) -> str:
        try:
            contents[label] = tree.read(label, main)
            return text_of(contents[label], label)
        except LeadcheckError as error:
            raise Unreachable(f"can't be read ({error})") from None

    label, _ = first_readable([beside(main, name), beside(file.label, name), name.lstrip("/")], read)
    return label, contents[label]


def _add_includes(document: Document, tree: Tree) -> None:
    """Reads the files that Quarto's `include` draws in, each once."""
    seen = {document.files[0].label}
    for file in document.files:  # which grows
        for offset, name in markdown.includes(file.text, file.items):
            try:
                label, data = _read_beside(file, name, document, tree)
            except Unreachable as error:
                document.add_gap(file, offset, name, str(error))
                continue
            if label not in seen:
                seen.add(label)
                document.files.append(_text_file(label, data, "markdown", text_of(data, label)))
                file.inputs.append((offset, document.files[-1]))


def _add_bibliographies(document: Document, tree: Tree) -> None:
    """Reads the bibliographies that the front matter names, each for the keys that the text has."""
    main = document.files[0]
    contents = {}
    for offset, name in markdown.bibliographies(main.text):
        try:
            label, contents[label] = _read_beside(main, name, document, tree)
        except Unreachable as error:
            document.notices.append(f"{main.label}:{main.line_at(offset)}: “{name}” {error}, so it is not checked")
    keys = {key.lower() for file in document.files for key in _keys_in(file.items)} if contents else set()
    texts = {label: text_of(data, label) for label, data in contents.items() if label.lower().endswith(".bib")}
    together = Bibliographies(texts)
    for label, data in contents.items():
        role = Role("bibtex", together.needed_for(keys), together.shared_with(label)) if label in texts else None
        whole = Input(label, data, role=role).parsed
        cited = (lead for lead in whole.leads if role or keys.intersection(map(str.lower, lead.cite_keys)))
        document.bibliographies.append(replace(whole, leads=tuple(cited)))


def _keys_in(items: Sequence[Item]) -> Iterator[str]:
    for item in items:
        for text in (item.text, *(part.text for part in item.parts)):
            yield from (hit["key"] or hit["braced"] for hit in markdown.CITE_KEY.finditer(text.text))
        yield from _keys_in(item.children)
