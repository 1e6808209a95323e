"""MEDLINE's ways of writing titles, journals, names and dates, which PubMed and Europe PMC share."""

from __future__ import annotations

import re
from collections.abc import Iterable
from html import unescape

from leadcheck.biblio.identifiers.pubmed import PMCID, PMID
from leadcheck.model import Kind, Person, Status
from leadcheck.text.normalise import collapse_spaces

# Publication types, in lower case. A retraction's notice has another type, and errata and concerns change none.
_RETRACTED = "retracted publication"
_PREPRINT = "preprint"

# Matches "<i>" and "</sub>"; does not match "p < 0.05 and n > 3".
_INLINE_TAG = re.compile(r"</?(?:[ibu]|em|su[bp]|sc|italic|bold)>")
# Matches "<h4>" and "</p>"; does not match "<i>".
_BLOCK_TAG = re.compile(r"</?(?:h\d|p|title)>")
# A title that was translated into English. Matches "[A study]"; does not match "[3H]Zeta binds [sic]".
_TRANSLATED = re.compile(r"\A\[((?:[^\[\]]|\[[^\[\]]*\])+)\]\Z")
# What the catalogue adds to a journal's name.
# Matches "Zeta (London, England)" and "Zeta : official journal of Acme"; does not match "Zeta: Part B".
_JOURNAL_ADDITION = re.compile(r" \([^()]*\)\Z| [:=] .*")
# Matches "Doe JA" and "van Doe J Jr"; does not match "Zeta Study Group".
_FAMILY_THEN_INITIALS = re.compile(r"\A(?P<family>.+?) (?P<initials>[A-ZÀ-Þ]{1,4})(?: (?:Jr|Sr|\d\w\w))?\Z")
# Matches "1998 Dec-1999 Jan"; does not match "Spring".
_YEAR = re.compile(r"\b\d{4}\b")


def plain_text(written: str) -> str:
    """A text without the markup that Europe PMC and PubMed's summaries leave in it."""
    return collapse_spaces(_INLINE_TAG.sub("", _BLOCK_TAG.sub(" ", unescape(written))))


def title_of(written: str) -> str:
    """A title without the full stop that MEDLINE adds, and without the brackets around a translation."""
    title = plain_text(written).removesuffix(".")
    translated = _TRANSLATED.match(title)
    return translated[1].removesuffix(".") if translated else title


def journal_names(*written: str) -> list[str]:
    """The distinct names of a journal: first as people cite them, and then as they are catalogued."""
    catalogued = [plain_text(name) for name in written if name]
    return list(dict.fromkeys([*(_JOURNAL_ADDITION.sub("", name) for name in catalogued), *catalogued]))


def person_of(written: str) -> Person:
    """Reads "Doe JA". A name with no initials is taken for a group's."""
    name = _FAMILY_THEN_INITIALS.match(written)
    return Person(" ".join(name["initials"]), name["family"]) if name else Person("", written)


def years_in(*dates: str) -> list[int]:
    """The distinct years that some dates name, in their order."""
    return list(dict.fromkeys(int(year) for date in dates for year in _YEAR.findall(date)))


def addresses(pmid: str, pmcid: str) -> list[str]:
    """A paper's pages in PubMed and in PubMed Central, as far as it has them."""
    return [scheme.address(identifier) for scheme, identifier in ((PMID, pmid), (PMCID, pmcid)) if identifier]


def kind_of(publication_types: Iterable[str], *, is_in_journal: bool) -> Kind:
    """Whether a record is of a preprint, of an article, or of something else, such as a book's chapter."""
    if _PREPRINT in map(str.lower, publication_types):
        return Kind.PREPRINT
    return Kind.JOURNAL if is_in_journal else Kind.OTHER


def status_of(publication_types: Iterable[str]) -> Status:
    """Whether a record's publication types show it as retracted."""
    return Status.RETRACTED if _RETRACTED in map(str.lower, publication_types) else Status.NONE
