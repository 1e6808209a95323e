"""Acronyms and blends."""

from __future__ import annotations

import re
from functools import cache

from leadcheck.match import thresholds
from leadcheck.text.normalise import STOP_WORDS, content_words, spelling_key, words
from leadcheck.text.spelling import pieces


def spells(short: str, long: str) -> bool:
    """Whether an abbreviation's letters stand in order in a phrase, from its first letter on."""
    letters, phrase = spelling_key(short).removesuffix("s"), spelling_key(long)
    rest = iter(phrase)
    capitals = sum(letter.isupper() for letter in short)
    is_long_enough = len(re.split(r"[\s-]|(?<=[a-z])(?=[A-Z])", long)) >= min(capitals - 1, 3)
    return bool(letters) and is_long_enough and phrase[:1] == letters[0] and all(letter in rest for letter in letters)


def initials(phrase: str) -> set[str]:
    """With and without its small words, and with a hyphenated word as one or several."""
    whole = [spelling_key(word) for word in phrase.split() if spelling_key(word)]
    readings = (words(phrase), content_words(phrase), whole, [word for word in whole if word not in STOP_WORDS])
    return {"".join(word[0] for word in reading) for reading in readings}


def is_acronym(name: str) -> bool:
    return len(spelling_key(name)) >= thresholds.ACRONYM_LETTERS and 2 * sum(c.isupper() for c in name) > len(name)


def opens_with_acronym(name: str, title: str) -> bool:
    return is_acronym(name) and any(each.startswith(spelling_key(name)) for each in initials(title))


def is_blend(name: str, title: str) -> bool:
    """Whether each part of a name starts a word of the title, or is an acronym in it, in order from the first."""
    parts, telling = [part.lower() for part in pieces(name)], content_words(title)

    @cache
    def fits(part: int, word: int) -> bool:
        if part == len(parts):
            return True
        if word == len(telling):
            return False
        piece = parts[part]
        stem = piece[: max(thresholds.BLEND_LETTERS, len(piece) - 1)]  # "Serve" stands for "Serving"
        if len(piece) >= thresholds.BLEND_LETTERS and telling[word].startswith(stem) and fits(part + 1, word + 1):
            return True
        run = "".join(each[0] for each in telling[word : word + len(piece)])
        return (len(piece) > 1 and run == piece and fits(part + 1, word + len(piece))) or (
            part > 0 and fits(part, word + 1)
        )

    return 2 <= len(parts) <= 6 and len(telling) < 40 and fits(0, 0)
