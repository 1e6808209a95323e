"""DataCite: its own DOIs, and a second route to arXiv's records."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any
from urllib.parse import quote

from leadcheck.biblio.identifiers import canonical_url
from leadcheck.biblio.identifiers.doi import from_doi
from leadcheck.biblio.preprints import preprint_record
from leadcheck.model import Kind, Locator, Paper, Person, asks
from leadcheck.model.question import Answer, found
from leadcheck.model.reply import Reply
from leadcheck.sources.protocol import Fetcher, Request, Route, Service, json_of
from leadcheck.sources.searching import search_together
from leadcheck.text.normalise import collapse_spaces
from leadcheck.text.spelling import mentions, search_spellings

DOIS = "https://api.datacite.org/dois"
DATACITE = Service("DataCite", 0.6, f"{DOIS}?ids=10.0/none")
RESULTS_A_SEARCH = 400


def _record(attributes: dict[str, Any]) -> Paper:
    texts = {each.get("descriptionType"): each.get("description") or "" for each in attributes.get("descriptions", ())}
    title = ": ".join(t["title"] for t in attributes["titles"][:2] if t.get("titleType") in (None, "Subtitle"))
    people = [Person.from_inverted(person.get("name", "")) for person in attributes.get("creators", ())]
    year, locator = int(attributes.get("publicationYear") or 0), from_doi(attributes["doi"])
    if locator.scheme == "doi":
        kind = {"ConferencePaper": Kind.CONFERENCE, "JournalArticle": Kind.JOURNAL, "Book": Kind.BOOK}
        return Paper(
            url=canonical_url(Locator("doi", locator.value)),
            title=collapse_spaces(title),
            source="DataCite",
            kind=kind.get(attributes.get("types", {}).get("resourceTypeGeneral"), Kind.OTHER),
            doi=locator.value,
            venue=(attributes.get("container") or {}).get("title") or "",
            year=year,
            people=tuple(people),
            abstract=collapse_spaces(texts.get("Abstract", "")),
        )
    version = str(attributes.get("version") or "")
    return preprint_record(
        locator.value,
        title,
        source="DataCite",
        people=people,
        years=[int(day["date"][:4]) for day in attributes.get("dates", ()) if day.get("dateType") == "Submitted"],
        version=int(version) if version.isdecimal() else 0,
        abstract=texts.get("Abstract", ""),
        comment=texts.get("Other", ""),
    )


def read_list(reply: Reply) -> tuple[dict[str, Paper], bool]:
    page = json_of(reply)
    records = {each["id"].lower(): _record(each["attributes"]) for each in page["data"]}
    return records, page["meta"]["total"] <= len(records)


def read_one(reply: Reply) -> Paper | None:
    page = json_of(reply, 200, 404)
    return None if reply.status == 404 and page["errors"][0]["status"] == "404" else _record(page["data"]["attributes"])


def by_doi(fetcher: Fetcher, dois: Sequence[str]) -> dict[str, Answer[Paper]]:
    batch = [doi for doi in dois if "," not in doi] if len(dois) > 1 else []
    request = Request(DATACITE, DOIS, {"ids": ",".join(batch), "page[size]": len(batch)})
    records = fetcher.get(request, read_list)[0] if batch else {}
    return {
        doi: found(
            records.get(doi) if doi in batch else fetcher.get(Request(DATACITE, f"{DOIS}/{quote(doi)}"), read_one)
        )
        for doi in dois
    }


def by_name(fetcher: Fetcher, names: Sequence[str]) -> dict[str, Answer[Paper]]:
    def search(group: Sequence[str]) -> tuple[list[Paper], bool]:
        phrases = [spelling for name in group for spelling in search_spellings(name)]
        query = " OR ".join(f'titles.title:"{p}" OR descriptions.description:"{p}"' for p in phrases)
        request = Request(
            DATACITE, DOIS, {"query": query, "client-id": "arxiv.content", "page[size]": RESULTS_A_SEARCH}
        )
        records, complete = fetcher.get(request, read_list) if phrases else ({}, True)
        return [record for record in records.values() if record.arxiv], complete

    return search_together(names, search, lambda name, record: mentions(f"{record.title} {record.abstract}", name))


ROUTES = (Route(asks.DATACITE_DOI, DATACITE, 100, by_doi), Route(asks.DATACITE_NAME, DATACITE, 10, by_name))
