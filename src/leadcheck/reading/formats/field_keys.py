"""Telling a column's header or an object's key from the name of a work."""

from __future__ import annotations

import re
from functools import lru_cache

from leadcheck.reading.extraction.labels import Meaning, meaning_of
from leadcheck.text.ordinary import is_proper_name


@lru_cache(maxsize=1024)
def field_meaning(key: str) -> Meaning | None:
    """What a key says that its value holds; None if it says nothing, or is a work's name such as "Zeta Code"."""
    meaning = meaning_of(key)
    if meaning is Meaning.UNKNOWN:
        return None
    words = [] if key.isupper() else re.split(r"[ _-]", key)
    is_name = any(meaning_of(word) is Meaning.UNKNOWN and is_proper_name(word) for word in words[:-1])
    return None if is_name else meaning
