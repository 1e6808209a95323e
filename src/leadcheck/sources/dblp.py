"""DBLP, through its SPARQL endpoint: the search API answers scripts with a bot challenge."""

from __future__ import annotations

import json
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from urllib.parse import quote_plus

from leadcheck.biblio.publications import DBLP_RECORD, publication_record
from leadcheck.model import Paper, Person, asks
from leadcheck.model.question import Answer
from leadcheck.model.reply import Reply
from leadcheck.model.subjects import AuthorsAtVenue, VenueYear
from leadcheck.sources.protocol import Fetcher, Request, Route, Service, Unreachable, json_of, singly
from leadcheck.sources.searching import search_together
from leadcheck.text.normalise import spelling_key
from leadcheck.text.spelling import mentions, near_word_sets, search_spellings, search_words, shares_words

ENDPOINT = "https://sparql.dblp.org/sparql"
DBLP = Service("DBLP", 1.0, f"{ENDPOINT}?query=SELECT+*+WHERE+%7B%3Fs+%3Fp+%3Fo%7D+LIMIT+1")
MOST_ROWS = 5000
UNION_CHARACTERS = 7200  # servers refuse a URL of over 8,190
WORDS_A_TITLE = 6
AUTHORED_A_SUBJECT = 6  # the records of each search whose authors are fetched
RECORDS_A_QUERY = 90
_PREFIXES = (
    "PREFIX d: <https://dblp.org/rdf/schema#> PREFIX ql: <http://qlever.cs.uni-freiburg.de/builtin-functions/> "
    "PREFIX xsd: <http://www.w3.org/2001/XMLSchema#> "
)
_FACTS = (
    "OPTIONAL{?p d:yearOfPublication ?year} OPTIONAL{?p d:yearOfEvent ?held} OPTIONAL{?p d:publishedIn ?venue} "
    "OPTIONAL{?p d:doi ?doi} OPTIONAL{?p d:primaryDocumentPage ?page}"
)
_COLUMNS = "?p ?title ?year ?held ?venue ?doi ?page"
_SIGNED = "?p d:hasSignature ?s. ?s d:signatureOrdinal ?n. ?s d:signatureDblpName ?name"
Row = dict[str, str]


def read_rows(reply: Reply) -> list[Row] | None:
    """None where the endpoint could not run the query."""
    if reply.status != 200 and reply.body.lstrip().startswith(b"{") and "exception" in json.loads(reply.body):
        return None
    return [{name: cell["value"] for name, cell in row.items()} for row in json_of(reply)["results"]["bindings"]]


def _select(fetcher: Fetcher, query: str) -> list[Row] | None:
    return fetcher.get(
        Request(DBLP, ENDPOINT, {"query": _PREFIXES + query}, "application/sparql-results+json"), read_rows
    )


def _required(rows: list[Row] | None) -> list[Row]:
    if rows is None:
        raise Unreachable("DBLP could not run the query")
    return rows


def _signatures(rows: list[Row]) -> dict[str, list[str]]:
    signed: dict[str, dict[int, str]] = defaultdict(dict)
    for row in rows:
        if "name" in row:
            signed[row["p"]][int(row["n"])] = re.sub(r" \d{4}$", "", row["name"])
    return {iri: [names[place] for place in sorted(names)] for iri, names in signed.items()}


def records_of(rows: list[Row]) -> list[Paper]:
    authors = _signatures(rows)
    records = []
    for iri, row in sorted({row["p"]: row for row in sorted(rows, key=lambda row: sorted(row.items()))}.items()):
        years = [int(row[name][:4]) for name in ("held", "year") if name in row]
        links = [row[name] for name in ("doi", "page") if name in row]
        key, venue = iri.removeprefix(DBLP_RECORD), row.get("venue", "")
        records.append(
            publication_record(key, row["title"], venue=venue, years=years, links=links, authors=authors.get(iri, ()))
        )
    return records


def _text_search(fetcher: Fetcher, phrases: Sequence[str], *, signed: bool) -> tuple[list[Paper], bool]:
    """Authors multiply the rows, so a search that overflows with them is made again without."""
    branch = '{{?p d:title ?title.?x ql:contains-entity ?title.?x ql:contains-word "{}"}}'
    union = "UNION".join(branch.format(phrase) for phrase in phrases)
    rows = None
    if phrases and (len(quote_plus(union)) <= UNION_CHARACTERS or len(phrases) == 1):
        columns, facts = (f"{_COLUMNS} ?n ?name", f"{_FACTS} OPTIONAL{{{_SIGNED}}}") if signed else (_COLUMNS, _FACTS)
        rows = _select(fetcher, f"SELECT DISTINCT {columns} WHERE {{{union} {facts}}} LIMIT {MOST_ROWS}")
        if signed and (rows is None or len(rows) >= MOST_ROWS):
            return _text_search(fetcher, phrases, signed=False)
    if rows is None and len(phrases) != 1:
        # Too long for a URL, or a union of text searches, which is more than the endpoint promises.
        is_too_long = len(quote_plus(union)) > UNION_CHARACTERS
        groups = [phrases[::2], phrases[1::2]] if is_too_long else [[phrase] for phrase in phrases]
        parts = [_text_search(fetcher, group, signed=signed) for group in groups]
        return list(dict.fromkeys(r for records, _ in parts for r in records)), all(whole for _, whole in parts)
    return records_of(_required(rows)), len(_required(rows)) < MOST_ROWS


