"""DBLP, through its SPARQL endpoint: the search API answers scripts with a bot challenge."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from leadcheck.model import Paper, Person, asks
from leadcheck.model.question import Answer, found
from leadcheck.model.subjects import AuthorsAtVenue, VenueYear
from leadcheck.sources import dblp_sparql as sparql
from leadcheck.sources.dblp_sparql import MOST_ROWS, Row
from leadcheck.sources.protocol import Fetcher, Request, Route, Service, Unreachable, singly
from leadcheck.sources.searching import search_together
from leadcheck.text.normalise import spelling_key
from leadcheck.text.spelling import mentions, near_word_sets, search_spellings, search_words, shares_words

ENDPOINT = "https://sparql.dblp.org/sparql"
DBLP = Service("DBLP", spacing=1.0, probe=f"{ENDPOINT}?query=SELECT+*+WHERE+%7B%3Fs+%3Fp+%3Fo%7D+LIMIT+1")
WORDS_A_TITLE = 6  # a title is searched for by this many of its longest words
CLOSEST_PAPERS = 6  # where a search brought no authors, they are fetched for this many papers of each subject
PAPERS_AN_AUTHORS_QUERY = 90


def by_title(fetcher: Fetcher, titles: Sequence[str]) -> dict[str, Answer[Paper]]:
    """Searches for papers whose titles have the longest words of these titles."""

    def longest_words(title: str) -> list[str]:
        return [" ".join(sorted(search_words(title), key=len, reverse=True)[:WORDS_A_TITLE])]

    return _by_words(fetcher, titles, longest_words, shares_words, with_authors=True)


def by_near_title(fetcher: Fetcher, titles: Sequence[str]) -> dict[str, Answer[Paper]]:
    """Searches for papers whose titles differ from these by a word."""

    def word_sets(title: str) -> list[str]:
        return [" ".join(word_set) for word_set in near_word_sets(title)]

    return _by_words(fetcher, titles, word_sets, shares_words, with_authors=True)


def by_name(fetcher: Fetcher, names: Sequence[str]) -> dict[str, Answer[Paper]]:
    """Searches titles for names. A name can have thousands of hits, so only the closest get their authors."""
    return _by_words(fetcher, names, search_spellings, lambda name, title: mentions(title, name), with_authors=False)


def by_authors_at_venue(fetcher: Fetcher, subjects: Sequence[AuthorsAtVenue]) -> dict[AuthorsAtVenue, Answer[Paper]]:
    """Finds the papers of a venue's year by any of some authors."""

    def search(group: Sequence[AuthorsAtVenue]) -> Answer[Paper]:
        union = sparql.papers_by_authors(group)
        if len(group) > 1 and not sparql.fits_in_url(union):
            return Answer(complete=False)  # which makes `search_together` halve the group
        return _answer_of(_select(fetcher, sparql.authored_query(union)))

    def shares_author(subject: AuthorsAtVenue, paper: Paper) -> bool:
        return not set(subject.authors).isdisjoint(paper.authors)

    return search_together(subjects, search, concerns=shares_author)


def sample_of_venue(fetcher: Fetcher, venue: VenueYear) -> Answer[Paper]:
    """Fetches a few papers of a venue's year, which shows whether DBLP has that year yet."""
    return Answer(sparql.papers_of(_select(fetcher, sparql.sample_query(venue))))


def programme(fetcher: Fetcher, venue: VenueYear) -> Answer[Paper]:
    """Fetches every paper of a venue's year. It uses plain SPARQL, so it serves when the text search fails."""
    return Answer(sparql.papers_of(_select(fetcher, sparql.programme_query(venue))))


def _try_select(fetcher: Fetcher, query: str) -> list[Row] | None:
    """A query's rows, or None where the endpoint could not run it."""
    request = Request(DBLP, ENDPOINT, {"query": sparql.PREFIXES + query}, "application/sparql-results+json")
    return fetcher.get(request, sparql.read_rows)


def _select(fetcher: Fetcher, query: str) -> list[Row]:
    return _required(_try_select(fetcher, query))


def _required(rows: list[Row] | None) -> list[Row]:
    if rows is None:
        raise Unreachable("DBLP could not run the query")
    return rows


def _answer_of(rows: Sequence[Row]) -> Answer[Paper]:
    return Answer(sparql.papers_of(rows), complete=len(rows) < MOST_ROWS)


