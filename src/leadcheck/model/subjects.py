"""The subjects of questions that are more than one name or identifier.

The database and the catalogs store a subject as `str(subject)`, and `parse` reads that back.
"""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

# What stands for an open end of a span of years.
_EARLIEST_YEAR = 1900
_LATEST_YEAR = 2100


@dataclass(frozen=True)
class PaperVersion:
    """One version of an arXiv paper."""

    arxiv: str
    number: int

    def __str__(self) -> str:
        return f"{self.arxiv}v{self.number}"

    @classmethod
    def parse(cls, stored: str) -> PaperVersion:
        """Reads `IDvN`."""
        paper, _, number = stored.rpartition("v")
        return cls(paper, int(number))


@dataclass(frozen=True)
class NameInYears:
    """A name, among the papers that were first submitted in a span of years."""

    name: str
    first: int
    last: int

    def __str__(self) -> str:
        return f"{self.name} {self.first} {self.last}"

    @classmethod
    def parse(cls, stored: str) -> NameInYears:
        """Reads `Name 2020 2021`."""
        name, first, last = stored.rsplit(" ", 2)
        return cls(name, int(first), int(last))


@dataclass(frozen=True)
class VenueYear:
    """One year of a conference or journal, which is named by its DBLP stream, such as `conf/osdi`."""

    stream: str
    year: int

    def __str__(self) -> str:
        return f"{self.stream} {self.year}"

    @classmethod
    def parse(cls, stored: str) -> VenueYear:
        """Reads `conf/osdi 2022`."""
        stream, year = stored.split()
        return cls(stream, int(year))


@dataclass(frozen=True)
class AuthorsAtVenue:
    """The papers that any of some authors have in one year of a venue."""

    venue: VenueYear
    authors: tuple[str, ...]

    def __str__(self) -> str:
        return "|".join((str(self.venue), *self.authors))

    @classmethod
    def parse(cls, stored: str) -> AuthorsAtVenue:
        """Reads `conf/osdi 2022|Author|Author`."""
        venue, *authors = stored.split("|")
        return cls(VenueYear.parse(venue), tuple(authors))


@dataclass(frozen=True)
class UsenixMeeting:
    """One meeting of a USENIX conference, as the addresses of usenix.org name it."""

    series: str
    short_year: int

    def __str__(self) -> str:
        return f"{self.series}{self.short_year:02}"

    @classmethod
    def parse(cls, stored: str) -> UsenixMeeting:
        """Reads `osdi22`."""
        return cls(stored[:-2], int(stored[-2:]))


class Shelf(StrEnum):
    """A part of the Hugging Face Hub, as its API names it."""

    MODELS = "models"
    DATASETS = "datasets"


@dataclass(frozen=True)
class HubSubject:
    """A repo's ID, or a text to search for, on one shelf of the Hugging Face Hub."""

    shelf: Shelf
    name: str

    def __str__(self) -> str:
        return f"{self.shelf}/{self.name}"

    @classmethod
    def parse(cls, stored: str) -> HubSubject:
        """Reads `models/acme/zeta`."""
        shelf, _, name = stored.partition("/")
        return cls(Shelf(shelf), name)


@dataclass(frozen=True)
class TitleByAuthor:
    """A book's title, with the family name of an author or with ""."""

    title: str
    author: str

    def __str__(self) -> str:
        return f"{self.title}|{self.author}"

    @classmethod
    def parse(cls, stored: str) -> TitleByAuthor:
        """Reads `Title|doe`."""
        title, _, author = stored.rpartition("|")
        return cls(title, author)


@dataclass(frozen=True)
class Years:
    """A span of years, with both its ends. An end that is 0 is open."""

    first: int = 0
    last: int = 0

    def __bool__(self) -> bool:
        return bool(self.first or self.last)

    def __contains__(self, year: int) -> bool:
        return not self or (year > 0 and self.first <= year <= (self.last or year))

    def __str__(self) -> str:
        return f"{self.first or ''}-{self.last or ''}"

    @classmethod
    def parse(cls, stored: str) -> Years:
        """Reads `2020-2021`, `2020-`, `-2021` or `-`."""
        first, _, last = stored.partition("-")
        return cls(int(first or 0), int(last or 0))

    @property
    def closed(self) -> tuple[int, int]:
        """The first and the last year, for a search that needs both."""
        return self.first or _EARLIEST_YEAR, self.last or _LATEST_YEAR


@dataclass(frozen=True)
class WordSearch:
    """The works of some years that have all the words of any one of some sets."""

    word_sets: tuple[tuple[str, ...], ...]
    years: Years

    def __str__(self) -> str:
        return "|".join((*map(" ".join, self.word_sets), str(self.years)))

    @classmethod
    def parse(cls, stored: str) -> WordSearch:
        """Reads `quiet caches|quiet servers|2020-`."""
        *word_sets, years = stored.split("|")
        return cls(tuple(tuple(words.split()) for words in word_sets), Years.parse(years))

    @property
    def words(self) -> list[str]:
        """The words of all the sets, each once."""
        return list(dict.fromkeys(word for words in self.word_sets for word in words))
