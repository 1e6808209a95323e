"""Questions whose answers are known beforehand, from `data/canaries.toml`, and the judging of the replies to them."""

from __future__ import annotations

import random
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from leadcheck.model import FullText
from leadcheck.model.question import AnyAnswer, AnyAsk
from leadcheck.text.data import load_data
from leadcheck.text.normalise import spelling_key

_CONSONANTS = "bdfgkmnpqrtvxz"
_VOWELS = "aeiou"
_SYLLABLES = 6  # which make a word that nobody has used
_CUT_OFF = "the search was cut off"


@dataclass(frozen=True)
class Canaries:
    """What one kind of question is tested with. The data file explains each field."""

    needed_for: str
    known: Mapping[str, str]
    invented: str = ""
    gives_nearest: bool = False
    proves_absence: bool = True
    needs_key: bool = False

    def invent(self, word: str) -> str:
        """A subject that nothing answers to, made of an invented word or of random digits."""
        digits = f"{random.randrange(10_000):04}"
        return self.invented.format(word=word, digits=digits, isbn=_unassigned_isbn(digits))

    def fault_in_known(self, subject: str, answer: AnyAnswer) -> str:
        """What is wrong with the answer about a known subject, or "" if it is right."""
        expected = self.known[subject]
        if any(_bears(record, expected) for record in answer.records):
            return ""
        if answer.records:
            return f'no record has "{expected}"'
        return "nothing was found" if answer.complete else _CUT_OFF

    def fault_in_invented(self, word: str, answer: AnyAnswer) -> str:
        """What is wrong with the answer about a subject that was invented from `word`, or "" if it is right."""
        if any(not self.gives_nearest or _bears(record, word) for record in answer.records):
            return "something was found"
        return _CUT_OFF if self.proves_absence and not answer.complete else ""


def canaries_for(ask: AnyAsk) -> Canaries:
    """The canaries of one kind of question."""
    return Canaries(**load_data("canaries")[ask.name])


def invent_word() -> str:
    """A random word, which no service has in its records or in its cache."""
    return "".join(random.choice(_CONSONANTS) + random.choice(_VOWELS) for _ in range(_SYLLABLES))


def _unassigned_isbn(digits: str) -> str:
    """A well-formed ISBN that ends in four given digits and a check digit. No agency has the group 979-7."""
    body = f"97970000{digits}"
    weighted = sum(int(digit) * (3 if place % 2 else 1) for place, digit in enumerate(body))
    return f"{body}{-weighted % 10}"


def _bears(record: Any, words: str) -> bool:
    """Whether some words are in a text, or in a record's title or address, however they are spelt."""
    if isinstance(record, FullText):
        return spelling_key(words) in spelling_key(record.text)
    stored = record.to_record()
    return spelling_key(words) in spelling_key(f"{stored.title} {stored.url}")
