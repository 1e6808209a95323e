"""What a lead says, and where it says it."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, Self

from leadcheck.model.value import Value, digest
from leadcheck.model.vocabulary import ClaimKind, Field, SpanRole
from leadcheck.text.normalise import fold_case

# The schemes that have a field of their own in a claim and in a record, strongest first.
SCHEME_FIELDS = ("arxiv", "doi", "repo", "url")
_KINDS_IN_WORDS = {
    ClaimKind.REPO: "{owner} official repo",
    ClaimKind.PAGE: "{owner} official page",
    ClaimKind.MODEL: "{owner} official model",
    ClaimKind.DATASET: "{owner} official dataset",
    ClaimKind.HUB: "Hugging Face",
    ClaimKind.HUB_MODEL: "Hugging Face model",
    ClaimKind.HUB_DATASET: "Hugging Face dataset",
    ClaimKind.BOOK: "book",
}


@dataclass(frozen=True)
class Locator:
    """An identifier or address, with the name of its scheme."""

    scheme: str
    value: str
    folder: str = field(default="", compare=False)  # where a link points inside a repo, as "branch/path"


@dataclass(frozen=True)
class Mention(Value):
    """What a sentence calls a work that it cites. One of the names must be the work's, or that of one cited with it."""

    names: tuple[str, ...]
    cited_with: tuple[str, ...] = ()  # "scheme:value" of the other papers in the same citation


@dataclass(frozen=True)
class Claim(Value):
    """What a lead says about a work."""

    name: str = ""
    aliases: tuple[str, ...] = ()
    title: str = ""
    arxiv: str = ""
    doi: str = ""
    venue: str = ""
    year: int = 0
    authors: tuple[str, ...] = ()
    et_al: bool = False
    repo: str = ""
    owner: str = ""
    url: str = ""
    kind: ClaimKind = ClaimKind.NONE
    strict: bool = False  # a bibliography entry, held to the whole title and author list
    inferred: bool = False  # the name is our guess from nearby text, so it can't reject the lead
    listed: bool = False  # the file itself rejects it
    unreadable: str = ""  # why the line could not be read
    parent_name: str = ""  # the lead that this one is a feature of
    parent_arxiv: str = ""
    other_ids: tuple[str, ...] = ()  # "scheme:value", for the schemes that have no field of their own
    volume: str = ""
    pages: str = ""
    also: tuple[Claim, ...] = ()  # what the item says besides, such as a second venue or identifier
    guessed: tuple[str, ...] = ()  # the fields that may have been misread, and so can't reject the lead
    leftovers: tuple[str, ...] = ()  # words in the form of a claim that fit no field; the record must bear them out
    cited_as: tuple[Mention, ...] = ()
    wording: str = ""  # the item's own words, where they could be parted into fields in another way
    folder: str = ""  # of the repo, as "branch/path"

    ENUM_FIELDS: ClassVar = {"kind": ClaimKind}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        """Builds the claim with its nested values."""
        if "also" in data or "cited_as" in data:
            also, cited_as = map(cls.from_json, data.get("also", ())), map(Mention.from_json, data.get("cited_as", ()))
            data = data | {"also": list(also), "cited_as": list(cited_as)}
        return super().from_json(data)

    @property
    def is_reading_in_doubt(self) -> bool:
        """Whether some of the item may have been misread, so that `fix` must leave it alone."""
        has_guess = any(claim.guessed for claim in (self, *self.also)) or (self.inferred and not self.repo)
        return bool(has_guess or self.leftovers or self.wording)

    def is_guess(self, name: str) -> bool:
        """Whether a field may have been misread, so that it can send the lead to review and can't reject it."""
        return name in self.guessed or (self.inferred and name in (Field.NAME, Field.TITLE, Field.OWNER))

    @property
    def locators(self) -> list[Locator]:
        """Every identifier and address that the claim gives."""
        own = [Locator(scheme, value) for scheme in SCHEME_FIELDS if (value := getattr(self, scheme))]
        return own + [Locator(*each.split(":", 1)) for each in self.other_ids]

    def with_locator(self, locator: Locator) -> Claim:
        """The claim with this value for the locator's scheme. An empty value takes the scheme out."""
        if locator.scheme in SCHEME_FIELDS:
            change: dict[str, Any] = {locator.scheme: locator.value}
            return replace(self, **change)
        kept = [each for each in self.other_ids if not each.startswith(f"{locator.scheme}:")]
        added = [f"{locator.scheme}:{locator.value}"] if locator.value else []
        return replace(self, other_ids=tuple(sorted(kept + added)))

    @property
    def label(self) -> str:
        """What to call the lead: its names, else its title, else its identifier."""
        return " / ".join((self.name, *self.aliases)) if self.name else self.title or self.locator

    @property
    def locator(self) -> str:
        """The strongest identifier or address that the claim gives, or ""."""
        return self.arxiv or self.doi or next(iter(self.other_ids), "") or self.repo or self.url

    @property
    def venue_and_year(self) -> str:
        """The venue and year as a lead would write them."""
        return f"{self.venue} {self.year or ''}".strip()

    @property
    def is_located(self) -> bool:
        """Whether the claim says where to look for the work."""
        return bool(self.locator or self.venue or self.kind)

    @cached_property
    def fingerprint(self) -> str:
        """A digest of all that is claimed."""
        return digest(self.to_json())

    @cached_property
    def key(self) -> str:
        """The lead's name in the ledger. A feature keeps its key when its parent comes or goes."""
        own = replace(self, parent_name="", parent_arxiv="") if self.parent_name else self
        slug = "-".join(re.findall(r"[a-z0-9]+", fold_case(self.name or self.label)))[:24].strip("-")
        return f"{slug or 'lead'}-{own.fingerprint[:8]}"

    def describe(self) -> str:
        """The claim on one line, as `Name — details`."""
        kind = _KINDS_IN_WORDS.get(self.kind, "").format(owner=self.owner).strip()
        repo = f"{self.repo}/tree/{self.folder}" if self.folder else self.repo
        parts = (self.arxiv, self.doi, *self.other_ids, repo, self.url, self.venue_and_year, kind)
        details = [part for part in parts if part and part != self.label]
        return f"{self.label} — {', '.join(details)}" if details else self.label


