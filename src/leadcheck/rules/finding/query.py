"""What somebody is looking for, and the sets of words under which to search for it."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import combinations

from leadcheck.biblio.identifiers import paper_ids, spot
from leadcheck.match import names
from leadcheck.model import Locator
from leadcheck.model.subjects import WordSearch, Years
from leadcheck.text.data import word_set
from leadcheck.text.normalise import STOP_WORDS, fold_case, is_title_case
from leadcheck.text.ordinary import is_proper_name
from leadcheck.text.spelling import regional_spellings

_LONGEST_NAME_WORDS = 4
_MOST_WORDS_SEARCHED = 10
# One word of fewer would find too much, so each must be right.
_FEWEST_WORDS_TO_DROP_ONE = 3
# More words than this are dealt into this many groups, and each pair of groups is searched for. That allows for any two
# wrong words with six searches, few enough for DBLP to run as one query.
_GROUPS = 4

# A word with any marks inside it, which arXiv keeps. Matches all of "zeta2.5" and "don't"; does not match all of "a-b".
_QUERY_WORD = re.compile(r"[^\W_]+(?:[.'][^\W_]+)*")


@dataclass(frozen=True)
class Query:
    """A name, some words of a title, a topic or an identifier; and the years to look in."""

    text: str
    years: Years

    @cached_property
    def identifier(self) -> Locator | None:
        """The paper's identifier that the query consists of, if it is one."""
        whole = (each.locator for each in spot(self.text) if (each.start, each.end) == (0, len(self.text)))
        return next(iter(paper_ids(whole)), None)

    @cached_property
    def name(self) -> str:
        """The query as a name, or "" if it is too long to be one."""
        name = names.bare_name(self.text)
        return name if len(name.split()) <= _LONGEST_NAME_WORDS else ""

    @cached_property
    def is_written_as_name(self) -> bool:
        """Whether the query is one word, or a few with a name's capitals or a version."""
        if not self.name:
            return False
        *others, last = self.name.split()
        if not others or is_title_case(self.name) or any(map(str.isdigit, last)):
            return True
        return is_proper_name(others[0]) and len(others) == 1

    @cached_property
    def words(self) -> tuple[str, ...]:
        """The words that say what is meant, each once and in lower case; or all the words, if none does."""
        every = _QUERY_WORD.findall(fold_case(self.text))
        telling = [word for word in every if word not in STOP_WORDS and word not in word_set("finding", "asking_words")]
        return tuple(dict.fromkeys(telling or every))

    @property
    def all_words(self) -> WordSearch:
        """The search for the works that have every word."""
        return WordSearch((self._searched_words,), self.years)

    @property
    def most_words(self) -> WordSearch:
        """The search for the works that have most of the words, whichever one or two of them are wrong."""
        words = self._searched_words
        if len(words) < _FEWEST_WORDS_TO_DROP_ONE:
            return self.all_words
        if len(words) <= _GROUPS:
            return WordSearch(tuple(combinations(words, len(words) - 1)), self.years)
        # The rarer words are dealt first, so that each group has one of them if there are enough.
        rare_first = sorted(words, key=is_common)
        groups = [rare_first[start::_GROUPS] for start in range(_GROUPS)]
        return WordSearch(tuple((*one, *other) for one, other in combinations(groups, 2)), self.years)

    @cached_property
    def _searched_words(self) -> tuple[str, ...]:
        """The words, without the commonest and shortest if they are too many."""
        kept = sorted(self.words, key=lambda word: (is_common(word), -len(word)))[:_MOST_WORDS_SEARCHED]
        return tuple(word for word in self.words if word in kept)


@lru_cache(maxsize=65536)
def stem(word: str) -> str:
    """The key that a word in lower case shares with its other forms, British and American."""
    from snowballstemmer.english_stemmer import EnglishStemmer

    # A stemmer keeps state while it works, so threads can't share one.
    return str(EnglishStemmer().stemWord(regional_spellings(word)[-1]))


def is_common(word: str) -> bool:
    """Whether so many titles have a word that it says little of which is meant."""
    return stem(word) in _common_stems()


@cache
def _common_stems() -> frozenset[str]:
    return frozenset(map(stem, word_set("finding", "common_words")))
