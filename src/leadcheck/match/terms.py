"""The technical terms of a note, and where a paper has them."""

from __future__ import annotations

import re

from leadcheck.match import thresholds
from leadcheck.match.abbreviations import initials, is_mostly_capitals
from leadcheck.text.display import excerpt
from leadcheck.text.normalise import CJK, STOP_WORDS, content_words, is_coined, spelling_key, transliterate

PHRASE_WORDS = 3  # a longer run is prose, of which only the coined words are terms

# Chinese text, punctuation or a stop word. Matches "cache, keys" and "cache of keys"; does not match "prefix cache".
_BETWEEN_TERMS = re.compile(rf"{CJK.pattern}+|[,;:、，；：。()（）/→|]|\.\s|\s(?:{'|'.join(sorted(STOP_WORDS))})\s")
# Matches "KV" and "4-bit"; does not match "2x".
_TWO_LETTERS = re.compile(r"[A-Za-z]{2}")
# An ordinary word joined to a coined one. Matches "KV-aware"; does not match "Zeta-XL".
_JOINED_WORD = re.compile(r"-[a-z]+$")


def terms_of(note: str) -> list[str]:
    """The technical terms in a note, each once: its coined words, and its short phrases that have none."""
    terms = [term for piece in _BETWEEN_TERMS.split(note) for term in _terms_of_piece(piece)]
    return list(dict.fromkeys(terms))


def _terms_of_piece(piece: str) -> list[str]:
    words = [word.strip(".\"'“”") for word in piece.split() if _TWO_LETTERS.search(word)]
    coined = [_JOINED_WORD.sub("", word) for word in words if is_coined(word) and word[0].isalpha()]
    if coined:
        return coined
    is_short_phrase = 0 < len(words) <= PHRASE_WORDS and content_words(piece)
    return [" ".join(words)] if is_short_phrase else []


def passage_with(term: str, text: str) -> str:
    """The words of a text around a term, its expansion or its acronym; or ""."""
    text = transliterate(text)
    for pattern in _patterns_for(term):
        if hit := re.search(pattern, text):
            return excerpt(text, hit.start(), hit.end())
    return ""


def _patterns_for(term: str) -> list[str]:
    """Patterns for the ways in which a paper may write a term, the most literal first."""
    if term.isalpha() and is_mostly_capitals(term):
        return _patterns_for_acronym(term)
    # For "prefix cache": matches "Prefix-Caches"; does not match "prefix cachelines".
    letters = r"[\s_/-]?".join(map(re.escape, spelling_key(term)))
    any_spelling = rf"(?<![A-Za-z])(?i:{letters})(?:e?s|ing|ed|ic)?(?![A-Za-z\d])"
    if is_coined(term):
        return [any_spelling]
    acronyms = [each.upper() for each in sorted(initials(term)) if len(each) >= thresholds.ACRONYM_LETTERS]
    return [any_spelling, *(rf"\b{acronym}\b" for acronym in acronyms)]


def _patterns_for_acronym(acronym: str) -> list[str]:
    """Patterns for an acronym and its expansions.

    Any three words have some initials, so an expansion must open with a hyphenated pair or be capitalised.
    """
    first, others = acronym[0], acronym[1:]
    # For "LKE": matches "LKEs"; does not match "lke" or "ALKE".
    as_written = rf"(?<![A-Za-z]){acronym}s?(?![A-Za-z\d])"
    # For "LKE": matches "lazy-keyed eviction"; does not match "lazy keyed eviction".
    other_words = r"[\s-]".join(f"{letter}[a-z]{{3,}}" for letter in others)
    hyphenated = rf"\b(?i:{first}[a-z]{{3,}}[-/–]{other_words})\b"
    if len(acronym) < thresholds.ACRONYM_LETTERS:
        return [as_written, hyphenated]
    # For "LKE": matches "Low-cost Key Eviction"; does not match "low-cost key eviction".
    other_capitalised_words = "".join(rf"(?:-[a-z]+)?[\s-]{letter}[a-z]+" for letter in others)
    return [as_written, hyphenated, rf"\b{first}[a-z]+{other_capitalised_words}\b"]
