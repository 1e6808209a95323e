"""Open Library, a catalogue of books. Anyone may edit it and it is incomplete, so its silence proves nothing."""

from __future__ import annotations

import re
from collections.abc import Sequence
from http import HTTPStatus
from typing import Any

from leadcheck.model import Kind, Paper, Person, Role, asks
from leadcheck.model.question import Answer, found
from leadcheck.model.reply import Reply
from leadcheck.model.subjects import TitleByAuthor
from leadcheck.sources.protocol import BadReply, Fetcher, Query, Request, Route, Service, json_of, singly
from leadcheck.text.normalise import collapse_spaces

SITE = "https://openlibrary.org"
OPEN_LIBRARY = Service("Open Library", spacing=1.0)
ISBNS_A_REQUEST = 20
WORKS_A_SEARCH = 20

_SEARCH_FIELDS = "key,title,subtitle,author_name,first_publish_year,publish_year,publisher"
_KEY_PREFIX = "ISBN:"
# The year in a date that is free text. Matches "March 3, 2004" and "c2004"; does not match "20041".
_YEAR = re.compile(r"(?<!\d)(?:1[5-9]|20)\d\d(?!\d)")
# What parts the people on a title page. Matches "Jane Doe and Ann Roe" and "by Jane Doe"; does not match "Jane Doe".
_BETWEEN_PEOPLE = re.compile(r"^(?:edited )?by |, (?:and )?| and | & ")


def _book_of(entry: dict[str, Any], authors: Sequence[str], years: Sequence[int], publishers: Sequence[str]) -> Paper:
    """The book that an edition or a work describes. The first of `years` is its own."""
    title, subtitle = collapse_spaces(entry["title"]), collapse_spaces(entry.get("subtitle") or "")
    return Paper(
        url=SITE + entry["key"] if "key" in entry else entry["url"],
        title=f"{title}: {subtitle}" if subtitle else title,
        source=OPEN_LIBRARY.name,
        kind=Kind.BOOK,
        role=Role.INDEX,
        venue=publishers[0] if len(publishers) == 1 else "",
        other_venues=tuple(publishers),
        year=next(iter(years), 0),
        years=tuple(sorted(set(years[1:]))),
        people=tuple(map(Person.from_whole, dict.fromkeys(authors))),
    )


def _years_of(edition: dict[str, Any]) -> list[int]:
    return [int(year) for year in _YEAR.findall(edition.get("publish_date") or "")]


def read_editions(reply: Reply) -> dict[str, Paper]:
    """Reads the editions of a batch, by ISBN. Those that Open Library lacks are left out."""
    books = {}
    for key, edition in json_of(reply).items():
        if not key.startswith(_KEY_PREFIX):
            raise BadReply("no list of editions")
        authors = [author["name"] for author in edition.get("authors", ())]
        publishers = [publisher["name"] for publisher in edition.get("publishers", ())]
        books[key.removeprefix(_KEY_PREFIX)] = _book_of(edition, authors, _years_of(edition), publishers)
    return books


def read_edition(reply: Reply) -> Answer[Paper]:
    """Reads an edition's own record. It has only keys for its authors, so their names come from its title page."""
    if reply.status == HTTPStatus.NOT_FOUND:
        return found()
    edition = json_of(reply)
    credit = (edition.get("by_statement") or "").partition(";")[0].strip(" .")
    authors = [name for name in _BETWEEN_PEOPLE.split(credit) if name]
    return found(_book_of(edition, authors, _years_of(edition), edition.get("publishers", ())))


def read_search(reply: Reply) -> Answer[Paper]:
    """Reads the works that a search gave. Each has the year of its first edition, and then those of all."""
    books = []
    for work in json_of(reply)["docs"]:
        years = [work.get("first_publish_year") or 0, *work.get("publish_year", ())]
        books.append(_book_of(work, work.get("author_name", ()), years, work.get("publisher", ())))
    return Answer(tuple(books), complete=len(books) < WORKS_A_SEARCH)


def by_isbn(fetcher: Fetcher, isbns: Sequence[str]) -> dict[str, Answer[Paper]]:
    """Looks up many ISBNs in one request."""
    query: Query = {"bibkeys": ",".join(_KEY_PREFIX + isbn for isbn in isbns), "format": "json", "jscmd": "data"}
    books = fetcher.get(Request(OPEN_LIBRARY, f"{SITE}/api/books", query), read_editions)
    return {isbn: found(books.get(isbn)) for isbn in isbns}


def edition(fetcher: Fetcher, isbn: str) -> Answer[Paper]:
    """Fetches the own record of the edition that has an ISBN."""
    return fetcher.get(Request(OPEN_LIBRARY, f"{SITE}/isbn/{isbn}.json"), read_edition)


def by_title(fetcher: Fetcher, book: TitleByAuthor) -> Answer[Paper]:
    """Searches for the works that have a title's words, by an author if the subject names one."""
    query: Query = {"title": book.title, "fields": _SEARCH_FIELDS, "limit": WORKS_A_SEARCH}
    if book.author:
        query["author"] = book.author
    return fetcher.get(Request(OPEN_LIBRARY, f"{SITE}/search.json", query), read_search)


ROUTES = (
    Route(asks.BOOK_ISBN, OPEN_LIBRARY, size=ISBNS_A_REQUEST, answer=by_isbn),
    singly(asks.BOOK_EDITION, OPEN_LIBRARY, edition),
    singly(asks.BOOK_TITLE, OPEN_LIBRARY, by_title),
)
