"""The shape of a reference: its text with every character in its place, in letters that a simple pattern can match."""

from __future__ import annotations

import unicodedata
from functools import cache

from leadcheck.text.data import any_of
from leadcheck.text.normalise import to_half_width
from leadcheck.text.patterns import lazy

# Matches "1687" and "2020"; does not match "1234" or "2120".
YEAR = r"(?:1[6-9]|20)\d\d"
_PUNCTUATION = dict.fromkeys("‐‑‒−", "-") | {
    "’": "'",
    "´": "'",
    "。": ".",
    "、": ",",
    "\n": " ",
    "\t": " ",
    "\u2009": " ",
}
# Matches "é" and "\n"; does not match "e".
_NOT_PLAIN = lazy(r"[^ -~]")


def shape_of(text: str) -> str:
    """The text with "X" or "x" for each letter outside ASCII that has a case, and with plain punctuation."""
    # The Russian "et al." would lose its letters, so it is given those of the Latin one.
    return _NOT_PLAIN.sub(lambda hit: _plain(hit[0]), text.replace("и др.", "etal."))


@cache
def _plain(character: str) -> str:
    if character.isupper():
        return "X"
    if character.islower() or unicodedata.combining(character):
        return "x"
    return _PUNCTUATION.get(character) or to_half_width(character)


def listed(name: str) -> str:
    """A group that matches any entry of a list in data/references.toml."""
    return any_of("references", name)
