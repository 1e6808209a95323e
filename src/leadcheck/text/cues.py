"""The cue words of data/cues.toml, as patterns."""

from __future__ import annotations

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any


@cache
def load_data(name: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parents[1] / "data" / f"{name}.toml").read_text(encoding="utf-8"))


@cache
def alternatives(name: str) -> str:
    """A group that matches any cue of a list. Latin cues match whole words only; Chinese has no spaces."""
    cues = sorted(load_data("cues")[name], key=len, reverse=True)
    latin = "|".join(cue for cue in cues if cue.isascii())
    others = [cue for cue in cues if not cue.isascii()]
    return f"(?:{'|'.join([*others, f'(?<![A-Za-z])(?:{latin})(?![A-Za-z])'])})"


@cache
def cue(name: str) -> re.Pattern[str]:
    return re.compile(alternatives(name), re.IGNORECASE)
