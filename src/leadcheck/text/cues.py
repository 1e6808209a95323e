"""The cue words of data/cues.toml, as patterns."""

from __future__ import annotations

import re
from functools import cache

from leadcheck.text.data import load_data


@cache
def alternatives(name: str) -> str:
    """A group that matches any cue of a list. Latin cues match whole words only; Chinese has no spaces."""
    cues = sorted(load_data("cues")[name], key=len, reverse=True)
    latin = "|".join(cue for cue in cues if cue.isascii())
    others = [cue for cue in cues if not cue.isascii()]
    return f"(?:{'|'.join([*others, f'(?<![A-Za-z])(?:{latin})(?![A-Za-z])'])})"


@cache
def cue(name: str) -> re.Pattern[str]:
    """The compiled pattern that finds any cue of a list, in any case."""
    return re.compile(alternatives(name), re.IGNORECASE)
