"""Whether two spellings name the same author.

A lead may write a name in any order ("Jane Doe", "Doe Jane", "Doe J"), so `Person`, which reads "Given Family",
can't part it. Names are compared as lists of words instead, and each word that could be the family name is tried.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache

from rapidfuzz import fuzz

from leadcheck.match import thresholds
from leadcheck.text.data import word_set
from leadcheck.text.normalise import transliterate, words

# In a word with fewer letters than this, one changed letter makes another name.
_SHORTEST_VARIABLE_WORD = 6
# A short form such as "Alex" has at least the first number of letters, and its full form the second.
_SHORT_FORM_LETTERS = 3
_FULL_FORM_LETTERS = 6

# Matches "Doe JA"; does not match "DOE JA" or "Jane DOE".
_INITIALS_LAST = re.compile(r"^(?P<family>.*[a-z].*) (?P<initials>[A-Z]{1,2})$")
# Matches "JA Doe"; does not match "JO DOE".
_INITIALS_FIRST = re.compile(r"^(?P<initials>[A-Z]{2}) (?P<family>.*[a-z].*)")
# The "e" that stands for an umlaut. Matches "mueller"; does not match "miller".
_UMLAUT_E = re.compile("(?<=[aou])e")


@lru_cache(maxsize=65536)
def name_words(name: str) -> tuple[str, ...]:
    """The words by which a name is compared: in lower case, initials apart and first, with no "van" or "Jr"."""
    name = transliterate(name)
    if hit := _INITIALS_LAST.match(name) or _INITIALS_FIRST.match(name):
        name = " ".join([*hit["initials"], hit["family"]])
    ignored = word_set("matching", "ignored_in_author_names")
    return tuple(word for word in words(name.replace("'", "")) if word not in ignored and not word.isdigit())


def last_word(name: str) -> str:
    """The last of the words by which a name is compared, or "". Authors are sorted by it."""
    return "".join(name_words(name)[-1:])


def same_person(claimed: str, found: str) -> bool:
    """Whether two names can be one person's, allowing for initials, short forms, order and transliteration."""
    mine, theirs = name_words(claimed), name_words(found)
    if not mine or not theirs:
        return False
    if "".join(mine) == "".join(theirs) or sorted(mine) == sorted(theirs):
        return True
    if _is_spelled_alike(mine[-1], theirs[-1]):
        return _given_names_agree(mine[:-1], theirs[:-1])
    return any(
        _is_cut_double_name(one, other) or _is_family_first(one, other)
        for one, other in ((mine, theirs), (theirs, mine))
    )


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
        return mine[0][0] == theirs[0][0]
    if _is_spelled_alike("".join(mine), "".join(theirs)):
        return True
    short, long = sorted((mine[0], theirs[0]), key=len)
    return _is_spelled_alike(short, long) or _is_short_form(short, long)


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
