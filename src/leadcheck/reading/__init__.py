"""From a file's bytes to its leads."""

from __future__ import annotations

import hashlib
import re
import unicodedata
from importlib import import_module
from pathlib import PurePosixPath

from leadcheck.model import LeadFile
from leadcheck.reading.collector import LeadCollector
from leadcheck.workspace.files import decode

# A layout is a module with `read(text, sheet)`; it is imported when a file needs it.
SUFFIXES = {
    **dict.fromkeys((".md", ".markdown", ".mdx", ".txt", ".text"), "markdown"),
    **dict.fromkeys((".bib", ".bibtex"), "bibtex"),
    **dict.fromkeys((".csv", ".tsv"), "delimited"),
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), "json_records"),
}


def parse_bytes(data: bytes, label: str) -> LeadFile:
    decoded = decode(data, label)
    # One spelling of each accent, so that a lead's key is the same from every editor.
    text = unicodedata.normalize("NFC", decoded.unix_text)
    collector = LeadCollector(label, text)
    if decoded.guessed:
        collector.warn(0, f"not UTF-8; read as {decoded.encoding}")
    if marker := re.search(r"(?m)^(?:<{7}|>{7}) ", text):
        collector.warn(
            text.count("\n", 0, marker.start()) + 1, "git conflict markers; the leads of both sides are read"
        )
    layout = SUFFIXES.get(PurePosixPath(label).suffix.lower()) or _sniff(text)
    if layout != "markdown":
        text = re.sub(r"(?m)^```\w*[ \t]*$", "", text)  # as a chat wraps a table or a bibliography
    import_module(f"leadcheck.reading.formats.{layout}").read(text, collector)
    return collector.finish(hashlib.sha256(data).hexdigest())


def _sniff(text: str) -> str:
    if re.search(r"(?m)^[ \t]*@\w+\s*\{", text) and "```" not in text:
        return "bibtex"
    if re.match(r'\s*(?:\[\s*[{"]|\{\s*")', text):
        return "json_records"
    from leadcheck.reading.formats.delimited import has_header

    return "delimited" if has_header(text.lstrip().partition("\n")[0]) else "markdown"
