"""JSON, JSON lines and CSL-JSON."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from leadcheck import limits
from leadcheck.errors import LeadcheckError
from leadcheck.model import ClaimKind
from leadcheck.reading.collector import LeadCollector, Reading, unreadable
from leadcheck.reading.entries import read_anchored, read_unanchored
from leadcheck.reading.formats.inline import flatten_plain
from leadcheck.reading.rows import column_of, read_row

_TOKEN = re.compile(r'"(?:[^"\\\n]|\\.)*"|[\[\]{}\n]')
_WRAPPER = re.compile(
    r'\s*\{.{0,2000}?"(?:leads|items|references|sources|papers|results|data)"\s*:\s*(?=\[)', re.DOTALL
)
_UNINDEXED = {"book", "chapter", "thesis", "report", "webpage", "post", "post-weblog", "software", "dataset"}


def read(text: str, collector: LeadCollector) -> None:
    for first, last, source in _entries(text, collector.label):
        cite_key = ""
        try:
            # Numbers stay as written: 2309.06180 is an ID, and its last zero counts.
            value = json.loads(source, parse_float=str, parse_int=str, strict=False)
        except (ValueError, RecursionError) as error:
            readings = [unreadable(source, f"not valid JSON: {getattr(error, 'msg', 'nested too deeply')}")]
        else:
            readings = _read_value(value) or [unreadable(source, "the entry has no name, title or identifier")]
            cite_key = _text(value.get("id")) if isinstance(value, dict) and _is_csl(value) else ""
        for reading in readings:
            collector.add(reading, first, range(first, last + 1), cite_key=cite_key)


def _entries(text: str, label: str) -> Iterator[tuple[int, int, str]]:
    """Each entry's lines and text, found without parsing, so that a broken one costs only itself."""
    wrapper = _WRAPPER.match(text)
    offset = wrapper.end() if wrapper else 0
    in_list = text[offset:].lstrip().startswith("[")
    if not in_list and (label.lower().endswith(("jsonl", "ndjson")) or re.search(r"\}[ \t]*\n\{", text)):
        yield from ((n, n, line) for n, line in enumerate(text.split("\n"), 1) if line.strip())
        return
    line, depth, base = text.count("\n", 0, offset) + 1, 0, int(in_list)
    start, first, indent = 0, line, -1
    for token in _TOKEN.finditer(text, offset):
        mark = token[0]
        if mark == "\n":
            line += 1
        elif mark in "[{":
            column = _indent(text, token.start())
            if depth > base and mark == "{" and column == indent >= 0:
                yield first, line - 1, text[start : token.start()]  # the entry before this one was never closed
                depth = base
            if depth == base:
                start, first, indent = token.start(), line, column
            depth += 1
            if depth > limits.NESTING:
                raise LeadcheckError(f"{label}:{line}: nested deeper than the limit of {limits.NESTING} levels")
        elif mark in "]}":
            depth -= 1
            if depth == base:
                yield first, line, text[start : token.end()]
            elif depth < base:
                return
        elif depth == base:
            yield line, line, mark
    if depth > base:
        yield first, line, text[start:]


def _indent(text: str, position: int) -> int:
    """The column of a bracket that opens its line, else -1."""
    opening = re.search(r"\n([ \t]*)\Z", text[max(0, position - 80) : position])
    return len(opening[1]) if opening else -1


def _is_csl(entry: dict[str, Any]) -> bool:
    return "type" in entry and "title" in entry and "name" not in entry


def _read_value(value: object) -> list[Reading]:
    if isinstance(value, str):
        flat = flatten_plain(_text(value))
        return read_anchored(flat, is_entry=True) if flat.anchors else read_unanchored(flat.text)
    if not isinstance(value, dict):
        return []
    entry = value | value["claimed"] if isinstance(value.get("claimed"), dict) else value
    is_csl = _is_csl(entry)
    cells = [(column_of(key), _text(item)) for key, item in entry.items() if not (is_csl and key in ("id", "source"))]
    cells += [("year", _text(entry.get("issued"))), ("link", _text(entry.get("number")) if is_csl else "")]
    cells = [(column, text) for column, text in cells if column and text]
    readings = read_row([column for column, _ in cells], [flatten_plain(text) for _, text in cells])
    if is_csl and readings:
        claim, kind = readings[0].claim, ClaimKind.UNINDEXED if _text(entry["type"]) in _UNINDEXED else ClaimKind.NONE
        title = _text(entry["title"])
        readings[0] = Reading(replace(claim, name="", aliases=(), title=title, strict=True, kind=kind))
    return readings


def _text(value: object) -> str:
    if isinstance(value, list):
        return "; ".join(filter(None, map(_text, value)))
    if isinstance(value, dict):
        parts = (
            "given",
            "dropping-particle",
            "non-dropping-particle",
            "family",
            "literal",
            "name",
            "raw",
            "date-parts",
        )
        return " ".join(filter(None, (_text(value.get(part)) for part in parts)))
    return value.encode(errors="replace").decode() if isinstance(value, str) else ""
