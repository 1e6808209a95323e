"""From a file's bytes to its leads.

bytes ─formats→ items ─gathering→ units ─extraction→ drafts ─markers, selector→ leads
"""

from __future__ import annotations

import hashlib
import unicodedata
from pathlib import PurePosixPath

from leadcheck.model import LeadFile
from leadcheck.reading.collector import LeadCollector
from leadcheck.reading.document import read_document
from leadcheck.reading.formats import FORMATS_BY_SUFFIX, binary_format_of, convert, read_items, sniff_format
from leadcheck.reading.item import Item, TooDeep
from leadcheck.reading.role import Role
from leadcheck.reading.traced import TracedText
from leadcheck.text.patterns import lazy
from leadcheck.workspace.files import Decoded, decode, refuse_large_document

# Raise this when a change makes some text read as another claim, so that decisions are carried over to it.
READER = 2
# What git leaves in a file that it could not merge. Matches "<<<<<<< HEAD"; does not match "> quoted".
_CONFLICT_MARKER = lazy(r"(?m)^(?:<{7}|>{7}) ")
# A chat wraps a table or a bibliography in these. Matches "```csv"; does not match "```code``` in a line".
_FENCE_LINE = lazy(r"(?m)^```\w*[ \t]*$")


def parse_bytes(data: bytes, label: str, role: Role | None = None) -> LeadFile:
    """Reads a lead file. `label` is its path, whose suffix tells the format; without one the content does.

    A file of a LaTeX document is read as its `role` says.
    """
    suffix = PurePosixPath(label).suffix.lower()
    if binary_format := binary_format_of(data, suffix):
        refuse_large_document(data, label)
        converted = convert(binary_format, data, label)
        collector = LeadCollector(label, converted.text, is_converted=True, page_starts=converted.page_starts)
        read_document(converted.items, collector)
        return collector.finish(hashlib.sha256(data).hexdigest())
    decoded = decode(data, label)
    text = _composed(decoded)
    collector = LeadCollector(label, text)
    if decoded.guessed:
        collector.warn(0, f"not UTF-8; read as {decoded.encoding}")
    if marker := _CONFLICT_MARKER.search(text):
        collector.warn_at(marker.start(), "git conflict markers; the leads of both sides are read")
    name = role.format if role else FORMATS_BY_SUFFIX.get(suffix) or sniff_format(text)
    if name != "markdown":
        text = _FENCE_LINE.sub(lambda fence: " " * len(fence[0]), text)
    try:
        items = _items_of(name, text, role)
    except TooDeep as error:
        raise error.in_file(label, text) from None
    read_document(items, collector)
    for fault in role.faults if role else ():
        collector.add_fault(fault)
    return collector.finish(hashlib.sha256(data).hexdigest(), may_lack_leads=role is not None)


def text_of(data: bytes, label: str) -> str:
    """The text of a file, in which the offsets of its items count. Raises LeadcheckError if it is no text."""
    return _composed(decode(data, label))


def _composed(decoded: Decoded) -> str:
    # One spelling of each accent, so that a lead's key is the same from every editor.
    return unicodedata.normalize("NFC", decoded.unix_text)


def _items_of(name: str, text: str, role: Role | None) -> list[Item]:
    if role and name == "bibtex":
        from leadcheck.reading.formats.bibtex import read_cited

        return read_cited(text, role.cited, role.shared)
    if role:
        from leadcheck.reading.formats import latex

        return list(latex.read(TracedText.verbatim(text), role.shared))
    return list(read_items(name, TracedText.verbatim(text)))
