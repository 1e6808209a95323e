"""Opening the database: one writer at a time, at this release's schema, with errors that a user can act on."""

from __future__ import annotations

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout
from sqlalchemy import Connection, Engine, QueuePool, create_engine, event, exc, inspect

from leadcheck.errors import LeadcheckError, cause_of
from leadcheck.ledger.location import DATABASE, database_path
from leadcheck.workspace import clock

# Listed here so that an up-to-date database opens without importing Alembic. A test holds it to the migrations.
REVISIONS = ("0001",)
MIGRATIONS = Path(__file__).parent / "migrations"
_REBUILD = "Move it away, and `leadcheck verify` rebuilds it from verified/ and rejected/"


@contextmanager
def open_database(root: Path, *, write: bool, on_wait: Callable[[str], None] = lambda _: None) -> Iterator[Engine]:
    path = database_path(root)
    with ExitStack() as stack:
        try:
            if write:
                stack.enter_context(_exclusively(path.parent, on_wait))
            if not write and not path.exists():
                raise LeadcheckError(f"{DATABASE}: there is no database here yet; run `leadcheck verify`")
            engine = _engine(path)
            stack.callback(engine.dispose)
            _bring_up_to_date(engine)
            yield engine
        except (exc.DBAPIError, sqlite3.Error) as error:
            cause = str(getattr(error, "orig", error))
            if any(word in cause for word in ("full", "readonly", "I/O", "unable to open", "locked")):
                raise LeadcheckError(f"{DATABASE}: can't be written: {cause}. The ledger is as it was") from None
            raise LeadcheckError(f"{DATABASE}: the database is damaged ({cause}). {_REBUILD}") from None


def _engine(path: Path) -> Engine:
    engine = create_engine(
        "sqlite://", creator=lambda: sqlite3.connect(path, timeout=60, isolation_level=None, check_same_thread=False),
        poolclass=QueuePool,
    )  # fmt: skip
    # Python's driver would commit at each CREATE TABLE, and a killed migration would leave half a schema.
    event.listen(engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN"))
    return engine


@contextmanager
def _exclusively(folder: Path, on_wait: Callable[[str], None]) -> Iterator[None]:
    lock, holder = FileLock(folder / "lock"), folder / "lock.holder"
    try:
        folder.mkdir(exist_ok=True)
        try:
            lock.acquire(timeout=0.1)
        except Timeout:
            who = "another run"
            with suppress(OSError):
                who = holder.read_text() or who
            on_wait(f"Waiting for the ledger, which is held by {who}.")
            lock.acquire()
        holder.write_text(f"process {os.getpid()} since {clock.now():%H:%M:%S} UTC")
        (folder / ".gitignore").write_text("*\n")
    except OSError as error:
        lock.release()
        raise LeadcheckError(f"{folder}: can't be written: {cause_of(error)}") from None
    try:
        yield
    finally:
        lock.release()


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
            _migrate(connection)


def _migrate(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")
