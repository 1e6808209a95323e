"""Telling a name from a title, and both from description."""

from __future__ import annotations

import re

from leadcheck.text.cues import cue
from leadcheck.text.normalise import CJK, is_title_case
from leadcheck.text.ordinary import is_proper_name
from leadcheck.text.patterns import lazy

TITLE_WORDS = 4  # from here on, a name is taken for a title
LONGEST_PLAIN_TITLE = 18  # words; a longer phrase in sentence case is taken for a sentence
_LONGEST_TITLE_WORDS = 28
_LONGEST_CHINESE_NAME = 24
# Matches "We like Zeta" and "I'd try Zeta"; does not match "We Need Tools" or "Iota".
_OPENS_WITH_PRONOUN = lazy(r"(?:We|I|They|He|She)(?:['’]\w+)? [a-z]")
# How a description opens. Matches "The best" and "Shows how"; does not match "Scaling laws" or "Models of".
_OPENS_DESCRIPTION = lazy(r"(?:The|This|These|Its?|One|Our)\b|[A-Z][a-z]+[^s\W]s (?:an?|the|how|that|why|[A-Z]|\d)")


def is_title_length(text: str) -> bool:
    """Whether a phrase is too long for a name."""
    return len(text.split()) >= TITLE_WORDS and not CJK.search(text)


def is_sentence(text: str) -> bool:
    """Whether a phrase is running text rather than a name or a title."""
    if _OPENS_WITH_PRONOUN.match(text):
        return True
    is_long = len(text.split()) > _LONGEST_TITLE_WORDS or len(CJK.findall(text)) > _LONGEST_CHINESE_NAME
    has_verb = any(hit[0].islower() or not hit.start() for hit in cue("sentence").finditer(text))
    return (is_long or has_verb or bool(CJK.search(text) and cue("introduces").search(text))) and not _is_capitalised(
        text
    )


def _is_capitalised(text: str) -> bool:
    return is_title_case(text) and not CJK.search(text)


def opens_with_capital(text: str) -> bool:
    """Whether the first word has a capital, as "Fast" and "zCache:" have, or no letter at all."""
    return not text.partition(" ")[0].islower()


def is_capitalised_title(text: str) -> bool:
    """Whether a phrase is written As Titles Are."""
    return is_title_length(text) and is_title_case(text) and opens_with_capital(text)


def may_be_title(text: str) -> bool:
    """Whether a phrase in sentence case could be a title as well as a description."""
    if not TITLE_WORDS < len(text.split()) <= LONGEST_PLAIN_TITLE or CJK.search(text) or not opens_with_capital(text):
        return False
    return not (is_sentence(text) or _OPENS_DESCRIPTION.match(text) or cue("description").search(text))


def is_short_name(text: str) -> bool:
    """Whether a phrase is a proper name of a few words, such as a work's or a person's."""
    is_short = len(text.split()) < TITLE_WORDS and not CJK.search(text)
    return is_short and is_title_case(text) and is_proper_name(text)


def turns_in(text: str) -> list[re.Match[str]]:
    """The words, such as "unlike" and "beats", after which a text speaks of another work. None is part of a name."""
    hits = cue("contrast").finditer(text)
    free = (
        hit for hit in hits if "-" not in text[max(0, hit.start() - 1) : hit.start()] + text[hit.end() : hit.end() + 1]
    )
    return [
        hit for hit in free if not hit[0][0].isupper() or (hit[0][1:].islower() and not text[: hit.start()].strip())
    ]
