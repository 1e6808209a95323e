"""For each kind of question that a catalog can answer, how its records are found."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from typing import Any

from leadcheck.catalog.index import MOST_HITS, Column, Contents, Index
from leadcheck.model import Kind, Record, asks
from leadcheck.model.question import AnyAsk
from leadcheck.model.subjects import AuthorsAtVenue, NameInYears, WordSearch
from leadcheck.text.normalise import words
from leadcheck.text.spelling import abbreviates, near_word_sets, regional_spellings, search_spellings, shares_words

# The index of words knows no years, so a search within some years has to read many more records than it keeps.
_MOST_READ_FOR_YEARS = 10 * MOST_HITS
_CONTENTS_OTHER_THAN_PAPERS = {Kind.REPO: Contents.REPO, Kind.OWNER: Contents.OWNER, Kind.PAGE: Contents.PAGE}


class Method(Enum):
    """How a question finds its records, which decides what the hits of a partial catalog are worth."""

    LOOKUP = auto()  # any hit is the whole answer
    PAPER_SEARCH = auto()  # the hits are evidence, but the service must still be asked
    REPO_SEARCH = auto()  # the hits are an answer, but other repos may have the name too


@dataclass(frozen=True)
class Finder:
    """How one kind of question is answered from a catalog."""

    needs: Contents
    method: Method
    candidates: Callable[[Index, Any], list[Record]]  # of any sort, for the question's subject

    def can_use(self, index: Index) -> bool:
        """Whether a catalog may hold the sort of records that the question needs."""
        if index.about.source in (Contents.MIXED, self.needs):
            return True
        return self.needs is Contents.DOI and index.about.source == Contents.DBLP  # DBLP lists its papers' DOIs

    def find(self, index: Index, subject: object) -> list[Record]:
        """The records of the needed sort that a catalog has for a subject."""
        return [record for record in self.candidates(index, subject) if self._is_needed(record)]

    def _is_needed(self, record: Record) -> bool:
        if record.kind in _CONTENTS_OTHER_THAN_PAPERS:
            return self.needs is _CONTENTS_OTHER_THAN_PAPERS[record.kind]
        if record.is_deposit:
            return self.needs in (Contents.ARXIV, Contents.DOI)
        return self.needs in (Contents.DBLP, Contents.DOI)


def _by_name(column: Column, index: Index, name: str) -> list[Record]:
    return index.search(column, [[spelling] for spelling in search_spellings(name)])


def _by_name_in_years(index: Index, subject: NameInYears) -> list[Record]:
    """The records of some years that have a name. A search that was cut off is given whole, so that it shows as one."""
    hits = [*_by_name(Column.TITLE, index, subject.name), *_by_name(Column.ABSTRACT, index, subject.name)]
    return hits if len(hits) >= MOST_HITS else [hit for hit in hits if subject.first <= hit.year <= subject.last]


def _by_words(columns: Sequence[Column], index: Index, search: WordSearch) -> list[Record]:
    """The records of some years that best fit sets of words, as they are written or in American spelling."""
    american = [tuple(regional_spellings(word)[-1] for word in words) for words in search.word_sets]
    word_sets = list(dict.fromkeys((*search.word_sets, *american)))
    hits = index.best(columns, word_sets, _MOST_READ_FOR_YEARS if search.years else MOST_HITS)
    return [hit for hit in hits if hit.year in search.years]


def _by_near_title(index: Index, title: str) -> list[Record]:
    """The records with this very title, or else those whose titles differ from it by a word."""
    if exact := index.by_title(title):
        return exact
    near = index.search(Column.TITLE, near_word_sets(title))
    return [record for record in near if shares_words(title, record.title)]


def _by_authors_at_venue(index: Index, subject: AuthorsAtVenue) -> list[Record]:
    authors = set(subject.authors)
    return [record for record in index.programme(subject.venue) if not authors.isdisjoint(record.authors)]


def _repos_by_name(index: Index, name: str) -> list[Record]:
    """The repos that have a name in their own, or else those that use it and whose initials it is."""
    if named := [record for record in index.search(Column.TITLE, [[" ".join(words(name))]]) if record.repo]:
        return named
    return [record for record in index.search(Column.ABSTRACT, [[name]]) if abbreviates(name, record.repo)]


def _by_login(index: Index, login: str) -> list[Record]:
    return index.by_identifier(f"https://github.com/{login}")


FINDERS: dict[AnyAsk, Finder] = {
    asks.ARXIV_ID: Finder(Contents.ARXIV, Method.LOOKUP, Index.by_identifier),
    asks.ARXIV_TITLE: Finder(Contents.ARXIV, Method.PAPER_SEARCH, _by_near_title),
    asks.ARXIV_NAME: Finder(Contents.ARXIV, Method.PAPER_SEARCH, partial(_by_name, Column.TITLE)),
    asks.ARXIV_MENTION: Finder(Contents.ARXIV, Method.PAPER_SEARCH, partial(_by_name, Column.ABSTRACT)),
    asks.ARXIV_DATED: Finder(Contents.ARXIV, Method.PAPER_SEARCH, _by_name_in_years),
    asks.ARXIV_WORDS: Finder(Contents.ARXIV, Method.PAPER_SEARCH, partial(_by_words, [Column.TITLE])),
    asks.ARXIV_TOPIC: Finder(Contents.ARXIV, Method.PAPER_SEARCH, partial(_by_words, list(Column))),
    asks.DBLP_WORDS: Finder(Contents.DBLP, Method.PAPER_SEARCH, partial(_by_words, [Column.TITLE])),
    asks.DBLP_TITLE: Finder(Contents.DBLP, Method.PAPER_SEARCH, Index.by_title),
    asks.DBLP_NEAR: Finder(Contents.DBLP, Method.PAPER_SEARCH, _by_near_title),
    asks.DBLP_NAME: Finder(Contents.DBLP, Method.PAPER_SEARCH, partial(_by_name, Column.TITLE)),
    asks.DBLP_SIGNED: Finder(Contents.DBLP, Method.PAPER_SEARCH, _by_authors_at_venue),
    asks.DBLP_HOLDS: Finder(Contents.DBLP, Method.LOOKUP, Index.sample_of_venue),
    asks.DBLP_PROGRAMME: Finder(Contents.DBLP, Method.PAPER_SEARCH, Index.programme),
    asks.CROSSREF_DOI: Finder(Contents.DOI, Method.LOOKUP, Index.by_identifier),
    asks.REPO: Finder(Contents.REPO, Method.LOOKUP, Index.by_identifier),
    asks.REPO_NAME: Finder(Contents.REPO, Method.REPO_SEARCH, _repos_by_name),
    asks.REPO_ACRONYM: Finder(Contents.REPO, Method.REPO_SEARCH, _repos_by_name),
    asks.OWNER_NAME: Finder(Contents.OWNER, Method.LOOKUP, partial(_by_name, Column.TITLE)),
    asks.OWNER: Finder(Contents.OWNER, Method.LOOKUP, _by_login),
    asks.SITE_FEED: Finder(Contents.PAGE, Method.LOOKUP, Index.under_site),
    asks.PAGE: Finder(Contents.PAGE, Method.LOOKUP, Index.by_identifier),
}
