"""The technical terms of a note, and where a paper has them."""

from __future__ import annotations

import re

from leadcheck.match import thresholds
from leadcheck.match.abbreviations import initials
from leadcheck.text.display import excerpt
from leadcheck.text.normalise import CJK, STOP_WORDS, content_words, is_coined, spelling_key, transliterate

PHRASE_WORDS = 3  # a longer run is prose, of which only the coined words are terms


def terms_of(note: str) -> list[str]:
    terms: list[str] = []
    for piece in re.split(
        rf"{CJK.pattern}+|[,;:、，；：。()（）/→|]|\.\s|\s(?:{'|'.join(sorted(STOP_WORDS))})\s", note
    ):
        parts = [word for word in (word.strip(".\"'“”") for word in piece.split()) if re.search(r"[A-Za-z]{2}", word)]
        coined = [re.sub(r"-[a-z]+$", "", word) for word in parts if is_coined(word) and word[0].isalpha()]
        terms += coined or ([" ".join(parts)] if 0 < len(parts) <= PHRASE_WORDS and content_words(piece) else [])
    return list(dict.fromkeys(terms))


def passage_with(term: str, text: str) -> str:
    """The words around a term, its expansion or its acronym; or ""."""
    text = transliterate(text)
    spelled = r"[\s_/-]?".join(map(re.escape, spelling_key(term)))
    patterns = [rf"(?<![A-Za-z])(?i:{spelled})(?:e?s|ing|ed|ic)?(?![A-Za-z\d])"]
    if term.isalpha() and sum(c.isupper() for c in term) > len(term) / 2:
        patterns = [rf"(?<![A-Za-z]){term}s?(?![A-Za-z\d])", *_expansions(term)]
    elif not is_coined(term):
        patterns += [
            rf"\b{each.upper()}\b" for each in sorted(initials(term)) if len(each) >= thresholds.ACRONYM_LETTERS
        ]
    hit = next(filter(None, (re.search(pattern, text) for pattern in patterns)), None)
    return excerpt(text, hit.start(), hit.end()) if hit else ""


def _expansions(acronym: str) -> list[str]:
    """Any three words have some initials, so an expansion must be capitalised or open with a hyphenated pair."""
    first, others = acronym[0], acronym[1:]
    capitalised = "".join(rf"(?:-[a-z]+)?[\s-]{letter}[a-z]+" for letter in others)
    compound = rf"(?i:{first}[a-z]{{3,}}[-/–]" + r"[\s-]".join(f"{letter}[a-z]{{3,}}" for letter in others) + ")"
    return [rf"\b{compound}\b", *([rf"\b{first}[a-z]+{capitalised}\b"] if len(others) > 1 else [])]
