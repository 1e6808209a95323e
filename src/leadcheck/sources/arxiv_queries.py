"""How a search is written for arXiv, whose index keeps `2.5`, `don't`, `a_b` and `x.js` as one word each."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from leadcheck.model.subjects import WordSearch
from leadcheck.sources.protocol import Query
from leadcheck.text.spelling import longest_phrase, regional_spellings, search_spellings

RESULTS_A_PAGE = 400
BEST_RESULTS = 200  # of a search by relevance, of which only the first page is read

_COMPUTING = ("cat:cs.*", "cat:stat.ML")
# A mark that does not end a word. Matches the dot in "2.5"; does not match the dot in "end. Next".
_INNER_MARK = re.compile(r"(?<=[^\W_])[.'_](?=[^\W_])")
# A word as the index has it. Matches all of "zeta2.5"; does not match all of "zeta-2".
_INDEXED_WORD = re.compile(r"[^\W_]+(?:[.'_][^\W_]+)*")
# Matches "2.5.1"; does not match "25".
_DOTTED_VERSION = re.compile(r"\d+(?:\.\d+)+")


class SearchField(StrEnum):
    """The part of a paper that a search looks in, as arXiv's queries name it."""

    TITLE = "ti"
    ABSTRACT = "abs"


@dataclass(frozen=True)
class Search:
    """A search for the papers that have any of some phrases in any of some fields."""

    fields: tuple[SearchField, ...]
    phrases: Sequence[str]
    oldest_first: bool = True
    years: tuple[int, int] | None = None  # the first and the last in which a paper's first version may have come
    is_computing_only: bool = False

    def query(self, start: int = 0) -> Query:
        """The parameters that ask for one page of results, which begins after `start` of them."""
        query: Query = {"search_query": self._expression(), "max_results": RESULTS_A_PAGE}
        if self.oldest_first:
            query |= {"sortBy": "submittedDate", "sortOrder": "ascending"}
        if start:
            query["start"] = start
        return query

    def _expression(self) -> str:
        """The search in arXiv's grammar, which has no precedence, so that an OR beside an AND needs parentheses."""
        terms = " OR ".join(f'{field}:"{phrase}"' for phrase in self.phrases for field in self.fields)
        limits = []
        if self.is_computing_only:
            limits.append(f"({' OR '.join(_COMPUTING)})")
        if self.years:
            limits.append(_submitted_in(*self.years))
        return " AND ".join([f"({terms})", *limits]) if limits else terms


def _submitted_in(first: int, last: int) -> str:
    return f"submittedDate:[{first}01010000 TO {last}12312359]"


def query_for_words(search: WordSearch, fields: Sequence[SearchField]) -> Query:
    """The parameters that ask for the papers that best fit a search, whose words may be in any of the fields."""

    def anywhere(word: str) -> str:
        return _joined("OR", [f'{field}:"{spelling}"' for spelling in regional_spellings(word) for field in fields])

    expression = _joined("OR", [_joined("AND", [anywhere(word) for word in words]) for words in search.word_sets])
    if search.years:
        expression = f"{expression} AND {_submitted_in(*search.years.closed)}"
    return {"search_query": expression, "max_results": BEST_RESULTS, "sortBy": "relevance", "sortOrder": "descending"}


def _joined(operator: str, terms: Sequence[str]) -> str:
    return terms[0] if len(terms) == 1 else f"({f' {operator} '.join(terms)})"


def name_phrases(names: Sequence[str]) -> list[str]:
    """The phrases under which to search for names: their usual spellings, and those that keep their inner marks."""
    return list(dict.fromkeys(phrase for name in names for phrase in _phrases_of_name(name)))


def _phrases_of_name(name: str) -> list[str]:
    written = _with_plain_apostrophes(name).lower()
    spellings = search_spellings(name)
    if not _INNER_MARK.search(written):
        return spellings
    dotted = spellings
    for version in _DOTTED_VERSION.findall(written):
        dotted = [spelling.replace(version.replace(".", " "), version) for spelling in dotted]
    return [*spellings, *dotted, " ".join(_INDEXED_WORD.findall(written))]


def title_phrases(titles: Sequence[str]) -> list[str]:
    """The phrases under which to search for titles: the longest of each, with its inner marks and without."""
    phrases = (phrase for title in titles for phrase in (*longest_phrase(title), *_phrases_as_written(title)))
    return list(dict.fromkeys(phrases))


def _phrases_as_written(title: str) -> list[str]:
    """A title's longest phrase, where a word with an inner mark counts as one word and keeps the mark."""
    written = _with_plain_apostrophes(title).lower()
    marked = {_INNER_MARK.sub("", word): word for word in _INDEXED_WORD.findall(written)}
    phrases = longest_phrase(_INNER_MARK.sub("", written))
    return [" ".join(marked.get(word, word) for word in phrase.split()) for phrase in phrases]


def _with_plain_apostrophes(text: str) -> str:
    return text.replace("’", "'")
