"""The things that sources tell of, each with a type of its own."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import ClassVar

from leadcheck.model.person import Person
from leadcheck.model.record import PUBLISHED_KINDS, STORED_INDEXES, Record
from leadcheck.model.source_text import Body
from leadcheck.model.subjects import Shelf
from leadcheck.model.vocabulary import Kind, Role, Status

_DOI_AGENCIES = ("Crossref", "DataCite", "doi.org")


@dataclass(frozen=True)
class Paper:
    """A preprint, an article, a book or a report, as one source has it."""

    url: str = ""
    title: str = ""
    source: str = ""
    kind: Kind = Kind.NONE
    role: Role = Role.ISSUER  # of the source
    arxiv: str = ""
    doi: str = ""
    venue: str = ""
    year: int = 0
    years: tuple[int, ...] = ()  # further years that hold: later versions, online and print dates
    people: tuple[Person, ...] = ()
    version: int = 0
    status: Status = Status.NONE
    other_titles: tuple[str, ...] = ()
    other_venues: tuple[str, ...] = ()
    abstract: str = ""
    comment: str = ""  # the authors' note on a preprint
    categories: tuple[str, ...] = ()
    names: tuple[str, ...] = ()  # what the abstract introduces, where a catalog keeps no abstract
    links: tuple[str, ...] = ()
    # These two are compared with a lead's, and are not stored.
    volume: str = ""
    pages: str = ""

    @cached_property
    def authors(self) -> tuple[str, ...]:
        """The authors' names, written whole."""
        return tuple(map(str, self.people))

    @property
    def is_published(self) -> bool:
        """Whether a conference, journal or press has published the work."""
        return self.kind in PUBLISHED_KINDS and self.status != Status.SUBMITTED

    @property
    def is_from_index(self) -> bool:
        """Whether this is an index's listing, which has no abstract and knows of no retraction."""
        return self.role is Role.INDEX

    @property
    def is_from_doi_agency(self) -> bool:
        """Whether this is the publisher's own deposit, which shows a retraction and gives the pages."""
        return self.source in _DOI_AGENCIES

    @property
    def is_deposit(self) -> bool:
        """Whether this is a preprint as its own server has it, and not an index's bare listing of one."""
        return self.kind == Kind.PREPRINT and not self.is_from_index

    def describe(self) -> str:
        """The work in a few words, for a sentence of evidence."""
        return self.to_record().describe()

    def to_record(self) -> Record:
        """The paper in the form that is stored."""
        is_parted_as_usual = all(Person.from_whole(str(each)).family == each.family for each in self.people)
        return Record(
            self.url, self.title, self.source, self.kind, self.arxiv, self.doi, self.venue, self.year, self.years,
            self.authors, "", self.version, self.status, self.other_titles, self.other_venues, self.abstract,
            self.comment, self.categories, self.names, self.links,
            family_names=() if is_parted_as_usual else tuple(each.family for each in self.people),
        )  # fmt: skip

    @classmethod
    def from_record(cls, record: Record) -> Paper:
        """The paper that a stored record describes."""
        role = Role.INDEX if record.source in STORED_INDEXES else Role.ISSUER
        return cls(
            record.url, record.title, record.source, record.kind, role, record.arxiv, record.doi, record.venue,
            record.year, record.years, record.people, record.version, record.status, record.other_titles,
            record.other_venues, record.abstract, record.comment, record.categories, record.names, record.links,
        )  # fmt: skip


@dataclass(frozen=True)
class Repo:
    """A repository on GitHub."""

    full_name: str  # owner/name
    description: str = ""
    homepage: str = ""
    year: int = 0  # of its creation
    stars: int = 0
    is_archived: bool = False
    is_fork: bool = False
    forked_from: str = ""
    has_organisation_owner: bool = False

    @property
    def url(self) -> str:
        """The repo's address."""
        return f"https://github.com/{self.full_name}"

    @property
    def login(self) -> str:
        """The account that owns the repo."""
        return self.full_name.partition("/")[0]

    @property
    def name(self) -> str:
        """The repo's own name, without its owner."""
        return self.full_name.partition("/")[2]

    def describe(self) -> str:
        """The work in a few words, for a sentence of evidence."""
        return self.full_name

    def to_record(self) -> Record:
        """The repo in the form that is stored."""
        return Record(
            self.url,
            self.full_name,
            "GitHub",
            Kind.REPO,
            repo=self.full_name,
            year=self.year,
            status=Status.ARCHIVED if self.is_archived else Status.NONE,
            abstract=self.description,
            comment=self.forked_from,
            links=(self.homepage,) if self.homepage else (),
            stars=self.stars,
            fork=self.is_fork,
            organisation=self.has_organisation_owner,
        )

    @classmethod
    def from_record(cls, record: Record) -> Repo:
        """The repo that a stored record describes."""
        return cls(
            record.repo,
            description=record.abstract,
            homepage=next(iter(record.links), ""),
            year=record.year,
            stars=record.stars,
            is_archived=record.status == Status.ARCHIVED,
            is_fork=record.fork,
            forked_from=record.comment,
            has_organisation_owner=record.organisation,
        )


