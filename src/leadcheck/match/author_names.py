"""Whether two spellings name the same author.

A lead may write a name in any order ("Jane Doe", "Doe Jane", "Doe J"), so `Person`, which reads "Given Family",
can't part it. Names are compared as lists of words instead, and each word that could be the family name is tried.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from rapidfuzz import fuzz

from leadcheck.match import thresholds
from leadcheck.text.data import word_set
from leadcheck.text.normalise import NAME_PARTICLES, transliterate, words

# In a word with fewer letters than this, one changed letter makes another name.
_SHORTEST_VARIABLE_WORD = 6
# A short form such as "Alex" has at least the first number of letters, and its full form the second.
_SHORT_FORM_LETTERS = 3
_FULL_FORM_LETTERS = 6
# More capitals than this may as well be a family name, as in "Jane DOE".
_MOST_SURE_INITIALS = 2

# Matches "Doe JA" and "Casas DDL"; does not match "DOE JA" or "Doe Jane".
_INITIALS_LAST = re.compile(r"^(?P<family>(?=.*[a-z]).*) (?P<initials>[A-Z]{1,3})$")
# Matches "JA Doe"; does not match "JO DOE".
_INITIALS_FIRST = re.compile(r"^(?P<initials>[A-Z]{2,3}) (?P<family>(?=.*[a-z]).*)")
# What may be initials after a family name in any case.
# Matches "DOE JA", "EL SAYED W E" and "Doe J.-A."; does not match "Jane Doe".
_MAYBE_INITIALS_LAST = re.compile(r"^(?P<family>.*?\w\w) (?P<initials>[A-Z]{1,4}|(?:[A-Z](?:[. -]{1,2}|$)){1,4})$")
# Two capitals that may be a family name as well as initials. Matches "Jie LI" and "Ann NG"; does not match "Doe JK".
_SHORT_FAMILY_IN_CAPITALS = re.compile(r"[a-z] (?:[A-Z][AEIOU]|AN|OH|NG)$")
# Matches "Doe JA Jr" and "Doe J 3rd"; does not match "Doe JR".
_GENERATION = re.compile(r",? (?:Jr|Sr|III|2nd|3rd)\b\.?")
# An "e" that may stand for an umlaut which the other spelling dropped. In short or Chinese names it is a vowel.
# Matches "mueller"; does not match "xue", "yuen" or "miller".
_UMLAUT_E = re.compile(r"(?<=[aou])(?<![xyq]u)e(?=[a-z]{3})")
_UMLAUTS_SPELLED_OUT = str.maketrans(
    {"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa", "Ä": "Ae", "Ö": "Oe", "Ü": "Ue", "Ø": "Oe", "Å": "Aa"}
)


@lru_cache(maxsize=65536)
def name_words(name: str) -> tuple[str, ...]:
    """The words by which a name is compared: in lower case, initials apart and first, with no "van" or "Jr"."""
    name = _plain(name)
    hit = _INITIALS_LAST.match(name) or _INITIALS_FIRST.match(name)
    is_family_in_capitals = hit and len(hit["initials"]) > _MOST_SURE_INITIALS
    return _initials_then_family(hit) if hit and not is_family_in_capitals else _telling_words(name)


def _plain(name: str) -> str:
    return _GENERATION.sub("", transliterate(name))


def _telling_words(name: str) -> tuple[str, ...]:
    ignored = word_set("matching", "ignored_in_author_names")
    return tuple(word for word in words(name.replace("'", "")) if word not in ignored and not word.isdigit())


def _initials_then_family(hit: re.Match[str]) -> tuple[str, ...]:
    return _telling_words(" ".join([*hit["initials"], hit["family"]]))


@lru_cache(maxsize=65536)
def _readings(name: str) -> frozenset[tuple[str, ...]]:
    """Each way to read a name. Its umlauts may be spelled out, and the capitals of "DOE JA" may be initials."""
    spelled_out = unicodedata.normalize("NFC", name).translate(_UMLAUTS_SPELLED_OUT)
    hits = (_MAYBE_INITIALS_LAST.match(_plain(name)), _INITIALS_FIRST.match(_plain(name)))
    readings = (name_words(name), name_words(spelled_out), *(_initials_then_family(hit) for hit in hits if hit))
    as_written = _telling_words(_plain(name)) if _SHORT_FAMILY_IN_CAPITALS.search(name) else ()
    return frozenset(filter(None, (*readings, as_written)))


def last_word(name: str) -> str:
    """The last of the words by which a name is compared, or "". Authors are sorted by it."""
    return "".join(name_words(name)[-1:])


def same_person(claimed: str, found: str) -> bool:
    """Whether two names can be one person's, allowing for initials, short forms, order and transliteration."""
    return any(_is_same_name(mine, theirs) for mine in _readings(claimed) for theirs in _readings(found))


