"""Reading the word lists and tables in the package's data/ folder. Each file is read once, when first needed."""

from __future__ import annotations

import tomllib
from functools import cache
from pathlib import Path
from typing import Any


@cache
def load_data(file: str) -> dict[str, Any]:
    """The contents of data/FILE.toml."""
    return tomllib.loads((Path(__file__).parents[1] / "data" / f"{file}.toml").read_text(encoding="utf-8"))


@cache
def word_set(file: str, name: str) -> frozenset[str]:
    """One of a data file's lists of plain words."""
    return frozenset(load_data(file)[name])


def any_of(file: str, name: str) -> str:
    """A group that matches any entry of one of a data file's lists of regular expressions, tried in their order."""
    return f"(?:{'|'.join(load_data(file)[name])})"
