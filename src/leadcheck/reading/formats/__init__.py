"""The input formats. Each has a module here.

That of a text format has `read(source)`, which yields the text's items. That of a binary format has
`convert(data, label)`, which gives a text to stand in for the file, with its items.
"""

from __future__ import annotations

import re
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
    **dict.fromkeys((".yaml", ".yml", ".cff"), "yaml_records"),
    **dict.fromkeys((".tex", ".latex", ".ltx", ".bbl"), "latex"),
    ".ris": "ris",
}
BINARY_FORMATS_BY_SUFFIX = {".pdf": "pdf", **dict.fromkeys((".docx", ".docm", ".dotx"), "word")}
# A line that opens a BibTeX entry. Matches "@article{"; does not match "@someone said".
_BIBTEX_ENTRY = lazy(r"(?m)^[ \t]{0,20}@\w+ ?\{")
# Matches '[{' and '{"' at the start; does not match "[1] Author".
_JSON_START = lazy(r'\s*+(?:\[\s*+[{"]|\{\s*+")')
# Matches "<!DOCTYPE html>" and "<meta charset=" at the start; does not match "<p>", with which Markdown may start.
_HTML_START = lazy(r"(?i)\s*+(?:<\?xml[^<>]*+>\s*+)?(?>(?:<!--[^<>]*+>\s*+)*)<(?:!doctype html|html|head|body|meta)\b")
# Matches "TY  - JOUR"; does not match "TY - thank you".
_RIS_RECORD = lazy(r"(?m)^TY {1,2}- [A-Z]{3,7} *$")
# Matches "\\documentclass" and "\\bibitem" at a line's start; does not match "Use \\bibitem here".
_LATEX_LINE = lazy(r"(?m)^[ \t]{0,20}\\(?:documentclass|begin\{thebibliography\}|bibitem|refsection)")
# Matches "cff-version: 1.2.0" and "references:\n- id: a"; does not match "references:\n- Zeta".
_YAML_RECORDS = lazy(r"(?m)^(?:cff-version: |references:\n {0,4}- (?:id|type|author|abstract|accessed):)")
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"  # opens a file of Office before 2007, and an encrypted one since
# The entry of Word's main part in a zip file's directory: a signature, 42 bytes of header, and then the member's name.
_WORD_MEMBER = rb"(?s)PK\x01\x02.{42}word/document"
_OPEN_DOCUMENT_TEXT = b"mimetypeapplication/vnd.oasis.opendocument.text"
_FIRST_MEMBER_BYTES = 100  # of a zip file, which hold the name of its first member


def sniff_format(text: str) -> str:
    """The format of a text that has no file name to tell it by."""
    if _HTML_START.match(text):
        return "html"
    telling_lines = {"bibtex": _BIBTEX_ENTRY, "latex": _LATEX_LINE, "ris": _RIS_RECORD, "yaml_records": _YAML_RECORDS}
    for name, line in telling_lines.items() if "```" not in text else ():
        if line.search(text):
            return name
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
    if _is_from_word_processor(data):
        return "word"
    return BINARY_FORMATS_BY_SUFFIX.get(suffix, "")


def convert(name: str, data: bytes, label: str) -> Converted:
    """The text and the items of a file in the named binary format. Raises LeadcheckError if it can't be read."""
    converted: Converted = import_module(f"{__name__}.{name}").convert(data, label)
    return converted


def _is_from_word_processor(data: bytes) -> bool:
    """Whether a file is Word's, or of a kindred format of which the Word reader says how to save it."""
    if data.startswith(_COMPOUND_FILE):
        return any(stream.encode("utf-16-le") in data for stream in ("WordDocument", "EncryptedPackage"))
    if not data.startswith(b"PK\x03\x04"):
        return False
    # An archive may hold a Word file uncompressed. Only the last directory in it lists its own members.
    inner_end = data.rfind(b"PK\x05\x06", 0, max(0, data.rfind(b"PK\x05\x06")))
    own_directory = memoryview(data)[max(0, inner_end) :]
    return bool(re.search(_WORD_MEMBER, own_directory)) or _OPEN_DOCUMENT_TEXT in data[:_FIRST_MEMBER_BYTES]
