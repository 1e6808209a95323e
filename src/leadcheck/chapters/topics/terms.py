"""Reading a topic as the terms to look for: its phrases, their alternatives, its names and its single words."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property, lru_cache
from itertools import groupby, pairwise

from leadcheck.chapters.topics.words import Word, WordKind, is_broad, key_of, words_in
from leadcheck.model import digest
from leadcheck.text.data import word_set
from leadcheck.text.normalise import is_coined, is_title_case
from leadcheck.text.ordinary import is_ordinary

SEARCH = 2  # raise it when the same terms would be found otherwise, so that `verify` reads the abstracts again
_MARK_LENGTH = 6  # hexadecimal digits

Phrase = tuple[Word, ...]


class Role(Enum):
    """What a term is to its topic."""

    PHRASE = auto()  # a whole subject of several words
    WORD = auto()  # a whole subject of one word
    NAME = auto()  # a name or an acronym within a phrase
    MAIN_WORD = auto()  # the only word of a phrase that is not broad
    PAIR = auto()  # two neighbours within a longer phrase
    PIECE = auto()  # any other word of a phrase


@dataclass(frozen=True)
class Term:
    """Some words of a topic that are looked for together."""

    words: Phrase
    role: Role
    subject: int  # which of the topic's subjects it is from

    @cached_property
    def label(self) -> str:
        """The term in the topic's own words."""
        return " ".join(written for (written, _), _ in groupby(self.words, lambda word: (word.written, word.start)))

    @cached_property
    def keys(self) -> tuple[str, ...]:
        """What is the same for the term in any topic, form and language."""
        return tuple(key_of(word.english[0]) if word.english else word.written for word in self.words)

    @property
    def is_whole_subject(self) -> bool:
        """Whether it is one of the topic's subjects, and not a part of one."""
        return self.role in (Role.PHRASE, Role.WORD)

    @property
    def is_untranslated(self) -> bool:
        """Whether it is in another script and not in the glossary, so that no English text can have it."""
        return self.words[0].kind is WordKind.UNTRANSLATED

    @property
    def is_broad(self) -> bool:
        """Whether it is one word that papers of any field use."""
        return len(self.words) == 1 and not self.is_untranslated and is_broad(self.words[0])


@dataclass(frozen=True)
class Topic:
    """A topic as it was read. Commas and words such as "and" part it into subjects, and a work may have any one."""

    text: str
    terms: tuple[Term, ...]

    @cached_property
    def opening(self) -> int:
        """The offset of the first word that is looked for."""
        return min((term.words[0].start for term in self.terms), default=0)

    @cached_property
    def mark(self) -> str:
        """A short digest of what is looked for, by which a ledger line says that it was."""
        sought = sorted((term.label, [word.english for word in term.words]) for term in self.terms)
        return digest([SEARCH, sought], _MARK_LENGTH)


@lru_cache(maxsize=1024)
def read_topic(text: str) -> Topic:
    """Reads a topic, such as "static / dynamic linking and symbol versions"."""
    ends = (WordKind.BREAK, WordKind.CONNECTIVE)
    subjects = [list(own) for is_end, own in groupby(words_in(text), lambda word: word.kind in ends) if not is_end]
    alternatives = [_alternatives(subject) for subject in subjects]
    has_telling_capitals = not is_title_case(text) or not text.isascii()
    terms: list[Term] = []
    for number, (subject, phrases) in enumerate(zip(subjects, alternatives, strict=True)):
        untranslated = [word for word in subject if word.kind is WordKind.UNTRANSLATED]
        terms += (Term((word,), Role.PIECE if phrases else Role.WORD, number) for word in untranslated)
        for phrase in phrases:
            terms += _terms_of(phrase, number, has_telling_capitals, is_whole=not untranslated)
    terms += _with_shared_heads(alternatives)
    strongest = {term.keys: term for term in sorted(terms, key=lambda term: -term.role.value)}
    own = tuple(dict.fromkeys(strongest[term.keys] for term in terms))
    return Topic(text, own)


def _alternatives(subject: Sequence[Word]) -> list[Phrase]:
    """The phrases of a subject: "a / b c" is "a c" and "b c", and "a b / c" is "a b" and "a c"."""
    runs = (own for is_slash, own in groupby(subject, lambda word: word.kind is WordKind.SLASH) if not is_slash)
    phrases = [phrase for run in runs if (phrase := tuple(word for word in run if word.kind is WordKind.WORD))]
    has_shared_end = len(phrases) > 1 and len(phrases[-1]) > 1
    if has_shared_end and all(is_broad(word) for phrase in phrases[:-1] for word in phrase[:-1]):
        return [*(phrase + phrases[-1][1:] for phrase in phrases[:-1]), phrases[-1]]
    if len(phrases) > 1 and all(len(phrase) == 1 for phrase in phrases[1:]):
        return [phrases[0], *(phrases[0][:-1] + phrase for phrase in phrases[1:])]
    return phrases


def _terms_of(phrase: Phrase, subject: int, has_telling_capitals: bool, *, is_whole: bool) -> Iterator[Term]:
    """A phrase and its parts. `is_whole` is false where some of its words could not be translated."""
    if is_whole:
        yield Term(phrase, Role.PHRASE if len(phrase) > 1 else Role.WORD, subject)
    narrow = [word for word in phrase if not is_broad(word)]
    if is_whole and len(narrow) > 1 and is_broad(phrase[-1]):  # "methods" adds nothing to "Monte Carlo methods"
        yield Term(phrase[: phrase.index(narrow[-1]) + 1], Role.PHRASE, subject)
    bound = {word for pair in pairwise(phrase) if _is_one_word(*pair) for word in pair}
    for at, pair in enumerate(pairwise(phrase)):
        # A broad word completes "reinforcement learning", but "Carlo methods" is only the end of a longer term.
        is_complete = pair[0] in narrow and (at == 0 or phrase[at - 1] not in narrow)
        has_only_narrow_word = narrow == [pair[1]]
        if is_complete or has_only_narrow_word or _is_one_word(*pair) or all(word in narrow for word in pair):
            yield Term(pair, Role.PAIR, subject)
    for word in (word for word in narrow if word not in bound):
        is_capitalised = has_telling_capitals and word.start > 0 and word.written.istitle()
        if is_coined(word.written) or (is_capitalised and not is_ordinary(word.written)):
            yield Term((word,), Role.NAME, subject)
        else:
            yield Term((word,), Role.MAIN_WORD if is_whole and len(narrow) == 1 else Role.PIECE, subject)


def _is_one_word(first: Word, second: Word) -> bool:
    """Whether two words mean nothing apart: they translate one Chinese word, or the first is a prefix."""
    return first.start == second.start or first.written.lower() in word_set("topics", "prefixes")


def _with_shared_heads(subjects: Sequence[Sequence[Phrase]]) -> Iterator[Term]:
    """The phrases that a list may mean by a shared last word: "image" in "image and video coding" is "image coding"."""
    head: Word | None = None
    for number, phrases in reversed(list(enumerate(subjects))):
        for phrase in phrases:
            if head and not is_broad(phrase[-1]) and (len(phrase) == 1 or is_broad(head)):
                yield Term((phrase[-1], head), Role.PAIR, number)
        head = next((phrase[-1] for phrase in phrases if len(phrase) > 1), head)
