"""`find`: real works for a name, a half-remembered title or a topic, as lines that verify.

It needs no project, writes only to the user's cache, and takes no lock on a ledger.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field

from leadcheck.catalog import catalog_paths
from leadcheck.catalog.answers import Catalogs
from leadcheck.catalog.index import Index
from leadcheck.chapters.topics.words import WordKind, words_in
from leadcheck.engine.engine import Engine
from leadcheck.engine.resolver import Conclusion, Progress, conclude
from leadcheck.engine.user_cache import UserCache
from leadcheck.errors import LeadcheckError
from leadcheck.model import Basis, Claim, Reason, Record, Repo, Verdict
from leadcheck.model.question import AnyAnswer, AnyQuestion
from leadcheck.model.subjects import Years
from leadcheck.operations.find.lines import Written, write_lines
from leadcheck.operations.find.marks import LedgerMark, LedgerMarks
from leadcheck.rules.finding.query import Query
from leadcheck.rules.finding.search import search
from leadcheck.rules.finding.versions import Candidate, Versions
from leadcheck.settings import Settings
from leadcheck.text.display import shorten
from leadcheck.text.normalise import CJK, collapse_spaces
from leadcheck.workspace import clock
from leadcheck.workspace.commands import command

DEFAULT_LIMIT = 10
HIGHEST_LIMIT = 100
_LONGEST_QUERY = 400  # characters
_LONGEST_QUOTED = 80  # characters of an argument, in a message
# After this, a search may find newer works.
_RECENT_DAYS = 1
# Works whose lines fail are replaced by the next, up to this many. More would only wait for a source that is down.
_MOST_LEFT_OUT = 10
# Matches "2023-2025", "2023-", "..2025" and "2024"; does not match "23-25".
_YEARS = re.compile(r"\A(?P<first>[12]\d{3})? ?(?P<dash>[-–]|\.\.)? ?(?P<last>(?(dash)[12]\d{3}))?\Z", re.ASCII)

Searched = Conclusion[list[Candidate]]


@dataclass(frozen=True)
class FoundWork:
    """A work, and a line for it that has been verified."""

    line: str  # for a Markdown lead file, with its bullet
    record: Record
    published: Record | None  # the venue's version of a preprint
    why: str  # a sentence that says how the work fits the query
    caveat: str  # a few words on how it falls short of the query, or ""
    basis: Basis
    ledger: tuple[LedgerMark, ...] = ()  # the project's leads that are about this work


@dataclass(frozen=True)
class LeftOut:
    """A work that fits the query and is not offered: it was withdrawn or retracted, or no line for it verified."""

    record: Record
    verdict: Verdict
    reason: Reason
    why: str


@dataclass
class Found:
    """What one `find` found."""

    query: str
    years: Years
    works: list[FoundWork] = field(default_factory=list)  # the likeliest first
    left_out: list[LeftOut] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)  # outages, and what could not be kept or read on the side
    is_complete: bool = True  # every source that was asked answered

    @property
    def is_unanswered(self) -> bool:
        """Whether there is no work to offer, and a source that did not answer may have one."""
        return not self.works and not self.is_complete


def parse_years(text: str) -> Years:
    """Reads `2023-2025`, `2023-`, `-2025` or `2024`. Raises LeadcheckError for anything else."""
    span = _YEARS.match(text.strip())
    if not span or not (span["first"] or span["last"]):
        raise LeadcheckError(
            f"“{shorten(text, _LONGEST_QUOTED)}” is no span of years; write 2023-2025, 2023-, -2025 or 2024"
        )
    first = int(span["first"] or 0)
    last = int(span["last"] or 0) if span["dash"] else first
    if last and first > last:
        raise LeadcheckError(f"the years {first}-{last} end before they start")
    return Years(first, last)


def find_works(
    settings: Settings,
    query: str,
    *,
    years: Years | None = None,
    limit: int = DEFAULT_LIMIT,
    offline: bool = False,
    refresh: bool = False,
    progress: Progress | None = None,
) -> Found:
    """Finds up to `limit` works for a query. Raises LeadcheckError on bad input; an outage is told in the result."""
    (found,) = find_all(
        settings, [query], years=years, limit=limit, offline=offline, refresh=refresh, progress=progress
    )
    return found


def find_all(
    settings: Settings,
    texts: Sequence[str],
    *,
    years: Years | None = None,
    limit: int = DEFAULT_LIMIT,
    offline: bool = False,
    refresh: bool = False,
    progress: Progress | None = None,
) -> list[Found]:
    """Does what `find_works` does for each of several queries, which share their requests where a source allows it."""
    if not 1 <= limit <= HIGHEST_LIMIT:
        raise LeadcheckError(f"the limit must be from 1 to {HIGHEST_LIMIT}, not {limit}")
    queries = [_query_of(text, years or Years()) for text in texts]
    max_age_days = None if offline else min(settings.max_age_days, _RECENT_DAYS)
    cache = UserCache(settings, refresh=refresh and not offline, max_age_days=max_age_days)
    with cache, Engine(settings, cache, clock.today(), offline=offline, progress=progress) as engine:
        searched = engine.run({query: search(query) for query in queries})
        unanswered = [query for query, each in searched.items() if _problems(each.answers)]
        with_catalogs = _search_with_catalogs(settings, engine.evidence.known, unanswered)
        ranked = {query: each.value for query, each in (searched | with_catalogs).items()}
        from_services = {each for conclusion in searched.values() for each in _records_in(conclusion.answers)}
        written = _write_enough(engine, list(ranked.values()), limit, from_services)
        outages = engine.evidence.outages()

    notices = cache.notices
    try:
        marks = LedgerMarks.read(settings.root)
    except LeadcheckError as error:
        marks = LedgerMarks()
        notices.append(f"What the ledger has is not shown: {error}")

    def found_for(query: Query) -> Found:
        found = Found(query.text, query.years)
        _add_works(found, [(each, written[each]) for each in ranked[query] if each in written], limit, marks)
        problems = _problems(searched[query].answers)
        found.is_complete = not problems and all(each.verdict is not Verdict.UNCHECKED for each in found.left_out)
        if offline and problems:
            found.notices.append(_offline_notice(has_catalogs=query in with_catalogs))
        elif not found.is_complete:
            found.notices += outages or problems or ["A source did not answer, so some works could not be checked"]
        if not found.works and CJK.search(query.text):
            found.notices.append(_language_notice(query.text))
        found.notices += notices
        return found

    return [found_for(query) for query in queries]


def _query_of(text: str, years: Years) -> Query:
    """The query in a text, without any quotation marks around it. Raises LeadcheckError if it has none."""
    query = Query(collapse_spaces(text.encode(errors="replace").decode()).strip('"“” '), years)
    if len(query.text) > _LONGEST_QUERY:
        raise LeadcheckError(f"the query has more than {_LONGEST_QUERY} characters; give a name, a title or a topic")
    if not query.words:
        raise LeadcheckError("the query has no word to search for; give a name, a title or a topic")
    return query


def _language_notice(query: str) -> str:
    """Says that a query should be in English, and gives it so if the glossary has all of its words."""
    words = words_in(query)
    if any(word.kind is WordKind.UNTRANSLATED for word in words):
        return "The sources are searched in English, so translate the query"
    english = " ".join(word.english[0] for word in words if word.english)
    return f"The sources are searched in English, so try “{english}”"


def _problems(answers: Iterable[AnyAnswer]) -> list[str]:
    return list(dict.fromkeys(answer.problem for answer in answers if answer.problem))


def _records_in(answers: Iterable[AnyAnswer]) -> list[object]:
    return [record for answer in answers for record in answer.records]


def _offline_notice(*, has_catalogs: bool) -> str:
    if has_catalogs:
        return "Offline, so only stored replies and the catalogs were searched"
    return f"Offline, and there is no catalog to search; `{command('catalog add', 'FILE')}` loads one"


def _search_with_catalogs(
    settings: Settings, known: Mapping[AnyQuestion, AnyAnswer], queries: Sequence[Query]
) -> dict[Query, Searched]:
    """Searches again, with the catalogs in the place of each service that did not answer."""
    paths = catalog_paths(settings) if queries else []
    if not paths:
        return {}
    with ExitStack() as stack:
        catalogs = Catalogs([stack.enter_context(closing(Index.open(path))) for path in paths])

        def answer(question: AnyQuestion) -> AnyAnswer:
            given = known.get(question)
            return given if given and not given.problem else catalogs.answer(question, Claim())

        return {query: conclude(search(query), answer) for query in queries}


def _write_enough(
    engine: Engine, rankings: Sequence[Sequence[Candidate]], limit: int, from_services: set[object]
) -> dict[Candidate, Written]:
    """Writes lines for the first works of each ranking, until `limit` of them have verified."""
    written: dict[Candidate, Written] = {}
    tried: set[Candidate] = set()

    def next_of(ranking: Sequence[Candidate]) -> list[Candidate]:
        failed = sum(each in tried and not (each in written and written[each].is_verified) for each in ranking)
        return [each for each in ranking[: limit + min(failed, _MOST_LEFT_OUT)] if each not in tried]

    while batch := list(dict.fromkeys(each for ranking in rankings for each in next_of(ranking))):
        written |= write_lines(engine, batch, from_services)
        tried.update(batch)
    return written


def _add_works(found: Found, lines: Sequence[tuple[Candidate, Written]], limit: int, marks: LedgerMarks) -> None:
    """Adds each work in its turn, as offered or as left out, until enough are offered."""
    for candidate, written in lines:
        if len(found.works) == limit:
            return
        work, result = candidate.work, written.result
        versions = (work,) if isinstance(work, Repo) else (work.main, *work.records)
        records = [version.to_record().facts() for version in versions]
        if not written.is_verified:
            found.left_out.append(LeftOut(records[0], result.verdict, result.reason, result.why))
            continue
        found.works.append(
            FoundWork(
                written.line,
                record=result.record or records[0],
                published=result.published or _publication_of(work),
                why=candidate.why,
                caveat=candidate.caveat,
                basis=result.basis or Basis.PRIMARY,
                ledger=marks.of(records, candidate.name),
            )
        )


def _publication_of(work: Versions | Repo) -> Record | None:
    """The publication that the search found for a preprint, which the line may not name."""
    if isinstance(work, Repo) or work.published is None or work.published is work.main:
        return None
    return work.published.to_record().facts()
