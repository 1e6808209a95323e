"""Where a text uses a name: spelling is set aside, versions and sizes are not."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from leadcheck.text.data import any_of
from leadcheck.text.normalise import spelling_key, transliterate

# A text of this many characters or more is no name, and is not searched for a version.
_TOO_LONG_FOR_NAME = 80
# In a text shorter than this, it is quicker to rule a name out by the text's spelling key than by a pattern.
_SHORT_TEXT = 5000
_ROMAN_NUMBERS = {"II": "2", "III": "3", "IV": "4"}

# A version's number. After a bare space it has at most two digits, and it is no size, factor or percentage.
# Matches all of "-2", " v2.5" and " 3"; does not match " 2024", "-7B" or " 2x".
_NUMBER = r"(?:[\s_.-]?[vV][.-]?|[_^-]?|\s(?=\d\d?(?!\d)))(?P<number>\d+(?:\.\d+)*)(?![\d%×]|\.\d|[xBbMKT]\b|x\d)"
# Matches "-II"; does not match " IVF".
_ROMAN = r"[\s-](?P<roman>III|II|IV)\b"
# Matches "++" and "+"; does not match "+Eta".
_PLUS = r"(?P<plus>\s?\+\+|\+(?!\w))"
# A model's size. Matches "-7B" and " 8x22b"; does not match "-7Bit".
_SIZE = r"[\s_-]?(?P<size>(?i:\d+(?:\.\d+)?(?:x\d+)?[BMKT]))\b"
# Matches all of "-2++ 7B" and ""; does not match "-Pro".
_VERSION_AND_SIZE = rf"(?:{_NUMBER}|{_ROMAN})?{_PLUS}?(?:{_SIZE})?"
# What follows a name's stem up to the end of a word. Matches "-2 is" and "s are"; does not match "form".
_SUFFIX = re.compile(rf"{_VERSION_AND_SIZE}s?(?![A-Za-z\d]|\.\d)")
# A whole name, whose stem has two letters or more. Matches "Zeta-2 7B"; does not match "Z2".
_NAME = re.compile(rf"(?P<stem>[^A-Za-z]*[A-Za-z].*?[A-Za-z]){_VERSION_AND_SIZE}")
# Matches "Zeta (v2)" and "Zeta (version 2.5)"; does not match "Zeta (2024)".
_BRACKETED_VERSION = re.compile(r"(?i) ?\(v(?:ersion |\.)?(\d[\d.]{0,8})\)$")
# What makes a name the start of a longer one. Matches "-Chat" and " Pro"; does not match " Provides".
_EXTENSION = re.compile(rf"[-_][A-Za-z\d]|\s{any_of('matching', 'editions')}\b")
# Matches "2.0"; does not match "2.05" or "20".
_TRAILING_ZEROS = re.compile(r"(\.0)+$")
# What may stand between the letters of a name. Matches all of "-", ". " and ""; does not match ",".
_BETWEEN_LETTERS = r"[\s_./&*'-]{0,2}"


@dataclass(frozen=True)
class Name:
    """A name taken apart: `Zeta-2 7B` has the stem "zeta", the version "2" and the size "7b"."""

    stem: str
    version: str = ""
    size: str = ""


@dataclass(frozen=True)
class Use:
    """A place where a text has a name's stem, with the version and size that follow it there."""

    start: int
    end: int
    version: str
    size: str
    extended: bool  # it is part of a longer name, as in `Name-Pro` or `Pre-Name`


@lru_cache(maxsize=16384)
def split_name(name: str) -> Name:
    """Takes a name apart into its stem, version and size."""
    written = _BRACKETED_VERSION.sub(r" \1", transliterate(name).removesuffix("()"))
    hit = _NAME.fullmatch(written) if len(written) < _TOO_LONG_FOR_NAME else None
    if not hit:
        return Name(spelling_key(written))
    return Name(spelling_key(hit["stem"]), _version(hit), _size(hit))


def family_uses(name: str, text: str) -> Iterator[Use]:
    """The uses of any version of a name in a transliterated text."""
    stem = split_name(name).stem
    if not stem or (len(text) < _SHORT_TEXT and stem not in spelling_key(text)):
        return
    for hit in _stem_pattern(stem).finditer(text):
        suffix = _SUFFIX.match(text, hit.end())
        spans_two_sentences = ". " in hit[0]
        if suffix and not spans_two_sentences:
            extended = _is_joined_to_word_before(text, hit.start()) or bool(_EXTENSION.match(text, suffix.end()))
            yield Use(hit.start(), suffix.end(), _version(suffix), _size(suffix), extended)


def is_same(name: str, use: Use) -> bool:
    """Whether a use is of this very name, and not of another version. A name with no size covers all its sizes."""
    wanted = split_name(name)
    return not use.extended and use.version == wanted.version and wanted.size in ("", use.size)


def exact_uses(name: str, text: str) -> list[Use]:
    """The uses of this very version of a name in a transliterated text."""
    return [use for use in family_uses(name, text) if is_same(name, use)]


def _version(hit: re.Match[str]) -> str:
    """A version in one spelling: "2" for "2.0" and for "II"."""
    number = hit["number"] or _ROMAN_NUMBERS.get(hit["roman"] or "", "")
    return _TRAILING_ZEROS.sub("", number) + (hit["plus"] or "").strip()


def _size(hit: re.Match[str]) -> str:
    return (hit["size"] or "").lower()


@lru_cache(maxsize=2048)
def _stem_pattern(stem: str) -> re.Pattern[str]:
    """A pattern for a stem at the start of a word, in any case and with any breaks between its letters."""
    return re.compile(r"(?<![A-Za-z\d])" + _BETWEEN_LETTERS.join(map(re.escape, stem)), re.IGNORECASE)


def _is_joined_to_word_before(text: str, start: int) -> bool:
    return start > 1 and text[start - 1] in "-_" and text[start - 2].isalnum()
