"""Telling a proper name from an ordinary word that happens to have a capital."""

from __future__ import annotations

import re
from functools import cache, lru_cache

from leadcheck.text.data import load_data
from leadcheck.text.normalise import is_coined

# Endings that make a word of another. Matches "Quantization" and "Surprisingly"; does not match "Zebra".
_DERIVED = re.compile(
    r"\w{3}(?:[ts]ion|ment|ness|ity|ive|ous|[ai]ble|ical|[ae]nc[ey]|ism|i[sz]e|ing|(?<=[ledtsg])ly|ed)s?$"
)
_INFLECTIONS = (("s", ""), ("es", ""), ("ies", "y"), ("er", ""), ("er", "e"), ("ers", ""), ("ers", "e"), ("ier", "y"),
                ("est", ""), ("ed", "e"), ("ing", "e"), ("al", ""), ("ful", ""), ("ly", ""))  # fmt: skip
# Matches "A100", "7B", "2.5x" and "v2"; does not match "T5" or "H2O".
_QUANTITY = re.compile(r"[ABHLV]\d00s?|[vV]?\d[\d.,]*[A-Za-z%×]{0,2}")
# A model's size. Matches "7B", "0.5b", "8x7B" and "350M"; does not match "v2" or "3".
_SIZE = re.compile(r"(?:\d+[x×])?\d+(?:\.\d+)?[BM]", re.IGNORECASE)


@cache
def _known(name: str) -> frozenset[str]:
    return frozenset(load_data("ordinary_words")[name])


def is_term(word: str) -> bool:
    """Whether a word is spelled like a name and is a term of the field or a quantity, as "GPU" and "7B" are."""
    return word in _known("terms") or bool(_QUANTITY.fullmatch(word))


@lru_cache(maxsize=4096)
def is_ordinary(word: str) -> bool:
    """Whether a word is common English, a term of the field or a quantity, and so names no work."""
    word = re.sub(r"['’]s$", "", word.strip(".,:;!?\"'“”‘’()"))
    if not word or is_term(word) or (word.islower() and not is_coined(word)):
        return True
    if "-" in word or "/" in word:
        parts = re.split("[-/]", word)
        return all(map(is_ordinary, parts)) and not any(part[:1].isdigit() for part in parts[1:])
    lower = word.lower()
    stems = {lower, *(lower.removesuffix(ending) + stem for ending, stem in _INFLECTIONS if lower.endswith(ending))}
    return not is_coined(word) and bool(stems & _known("words") or _DERIVED.search(lower))


def is_variant(text: str) -> bool:
    """Whether a phrase names only a track, an edition or a size of some work, as "Training" and "70B Chat" do."""
    words = text.lower().split()
    return bool(words) and all(word in _known("variants") or _SIZE.fullmatch(word) for word in words)


def opens_with_variant(text: str) -> bool:
    """Whether a phrase is a variant, with at most a remark after a colon, as "Training: the closed track" is."""
    return is_variant(text.partition(":")[0])


def is_proper_name(text: str) -> bool:
    """Whether some word of a short phrase is a name: neither ordinary, nor in a script that has no capitals."""
    return any(not is_ordinary(word) and word.lower() != word.upper() for word in text.split())
