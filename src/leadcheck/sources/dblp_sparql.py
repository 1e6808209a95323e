"""The text of the SPARQL queries that DBLP is sent, and the reading of their rows.

In every query `?p` is a publication. A signature is DBLP's word for one author's place (`?n`) and name (`?name`) on it.
"""

from __future__ import annotations

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from http import HTTPStatus
from urllib.parse import quote_plus

from leadcheck.biblio.publications import DBLP_RECORD, publication_record
from leadcheck.model import Paper
from leadcheck.model.reply import Reply
from leadcheck.model.subjects import AuthorsAtVenue, VenueYear
from leadcheck.sources.protocol import json_of

Row = dict[str, str]  # by the name of the variable

MOST_ROWS = 5000
PREFIXES = (
    "PREFIX d: <https://dblp.org/rdf/schema#> PREFIX ql: <http://qlever.cs.uni-freiburg.de/builtin-functions/> "
    "PREFIX xsd: <http://www.w3.org/2001/XMLSchema#> "
)
_MOST_PROGRAMME_ROWS = 4 * MOST_ROWS
_SAMPLE_ROWS = 3
_LONGEST_UNION = 7200  # characters once escaped; servers refuse a URL of over 8,190
_COLUMNS = "?p ?title ?year ?held ?venue ?doi ?page"
_FACTS = (
    "OPTIONAL{?p d:yearOfPublication ?year} OPTIONAL{?p d:yearOfEvent ?held} OPTIONAL{?p d:publishedIn ?venue} "
    "OPTIONAL{?p d:doi ?doi} OPTIONAL{?p d:primaryDocumentPage ?page}"
)
_SIGNATURES = "?p d:hasSignature ?s. ?s d:signatureOrdinal ?n. ?s d:signatureDblpName ?name"
# DBLP numbers people who share a name. Matches "Ada Example 0002"; does not match "Ada Example".
_NAMESAKE_NUMBER = re.compile(r" \d{4}$")
# What can be written between angle brackets. Matches "https://dblp.org/rec/conf/x/A24"; does not match "a> b".
SAFE_IRI = re.compile(r"\A[\w:/.-]+\Z")


def fits_in_url(union: str) -> bool:
    """Whether a query that is built around this union is short enough to be sent."""
    return len(quote_plus(union)) <= _LONGEST_UNION


def titles_with_words(phrases: Iterable[str]) -> str:
    """The union that selects publications whose titles have every word of any one phrase."""
    return "UNION".join(
        f'{{?p d:title ?title.?x ql:contains-entity ?title.?x ql:contains-word "{phrase}"}}' for phrase in phrases
    )


def papers_by_authors(subjects: Iterable[AuthorsAtVenue]) -> str:
    """The union that selects the publications of each venue's year by any of its authors."""
    return "UNION".join(map(_by_authors, subjects))


def _by_authors(subject: AuthorsAtVenue) -> str:
    # A name may end in a namesake's number, so only its start is compared.
    is_any = "||".join(f"STRSTARTS(?w,{json.dumps(author, ensure_ascii=False)})" for author in subject.authors)
    return f"{{{_at_venue(subject.venue)}.?p d:hasSignature ?a.?a d:signatureDblpName ?w FILTER({is_any})}}"


def _at_venue(venue: VenueYear) -> str:
    # A conference's proceedings may be published in the year after it was held.
    dated = "d:yearOfEvent" if venue.stream.startswith("conf/") else "d:yearOfPublication"
    in_stream = f"?p d:publishedInStream <https://dblp.org/streams/{venue.stream}>"
    return f'{in_stream}. ?p {dated} "{venue.year}"^^xsd:gYear. ?p d:title ?title'


def title_query(union: str, *, with_authors: bool) -> str:
    """The query for the publications that `titles_with_words` selects. With authors, it gives a row for each."""
    if with_authors:
        columns, facts = f"{_COLUMNS} ?n ?name", f"{_FACTS} OPTIONAL{{{_SIGNATURES}}}"
    else:
        columns, facts = _COLUMNS, _FACTS
    return f"SELECT DISTINCT {columns} WHERE {{{union} {facts}}} LIMIT {MOST_ROWS}"


def authored_query(union: str) -> str:
    """The query for the publications that `papers_by_authors` selects, with all their authors."""
    return f"SELECT DISTINCT {_COLUMNS} ?n ?name WHERE {{{union} {_SIGNATURES} {_FACTS}}} LIMIT {MOST_ROWS}"


def authors_query(iris: Iterable[str]) -> str:
    """The query for the authors of some publications."""
    values = " ".join(f"<{iri}>" for iri in iris)
    return f"SELECT ?p ?n ?name WHERE {{VALUES ?p {{{values}}} {_SIGNATURES}}}"


def sample_query(venue: VenueYear) -> str:
    """The query for the titles of a few publications of a venue's year."""
    return f"SELECT ?p ?title WHERE {{{_at_venue(venue)}}} LIMIT {_SAMPLE_ROWS}"


def programme_query(venue: VenueYear) -> str:
    """The query for every publication of a venue's year, without authors."""
    return f"SELECT * WHERE {{{_at_venue(venue)}. {_FACTS}}} LIMIT {_MOST_PROGRAMME_ROWS}"


def read_rows(reply: Reply) -> list[Row] | None:
    """Reads a query's rows, or None where the endpoint says that it could not run the query."""
    is_json_error = reply.status != HTTPStatus.OK and reply.body.lstrip().startswith(b"{")
    if is_json_error and "exception" in json.loads(reply.body):
        return None
    return [{name: cell["value"] for name, cell in row.items()} for row in json_of(reply)["results"]["bindings"]]


def authors_of(rows: Sequence[Row]) -> dict[str, list[str]]:
    """The authors' names in their order, by the publication's IRI."""
    by_place: dict[str, dict[int, str]] = defaultdict(dict)
    for row in rows:
        if "name" in row:
            by_place[row["p"]][int(row["n"])] = _NAMESAKE_NUMBER.sub("", row["name"])
    return {iri: [names[place] for place in sorted(names)] for iri, names in by_place.items()}


def papers_of(rows: Sequence[Row]) -> tuple[Paper, ...]:
    """One paper for each publication in the rows. The order in which the rows came makes no difference."""
    authors = authors_of(rows)
    one_row_each = {row["p"]: row for row in sorted(rows, key=lambda row: sorted(row.items()))}
    return tuple(_paper_of(one_row_each[iri], authors.get(iri, ())) for iri in sorted(one_row_each))


def _paper_of(row: Row, authors: Sequence[str]) -> Paper:
    return publication_record(
        row["p"].removeprefix(DBLP_RECORD),
        row["title"],
        venue=row.get("venue", ""),
        years=[int(row[name][:4]) for name in ("held", "year") if name in row],
        links=[row[name] for name in ("doi", "page") if name in row],
        authors=authors,
    )
