"""Europe PMC: biomedical papers by title, and a second route to PMIDs and PMCIDs."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from leadcheck.biblio.identifiers.pubmed import PMC_PREFIX, ids_of
from leadcheck.model import Paper, Person, asks
from leadcheck.model.question import Answer, found
from leadcheck.model.reply import Reply
from leadcheck.sources import medline
from leadcheck.sources.protocol import BadReply, Fetcher, Query, Request, Route, Service, Unreachable, json_of
from leadcheck.sources.searching import search_together
from leadcheck.text.normalise import words
from leadcheck.text.spelling import search_words, shares_words

SEARCH = "https://www.ebi.ac.uk/europepmc/webservices/rest/search"
EUROPE_PMC = Service("Europe PMC", spacing=0.2)
RESULTS_A_SEARCH = 100
WORDS_A_TITLE = 6  # a title is searched for by this many of its longest words


def read_results(reply: Reply) -> Answer[Paper]:
    """Reads a search's results, in their full or their brief form, and whether they are all that it found."""
    content = json_of(reply)
    results, count = content["resultList"]["result"], content["hitCount"]
    if count and not results:
        raise BadReply("a count of results, and none of them")
    return Answer(tuple(map(_paper_of, results)), complete=len(results) >= count)


def _paper_of(result: dict[str, Any]) -> Paper:
    own_page = f"https://europepmc.org/article/{result['source']}/{result['id']}"
    url, *links = medline.addresses(result.get("pmid", ""), result.get("pmcid", "")) or [own_page]
    issue = result.get("journalInfo", {})
    journal = issue.get("journal", {})
    venues = medline.journal_names(
        journal.get("title", ""), journal.get("medlineAbbreviation", ""), result.get("journalTitle", "")
    )
    dates = (result.get(name, "") for name in ("pubYear", "firstPublicationDate", "electronicPublicationDate"))
    years = medline.years_in(*dates)
    types = result.get("pubTypeList", {}).get("pubType") or result.get("pubType", "").split("; ")
    return Paper(
        url=url,
        title=medline.title_of(result.get("title", "")),
        source=EUROPE_PMC.name,
        kind=medline.kind_of(types, is_in_journal=bool(venues)),
        doi=result.get("doi", "").lower(),
        venue=venues[0] if venues else result.get("bookOrReportDetails", {}).get("publisher", ""),
        other_venues=tuple(venues[1:]),
        year=years[0] if years else 0,
        years=tuple(years[1:]),
        people=tuple(person for person in _people_of(result) if person.family),
        status=medline.status_of(types),
        abstract=medline.plain_text(result.get("abstractText", "")),
        links=tuple(links),
        volume=issue.get("volume") or result.get("journalVolume", ""),
        pages=result.get("pageInfo", ""),
    )


def _people_of(result: dict[str, Any]) -> list[Person]:
    if authors := result.get("authorList", {}).get("author"):
        return [_person_of(author) for author in authors]
    return [medline.person_of(name) for name in result.get("authorString", "").removesuffix(".").split(", ")]


def _person_of(author: dict[str, Any]) -> Person:
    if "firstName" in author and "lastName" in author:
        return Person(author["firstName"], author["lastName"])
    if "collectiveName" in author:
        return Person("", author["collectiveName"])
    return medline.person_of(author.get("fullName", ""))


def _search(fetcher: Fetcher, clauses: Sequence[str]) -> Answer[Paper]:
    """The papers that satisfy any of the clauses."""
    any_clause = " OR ".join(f"({clause})" for clause in clauses)
    query: Query = {"query": any_clause, "format": "json", "resultType": "core", "pageSize": RESULTS_A_SEARCH}
    return fetcher.get(Request(EUROPE_PMC, SEARCH, query), read_results)


def by_identifier(fetcher: Fetcher, identifiers: Sequence[str]) -> dict[str, Answer[Paper]]:
    """Looks up PMIDs and PMCIDs in one request."""
    clauses = [f"PMCID:{each}" if each.startswith(PMC_PREFIX) else f"EXT_ID:{each} AND SRC:MED" for each in identifiers]
    hits = _search(fetcher, clauses).records
    papers = {locator.value: paper for paper in hits for locator in ids_of(paper.to_record())}
    return {identifier: found(papers.get(identifier)) for identifier in identifiers}


def by_title(fetcher: Fetcher, titles: Sequence[str]) -> dict[str, Answer[Paper]]:
    """Searches for titles by their longest words. One whose words are too common is searched for again as a phrase."""

    def search(group: Sequence[str]) -> Answer[Paper]:
        return _search(fetcher, [_with_longest_words(title) for title in group])

    searchable = [title for title in titles if search_words(title)]
    answers: dict[str, Answer[Paper]] = dict.fromkeys(titles, Answer(complete=False))
    if searchable:
        answers |= search_together(searchable, search, concerns=lambda title, paper: shares_words(title, paper.title))
    for title in searchable:
        if not (answers[title].complete or answers[title].problem):
            answers[title] = _search_phrase(fetcher, title)
    return answers


def _with_longest_words(title: str) -> str:
    longest = sorted(search_words(title), key=len, reverse=True)[:WORDS_A_TITLE]
    return " AND ".join(f'TITLE:"{word}"' for word in longest)


def _search_phrase(fetcher: Fetcher, title: str) -> Answer[Paper]:
    try:
        return _search(fetcher, [f'TITLE:"{" ".join(words(title))}"'])
    except Unreachable as failure:
        return failure.answer


ROUTES = (
    Route(asks.EUROPEPMC_ID, EUROPE_PMC, size=25, answer=by_identifier),
    Route(asks.EUROPEPMC_TITLE, EUROPE_PMC, size=8, answer=by_title),
)
