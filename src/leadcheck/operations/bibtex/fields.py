"""Edits to a BibTeX entry's type and to whole fields, in the entry's own layout."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping

from leadcheck.operations.bibtex.entries import Entry, EntryField
from leadcheck.operations.text_edits import Edit

# The comma after a field, with the space around it. Matches " , "; does not match "}".
_COMMA = re.compile(r"(?:[ \t]*+,)?[ \t]*+")
# What follows the last field on its line. Matches ", % checked" before a line end; does not match "}".
_REST_OF_LINE = re.compile(r"[ \t]*+(?P<comma>,)?[ \t]*+(?:%[^\n]*+)?(?=\n)")
_CAPITALISED = {"inproceedings": "InProceedings"}


def retyped(entry: Entry, entry_type: str) -> Iterator[Edit]:
    """Gives an entry a type."""
    if entry_type != entry.type.lower():
        yield Edit(entry.type_start, entry.type_start + len(entry.type), _in_case_of(entry.type, entry_type))


def renamed(text: str, field: EntryField, name: str) -> Iterator[Edit]:
    """Gives a field a name."""
    if field.name.lower() != name:
        yield Edit(field.start, field.value_start, _heading(text, field, name))


def revalued(field: EntryField, value: str) -> Iterator[Edit]:
    """Gives a field a value, which is in LaTeX."""
    if field.content != value:
        is_bare_number = value.isdecimal() and not field.is_delimited
        yield Edit(field.value_start, field.end, value if is_bare_number else _delimited_as(field, value))


def exchanged(text: str, entry: Entry, removed: list[EntryField], added: Mapping[str, str]) -> Iterator[Edit]:
    """Takes some fields out of an entry, and adds others after the last that stays."""
    yield from (_removal(text, field) for field in removed)
    kept = [field for field in entry.fields if field not in removed]
    if added and kept:
        yield _addition(text, kept[-1], added)


def _removal(text: str, field: EntryField) -> Edit:
    """Takes out a field and its comma, and its line if nothing else is on it."""
    comma = _COMMA.match(text, field.end)
    end = comma.end() if comma else field.end
    before = _before_on_line(text, field)
    has_own_line = not before.strip() and text.startswith("\n", end)
    return Edit(field.start - len(before), end + 1, "") if has_own_line else Edit(field.start, end, "")


def _addition(text: str, last: EntryField, added: Mapping[str, str]) -> Edit:
    """Adds fields after one, laid out as it is. What follows it on its line stays there."""
    indent = _before_on_line(text, last)
    gap = " " if indent.strip() else f"\n{indent}"
    fields = ",".join(gap + _heading(text, last, name) + _delimited_as(last, value) for name, value in added.items())
    rest = None if indent.strip() else _REST_OF_LINE.match(text, last.end)
    if not rest:
        return Edit(last.end, last.end, f",{fields}")
    return Edit(*rest.span(), f"{rest[0]}{fields}," if rest["comma"] else f",{rest[0]}{fields}")


def _before_on_line(text: str, field: EntryField) -> str:
    return text[text.rfind("\n", 0, field.start) + 1 : field.start]


def _heading(text: str, model: EntryField, name: str) -> str:
    """A field's name and its "=", with the capitals and the alignment of another field."""
    padding, _, after = text[model.start + len(model.name) : model.value_start].partition("=")
    name = _in_case_of(model.name, name)
    if padding.startswith(("  ", "\t")):
        indent, filler = _before_on_line(text, model), padding[0]
        column = len((indent + model.name + padding).expandtabs())
        padding = filler
        while len((indent + name + padding).expandtabs()) < column:
            padding += filler
    return f"{name}{padding}={after}"


def _delimited_as(model: EntryField, value: str) -> str:
    return f'"{value}"' if model.value.startswith('"') else f"{{{value}}}"


def _in_case_of(model: str, word: str) -> str:
    """A word in capitals, or with a capital, if the model is."""
    if model.isupper():
        return word.upper()
    return _CAPITALISED.get(word, word.capitalize()) if model[0].isupper() else word
