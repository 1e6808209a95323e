"""A catalog's indexed file."""

from __future__ import annotations

import json
import sqlite3
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from pathlib import Path

from leadcheck.biblio.publications import DBLP_RECORD
from leadcheck.errors import LeadcheckError, cause_of
from leadcheck.match import titles
from leadcheck.model import Record, Value
from leadcheck.model.record import STORED_INDEXES
from leadcheck.text.normalise import transliterate

FORMAT = 1
MOST_HITS = 400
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


@dataclass(frozen=True)
class About(Value):
    source: str = "mixed"  # arxiv, dblp or mixed
    date: str = ""
    complete: bool = False
    records: int = 0
    searched_repos: tuple[str, ...] = ()  # names of which it has every holder that GitHub's search gave
    format: int = FORMAT


def identifier_of(record: Record) -> str:
    if record.is_deposit:
        return record.arxiv
    return (record.doi or record.repo or record.url).lower()


def _title_key(title: str) -> int:
    return zlib.crc32(titles.key(title).encode())


def _event(record: Record) -> str | None:
    key = record.links[0].removeprefix(DBLP_RECORD) if record.source in STORED_INDEXES and record.links else ""
    return f"{key.rpartition('/')[0]} {record.year}" if key else None


class Index:
    def __init__(self, connection: sqlite3.Connection, name: str, about: About) -> None:
        self._connection, self.name, self.about = connection, name, about
        # Thousands of records each, and many leads name the same few.
        self.programme = lru_cache(maxsize=8)(self._programme)

    @classmethod
    def create(cls, path: Path | str, name: str) -> Index:
        connection = sqlite3.connect(path)
        connection.executescript(f"PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF; {_SCHEMA}")
        return cls(connection, name, About())

    @classmethod
    def open(cls, path: Path) -> Index:
        """An indexed file, or a small JSONL catalog, which is indexed in memory."""
        try:
            if path.suffix == ".db":
                connection = sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)
                index = cls(
                    connection,
                    path.name,
                    About.from_json(json.loads(connection.execute("SELECT * FROM about").fetchone()[0])),
                )
            else:
                header, *lines = filter(str.strip, path.read_text(encoding="utf-8").split("\n"))
                index = cls.create(":memory:", path.name)
                index.add(Record.from_json(json.loads(line)) for line in lines)
                index.finish(About.from_json(json.loads(header)["catalog"]))
        except OSError as error:
            raise LeadcheckError(f"{path}: the catalog can't be read: {cause_of(error)}") from None
        except (sqlite3.Error, ValueError, LookupError, TypeError, AttributeError) as error:
            raise LeadcheckError(f"{path}: the catalog is damaged ({error}); remove it or add it again") from None
        if index.about.format > FORMAT:
            raise LeadcheckError(f"{path}: the catalog was written by a newer leadcheck; upgrade to open it")
        return index

    def close(self) -> None:
        self._connection.close()

    def add(self, records: Iterable[Record]) -> int:
        numbered, total = enumerate(records, 1), 0
        while chunk := list(islice(numbered, 2000)):
            self._connection.executemany(
                "INSERT INTO record (rowid, identifier, title_key, event, data) VALUES (?, ?, ?, ?, ?)",
                (
                    (
                        n,
                        identifier_of(r),
                        _title_key(r.title),
                        _event(r),
                        zlib.compress(json.dumps(r.to_json()).encode(), 1),
                    )
                    for n, r in chunk
                ),
            )
            self._connection.executemany(
                "INSERT INTO words (rowid, title, abstract) VALUES (?, ?, ?)",
                ((n, transliterate(r.title), " ".join((r.abstract, *r.names, *r.other_titles))) for n, r in chunk),
            )
            total = chunk[-1][0]
        return total

    def finish(self, about: About) -> None:
        self.about = about
        self._connection.execute("INSERT INTO about VALUES (?)", [json.dumps(about.to_json())])
        self._connection.executescript(_INDEXES)

    def _select(self, condition: str, value: object, most: int = MOST_HITS) -> list[Record]:
        try:
            rows = self._connection.execute(f"SELECT data FROM record WHERE {condition} LIMIT {most}", [value])
            return [Record.from_json(json.loads(zlib.decompress(data))) for (data,) in rows]
        except (sqlite3.Error, zlib.error) as error:
            raise LeadcheckError(f"{self.name}: the catalog is damaged ({error}); remove it or add it again") from None

    def by_identifier(self, identifier: str) -> list[Record]:
        return self._select("identifier = ?", identifier.lower())

    def by_title(self, title: str) -> list[Record]:
        return [
            each
            for each in self._select("title_key = ?", _title_key(title))
            if titles.key(each.title) == titles.key(title)
        ]

    def at_event(self, event: str) -> list[Record]:
        return self._select("rowid = (SELECT rowid FROM record WHERE event = ? LIMIT 1)", event)

    def _programme(self, event: str) -> list[Record]:
        return self._select("event = ?", event, most=-1)

    def under(self, site: str) -> list[Record]:
        return self._select("identifier BETWEEN ?1 AND ?1 || '~'", site.lower())

    def search(self, column: str, alternatives: Sequence[Sequence[str]]) -> list[Record]:
        """The records that have every phrase of any one alternative."""
        groups = [
            " AND ".join(f'"{phrase.replace(chr(34), " ")}"' for phrase in group) for group in alternatives if group
        ]
        query = f"{column}: ({' OR '.join(f'({group})' for group in groups)})"
        return (
            self._select(f"rowid IN (SELECT rowid FROM words WHERE words MATCH ? LIMIT {MOST_HITS})", query)
            if groups
            else []
        )
