"""Reading DBLP's XML dump. Its DTD only names HTML's entities, so it is not needed."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from html.entities import html5
from typing import IO
from xml.parsers import expat

from leadcheck import limits
from leadcheck.biblio.publications import publication_record
from leadcheck.catalog.dump_format import RECORD_BYTES, DumpFormat, Tally
from leadcheck.catalog.index import Contents
from leadcheck.model import Paper

_PUBLICATION_TAGS = {"article", "inproceedings", "incollection", "book", "phdthesis"}
# The root element holds records, a record holds fields, and anything deeper is markup within a field.
_RECORD_DEPTH = 2
_FIELD_DEPTH = 3


def read_dump(stream: IO[bytes], tally: Tally) -> Iterator[Paper]:
    """Yields the dump's publications, reading a megabyte at a time."""
    parser = _Parser(tally)
    while chunk := stream.read(limits.MEGABYTE):
        yield from parser.feed(chunk)
    yield from parser.feed(b"")


class _Parser:
    """Collects the fields of each record from expat's events."""

    def __init__(self, tally: Tally) -> None:
        self._tally = tally
        self._papers: list[Paper] = []  # completed in the current chunk
        self._depth = 0
        self._key = ""  # of the current record; "" if that is no publication
        self._characters = 0  # in the current record
        self._field = ""
        self._fields: dict[str, list[str]] = defaultdict(list)

        self._expat = expat.ParserCreate()
        self._expat.UseForeignDTD(True)  # so that an unknown entity goes to its handler, and is no error
        self._expat.buffer_text = True
        self._expat.StartElementHandler = self._on_start
        self._expat.EndElementHandler = self._on_end
        self._expat.CharacterDataHandler = self._on_text
        self._expat.SkippedEntityHandler = self._on_entity
        self._expat.EntityDeclHandler = self._on_entity_declaration

    def feed(self, chunk: bytes) -> list[Paper]:
        """Parses a chunk and returns the papers that end in it. An empty chunk ends the document."""
        self._papers = []
        self._expat.Parse(chunk, not chunk)
        return self._papers

    def _on_start(self, tag: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        if self._depth == _RECORD_DEPTH:
            self._key = attributes.get("key", "") if tag in _PUBLICATION_TAGS else ""
            self._characters = 0
            self._fields.clear()
            self._tally.date = max(self._tally.date, attributes.get("mdate", ""))
        elif self._depth == _FIELD_DEPTH:
            self._field = tag
            self._fields[tag].append("")
        elif self._depth > limits.NESTING:
            raise ValueError(f"line {self._expat.CurrentLineNumber} is nested deeper than {limits.NESTING} levels")

    def _on_text(self, text: str) -> None:
        if self._depth >= _FIELD_DEPTH and self._key:
            self._fields[self._field][-1] += text
            self._characters += len(text)
            if self._characters > RECORD_BYTES:
                raise ValueError(f"the record at line {self._expat.CurrentLineNumber} is over the size limit")

    def _on_entity(self, name: str, _: bool) -> None:
        self._on_text(html5.get(f"{name};", ""))

    def _on_entity_declaration(self, *_: object) -> None:
        raise ValueError(f"line {self._expat.CurrentLineNumber} declares an XML entity, which DBLP's dump does not")

    def _on_end(self, _: str) -> None:
        if self._depth == _RECORD_DEPTH and self._key and self._fields["title"]:
            self._papers.append(_paper_of(self._key, self._fields))
        self._depth -= 1


def _paper_of(key: str, fields: dict[str, list[str]]) -> Paper:
    venues = fields["booktitle"] or fields["journal"]
    return publication_record(
        key,
        fields["title"][0],
        venue=venues[0] if venues else "",
        years=[int(year) for year in fields["year"] if year.isdecimal()],
        links=fields["ee"],  # "electronic edition"
        authors=fields["author"],
        issue="".join(fields["number"][:1]),
    )


DBLP_DUMP = DumpFormat(Contents.DBLP, read_dump, fewest_records=7_000_000)
