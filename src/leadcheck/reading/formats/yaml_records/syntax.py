"""YAML as the tree that JSON is read into. Only the parser's events are used, so no tag builds an object."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

import yaml

from leadcheck import limits
from leadcheck.reading.formats.decoding import on_one_line, spanning, substitute, without_entities, without_tags
from leadcheck.reading.formats.field_keys import field_meaning
from leadcheck.reading.formats.inline import read_plain
from leadcheck.reading.formats.json_syntax import Array, Comment, Member, Node, Object, Scalar
from leadcheck.reading.formats.over_limit import OverLimit
from leadcheck.reading.item import Item, ItemKind, TooDeep
from leadcheck.reading.traced import TracedText
from leadcheck.text.normalise import collapse_spaces
from leadcheck.text.patterns import lazy

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_ALIAS_CHARACTERS = 2_000_000  # that all the aliases of a file may stand for
_CONSTANTS = ("", "~", "null", "true", "false")
_MERGE_KEY = "<<"
# What opens a value and is no part of it. Matches "&a ", "!!str " and ">-\n"; does not match "Zeta".
_PROPERTIES = lazy(r"(?=[&!|>])(?>(?:[&!]\S*+\s++)*)(?:[|>][^\n]*+\n)?")
# A value with a colon and no quotes, which YAML forbids and people write. Matches "title: Zeta: A Cache"; does not
# match "title: Zeta".
_VALUE_WITH_COLON = lazy(r"(?m)^([ -]*+[\w-]++: ++)(\w[^:\n]*+(?>(?::(?! )[^:\n]*+)*): .*)")
_MASKED_COLON = "\ue000"  # what the parser is shown in place of such a colon
# An escape between double quotes. Matches "\\n" and "\\u00e9"; does not match "n".
_ESCAPE = lazy(r"\\(?:x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|\n\s*+|.)")
# Matches "''"; does not match "'".
_DOUBLED_QUOTE = lazy("''")
# pandoc's Markdown in a value, less the words in it. Matches "[LoRA]{.nocase}" and "\\_"; does not match "[1]".
_PANDOC_MARKUP = lazy(r"\[(?=[^\[\]]{1,200}\]\{\.)|\]\{\.[a-z]{1,20}\}|\\(?=[_*\[\]$<>#@'\"|~^])")
# Matches "  - "; does not match "---".
_ENTRY = lazy(r"(?m)^( *+)-(?: |$)")
# Matches "# note" as a whole line; does not match "a # note".
_COMMENT_LINES = lazy(r"(?m)^ *+#.*+(?>(?:\n *+#.*+)*)")


class _Text(Scalar):
    """A scalar. Every one is text, so that an ID keeps its last zero and "NO" stays a name."""

    def __init__(self, written: TracedText, value: str, style: str) -> None:
        super().__init__(written)
        self.value, self.style = value.replace(_MASKED_COLON, ":"), style

    @cached_property
    def text(self) -> TracedText:
        """Its words on one line."""
        if not self.style and self.value.lower() in _CONSTANTS:
            return TracedText()
        properties = _PROPERTIES.match(self.written.text)
        text = self.written[properties.end() if properties else 0 :]
        if self.style == '"':
            text = substitute(text[1:-1], _ESCAPE, _unescaped)
        elif self.style == "'":
            text = substitute(text[1:-1], _DOUBLED_QUOTE, lambda _: "'")
        text = on_one_line(text)
        if text.text != " ".join(self.value.split()):
            text = TracedText.standing_for(collapse_spaces(self.value), *self.written.source)
        bare = substitute(text, _PANDOC_MARKUP, lambda _: "")
        return read_plain(without_tags(without_entities(text if bare is text else spanning(bare, text))))


def _unescaped(escape: re.Match[str]) -> str:
    character = str(yaml.load(f'"{escape[0]}"', _LOADER))
    return character.encode(errors="replace").decode()


class _Sized(NamedTuple):
    """A value, with its length and its depth when its aliases are written out."""

    node: Node
    characters: int
    height: int


def parse(source: TracedText) -> list[Node | Item]:
    """The documents of a text, and its comments. A fault costs only the entry that has it, which is given as broken."""
    values: list[Node | Item]
    try:
        values = [*_Composer().documents(source, source.text)]
    except yaml.YAMLError:
        masked = _VALUE_WITH_COLON.sub(lambda line: line[1] + line[2].replace(":", _MASKED_COLON), source.text)
        try:
            values = [*_Composer().documents(source, masked)]
        except yaml.YAMLError:
            values = [*_entry_by_entry(source, masked)]
    return values + [Comment(source[slice(*lines.span())]) for lines in _COMMENT_LINES.finditer(source.text)]


def _entry_by_entry(source: TracedText, masked: str) -> Iterator[Node | Item]:
    """Reads each entry of the outermost list by itself, or each key at the top if the file has no list."""
    indent = min((len(entry[1]) for entry in _ENTRY.finditer(source.text)), default=0)
    starts = re.finditer(rf"(?m)^ {{0,{indent}}}[^\s#]", source.text)
    composer = _Composer()
    for start, end in pairwise([0, *(line.start() for line in starts), len(source)]):
        piece = source[start:end]
        try:
            documents = [*composer.documents(piece, masked[start:end])]
        except yaml.YAMLError as error:
            written, cause = piece.strip(), getattr(error, "problem", None) or getattr(error, "reason", "")
            yield Item(ItemKind.BROKEN, *written.source, written, remark=f"not valid YAML: {cause}", is_declared=True)
            continue
        for document in documents:
            if isinstance(document, Object) and all(isinstance(each, Scalar) for each in document.children):
                # A lone key of the file is about the list, unless it cites a work.
                cites = any(isinstance(each, Scalar) and each.text.anchors for each in document.children)
                yield document if cites else Comment(document.written)
            else:
                yield document


class _Composer:
    """Builds values from the parser's events, and keeps count of what aliases stand for."""

    def __init__(self) -> None:
        self._anchors: dict[str, _Sized] = {}
        self._alias_characters = 0
        self._source = TracedText()
        self._events: Iterator[Any] = iter(())

    def documents(self, source: TracedText, text: str) -> Iterator[Node]:
        """The documents of a source. `text` is as long, and is what the parser is shown."""
        self._source, self._events = source, yaml.parse(text, _LOADER)
        for event in self._events:
            if isinstance(event, yaml.NodeEvent):
                yield self._value(event, 0).node

    def _value(self, event: Any, depth: int) -> _Sized:
        start, end = event.start_mark.index, event.end_mark.index
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event.anchor or "", start, depth)
        if isinstance(event, yaml.ScalarEvent):
            written = self._source[start:end]
            value = _Sized(_Text(written, event.value, event.style or ""), len(written) + 1, 0)
        else:
            value = self._collection(start, depth, is_mapping=isinstance(event, yaml.MappingStartEvent))
        if event.anchor:
            self._anchors[event.anchor] = value
        return value

    def _alias(self, name: str, start: int, depth: int) -> _Sized:
        if name not in self._anchors:
            raise yaml.MarkedYAMLError(problem=f"the alias *{name} has no anchor before it")
        value = self._anchors[name]
        self._alias_characters += value.characters
        if self._alias_characters > _ALIAS_CHARACTERS:
            cause = f"its aliases stand for more than the limit of {_ALIAS_CHARACTERS:,} characters"
            raise OverLimit(self._source.places[start], cause)
        if depth + value.height > limits.NESTING:
            raise TooDeep(self._source.places[start])
        return value

    def _collection(self, start: int, depth: int, *, is_mapping: bool) -> _Sized:
        if depth >= limits.NESTING:
            raise TooDeep(self._source.places[start])
        children: list[_Sized] = []
        end = start
        for event in self._events:
            end = event.end_mark.index
            if isinstance(event, yaml.CollectionEndEvent):
                break
            children.append(self._value(event, depth + 1))
        written = self._source[start:end].strip()
        nodes = [child.node for child in children]
        node = _mapping(written, nodes) if is_mapping else Array(written, elements=[*map(_as_written, nodes)])
        height = 1 + max((child.height for child in children), default=0)
        return _Sized(node, 1 + sum(child.characters for child in children), height)


