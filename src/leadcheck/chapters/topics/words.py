"""The words of a topic or of a work's text, with the Chinese ones put into English."""

from __future__ import annotations

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import cache, lru_cache
from typing import NamedTuple

from leadcheck.text.data import load_data, word_set
from leadcheck.text.normalise import CJK, fold_case, to_half_width
from leadcheck.text.stems import stem

_LETTER = rf"(?:(?!{CJK.pattern})[^\W_])"
# A word, with any version or single letters that belong to it. Matches "K2.5" and "I/O" whole; does not match "_".
_WORD = rf"\b[A-Z]/[A-Z]\b|\b[A-Z](?:\+\+|#)|{_LETTER}+(?:(?<=\d)\.\d+)*"
# What ends a phrase. Matches "," and "、"; does not match "-" or "/".
_BREAK = r"[,;:.!?()\[\]&、。]"
# An ending that Americans spell with a "z". Matches "quantisation"; does not match "noise".
_BRITISH_S = re.compile(r"(?:(?<=[a-z]{3}i)|(?<=ly))s(?=(?:e[dsr]?|ers|ing|ations?)$)")
# The "u" that Americans leave out. Matches "tumour"; does not match "four".
_BRITISH_U = re.compile(r"(?<=[a-z]{3}o)u(?=r(?:s|al|ed|ings?)?$)")
# Matches "SLOs" and "MoEs"; does not match "Bus".
_PLURAL_ACRONYM = re.compile(r"[A-Z]\w*[A-Z]s")


class WordKind(Enum):
    """What a stretch of a text is."""

    WORD = auto()
    FILLER = auto()  # "of", or the "based" of "tree-based"
    CONNECTIVE = auto()  # "and"
    BREAK = auto()
    SLASH = auto()
    UNTRANSLATED = auto()  # Chinese that the glossary lacks, or a word in another script


class Word(NamedTuple):
    """A stretch of a text."""

    kind: WordKind
    written: str
    start: int
    end: int
    english: tuple[str, ...] = ()  # the word itself, or its translations


def words_in(text: str) -> list[Word]:
    """The words and marks of a text. A Chinese word that is several in English gives one for each."""
    words: list[Word] = []
    for token in _token().finditer(to_half_width(text)):
        written, (start, end) = token[0], token.span()
        if token["chinese"]:
            words += _chinese_words(written, start)
        elif token["word"]:
            kind = _kind_of(written)
            words.append(Word(kind, written, start, end, () if kind is WordKind.UNTRANSLATED else (written,)))
        else:
            words.append(Word(WordKind.SLASH if written == "/" else WordKind.BREAK, written, start, end))
    return words


@lru_cache(maxsize=65536)
def form_of(word: str) -> str:
    """A word in lower case and American spelling. An acronym loses its plural."""
    singular = word[:-1] if _PLURAL_ACRONYM.fullmatch(word) else word
    return _BRITISH_U.sub("", _BRITISH_S.sub("z", fold_case(singular)))


@lru_cache(maxsize=65536)
def key_of(word: str) -> str:
    """What a word shares with its other forms and spellings."""
    return stem(form_of(word))


def is_broad(word: Word) -> bool:
    """Whether papers of any field use a word, or it is a bare number or letter."""
    first = word.english[0]
    return first.isdigit() or len(first) == 1 or (key_of(first) in _broad_keys() and not first.isupper())


@cache
def _broad_keys() -> frozenset[str]:
    return frozenset(map(key_of, word_set("topics", "broad")))


@cache
def _token() -> re.Pattern[str]:
    return re.compile(rf"(?P<chinese>{CJK.pattern}+)|(?P<word>{_WORD})|{_BREAK}|/")


@lru_cache(maxsize=65536)
def _kind_of(word: str) -> WordKind:
    if not any(map(str.isascii, fold_case(word))):
        return WordKind.UNTRANSLATED
    if len(word) > 1 and word.isupper():
        return WordKind.WORD
    if word.lower() in word_set("topics", "connectives"):
        return WordKind.CONNECTIVE
    is_filler = word.lower() in word_set("ranking", "stop_words") or word.lower() in word_set("topics", "glue")
    return WordKind.FILLER if is_filler else WordKind.WORD


@cache
def _glossary() -> dict[str, list[str]]:
    return {**load_data("ranking")["glossary"], **load_data("topics")["glossary"]}


@cache
def _known_chinese() -> re.Pattern[str]:
    """The pattern that splits Chinese at the words that are known, the longest first."""
    known = [word for word in _glossary() if len(word) > 1]
    known += [*word_set("topics", "chinese_connectives"), *load_data("ranking")["stop_characters"]]
    return re.compile(f"({'|'.join(sorted(known, key=len, reverse=True))})")


def _chinese_words(run: str, start: int) -> Iterator[Word]:
    for written in filter(None, _known_chinese().split(run)):
        end = start + len(written)
        if translations := _glossary().get(written):
            first = re.split("[ -]", translations[0])
            for english in [(each,) for each in first] if len(first) > 1 else [tuple(translations)]:
                yield Word(WordKind.WORD, written, start, end, english)
        elif written in word_set("topics", "chinese_connectives"):
            yield Word(WordKind.CONNECTIVE, written, start, end)
        else:
            yield Word(WordKind.UNTRANSLATED if len(written) > 1 else WordKind.FILLER, written, start, end)
        start = end
