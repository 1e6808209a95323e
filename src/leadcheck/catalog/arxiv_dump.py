"""Reading arXiv's metadata snapshot, which has one JSON object a line."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import IO, Any

from leadcheck import limits
from leadcheck.biblio.identifiers.arxiv import arxiv_id
from leadcheck.biblio.preprints import preprint_record
from leadcheck.catalog.dump_format import RECORD_BYTES, DumpFormat, Tally
from leadcheck.catalog.index import Contents
from leadcheck.model import Paper, Person

# Matches "A. Writer and B. Editor"; does not match "Sandra Anders".
_BETWEEN_AUTHORS = re.compile(r",\s|\sand\s")
# Matches "Mon, 2 Apr 2007 19:18:42 GMT"; does not match "19:18:42".
_YEAR = re.compile(r"\b\d{4}\b")


def read_snapshot(stream: IO[bytes], tally: Tally) -> Iterator[Paper]:
    """Yields the snapshot's papers. A line that is no paper is counted in the tally and skipped."""
    lines = iter(lambda: stream.readline(RECORD_BYTES), b"")
    for number, line in enumerate(lines, 1):
        if len(line) == RECORD_BYTES:
            raise ValueError(f"line {number} is over the limit of {RECORD_BYTES // limits.MEGABYTE} MB")
        if not line.strip():
            continue
        try:
            entry = json.loads(line)
            paper = _paper_of(entry)
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            tally.skipped += 1
            tally.first_skipped = tally.first_skipped or number
            continue
        updated = str(entry.get("update_date") or "")
        tally.date = max(tally.date, updated[: len("YYYY-MM-DD")])
        yield paper


def _paper_of(entry: dict[str, Any]) -> Paper:
    versions = entry.get("versions") or []
    categories = entry.get("categories")
    return preprint_record(
        arxiv_id(entry["id"]),
        entry["title"],
        source="arXiv",
        people=_people_of(entry),
        years=[int(year[0]) for version in versions if (year := _YEAR.search(version["created"]))],
        version=len(versions),
        abstract=entry.get("abstract") or "",
        comment=entry.get("comments") or "",
        journal_ref=entry.get("journal-ref") or "",
        doi=entry.get("doi") or "",
        categories=categories.split() if isinstance(categories, str) else (),
    )


def _people_of(entry: dict[str, Any]) -> list[Person]:
    """The authors as arXiv parted them, each [family, given, suffix], or else from their names written whole."""
    if parsed := entry.get("authors_parsed"):
        return [Person(given="".join(parts[1:2]).strip(), family=parts[0].strip()) for parts in parsed]
    written = entry.get("authors") or ""
    names = _BETWEEN_AUTHORS.split(written) if isinstance(written, str) else written
    return [Person.from_whole(name) for name in names]


ARXIV_SNAPSHOT = DumpFormat(Contents.ARXIV, read_snapshot, fewest_records=2_500_000)