def value_at(node: Node | None, key: str) -> Node | None:
    """The value of a key, if the node is a mapping that has it."""
    members = node.members if isinstance(node, Object) else []
    return next((member.value for member in members if member.key.text == key), None)


def _mapping(written: TracedText, nodes: list[Node]) -> Object:
    own: list[Member] = []
    merged: list[Member] = []
    for key, value in zip(nodes[::2], nodes[1::2], strict=True):
        if key.written.text == _MERGE_KEY:
            shared = value.elements if isinstance(value, Array) else [value]
            merged += [member for each in shared if isinstance(each, Object) for member in each.members]
        elif key.written.text == "parent" and (title := value_at(value, "title")):
            # Hayagriva, Typst's format, gives the journal or the proceedings so.
            own.append(Member(TracedText.standing_for("journal", *key.written.source), title))
        else:
            own.append(Member(key.text if isinstance(key, Scalar) else key.written, value))
    inherited = {member.key.text: member for member in reversed(merged)}
    for member in own:
        inherited.pop(member.key.text, None)
    return Object(written, members=[*own, *inherited.values()])


def _as_written(element: Node) -> Node:
    """A list's element. YAML takes `- Zeta: A Cache` for a key and a value, where its writer meant a title."""
    if not isinstance(element, Object) or len(element.members) != 1:
        return element
    key, value = element.members[0]
    if not isinstance(value, _Text) or value.style or not value.text or field_meaning(key.text):
        return element
    line = element.written[: value.written.source[1] - element.written.source[0]]
    is_words = " " in value.value and line.text.startswith(key.text) and not key.text.islower()
    return _Text(line, line.text, "") if is_words else element
