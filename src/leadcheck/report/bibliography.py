"""Verified works as BibTeX, CSL-JSON and CSV."""

from __future__ import annotations

import csv
import io
import json
import re
from collections.abc import Sequence
from typing import Any
from urllib.parse import quote

from pylatexenc.latex2text import LatexNodes2Text
from pylatexenc.latexencode import unicode_to_latex

from leadcheck.model import Kind, Person, Record
from leadcheck.operations.export import Citable
from leadcheck.text.display import inert

_MATH = re.compile(r"\$(?:[\w^{}+ ()=.,-]|\\(?:[a-zA-Z]{2,10}))+\$")


def _title(record: Record) -> str:
    """arXiv's titles hold LaTeX. It is turned into text, so that nothing from a source runs in a document."""
    if not record.arxiv:
        return inert(record.title)
    return inert(_MATH.sub(lambda math: re.sub(r"[_^]", "", _as_text(math[0])), record.title))


def _as_text(latex: str) -> str:
    try:
        return str(LatexNodes2Text().latex_to_text(latex))
    except Exception:  # pylatexenc fails in many ways on a macro that lacks its arguments
        return latex


def _latex(text: str) -> str:
    # BibTeX counts braces even where they are escaped.
    encoded = unicode_to_latex(
        inert(text), unknown_char_policy="keep", unknown_char_warning=False, replacement_latex_protection="braces-all"
    )
    return str(encoded).replace("\\{", "\\textbraceleft").replace("\\}", "\\textbraceright")


def _bibtex_name(person: Person) -> str:
    """`Family, Given`. A name that the source did not part, and that can be parted in several ways, stays whole."""
    if person.is_split_in_doubt:
        return _latex(str(person))
    return f"{_latex(person.family)}, {_latex(person.given)}" if person.given else f"{{{_latex(person.family)}}}"


def _csl_name(person: Person) -> dict[str, str]:
    if person.is_split_in_doubt or not person.given:
        return {"literal": str(person)}
    return {"given": person.given, "family": person.family}


def bibtex(works: Sequence[Citable]) -> str:
    entries = []
    for work in works:
        record = work.record
        kind, place = {Kind.CONFERENCE: ("inproceedings", "booktitle"), Kind.JOURNAL: ("article", "journal")}.get(
            record.kind, ("misc", "howpublished")
        )
        names = map(_bibtex_name, record.people)
        where = record.venue or {Kind.PREPRINT: f"arXiv:{record.arxiv}", Kind.REPO: "GitHub repository"}.get(
            record.kind, ""
        )
        fields = {
            "title": f"{{{_latex(_title(record))}}}",
            "author": " and ".join(names),
            "key": "" if record.authors else _latex(work.key),
            place: _latex(where),
            "year": str(record.year or ""),
            "doi": quote(record.doi, safe="/:;()<>[]+"),
            "eprint": record.arxiv,
            "archiveprefix": "arXiv" if record.arxiv else "",
            "url": quote(record.url, safe="/:?=&%#;()+,@"),
        }
        key = re.sub(r"[\s,{}%#\\\"()~=]", "-", inert(work.key))
        entries.append(
            f"@{kind}{{{key},\n"
            + "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
            + "}\n"
        )
    return "\n".join(entries)


def csl_json(works: Sequence[Citable]) -> str:
    kinds = {
        Kind.CONFERENCE: "paper-conference",
        Kind.JOURNAL: "article-journal",
        Kind.PREPRINT: "article",
        Kind.REPO: "software",
        Kind.BOOK: "book",
    }

    def entry(work: Citable) -> dict[str, Any]:
        record = work.record
        people = [_csl_name(person) for person in record.people]
        fields = {
            "id": work.key,
            "type": kinds.get(record.kind, "webpage"),
            "title": _title(record),
            "author": people,
            "container-title": record.venue,
            "issued": record.year and {"date-parts": [[record.year]]},
            "DOI": record.doi,
            "number": record.arxiv and record.kind == Kind.PREPRINT and f"arXiv:{record.arxiv}",
            "URL": record.url,
        }
        return {name: value for name, value in fields.items() if value}

    return json.dumps([entry(work) for work in works], indent=2) + "\n"


def _cell(text: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    text = inert(text)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def as_csv(works: Sequence[Citable]) -> str:
    output = io.StringIO()
    writer = csv.writer(output, lineterminator="\n")
    writer.writerow(("key", "name", "title", "authors", "venue", "year", "arxiv", "doi", "repo", "url", "basis"))
    for work in works:
        record = work.record
        said = (
            work.key,
            work.names[0],
            _title(record),
            "; ".join(record.authors),
            record.venue,
            str(record.year or ""),
        )
        writer.writerow(map(_cell, (*said, record.arxiv, record.doi, record.repo, record.url, work.basis)))
    return output.getvalue()


FORMATS = {"bibtex": bibtex, "csl-json": csl_json, "csv": as_csv}
