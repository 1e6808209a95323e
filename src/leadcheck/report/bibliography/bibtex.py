"""Verified works as BibTeX."""

from __future__ import annotations

from collections.abc import Sequence
from urllib.parse import quote

from pylatexenc.latexencode import unicode_to_latex

from leadcheck.biblio.identifiers.pubmed import pmid_of
from leadcheck.model import Person
from leadcheck.operations.export import Citable
from leadcheck.operations.particulars import Particulars, WorkType
from leadcheck.report.bibliography.titles import plain_title
from leadcheck.text.display import inert

_ENTRY_TYPES = {
    WorkType.PAPER: "inproceedings",
    WorkType.ARTICLE: "article",
    WorkType.BOOK: "book",
    WorkType.CHAPTER: "incollection",
    WorkType.THESIS: "phdthesis",
    WorkType.REPORT: "techreport",
}
_CONTAINER_FIELDS = {WorkType.PAPER: "booktitle", WorkType.ARTICLE: "journal", WorkType.CHAPTER: "booktitle"}
_PUBLISHER_FIELDS = {WorkType.THESIS: "school", WorkType.REPORT: "institution"}
# The entry types that say these genres by themselves.
_TYPES_BY_GENRE = {"PhD thesis": "phdthesis", "Master's thesis": "mastersthesis", "Technical report": "techreport"}


def render(works: Sequence[Citable]) -> str:
    """A BibTeX file with an entry for each work."""
    return "\n".join(map(_entry, works))


def _entry(work: Citable) -> str:
    record, own = work.record, work.particulars
    entry_type = _entry_type(own)
    fields = {
        "title": _braced(plain_title(record)),
        "author": " and ".join([*map(_name, record.people), *(["others"] if work.has_more_authors else [])]),
        "editor": " and ".join(map(_name, own.editors)),
        "key": "" if record.authors else _latex(work.key),  # BibTeX sorts by this where there is no author
        _CONTAINER_FIELDS.get(own.type, "howpublished"): _latex(_where_published(work)),
        **{name: _latex(text) for name, text in _particulars(own, entry_type).items() if text},
        "year": str(record.year or ""),
        "doi": quote(record.doi, safe="/:;()<>[]+"),
        "pmid": pmid_of(record),
        "eprint": record.arxiv,
        "archiveprefix": "arXiv" if record.arxiv else "",
        "url": quote(record.url, safe="/:?=&%#;()+,@"),
    }
    lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
    return f"@{entry_type}{{{work.key},\n{lines}}}\n"


def _entry_type(own: Particulars) -> str:
    if own.type is WorkType.THESIS and _TYPES_BY_GENRE.get(own.genre) == "mastersthesis":
        return "mastersthesis"
    if own.type is WorkType.CHAPTER and not own.container:
        return "inbook"  # its title is the book's own
    return _ENTRY_TYPES.get(own.type, "misc")


def _particulars(own: Particulars, entry_type: str) -> dict[str, str]:
    needs_genre = own.type in _PUBLISHER_FIELDS and _TYPES_BY_GENRE.get(own.genre) != entry_type
    return {
        "type": own.genre if needs_genre else "",
        "edition": own.edition,
        "series": own.series,
        "volume": own.volume,
        "number": own.number,
        "chapter": own.chapter,
        "pages": own.pages.replace("-", "--"),
        _PUBLISHER_FIELDS.get(own.type, "publisher"): own.publisher,
        "address": own.address,
        "isbn": own.isbn,
    }


def _where_published(work: Citable) -> str:
    if work.particulars.container:
        return work.particulars.container
    if work.particulars.type is WorkType.PREPRINT and work.record.arxiv:
        return f"arXiv:{work.record.arxiv}"
    return "GitHub repository" if work.particulars.type is WorkType.SOFTWARE else ""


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
