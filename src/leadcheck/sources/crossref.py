"""Crossref: DOIs in batches, and a search that nearly always finds something."""

from __future__ import annotations

import re
from collections.abc import Sequence
from html import unescape
from typing import Any
from urllib.parse import quote

from leadcheck.biblio.identifiers import canonical_url
from leadcheck.model import Kind, Locator, Paper, Person, Status, asks
from leadcheck.model.question import Answer, found
from leadcheck.model.reply import Reply
from leadcheck.sources.protocol import Fetcher, Request, Route, Service, json_of, singly
from leadcheck.text.normalise import collapse_spaces

WORKS = "https://api.crossref.org/works"
CROSSREF = Service("Crossref", 0.2, f"{WORKS}?rows=0")
_KINDS = {"proceedings-article": Kind.CONFERENCE, "paper-conference": Kind.CONFERENCE, "journal-article": Kind.JOURNAL,
          "article-journal": Kind.JOURNAL, "book-chapter": Kind.CONFERENCE, "book": Kind.BOOK, "monograph": Kind.BOOK,
          "posted-content": Kind.PREPRINT}  # fmt: skip


def _texts(value: Any) -> list[str]:
    items = [value] if isinstance(value, str) else value or []
    return [
        text for item in items if (text := collapse_spaces(unescape(re.sub(r"</?[\w:]+(?:\s[^>]*)?/?>", "", item))))
    ]


def _person(author: dict[str, Any]) -> Person:
    given, family = (collapse_spaces(author.get(part) or "") for part in ("given", "family"))
    group = collapse_spaces(author.get("name") or author.get("literal") or "")
    return Person(given, family) if family and not group else Person("", group or given)


def work_record(work: dict[str, Any], source: str = "Crossref") -> Paper:
    """Reads CSL as well, which has strings where Crossref has lists."""
    doi, titles, subtitles = work["DOI"].lower(), _texts(work.get("title")) or [""], _texts(work.get("subtitle"))
    event = work["event"] if isinstance(work.get("event"), dict) else {}
    # The last container is the book; one before it may be a series.
    places = [
        *reversed(_texts(work.get("container-title"))),
        *_texts([event.get("acronym", ""), event.get("name", "")]),
    ]
    dates = (work.get(name, {}).get("date-parts") for name in ("issued", "published-print", "published-online"))
    years = list(dict.fromkeys(int(parts[0][0]) for parts in dates if parts and parts[0] and parts[0][0]))
    notices = {notice.get("type") for notice in work.get("updated-by", ())}
    is_retracted = "retraction" in notices or re.match(r"RETRACTED(?: ARTICLE)?:", titles[0])
    people = map(_person, work.get("author", ()))
    title = re.sub(r"^RETRACTED(?: ARTICLE)?: ", "", titles[0])
    return Paper(
        url=canonical_url(Locator("doi", doi)),
        title=": ".join([title, *subtitles[:1]]),
        other_titles=(title,) if subtitles else (),
        source=source,
        kind=_KINDS.get(work.get("type", ""), Kind.OTHER),
        doi=doi,
        venue=places[0] if places else "",
        other_venues=(*places[1:], *_texts(work.get("short-container-title"))),
        year=years[0] if years else 0,
        years=tuple(years[1:]),
        people=tuple(person for person in people if person.family),
        status=Status.RETRACTED
        if is_retracted
        else Status.WITHDRAWN
        if notices & {"withdrawal", "removal"}
        else Status.NONE,
        abstract=" ".join(_texts(work.get("abstract", "").replace("><", "> <"))),
    )


def read_list(reply: Reply) -> list[Paper]:
    return [work_record(work) for work in json_of(reply)["message"]["items"]]


def read_work(reply: Reply) -> Paper | None:
    if reply.status == 404 and reply.body.startswith(b"Resource not found"):
        return None
    return work_record(json_of(reply)["message"])


def by_doi(fetcher: Fetcher, dois: Sequence[str]) -> dict[str, Answer[Paper]]:
    # A filter is split at commas, and refuses what is no DOI.
    batch = [doi for doi in dois if re.fullmatch(r"10\.\d{4,9}/[^,\s]+", doi)] if len(dois) > 1 else []
    records: dict[str, Paper | None] = {}
    if batch:
        request = Request(CROSSREF, WORKS, {"filter": ",".join(f"doi:{doi}" for doi in batch), "rows": len(batch)})
        records = {record.doi: record for record in fetcher.get(request, read_list)}
    for doi in (doi for doi in dois if doi not in batch):
        records[doi] = fetcher.get(Request(CROSSREF, f"{WORKS}/{quote(doi)}"), read_work)
    return {doi: found(records.get(doi)) for doi in dois}


def search(fetcher: Fetcher, text: str) -> Answer[Paper]:
    return found(*fetcher.get(Request(CROSSREF, WORKS, {"query.bibliographic": text, "rows": 10}), read_list))


ROUTES = (Route(asks.CROSSREF_DOI, CROSSREF, 50, by_doi), singly(asks.CROSSREF_SEARCH, CROSSREF, search))
