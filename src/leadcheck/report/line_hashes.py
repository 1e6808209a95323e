"""The hashes by which GitHub's code scanning knows a line again after it has moved.

They equal those of `github/codeql-action`, which warns on upload about any that differ from its own.
"""

from __future__ import annotations

import struct
from collections import Counter
from collections.abc import Sequence

_UNITS_HASHED = 100  # from the start of a line, running on into the lines after it
_BASE = 37
_MODULUS = 2**64
_END_OF_FILE = 0xFFFF
_LINE_FEED = ord("\n")


def line_hashes(content: bytes) -> dict[int, str]:
    """The hash of each line of a file, by line number, as `HEX:N` for the Nth line that has this hash."""
    units = [*_significant_units(content), _END_OF_FILE, *[0] * _UNITS_HASHED]
    line_starts = [0, *(place + 1 for place, unit in enumerate(units) if unit == _LINE_FEED)]
    times_seen: Counter[int] = Counter()
    hashes = {}
    for number, start in enumerate(line_starts, 1):
        value = _polynomial_hash(units[start : start + _UNITS_HASHED])
        times_seen[value] += 1
        hashes[number] = f"{value:x}:{times_seen[value]}"
    return hashes


def _significant_units(content: bytes) -> list[int]:
    """A file's UTF-16 code units, as JavaScript reads them, without spaces and tabs and with one kind of line end."""
    text = content.decode(errors="replace").replace("\r\n", "\n").replace("\r", "\n")
    encoded = text.replace(" ", "").replace("\t", "").encode("utf-16-le")
    return [unit for (unit,) in struct.iter_unpack("<H", encoded)]


def _polynomial_hash(units: Sequence[int]) -> int:
    value = 0
    for unit in units:
        value = (value * _BASE + unit) % _MODULUS
    return value