class Span(NamedTuple):
    """A stretch of a lead file's text, by its offsets in `LeadFile.text`, and what it was read as."""

    role: SpanRole
    start: int
    end: int


@dataclass(frozen=True)
class Occurrence:
    """A place where a lead stands."""

    file: str
    line: int
    section: str = ""
    lines: tuple[int, ...] = ()  # every line that spells part of the claim
    spans: tuple[Span, ...] = field(default=(), compare=False, repr=False)
    page: int = 0  # in a PDF, from 1
    label: str = ""  # what the document's own reference list calls the entry, such as "12"
    # In a chapter, whose lines may be long: the text of the passage, and the offset in it.
    in_passage: tuple[str, int] | None = field(default=None, compare=False, repr=False)

    @property
    def place(self) -> str:
        """Where a person finds it: "refs.bib:7", or "paper.pdf, page 9, [12]" in a file that has no lines."""
        if not (self.page or self.label):
            return f"{self.file}:{self.line}"
        parts = (self.file, self.page and f"page {self.page}", self.label and f"[{self.label}]")
        return ", ".join(part for part in parts if part)


@dataclass(frozen=True)
class Lead:
    """A claim, with the places where it stands and what is noted beside it."""

    claim: Claim
    occurrences: tuple[Occurrence, ...] = ()
    notes: tuple[str, ...] = ()
    cite_keys: tuple[str, ...] = ()
    unchecked: tuple[str, ...] = ()  # description and links that no record could bear out
    chapters: tuple[str, ...] = ()  # those that list it, if it is a chapter's own reference and in no lead file

    @property
    def key(self) -> str:
        """The lead's name in the ledger."""
        return self.claim.key

    @property
    def name(self) -> str:
        """What to call the lead."""
        return self.claim.label

    def merged(self, other: Lead) -> Lead:
        """This lead with the places, notes and citation keys of another copy of it."""
        return Lead(
            self.claim,
            self.occurrences + other.occurrences,
            tuple(dict.fromkeys(self.notes + other.notes)),
            tuple(dict.fromkeys(self.cite_keys + other.cite_keys)),
            tuple(dict.fromkeys(self.unchecked + other.unchecked)),
            tuple(dict.fromkeys(self.chapters + other.chapters)),
        )
