"""The frozen values that pass between the stages."""

from __future__ import annotations

import hashlib
import json
import re
from dataclasses import MISSING, dataclass, field, fields, replace
from enum import StrEnum
from functools import cache, cached_property
from typing import Any, Self, cast

from leadcheck.text.normalise import fold_case


class Verdict(StrEnum):
    VERIFIED = "verified"
    REJECTED = "rejected"
    REVIEW = "review"
    UNCHECKED = "unchecked"


class Basis(StrEnum):
    PRIMARY = "primary"
    CATALOG = "catalog"
    HUMAN = "human"


class Outcome(StrEnum):
    PASS = "pass"
    FAIL = "fail"
    DOUBT = "doubt"
    UNKNOWN = "unknown"  # a source did not answer
    WARN = "warn"
    INFO = "info"


_CANONICAL = json.JSONEncoder(sort_keys=True, separators=(",", ":"))


def digest(value: object, length: int = 16) -> str:
    return hashlib.sha256(_CANONICAL.encode(value).encode()).hexdigest()[:length]


class Value:
    """A dataclass that goes to JSON without its empty fields, and comes back."""

    def to_json(self) -> dict[str, Any]:
        names, values = self.__dataclass_fields__, self.__dict__  # type: ignore[attr-defined]
        return {n: value if type(value) is str else _to_json(value) for n in names if (value := values[n])}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        # A frozen dataclass's own __init__ takes several times as long, and a ledger has many thousands of these.
        value = cls.__new__(cls)
        defaults, required = _fields_of(cast(Any, cls))
        own = value.__dict__
        own.update(defaults)
        own.update({k: tuple(v) if type(v) is list else v for k, v in data.items() if k in defaults})
        for name in required:
            if name not in data:
                raise KeyError(name)
        return value


@cache
def _fields_of(kind: Any) -> tuple[dict[str, Any], list[str]]:
    return {each.name: each.default for each in fields(kind)}, [f.name for f in fields(kind) if f.default is MISSING]


def _to_json(value: object) -> object:
    if isinstance(value, tuple):
        return [item if type(item) is str else _to_json(item) for item in value]
    return value.to_json() if isinstance(value, Value) else value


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
    kind: str = ""  # "repo", "page", or "unindexed" for a book, thesis or report
    strict: bool = False  # a bibliography entry, held to the whole title and author list
    inferred: bool = False  # the name is our guess from nearby text, so it can't reject the lead
    listed: bool = False  # the file itself rejects it
    unreadable: str = ""  # why the line could not be read
    parent_name: str = ""  # the lead that this one is a feature of
    parent_arxiv: str = ""

    @property
    def label(self) -> str:
        return " / ".join((self.name, *self.aliases)) if self.name else self.title or self.locator

    @property
    def locator(self) -> str:
        return self.arxiv or self.doi or self.repo or self.url

    @property
    def venue_and_year(self) -> str:
        return f"{self.venue} {self.year or ''}".strip()

    @property
    def is_located(self) -> bool:
        return bool(self.locator or self.venue or self.kind)

    @cached_property
    def fingerprint(self) -> str:
        return digest(self.to_json())

    @cached_property
    def key(self) -> str:
        """Depends on this lead alone: a feature keeps its key when its parent comes or goes."""
        own = replace(self, parent_name="", parent_arxiv="") if self.parent_name else self
        slug = "-".join(re.findall(r"[a-z0-9]+", fold_case(self.name or self.label)))[:24].strip("-")
        return f"{slug or 'lead'}-{own.fingerprint[:8]}"

    def describe(self) -> str:
        official = f"{self.owner} official {self.kind}".strip() if self.kind in ("repo", "page") else ""
        details = [part for part in (self.arxiv, self.doi, self.repo, self.url, self.venue_and_year, official) if part]
        details = [part for part in details if part != self.label]
        return f"{self.label} — {', '.join(details)}" if details else self.label


@dataclass(frozen=True)
class Occurrence:
    file: str
    line: int
    section: str = ""
    lines: tuple[int, ...] = ()  # every line that spells part of the claim


@dataclass(frozen=True)
class Lead:
    claim: Claim
    occurrences: tuple[Occurrence, ...] = ()
    notes: tuple[str, ...] = ()
    cite_keys: tuple[str, ...] = ()

    @property
    def key(self) -> str:
        return self.claim.key

    @property
    def name(self) -> str:
        return self.claim.label

    def merged(self, other: Lead) -> Lead:
        return Lead(
            self.claim,
            self.occurrences + other.occurrences,
            tuple(dict.fromkeys(self.notes + other.notes)),
            tuple(dict.fromkeys(self.cite_keys + other.cite_keys)),
        )