@dataclass(frozen=True)
class Account:
    """A user or an organisation on GitHub."""

    login: str
    name: str = ""
    site: str = ""
    is_organisation: bool = False

    def to_record(self) -> Record:
        """The account in the form that is stored."""
        return Record(
            f"https://github.com/{self.login}",
            self.login,
            "GitHub",
            Kind.OWNER,
            other_titles=(self.name,) if self.name else (),
            links=(self.site,) if self.site else (),
            organisation=self.is_organisation,
        )

    @classmethod
    def from_record(cls, record: Record) -> Account:
        """The account that a stored record describes."""
        name, site = next(iter(record.other_titles), ""), next(iter(record.links), "")
        return cls(record.title, name, site, record.organisation)


@dataclass(frozen=True)
class Page:
    """A web page or a PDF at some address."""

    declared: Paper  # what its title and its citation tags say that it is
    text: str = ""
    is_pdf: bool = False
    body: Body = field(default=Body(), compare=False, repr=False)  # the same text, in its parts

    @property
    def url(self) -> str:
        """The page's address, after redirects."""
        return self.declared.url

    @property
    def title(self) -> str:
        """The page's best title."""
        return self.declared.title

    def describe(self) -> str:
        """The work in a few words, for a sentence of evidence."""
        return self.to_record().describe()

    def to_record(self) -> Record:
        """The page in the form that is stored, which has no text."""
        return replace(self.declared.to_record(), kind=Kind.PAGE)

    @classmethod
    def from_record(cls, record: Record) -> Page:
        """The page that a stored record describes."""
        return cls(Paper.from_record(record))


@dataclass(frozen=True)
class HubRepo:
    """A model or a data set on the Hugging Face Hub."""

    shelf: Shelf
    id: str  # owner/name
    year: int = 0  # of its creation
    likes: int = 0
    copy_of: str = ""  # the model that its card says it was quantised from

    SOURCE: ClassVar = "Hugging Face"

    @property
    def url(self) -> str:
        """The repo's address."""
        path = self.id if self.shelf is Shelf.MODELS else f"{self.shelf}/{self.id}"
        return f"https://huggingface.co/{path}"

    @property
    def account(self) -> str:
        """The user or organisation that owns the repo."""
        return self.id.rpartition("/")[0]

    @property
    def name(self) -> str:
        """The repo's own name, without its owner."""
        return self.id.rpartition("/")[2]

    def describe(self) -> str:
        """The work in a few words, for a sentence of evidence."""
        return f"the {'model' if self.shelf is Shelf.MODELS else 'data set'} {self.id}"

    def as_page(self) -> Page:
        """The repo's page, which is what a lead is verified as."""
        return Page(Paper(self.url, self.id, self.SOURCE, Kind.PAGE, year=self.year))

    def to_record(self) -> Record:
        """The repo in the form that is stored."""
        return self.as_page().to_record()


@dataclass(frozen=True)
class FullText:
    """The running text of a paper or a README."""

    text: str
    body: Body = field(default=Body(), compare=False, repr=False)  # a paper's text in its parts


Work = Paper | Repo | Page  # what a lead can be verified as


def from_record(record: Record) -> Work | Account:
    """The typed thing that a stored record describes."""
    match record.kind:
        case Kind.REPO:
            return Repo.from_record(record)
        case Kind.OWNER:
            return Account.from_record(record)
        case Kind.PAGE:
            return Page.from_record(record)
    return Paper.from_record(record)
