"""What the reader of a dump must provide."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import IO

from leadcheck import limits
from leadcheck.catalog.index import Contents
from leadcheck.model import Paper

RECORD_BYTES = 4 * limits.MEGABYTE  # a dump with a larger record is refused


@dataclass
class Tally:
    """What reading a dump found out about it."""

    date: str = ""  # of its newest record
    skipped: int = 0  # lines that are no record
    first_skipped: int = 0  # the number of the first such line


@dataclass(frozen=True)
class DumpFormat:
    """One source's dump."""

    contents: Contents
    read: Callable[[IO[bytes], Tally], Iterator[Paper]]  # it updates the tally as it goes
    fewest_records: int  # the real dump has more than this, so a smaller file is an excerpt
