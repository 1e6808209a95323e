"""Opening the database: one writer at a time, at this release's schema, with errors that a user can act on."""

from __future__ import annotations

import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

from sqlalchemy import Connection, Engine, QueuePool, create_engine, event, exc, inspect

from leadcheck.errors import LeadcheckError
from leadcheck.ledger.location import BUSY_SECONDS, DATABASE, REVISIONS, database_path
from leadcheck.ledger.lock import locked
from leadcheck.workspace.commands import command
from leadcheck.workspace.confinement import refuse_outside

MIGRATIONS = Path(__file__).parent / "migrations"
# Words in those of SQLite's messages that blame the disk or another process, and not the database.
_WRITE_FAILURES = ("full", "readonly", "I/O", "unable to open", "locked")
_MIGRATION_LOCK = threading.Lock()  # Alembic keeps the running migration in a global


@contextmanager
def open_database(root: Path, *, write: bool, on_wait: Callable[[str], None] = lambda _: None) -> Iterator[Engine]:
    """Opens the database. A writer takes the lock and may create it; a reader needs it to exist."""
    if not write and not database_path(root).exists():
        raise LeadcheckError(f"{DATABASE}: there is no database here yet; run `{command('verify')}`")
    with locked(root, on_wait) if write else nullcontext(), connect(root) as engine:
        yield engine


@contextmanager
def connect(root: Path) -> Iterator[Engine]:
    """Opens the database without taking the lock, migrates it, and turns its errors into LeadcheckError."""
    refuse_outside(database_path(root), DATABASE)
    engine = _engine(database_path(root))
    try:
        _bring_up_to_date(engine)
        yield engine
    except (exc.DBAPIError, sqlite3.Error) as error:
        cause = str(getattr(error, "orig", error))
        if any(word in cause for word in _WRITE_FAILURES):
            raise LeadcheckError(f"{DATABASE}: can't be written: {cause}. The ledger is as it was") from None
        remedy = f"Move it away, and `{command('verify')}` rebuilds it from verified/ and rejected/"
        raise LeadcheckError(f"{DATABASE}: the database is damaged ({cause}). {remedy}") from None
    finally:
        engine.dispose()


def _engine(path: Path) -> Engine:
    def new_connection() -> sqlite3.Connection:
        return sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False)

    engine = create_engine("sqlite://", creator=new_connection, poolclass=QueuePool)
    # Python's driver would commit at each CREATE TABLE, and a killed migration would leave half a schema.
    event.listen(engine, "begin", _begin)
    return engine


def _begin(connection: Connection) -> None:
    connection.exec_driver_sql("BEGIN IMMEDIATE" if connection.get_execution_options().get("immediate") else "BEGIN")


def _bring_up_to_date(engine: Engine) -> None:
    with engine.begin() as connection:
        tables = inspect(connection).get_table_names()
        revision = None
        if tables:
            revision = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
            if revision not in REVISIONS:
                raise LeadcheckError(
                    f"{DATABASE}: written by a newer leadcheck (schema {revision}); upgrade to open it"
                )
            if (state := connection.exec_driver_sql("PRAGMA quick_check(1)").scalar()) != "ok":
                raise sqlite3.DatabaseError(" ".join(str(state).split()))
    if revision != REVISIONS[-1]:
        # A reader may get here beside a first `verify`. The second to take SQLite's write lock finds nothing to do.
        with _MIGRATION_LOCK, engine.execution_options(immediate=True).begin() as connection:
            _migrate(connection)


def _migrate(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")
