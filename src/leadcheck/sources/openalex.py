"""OpenAlex, an optional index: it may locate a work, and never overrules its publisher."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from leadcheck.biblio.identifiers import canonical_url, from_url, names_paper
from leadcheck.model import Kind, Paper, Person, Role, Status, asks
from leadcheck.model.question import Answer, found
from leadcheck.model.reply import Reply
from leadcheck.sources.protocol import Fetcher, Request, Route, Service, json_of, singly
from leadcheck.text.normalise import collapse_spaces, words

WORKS = "https://api.openalex.org/works"
OPENALEX = Service("OpenAlex", 0.1, f"{WORKS}?filter=doi:10.0/none", ("OPENALEX_API_KEY", "?api_key", ""))
_FIELDS = "doi,title,publication_year,type,is_retracted,primary_location,authorships"


def work_record(work: dict[str, Any]) -> Paper:
    place = work.get("primary_location") or {}
    locator = from_url(work.get("doi") or place.get("landing_page_url") or "")
    located: dict[str, Any] = {locator.scheme: locator.value} if locator and names_paper(locator) else {}
    is_preprint = work.get("type") == "preprint" or "arxiv" in located
    return Paper(
        url=canonical_url(locator) if locator else "",
        title=collapse_spaces(work["title"] or ""),
        source=OPENALEX.name,
        role=Role.AGGREGATOR,
        kind=Kind.PREPRINT if is_preprint else Kind.BOOK if work.get("type") == "book" else Kind.JOURNAL,
        venue="" if is_preprint else (place.get("source") or {}).get("display_name") or "",
        year=work.get("publication_year") or 0,
        people=tuple(
            Person.from_whole(each["author"].get("display_name") or "") for each in work.get("authorships", ())
        ),
        status=Status.RETRACTED if work.get("is_retracted") else Status.NONE,
        **located,
    )


def read_list(reply: Reply) -> list[Paper]:
    return [record for record in map(work_record, json_of(reply)["results"]) if record.url]


def _filtered(fetcher: Fetcher, condition: str, rows: int) -> list[Paper]:
    return fetcher.get(Request(OPENALEX, WORKS, {"filter": condition, "per_page": rows, "select": _FIELDS}), read_list)


def by_doi(fetcher: Fetcher, dois: Sequence[str]) -> dict[str, Answer[Paper]]:
    askable = "|".join(doi for doi in dois if not {",", "|"} & set(doi))
    records = {record.doi: record for record in (_filtered(fetcher, f"doi:{askable}", 100) if askable else ())}
    return {doi: found(records.get(doi)) for doi in dois}


def by_title(fetcher: Fetcher, title: str) -> Answer[Paper]:
    return found(*_filtered(fetcher, f"title.search:{' '.join(words(title))}", 10))


ROUTES = (Route(asks.OPENALEX_DOI, OPENALEX, 50, by_doi), singly(asks.OPENALEX_TITLE, OPENALEX, by_title))
