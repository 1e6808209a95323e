"""The cue words of data/misconceptions.toml, as patterns."""

from __future__ import annotations

import re
from functools import cache

from leadcheck.text.data import load_data
from leadcheck.text.patterns import lazy

# A Chinese character or a cross. Matches "误" and "✗"; does not match "naïve" or "：".
_NOT_LATIN = lazy("[\u3400-\u9fff✗]")


@cache
def belief_cue(name: str) -> re.Pattern[str]:
    """The pattern that finds any cue of a list. Latin cues match whole words only; Chinese has no spaces."""
    cues = load_data("misconceptions")[name]
    others = [cue for cue in cues if _NOT_LATIN.search(cue)]
    latin = "|".join(cue for cue in cues if cue not in others)
    return re.compile(f"(?:{'|'.join([*others, f'(?<![A-Za-z])(?:{latin})(?![A-Za-z])'])})", re.IGNORECASE)
