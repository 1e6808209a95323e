"""Reading the rows that DBLP's SPARQL endpoint sends. `dblp_sparql` names their columns."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from http import HTTPStatus

from leadcheck.biblio.publications import DBLP_RECORD, publication_record
from leadcheck.model import Paper
from leadcheck.model.reply import Reply
from leadcheck.sources.protocol import TooHeavy, json_of

Row = dict[str, str]  # by the name of the variable

_DIGITS_OF_YEAR = 4


@dataclass(frozen=True)
class Table:
    """What a query found."""

    papers: dict[int, tuple[Paper, ...]]  # by the place in the query of the selection that found them
    is_cut: bool  # the endpoint sent fewer rows than it found

    def papers_of(self, place: int) -> tuple[Paper, ...]:
        """The papers that the selection at this place found."""
        return self.papers.get(place, ())


def read_table(reply: Reply) -> Table | None:
    """Reads a query's rows, or None where the endpoint says that it could not run the query.

    The endpoint reports a query that timed out as an error with status 429, which raises TooHeavy.
    """
    is_json_error = reply.status != HTTPStatus.OK and reply.body.lstrip().startswith(b"{")
    if is_json_error and "exception" in json.loads(reply.body):
        if reply.status == HTTPStatus.TOO_MANY_REQUESTS:
            raise TooHeavy("DBLP did not answer in time")
        return None
    body = json_of(reply)
    bindings = body["results"]["bindings"]
    by_place: dict[int, list[Row]] = defaultdict(list)
    for binding in bindings:
        row = {name: cell["value"] for name, cell in binding.items()}
        by_place[int(row.get("k", 0))].append(row)
    rows_found = int(body.get("meta", {}).get("result-size-total", 0))
    return Table({place: _papers_in(rows) for place, rows in by_place.items()}, is_cut=rows_found > len(bindings))


def _papers_in(rows: Sequence[Row]) -> tuple[Paper, ...]:
    """One paper for each publication in the rows. The order in which the rows came makes no difference."""
    by_iri: dict[str, list[Row]] = defaultdict(list)
    for row in rows:
        by_iri[row["p"]].append(row)
    return tuple(_paper_of(by_iri[iri]) for iri in sorted(by_iri))


def _paper_of(rows: Sequence[Row]) -> Paper:
    """The paper that these rows tell of. There is one for each author, and more if a fact has several values."""
    names = {int(row["n"]): row["name"] for row in rows if "name" in row}
    facts = max(rows, key=lambda row: sorted(row.items()))
    return publication_record(
        facts["p"].removeprefix(DBLP_RECORD),
        facts["title"],
        venue=facts.get("venue", ""),
        years=[int(facts[name][:_DIGITS_OF_YEAR]) for name in ("held", "year") if name in facts],
        links=[facts[name] for name in ("doi", "page") if name in facts],
        authors=[names[place] for place in sorted(names)],
        issue=facts.get("issue", ""),
        volume=facts.get("volume", ""),
        pages=facts.get("pages", ""),
    )
