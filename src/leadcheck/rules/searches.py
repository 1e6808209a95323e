"""Finding works by title, through as few services as it takes."""

from __future__ import annotations

from dataclasses import dataclass, field

from leadcheck.biblio.identifiers import paper_ids
from leadcheck.match import titles
from leadcheck.match.titles import Fit
from leadcheck.model import Paper, asks
from leadcheck.model.question import Answer, Inquiry, ask, ask_all
from leadcheck.rules import lookups
from leadcheck.rules.case import Case, Missing
from leadcheck.rules.index_coverage import dblp_venue_year, may_be_unindexed

_AGGREGATOR_HITS_FOLLOWED = 3  # each costs a look-up with its issuer


@dataclass
class TitleSearch:
    """What the sources asked so far have under a title, or near it."""

    title: str
    strict: bool
    fits: dict[Paper, Fit] = field(default_factory=dict)
    answered: list[str] = field(default_factory=list)  # the sources' names, for the evidence
    missing: Missing = field(default_factory=list)  # of the sources that would have to hold the work
    is_exhaustive: bool = True  # False where DBLP cut its list of hits short

    def add(self, source: str, answer: Answer[Paper], *, needed: bool = True) -> None:
        """Takes in one source's answer. Without one that is `needed`, the title can't be called absent."""
        self.fits |= {record: titles.fit(self.title, record, strict=self.strict) for record in answer.records}
        if not answer.problem and source not in self.answered:
            self.answered.append(source)
        if answer.problem and needed:
            self.missing.append(answer)

    def having(self, fit: Fit) -> list[Paper]:
        """The records whose titles fit in this way, the most similar first."""
        records = [record for record, own in self.fits.items() if own is fit]
        return sorted(records, key=lambda record: -titles.similarity(self.title, record.title))

    @property
    def same(self) -> list[Paper]:
        """The records that have the very title."""
        return self.having(Fit.SAME)


def find_title(case: Case, title: str, *, wide: bool = True) -> Inquiry[TitleSearch]:
    """Searches for a title in DBLP, or in arXiv where DBLP is down.

    A `wide` search that has not found it there goes on to near titles and to the other sources.
    """
    search = TitleSearch(title, case.claim.strict)
    indexed = yield from ask(asks.DBLP_TITLE, title)
    is_dblp_down = bool(indexed.problem)
    search.add("DBLP", indexed, needed=wide)
    search.is_exhaustive = indexed.complete or is_dblp_down
    if search.same:
        return search

    if is_dblp_down:
        search.add("arXiv", (yield from ask(asks.ARXIV_TITLE, title)))
    # A preprint can't bear out a venue, so a claim that has one is searched for further.
    is_found = bool(search.same) and not case.claim.venue
    if wide and not is_found:
        yield from _widen(search, case, is_dblp_down=is_dblp_down)
    return search


def _widen(search: TitleSearch, case: Case, *, is_dblp_down: bool) -> Inquiry[None]:
    """Extends a search to near titles, then to arXiv, Crossref and the aggregators, as far as it takes."""
    title = search.title
    # DBLP has all of a venue's settled years, and arXiv's preprints in its field; no other search adds to that.
    if not is_dblp_down and dblp_venue_year(case.claim) and not may_be_unindexed(case):
        search.add("DBLP", (yield from ask(asks.DBLP_NEAR, title)))
        return

    near, preprints = yield from ask_all([asks.DBLP_NEAR.about(title), asks.ARXIV_TITLE.about(title)])
    search.add("DBLP", near)
    search.add("arXiv", preprints, needed=not is_dblp_down)  # with DBLP down, this answer is already counted
    if search.same and not is_dblp_down:
        return

    title_and_author = " ".join([title, *case.claim.authors[:1]])
    search.add("Crossref", (yield from ask(asks.CROSSREF_SEARCH, title_and_author)))
    if search.same:
        return

    # The aggregators are asked where there is a key for them. OpenAlex also stands in for a source that is down.
    if "OpenAlex" in case.context.keys or search.missing:
        yield from _follow_to_issuers(search, (yield from ask(asks.OPENALEX_TITLE, title)))
    if "Semantic Scholar" in case.context.keys and not search.same:
        yield from _follow_to_issuers(search, (yield from ask(asks.SEMANTIC_SCHOLAR_TITLE, title)))


def _follow_to_issuers(search: TitleSearch, aggregated: Answer[Paper]) -> Inquiry[None]:
    """Adds an aggregator's hits to a search as their issuers have them, since an aggregator only points to a work."""
    hits = [record for record in aggregated.records if titles.key(record.title) == titles.key(search.title)]
    for hit in hits[:_AGGREGATOR_HITS_FOLLOWED]:
        if paper_ids(hit.to_record().locators):
            search.add(hit.source, (yield from lookups.at_issuer(hit)), needed=False)
