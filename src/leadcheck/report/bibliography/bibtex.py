"""Verified works as BibTeX."""

from __future__ import annotations

import re
from collections.abc import Sequence
from urllib.parse import quote

from pylatexenc.latexencode import unicode_to_latex

from leadcheck.biblio.identifiers.pubmed import pmid_of
from leadcheck.model import Kind, Person, Record
from leadcheck.operations.export import Citable
from leadcheck.report.bibliography.titles import plain_title
from leadcheck.text.display import inert

# The entry type for each kind of work, and the field that holds its venue.
_ENTRY_TYPES = {Kind.CONFERENCE: ("inproceedings", "booktitle"), Kind.JOURNAL: ("article", "journal")}
_OTHER_ENTRY_TYPE = ("misc", "howpublished")
# What would end a citation key or upset LaTeX. Matches the space in "doe 2020"; matches nothing in "doe:2020-a".
_NOT_IN_KEY = re.compile(r"[\s,{}%#\\\"()~=]")


def render(works: Sequence[Citable]) -> str:
    """A BibTeX file with an entry for each work."""
    return "\n".join(map(_entry, works))


def _entry(work: Citable) -> str:
    record = work.record
    entry_type, venue_field = _ENTRY_TYPES.get(record.kind, _OTHER_ENTRY_TYPE)
    fields = {
        "title": _braced(plain_title(record)),
        "author": " and ".join(map(_name, record.people)),
        "key": "" if record.authors else _latex(work.key),  # BibTeX sorts by this where there is no author
        venue_field: _latex(_where_published(record)),
        "year": str(record.year or ""),
        "doi": quote(record.doi, safe="/:;()<>[]+"),
        "pmid": pmid_of(record),
        "eprint": record.arxiv,
        "archiveprefix": "arXiv" if record.arxiv else "",
        "url": quote(record.url, safe="/:?=&%#;()+,@"),
    }
    key = _NOT_IN_KEY.sub("-", inert(work.key))
    lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
    return f"@{entry_type}{{{key},\n{lines}}}\n"


def _where_published(record: Record) -> str:
    if record.venue:
        return record.venue
    if record.kind == Kind.PREPRINT:
        return f"arXiv:{record.arxiv}"
    return "GitHub repository" if record.kind == Kind.REPO else ""


def _name(person: Person) -> str:
    """`Family, Given`. A name that the source did not part, and that can be parted in several ways, stays whole."""
    if person.is_split_in_doubt:
        return _latex(str(person))
    if not person.given:
        return _braced(person.family)
    return f"{_latex(person.family)}, {_latex(person.given)}"


def _braced(text: str) -> str:
    """The text in braces, within which BibTeX neither changes the case nor parts a name."""
    return f"{{{_latex(text)}}}"


def _latex(text: str) -> str:
    """Escapes a text for LaTeX. Its braces become macros, since BibTeX counts braces even where they are escaped."""
    encoded = unicode_to_latex(
        inert(text), unknown_char_policy="keep", unknown_char_warning=False, replacement_latex_protection="braces-all"
    )
    return str(encoded).replace("\\{", "\\textbraceleft").replace("\\}", "\\textbraceright")
