"""Whether two nouns after the same number may count the same thing."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from decimal import Decimal

from leadcheck.chapters.figures.quantities import is_known_thing, kind_of
from leadcheck.text.data import load_data
from leadcheck.text.patterns import lazy

# Matches "(MDs)" and "(LLM)"; does not match "(Doe)".
_ABBREVIATION = lazy(r"\((?P<letters>[A-Z][A-Za-z]{0,4}[A-Z])s?\)")
# Matches "edge" and "node" in "edge-node"; does not match "5".
_WORD = lazy(r"[A-Za-z]+")
_LONG_FORM = 100  # characters before its abbreviation
_SIZES = ("parameters", "tokens")  # which no unlisted noun stands for


def abbreviations_in(texts: Iterable[str]) -> dict[str, str]:
    """The noun that each abbreviation stands for, by its kind: "mobile devices (MDs)" gives "devices" for "md"."""
    nouns: dict[str, str] = {}
    for text in texts:
        for hit in _ABBREVIATION.finditer(text):
            letters = hit["letters"].lower()
            words = _WORD.findall(text[max(0, hit.start() - _LONG_FORM) : hit.start()].lower())[-len(letters) - 1 :]
            is_spelled = len(words) > 1 and words[-1][0] == letters[-1] and any(w[0] == letters[0] for w in words[:-1])
            if is_spelled and not is_known_thing(letters):
                nouns.setdefault(kind_of(letters), words[-1])
    return nouns


def is_distinctive(number: Decimal) -> bool:
    """Whether a text is unlikely to have a count twice by chance: 6171 and 270,000, but not 1200 or 4096."""
    digits, is_power_of_two = len(number.normalize().as_tuple().digits), int(number).bit_count() == 1
    return not is_power_of_two and ((number > 1000 and digits >= 3) or (number > 10_000 and digits >= 2))


def is_akin(thing: str, nouns: Sequence[str]) -> bool:
    """Whether some nouns may be another name for a thing: they are listed as near, or the lists can't tell."""
    kind, kinds = kind_of(thing), {kind_of(noun) for noun in nouns if is_known_thing(noun)}
    if kind in _SIZES or not kinds.isdisjoint(_SIZES):
        return False
    if not kinds or not is_known_thing(thing):
        return True
    return any(kind in near and not kinds.isdisjoint(near) for near in load_data("figures")["akin"])
