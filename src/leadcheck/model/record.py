"""The flat form in which the ledger, the catalogs and the Python API hold a work."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import ClassVar

from leadcheck.model.claim import SCHEME_FIELDS, Locator
from leadcheck.model.person import Person
from leadcheck.model.value import Value
from leadcheck.model.vocabulary import Kind, Status

PUBLISHED_KINDS = (Kind.CONFERENCE, Kind.JOURNAL, Kind.BOOK)
# A stored record does not say its source's role. Of the sources whose records are stored, these are the indexes.
STORED_INDEXES = ("DBLP",)


@dataclass(frozen=True)
class Record(Value):
    """What a source holds about a work. The rules work on the types of `works`, which convert to and from this."""

    url: str = ""
    title: str = ""
    source: str = ""
    kind: Kind = Kind.NONE
    arxiv: str = ""
    doi: str = ""
    venue: str = ""
    year: int = 0
    years: tuple[int, ...] = ()  # further years that hold: later versions, online and print dates
    authors: tuple[str, ...] = ()
    repo: str = ""
    version: int = 0
    status: Status = Status.NONE
    # Only catalogs keep the fields from here to `organisation`.
    other_titles: tuple[str, ...] = ()
    other_venues: tuple[str, ...] = ()
    abstract: str = ""
    comment: str = ""
    categories: tuple[str, ...] = ()
    names: tuple[str, ...] = ()  # what the abstract introduces, where a catalog keeps no abstract
    links: tuple[str, ...] = ()
    stars: int = 0
    fork: bool = False
    organisation: bool = False
    # Each author's family name, where the source parts some name otherwise than `Person.from_whole` would.
    # A record that was stored without them is still the same record.
    family_names: tuple[str, ...] = field(default=(), compare=False)

    ENUM_FIELDS: ClassVar = {"kind": Kind, "status": Status}

    def facts(self) -> Record:
        """The record without what only serves the matcher: what the ledger keeps."""
        return Record(
            self.url, self.title, self.source, self.kind, self.arxiv, self.doi, self.venue,
            self.year, self.years, self.authors, self.repo, self.version, self.status,
            family_names=self.family_names,
        )  # fmt: skip

    @property
    def people(self) -> tuple[Person, ...]:
        """The authors, with given and family names as the source parted them."""
        if len(self.family_names) != len(self.authors):
            return tuple(map(Person.from_whole, self.authors))
        pairs = zip(self.authors, self.family_names, strict=True)
        return tuple(Person(name.removesuffix(family).strip(), family) for name, family in pairs)

    @property
    def is_published(self) -> bool:
        """Whether a conference, journal or press has published the work."""
        return self.kind in PUBLISHED_KINDS and self.status != Status.SUBMITTED

    @property
    def is_deposit(self) -> bool:
        """Whether this is a preprint as its own server has it, and not an index's bare listing of one."""
        return self.kind == Kind.PREPRINT and self.source not in STORED_INDEXES

    @property
    def locators(self) -> list[Locator]:
        """Every identifier and address of the work, strongest first."""
        return [Locator(scheme, value) for scheme in SCHEME_FIELDS if (value := getattr(self, scheme))]

    @property
    def locator(self) -> str:
        """The work's strongest identifier or address."""
        return self.arxiv or self.doi or self.repo or self.url

    def describe(self) -> str:
        """The work in a few words, for a sentence of evidence."""
        if self.repo:
            return self.repo
        where = " ".join(filter(None, (self.venue, str(self.year or "")))) if self.is_published else ""
        return f"“{self.title}” ({', '.join(filter(None, (where, self.locator)))})"
