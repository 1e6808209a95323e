"""Verified works as CSV."""

from __future__ import annotations

import csv
import io
from collections.abc import Sequence

from leadcheck.biblio.identifiers.pubmed import pmid_of
from leadcheck.operations.export import Citable
from leadcheck.report.bibliography.titles import plain_title
from leadcheck.text.display import inert

_COLUMNS = ("key", "name", "title", "authors", "venue", "year", "arxiv", "doi", "repo", "url", "basis", "pmid", "type")
_FORMULA_STARTS = ("=", "+", "-", "@")


def render(works: Sequence[Citable]) -> str:
    """A header, and a row for each work."""
    output = io.StringIO()
    writer = csv.DictWriter(output, _COLUMNS, lineterminator="\n")
    writer.writeheader()
    writer.writerows(map(_row, works))
    return output.getvalue()


def _row(work: Citable) -> dict[str, str]:
    record = work.record
    cells = {
        "key": work.key,
        "name": work.name,
        "title": plain_title(record),
        "authors": "; ".join(record.authors),
        "venue": record.venue,
        "year": str(record.year or ""),
        "arxiv": record.arxiv,
        "doi": record.doi,
        "repo": record.repo,
        "url": record.url,
        "basis": work.basis,
        "pmid": pmid_of(record),
        "type": work.particulars.type,
    }
    return {column: _cell(text) for column, text in cells.items()}


def _cell(text: str) -> str:
    """The text, after an apostrophe if a spreadsheet would otherwise run it as a formula."""
    text = inert(text)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text
