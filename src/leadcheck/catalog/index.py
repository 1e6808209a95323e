"""A catalog's file: an SQLite database of records, with an index of their words."""

from __future__ import annotations

import json
import sqlite3
import zlib
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import ClassVar

from leadcheck.biblio.publications import DBLP_RECORD
from leadcheck.errors import LeadcheckError, cause_of
from leadcheck.match import titles
from leadcheck.model import Record, Value
from leadcheck.model.record import STORED_INDEXES
from leadcheck.model.subjects import VenueYear
from leadcheck.text.normalise import transliterate

FORMAT = 1
MOST_HITS = 400
_NO_LIMIT = -1  # as SQLite's LIMIT takes it
_TITLE_WEIGHT = 5.0  # of a word in a title, where one in an abstract has 1
_RECORDS_AN_INSERT = 2000
_CACHED_PROGRAMMES = 8
_SCHEMA = """
CREATE TABLE about (json TEXT);
CREATE TABLE record (identifier TEXT, title_key INTEGER, event TEXT, data BLOB);
CREATE VIRTUAL TABLE words USING fts5(title, abstract, content='', columnsize=0);
"""
_INDEXES = """
CREATE INDEX by_identifier ON record (identifier);
CREATE INDEX by_title ON record (title_key);
CREATE INDEX by_event ON record (event) WHERE event IS NOT NULL;
"""


class Contents(StrEnum):
    """The sort of records that a catalog holds, or that a question needs."""

    MIXED = "mixed"  # any of those below
    ARXIV = "arxiv"  # preprints, as arXiv has them
    DBLP = "dblp"  # papers, as an index or a publisher lists them
    DOI = "doi"  # papers of either sort
    REPO = "repo"
    OWNER = "owner"
    PAGE = "page"


class Column(StrEnum):
    """The part of a record that a search looks in."""

    TITLE = "title"
    ABSTRACT = "abstract"  # with the names that it introduces, and the record's other titles


@dataclass(frozen=True)
class About(Value):
    """What a catalog says of itself."""

    source: Contents = Contents.MIXED
    date: str = ""
    complete: bool = False  # it has every record that its source had on that date
    records: int = 0
    searched_repos: tuple[str, ...] = ()  # names for which it has every repo that GitHub's search gave
    format: int = FORMAT

    ENUM_FIELDS: ClassVar = {"source": Contents}


def identifier_of(record: Record) -> str:
    """The identifier under which a catalog files a record."""
    if record.is_deposit:
        return record.arxiv
    return (record.doi or record.repo or record.url).lower()


