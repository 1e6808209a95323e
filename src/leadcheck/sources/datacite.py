"""DataCite: its own DOIs, and a second route to arXiv's records."""

from __future__ import annotations

from collections.abc import Sequence
from http import HTTPStatus
from typing import Any, NamedTuple
from urllib.parse import quote

from leadcheck.biblio.identifiers import canonical_url
from leadcheck.biblio.identifiers.doi import DOI, from_doi
from leadcheck.biblio.preprints import preprint_record
from leadcheck.model import Kind, Paper, Person, asks
from leadcheck.model.question import Answer, found
from leadcheck.model.reply import Reply
from leadcheck.sources.arxiv_queries import name_phrases
from leadcheck.sources.protocol import Fetcher, Query, Request, Route, Service, json_of
from leadcheck.sources.searching import search_together
from leadcheck.text.normalise import collapse_spaces
from leadcheck.text.spelling import mentions

DOIS = "https://api.datacite.org/dois"
DATACITE = Service("DataCite", spacing=0.6)
RESULTS_A_SEARCH = 400
_KINDS = {"ConferencePaper": Kind.CONFERENCE, "JournalArticle": Kind.JOURNAL, "Book": Kind.BOOK}


class Listing(NamedTuple):
    """One page of DataCite's results."""

    by_doi: dict[str, Paper]
    is_complete: bool


def _paper_of(attributes: dict[str, Any]) -> Paper:
    """The paper that a DOI's attributes describe. One of arXiv's own DOIs gives the preprint, as arXiv would."""
    locator = from_doi(attributes["doi"])
    title = _title_of(attributes)
    people = [_person_of(creator) for creator in attributes.get("creators", ())]
    texts = {each.get("descriptionType"): each.get("description") or "" for each in attributes.get("descriptions", ())}
    if locator.scheme == DOI.name:
        container = attributes.get("container") or {}
        return Paper(
            url=canonical_url(locator),
            title=collapse_spaces(title),
            source=DATACITE.name,
            kind=_KINDS.get(attributes.get("types", {}).get("resourceTypeGeneral"), Kind.OTHER),
            doi=locator.value,
            venue=container.get("title") or "",
            year=int(attributes.get("publicationYear") or 0),
            people=tuple(people),
            abstract=collapse_spaces(texts.get("Abstract", "")),
            volume=str(container.get("volume") or ""),
            pages="-".join(str(container[end]) for end in ("firstPage", "lastPage") if container.get(end)),
        )
    submitted = [each["date"] for each in attributes.get("dates", ()) if each.get("dateType") == "Submitted"]
    version = str(attributes.get("version") or "")
    return preprint_record(
        locator.value,
        title,
        source=DATACITE.name,
        people=people,
        years=[int(date[:4]) for date in submitted],
        version=int(version) if version.isdecimal() else 0,
        abstract=texts.get("Abstract", ""),
        comment=texts.get("Other", ""),
    )


def _title_of(attributes: dict[str, Any]) -> str:
    """The main title and its subtitle. Translated and alternative titles are left out."""
    first_two = attributes["titles"][:2]
    return ": ".join(each["title"] for each in first_two if each.get("titleType") in (None, "Subtitle"))


def _person_of(creator: dict[str, Any]) -> Person:
    """A creator's name. The separate given and family names say where it parts, if together they spell it."""
    named = Person.from_inverted(creator.get("name", ""))
    parted = Person(collapse_spaces(creator.get("givenName") or ""), collapse_spaces(creator.get("familyName") or ""))
    is_parted = bool(parted.given and parted.family)
    return parted if is_parted and str(parted) == str(named) else named


def read_list(reply: Reply) -> Listing:
    """Reads the works that a list of DOIs or a search gave."""
    page = json_of(reply)
    papers = {each["id"].lower(): _paper_of(each["attributes"]) for each in page["data"]}
    return Listing(papers, is_complete=page["meta"]["total"] <= len(papers))


def read_one(reply: Reply) -> Paper | None:
    """Reads one work, or None where DataCite says that it has no such DOI."""
    page = json_of(reply, HTTPStatus.OK, HTTPStatus.NOT_FOUND)
    if reply.status == HTTPStatus.NOT_FOUND and page["errors"][0]["status"] == "404":
        return None
    return _paper_of(page["data"]["attributes"])


def by_doi(fetcher: Fetcher, dois: Sequence[str]) -> dict[str, Answer[Paper]]:
    """Looks up DOIs in one request. A lone DOI, or one with a comma in it, gets a request of its own."""
    together = [doi for doi in dois if "," not in doi] if len(dois) > 1 else []
    papers: dict[str, Paper | None] = {}
    if together:
        query: Query = {"ids": ",".join(together), "page[size]": len(together)}
        papers |= fetcher.get(Request(DATACITE, DOIS, query), read_list).by_doi
    for doi in dois:
        if doi not in together:
            papers[doi] = fetcher.get(Request(DATACITE, f"{DOIS}/{quote(doi)}"), read_one)
    return {doi: found(papers.get(doi)) for doi in dois}


def by_name(fetcher: Fetcher, names: Sequence[str]) -> dict[str, Answer[Paper]]:
    """Searches the titles and abstracts of arXiv's papers for names."""

    def search(group: Sequence[str]) -> Answer[Paper]:
        spellings = name_phrases(group)
        if not spellings:
            return found()
        terms = " OR ".join(f'titles.title:"{each}" OR descriptions.description:"{each}"' for each in spellings)
        query: Query = {"query": terms, "client-id": "arxiv.content", "page[size]": RESULTS_A_SEARCH}
        listing = fetcher.get(Request(DATACITE, DOIS, query), read_list)
        return Answer(tuple(paper for paper in listing.by_doi.values() if paper.arxiv), complete=listing.is_complete)

    def uses_name(name: str, paper: Paper) -> bool:
        return mentions(f"{paper.title} {paper.abstract}", name)

    return search_together(names, search, concerns=uses_name)


ROUTES = (
    Route(asks.DATACITE_DOI, DATACITE, size=100, answer=by_doi),
    Route(asks.DATACITE_NAME, DATACITE, size=10, answer=by_name),
)
