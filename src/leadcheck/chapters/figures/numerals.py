"""Numbers as people write them: in digits, in English words and in Chinese characters."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from leadcheck.text.patterns import lazy

_ONES = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ENGLISH = {word: place for place, word in enumerate(_ONES.split(), 1)} | {
    word: 10 * place for place, word in enumerate(_TENS.split(), 2)
}
_CHINESE_DIGITS = {character: place for place, character in enumerate("零一二三四五六七八九")} | {"两": 2}
_CHINESE_TENS = {"十": 10, "百": 100, "千": 1000}
SCALES = {
    **dict.fromkeys(("K", "k", "thousand", "千"), 10**3),
    **dict.fromkeys(("M", "million", "百万"), 10**6),
    **dict.fromkeys(("B", "bn", "billion"), 10**9),
    **dict.fromkeys(("T", "trillion", "万亿"), 10**12),
    "万": 10**4,
    "千万": 10**7,
    "亿": 10**8,
    "百亿": 10**10,
    "千亿": 10**11,
}
_TOO_LARGE = 10**27  # for Decimal to divide exactly

_BELOW_HUNDRED = "(?:(?:{tens})(?:[- ](?:{ones}))?|{ones})".format(
    tens="|".join(_TENS.split()), ones="|".join(reversed(_ONES.split()))
)
_BELOW_THOUSAND = f"(?:(?:(?:a|{_BELOW_HUNDRED})[- ])?hundred(?: (?:and )?{_BELOW_HUNDRED})?|{_BELOW_HUNDRED})"
# A number in digits, with its marks for thousands and decimals.
# Matches "1,200.5", "2,7" and "3e-4"; does not match any part of "1.5.2".
_DIGITS = (
    r"(?<!\d)(?<!\d\.)(?:(?P<grouped>[1-9]\d{0,2}(?P<mark>[, ])\d{3}(?:(?P=mark)\d{3}){0,5}(?!\d)(?:\.\d{1,9})?)"
    r"|(?<!\d,)(?P<comma>\d{1,3},\d{1,3})(?![,.]?\d)"
    r"|(?P<plain>\d{1,15}(?:[.·]\d{1,9})?|(?<![\w.)\]])\.\d{1,9}))(?!\.?\d)"
    r"(?:(?:[eE]| ?[×x] ?10\^)(?P<exponent>[-+]?\d{1,2})(?!\d))?"
)
# Matches "twenty-five" and the "three" of "threefold"; does not match the "ten" of "tensor".
_IN_ENGLISH = (
    rf"(?<![A-Za-z])(?P<english>(?ai:{_BELOW_THOUSAND}(?: thousand,? (?:and )?{_BELOW_THOUSAND}| and a half)?"
    r"|a(?= (?:thousand|[mb]illion|trillion))))(?=fold|[^A-Za-z]|$)"
)
# Matches "四十" and "二点五"; does not match the "十" of "数十" (dozens).
_IN_CHINESE = (
    r"(?<![数几零一二两三四五六七八九十百千万])"
    r"(?P<chinese>[一二两三四五六七八九十][零一二两三四五六七八九十百千]{0,8}"
    r"(?:万[零一二两三四五六七八九十百千]{2,8}|点[零一二三四五六七八九]{1,4})?)"
)
# Matches "2.5" and "nine"; does not match "many".
_NUMERAL = lazy(f"{_DIGITS}|{_IN_ENGLISH}|{_IN_CHINESE}")
# Matches " billion", "B" and "万亿"; does not match "MB".
_SCALE = lazy(
    r"[- ]?(?P<word>(?ai:thousand|million|billion|trillion)|bn)(?:(?=fold)|(?![A-Za-z]))"
    r"|(?: (?=[KMBT] ?(?:param|token|参数)))?(?P<letter>[KkMBT])(?![A-Za-z\d])"
    r"| ?[多余]?(?P<character>[万百千]亿|[百千]万|[万亿]|千(?![瓦克米]))"
)


@dataclass(frozen=True)
class Numeral:
    """A number in a text."""

    number: Decimal  # before its scale: 14.8 for "14.8T"
    start: int
    end: int
    scale: int = 1
    is_words: bool = False
    has_exponent: bool = False


def numerals_in(text: str) -> Iterator[Numeral]:
    """Every number of a text, in order."""
    for hit in _NUMERAL.finditer(text):
        if (number := _number(hit)) is None:
            continue
        scale, end = 1, hit.end()
        if scaled := _SCALE.match(text, end):
            scale, end = SCALES[scaled["letter"] or scaled["character"] or scaled["word"].lower()], scaled.end()
        if number * scale >= _TOO_LARGE:
            continue
        is_words = bool(hit["english"] or hit["chinese"])
        yield Numeral(number, hit.start(), end, scale, is_words, bool(hit["exponent"]))


def _number(hit: re.Match[str]) -> Decimal | None:
    if hit["english"]:
        return _from_english(hit["english"].lower())
    if hit["chinese"]:
        return _from_chinese(hit["chinese"])
    if hit["grouped"]:
        digits = hit["grouped"].replace(hit["mark"], "")
    else:
        digits = (hit["comma"] or hit["plain"]).replace(",", ".").replace("·", ".")
    return Decimal(digits).scaleb(int(hit["exponent"] or 0))


def _from_english(words: str) -> Decimal:
    thousands, _, rest = words.partition(" thousand")
    if rest:
        return _from_english(thousands) * 1000 + _from_english(rest)
    total = 0
    for word in re.split("[- ]", words):
        total = max(total, 1) * 100 if word == "hundred" else total + _ENGLISH.get(word, 0)
    return Decimal(total or 1) + (Decimal("0.5") if words.endswith("half") else 0)


def _from_chinese(characters: str) -> Decimal | None:
    """The number, or None for a guess such as "两三" (two or three)."""
    myriads, _, rest = characters.partition("万")
    if rest:
        high, low = _from_chinese(myriads), _from_chinese(rest)
        return high * SCALES["万"] + low if high and low else None
    whole, _, decimals = characters.partition("点")
    total = digit = 0
    for character in whole:
        if character in _CHINESE_TENS:
            total, digit = total + (digit or 1) * _CHINESE_TENS[character], 0
        elif digit:
            return None
        else:
            digit = _CHINESE_DIGITS[character]
    return Decimal(f"{total + digit}.{''.join(str(_CHINESE_DIGITS[each]) for each in decimals)}")
