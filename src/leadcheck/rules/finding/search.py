"""One query's whole inquiry: which sources are asked what, and in which order their works are offered."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from leadcheck.biblio.identifiers import issuer_of
from leadcheck.match import names
from leadcheck.match.names import Strength
from leadcheck.model import Claim, Locator, Paper, Repo, asks
from leadcheck.model.question import AnyAnswer, AnyQuestion, Inquiry, ask_all
from leadcheck.model.subjects import NameInYears
from leadcheck.rules.finding.by_name import NameUse, claim_to, is_spelled_in, rank_by_name, repos_named
from leadcheck.rules.finding.by_words import WordFit, rank_by_words
from leadcheck.rules.finding.query import Query
from leadcheck.rules.finding.versions import Candidate, Versions, gather
from leadcheck.rules.index_coverage import may_be_biomedical
from leadcheck.text.normalise import words

# With fewer works than this that have every word, a search goes on to looser questions and to other sources.
_ENOUGH_WORKS = 5


@dataclass
class Hits:
    """What the sources have answered about a query so far."""

    query: Query
    answers: list[AnyAnswer] = field(default_factory=list)

    def add(self, *questions: AnyQuestion) -> Inquiry[list[AnyAnswer]]:
        """Asks questions in one round, and keeps and returns their answers."""
        answers = yield from ask_all(questions)
        self.answers += answers
        return answers

    @property
    def papers(self) -> list[Paper]:
        """Every record of a paper, of any year."""
        return [each for answer in self.answers for each in answer.records if isinstance(each, Paper) and each.title]

    @property
    def repos(self) -> list[Repo]:
        """The repos that were made in the query's years."""
        repos = (each for answer in self.answers for each in answer.records if isinstance(each, Repo))
        return [repo for repo in repos if repo.year in self.query.years]

    def owners(self, strength: Strength) -> Iterator[Paper]:
        """The papers of the query's years that have the query as their name, at least so strongly."""
        name, years = self.query.name, self.query.years
        return (each for each in self.papers if each.year in years and claim_to(name, each).strength >= strength)


def search(query: Query) -> Inquiry[list[Candidate]]:
    """The works that a query may mean, the likeliest first.

    DBLP is asked only in the first round, since a second would cost ten seconds.
    """
    if query.identifier:
        return (yield from _look_up(query.identifier))
    hits = Hits(query)
    if query.is_written_as_name:
        yield from _add_name_hits(hits)
        if any(hits.owners(Strength.INTRODUCED)):
            return _ranked(hits)
    yield from _add_word_hits(hits)
    return _ranked(hits)


def _look_up(identifier: Locator) -> Inquiry[list[Candidate]]:
    answer = yield from issuer_of(identifier).look_up(identifier.value)
    return [Candidate(Versions((answer.record,)), "The work has this identifier.")] if answer.record else []


def _add_name_hits(hits: Hits) -> Inquiry[None]:
    """Searches titles and repos for a name, and then abstracts unless a preprint's title has settled whose it is."""
    query, name = hits.query, hits.query.name
    dated = asks.ARXIV_DATED.about(NameInYears(name, *query.years.closed))
    # A name of several words may be a topic too, and DBLP's search for a name knows no years.
    by_words = [asks.DBLP_WORDS.about(query.most_words)] if len(query.words) > 1 or query.years else []
    preprints, *_ = yield from hits.add(
        dated if query.years else asks.ARXIV_NAME.about(name),
        asks.DBLP_NAME.about(name),
        *by_words,
        asks.REPO_NAME.about(name),
    )
    from_arxiv = [preprints]
    preprints_headed = (each for each in hits.owners(Strength.HEADS) if each.arxiv and is_spelled_in(name, each))
    is_settled = names.is_distinctive(name) and any(preprints_headed)
    if not (query.years or is_settled):
        from_arxiv += yield from hits.add(asks.ARXIV_MENTION.about(name))
    if any(answer.problem for answer in from_arxiv):
        yield from hits.add(asks.DATACITE_NAME.about(name))  # it has arXiv's records too
    elif not (is_settled or all(answer.complete for answer in from_arxiv)):
        # Those searches give the oldest papers. Where a name is also a word, its owner may be far behind them.
        yield from hits.add(asks.ARXIV_TOPIC.about(query.all_words))


def _add_word_hits(hits: Hits) -> Inquiry[None]:
    """Searches for all of a query's words, and for most of them. What finds little is widened, step by step."""
    query = hits.query
    listed = [] if query.is_written_as_name else [asks.DBLP_WORDS.about(query.most_words)]
    yield from hits.add(asks.ARXIV_WORDS.about(query.most_words), asks.ARXIV_TOPIC.about(query.all_words), *listed)
    if _is_enough(_fits(query, gather(hits.papers))):
        return
    wider: list[AnyQuestion] = [asks.CROSSREF_WORDS.about(query.all_words)]
    if query.most_words != query.all_words:
        wider.append(asks.ARXIV_TOPIC.about(query.most_words))
    if may_be_biomedical(Claim(), query.text):
        wider.append(asks.EUROPEPMC_TITLE.about(query.text))
    yield from hits.add(*wider)


def _fits(query: Query, works: Sequence[Versions]) -> list[WordFit]:
    return rank_by_words(query, (work for work in works if work.is_in(query.years)))


def _is_enough(fits: list[WordFit]) -> bool:
    return any(fit.is_close_title for fit in fits) or sum(not fit.missing for fit in fits) >= _ENOUGH_WORKS


def _ranked(hits: Hits) -> list[Candidate]:
    """The owners of a name and its repos; then the works that fit the words, and the name's other users."""
    query = hits.query
    works = gather(hits.papers)
    # The works of other years still show who had a name first.
    every_use = rank_by_name(query.name, works) if query.name else []
    uses = [use for use in every_use if use.work.is_in(query.years)]
    if not query.is_written_as_name:
        owners = [use.candidate for use in uses if _owns_plain_words(query, use)]
        return _distinct([*owners, *(fit.candidate for fit in _fits(query, works))])
    owners = [use.candidate for use in uses if use.is_owner]
    repos = repos_named(query.name, hits.repos, has_paper=bool(owners))
    users = [use.candidate for use in uses if not use.is_owner]
    # Several words with capitals may be a topic too, and a word that nobody uses may be misspelt.
    fits = _fits(query, works) if " " in query.name or not uses else []
    fitting = [fit.candidate for fit in fits if not (owners and fit.missing)]
    others = [*users, *fitting] if owners or repos else [*fitting, *users]
    return _distinct([*owners[:1], *repos[:1], *owners[1:], *repos[1:], *others])


def _owns_plain_words(query: Query, use: NameUse) -> bool:
    """Whether a query that looks like a topic is a work's name: it heads the title, or is introduced as one word.

    Many abstracts word a topic like a name of their own, so that alone says nothing.
    """
    is_one_word = query.joined in words(use.match.quote)
    return use.match.strength is Strength.HEADS or (use.match.belongs and is_one_word)


def _distinct(candidates: list[Candidate]) -> list[Candidate]:
    first: dict[Versions | Repo, Candidate] = {}
    for candidate in candidates:
        first.setdefault(candidate.work, candidate)
    return list(first.values())
