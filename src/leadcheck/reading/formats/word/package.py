"""The XML parts in a Word file. A part with a DTD is refused, so no entity is ever expanded or fetched."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import NoReturn
from xml.etree.ElementTree import Element
from xml.parsers import expat

from leadcheck import limits
from leadcheck.errors import LeadcheckError
from leadcheck.text.patterns import lazy
from leadcheck.workspace.archives import is_archive, read_archive

# Matches "word/document.xml" and "word/_rels/footnotes.xml.rels"; does not match "word/header1.xml".
_PART = lazy(r"word/(?:_rels/)?(?:document\d?|footnotes|endnotes|styles|numbering)\.xml(?:\.rels)?")
_CHUNK_BYTES = 256 * 1024
_DEEPEST = 150  # elements within one another; a table in a text box in a table takes about 25
_MOST_ELEMENTS = 1_000_000  # in one paragraph or table
_MOST_TAGS = 5_000_000  # in all parts


class Package:
    """The parts of a Word file that hold its text."""

    def __init__(self, data: bytes, label: str) -> None:
        self.label = label
        _refuse_other_formats(data, label)
        self._parts = read_archive(data, label, lambda path: bool(_PART.fullmatch(path)), limits.DOCUMENT_BYTES)
        if sum(part.count(b"<") for part in self._parts.values()) > _MOST_TAGS:
            raise LeadcheckError(f"{label}: its XML is over the limit of {_MOST_TAGS:,} tags; split it")
        names = (path.removeprefix("word/").removesuffix(".xml") for path in self._parts)
        self.main = min((name for name in names if name.startswith("document")), default="")
        if not self.main:
            raise LeadcheckError(f"{label}: not a Word document; save it as .docx")

    def elements(self, part: str, depth: int = 1) -> Iterator[Element]:
        """Each element at this depth of a part, one at a time. Names and attributes have lost their prefixes."""
        return self._stream(f"word/{part}.xml", depth)

    def addresses(self, part: str) -> dict[str, str]:
        """Where a part's links lead, by their IDs."""
        relations = self._stream(f"word/_rels/{part}.xml.rels", 1)
        return {each.get("Id", ""): each.get("Target", "") for each in relations}

    def _stream(self, path: str, depth: int) -> Iterator[Element]:
        data = self._parts.get(path)
        if data is None:
            return
        builder = _Builder(f"{self.label}: {path}", depth)
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = builder.start, builder.end
        parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = builder.add_text, builder.refuse_dtd
        for start in range(0, len(data) + 1, _CHUNK_BYTES):
            try:
                parser.Parse(data[start : start + _CHUNK_BYTES], start + _CHUNK_BYTES > len(data))
            except (expat.ExpatError, LookupError, ValueError) as error:  # the last two are for an unknown encoding
                raise LeadcheckError(f"{self.label}: {path} is damaged: {error}") from None
            yield from builder.finished
            builder.finished.clear()


def _refuse_other_formats(data: bytes, label: str) -> None:
    if is_archive(data):
        if b"mimetypeapplication/vnd.oasis.opendocument" in data:
            raise LeadcheckError(f"{label}: this is an OpenDocument file; save it as .docx or PDF")
    elif "EncryptedPackage".encode("utf-16-le") in data:
        raise LeadcheckError(f"{label}: the file is encrypted; save a copy without a password")
    elif "WordDocument".encode("utf-16-le") in data:
        raise LeadcheckError(f"{label}: this is in the format of Word 2003 and before; save it as .docx or PDF")
    else:
        raise LeadcheckError(f"{label}: {'not a Word document; save it as .docx' if data else 'the file is empty'}")


@lru_cache(maxsize=1024)
def _local(name: str) -> str:
    return name.rpartition(":")[2]


class _Builder:
    """Builds the elements at one depth, and keeps none of those above it."""

    def __init__(self, place: str, depth: int) -> None:
        self.finished: list[Element] = []
        self._place, self._depth = place, depth
        self._open: list[Element] = []
        self._texts: list[str] = []
        self._size = 0

    def start(self, name: str, attributes: dict[str, str]) -> None:
        element = Element(_local(name))
        for key, value in attributes.items():
            if "rsid" not in key:  # Word notes the editing session on most elements
                element.set(_local(key), value)
        if len(self._open) > self._depth:
            self._open[-1].append(element)
            self._size += 1
        self._open.append(element)
        self._texts.clear()
        if len(self._open) > _DEEPEST:
            raise LeadcheckError(f"{self._place} is nested deeper than the limit of {_DEEPEST} elements")
        if self._size > _MOST_ELEMENTS:
            raise LeadcheckError(
                f"{self._place} has a table or paragraph over the limit of {_MOST_ELEMENTS:,} elements"
            )

    def add_text(self, text: str) -> None:
        self._texts.append(text)

    def end(self, _name: str) -> None:
        element = self._open.pop()
        element.text = "".join(self._texts)
        self._texts.clear()
        if len(self._open) == self._depth:
            self.finished.append(element)
            self._size = 0

    def refuse_dtd(self, *_declaration: object) -> NoReturn:
        raise LeadcheckError(f"{self._place} has a DTD, which Word never writes")
