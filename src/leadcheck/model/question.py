"""What the matcher asks and the sources answer: the seam between the pure side and the network."""

from __future__ import annotations

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, TypeVar

from leadcheck.model import Record


class Ask(StrEnum):
    """A service takes its questions in this order, so that early answers can add to later batches."""

    ARXIV_ID = "arxiv-id"
    ARXIV_VERSION = "arxiv-version"
    ARXIV_TITLE = "arxiv-title"
    ARXIV_NAME = "arxiv-name"
    ARXIV_MENTION = "arxiv-mention"
    ARXIV_TEXT = "arxiv-text"
    DBLP_TITLE = "dblp-title"
    DBLP_NAME = "dblp-name"
    DBLP_NEAR = "dblp-near"
    DBLP_SIGNED = "dblp-signed"  # "conf/osdi 2022|Author|Author": that event's papers by any of them
    DBLP_HOLDS = "dblp-holds"
    DBLP_PROGRAMME = "dblp-programme"
    CROSSREF_DOI = "crossref-doi"
    CROSSREF_SEARCH = "crossref-search"
    DATACITE_DOI = "datacite-doi"
    DATACITE_NAME = "datacite-name"
    DOI_HANDLE = "doi-handle"
    OPENALEX_DOI = "openalex-doi"
    OPENALEX_TITLE = "openalex-title"
    SEMANTIC_SCHOLAR_TITLE = "semanticscholar-title"
    OPENREVIEW_TITLE = "openreview-title"
    USENIX_PROGRAMME = "usenix-programme"
    USENIX_PAPER = "usenix-paper"
    REPO = "repo"
    REPO_NAME = "repo-name"
    REPO_ACRONYM = "repo-acronym"
    OWNER_NAME = "owner-name"
    OWNER = "owner"
    README = "readme"
    PAGE = "page"
    SITE_FEED = "site-feed"
    SITE_MAP = "site-map"


class Question(NamedTuple):
    ask: Ask
    subject: str


@dataclass(frozen=True, slots=True)
class Answer:
    """Records, a definite absence (no records, `complete`), or a `problem`: the source did not answer."""

    records: tuple[Record, ...] = ()
    text: str = ""
    complete: bool = True  # False where a search was cut short, so that what it lacks may still exist
    problem: str = ""
    rate_limited: bool = False
    from_catalog: bool = False
    day: str = ""
    batch: int = 0  # the stored replies that it was read from

    @property
    def record(self) -> Record | None:
        return self.records[0] if self.records else None

    @property
    def is_exhaustive(self) -> bool:
        return self.complete and not self.problem


def found(*records: Record | None) -> Answer:
    return Answer(tuple(record for record in records if record))


T = TypeVar("T")
# A pure computation that yields questions, is sent their answers, and returns its conclusion.
Inquiry = Generator[Sequence[Question], Sequence[Answer], T]


def ask(kind: Ask, subject: str) -> Inquiry[Answer]:
    (answer,) = yield [Question(kind, subject)]
    return answer
