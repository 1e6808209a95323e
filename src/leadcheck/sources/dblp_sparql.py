"""The text of the SPARQL queries that DBLP is sent.

In every query `?p` is a publication, and `?k` is the place in the query of the selection that found it. A signature is
DBLP's word for one author's place (`?n`) and name (`?name`) on a publication.
"""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from leadcheck.model.subjects import AuthorsAtVenue, VenueYear, Years
from leadcheck.text.normalise import WORD

# Of the titles that have all the words searched for, the shortest are the closest.
SHORTEST_FIRST = "STRLEN(?title)"

_PREFIXES = (
    "PREFIX d: <https://dblp.org/rdf/schema#> PREFIX ql: <http://qlever.cs.uni-freiburg.de/builtin-functions/> "
    "PREFIX xsd: <http://www.w3.org/2001/XMLSchema#>"
)
# The predicate that fills each column, where a publication has it.
_FACTS = {
    "year": "yearOfPublication",
    "held": "yearOfEvent",
    "venue": "publishedIn",
    "volume": "publishedInJournalVolume",
    "issue": "publishedInJournalVolumeIssue",
    "pages": "pagination",
    "doi": "doi",
    "page": "primaryDocumentPage",
}
_COLUMNS = " ".join(f"?{column}" for column in ("p", "title", *_FACTS))
_JOIN_FACTS = " ".join(f"OPTIONAL{{?p d:{predicate} ?{column}}}" for column, predicate in _FACTS.items())
_JOIN_AUTHORS = "OPTIONAL{?p d:hasSignature ?s. ?s d:signatureOrdinal ?n. ?s d:signatureDblpName ?name}"


@dataclass(frozen=True)
class Selection:
    """The publications that one question is about: those that fit any of some patterns, up to a limit."""

    patterns: tuple[str, ...]  # each binds ?p and ?title
    limit: int
    order: str = ""  # says which are kept if there are more than the limit
    with_authors: bool = True
    is_search: bool = False  # its patterns use the text index
    is_sample: bool = False  # a few are all that is wanted, so reaching the limit cuts nothing off


def titles_with_words(phrases: Iterable[str]) -> tuple[str, ...]:
    """For each phrase that is not empty, the pattern of the publications whose titles have all its words."""
    return tuple(
        f"?p d:title ?title. ?x ql:contains-entity ?title. ?x ql:contains-word {_literal(phrase)}"
        for phrase in dict.fromkeys(phrases)
        if phrase
    )


def headed_first(name: str) -> str:
    """The order that puts first the titles which start as the name does."""
    first_word = "".join(WORD.findall(name.lower())[:1])
    return f"DESC(STRSTARTS(LCASE(?title),{_literal(first_word)})) {SHORTEST_FIRST}"


def most_words_first(words: Iterable[str]) -> str:
    """The order that puts first the titles which have most of some words."""
    count = "+".join(f"IF(CONTAINS(LCASE(?title),{_literal(word)}),1,0)" for word in words)
    return f"DESC({count}) {SHORTEST_FIRST}"


def in_years(pattern: str, years: Years) -> str:
    """A pattern, narrowed to the publications of some years."""
    if not years:
        return pattern
    first, last = years.closed
    return f'{pattern}. ?p d:yearOfPublication ?y FILTER(?y >= "{first}"^^xsd:gYear && ?y <= "{last}"^^xsd:gYear)'


def at_venue(venue: VenueYear) -> str:
    """The pattern of the publications of one year of a conference or a journal."""
    # A conference's proceedings may be published in the year after it was held.
    dated = "d:yearOfEvent" if venue.stream.startswith("conf/") else "d:yearOfPublication"
    in_stream = f"?p d:publishedInStream <https://dblp.org/streams/{venue.stream}>"
    return f'{in_stream}. ?p {dated} "{venue.year}"^^xsd:gYear. ?p d:title ?title'


def by_authors(subject: AuthorsAtVenue) -> str:
    """The pattern of the publications of a venue's year by any of some authors."""
    # A name may end in a namesake's number, so only its start is compared.
    is_any = "||".join(f"STRSTARTS(?w,{_literal(author)})" for author in subject.authors)
    return f"{at_venue(subject.venue)}. ?p d:hasSignature ?a. ?a d:signatureDblpName ?w FILTER({is_any})"


def joint_query(selections: Sequence[Selection]) -> str:
    """The query for several selections. Each has a line of its own, and is limited there, ahead of the joins."""
    groups = []
    for with_authors in (True, False):
        branches = [
            f"\n{{{_subquery(selection)} BIND({place} AS ?k)}}\n"
            for place, selection in enumerate(selections)
            if selection.with_authors == with_authors
        ]
        if branches:
            groups.append(f"{{{{{'UNION'.join(branches)}}} {_joins(with_authors=with_authors)}}}")
    return f"{_PREFIXES} SELECT ?k {_COLUMNS} ?n ?name WHERE {{{'UNION'.join(groups)}}}"


def plain_query(selection: Selection, pattern: str) -> str:
    """The query for one of a selection's patterns, with no union and no order."""
    subquery = _subquery(Selection((pattern,), selection.limit))
    joins = _joins(with_authors=selection.with_authors)
    return f"{_PREFIXES} SELECT {_COLUMNS} ?n ?name WHERE {{\n{subquery}\n{joins}}}"


def _subquery(selection: Selection) -> str:
    patterns = " UNION ".join(f"{{{pattern}}}" for pattern in selection.patterns)
    order = f" ORDER BY {selection.order}" if selection.order else ""
    return f"{{SELECT DISTINCT ?p ?title WHERE {{{patterns}}}{order} LIMIT {selection.limit}}}"


def _joins(*, with_authors: bool) -> str:
    return f"{_JOIN_FACTS} {_JOIN_AUTHORS}" if with_authors else _JOIN_FACTS


def _literal(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