def _is_same_name(mine: Sequence[str], theirs: Sequence[str]) -> bool:
    if "".join(mine) == "".join(theirs) or sorted(mine) == sorted(theirs):
        return True
    if not _is_initial(mine[-1]) and _is_spelled_alike(mine[-1], theirs[-1]):
        return _given_names_agree(mine[:-1], theirs[:-1])
    return any(
        _is_cut_double_name(one, other) or _is_family_first(one, other) or _is_joined_family_name(one, other)
        for one, other in ((mine, theirs), (theirs, mine))
    )


def _is_joined_family_name(one: Sequence[str], other: Sequence[str]) -> bool:
    """Whether `one` writes `other`'s last two words as one, as "J. LeRoy" does for "Jane Le Roy"."""
    given, family = other[:-2], other[-2:]
    if not given or _is_initial(family[0]):
        return False
    return one[-1] == "".join(family) and _given_names_agree(one[:-1], given)


def _is_cut_double_name(one: Sequence[str], other: Sequence[str]) -> bool:
    """Whether `one` gives only the first of `other`'s family names, as "Ana Ruiz" does for "Ana Ruiz Soto"."""
    family = one[-1]
    if _is_initial(family) or family not in other[1:]:
        return False
    return _given_names_agree(one[:-1], other[: other.index(family, 1)])


def _is_family_first(one: Sequence[str], other: Sequence[str]) -> bool:
    """Whether `one` is `other` with the family name first, as "Doe J." is for "Jane Doe"."""
    family, given = one[0], one[1:]
    if not given or _is_initial(family) or family != other[-1]:
        return False
    return _given_names_agree(given, other[:-1])


def _given_names_agree(mine: Sequence[str], theirs: Sequence[str]) -> bool:
    """Whether nothing in two people's given names tells them apart."""
    if not mine or not theirs:
        return True
    if _has_first_name_among(mine, theirs) or _has_first_name_among(theirs, mine):
        return True
    if _is_initial(mine[0]) or _is_initial(theirs[0]):
        return not _first_letters(mine).isdisjoint(_first_letters(theirs))
    if _is_spelled_alike("".join(mine), "".join(theirs)):
        return True
    short, long = sorted((mine[0], theirs[0]), key=len)
    return _is_spelled_alike(short, long) or _is_short_form(short, long)


def _first_letters(given: Sequence[str]) -> set[str]:
    """The letters that a person's first initial may be. One who signs "J. Alex Doe" is also cited as "A. Doe"."""
    first_in_full = next((word for word in given if not _is_initial(word) and word not in NAME_PARTICLES), given[0])
    return {given[0][0], first_in_full[0]}


def _is_initial(word: str) -> bool:
    return len(word) == 1


def _has_first_name_among(one: Sequence[str], other: Sequence[str]) -> bool:
    return not _is_initial(one[0]) and one[0] in other


def _is_short_form(short: str, long: str) -> bool:
    """Whether one given name is the start of another. Its last letter may differ, as in "Dave" for "Davide"."""
    if len(short) < _SHORT_FORM_LETTERS or len(long) < _FULL_FORM_LETTERS:
        return False
    return long.startswith(short[: max(_SHORT_FORM_LETTERS, len(short) - 1)])


def _is_spelled_alike(one: str, other: str) -> bool:
    """Whether two words differ only as transliterations of one name do."""
    if _UMLAUT_E.sub("", one) == _UMLAUT_E.sub("", other):
        return True
    is_long_enough = min(len(one), len(other)) >= _SHORTEST_VARIABLE_WORD
    return is_long_enough and fuzz.ratio(one, other) >= thresholds.SAME_FAMILY_NAME
