"""Where the database is and which schemas it may have, for commands that must not pay for importing SQLAlchemy."""

from pathlib import Path

LOCAL_FOLDER = ".leadcheck"  # what belongs to this machine, and is never committed
DATABASE = f"{LOCAL_FOLDER}/ledger.db"
# Listed here so that an up-to-date database opens without importing Alembic. A test holds it to the migrations.
REVISIONS = ("0001",)
BUSY_SECONDS = 60  # how long to wait for another connection's transaction


def database_path(root: Path) -> Path:
    """The path of the project's database, which need not exist."""
    return root / DATABASE
