"""BibTeX and BibLaTeX."""

from __future__ import annotations

import logging
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from bibtexparser import model
from bibtexparser.entrypoint import parse_string

from leadcheck.biblio.identifiers import names_paper, spot
from leadcheck.reading.formats.bibtex_cited import without_uncited
from leadcheck.reading.formats.bibtex_latex import read_address, read_free_text, read_latex
from leadcheck.reading.formats.bibtex_values import expand, fault_in, read_names
from leadcheck.reading.formats.inline import read_plain
from leadcheck.reading.item import Item, ItemKind, Part
from leadcheck.reading.records import AUTHOR_LIST, borrowed
from leadcheck.reading.traced import TracedText
from leadcheck.text.data import word_set
from leadcheck.text.patterns import lazy

# What tells whether a "%" stands inside a value. Matches "{", "%" and "@misc(" at a line's start; does not match "a".
_STRUCTURE = lazy(
    r'(?m)(?P<line>^[ \t]*+%)|(?P<entry>^[ \t]*+@\w++[ \t]*+[{(])|\\.|[{}"]'
    r"|(?P<comment>(?<![\w/])%|(?<=\d)%(?= )|(?<!\S)//)"
)
# Matches "title" and "date-added"; does not match "see also".
_FIELD_NAME = lazy(r"[^\s{}\"]+")
# A field in text that BibTeX passes over. Matches "author = {" and "year=2020"; does not match "x = y".
_STRAY_FIELD = lazy(r'(?<![\w?&-])([A-Za-z][\w-]{1,40}+)\s*+=\s*+(?:[{"]|\d{4})')
# The rest of an entry that was closed too early. Matches ", journal = jmlr"; does not match "Papers of 2020".
_REST_OF_ENTRY = lazy(r"(?:,|[^\n]{0,200},[ \t]*\n)?\s*+([A-Za-z][\w-]{1,40}+)\s*+=")
# Matches "@article{" inside a comment; does not match "me@example.org".
_ENTRY_START = lazy(r"@\w+[ \t]*[{(]")
# The splitter ends a block that it gives up on with the start of the next. Matches "@a{@book"; does not match "@book".
_NEXT_OPENING = lazy(r"(?<=[\s\S])@\w*+\Z")
_SHARED_TYPES = ("set", "xdata")
_DATE_FIELDS = ("year", "date")
_VENUE_FIELDS = ("booktitle", "journal", "journaltitle")

# The library logs what is reported here with its line.
logging.getLogger("bibtexparser").setLevel(logging.CRITICAL)


class _Block(NamedTuple):
    parsed: model.Block
    written: TracedText


@dataclass
class _Entry:
    """An entry whose values are expanded, and still in LaTeX."""

    written: TracedText
    type: str
    key: str
    fields: list[Part]

    def value(self, name: str) -> str:
        return next((field.text.text.strip() for field in self.fields if field.label == name), "")


def read(source: TracedText) -> list[Item]:
    """The entries of a bibliography, and what stands between them."""
    entries, others = _parse(source, {})
    return _in_order([*others, *_records(entries, [])])


def read_cited(text: str, cited: Collection[str] | None, shared: str) -> list[Item]:
    """As `read`, for the entries with these keys, or with None for all. They may draw on the `shared` BibTeX."""
    text, uncited = (text, []) if cited is None else without_uncited(text, cited)
    strings: dict[str, str] = {}
    elsewhere, _ = _parse(TracedText.verbatim(shared), strings)
    entries, others = _parse(TracedText.verbatim(text), strings)
    return _in_order([*uncited, *others, *_records(entries, elsewhere)])


def _in_order(items: list[Item]) -> list[Item]:
    return sorted(items, key=lambda item: item.start)


