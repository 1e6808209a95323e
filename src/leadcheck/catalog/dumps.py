"""Streaming arXiv's metadata snapshot and DBLP's XML dump into a catalog."""

from __future__ import annotations

import gzip
import json
import re
import sqlite3
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass
from html.entities import html5
from pathlib import Path
from typing import IO, Any
from xml.parsers import expat

from filelock import FileLock

from leadcheck import limits
from leadcheck.biblio.identifiers.arxiv import arxiv_id
from leadcheck.biblio.preprints import preprint_record
from leadcheck.biblio.publications import publication_record
from leadcheck.catalog.index import About, Index
from leadcheck.errors import LeadcheckError, cause_of
from leadcheck.model import Paper, Person

# The real dumps are larger than this, so a smaller file is an excerpt.
WHOLE_RECORDS = {"arxiv": 2_500_000, "dblp": 7_000_000}
RECORD_BYTES = 4 * limits.MEGABYTE
_PUBLICATIONS = {"article", "inproceedings", "incollection", "book", "phdthesis"}


@dataclass
class Tally:
    """What reading a dump found out about it."""

    date: str = ""
    skipped: int = 0
    first_skipped: int = 0  # its line


def load(
    path: Path, folder: Path, *, complete: bool | None, date: str, progress: Callable[[int], None]
) -> tuple[About, Tally]:
    """Replaces the catalog of the same source, and only once the whole dump has been read."""
    tally = Tally()
    try:
        with ExitStack() as stack:
            raw = stack.enter_context(path.open("rb"))
            stream = _unpacked(raw, stack)
            source = "dblp" if stream.read(200).lstrip(b"\xef\xbb\xbf \r\n").startswith(b"<") else "arxiv"
            stream.seek(0)
            folder.mkdir(parents=True, exist_ok=True)
            stack.enter_context(FileLock(folder / f"{source}.lock"))
            partial = folder / f"{source}.partial"
            partial.unlink(missing_ok=True)
            stack.callback(partial.unlink, missing_ok=True)
            with closing(Index.create(partial, source)) as index:
                records = (_publications if source == "dblp" else _preprints)(stream, tally)
                total = index.add(each.to_record() for each in _reporting(records, lambda: progress(raw.tell())))
                if not total:
                    raise LeadcheckError(f"{path}: no record found; expected arXiv's JSON lines or DBLP's XML")
                is_whole = total >= WHOLE_RECORDS[source] if complete is None else complete
                index.finish(About(source, date or tally.date, is_whole and not tally.skipped, total))
            partial.replace(folder / f"{source}.db")
    except expat.ExpatError as error:
        raise LeadcheckError(f"{path}:{error.lineno}: not valid XML: {expat.ErrorString(error.code)}") from None
    except (EOFError, zlib.error, zipfile.BadZipFile, sqlite3.Error, ValueError) as error:
        raise LeadcheckError(f"{path}: can't be loaded: {error}") from None
    except OSError as error:
        raise LeadcheckError(f"{error.filename or path}: {cause_of(error)}") from None
    return index.about, tally


def _unpacked(raw: IO[bytes], stack: ExitStack) -> Any:
    magic = raw.read(4)
    raw.seek(0)
    if magic == b"PK\x03\x04":
        archive = stack.enter_context(zipfile.ZipFile(raw))
        return stack.enter_context(archive.open(max(archive.infolist(), key=lambda member: member.file_size)))
    return stack.enter_context(gzip.open(raw)) if magic[:2] == b"\x1f\x8b" else raw


def _reporting(records: Iterator[Paper], report: Callable[[], None]) -> Iterator[Paper]:
    for number, record in enumerate(records):
        if number % 2000 == 0:
            report()
        yield record


