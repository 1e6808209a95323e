"""Finding works by title, through as few services as it takes."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from leadcheck.biblio.identifiers import paper_ids, pubmed
from leadcheck.match import publication, titles
from leadcheck.match.titles import Fit
from leadcheck.model import Claim, Paper, asks
from leadcheck.model.question import Answer, Inquiry, Question, ask, ask_all
from leadcheck.reading.extraction.references import possible_titles
from leadcheck.rules import lookups
from leadcheck.rules.case import Case, Missing
from leadcheck.rules.index_coverage import dblp_venue_year, is_at_computing_venue, may_be_biomedical, may_be_unindexed
from leadcheck.text.patterns import lazy

# A word whose hyphen may only have ended a line. Matches "lan-guage" and "few- shot"; does not match "Zeta-2".
_MAYBE_BROKEN_WORD = lazy(r"\b[^\W\d]{2,}+(?:[-‐\xad] ?[a-z][A-Za-z]++)+")
# Matches "lan- guage"; does not match "a - b".
_HYPHEN_IN_WORD = lazy(r"(?<=\w)[-‐\xad] ?(?=[a-z])")
_AGGREGATOR_HITS_FOLLOWED = 3  # each costs a look-up with its issuer
_OTHER_TITLES_SEARCHED = 4  # each is a question to DBLP


@dataclass
class TitleSearch:
    """What the sources asked so far have under a title, or near it."""

    title: str
    strict: bool
    fits: dict[Paper, Fit] = field(default_factory=dict)
    answered: list[str] = field(default_factory=list)  # the sources' names, for the evidence
    missing: Missing = field(default_factory=list)  # of the sources that would have to hold the work
    cut_short: list[str] = field(default_factory=list)  # those of them that gave only some of their hits

    def add(self, source: str, answer: Answer[Paper], *, needed: bool = True) -> None:
        """Takes in one source's answer. Unless each that is `needed` is whole, the title can't be called absent."""
        self.fits |= {record: titles.fit(self.title, record, strict=self.strict) for record in answer.records}
        if not answer.problem and source not in self.answered:
            self.answered.append(source)
        if answer.problem and needed:
            self.missing.append(answer)
        elif not answer.complete and needed and source not in self.cut_short:
            self.cut_short.append(source)

    def add_near(self, answer: Answer[Paper]) -> None:
        """Takes in DBLP's near titles. They only explain a miss, so it does not matter if the list was cut short."""
        self.add("DBLP", answer, needed=bool(answer.problem))

    def add_same(self, answers: Iterable[Answer[Paper]]) -> None:
        """Takes from DBLP's answers about other spellings only the works that have the very title."""
        for answer in answers:
            same = (each for each in answer.records if titles.fit(self.title, each, strict=True) is Fit.SAME)
            if not (answer.problem and self.missing):
                self.add_near(replace(answer, records=tuple(same)))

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

    A `wide` search that has not found it there goes on to near titles and to the other sources. A narrow one goes
    on only to Europe PMC, and only for a lead that cites PubMed.
    """
    search = TitleSearch(title, case.claim.strict)
    indexed = yield from ask(asks.DBLP_TITLE, title)
    is_dblp_down = bool(indexed.problem)
    search.add("DBLP", indexed, needed=wide)
    if search.cut_short and not publication.as_claimed(case.claim, search.same):
        yield from _narrow_to_venue(search, case)
    if search.same:
        return search

    if is_dblp_down:
        search.add("arXiv", (yield from ask(asks.ARXIV_TITLE, title)))
    # A preprint can't bear out a venue, so a claim that has one is searched for further.
    is_found = bool(search.same) and not case.claim.venue
    if wide and not is_found:
        yield from _widen(search, case, is_dblp_down=is_dblp_down)
    elif not search.same and _cites_pubmed(case.claim):
        search.add("Europe PMC", (yield from ask(asks.EUROPEPMC_TITLE, title)), needed=False)
    return search


def _cites_pubmed(claim: Claim) -> bool:
    return any(locator.scheme in (pubmed.PMID.name, pubmed.PMCID.name) for locator in claim.locators)


def questions_for_other_titles(claim: Claim) -> list[Question[Paper]]:
    """What DBLP is asked about the other titles that a claim's wording may have, the likeliest first."""
    if not claim.wording or paper_ids(claim.locators):
        return []
    own = titles.key(claim.title)
    others = [title for title in possible_titles(claim.wording) if " " in title and titles.key(title) != own]
    nearest = sorted(others, key=lambda title: abs(len(title) - len(claim.title)))
    return [asks.DBLP_TITLE.about(title) for title in nearest[:_OTHER_TITLES_SEARCHED]]


def _questions_for_broken_words(search: TitleSearch) -> list[Question[Paper]]:
    """What DBLP, which matches whole words, is asked in case a printed title keeps the hyphens of its line ends."""
    if not search.strict or not _MAYBE_BROKEN_WORD.search(search.title):
        return []
    joined = _HYPHEN_IN_WORD.sub("", search.title)
    other_words = " ".join(_MAYBE_BROKEN_WORD.sub("", search.title).split())
    return [asks.DBLP_TITLE.about(joined), asks.DBLP_TITLE.about(other_words)]


def _narrow_to_venue(search: TitleSearch, case: Case) -> Inquiry[None]:
    """Looks for a title among the papers of the claimed venue and year, where other hits can't crowd it out."""
    venue_year = dblp_venue_year(case.claim)
    if not venue_year:
        return
    programme = yield from ask(asks.DBLP_PROGRAMME, venue_year)
    listed = tuple(paper for paper in programme.records if titles.key(paper.title) == titles.key(search.title))
    search.add("DBLP", replace(programme, records=listed), needed=False)


def _widen(search: TitleSearch, case: Case, *, is_dblp_down: bool) -> Inquiry[None]:
    """Extends a search to near titles, then to arXiv, Crossref, Europe PMC and the aggregators, as far as it takes."""
    title = search.title
    # A rereading would ask these next. Asked now, they share DBLP's request and save a slow round.
    respelled = [] if is_dblp_down else _questions_for_broken_words(search)
    ahead = [] if is_dblp_down else [*respelled, *questions_for_other_titles(case.claim)]
    # DBLP has all of a venue's settled years, and arXiv's preprints in its field; no other search adds to that.
    if not is_dblp_down and dblp_venue_year(case.claim) and not may_be_unindexed(case):
        near, *others = yield from ask_all([asks.DBLP_NEAR.about(title), *ahead])
        search.add_near(near)
        search.add_same(others[: len(respelled)])
        return

    near, preprints, *others = yield from ask_all([asks.DBLP_NEAR.about(title), asks.ARXIV_TITLE.about(title), *ahead])
    search.add_near(near)
    search.add_same(others[: len(respelled)])
    search.add("arXiv", preprints, needed=not is_dblp_down)  # with DBLP down, this answer is already counted
    if search.same and not is_dblp_down:
        return

    title_and_author = " ".join([title, *case.claim.authors[:1]])
    search.add("Crossref", (yield from ask(asks.CROSSREF_SEARCH, title_and_author)))
    if not search.same and not is_at_computing_venue(case.claim):
        biomedical = yield from ask(asks.EUROPEPMC_TITLE, title)
        search.add("Europe PMC", biomedical, needed=may_be_biomedical(case.claim, title))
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
