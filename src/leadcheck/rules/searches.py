"""Finding works by title, through as few services as it takes."""

from __future__ import annotations

from dataclasses import dataclass, field

from leadcheck.biblio import venues
from leadcheck.biblio.identifiers import paper_ids
from leadcheck.match import thresholds, titles
from leadcheck.match.titles import Fit
from leadcheck.model import Paper, asks
from leadcheck.model.question import Answer, AnyAnswer, Inquiry, ask, ask_all
from leadcheck.model.subjects import VenueYear
from leadcheck.rules import lookups
from leadcheck.rules.case import Case


@dataclass
class TitleSearch:
    title: str
    strict: bool
    fits: dict[Paper, Fit] = field(default_factory=dict)
    asked: list[str] = field(default_factory=list)
    missing: list[AnyAnswer] = field(default_factory=list)  # of the sources that would have to hold the work
    is_exhaustive: bool = True

    def take(self, source: str, answer: Answer[Paper], *, needed: bool = True) -> None:
        self.fits |= {record: titles.fit(self.title, record, strict=self.strict) for record in answer.records}
        self.asked += [] if answer.problem or source in self.asked else [source]
        self.missing += [answer] if answer.problem and needed else []

    def having(self, fit: Fit) -> list[Paper]:
        records = [record for record, own in self.fits.items() if own is fit]
        return sorted(records, key=lambda record: -titles.similarity(self.title, record.title))

    @property
    def same(self) -> list[Paper]:
        return self.having(Fit.SAME)


def find_title(case: Case, title: str, *, wide: bool = True) -> Inquiry[TitleSearch]:
    """`wide` goes on to near titles and to every index; without it, one answer from DBLP or arXiv is enough."""
    search = TitleSearch(title, case.claim.strict)
    indexed = yield from ask(asks.DBLP_TITLE, title)
    search.take("DBLP", indexed, needed=wide)
    search.is_exhaustive = indexed.complete or bool(indexed.problem)
    if search.same or (not wide and not indexed.problem):
        return search
    if indexed.problem:
        search.take("arXiv", (yield from ask(asks.ARXIV_TITLE, title)))
        if not wide or (search.same and not case.claim.venue):
            return search
    venue = venues.identify(case.claim.venue)
    # DBLP has all of a venue's settled years, and arXiv's preprints in its field; no other search adds to that.
    if not indexed.problem and venue and venue.dblp and case.claim.year and not may_be_unindexed(case):
        search.take("DBLP", (yield from ask(asks.DBLP_NEAR, title)))
        return search
    near, preprints = yield from ask_all([asks.DBLP_NEAR.about(title), asks.ARXIV_TITLE.about(title)])
    search.take("DBLP", near)
    search.take("arXiv", preprints, needed=not indexed.problem)
    if search.same and not indexed.problem:
        return search
    search.take("Crossref", (yield from ask(asks.CROSSREF_SEARCH, " ".join([title, *case.claim.authors[:1]]))))
    if not search.same:
        yield from _try_optional_indexes(case, search)
    return search


def _try_optional_indexes(case: Case, search: TitleSearch) -> Inquiry[None]:
    if "OpenAlex" in case.context.keys or search.missing:
        indexed = yield from ask(asks.OPENALEX_TITLE, search.title)
        yield from _follow(search, indexed)
    if "Semantic Scholar" in case.context.keys and not search.same:
        yield from _follow(search, (yield from ask(asks.SEMANTIC_SCHOLAR_TITLE, search.title)))


def _follow(search: TitleSearch, indexed: Answer[Paper]) -> Inquiry[None]:
    """An aggregator only points: the record comes from whoever issued the identifier."""
    for record in [each for each in indexed.records if titles.key(each.title) == titles.key(search.title)][:3]:
        if paper_ids(record.to_record().locators):
            own = yield from lookups.at_issuer(record)
            search.take(record.source, own, needed=False)


def index_holds(case: Case) -> Inquiry[bool | AnyAnswer]:
    """Whether DBLP lists the claimed venue's claimed year, and so would have to hold the work; or why it can't say."""
    venue, year = venues.identify(case.claim.venue), case.claim.year
    if not (venue and venue.dblp and year) or venues.track(case.claim.venue):
        return False
    answer = yield from ask(asks.DBLP_HOLDS, VenueYear(venue.dblp, year))
    return answer if answer.problem else bool(answer.records)


def may_be_unindexed(case: Case) -> bool:
    """Indexes lag, and list side tracks unevenly."""
    return is_recent(case) or bool(venues.identify(case.claim.venue) and venues.track(case.claim.venue))


def is_recent(case: Case) -> bool:
    return case.claim.year >= case.context.today.year - thresholds.INDEX_LAG_YEARS