def _by_words(
    fetcher: Fetcher,
    subjects: Sequence[str],
    phrases_of: Callable[[str], list[str]],
    concerns_title: Callable[[str, str], bool],
    *,
    with_authors: bool,
) -> dict[str, Answer[Paper]]:
    """Searches for every subject's phrases together, and gives each subject the papers whose titles concern it."""

    def search(group: Sequence[str]) -> Answer[Paper]:
        phrases = dict.fromkeys(phrase for subject in group for phrase in phrases_of(subject) if phrase)
        return _search_titles(fetcher, list(phrases), with_authors=with_authors)

    answers = search_together(subjects, search, concerns=lambda subject, paper: concerns_title(subject, paper.title))
    return _with_missing_authors(fetcher, answers)


def _search_titles(fetcher: Fetcher, phrases: Sequence[str], *, with_authors: bool) -> Answer[Paper]:
    """The papers whose titles have every word of any one phrase. A query that fails is made again in a plainer form."""
    if not phrases:
        return found()
    union = sparql.titles_with_words(phrases)
    if len(phrases) > 1 and not sparql.fits_in_url(union):
        return _search_apart(fetcher, [phrases[::2], phrases[1::2]], with_authors=with_authors)
    rows = _try_select(fetcher, sparql.title_query(union, with_authors=with_authors))
    if with_authors and (rows is None or len(rows) >= MOST_ROWS):
        # Authors multiply the rows, so the same search may succeed without them.
        return _search_titles(fetcher, phrases, with_authors=False)
    if rows is None and len(phrases) > 1:
        # The endpoint does not promise to run a union of text searches.
        return _search_apart(fetcher, [[phrase] for phrase in phrases], with_authors=with_authors)
    return _answer_of(_required(rows))


def _search_apart(fetcher: Fetcher, groups: Iterable[Sequence[str]], *, with_authors: bool) -> Answer[Paper]:
    """Makes one search for each group of phrases, and merges their answers."""
    answers = [_search_titles(fetcher, group, with_authors=with_authors) for group in groups]
    papers = dict.fromkeys(paper for answer in answers for paper in answer.records)
    return Answer(tuple(papers), complete=all(answer.complete for answer in answers))


def _with_missing_authors(fetcher: Fetcher, answers: dict[str, Answer[Paper]]) -> dict[str, Answer[Paper]]:
    """The answers, with authors fetched for each subject's closest papers where the search brought none."""
    closest = [paper for subject, answer in answers.items() for paper in _closest(subject, answer.records)]
    authors = _fetch_authors(fetcher, {_iri_of(paper) for paper in closest if not paper.authors})

    def with_authors(paper: Paper) -> Paper:
        names = authors.get(_iri_of(paper))
        return replace(paper, people=tuple(map(Person.from_whole, names))) if names else paper

    return {
        subject: replace(answer, records=tuple(map(with_authors, answer.records)))
        for subject, answer in answers.items()
    }


def _closest(subject: str, papers: Iterable[Paper]) -> list[Paper]:
    """The papers likeliest to be meant: those whose titles start with the subject, then those nearest it in length."""

    def distance(paper: Paper) -> tuple[bool, int]:
        starts_with_subject = spelling_key(paper.title).startswith(spelling_key(subject))
        return not starts_with_subject, abs(len(paper.title) - len(subject))

    return sorted(papers, key=distance)[:CLOSEST_PAPERS]


def _iri_of(paper: Paper) -> str:
    """The address of a paper's record in DBLP, which is always its first link."""
    return paper.links[0]


def _fetch_authors(fetcher: Fetcher, iris: Iterable[str]) -> dict[str, list[str]]:
    wanted = sorted(iri for iri in iris if sparql.SAFE_IRI.match(iri))
    authors: dict[str, list[str]] = {}
    for start in range(0, len(wanted), PAPERS_AN_AUTHORS_QUERY):
        query = sparql.authors_query(wanted[start : start + PAPERS_AN_AUTHORS_QUERY])
        authors |= sparql.authors_of(_select(fetcher, query))
    return authors


ROUTES = (
    Route(asks.DBLP_TITLE, DBLP, size=40, answer=by_title),
    Route(asks.DBLP_NAME, DBLP, size=10, answer=by_name),
    Route(asks.DBLP_NEAR, DBLP, size=14, answer=by_near_title),
    Route(asks.DBLP_SIGNED, DBLP, size=14, answer=by_authors_at_venue),
    singly(asks.DBLP_HOLDS, DBLP, sample_of_venue),
    singly(asks.DBLP_PROGRAMME, DBLP, programme),
)
