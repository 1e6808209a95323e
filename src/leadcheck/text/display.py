"""Text for people to read: short, and unable to act on the terminal that shows it."""

from __future__ import annotations

import re
from collections.abc import Sequence

from leadcheck.text.normalise import collapse_spaces

# Control characters, line separators, marks that turn the direction of text, and code points that are no characters.
# Matches "\x1b"; does not match "é".
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def inert(text: str) -> str:
    """The text on one line, with its control characters written out so that a terminal does not obey them."""
    return _CONTROL.sub(_written_out, text)


def _written_out(control: re.Match[str]) -> str:
    return " " if control[0] in "\t\r\n" else control[0].encode("unicode_escape").decode()


def excerpt(text: str, start: int, end: int, around: int = 45) -> str:
    """A span of a text with the whole words within `around` characters of it, and an ellipsis where it is cut."""
    left, right = max(0, start - around), min(len(text), end + around)
    before, after = text[left:start], text[end:right]
    if left:
        before = "…" + before.partition(" ")[2]
    if right < len(text):
        after = after.rpartition(" ")[0] + "…"
    return collapse_spaces(before + text[start:end] + after)


def shorten(text: str, most: int) -> str:
    """The text cut to `most` characters, of which the last is an ellipsis if anything was cut."""
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"


def count(number: int, noun: str) -> str:
    """A number with its noun: "1 lead", "1,200 leads"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(words: Sequence[str], conjunction: str) -> str:
    """Words as a list in a sentence: "a", "a or b", "a, b or c"."""
    return f" {conjunction} ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def is_web_address(url: str) -> bool:
    """Whether an address is http(s), and so safe to make a link of."""
    return url.startswith(("https://", "http://"))
