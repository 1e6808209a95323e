"""The terms by which a query and a work are compared, and how much each says."""

from __future__ import annotations

from functools import cache, lru_cache

from leadcheck.text.data import load_data, word_set
from leadcheck.text.normalise import content_words
from leadcheck.text.spelling import regional_spellings
from leadcheck.text.stems import stem

# A common term weighs this much, where any other weighs 1.
_COMMON_WEIGHT = 0.4


@lru_cache(maxsize=65536)
def term_of(word: str) -> str:
    """The key that a word in lower case shares with its other forms, British and American."""
    return stem(regional_spellings(word)[-1])


@lru_cache(maxsize=8192)
def terms_of(text: str) -> tuple[str, ...]:
    """A text's terms in their order, without stop words. A usual abbreviation counts as what it stands for."""
    long_forms = _long_forms()
    return tuple(each for term in map(term_of, content_words(text)) for each in long_forms.get(term, (term,)))


@cache
def _long_forms() -> dict[str, tuple[str, ...]]:
    table = load_data("finding")["abbreviations"]
    return {term_of(short): tuple(map(term_of, content_words(phrase))) for short, phrase in table.items()}


@cache
def _common_terms() -> frozenset[str]:
    return frozenset(map(term_of, word_set("finding", "common_words") | word_set("ranking", "stop_words")))


def is_common(term: str) -> bool:
    """Whether so many titles have a term that it says little of which is meant."""
    return term in _common_terms()


def weight_of(term: str) -> float:
    """How much a term says of which work is meant, from 0 to 1."""
    return _COMMON_WEIGHT if is_common(term) else 1