@dataclass(frozen=True)
class Record(Value):
    """What a source holds about a work."""

    url: str = ""
    title: str = ""
    source: str = ""
    kind: str = ""  # preprint, conference, journal, book, other, repo, page, owner
    arxiv: str = ""
    doi: str = ""
    venue: str = ""
    year: int = 0
    years: tuple[int, ...] = ()  # further years that hold: later versions, online and print dates
    authors: tuple[str, ...] = ()
    repo: str = ""
    version: int = 0
    status: str = ""  # withdrawn, retracted, archived, or submitted (not accepted)
    # The rest serves the matcher, and stays out of the committed files.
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

    def facts(self) -> Record:
        return Record(
            self.url, self.title, self.source, self.kind, self.arxiv, self.doi, self.venue,
            self.year, self.years, self.authors, self.repo, self.version, self.status,
        )  # fmt: skip

    @property
    def is_published(self) -> bool:
        return self.kind in ("conference", "journal", "book") and self.status != "submitted"

    @property
    def is_deposit(self) -> bool:
        """A preprint as its own server or registrar has it, not DBLP's bare listing of one."""
        return self.kind == "preprint" and self.source != "DBLP"

    @property
    def locator(self) -> str:
        return self.arxiv or self.doi or self.repo or self.url

    def describe(self) -> str:
        if self.repo:
            return self.repo
        where = " ".join(filter(None, (self.venue, str(self.year or "")))) if self.is_published else ""
        return f"“{self.title}” ({', '.join(filter(None, (where, self.locator)))})"


@dataclass(frozen=True)
class Check(Value):
    """One comparison: `detail` says what was compared and found, `quote` holds the source's deciding words."""

    field: str
    outcome: Outcome
    detail: str
    reason: str = ""
    quote: str = ""
    claimed: str = ""
    found: str = ""

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        return super().from_json(data | {"outcome": Outcome(data["outcome"])})


@dataclass(frozen=True)
class Result(Value):
    """A verdict with its evidence."""

    verdict: Verdict
    reason: str
    basis: Basis | None = None
    checks: tuple[Check, ...] = ()
    record: Record | None = None
    published: Record | None = None  # the venue's version of a preprint
    suggestion: Record | None = None
    candidates: tuple[Record, ...] = ()
    correction: Claim | None = None  # the claim as `fix` would write it; it has been verified
    notes: tuple[Check, ...] = ()  # checks of a note's terms, which never decide the verdict
    checked: str = ""  # the day of the oldest evidence
    provisional: bool = False  # a source was down, so the next run asks again

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        nested: dict[str, Any] = {
            "verdict": Verdict(data["verdict"]),
            "basis": Basis(data["basis"]) if data.get("basis") else None,
            "checks": [Check.from_json(check) for check in data.get("checks", ())],
            "notes": [Check.from_json(check) for check in data.get("notes", ())],
            "candidates": [Record.from_json(record) for record in data.get("candidates", ())],
            "correction": Claim.from_json(data["correction"]) if data.get("correction") else None,
        }
        nested |= {k: Record.from_json(data[k]) for k in ("record", "published", "suggestion") if data.get(k)}
        return super().from_json(data | nested)

    @property
    def choices(self) -> tuple[Record, ...]:
        """The works a reviewer may pick from."""
        return self.candidates or ((self.suggestion,) if self.suggestion else ())

    @property
    def deciding(self) -> Check | None:
        decisive = (check for check in self.checks if check.reason == self.reason)
        passed = (check for check in reversed(self.checks) if check.outcome is Outcome.PASS)
        return next(decisive, None) or next(passed, None)

    @property
    def why(self) -> str:
        return check.detail if (check := self.deciding) else ""


@dataclass(frozen=True)
class Caution:
    """A misuse of real sources that a lead file warns about."""

    text: str
    subjects: tuple[str, ...]
    file: str
    line: int


@dataclass(frozen=True)
class LeadFile:
    """One file as read: its leads, and what became of every other line."""

    label: str
    sha256: str = ""
    leads: tuple[Lead, ...] = ()
    fates: dict[int, str] = field(default_factory=dict)
    topics: tuple[str, ...] = ()
    years: tuple[int, int] | None = None
    cautions: tuple[Caution, ...] = ()
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True)
class Finding:
    """Something that the gate has to say about a line."""

    file: str
    line: int
    rule: str
    level: str  # error fails the gate; warning and note don't
    message: str
    remedy: str = ""
    key: str = ""

    @property
    def with_remedy(self) -> str:
        return f"{self.message} {self.remedy}".strip()
