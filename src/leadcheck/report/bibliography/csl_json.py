"""Verified works as CSL-JSON, which pandoc and Zotero read."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import Any

from leadcheck.biblio.identifiers.pubmed import pmid_of
from leadcheck.model import Person
from leadcheck.operations.export import Citable
from leadcheck.operations.particulars import WorkType
from leadcheck.report.bibliography.titles import plain_title

_ITEM_TYPES = {
    WorkType.PAPER: "paper-conference",
    WorkType.ARTICLE: "article-journal",
    WorkType.PREPRINT: "article",
    WorkType.SOFTWARE: "software",
    WorkType.BOOK: "book",
    WorkType.CHAPTER: "chapter",
    WorkType.THESIS: "thesis",
    WorkType.REPORT: "report",
}


def render(works: Sequence[Citable]) -> str:
    """A JSON array with an item for each work."""
    return json.dumps([_item(work) for work in works], indent=2) + "\n"


def _item(work: Citable) -> dict[str, Any]:
    record, own = work.record, work.particulars
    fields = {
        "id": work.key,
        "type": _ITEM_TYPES.get(own.type, "webpage"),
        "title": plain_title(record),
        "author": [_name(person) for person in record.people],
        "editor": [_name(person) for person in own.editors],
        "container-title": own.container,
        "collection-title": own.series,
        "genre": own.genre,
        "edition": own.edition,
        "volume": own.volume,
        "issue": own.number if own.type is WorkType.ARTICLE else "",
        "chapter-number": own.chapter,
        "page": own.pages,
        "publisher": own.publisher,
        "publisher-place": own.address,
        "issued": {"date-parts": [[record.year]]} if record.year else None,
        "DOI": record.doi,
        "PMID": pmid_of(record),
        "number": _number(work),
        "ISBN": own.isbn,
        "URL": record.url,
    }
    return {name: value for name, value in fields.items() if value}


def _number(work: Citable) -> str:
    """The number of a preprint or a report. That of an article is its issue."""
    if work.particulars.type is WorkType.PREPRINT and work.record.arxiv:
        return f"arXiv:{work.record.arxiv}"
    return "" if work.particulars.type is WorkType.ARTICLE else work.particulars.number


def _name(person: Person) -> dict[str, str]:
    """The given and family name, or the whole name where it has no parts or they are in doubt."""
    if person.is_split_in_doubt or not person.given:
        return {"literal": str(person)}
    return {"given": person.given, "family": person.family}
