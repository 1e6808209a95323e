"""Where the database is, for commands that must not pay for importing it."""

from pathlib import Path

DATABASE = ".leadcheck/ledger.db"


def database_path(root: Path) -> Path:
    return root / DATABASE