class Index:
    """One catalog. To read one, `open` it. To write one, `create` it, `add` its records and `finish` it."""

    def __init__(self, connection: sqlite3.Connection, name: str) -> None:
        self.name = name
        self.about = About()
        self._connection = connection
        # A programme has thousands of records, and many leads name the same few.
        self._cached_programme = lru_cache(maxsize=_CACHED_PROGRAMMES)(self._read_programme)

    @classmethod
    def create(cls, path: Path | str, name: str) -> Index:
        """Starts an empty catalog. It keeps no journal, so a file that was not finished must be thrown away."""
        connection = sqlite3.connect(path)
        connection.executescript(f"PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF; {_SCHEMA}")
        return cls(connection, name)

    @classmethod
    def open(cls, path: Path) -> Index:
        """Opens a `.db` file for reading. Any other file is a small JSONL catalog, which is indexed in memory."""
        with ExitStack() as on_failure:
            try:
                if path.suffix == ".db":
                    index = cls(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True), path.name)
                    on_failure.callback(index.close)
                    index._load_about()
                else:
                    index = cls.create(":memory:", path.name)
                    on_failure.callback(index.close)
                    index._load_jsonl(path)
            except OSError as error:
                raise LeadcheckError(f"{path}: the catalog can't be read: {cause_of(error)}") from None
            except (sqlite3.Error, ValueError, LookupError, TypeError, AttributeError) as error:
                raise _damaged(str(path), error) from None
            if index.about.format > FORMAT:
                raise LeadcheckError(f"{path}: the catalog was written by a newer leadcheck; upgrade to open it")
            on_failure.pop_all()
        return index

    def _load_about(self) -> None:
        row = self._connection.execute("SELECT * FROM about").fetchone()
        self.about = About.from_json(json.loads(row[0]))

    def _load_jsonl(self, path: Path) -> None:
        header, *lines = filter(str.strip, path.read_text(encoding="utf-8").split("\n"))
        self.add(Record.from_json(json.loads(line)) for line in lines)
        self.finish(About.from_json(json.loads(header)["catalog"]))

    def close(self) -> None:
        """Closes the database."""
        self._connection.close()

    def add(self, records: Iterable[Record]) -> int:
        """Writes all of the catalog's records, a few thousand at a time, and returns their number."""
        numbered, total = enumerate(records, 1), 0
        while chunk := list(islice(numbered, _RECORDS_AN_INSERT)):
            self._connection.executemany(
                "INSERT INTO record (rowid, identifier, title_key, event, data) VALUES (?, ?, ?, ?, ?)",
                (_record_row(number, record) for number, record in chunk),
            )
            self._connection.executemany(
                "INSERT INTO words (rowid, title, abstract) VALUES (?, ?, ?)",
                (_words_row(number, record) for number, record in chunk),
            )
            total += len(chunk)
        return total

    def finish(self, about: About) -> None:
        """Writes the catalog's description, builds its indexes and commits."""
        self.about = about
        self._connection.execute("INSERT INTO about VALUES (?)", [json.dumps(about.to_json())])
        self._connection.executescript(_INDEXES)

    def by_identifier(self, identifier: str) -> list[Record]:
        """The records that are filed under an arXiv ID, a DOI, a repo's full name or a URL."""
        return self._select("identifier = ?", identifier.lower())

    def by_title(self, title: str) -> list[Record]:
        """The records whose title has the same key as this one."""
        same_checksum = self._select("title_key = ?", _title_checksum(title))
        return [record for record in same_checksum if titles.key(record.title) == titles.key(title)]

    def sample_of_venue(self, venue: VenueYear) -> list[Record]:
        """One record of a venue's year, if the catalog has any."""
        return self._select("event = ?", str(venue), most=1)

    def programme(self, venue: VenueYear) -> list[Record]:
        """Every record of a venue's year."""
        return self._cached_programme(venue)

    def _read_programme(self, venue: VenueYear) -> list[Record]:
        return self._select("event = ?", str(venue), most=_NO_LIMIT)

    def under_site(self, site: str) -> list[Record]:
        """The records whose address starts with a site's."""
        return self._select("identifier BETWEEN ?1 AND ?1 || '~'", site.lower())  # "~" sorts after the rest of ASCII

    def search(self, column: Column, alternatives: Sequence[Sequence[str]]) -> list[Record]:
        """The records that have every phrase of any one alternative in a column."""
        if not (expression := _any_of(alternatives)):
            return []
        condition = f"rowid IN (SELECT rowid FROM words WHERE words MATCH ? LIMIT {MOST_HITS})"
        return self._select(condition, f"{column}: ({expression})")

    def best(self, columns: Sequence[Column], alternatives: Sequence[Sequence[str]], most: int) -> list[Record]:
        """Like `search`, over several columns together. Of too many records, it keeps those that fit best."""
        if not (expression := _any_of(alternatives)):
            return []
        ranked = f"SELECT rowid FROM words WHERE words MATCH ? ORDER BY bm25(words, {_TITLE_WEIGHT}) LIMIT {most}"
        return self._select(f"rowid IN ({ranked})", f"{{{' '.join(columns)}}}: ({expression})", most)

    def _select(self, condition: str, value: object, most: int = MOST_HITS) -> list[Record]:
        try:
            rows = self._connection.execute(f"SELECT data FROM record WHERE {condition} LIMIT {most}", [value])
            return [Record.from_json(json.loads(zlib.decompress(data))) for (data,) in rows]
        except (sqlite3.Error, zlib.error) as error:
            raise _damaged(self.name, error) from None


def _damaged(name: str, error: Exception) -> LeadcheckError:
    return LeadcheckError(f"{name}: the catalog is damaged ({error}); remove it or add it again")


def _record_row(number: int, record: Record) -> tuple[int, str, int, str | None, bytes]:
    data = zlib.compress(json.dumps(record.to_json()).encode(), zlib.Z_BEST_SPEED)
    return number, identifier_of(record), _title_checksum(record.title), _venue_year_of(record), data


def _words_row(number: int, record: Record) -> tuple[int, str, str]:
    return number, transliterate(record.title), " ".join((record.abstract, *record.names, *record.other_titles))


def _title_checksum(title: str) -> int:
    """A number for a title's key, which takes less room than the key. Different titles may share one."""
    return zlib.crc32(titles.key(title).encode())


def _venue_year_of(record: Record) -> str | None:
    """The venue and year of an index's listing. Its first link ends in DBLP's key, which starts with the stream."""
    if record.source not in STORED_INDEXES or not record.links:
        return None
    key = record.links[0].removeprefix(DBLP_RECORD)
    return str(VenueYear(key.rpartition("/")[0], record.year)) if key else None


def _any_of(alternatives: Sequence[Sequence[str]]) -> str:
    """The full-text search for every phrase of any one alternative, or "" if there are no phrases."""
    return " OR ".join(f"({' AND '.join(map(_quoted, phrases))})" for phrases in alternatives if phrases)


def _quoted(phrase: str) -> str:
    """A phrase as SQLite's full-text search takes it."""
    return '"{}"'.format(phrase.replace('"', " "))
