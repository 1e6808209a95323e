"""Verified works as CSL-JSON, which pandoc and Zotero read."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import Any

from leadcheck.biblio.identifiers.pubmed import pmid_of
from leadcheck.model import Kind, Person
from leadcheck.operations.export import Citable
from leadcheck.report.bibliography.titles import plain_title

_ITEM_TYPES = {
    Kind.CONFERENCE: "paper-conference",
    Kind.JOURNAL: "article-journal",
    Kind.PREPRINT: "article",
    Kind.REPO: "software",
    Kind.BOOK: "book",
}


def render(works: Sequence[Citable]) -> str:
    """A JSON array with an item for each work."""
    return json.dumps([_item(work) for work in works], indent=2) + "\n"


def _item(work: Citable) -> dict[str, Any]:
    record = work.record
    fields = {
        "id": work.key,
        "type": _ITEM_TYPES.get(record.kind, "webpage"),
        "title": plain_title(record),
        "author": [_name(person) for person in record.people],
        "container-title": record.venue,
        "issued": {"date-parts": [[record.year]]} if record.year else None,
        "DOI": record.doi,
        "PMID": pmid_of(record),
        "number": f"arXiv:{record.arxiv}" if record.arxiv and record.kind == Kind.PREPRINT else "",
        "URL": record.url,
    }
    return {name: value for name, value in fields.items() if value}


def _name(person: Person) -> dict[str, str]:
    """The given and family name, or the whole name where it has no parts or they are in doubt."""
    if person.is_split_in_doubt or not person.given:
        return {"literal": str(person)}
    return {"given": person.given, "family": person.family}
