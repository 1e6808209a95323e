"""DBLP, through its SPARQL endpoint: the search API answers scripts with a bot challenge."""

from __future__ import annotations

import json
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from leadcheck.model import Record
from leadcheck.publications import DBLP_RECORD, publication_record
from leadcheck.questions import Answer, Ask
from leadcheck.replies import Reply
from leadcheck.sources.protocol import Fetcher, Request, Route, Service, Unreachable, json_of, singly
from leadcheck.sources.searching import search_together
from leadcheck.spelling import mentions, near_word_sets, search_spellings, search_words, shares_words
from leadcheck.text import squeeze

ENDPOINT = "https://sparql.dblp.org/sparql"
DBLP = Service("DBLP", 1.0, f"{ENDPOINT}?query=SELECT+*+WHERE+%7B%3Fs+%3Fp+%3Fo%7D+LIMIT+1")
MOST_ROWS = 5000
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


def records_of(rows: list[Row]) -> list[Record]:
    records: dict[str, Record] = {}
    for row in sorted(rows, key=lambda row: sorted(row.items())):
        years = [int(row[name][:4]) for name in ("held", "year") if name in row]
        links = [row[name] for name in ("doi", "page") if name in row]
        key = row["p"].removeprefix(DBLP_RECORD)
        records.setdefault(
            key, publication_record(key, row["title"], venue=row.get("venue", ""), years=years, links=links)
        )
    return [records[key] for key in sorted(records)]


def _text_search(fetcher: Fetcher, phrases: Sequence[str]) -> tuple[list[Record], bool]:
    if not phrases:
        return [], True
    branch = '{{?p d:title ?title. ?x ql:contains-entity ?title. ?x ql:contains-word "{}"}}'
    union = "UNION".join(branch.format(phrase) for phrase in phrases)
    columns = "?p ?title ?year ?held ?venue ?doi ?page"
    rows = _select(fetcher, f"SELECT DISTINCT {columns} WHERE {{{union} {_FACTS}}} LIMIT {MOST_ROWS}")
    if rows is None and len(phrases) > 1:  # a union of text searches is more than the endpoint promises
        parts = [_text_search(fetcher, [phrase]) for phrase in phrases]
        return list(dict.fromkeys(r for records, _ in parts for r in records)), all(whole for _, whole in parts)
    return records_of(_required(rows)), len(_required(rows)) < MOST_ROWS


def _with_authors(fetcher: Fetcher, answers: dict[str, Answer]) -> dict[str, Answer]:
    """Authors multiply the rows, so they are fetched apart, for the records that come closest."""

    def distance(subject: str, record: Record) -> tuple[bool, int]:
        return not squeeze(record.title).startswith(squeeze(subject)), abs(len(record.title) - len(subject))

    closest = (sorted(each.records, key=partial(distance, subject)) for subject, each in answers.items())
    wanted = sorted({record.links[0] for records in closest for record in records[:AUTHORED_A_SUBJECT]})
    signatures: dict[str, dict[int, str]] = defaultdict(dict)
    for start in range(0, len(wanted), RECORDS_A_QUERY):
        values = " ".join(
            f"<{iri}>" for iri in wanted[start : start + RECORDS_A_QUERY] if re.fullmatch(r"[\w:/.-]+", iri)
        )
        pattern = "?p d:hasSignature ?s. ?s d:signatureOrdinal ?n. ?s d:signatureDblpName ?name"
        for row in _required(_select(fetcher, f"SELECT ?p ?n ?name WHERE {{VALUES ?p {{{values}}} {pattern}}}")):
            signatures[row["p"]][int(row["n"])] = re.sub(r" \d{4}$", "", row["name"])

    def signed(record: Record) -> Record:
        return replace(record, authors=tuple(name for _, name in sorted(signatures[record.links[0]].items())))

    return {subject: replace(each, records=tuple(map(signed, each.records))) for subject, each in answers.items()}


def _by_words(
    phrases_of: Callable[[str], list[str]],
    concerns: Callable[[str, str], bool],
    fetcher: Fetcher,
    subjects: Sequence[str],
) -> dict[str, Answer]:
    def search(group: Sequence[str]) -> tuple[list[Record], bool]:
        return _text_search(fetcher, list(dict.fromkeys(p for subject in group for p in phrases_of(subject) if p)))

    return _with_authors(fetcher, search_together(subjects, search, lambda subject, r: concerns(subject, r.title)))


def _whole_title(title: str) -> list[str]:
    return [" ".join(sorted(search_words(title), key=len, reverse=True)[:WORDS_A_TITLE])]


def _near_title(title: str) -> list[str]:
    return [" ".join(word_set) for word_set in near_word_sets(title)]


def _of_event(subject: str) -> str:
    stream, year = subject.split()
    dated = "d:yearOfEvent" if stream.startswith("conf/") else "d:yearOfPublication"
    return (
        f'?p d:publishedInStream <https://dblp.org/streams/{stream}>. ?p {dated} "{year}"^^xsd:gYear. ?p d:title ?title'
    )


def holds(fetcher: Fetcher, subject: str) -> Answer:
    """A few papers of a venue's year, if DBLP has that year yet."""
    rows = _select(fetcher, f"SELECT ?p ?title WHERE {{{_of_event(subject)}}} LIMIT 3")
    return Answer(tuple(records_of(_required(rows))))


def programme(fetcher: Fetcher, subject: str) -> Answer:
    """Every paper of a venue's year, in plain SPARQL, for when the text search fails or overflows."""
    rows = _select(fetcher, f"SELECT * WHERE {{{_of_event(subject)}. {_FACTS}}} LIMIT {4 * MOST_ROWS}")
    return Answer(tuple(records_of(_required(rows))))


ROUTES = (
    Route(Ask.DBLP_TITLE, DBLP, 30, partial(_by_words, _whole_title, shares_words)),
    Route(Ask.DBLP_NAME, DBLP, 10, partial(_by_words, search_spellings, lambda name, title: mentions(title, name))),
    Route(Ask.DBLP_NEAR, DBLP, 10, partial(_by_words, _near_title, shares_words)),
    singly(Ask.DBLP_HOLDS, DBLP, holds),
    singly(Ask.DBLP_PROGRAMME, DBLP, programme),
)
