"""An arXiv paper as a record, whether arXiv, DataCite or a catalog tells of it."""

from __future__ import annotations

import re
from collections.abc import Iterable

from leadcheck.biblio.identifiers.arxiv import arxiv_month
from leadcheck.model import Kind, Paper, Person, Status
from leadcheck.text.normalise import collapse_spaces

# The paper itself must be what is withdrawn: comments also speak of other, withdrawn papers.
_WITHDRAWN = re.compile(
    r"^\W*withdrawn\b"
    r"|\b(?:this|the|our)(?: (?:paper|article|submission|manuscript|work|preprint|version|draft|note))?"
    r" (?:has been|have been|is|was|is being)(?: \w+ly)? (?:withdrawn|retracted)\b"
    r"|^\W*(?:paper|article|submission|manuscript) (?:has been |is )?withdrawn\b"
    r"|\b(?:we|i|the authors?)(?: \w+){0,4}? withdraw(?:n|ing)? (?:it|this|our|my|the)\b(?! (?:claim|conjecture))",
    re.IGNORECASE,
)


def says_withdrawn(comment: str, abstract: str = "") -> str:
    """The words that withdraw a paper, or ""."""
    for text in (comment, abstract if len(abstract) < 400 else ""):
        if "ithdr" in text.lower() or "retract" in text.lower():
            hit = _WITHDRAWN.search(text)
            if hit and not re.match(r" from\b(?! arxiv)", text[hit.end() :], re.IGNORECASE):
                return hit[0].strip()
    return ""


def preprint_record(
    paper: str,
    title: str,
    *,
    source: str,
    people: Iterable[Person],
    years: Iterable[int],
    version: int,
    abstract: str,
    comment: str,
    journal_ref: str = "",
    doi: str = "",
    categories: Iterable[str] = (),
) -> Paper:
    dated = sorted(set(years)) or [arxiv_month(paper)[0]]
    # A paper sent in the last days of December gets a January ID.
    later = sorted({*dated[1:], arxiv_month(paper)[0]} - {dated[0]})
    return Paper(
        url=f"https://arxiv.org/abs/{paper}",
        title=collapse_spaces(title),
        source=source,
        kind=Kind.PREPRINT,
        arxiv=paper,
        doi=doi.lower().partition(" ")[0],
        year=dated[0],
        years=tuple(later),
        people=tuple(person for person in people if str(person).strip(" :")),
        version=version,
        status=Status.WITHDRAWN if says_withdrawn(collapse_spaces(comment), collapse_spaces(abstract)) else Status.NONE,
        abstract=collapse_spaces(abstract),
        comment=collapse_spaces(comment),
        other_venues=(collapse_spaces(journal_ref),) if journal_ref else (),
        categories=tuple(categories),
    )
