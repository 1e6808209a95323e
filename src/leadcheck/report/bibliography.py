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

from leadcheck.match.authors import is_group
from leadcheck.model import Record
from leadcheck.operations.export import Work
from leadcheck.text.display import inert
from leadcheck.text.normalise import NAME_PARTICLES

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


def _split_name(name: str) -> tuple[str, str]:
    """(given, family); a group has no given name."""
    parts = name.split()
    if is_group(name) or "," in name or " and " in name or len(parts) < 2:
        return "", name
    start = next((place for place, part in enumerate(parts) if place and part in NAME_PARTICLES), len(parts) - 1)
    return " ".join(parts[:start]), " ".join(parts[start:])


def bibtex(works: Sequence[Work]) -> str:
    entries = []
    for work in works:
        record = work.record
        kind, place = {"conference": ("inproceedings", "booktitle"), "journal": ("article", "journal")}.get(
            record.kind, ("misc", "howpublished")
        )
        names = (
            f"{_latex(family)}, {_latex(given)}" if given else f"{{{_latex(family)}}}"
            for given, family in map(_split_name, record.authors)
        )
        where = record.venue or {"preprint": f"arXiv:{record.arxiv}", "repo": "GitHub repository"}.get(record.kind, "")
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


def csl_json(works: Sequence[Work]) -> str:
    kinds = {
        "conference": "paper-conference",
        "journal": "article-journal",
        "preprint": "article",
        "repo": "software",
        "book": "book",
    }

    def entry(work: Work) -> dict[str, Any]:
        record = work.record
        people = [
            {"given": given, "family": family} if given else {"literal": family}
            for given, family in map(_split_name, record.authors)
        ]
        fields = {
            "id": work.key,
            "type": kinds.get(record.kind, "webpage"),
            "title": _title(record),
            "author": people,
            "container-title": record.venue,
            "issued": record.year and {"date-parts": [[record.year]]},
            "DOI": record.doi,
            "number": record.arxiv and record.kind == "preprint" and f"arXiv:{record.arxiv}",
            "URL": record.url,
        }
        return {name: value for name, value in fields.items() if value}

    return json.dumps([entry(work) for work in works], indent=2) + "\n"


def _cell(text: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    text = inert(text)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def as_csv(works: Sequence[Work]) -> str:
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
