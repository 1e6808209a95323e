"""An arXiv paper as a record, whether arXiv, DataCite or a catalog tells of it."""

from __future__ import annotations

import re
from collections.abc import Iterable

from leadcheck.biblio.identifiers.arxiv import arxiv_month
from leadcheck.model import Kind, Paper, Person, Status
from leadcheck.text.normalise import collapse_spaces

# An abstract shorter than this may be a notice that has replaced the real one. A longer one is not searched.
_NOTICE_LENGTH = 400

# The paper itself must be what is withdrawn, because comments also speak of other, withdrawn papers.
# Matches "This paper has been withdrawn" and "We wish to withdraw it"; does not match "revised from a withdrawn note".
_WITHDRAWN = re.compile(
    r"^\W*withdrawn\b"
    r"|\b(?:this|the|our)(?: (?:paper|article|submission|manuscript|work|preprint|version|draft|note))?"
    r" (?:has been|have been|is|was|is being)(?: \w+ly)? (?:withdrawn|retracted)\b"
    r"|^\W*(?:paper|article|submission|manuscript) (?:has been |is )?withdrawn\b"
    r"|\b(?:we|i|the authors?)(?: \w+){0,4}? withdraw(?:n|ing)? (?:it|this|our|my|the)\b(?! (?:claim|conjecture))",
    re.IGNORECASE,
)
# What follows "withdrawn" where the paper only left a venue. Matches " from ICLR"; does not match " from arXiv".
_FROM_A_VENUE = re.compile(r" from\b(?! arxiv)", re.IGNORECASE)


def says_withdrawn(comment: str, abstract: str = "") -> str:
    """The words of a preprint's comment or abstract that withdraw it, or ""."""
    notice = abstract if len(abstract) < _NOTICE_LENGTH else ""
    for text in (comment, notice):
        # A catalog passes millions of comments through here, and this test is far quicker than the pattern.
        if "withdr" not in text.lower() and "retract" not in text.lower():
            continue
        hit = _WITHDRAWN.search(text)
        if hit and not _FROM_A_VENUE.match(text, hit.end()):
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
    """Builds the paper with the arXiv ID `paper`. `years` are those of its versions, and the earliest is its year."""
    abstract, comment = collapse_spaces(abstract), collapse_spaces(comment)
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
        status=Status.WITHDRAWN if says_withdrawn(comment, abstract) else Status.NONE,
        abstract=abstract,
        comment=comment,
        other_venues=(collapse_spaces(journal_ref),) if journal_ref else (),
        categories=tuple(categories),
    )
