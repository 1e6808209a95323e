"""Acronyms, which take the initials of words, and blends, which take their starts."""

from __future__ import annotations

import re
from functools import cache

from leadcheck.match import thresholds
from leadcheck.text.normalise import STOP_WORDS, content_words, spelling_key, words
from leadcheck.text.spelling import pieces

# A phrase needs a word for all but one of its abbreviation's capitals, but never more words than this.
_ENOUGH_WORDS = 3
# Beyond these sizes a name or a title would fit as a blend by chance.
_MOST_BLEND_PARTS = 6
_MOST_TITLE_WORDS = 39

# Matches "Long Name", "long-name" and "LongName"; does not match "Longname".
_WORD_BREAK = re.compile(r"[\s-]|(?<=[a-z])(?=[A-Z])")


def spells(short: str, long: str) -> bool:
    """Whether an abbreviation's letters stand in order in a phrase, from its first letter on."""
    letters, phrase = spelling_key(short).removesuffix("s"), spelling_key(long)
    if not letters or not phrase.startswith(letters[0]):
        return False
    capitals = sum(letter.isupper() for letter in short)
    if len(_WORD_BREAK.split(long)) < min(capitals - 1, _ENOUGH_WORDS):
        return False
    unread = iter(phrase)  # each `in` reads on from where the last one stopped
    return all(letter in unread for letter in letters)


def initials(phrase: str) -> set[str]:
    """A phrase's possible acronyms: with and without its stop words, and with a hyphenated word as one or several."""
    whole = [spelling_key(word) for word in phrase.split() if spelling_key(word)]
    readings = (words(phrase), content_words(phrase), whole, [word for word in whole if word not in STOP_WORDS])
    return {"".join(word[0] for word in reading) for reading in readings}


def is_mostly_capitals(name: str) -> bool:
    """Whether more than half of a name's characters are capitals."""
    return sum(character.isupper() for character in name) > len(name) / 2


def is_acronym(name: str) -> bool:
    """Whether a name is written as an acronym, and is long enough not to fit a title by chance."""
    return len(spelling_key(name)) >= thresholds.ACRONYM_LETTERS and is_mostly_capitals(name)


def opens_with_acronym(name: str, title: str) -> bool:
    """Whether a name is the acronym of a title's first words."""
    return is_acronym(name) and any(each.startswith(spelling_key(name)) for each in initials(title))


def is_blend(name: str, title: str) -> bool:
    """Whether each part of a name starts a word of the title, or is an acronym in it, in order from the first."""
    parts, title_words = [part.lower() for part in pieces(name)], content_words(title)
    if not 2 <= len(parts) <= _MOST_BLEND_PARTS or len(title_words) > _MOST_TITLE_WORDS:
        return False

    @cache
    def rest_fits(part_place: int, word_place: int) -> bool:
        if part_place == len(parts):
            return True
        if word_place == len(title_words):
            return False
        part = parts[part_place]
        if _starts_word(part, title_words[word_place]) and rest_fits(part_place + 1, word_place + 1):
            return True
        if _is_initials_of(part, title_words[word_place:]) and rest_fits(part_place + 1, word_place + len(part)):
            return True
        may_skip_word = part_place > 0  # the first part must come from the first word
        return may_skip_word and rest_fits(part_place, word_place + 1)

    return rest_fits(0, 0)


def _starts_word(part: str, word: str) -> bool:
    """Whether a part of a blend starts a word. Its last letter may differ, as "Serve" stands for "Serving"."""
    stem = part[: max(thresholds.BLEND_LETTERS, len(part) - 1)]
    return len(part) >= thresholds.BLEND_LETTERS and word.startswith(stem)


def _is_initials_of(part: str, following: list[str]) -> bool:
    return len(part) > 1 and part == "".join(word[0] for word in following[: len(part)])