def _preprints(stream: IO[bytes], tally: Tally) -> Iterator[Paper]:
    for number, line in enumerate(iter(lambda: stream.readline(RECORD_BYTES), b""), 1):
        if len(line) == RECORD_BYTES:
            raise ValueError(f"line {number} is over the limit of {RECORD_BYTES // limits.MEGABYTE} MB")
        try:
            if line.strip():
                paper = json.loads(line)
                yield _preprint(paper)
                tally.date = max(tally.date, str(paper.get("update_date") or "")[:10])
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            tally.skipped += 1
            tally.first_skipped = tally.first_skipped or number


def _preprint(paper: dict[str, Any]) -> Paper:
    versions, written = paper.get("versions") or [], paper.get("authors") or ""
    parsed = [Person("".join(name[1:2]).strip(), name[0].strip()) for name in paper.get("authors_parsed") or ()]
    return preprint_record(
        arxiv_id(paper["id"]),
        paper["title"],
        source="arXiv",
        people=parsed
        or map(Person.from_whole, re.split(r",\s|\sand\s", written) if isinstance(written, str) else written),
        years=[int(year) for version in versions for year in re.findall(r"\b\d{4}\b", version["created"])[:1]],
        version=len(versions),
        abstract=paper.get("abstract") or "",
        comment=paper.get("comments") or "",
        journal_ref=paper.get("journal-ref") or "",
        doi=paper.get("doi") or "",
        categories=paper["categories"].split() if isinstance(paper.get("categories"), str) else (),
    )


class _DblpReader:
    """The dump's DTD only names HTML's entities, so it need not be fetched."""

    def __init__(self, tally: Tally) -> None:
        self.ready: list[Paper] = []
        self._tally, self._depth, self._size = tally, 0, 0
        self._key = self._field = ""
        self._fields: dict[str, list[str]] = defaultdict(list)
        self.parser = expat.ParserCreate()
        self.parser.UseForeignDTD(True)
        self.parser.buffer_text = True
        self.parser.StartElementHandler, self.parser.EndElementHandler = self._start, self._end
        self.parser.CharacterDataHandler = self._text
        self.parser.SkippedEntityHandler = lambda name, _: self._text(html5.get(f"{name};", ""))
        self.parser.EntityDeclHandler = self._refuse_entity

    def _refuse_entity(self, *_: object) -> None:
        raise ValueError(f"line {self.parser.CurrentLineNumber} declares an XML entity, which DBLP's dump does not")

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        if self._depth == 2:
            self._key, self._size = attributes.get("key", "") if tag in _PUBLICATIONS else "", 0
            self._fields.clear()
            self._tally.date = max(self._tally.date, attributes.get("mdate", ""))
        elif self._depth == 3:
            self._field = tag
            self._fields[tag].append("")
        elif self._depth > limits.NESTING:
            raise ValueError(f"line {self.parser.CurrentLineNumber} is nested deeper than {limits.NESTING} levels")

    def _text(self, text: str) -> None:
        if self._depth >= 3 and self._key:
            self._fields[self._field][-1] += text
            self._size += len(text)
            if self._size > RECORD_BYTES:
                raise ValueError(f"the record at line {self.parser.CurrentLineNumber} is over the size limit")

    def _end(self, _: str) -> None:
        self._depth -= 1
        fields = self._fields
        if self._depth == 1 and self._key and fields["title"]:
            venue = "".join((fields["booktitle"] or fields["journal"])[:1])
            years = [int(year) for year in fields["year"] if year.isdecimal()]
            self.ready.append(
                publication_record(
                    self._key,
                    fields["title"][0],
                    venue=venue,
                    years=years,
                    links=fields["ee"],
                    authors=fields["author"],
                )
            )


def _publications(stream: IO[bytes], tally: Tally) -> Iterator[Paper]:
    reader = _DblpReader(tally)
    while True:
        chunk = stream.read(limits.MEGABYTE)
        reader.parser.Parse(chunk, not chunk)
        yield from reader.ready
        reader.ready.clear()
        if not chunk:
            return
