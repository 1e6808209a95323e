"""The value of a BibTeX field: its delimiters, the `@string`s in it, and lists of names."""

from __future__ import annotations

import re
from collections.abc import Mapping

from bibtexparser.middlewares.names import parse_single_name_into_parts, split_multiple_persons_names

from leadcheck.model import Person
from leadcheck.reading.formats.bibtex_latex import read_latex
from leadcheck.reading.formats.decoding import on_one_line, spanning
from leadcheck.reading.records import OTHERS
from leadcheck.reading.traced import TracedText
from leadcheck.text.patterns import lazy

_LONGEST_VALUE = 50_000  # characters; strings that are defined by doubling each other would otherwise fill the memory
_CLOSERS = {"{": "}", '"': '"'}
# The name of a field inside the value of another. Matches " year =" and "}year="; does not match "page?id=".
_NEXT_FIELD = r'(?<=[\s}";])[a-z][\w-]{0,40}+\s*+='
# Matches " and others" and ", et al." at the end; does not match " and Otherson".
_AND_OTHERS = lazy(r"(?i),?\s(?:and others|(?:and )?et\.?[ ~]al\.?)$")
# A part of a name in BibLaTeX's extended format. Matches "family=Doe"; does not match "Doe".
_NAME_PART = lazy(r'"?([a-z-]+) ?= ?(.*?)"?')


def fault_in(value: str) -> str:
    """Why a value, with its delimiters, is not one value; or ""."""
    if swallowed := _outside_braces(value, _NEXT_FIELD, heeds_quotes=True):
        return f"a comma is missing before “{swallowed[0][0].rstrip('=').strip()}”"
    for start, end in _split(value, "#", heeds_quotes=True):
        piece = value[start:end].strip()
        if not piece.endswith(_CLOSERS.get(piece[:1], "")):
            return "there is text after a value's closing brace or quote"
    return ""


def expand(value: TracedText, strings: Mapping[str, str]) -> TracedText | str:
    """A value without its delimiters. It is a plain string if it is put together, and so stands in no one place."""
    pieces = [value[start:end].strip() for start, end in _split(value.text, "#", heeds_quotes=True)]
    if len(pieces) == 1 and pieces[0].text[:1] in _CLOSERS:
        return pieces[0][1:-1][:_LONGEST_VALUE]
    if len(pieces) == 1 and value.text[:1].isdecimal():
        return pieces[0]
    expanded = ""
    for piece in (each.text for each in pieces):
        if len(expanded) < _LONGEST_VALUE:
            expanded += piece[1:-1] if piece[:1] in _CLOSERS else strings.get(piece.lower(), piece)
    return expanded[:_LONGEST_VALUE]


def read_names(written: TracedText) -> TracedText:
    """A list of people with one "Given Family" a line, and `OTHERS` as the last if it says that there are more."""
    written = on_one_line(written)
    listed, cut_short = _AND_OTHERS.subn("", written.text)
    lines, done = [], 0
    for name in split_multiple_persons_names(listed):
        start = max(done, listed.find(name, done))
        done = start + len(name)
        printed = (read_latex(TracedText.verbatim(str(person))).text for person in _people(name))
        lines += [TracedText.standing_for(text, *written[start:done].source) for text in printed]
    if cut_short:
        lines.append(TracedText.standing_for(OTHERS, *written[len(listed) :].source))
    return spanning(TracedText.joined(lines), written)


def _people(name: str) -> list[Person]:
    between_commas = [name[start:end].strip() for start, end in _split(name, ",")]
    named = {hit[1]: hit[2] for hit in map(_NAME_PART.fullmatch, between_commas) if hit}
    if "family" in named:
        return [Person(named.get("given", ""), f"{named.get('prefix', '')} {named['family']}".strip())]
    if len(between_commas) > 2 and all(" " in part for part in between_commas):  # whole names, parted by commas
        return [Person.from_whole(part) for part in between_commas]
    parts = parse_single_name_into_parts(name, strict=False)
    return [Person(" ".join(parts.first), " ".join([*parts.von, *parts.last]))]


def _outside_braces(text: str, pattern: str, *, heeds_quotes: bool) -> list[re.Match[str]]:
    found, depth, is_quoted = [], 0, False
    for hit in re.finditer(rf'\\.|[{{}}"]|({pattern})', text, re.IGNORECASE):
        depth += {"{": 1, "}": -1}.get(hit[0], 0)
        is_quoted ^= heeds_quotes and hit[0] == '"' and not depth
        if hit[1] and not depth and not is_quoted:
            found.append(hit)
    return found


def _split(text: str, separator: str, *, heeds_quotes: bool = False) -> list[tuple[int, int]]:
    """The stretches of a text between the separators that no braces hold."""
    hits = _outside_braces(text, separator, heeds_quotes=heeds_quotes) if separator in text else []
    edges = [0, *(edge for hit in hits for edge in hit.span()), len(text)]
    return list(zip(edges[::2], edges[1::2], strict=True))
