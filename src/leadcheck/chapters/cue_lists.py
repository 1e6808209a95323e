"""The lists of cues that the rules for quotations and attributions keep in data/, as patterns."""

from __future__ import annotations

import re
from functools import cache

from leadcheck.text.data import load_data


@cache
def cues(file: str, name: str, followed_by: str = "") -> re.Pattern[str]:
    """The pattern that finds any cue of a list, in any case. Latin cues match whole words; Chinese has no spaces."""
    listed = sorted(load_data(file)[name], key=len, reverse=True)
    whole = (rf"(?:\b|(?<![A-Za-z]))(?:{cue})(?![A-Za-z])" if cue.isascii() else cue for cue in listed)
    return re.compile(f"(?:{'|'.join(whole)}){followed_by}", re.IGNORECASE)
