"""How names and titles are put to a search, and which of its hits concern which."""

from __future__ import annotations

import re
from functools import lru_cache

from leadcheck.text.normalise import STOP_WORDS, content_words, spelling_key, transliterate, words

_PIECE = re.compile(r"[A-Z]{2,}(?![a-z])|[A-Z]?[a-z]+|[A-Z]|\d+")


def pieces(name: str) -> list[str]:
    """The parts of a coined name: `FooBar2` has three."""
    return _PIECE.findall(transliterate(name))


def search_spellings(name: str) -> list[str]:
    """Searches match whole words, and sources differ on where a name's words break."""
    spaced = " ".join(words(name))
    versioned = re.sub(r"(?<=[a-z]{3})(v?\d+(?: \d+)?)$", r" \1", spaced)
    versioned = re.sub(r"v (\d+(?: \d+)?)$", r" v\1", versioned) if re.search(r"[a-zA-Z]{3}[vV]\d", name) else versioned
    parts = pieces(name)
    broken = " ".join(parts).lower() if all(len(part) > 2 for part in parts) else ""
    joined = re.sub(r"(?<=[a-z]) (?=[a-z\d])", "", spaced) if len(spaced.split()) <= 3 else ""
    unicode = " ".join(re.findall(r"[^\W_]+", name.lower()))
    return [each for each in dict.fromkeys((spaced, " ".join(versioned.split()), broken, joined, unicode)) if each]


def mentions(text: str, name: str) -> bool:
    return spelling_key(name).rstrip("+") in spelling_key(text)


def abbreviates(name: str, repo: str) -> bool:
    """Whether the name is the initials of the repo's own name, its owner aside."""
    return "".join(part[:1] for part in re.split(r"[-_]", repo.partition("/")[2])).lower() == spelling_key(name)


def longest_phrase(title: str) -> list[str]:
    """Phrases of which a record with this title, or one a word off, must hold one."""
    runs = re.split(r"\S*(?:\$[^$]*\$|[^\x00-\x7f]|\\)\S*", title)
    longest = max((re.findall(r"[a-z0-9]+", run.lower()) for run in runs), key=len)[:24]
    halves = [longest[: len(longest) // 2], longest[len(longest) // 2 :]]
    is_long = all(len([word for word in half if word not in STOP_WORDS]) >= 3 for half in halves)
    return [" ".join(phrase) for phrase in (halves if is_long else [longest]) if phrase]


def search_words(title: str) -> list[str]:
    """The words of a title that every source spells alike, in their order."""
    safe = re.sub(r"\S*(?:\$[^$]*\$|\\)\S*", " ", title.lower())
    found = [word for word in re.findall(r"[^\W_]+", safe) if word.isascii() and word not in STOP_WORDS]
    return list(dict.fromkeys([word for word in found if len(word) > 1] or re.findall(r"[^\W_]+", title.lower())))


def near_word_sets(title: str) -> list[list[str]]:
    """Sets of a title's words, of which one survives any single changed word."""
    telling = search_words(title)[:9]
    return [[word for place, word in enumerate(telling) if place % 3 != third] for third in range(3) if telling[2:]]


@lru_cache(maxsize=16384)
def _word_set(title: str) -> frozenset[str]:
    return frozenset(content_words(title))


def shares_words(title: str, other: str) -> bool:
    """A loose sieve; the matcher has the last word."""
    mine, theirs = _word_set(title), _word_set(other)
    return len(mine & theirs) >= 0.6 * max(1, len(mine), 0.5 * len(theirs)) or spelling_key(title) == spelling_key(
        other
    )
