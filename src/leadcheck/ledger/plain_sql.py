"""The two uses of the database in a run that finds nothing changed.

They go through Python's own driver, because importing SQLAlchemy takes longer than all the rest of such a run. Neither
reports a problem: the caller then opens the database in the usual way, which does.
"""

from __future__ import annotations

import sqlite3
from contextlib import closing
from pathlib import Path

from leadcheck.ledger.location import BUSY_SECONDS, REVISIONS, database_path
from leadcheck.version import __version__
from leadcheck.workspace import clock


def _connect(root: Path) -> closing[sqlite3.Connection]:
    """Opens the database, and does not create a missing one."""
    return closing(sqlite3.connect(f"{database_path(root).as_uri()}?mode=rw", uri=True, timeout=BUSY_SECONDS))


def file_states(root: Path) -> dict[str, str]:
    """For each lead file, a text that changes whenever the database's record of that file does.

    The result is empty if the database is missing, unreadable or at another schema, or if a run was interrupted.
    """
    try:
        with _connect(root) as database:
            if database.execute("SELECT version_num FROM alembic_version").fetchall() != [(REVISIONS[-1],)]:
                return {}
            if database.execute("SELECT 1 FROM file WHERE pending").fetchone():
                return {}
            last_events = "SELECT file, hash FROM event WHERE id IN (SELECT max(id) FROM event GROUP BY file)"
            last_hash = dict(database.execute(last_events))
            seen = database.execute("SELECT label, sha256 FROM file WHERE NOT is_chapter")
            return {label: f"{sha256} {last_hash.get(label, '')}" for label, sha256 in seen}
    except sqlite3.Error:
        return {}


def record_idle_run(root: Path) -> bool:
    """Numbers a `verify` that changed nothing, for `diff` and `audit --runs`. Returns whether that was possible.

    It is not if the database is damaged, or holds replies that the audit trail has yet to take in.
    """
    try:
        with _connect(root) as database, database:
            if database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                return False
            is_trail_complete = "SELECT 1 FROM head WHERE last_reply >= (SELECT coalesce(max(id), 0) FROM reply)"
            if not database.execute(is_trail_complete).fetchone():
                return False
            database.execute(
                "INSERT INTO run (started_at, command, version) VALUES (?, 'verify', ?)",
                (clock.now().isoformat(timespec="seconds"), __version__),
            )
    except sqlite3.Error:
        return False
    return True
