"""Reducing an English word to its stem."""

from __future__ import annotations

from functools import lru_cache

from leadcheck.text.normalise import fold_case


@lru_cache(maxsize=65536)
def stem(word: str) -> str:
    """The key that a word shares with its other forms."""
    from snowballstemmer.english_stemmer import EnglishStemmer

    # A stemmer keeps state while it works, so threads can't share one.
    return str(EnglishStemmer().stemWord(fold_case(word)))
