"""The store of record (SQLite) and its committed copy (`verified/`, `rejected/`)."""
