"""The words that an abbreviated name stands for, as in "Zero-Error Training Algorithm (ZETA)"."""

from __future__ import annotations

import re

from leadcheck.match.abbreviations import spells
from leadcheck.model import Paper
from leadcheck.text.normalise import content_words, spelling_key, transliterate

# A long form has at most this many words more than its name has letters.
_SPARE_WORDS = 2
# How much of the text before a name is searched for its long form.
_CHARACTERS_BEFORE = 200
# A name in brackets, perhaps as a plural. For "ZT", matches "(ZT)" and "(ZTs)"; does not match "(ZT-2)".
_BRACKETED = r"\({name}s?\)"


def long_form(name: str, record: Paper) -> str:
    """The fewest words before a name's first use in brackets that spell it, or "" if the paper has none."""
    text = transliterate(f"{record.title}. {record.abstract}")
    bracketed = re.search(_BRACKETED.format(name=re.escape(transliterate(name))), text)
    if not bracketed:
        return ""
    before = text[: bracketed.start()][-_CHARACTERS_BEFORE:].split()
    most = min(len(before), len(spelling_key(name)) + _SPARE_WORDS)
    phrases = (" ".join(before[-length:]) for length in range(1, most + 1))
    return next((phrase for phrase in phrases if spells(name, phrase)), "")


def phrase_key(phrase: str) -> tuple[str, ...]:
    """A key that is the same for a phrase in the singular and the plural, with or without hyphens."""
    return tuple(word.removesuffix("s") for word in content_words(phrase))
