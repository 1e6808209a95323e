"""How names and titles are put to a search, and which of its hits concern which."""

from __future__ import annotations

import re
from functools import lru_cache

from leadcheck.text.normalise import STOP_WORDS, WORD, content_words, spelling_key, transliterate, words

# A name is searched for in its pieces only if each has this many letters, and as one word only up to this many words.
_SHORTEST_PIECE = 3
_MOST_WORDS_JOINED = 3
# A title's phrase is cut to this many words, and is halved only if each half keeps this many content words.
_LONGEST_PHRASE = 24
_CONTENT_WORDS_IN_HALF = 3
# A search that allows for a changed word takes this many of a title's words, and makes this many sets of them.
_NEAR_SEARCH_WORDS = 9
_NEAR_SEARCH_SETS = 3
# A hit is kept if it has this share of a title's content words. A much longer hit is measured by half its own.
_SHARED_WORDS = 0.6

# An acronym, a word, a capital or a number. Matches all of "KV", "Serve" and "2"; does not match "ZetaServe".
_PIECE = re.compile(r"[A-Z]{2,}(?![a-z])|[A-Z]?[a-z]+|[A-Z]|\d+")
# A version that is joined to a name's last word. Matches "zeta2" and "zeta2 5"; does not match "z2" or "zeta 2".
_JOINED_VERSION = r"(?<=[a-z]{3})(v?\d+(?: \d+)?)$"
# A version's "v" that is joined to a name. Matches "Zetav2"; does not match "Zeta v2".
_JOINED_V = r"[a-zA-Z]{3}[vV]\d"
# A "v" that is parted from its number. Matches "zetav 2"; does not match "zeta v2".
_PARTED_V = r"v (\d+(?: \d+)?)$"
# Matches "zeta serve" and "zeta 2"; does not match "2 5".
_SPACE_AFTER_LETTER = r"(?<=[a-z]) (?=[a-z\d])"
# A word with LaTeX in it. Matches "H$_2$X" and "\\alpha"; does not match "naïve".
_LATEX_WORD = r"\S*(?:\$[^$]*\$|\\)\S*"
# A word that sources spell in different ways. Matches "H$_2$X" and "naïve"; does not match "naive".
_LATEX_OR_NON_ASCII_WORD = r"\S*(?:\$[^$]*\$|[^\x00-\x7f]|\\)\S*"
# Matches "zeta2"; does not match "é".
_ASCII_WORD = r"[a-z0-9]+"
# The "s" of a British ending. Matches "optimised" and "quantisation"; does not match "basis".
_BRITISH_S = r"(?<=[a-z]{3}[iy])s(?=(?:e[drs]?|ers|ing|ations?)$)"


def regional_spellings(word: str) -> list[str]:
    """A word in lower case, and then its American spelling if it may have one: "quantise" and "quantize"."""
    return list(dict.fromkeys((word, re.sub(_BRITISH_S, "z", word))))


def pieces(name: str) -> list[str]:
    """The parts of a coined name: `FooBar2` has three."""
    return _PIECE.findall(transliterate(name))


def search_spellings(name: str) -> list[str]:
    """The spellings under which to search for a name, in lower case.

    Searches match whole words, and sources differ on where a name's words break.
    """
    spaced = " ".join(words(name))
    parts = pieces(name)
    spellings = [spaced, _with_version_apart(name)]
    if all(len(part) >= _SHORTEST_PIECE for part in parts):
        spellings.append(" ".join(parts).lower())
    if len(spaced.split()) <= _MOST_WORDS_JOINED:
        spellings.append(re.sub(_SPACE_AFTER_LETTER, "", spaced))
    spellings.append(" ".join(WORD.findall(name.lower())))  # with its accents and Greek letters
    return [spelling for spelling in dict.fromkeys(spellings) if spelling]


def _with_version_apart(name: str) -> str:
    """A name's words with its version as a word of its own: "zeta v2" for `Zetav2`."""
    spelling = re.sub(_JOINED_VERSION, r" \1", " ".join(words(name)))
    if re.search(_JOINED_V, name):
        spelling = re.sub(_PARTED_V, r" v\1", spelling)
    return " ".join(spelling.split())


def mentions(text: str, name: str) -> bool:
    """Whether a name's letters and digits stand together anywhere in a text, even inside a longer word."""
    return spelling_key(name).rstrip("+") in spelling_key(text)


def abbreviates(name: str, repo: str) -> bool:
    """Whether the name is the initials of the repo's own name, its owner aside."""
    repo_words = repo.partition("/")[2].replace("_", "-").split("-")
    return "".join(word[:1] for word in repo_words).lower() == spelling_key(name)


def longest_phrase(title: str) -> list[str]:
    """A title's longest run of plain words, to be searched for as a phrase.

    A long run comes as two halves, so that a title with one word changed still holds one of them.
    """
    runs = [re.findall(_ASCII_WORD, run.lower()) for run in re.split(_LATEX_OR_NON_ASCII_WORD, title)]
    longest = max(runs, key=len)[:_LONGEST_PHRASE]
    middle = len(longest) // 2
    halves = [longest[:middle], longest[middle:]]
    if all(sum(word not in STOP_WORDS for word in half) >= _CONTENT_WORDS_IN_HALF for half in halves):
        return [" ".join(half) for half in halves]
    return [" ".join(longest)] if longest else []


def search_words(title: str) -> list[str]:
    """The words of a title that every source spells alike, in their order; or all its words, if it has none such."""
    candidates = WORD.findall(re.sub(_LATEX_WORD, " ", title.lower()))
    plain = [word for word in candidates if word.isascii() and len(word) > 1 and word not in STOP_WORDS]
    return list(dict.fromkeys(plain or WORD.findall(title.lower())))


def near_word_sets(title: str) -> list[list[str]]:
    """Sets of a title's words, of which one survives any single changed word. A very short title has none."""
    kept = search_words(title)[:_NEAR_SEARCH_WORDS]
    if len(kept) < _NEAR_SEARCH_SETS:
        return []
    return [
        [word for place, word in enumerate(kept) if place % _NEAR_SEARCH_SETS != left_out]
        for left_out in range(_NEAR_SEARCH_SETS)
    ]


@lru_cache(maxsize=16384)
def _content_word_set(title: str) -> frozenset[str]:
    return frozenset(content_words(title))


def shares_words(title: str, other: str) -> bool:
    """Whether a search's hit has enough of a title's words to be kept. The test is loose, as `match` judges later."""
    mine, theirs = _content_word_set(title), _content_word_set(other)
    enough = _SHARED_WORDS * max(1, len(mine), len(theirs) / 2)
    return len(mine & theirs) >= enough or spelling_key(title) == spelling_key(other)
