"""Text for people to read: short, and unable to act on the terminal that shows it."""

from __future__ import annotations

import re

from leadcheck.text.normalise import collapse_spaces

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def inert(text: str) -> str:
    """One line in which control characters are shown, not obeyed."""
    return _CONTROL.sub(lambda c: " " if c[0] in "\t\r\n" else c[0].encode("unicode_escape").decode(), text)


def excerpt(text: str, start: int, end: int, around: int = 45) -> str:
    """The few words around a span."""
    left, right = max(0, start - around), min(len(text), end + around)
    before, after = text[left:start], text[end:right]
    if left:
        before = "…" + before.partition(" ")[2]
    if right < len(text):
        after = after.rpartition(" ")[0] + "…"
    return collapse_spaces(before + text[start:end] + after)


def shorten(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def is_web_address(url: str) -> bool:
    return url.startswith(("https://", "http://"))