def _parse(source: TracedText, strings: dict[str, str]) -> tuple[list[_Entry], list[Item]]:
    """The entries, and an item for everything else. Each `@string` is added to `strings`."""
    source, items = _without_comments(source)
    entries: list[_Entry] = []
    for (block, written), fault in _with_faults([*_blocks(source)]):
        if fault:
            items.append(Item(ItemKind.BROKEN, *written.source, written, remark=fault, is_declared=True))
            continue
        if isinstance(block, model.ParsingFailedBlock) and block.ignore_error_block:
            items.append(Item(ItemKind.WARNING, *written.source, remark="this entry repeats a key or a field"))
            block = block.ignore_error_block
        if isinstance(block, model.Entry):
            entries.append(_read_entry(block, written, strings))
        elif isinstance(block, model.String):
            value = expand(TracedText.verbatim(block.value), strings)
            strings[block.key.lower()] = value if isinstance(value, str) else value.text
            items.append(Item(ItemKind.SKIPPED, *written.source, remark="string definition"))
        else:
            items += _comment(written)
    return entries, items


def _without_comments(source: TracedText) -> tuple[TracedText, list[Item]]:
    """The text with spaces for each comment that fills a line or stands between fields, and those comments."""
    text, pieces = source.text, []
    comments: list[Item] = []
    done = position = depth = 0
    is_quoted = False
    while token := _STRUCTURE.search(text, position):
        position = token.end()
        if token["line"] or (token["comment"] and depth <= 1 and not is_quoted):
            line_end = text.find("\n", position)
            position = len(text) if line_end < 0 else line_end
            start, end = source[token.start() : position].source
            if comments and token["line"] and token.start() == done + 1:
                start = comments.pop().start
            comments.append(Item(ItemKind.SKIPPED, start, end, remark="comment"))
            pieces += [text[done : token.start()], " " * (position - token.start())]
            done = position
        elif token["entry"]:
            depth, is_quoted = 1, False
        else:
            depth += {"{": 1, "}": -1}.get(token[0], 0)
            is_quoted ^= token[0] == '"' and depth == 1
    return TracedText("".join([*pieces, text[done:]]), source.places), comments


def _blocks(source: TracedText) -> Iterator[_Block]:
    done = 0
    for block in parse_string(source.text, parse_stack=[]).blocks:
        if raw := _NEXT_OPENING.sub("", (block.raw or "").strip()).strip():
            start = source.text.find(raw, done)
            if start < 0:  # the library gives broken blocks that overlap, and this one has been yielded
                continue
            done = start + len(raw)
            yield _Block(block, source[start:done])


def _with_faults(blocks: list[_Block]) -> Iterator[tuple[_Block, str]]:
    """Each block with why it can't be read, or "". A broken entry takes in the loose text that is the rest of it."""
    place = 0
    while place < len(blocks):
        block, fault = blocks[place], _fault_of(blocks[place])
        place += 1
        if place < len(blocks) and isinstance(blocks[place].parsed, model.ImplicitComment):
            loose = blocks[place].written
            rest = _REST_OF_ENTRY.match(loose.text) if _entry_of(block.parsed) else None
            if fault or rest:
                fault = f"a stray brace ends the entry before “{rest[1]}”" if rest else fault
                block = _Block(block.parsed, TracedText.joined([block.written, loose]))
                place += 1
        yield block, fault


def _entry_of(block: model.Block) -> model.Entry | None:
    inner = block.ignore_error_block if isinstance(block, model.ParsingFailedBlock) else block
    return inner if isinstance(inner, model.Entry) else None


def _fault_of(block: _Block) -> str:
    parsed, text = block.parsed, block.written.text
    if entry := _entry_of(parsed):
        return next(filter(None, map(_fault_of_field, entry.fields)), "")
    if isinstance(parsed, model.ImplicitComment):
        stray = _STRAY_FIELD.search(text)
        return f"“{stray[1]}” stands outside any entry; an “@” or a brace is missing" if stray else ""
    # BibTeX reads the entries inside a @comment, and the splitter ends the comment at the first of them.
    is_failed = isinstance(parsed, model.ParsingFailedBlock) and not parsed.ignore_error_block
    is_comment = text.lower().startswith("@comment")
    return "the entry's braces, quotes or commas don't balance" if is_failed and not is_comment else ""


