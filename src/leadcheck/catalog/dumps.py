"""Streaming arXiv's metadata snapshot or DBLP's XML dump into a catalog."""

from __future__ import annotations

import codecs
import gzip
import sqlite3
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import IO, cast
from xml.parsers import expat

from filelock import FileLock

from leadcheck.catalog.arxiv_dump import ARXIV_SNAPSHOT
from leadcheck.catalog.dblp_dump import DBLP_DUMP
from leadcheck.catalog.dump_format import DumpFormat, Tally
from leadcheck.catalog.index import About, Contents, Index
from leadcheck.errors import LeadcheckError, cause_of
from leadcheck.model import Paper, Record

_ZIP_SIGNATURE = b"PK\x03\x04"
_GZIP_SIGNATURE = b"\x1f\x8b"
_BYTES_THAT_SHOW_THE_FORMAT = 200
_RECORDS_A_PROGRESS_REPORT = 2000


def load(
    path: Path, folder: Path, *, complete: bool | None, date: str, progress: Callable[[int], None]
) -> tuple[About, Tally]:
    """Loads a dump into `folder`. It replaces the catalog of the same source, but only once it has been read whole.

    With `complete` None, the number of records decides. With no `date`, the newest record's is taken. `progress` is
    told how many bytes of the file have been read.
    """
    tally = Tally()
    with _explaining_errors(path), path.open("rb") as raw, _decompressed(raw) as stream:
        dump = _detect_format(stream)
        with _replacing_catalog(folder, dump.contents) as index:
            total = index.add(_records(dump.read(stream, tally), lambda: progress(raw.tell())))
            if not total:
                raise LeadcheckError(f"{path}: no record found; expected arXiv's JSON lines or DBLP's XML")
            if complete is None:
                complete = total >= dump.fewest_records
            about = About(dump.contents, date or tally.date, complete and not tally.skipped, total)
            index.finish(about)
    return about, tally


@contextmanager
def _explaining_errors(path: Path) -> Iterator[None]:
    """Turns whatever can go wrong in loading a dump into a message that names the file."""
    try:
        yield
    except expat.ExpatError as error:
        raise LeadcheckError(f"{path}:{error.lineno}: not valid XML: {expat.ErrorString(error.code)}") from None
    except (EOFError, zlib.error, zipfile.BadZipFile, sqlite3.Error, ValueError) as error:
        raise LeadcheckError(f"{path}: can't be loaded: {error}") from None
    except OSError as error:
        raise LeadcheckError(f"{error.filename or path}: {cause_of(error)}") from None


@contextmanager
def _decompressed(raw: IO[bytes]) -> Iterator[IO[bytes]]:
    """The contents of a plain or gzipped file, or of the largest member of a zip."""
    signature = raw.read(len(_ZIP_SIGNATURE))
    raw.seek(0)
    if signature == _ZIP_SIGNATURE:
        with zipfile.ZipFile(raw) as archive:
            largest = max(archive.infolist(), key=lambda member: member.file_size)
            with archive.open(largest) as member:
                yield member
    elif signature.startswith(_GZIP_SIGNATURE):
        with gzip.open(raw) as stream:
            yield cast(IO[bytes], stream)
    else:
        yield raw


def _detect_format(stream: IO[bytes]) -> DumpFormat:
    """Takes XML for DBLP's dump and anything else for arXiv's snapshot, and rewinds the stream."""
    start = stream.read(_BYTES_THAT_SHOW_THE_FORMAT).lstrip(codecs.BOM_UTF8 + b" \r\n")
    stream.seek(0)
    return DBLP_DUMP if start.startswith(b"<") else ARXIV_SNAPSHOT


@contextmanager
def _replacing_catalog(folder: Path, contents: Contents) -> Iterator[Index]:
    """An empty catalog in a file of its own, which takes the old one's place if the block ends without an error."""
    folder.mkdir(parents=True, exist_ok=True)
    unfinished = folder / f"{contents}.partial"
    with FileLock(folder / f"{contents}.lock"):
        unfinished.unlink(missing_ok=True)  # a load that was killed may have left it
        try:
            with closing(Index.create(unfinished, contents)) as index:
                yield index
            unfinished.replace(folder / f"{contents}.db")
        finally:
            unfinished.unlink(missing_ok=True)


def _records(papers: Iterable[Paper], report_progress: Callable[[], None]) -> Iterator[Record]:
    """The papers in the form that is stored, with a report of progress now and then."""
    for number, paper in enumerate(papers):
        if number % _RECORDS_A_PROGRESS_REPORT == 0:
            report_progress()
        yield paper.to_record()
