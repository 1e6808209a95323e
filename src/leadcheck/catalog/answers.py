"""The sources' questions, answered from catalogs."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from leadcheck.biblio.identifiers.arxiv import arxiv_month
from leadcheck.catalog.finders import FINDERS, Method
from leadcheck.catalog.index import MOST_HITS, About, Index
from leadcheck.model import Claim, Record, asks
from leadcheck.model.question import Answer, AnyAnswer, AnyQuestion
from leadcheck.model.works import from_record

_CANNOT_SAY = "the catalogs can't say"
_CACHED_QUESTIONS = 4096
_DECEMBER = 12


class Catalogs:
    """Several catalogs that answer as one."""

    def __init__(self, indexes: Sequence[Index]) -> None:
        self._indexes = indexes
        self._cached_hits = lru_cache(maxsize=_CACHED_QUESTIONS)(self._hits)

    def answer(self, question: AnyQuestion, claim: Claim) -> AnyAnswer:
        """Answers a question that was asked about a claim, as far as the catalogs can.

        Only a complete catalog that is newer than the claimed work can say that it has given everything, and so that
        a work is absent.
        """
        if question.ask not in FINDERS:
            return Answer(problem=_CANNOT_SAY, complete=False, from_catalog=True)
        hits = self._cached_hits(question)
        distinct = dict.fromkeys(record for records in hits.values() for record in records)
        works = tuple(map(from_record, distinct))
        exhaustive = [index for index in hits if _is_exhaustive(index.about, question, claim)]
        day = min((index.about.date for index in hits if hits[index] or index in exhaustive), default="")
        if exhaustive:
            is_whole = len(works) < MOST_HITS or question.ask is asks.DBLP_PROGRAMME  # a programme is never cut
            return Answer(works, complete=is_whole, from_catalog=True, day=day)
        method = FINDERS[question.ask].method
        if not works or method is Method.PAPER_SEARCH:
            return Answer(works, problem=_CANNOT_SAY, complete=False, from_catalog=True, day=day)
        return Answer(works, complete=method is Method.LOOKUP, from_catalog=True, day=day)

    def _hits(self, question: AnyQuestion) -> dict[Index, list[Record]]:
        """The records for a question in each catalog that could hold some."""
        finder = FINDERS[question.ask]
        return {index: finder.find(index, question.subject) for index in self._indexes if finder.can_use(index)}


def _is_exhaustive(about: About, question: AnyQuestion, claim: Claim) -> bool:
    """Whether a catalog has everything that the service would give for a question."""
    finder = FINDERS[question.ask]
    if finder.method is Method.REPO_SEARCH:
        return question.subject in about.searched_repos
    if not about.complete or about.source != finder.needs:
        return False
    latest = _latest_month(question, claim)
    if latest is None:
        return False
    year, month = latest
    return f"{year:04}-{month:02}" < about.date[: len("YYYY-MM")]


def _latest_month(question: AnyQuestion, claim: Claim) -> tuple[int, int] | None:
    """The last year and month in which the work could have appeared, or None if nothing dates it."""
    if question.ask is asks.ARXIV_ID:
        return arxiv_month(question.subject)
    months = []
    if claim.arxiv:
        months.append(arxiv_month(claim.arxiv))
    if claim.year:
        months.append((claim.year, _DECEMBER))
    return max(months, default=None)
