"""A store of replies in the user's cache, for runs that have no ledger. Any number of runs may share it."""

from __future__ import annotations

import json
import sqlite3
import threading
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from leadcheck import limits
from leadcheck.engine.memory import MemoryStore
from leadcheck.model.reply import Reply, StoredBatch
from leadcheck.settings import Settings
from leadcheck.workspace import clock

T = TypeVar("T")

# Other tables would get another name, so that two releases can share a cache.
FILE_NAME = "replies-1.db"
# What was fetched from a private address must not be served to a run that may not fetch it.
PRIVATE_FILE_NAME = "private-replies-1.db"
_OWNER_ONLY = 0o600  # the replies show what its owner is writing or reviewing
_BUSY_SECONDS = 10  # how long to wait for another run's transaction
_COMPRESSION_LEVEL = 3
_FIRST_ID_IN_MEMORY = 2**62  # above any that the file gives out
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
# Creating the file opens and closes it, which would drop the SQLite locks that another thread already has on it.
_CREATION_LOCK = threading.Lock()
_SCHEMA = """
PRAGMA auto_vacuum = FULL;
CREATE TABLE IF NOT EXISTS reply (
    id INTEGER PRIMARY KEY AUTOINCREMENT, request_key TEXT NOT NULL, url TEXT NOT NULL, status INTEGER NOT NULL,
    content_type TEXT NOT NULL, fetched_at TEXT NOT NULL, body BLOB NOT NULL);
CREATE INDEX IF NOT EXISTS reply_by_request ON reply (request_key);
CREATE TABLE IF NOT EXISTS batch (
    id INTEGER PRIMARY KEY AUTOINCREMENT, fetched_at TEXT NOT NULL, ask TEXT NOT NULL, subjects TEXT NOT NULL,
    replies TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS asked (
    ask TEXT NOT NULL, subject TEXT NOT NULL, batch_id INTEGER NOT NULL, PRIMARY KEY (ask, subject)) WITHOUT ROWID;
"""
_SELECT_REPLY = "SELECT url, status, body, content_type, fetched_at, id FROM reply"
# The time of the latest reply that does not fit within a size, when the newest are counted first.
_LATEST_OVER_SIZE = """
SELECT max(fetched_at) FROM (SELECT fetched_at, sum(length(body)) OVER (ORDER BY id DESC) AS total FROM reply)
WHERE total > ?
"""


