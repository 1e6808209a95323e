"""An author's name."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

from leadcheck.text.normalise import NAME_PARTICLES

# Matches "The Atlas Consortium" and "Acme-AI"; does not match "Ai Tanaka".
_GROUP_WORD = re.compile(
    r"(?i)\b(?:team|consortium|collaboration|group|project|labs?|research|institute|committee|contributors|workshop"
    r"|inc|foundation)\b|(?-i:AI)\b"
)


def is_group(name: str) -> bool:
    """Whether an author's name is that of a team or an institution."""
    return bool(_GROUP_WORD.search(name))


class Person(NamedTuple):
    """A given and a family name. A group, or a person with one name, has no given name."""

    given: str
    family: str
    # The source gave the name whole, and it can be parted in several ways, as "Gabriel García Márquez" can.
    is_split_in_doubt: bool = False

    def __str__(self) -> str:
        return f"{self.given} {self.family}".strip()

    @classmethod
    @lru_cache(maxsize=65536)  # a name is parted when it is read, and again when its record is stored
    def from_whole(cls, name: str) -> Person:
        """Reads "Given Family". The family name starts at a particle such as "van", or else is the last word."""
        parts = name.split()
        if len(parts) < 2 or "," in name or "and" in parts or is_group(name):
            return cls("", " ".join(parts))
        start = next((place for place in range(1, len(parts)) if parts[place] in NAME_PARTICLES), len(parts) - 1)
        has_middle_name = any(len(part) > 1 and not part.endswith(".") for part in parts[1:start])
        return cls(" ".join(parts[:start]), " ".join(parts[start:]), has_middle_name)

    @classmethod
    def from_inverted(cls, name: str) -> Person:
        """Reads "Family, Given", and a name with no comma as a whole one."""
        family, comma, given = name.partition(", ")
        return cls(" ".join(given.split()), " ".join(family.split())) if comma else cls.from_whole(name)
