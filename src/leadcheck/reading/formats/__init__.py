"""The input formats. Each has a module here whose `read(source)` yields the items of a text."""

from __future__ import annotations

from collections.abc import Iterable
from importlib import import_module

from leadcheck.reading.extraction.labels import has_header
from leadcheck.reading.item import Item
from leadcheck.reading.traced import TracedText
from leadcheck.text.patterns import lazy

FORMATS_BY_SUFFIX = {
    **dict.fromkeys((".md", ".markdown", ".mdx", ".txt", ".text"), "markdown"),
    **dict.fromkeys((".bib", ".bibtex"), "bibtex"),
    **dict.fromkeys((".csv", ".tsv"), "delimited"),
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), "json_records"),
}
# A line that opens a BibTeX entry. Matches "@article{"; does not match "@someone said".
_BIBTEX_ENTRY = lazy(r"(?m)^[ \t]{0,20}@\w+ ?\{")
# Matches '[{' and '{"' at the start; does not match "[1] Author".
_JSON_START = lazy(r'\s*+(?:\[\s*+[{"]|\{\s*+")')


def sniff_format(text: str) -> str:
    """The format of a text that has no file name to tell it by."""
    if _BIBTEX_ENTRY.search(text) and "```" not in text:
        return "bibtex"
    if _JSON_START.match(text):
        return "json_records"
    return "delimited" if has_header(text.lstrip().partition("\n")[0]) else "markdown"


def read_items(name: str, source: TracedText) -> Iterable[Item]:
    """The items of a text in the named format. A format's libraries are loaded only when a file needs them."""
    items: Iterable[Item] = import_module(f"{__name__}.{name}").read(source)
    return items
