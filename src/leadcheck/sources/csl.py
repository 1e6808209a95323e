"""Reading a work from CSL JSON, which doi.org serves, and from Crossref's JSON, which has lists for its strings."""

from __future__ import annotations

import re
from html import unescape
from typing import Any

from leadcheck.biblio import journals
from leadcheck.biblio.identifiers import canonical_url
from leadcheck.model import Kind, Locator, Paper, Person, Status
from leadcheck.text.normalise import collapse_spaces

# Every field that `paper_of` reads. Crossref is asked for these alone.
FIELDS = (
    "DOI,type,title,subtitle,author,abstract,container-title,short-container-title,event,volume,issue,page,"
    "issued,published-print,published-online,updated-by"
)

_KINDS = {
    "proceedings-article": Kind.CONFERENCE,
    "paper-conference": Kind.CONFERENCE,
    "book-chapter": Kind.CONFERENCE,  # some publishers print proceedings as books
    "journal-article": Kind.JOURNAL,
    "article-journal": Kind.JOURNAL,
    "book": Kind.BOOK,
    "monograph": Kind.BOOK,
    "posted-content": Kind.PREPRINT,
}
# An HTML or JATS tag. Matches "<jats:p>"; does not match "a < b > c".
_TAG = re.compile(r"</?[\w:]+(?:\s[^>]*)?/?>")
# How publishers mark a title. Matches "RETRACTED ARTICLE: A Study"; does not match "Retracted Papers: A Study".
_RETRACTED_MARK = re.compile(r"^RETRACTED(?: ARTICLE)?:")
# The mark is cut off where a space follows. Matches "RETRACTED: A Study"; does not match "RETRACTED:".
_RETRACTED_PREFIX = re.compile(f"{_RETRACTED_MARK.pattern} ")


def paper_of(work: dict[str, Any], source: str) -> Paper:
    """The paper that a work's JSON describes. Its subtitle, if it has one, is joined to its title."""
    doi = work["DOI"].lower()
    written_title = next(iter(_plain_texts(work.get("title"))), "")
    title = _RETRACTED_PREFIX.sub("", written_title)
    subtitles = _plain_texts(work.get("subtitle"))
    venues = _venues(work)
    venue = venues[0] if venues else ""
    issue_as_venue = journals.issue_as_venue(venue, str(work.get("issue") or ""))
    years = _years(work)
    people = map(_person_of, work.get("author", ()))
    spaced_abstract = work.get("abstract", "").replace("><", "> <")  # so that paragraphs stay apart without their tags
    return Paper(
        url=canonical_url(Locator("doi", doi)),
        title=": ".join([title, *subtitles[:1]]),
        other_titles=(title,) if subtitles else (),
        source=source,
        kind=_KINDS.get(work.get("type", ""), Kind.OTHER),
        doi=doi,
        venue=venue,
        other_venues=(*venues[1:], *_plain_texts(work.get("short-container-title")), *issue_as_venue),
        year=years[0] if years else 0,
        years=tuple(years[1:]),
        people=tuple(person for person in people if person.family),
        status=_status(work, written_title),
        abstract=" ".join(_plain_texts(spaced_abstract)),
        volume=str(work.get("volume") or ""),
        pages=str(work.get("page") or ""),
    )


def _plain_texts(value: str | list[str] | None) -> list[str]:
    """The texts of a field that holds one or several, without markup and without the empty ones."""
    written = [value] if isinstance(value, str) else value
    texts = (collapse_spaces(unescape(_TAG.sub("", each))) for each in written or ())
    return [text for text in texts if text]


def _person_of(author: dict[str, Any]) -> Person:
    """An author, parted into given and family name as the publisher parted it."""
    given = collapse_spaces(author.get("given") or "")
    family = collapse_spaces(author.get("family") or "")
    group = collapse_spaces(author.get("name") or author.get("literal") or "")
    if group:
        return Person("", group)
    if family:
        return Person(given, family)
    return Person("", given)


def _venues(work: dict[str, Any]) -> list[str]:
    """The names of where a work appeared, the best first. The last container is the book; one before it is a series."""
    containers = _plain_texts(work.get("container-title"))
    event = work["event"] if isinstance(work.get("event"), dict) else {}
    return [*reversed(containers), *_plain_texts([event.get("acronym", ""), event.get("name", "")])]


def _years(work: dict[str, Any]) -> list[int]:
    """The distinct years in which a work was issued, printed and put online, in that order."""
    years = []
    for name in ("issued", "published-print", "published-online"):
        dates = work.get(name, {}).get("date-parts")  # [[year, month, day]], of which any part may be missing
        first_date = dates[0] if dates else None
        if first_date and first_date[0]:
            years.append(int(first_date[0]))
    return list(dict.fromkeys(years))


def _status(work: dict[str, Any], written_title: str) -> Status:
    notices = {notice.get("type") for notice in work.get("updated-by", ())}
    if "retraction" in notices or _RETRACTED_MARK.match(written_title):
        return Status.RETRACTED
    if notices & {"withdrawal", "removal"}:
        return Status.WITHDRAWN
    return Status.NONE
