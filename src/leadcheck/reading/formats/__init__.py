"""The input formats. Each has a module here.

That of a text format has `read(source)`, which yields the text's items. That of a binary format has
`convert(data, label)`, which gives a text to stand in for the file, with its items.
"""

from __future__ import annotations

from collections.abc import Iterable
from importlib import import_module

from leadcheck.reading.converted import Converted
from leadcheck.reading.extraction.labels import has_header
from leadcheck.reading.item import Item
from leadcheck.reading.traced import TracedText
from leadcheck.text.patterns import lazy

FORMATS_BY_SUFFIX = {
    **dict.fromkeys((".md", ".markdown", ".mdx", ".txt", ".text"), "markdown"),
    **dict.fromkeys((".bib", ".bibtex"), "bibtex"),
    **dict.fromkeys((".csv", ".tsv"), "delimited"),
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), "json_records"),
    **dict.fromkeys((".html", ".htm", ".xhtml"), "html"),
    **dict.fromkeys((".yaml", ".yml"), "yaml_records"),
    **dict.fromkeys((".tex", ".latex", ".ltx", ".bbl"), "latex"),
    ".ris": "ris",
}
BINARY_FORMATS_BY_SUFFIX = {".pdf": "pdf", ".docx": "word"}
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


def binary_format_of(data: bytes, suffix: str) -> str:
    """The binary format of a file, by its first bytes or else by its suffix; or "" for any other file."""
    if data.startswith(b"%PDF-"):
        return "pdf"
    if data.startswith(b"PK\x03\x04") and b"word/document" in data:
        return "word"
    return BINARY_FORMATS_BY_SUFFIX.get(suffix, "")


def convert(name: str, data: bytes, label: str) -> Converted:
    """The text and the items of a file in the named binary format. Raises LeadcheckError if it can't be read."""
    converted: Converted = import_module(f"{__name__}.{name}").convert(data, label)
    return converted
