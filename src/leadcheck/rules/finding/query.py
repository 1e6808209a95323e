"""What somebody is looking for, and the sets of words under which to search for it."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, pairwise

from leadcheck.biblio.identifiers import paper_ids, spot
from leadcheck.match import names
from leadcheck.model import Locator
from leadcheck.model.subjects import WordSearch, Years
from leadcheck.rules.finding.terms import is_common, term_of, terms_of
from leadcheck.text.data import word_set
from leadcheck.text.normalise import STOP_WORDS, fold_case, is_title_case
from leadcheck.text.ordinary import is_ordinary, is_proper_name

_LONGEST_NAME_WORDS = 4
_MOST_WORDS_JOINED = 3
_MOST_WORDS_SEARCHED = 10
_ENOUGH_RARE_WORDS = 4
# Of fewer words each must be right, since one word alone would find too much.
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
        """Whether the query is a few words with a name's capitals or a version, or one that is no plain word."""
        if not self.name:
            return False
        *others, last = self.name.split()
        if is_title_case(self.name) or any(map(str.isdigit, last)):
            return True
        if not others:
            return not (last.islower() and is_ordinary(last.capitalize()))
        return len(others) == 1 and is_proper_name(others[0])

    @cached_property
    def words(self) -> tuple[str, ...]:
        """The words that say what is meant, each once and in lower case."""
        content = [word for word in _QUERY_WORD.findall(fold_case(self.text)) if word not in STOP_WORDS]
        telling = [word for word in content if word not in word_set("finding", "asking_words")]
        return tuple(dict.fromkeys(telling or content))

    @cached_property
    def terms(self) -> tuple[str, ...]:
        """The terms that a work is compared by, each once and in the query's order."""
        return tuple(dict.fromkeys(terms_of(" ".join(self.words))))

    @cached_property
    def joined(self) -> str:
        """The query as one word, if it is short enough to be a name that was typed in pieces; or else ""."""
        return "".join(self.words) if 1 < len(self.words) <= _MOST_WORDS_JOINED else ""

    @cached_property
    def compounds(self) -> dict[str, tuple[str, ...]]:
        """The terms of the query's neighbouring words, by the term of the one word that a work may make of them."""
        runs = [*pairwise(self.words), *([self.words] if self.joined else [])]
        return {term_of("".join(run)): terms_of(" ".join(run)) for run in runs}

    @property
    def all_words(self) -> WordSearch:
        """The search for the works that have every word."""
        return self._search_for([self._searched_words])

    @property
    def most_words(self) -> WordSearch:
        """The search for the works that have most of the words, whichever one or two of them are wrong."""
        words = self._searched_words
        if len(words) < _FEWEST_WORDS_TO_DROP_ONE:
            return self.all_words
        if len(words) <= _GROUPS:
            return self._search_for(combinations(words, len(words) - 1))
        # The rarer words are dealt first, so that each group has one of them if there are enough.
        rare_first = sorted(words, key=_is_common_word)
        groups = [rare_first[start::_GROUPS] for start in range(_GROUPS)]
        return self._search_for((*one, *other) for one, other in combinations(groups, 2))

    def _search_for(self, word_sets: Iterable[tuple[str, ...]]) -> WordSearch:
        """The search for any of some sets of words, or for the name that the query may be the pieces of."""
        return WordSearch((*word_sets, *([(self.joined,)] if self.joined else [])), self.years)

    @cached_property
    def _searched_words(self) -> tuple[str, ...]:
        """The words to search for. Common ones are the worst recalled, so they go where enough others remain."""
        rare = [word for word in self.words if not _is_common_word(word)]
        searched = rare if len(rare) >= _ENOUGH_RARE_WORDS else self.words
        kept = sorted(searched, key=lambda word: (_is_common_word(word), -len(word)))[:_MOST_WORDS_SEARCHED]
        return tuple(word for word in self.words if word in kept)


def _is_common_word(word: str) -> bool:
    return is_common(term_of(word))
