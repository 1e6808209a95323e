"""The sources' questions, answered from catalogs."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from leadcheck.biblio.identifiers.arxiv import arxiv_month
from leadcheck.catalog.index import MOST_HITS, Index
from leadcheck.model import Claim, Kind, Record, asks
from leadcheck.model.question import Answer, AnyAnswer, AnyAsk, AnyQuestion
from leadcheck.model.subjects import AuthorsAtVenue
from leadcheck.model.works import from_record
from leadcheck.text.normalise import words
from leadcheck.text.spelling import abbreviates, near_word_sets, search_spellings, shares_words

Finder = Callable[[Index, Any], list[Record]]


def _by_name(column: str) -> Finder:
    return lambda index, name: index.search(column, [[spelling] for spelling in search_spellings(name)])


def _near(index: Index, title: str) -> list[Record]:
    return index.by_title(title) or [
        r for r in index.search("title", near_word_sets(title)) if shares_words(title, r.title)
    ]


def _signed_at(index: Index, subject: AuthorsAtVenue) -> list[Record]:
    return [record for record in index.programme(str(subject.venue)) if {*subject.authors} & {*record.authors}]


def _repos(index: Index, name: str) -> list[Record]:
    return [repo for repo in index.search("title", [[" ".join(words(name))]]) if repo.repo] or [
        repo for repo in index.search("abstract", [[name]]) if abbreviates(name, repo.repo)
    ]


# For each question: which kind of catalog would have to hold the answer, and how to find it.
_FINDERS: dict[AnyAsk, tuple[str, Finder]] = {
    asks.ARXIV_ID: ("arxiv", Index.by_identifier),
    asks.ARXIV_TITLE: ("arxiv", _near),
    asks.ARXIV_NAME: ("arxiv", _by_name("title")),
    asks.ARXIV_MENTION: ("arxiv", _by_name("abstract")),
    asks.DBLP_TITLE: ("dblp", Index.by_title),
    asks.DBLP_NEAR: ("dblp", _near),
    asks.DBLP_NAME: ("dblp", _by_name("title")),
    asks.DBLP_SIGNED: ("dblp", _signed_at),
    asks.DBLP_HOLDS: ("dblp", lambda index, venue: index.at_event(str(venue))),
    asks.CROSSREF_DOI: ("doi", Index.by_identifier),
    asks.REPO: ("repo", Index.by_identifier),
    asks.REPO_NAME: ("repo", _repos),
    asks.REPO_ACRONYM: ("repo", _repos),
    asks.OWNER_NAME: ("owner", _by_name("title")),
    asks.OWNER: ("owner", lambda index, login: index.by_identifier(f"https://github.com/{login}")),
    asks.SITE_FEED: ("page", Index.under),
    asks.PAGE: ("page", Index.by_identifier),
}
_SEARCHES = {
    asks.ARXIV_TITLE,
    asks.ARXIV_NAME,
    asks.ARXIV_MENTION,
    asks.DBLP_TITLE,
    asks.DBLP_NEAR,
    asks.DBLP_NAME,
    asks.DBLP_SIGNED,
}
_SILENT = "the catalogs can't say"


def _is_of(kind: str, record: Record) -> bool:
    is_paper = record.kind not in (Kind.REPO, Kind.OWNER, Kind.PAGE)
    by_kind = {"arxiv": record.is_deposit, "dblp": is_paper and not record.is_deposit, "doi": is_paper}
    return by_kind.get(kind, record.kind == kind)


class Catalogs:
    def __init__(self, indexes: Sequence[Index]) -> None:
        self._indexes = indexes
        self._find = lru_cache(maxsize=4096)(self._find_afresh)

    def _find_afresh(self, question: AnyQuestion) -> list[tuple[Index, list[Record]]]:
        kind, finder = _FINDERS[question.ask]
        able = [
            i for i in self._indexes if i.about.source in ("mixed", kind) or (kind, i.about.source) == ("doi", "dblp")
        ]
        return [
            (index, [record for record in finder(index, question.subject) if _is_of(kind, record)]) for index in able
        ]

    def answer(self, question: AnyQuestion, claim: Claim) -> AnyAnswer:
        """Only a complete catalog that is newer than the claim can say that it has given everything."""
        if question.ask not in _FINDERS:
            return Answer(problem=_SILENT, complete=False, from_catalog=True)
        hits = self._find(question)
        records = tuple(map(from_record, dict.fromkeys(record for _, found in hits for record in found)))
        whole = [index for index, _ in hits if _is_whole(index, question, claim)]
        day = min((index.about.date for index, found in hits if found or index in whole), default="")
        if whole:
            return Answer(records, complete=len(records) < MOST_HITS, from_catalog=True, day=day)
        # A search's hits are evidence, and its gaps are not.
        is_open = question.ask in _SEARCHES or not records
        is_whole_lookup = not is_open and question.ask not in (asks.REPO_NAME, asks.REPO_ACRONYM)
        return Answer(records, problem=_SILENT if is_open else "", complete=is_whole_lookup, from_catalog=True, day=day)


def _is_whole(index: Index, question: AnyQuestion, claim: Claim) -> bool:
    about = index.about
    if question.ask in (asks.REPO_NAME, asks.REPO_ACRONYM):
        return question.subject in about.searched_repos
    paper = question.subject if question.ask is asks.ARXIV_ID else claim.arxiv
    months = [arxiv_month(paper)] if paper else []
    months += [(claim.year, 12)] if claim.year and question.ask is not asks.ARXIV_ID else []
    is_newer = bool(months) and "{:04}-{:02}".format(*max(months)) < about.date[:7]
    return about.complete and about.source == _FINDERS[question.ask][0] and is_newer