def _with_authors(fetcher: Fetcher, answers: dict[str, Answer[Paper]]) -> dict[str, Answer[Paper]]:
    """For the records that come closest, where the search did not bring them."""

    def distance(subject: str, record: Paper) -> tuple[bool, int]:
        return not spelling_key(record.title).startswith(spelling_key(subject)), abs(len(record.title) - len(subject))

    closest = (sorted(each.records, key=partial(distance, subject)) for subject, each in answers.items())
    wanted = sorted({r.links[0] for records in closest for r in records[:AUTHORED_A_SUBJECT] if not r.authors})
    wanted = [iri for iri in wanted if re.fullmatch(r"[\w:/.-]+", iri)]
    authors: dict[str, list[str]] = {}
    for start in range(0, len(wanted), RECORDS_A_QUERY):
        values = " ".join(f"<{iri}>" for iri in wanted[start : start + RECORDS_A_QUERY])
        authors |= _signatures(
            _required(_select(fetcher, f"SELECT ?p ?n ?name WHERE {{VALUES ?p {{{values}}} {_SIGNED}}}"))
        )

    def signed(record: Paper) -> Paper:
        return (
            replace(record, people=tuple(map(Person.from_whole, authors[record.links[0]])))
            if record.links[0] in authors
            else record
        )

    return {subject: replace(each, records=tuple(map(signed, each.records))) for subject, each in answers.items()}


def _by_words(
    phrases_of: Callable[[str], list[str]],
    concerns: Callable[[str, str], bool],
    fetcher: Fetcher,
    subjects: Sequence[str],
    *,
    signed: bool = True,
) -> dict[str, Answer[Paper]]:
    def search(group: Sequence[str]) -> tuple[list[Paper], bool]:
        phrases = dict.fromkeys(phrase for subject in group for phrase in phrases_of(subject) if phrase)
        return _text_search(fetcher, list(phrases), signed=signed)

    return _with_authors(fetcher, search_together(subjects, search, lambda subject, r: concerns(subject, r.title)))


def _whole_title(title: str) -> list[str]:
    return [" ".join(sorted(search_words(title), key=len, reverse=True)[:WORDS_A_TITLE])]


def _near_title(title: str) -> list[str]:
    return [" ".join(word_set) for word_set in near_word_sets(title)]


def _of_event(venue: VenueYear) -> str:
    stream, year = venue.stream, venue.year
    dated = "d:yearOfEvent" if stream.startswith("conf/") else "d:yearOfPublication"
    return (
        f'?p d:publishedInStream <https://dblp.org/streams/{stream}>. ?p {dated} "{year}"^^xsd:gYear. ?p d:title ?title'
    )


def holds(fetcher: Fetcher, subject: VenueYear) -> Answer[Paper]:
    """A few papers of a venue's year, if DBLP has that year yet."""
    rows = _select(fetcher, f"SELECT ?p ?title WHERE {{{_of_event(subject)}}} LIMIT 3")
    return Answer(tuple(records_of(_required(rows))))


def _signed_branch(subject: AuthorsAtVenue) -> str:
    # A namesake's name ends in a number, so only its start is compared.
    is_any = "||".join(f"STRSTARTS(?w,{json.dumps(person, ensure_ascii=False)})" for person in subject.authors)
    return f"{{{_of_event(subject.venue)}.?p d:hasSignature ?a.?a d:signatureDblpName ?w FILTER({is_any})}}"


def signed_at(fetcher: Fetcher, subjects: Sequence[AuthorsAtVenue]) -> dict[AuthorsAtVenue, Answer[Paper]]:
    """The papers of a venue's year by any of some authors."""

    def search(group: Sequence[AuthorsAtVenue]) -> tuple[list[Paper], bool]:
        union = "UNION".join(map(_signed_branch, group))
        if len(group) > 1 and len(quote_plus(union)) > UNION_CHARACTERS:
            return [], False
        query = f"SELECT DISTINCT {_COLUMNS} ?n ?name WHERE {{{union} {_SIGNED} {_FACTS}}} LIMIT {MOST_ROWS}"
        rows = _required(_select(fetcher, query))
        return records_of(rows), len(rows) < MOST_ROWS

    return search_together(subjects, search, lambda subject, r: bool({*subject.authors} & {*r.authors}))


def programme(fetcher: Fetcher, subject: VenueYear) -> Answer[Paper]:
    """Every paper of a venue's year, in plain SPARQL, for when the text search fails or overflows."""
    rows = _select(fetcher, f"SELECT * WHERE {{{_of_event(subject)}. {_FACTS}}} LIMIT {4 * MOST_ROWS}")
    return Answer(tuple(records_of(_required(rows))))


ROUTES = (
    Route(asks.DBLP_TITLE, DBLP, 40, partial(_by_words, _whole_title, shares_words)),
    Route(
        asks.DBLP_NAME,
        DBLP,
        10,
        partial(_by_words, search_spellings, lambda name, title: mentions(title, name), signed=False),
    ),
    Route(asks.DBLP_NEAR, DBLP, 14, partial(_by_words, _near_title, shares_words)),
    Route(asks.DBLP_SIGNED, DBLP, 14, signed_at),
    singly(asks.DBLP_HOLDS, DBLP, holds),
    singly(asks.DBLP_PROGRAMME, DBLP, programme),
)
