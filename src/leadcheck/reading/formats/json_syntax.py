"""JSON as a tree whose values keep their places, and in which a fault costs only the object that has it.

The json module tells no places, and stops at the first fault.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from leadcheck import limits
from leadcheck.reading.formats.decoding import substitute, without_entities, without_tags
from leadcheck.reading.formats.inline import read_plain
from leadcheck.reading.item import TooDeep
from leadcheck.reading.traced import TracedText
from leadcheck.text.patterns import lazy

# A token of JSON, or junk. Matches '"a"', "12.50", "{" and "// note"; does not match " ".
_TOKEN = lazy(
    # A string may run over lines only if what follows shows that its closing quote is one.
    r'(?P<string>"(?>(?:[^"\\\n]++|\\.)*)"|"(?>(?:[^"\\]++|\\.)*)"(?=\s*+[,}\]]))'
    r"|(?P<bracket>[\[\]{}:,])|(?P<comment>//.*|/\*(?>(?:[^*/]++|\*(?!/)|/(?!\*))*)\*/)"
    r"|(?P<number>-?\d[\d.eE+-]*+(?!\w))|(?P<constant>(?:true|false|null|NaN)\b)|(?P<junk>\".*|[^\s\[\]{}:,\"]++)"
)
# An escape that JSON allows. Any other is kept as written. Matches "\\n", "\\u00e9" and "\\ud83d\\ude00"; does not
# match "\\emph".
_ESCAPE = lazy(r'(?i:\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2})|\\u[0-9a-fA-F]{4}|\\["\\/bfnrt]')
# The joint between two records of JSON Lines. Matches "}\n{"; does not match "},\n{".
_LINE_AFTER_LINE = lazy(r"\}[ \t]*+\n\s*+\{")


@dataclass(eq=False)
class Node:
    """A value of any kind, as the file has it. One that has a `fault` may be only partly read."""

    written: TracedText
    fault: str = ""

    @property
    def children(self) -> Sequence[Node]:
        """The values that stand directly in this one."""
        return ()


class Scalar(Node):
    """A string, a number or a constant."""

    @cached_property
    def text(self) -> TracedText:
        """A string's text, or a number as it is written: the last zero of an ID counts. A constant has none."""
        if not self.written.text.startswith('"'):
            return TracedText() if self.written.text.isalpha() else read_plain(self.written)
        text = substitute(self.written[1:-1], _ESCAPE, _unescaped)
        return read_plain(without_tags(without_entities(text)).strip())


class Member(NamedTuple):
    """A key with its value."""

    key: TracedText
    value: Node


@dataclass(eq=False)
class Object(Node):
    """An object. A key that is repeated is kept each time."""

    members: list[Member] = field(default_factory=list)

    @property
    def children(self) -> Sequence[Node]:
        """The members' values."""
        return [member.value for member in self.members]


@dataclass(eq=False)
class Array(Node):
    """A list."""

    elements: list[Node] = field(default_factory=list)

    @property
    def children(self) -> Sequence[Node]:
        """The elements."""
        return self.elements


class Comment(Node):
    """A comment, which JSON forbids and people write."""


def _unescaped(escape: re.Match[str]) -> str:
    character: str = json.loads(f'"{escape[0]}"')
    return character.encode(errors="replace").decode()  # half a surrogate pair can't be printed


def parse(source: TracedText) -> Iterator[Node]:
    """Every value at the top of a text, and then its comments. Raises `TooDeep`."""
    for stretch in _lines(source) if _is_json_lines(source.text) else [source]:
        parser = _Parser(stretch)
        yield from parser.values(0)
        yield from parser.comments


def _is_json_lines(text: str) -> bool:
    """Whether each line is a value, so that a line which is cut short can't take in those after it."""
    lines = [line for line in text.split("\n") if line.strip()]
    is_object_a_line = 2 * sum(line.startswith('{"') for line in lines) > len(lines)
    return is_object_a_line and not lines[-1].lstrip().startswith("]") and bool(_LINE_AFTER_LINE.search(text))


def _lines(source: TracedText) -> Iterator[TracedText]:
    return (source[slice(*line.span())] for line in re.finditer(".+", source.text))


class _Parser:
    def __init__(self, source: TracedText) -> None:
        self.comments: list[Comment] = []
        self._source = source
        self._tokens = _TOKEN.finditer(source.text)
        self._next = ""  # the next token if it is punctuation, else its kind; "" at the end
        self._span = (0, 0)  # of the next token
        self._end = 0  # of the last token that was taken
        self._take()

    def _take(self) -> TracedText:
        taken = self._source[slice(*self._span)]
        self._next, self._end = "", self._span[1]
        for token in self._tokens:
            if token["comment"]:
                self.comments.append(Comment(self._source[slice(*token.span())]))
            else:
                self._next, self._span = token["bracket"] or token.lastgroup or "", token.span()
                break
        return taken

    def values(self, depth: int) -> Iterator[Node]:
        """The values up to the end of a list. Commas between them may be missing or left over."""
        while self._next and not (depth and self._next == "]"):
            if self._next in (",", "]", "}"):
                self._take()
            elif self._next in ("junk", ":"):
                yield self._loose_text()
            else:
                yield self._value(depth)

    def _loose_text(self) -> Node:
        start = self._span[0]
        self._take()
        while self._next not in ("", "[", "]", "{") and "\n" not in self._source.text[self._end : self._span[0]]:
            self._take()
        return Node(self._source[start : self._end], "this text is neither a string nor an object")

    def _value(self, depth: int) -> Node:
        if self._next not in ("[", "{"):
            return Scalar(self._take())
        start = self._span[0]
        if depth >= limits.NESTING:
            raise TooDeep(self._source.places[start])
        node = self._object(depth + 1) if self._take().text == "{" else self._array(depth + 1)
        node.written = self._source[start : self._end]
        return node

    def _array(self, depth: int) -> Node:
        node = Array(TracedText(), elements=[*self.values(depth)])
        if self._next:
            self._take()
        else:
            node.fault = "a list is never closed"
        return node

    def _object(self, depth: int) -> Node:
        node = Object(TracedText())
        # A "{" where a key should be opens the next entry.
        while self._next not in ("", "}", "{", "]"):
            fault = self._add_member(node, depth)
            node.fault = node.fault or fault
        if self._next == "}":
            self._take()
        else:
            node.fault = node.fault or "an object is never closed"
        return node

    def _add_member(self, node: Object, depth: int) -> str:
        """Reads a key, its value and the comma after it. Returns what is wrong with them, or ""."""
        if self._next != "string":
            self._value(depth)
            return "a key in double quotes is expected"
        key = Scalar(self._take()).text
        if not self._is_at(":"):
            return f"a colon is missing after “{key.text}”"
        self._take()
        if not self._is_at("string", "number", "constant", "[", "{"):
            return f"“{key.text}” has no valid value"
        node.members.append(Member(key, self._value(depth)))
        if self._is_at(","):
            self._take()
        elif not self._is_at("", "}", "{", "]"):
            return f"a comma is missing after “{key.text}”"
        return ""

    def _is_at(self, *tokens: str) -> bool:
        return self._next in tokens
