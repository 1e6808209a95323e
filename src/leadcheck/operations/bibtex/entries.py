"""Where the parts of a BibTeX entry stand in its file, so that whole fields can be changed, added and removed."""

from __future__ import annotations

import re
from bisect import bisect_right
from typing import NamedTuple

from leadcheck.model import Occurrence

# An entry up to its key's comma. Matches "@article{doe2020,"; does not match "@string{a = {b}}".
_OPENING = re.compile(r"@(?P<type>\w++)[ \t]*+[{(]\s*+(?P<key>[^\s,{}]++)\s*+,")
# A field up to its value, after any commas and comments. Matches ", % note\n year = "; does not match "}".
_FIELD = re.compile(r'(?>(?:[\s,]++|(?:%|//)[^\n]*+)*)(?P<name>[^\s=,{}()"]++)\s*+=\s*+')
# What may open, close or end a value. Matches "{" and "\%"; does not match "a".
_VALUE_SIGN = re.compile(r'\\.|[{}",%)]|(?<=\s)//')


class EntryField(NamedTuple):
    """A field: its name and its value as they are written, and where each starts."""

    name: str
    start: int
    value: str  # with its braces or quotes
    value_start: int

    @property
    def end(self) -> int:
        """Where the value ends."""
        return self.value_start + len(self.value)

    @property
    def is_delimited(self) -> bool:
        """Whether the value is in braces or quotes, and so is neither a number nor the name of a `@string`."""
        return self.value[:1] + self.value[-1:] in ("{}", '""') and len(self.value) > 1

    @property
    def content(self) -> str:
        """The value without its braces or quotes."""
        return self.value[1:-1] if self.is_delimited else self.value


class Entry(NamedTuple):
    """An entry's type as it is written, where that starts, and its fields in order."""

    type: str
    type_start: int
    fields: list[EntryField]

    def field(self, *names: str) -> EntryField | None:
        """The first field that has one of these names, which are in lower case."""
        return next((field for field in self.fields if field.name.lower() in names), None)


class Entries:
    """The BibTeX entries in a text."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._openings = list(_OPENING.finditer(text))

    def at(self, occurrence: Occurrence, keys: tuple[str, ...]) -> Entry | None:
        """The entry that a lead with these citation keys was read from. None if it was read from something else."""
        start = min((span.start for span in occurrence.spans), default=-1)
        place = bisect_right(self._openings, start, key=lambda opening: opening.start())
        if not place or (opening := self._openings[place - 1])["key"] not in keys:
            return None
        fields: list[EntryField] = []
        while hit := _FIELD.match(self._text, fields[-1].end if fields else opening.end()):
            value = self._text[hit.end() : self._end_of_value(hit.end())].rstrip()
            fields.append(EntryField(hit["name"], hit.start("name"), value, hit.end()))
        is_inside = bool(fields) and start <= fields[-1].end
        return Entry(opening["type"], opening.start("type"), fields) if is_inside else None

    def _end_of_value(self, start: int) -> int:
        depth, is_quoted = 0, False
        for sign in _VALUE_SIGN.finditer(self._text, start):
            if sign[0] in (",", "}", ")", "%", "//") and not depth and not is_quoted:
                return sign.start()
            depth += {"{": 1, "}": -1}.get(sign[0], 0)
            is_quoted ^= sign[0] == '"' and not depth
        return len(self._text)