def _fault_of_field(field: model.Field) -> str:
    if not _FIELD_NAME.fullmatch(field.key):
        return f"there is stray text before “{field.key.split()[-1]}”" if field.key else "a field has no name"
    return fault_in(field.value)


def _comment(written: TracedText) -> Iterator[Item]:
    yield Item(ItemKind.SKIPPED, *written.source, remark="comment")
    if _ENTRY_START.search(written.text, 1):
        yield Item(ItemKind.WARNING, *written.source, remark="an entry stands in this comment, and is not checked")
    elif paper := next((hit for hit in spot(written.text) if names_paper(hit.locator)), None):
        remark = f"{paper.locator.value} stands outside any entry, and is not checked"
        yield Item(ItemKind.WARNING, *written[paper.start : paper.end].source, remark=remark)


def _read_entry(entry: model.Entry, written: TracedText, strings: Mapping[str, str]) -> _Entry:
    fields, done = [], 0
    for field in entry.fields:
        start = written.text.index(field.value, written.text.index("=", done) + 1)
        done = start + len(field.value)
        value = expand(written[start:done], strings)
        fields.append(Part(field.key.lower(), borrowed(value, written.places[0]) if isinstance(value, str) else value))
    return _Entry(written, entry.entry_type.lower(), entry.key.strip(), fields)


def _records(entries: list[_Entry], elsewhere: list[_Entry]) -> Iterator[Item]:
    by_key = {entry.key.lower(): entry for entry in (*elsewhere, *entries)}
    parents = {entry.value("crossref").lower() for entry in (*elsewhere, *entries)} - {""}
    for entry in entries:
        start, end = entry.written.source
        if entry.type in _SHARED_TYPES or (entry.type == "proceedings" and entry.key.lower() in parents):
            yield Item(ItemKind.SKIPPED, start, end, remark="shared fields")
            continue
        if (parent := entry.value("crossref")) and parent.lower() not in by_key:
            yield Item(ItemKind.WARNING, start, end, remark=f"its crossref, “{parent}”, is not in this file")
        inherited = [Part(name, borrowed(value, start)) for name, value in _inherited(entry, by_key).items() if value]
        parts = tuple(map(_decoded, [*entry.fields, *inherited]))
        yield Item(ItemKind.RECORD, start, end, parts=parts, label=entry.key, record_type=entry.type, is_declared=True)


def _inherited(entry: _Entry, by_key: Mapping[str, _Entry]) -> dict[str, str]:
    """The fields that an entry lacks, and takes from its `crossref` and its `xdata`."""
    values = {}
    if (key := entry.value("crossref").lower()) and (parent := by_key.get(key)):
        values = {name: parent.value(name) for name in _DATE_FIELDS}
        values["booktitle"] = parent.value("booktitle") or parent.value("title")
    for key in {key.strip(): None for key in entry.value("xdata").lower().split(",")}:
        if key and (shared := by_key.get(key)):
            values |= {field.label: field.text.text for field in shared.fields}
    own = {field.label for field in entry.fields if field.text.text.strip()}
    own.update(*(names for names in (_DATE_FIELDS, _VENUE_FIELDS) if own.intersection(names)))
    return {name: value for name, value in values.items() if name not in own}


def _decoded(field: Part) -> Part:
    name, written = field
    if name in word_set("records", "name_fields"):
        return Part(AUTHOR_LIST, read_names(written))
    if name in word_set("records", "verbatim_fields"):
        return Part(name, read_plain(read_address(written)))
    if name in ("title", "subtitle"):
        return Part(name, read_latex(written))
    return Part(name, read_plain(read_free_text(written)))
