"""The keys in the committed files, read without checking them or importing the model, for a shell that waits."""

from __future__ import annotations

import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

_LISTS = ("rejected/**/*.jsonl", "verified/**/*.jsonl")
_RETIRED = "rejected/_retired.jsonl"


class Listed(NamedTuple):
    """What a ledger line says of itself. Anybody may have edited it."""

    key: str
    verdict: str
    name: str


def listed_leads(root: Path) -> Iterator[Listed]:
    """The leads in the ledger, the unverified ones first. A line that is no entry is passed over."""
    for pattern in _LISTS:
        for path in sorted(root.glob(pattern)):
            if path != root / _RETIRED and path.is_file():
                yield from _listed_in(path)


def _listed_in(path: Path) -> Iterator[Listed]:
    for line in path.read_bytes().splitlines():
        try:
            data = json.loads(line)
            yield Listed(*(str(data[field]) for field in Listed._fields))
        except (ValueError, LookupError, TypeError):
            continue
