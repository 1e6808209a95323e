"""Where a text uses a name: spelling is set aside, versions and sizes are not."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from leadcheck.text.normalise import spelling_key, transliterate

_SIZE = r"\d+(?:\.\d+)?(?:x\d+)?[BMKT]"
_ROMAN = {"II": "2", "III": "3", "IV": "4"}
_VERSION = (
    r"(?:(?:[\s_.-]?[vV][.-]?|[_^-]?|\s(?=\d\d?(?!\d)))(?P<number>\d+(?:\.\d+)*)(?![\d%×]|\.\d|[xBbMKT]\b|x\d)"
    r"|[\s-](?P<roman>III|II|IV)\b)?(?P<plus>\s?\+\+|\+(?!\w))?"
    rf"(?:[\s_-]?(?P<size>(?i:{_SIZE}))\b)?"
)
_SUFFIX = re.compile(rf"{_VERSION}(?P<plural>s)?(?![A-Za-z\d]|\.\d)")
_NAME = re.compile(rf"(?P<stem>[^A-Za-z]*[A-Za-z].*?[A-Za-z]){_VERSION}")
_EXTENDED = re.compile(r"[-_][A-Za-z\d]|\s(?:Pro|Max|Mini|Plus|Turbo|Lite|Flash|Ultra|Next|XL)\b")


@dataclass(frozen=True)
class Name:
    stem: str
    version: str = ""
    size: str = ""


@dataclass(frozen=True)
class Use:
    start: int
    end: int
    version: str
    size: str
    extended: bool  # it is part of a longer name, as in `Name-Pro` or `Pre-Name`


def _version(hit: re.Match[str]) -> str:
    number = re.sub(r"(\.0)+$", "", hit["number"] or _ROMAN.get(hit["roman"] or "", ""))
    return number + (hit["plus"] or "").strip()


@lru_cache(maxsize=16384)
def split_name(name: str) -> Name:
    written = transliterate(name).removesuffix("()")
    hit = _NAME.fullmatch(written) if len(written) < 80 else None
    if not hit:
        return Name(spelling_key(written))
    return Name(spelling_key(hit["stem"]), _version(hit), (hit["size"] or "").lower())


@lru_cache(maxsize=2048)
def _stem_pattern(stem: str) -> re.Pattern[str]:
    return re.compile(r"(?<![A-Za-z\d])" + r"[\s_./&*'-]{0,2}".join(map(re.escape, stem)), re.IGNORECASE)


def family_uses(name: str, text: str) -> Iterator[Use]:
    """The uses of any version of a name in plain text."""
    stem = split_name(name).stem
    if not stem or (len(text) < 5000 and stem not in spelling_key(text)):
        return
    for hit in _stem_pattern(stem).finditer(text):
        if (suffix := _SUFFIX.match(text, hit.end())) and not re.search(r"\. ", hit[0]):
            joined = hit.start() > 1 and text[hit.start() - 1] in "-_" and text[hit.start() - 2].isalnum()
            extended = joined or bool(_EXTENDED.match(text, suffix.end()))
            yield Use(hit.start(), suffix.end(), _version(suffix), (suffix["size"] or "").lower(), extended)


def is_same(name: str, use: Use) -> bool:
    """A name with no size covers all its sizes."""
    wanted = split_name(name)
    return not use.extended and use.version == wanted.version and wanted.size in ("", use.size)


def exact_uses(name: str, text: str) -> list[Use]:
    return [use for use in family_uses(name, text) if is_same(name, use)]