class UserCache:
    """A `ReplyStore` in an SQLite file. Use it in a `with` block.

    Each write is one short transaction, so no lock is held while a service is awaited. The cache only saves time: what
    can't be read is asked for again, and once a write fails the rest of the run's replies stay in memory.
    """

    def __init__(self, settings: Settings, *, refresh: bool = False, max_age_days: int | None = None) -> None:
        self.path = settings.shared_folder / (PRIVATE_FILE_NAME if settings.allow_private_urls else FILE_NAME)
        self.problem = ""  # why this run's replies are not kept, if they are not
        self._fresh_since = clock.days_ago(settings.max_age_days if max_age_days is None else max_age_days)
        self._kept_since = clock.days_ago(max(settings.max_age_days, limits.CACHE_DAYS))
        self._refresh = refresh
        self._memory = MemoryStore(first_id=_FIRST_ID_IN_MEMORY)
        self._lock = threading.Lock()
        self._has_written = False
        self._connection: sqlite3.Connection | None = None
        try:
            self._connection = _open_or_replace(self.path)
        except (OSError, sqlite3.Error) as error:
            self._note(error)

    @property
    def notices(self) -> list[str]:
        """Says so if the file could not be used, and the replies were held in memory alone."""
        return [f"Replies are not kept for the next run: {self.path}: {self.problem}"] if self.problem else []

    def __enter__(self) -> UserCache:
        return self

    def __exit__(self, *_: object) -> None:
        if self._has_written:
            self._write(self._prune)
        with self._lock:
            if self._connection:
                self._connection.close()
                self._connection = None

    def find(self, request_key: str) -> Reply | None:
        """The latest reply to a request, if it is fresh, intact and reusable."""
        if self._refresh:
            return None
        query = f"{_SELECT_REPLY} WHERE request_key = ? AND fetched_at >= ? ORDER BY id DESC LIMIT 1"
        reply = self._memory.find(request_key) or _intact_reply(self._read(query, request_key, self._fresh_since))
        return reply if reply and reply.is_reusable else None

    def keep(self, request_key: str, reply: Reply) -> Reply:
        """Stores a reply at once, and returns it with its id."""
        body = zlib.compress(reply.body, _COMPRESSION_LEVEL)
        row = (request_key, reply.url, reply.status, reply.content_type, reply.fetched_at, body)
        reply_id = self._write(
            lambda db: db.execute("INSERT INTO reply VALUES (NULL, ?, ?, ?, ?, ?, ?)", row).lastrowid
        )
        return replace(reply, id=reply_id) if reply_id else self._memory.keep(request_key, reply)

    def keep_batch(self, batch: StoredBatch, answered: Sequence[str]) -> int:
        """Stores a batch as the latest to answer the `answered` subjects, and returns its id."""
        reply_ids = {request_key: reply.id for request_key, reply in batch.replies.items()}
        row = (batch.fetched_at, batch.ask, json.dumps(batch.subjects), json.dumps(reply_ids))

        def insert(db: sqlite3.Connection) -> int | None:
            batch_id = db.execute("INSERT INTO batch VALUES (NULL, ?, ?, ?, ?)", row).lastrowid
            asked = [(batch.ask, subject, batch_id) for subject in answered]
            db.executemany("INSERT OR REPLACE INTO asked VALUES (?, ?, ?)", asked)
            return batch_id

        return self._write(insert) or self._memory.keep_batch(batch, answered)

    def batches_answering(self, ask: str, subjects: Sequence[str]) -> dict[int, list[str]]:
        """The ids of the fresh batches that answered any of these subjects, each with the subjects that it answered."""
        answering = self._memory.batches_answering(ask, subjects)
        in_memory = {subject for answered in answering.values() for subject in answered}
        query = (
            "SELECT id FROM asked JOIN batch ON id = batch_id WHERE asked.ask = ? AND subject = ? AND fetched_at >= ?"
        )
        for subject in () if self._refresh else subjects:
            if subject not in in_memory and (row := self._read(query, ask, subject, self._fresh_since)):
                answering.setdefault(row[0], []).append(subject)
        return answering

    def batch(self, batch_id: int) -> StoredBatch | None:
        """The batch with this id, however old it is, unless one of its replies is lost."""
        row = self._read("SELECT ask, subjects, replies FROM batch WHERE id = ?", batch_id)
        if row is None:
            return self._memory.batch(batch_id)
        try:
            subjects, reply_ids = tuple(json.loads(row[1])), json.loads(row[2])
        except ValueError:
            return None
        replies = {
            request_key: reply
            for request_key, reply_id in reply_ids.items()
            if (reply := _intact_reply(self._read(f"{_SELECT_REPLY} WHERE id = ?", reply_id)))
        }
        return StoredBatch(row[0], subjects, replies) if len(replies) == len(reply_ids) else None

    def _read(self, query: str, *values: object) -> Any:
        """The first row of a query, or None if there is none or the file can't be read."""
        with self._lock:
            try:
                rows = self._connection.execute(query, values).fetchall() if self._connection else []
            except sqlite3.Error as error:
                self._give_up_file(error)
                return None
        return rows[0] if rows else None

    def _write(self, change: Callable[[sqlite3.Connection], T]) -> T | None:
        """Makes a change in one transaction. Returns None if the file can't be written."""
        with self._lock:
            if self.problem or not self._connection:
                return None
            try:
                with self._connection:
                    result = change(self._connection)
            except sqlite3.Error as error:
                if _is_damage(error):
                    self._give_up_file(error)
                self._note(error)  # a file that is full or read-only can still be read
                return None
            self._has_written = True
            return result

    def _give_up_file(self, error: sqlite3.Error) -> None:
        """Goes on without the file. A damaged one is deleted, so that the next run starts a new one."""
        self._note(error)
        if self._connection:
            self._connection.close()
            self._connection = None
        if _is_damage(error):
            with suppress(OSError):
                self.path.unlink()

    def _note(self, error: OSError | sqlite3.Error) -> None:
        self.problem = (getattr(error, "strerror", "") or str(error)).lower()

    def _prune(self, db: sqlite3.Connection) -> None:
        """Deletes what is too old to be used again, and the oldest replies beyond the cache's size."""
        over_size = db.execute(_LATEST_OVER_SIZE, (limits.CACHE_BYTES,)).fetchall()[0][0]
        until = (max(self._kept_since, over_size or ""),)
        if db.execute("DELETE FROM reply WHERE fetched_at <= ?", until).rowcount:
            db.execute("DELETE FROM batch WHERE fetched_at <= ?", until)
            db.execute("DELETE FROM asked WHERE batch_id NOT IN (SELECT id FROM batch)")


def _is_damage(error: sqlite3.Error) -> bool:
    return getattr(error, "sqlite_errorcode", None) in _DAMAGE


def _open_or_replace(path: Path) -> sqlite3.Connection:
    """Opens the cache's file, or a new one in the place of a damaged one."""
    try:
        return _open(path)
    except sqlite3.Error as error:
        if not _is_damage(error):
            raise
    path.unlink(missing_ok=True)
    return _open(path)


def _open(path: Path) -> sqlite3.Connection:
    with _CREATION_LOCK:
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(_OWNER_ONLY)
    connection = sqlite3.connect(path, timeout=_BUSY_SECONDS, isolation_level="IMMEDIATE", check_same_thread=False)
    try:
        if not connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'asked'").fetchall():
            connection.executescript(_SCHEMA)
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def _intact_reply(row: Any) -> Reply | None:
    """The reply in a row, unless the checksum of its compressed body shows damage."""
    if row is None:
        return None
    url, status, body, content_type, fetched_at, reply_id = row
    try:
        return Reply(url, status, zlib.decompress(body), content_type, fetched_at, reply_id)
    except (zlib.error, TypeError):
        return None
