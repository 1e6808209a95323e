"""What the tools return. These are their output schemas, and their docstrings are read by the agent.

A field that may hold the words of a source or a file has one of the `Data` types, which mark it and cut it as it is
written out. A field that is at its default is left out.
"""

from __future__ import annotations

from functools import partial
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, PlainSerializer

from leadcheck.mcp.marking import harmless, marked
from leadcheck.model import Level

SENTENCE_CHARACTERS = 500
PASSAGE_CHARACTERS = 1200

Data = Annotated[str, PlainSerializer(partial(marked, most=SENTENCE_CHARACTERS), return_type=str)]
LongData = Annotated[str, PlainSerializer(partial(marked, most=PASSAGE_CHARACTERS), return_type=str)]
# What is to be pasted must not be cut. Whoever fills it in sees to its length.
WholeData = Annotated[str, PlainSerializer(partial(marked, most=None), return_type=str)]
Place = Annotated[str, PlainSerializer(harmless, return_type=str)]
VerdictName = Literal["verified", "rejected", "review", "unchecked"]


class Part(BaseModel):
    """A part of a result."""

    model_config = ConfigDict(use_attribute_docstrings=True)


class Reply(Part):
    """What every result has."""

    summary: str
    """leadcheck's own account of the result. Read it first."""
    outage: bool = False
    """A source did not answer. What it left open is no verdict, neither for nor against."""
    notices: list[Data] = []
    left_out: str = ""
    """What did not fit into this result, and how to get it."""


class Work(Part):
    """A work as its source has it."""

    title: Data = ""
    authors: Data = ""
    venue: Data = ""
    year: int = 0
    url: Data = ""


class Replacement(Part):
    """Put `new` in the place of `old`, which starts at this line of the text."""

    line: int
    old: WholeData
    new: WholeData


class Evidence(Part):
    """One comparison with a source."""

    outcome: str
    finding: Data
    quote: Data = ""
    """The source's deciding words."""


class LeadVerdict(Part):
    """A lead with its verdict."""

    lead: Data
    place: Place
    key: str = ""
    """Its name in the ledger."""
    verdict: VerdictName
    """Only `verified` may be cited. `review` needs a person. `unchecked` is no verdict."""
    reason: str
    basis: str = ""
    """Given only where the verdict rests on a `catalog` or a `human`, and not on a primary source."""
    evidence: list[Evidence] = []
    work: Work | None = None
    """The record that the lead was compared with. Unless the lead is verified, it may be another work."""
    correction: Data = ""
    corrected: list[Replacement] = []
    """The correction, made in the text's own lines."""
    candidates: list[Work] = []
    warnings: list[Data] = []
    not_checked: list[Data] = []
    """What the verdict does not cover."""


class Line(Part):
    """A part of the text that gave no lead, and so was not checked."""

    line: int
    text: Data


class LeadsReply(Reply):
    """The verdicts on a text's leads. Those that are not verified come first."""

    passed: bool
    """Every lead that was read is verified."""
    counts: dict[str, int]
    leads: list[LeadVerdict]
    passed_over: list[Line] = []


class LedgerReply(Reply):
    """Where the project's leads stand, with people's decisions applied. Those that are not settled come first."""

    gate_passes: bool
    counts: dict[str, int]
    leads: list[LeadVerdict]
    problems: list[Data] = []
    """What fails the gate besides the leads' verdicts."""


class LedgerMark(Part):
    """A lead of the project that is about the same work."""

    key: str
    verdict: VerdictName
    reason: str


class FoundWork(Part):
    """A real work."""

    line: WholeData
    """Ready to paste into a lead file."""
    why: Data
    """How it fits the query."""
    work: Work
    published_in: Data = ""
    basis: str = ""
    """Given only where the line rests on a `catalog`, and not on a primary source."""
    ledger: list[LedgerMark] = []


class WorksReply(Reply):
    """The works that fit a query, the likeliest first."""

    works: list[FoundWork]


class ChapterFinding(Part):
    """Something to be said of a line."""

    place: Place
    level: Level
    rule: str
    message: LongData
    remedy: Data = ""


class ChapterReply(Reply):
    """A chapter's findings: the errors, and then the warnings."""

    passed: bool
    """No finding is an error. The summary says how much could be checked."""
    counts: dict[str, int]
    """Of the leads that it lists or cites, by verdict."""
    findings: list[ChapterFinding]


class Passage(Part):
    """The source's own words."""

    text: LongData
    section: Data = ""
    page: int = 0
    caption: Data = ""
    header: Data = ""
    """Of the table that the text is a row of."""


class SentencePassages(Part):
    """The passages that share the most words with a sentence, best first."""

    sentence: int
    """Its number among those given, from 1."""
    passages: list[Passage]


class PassagesReply(Reply):
    """What a source says that is nearest to each sentence. Nothing is judged."""

    source: Data
    url: Data = ""
    read: Data = ""
    """Which of its texts was read."""
    whole: bool
    """The whole work was read. If not, what the passages lack may still be in it."""
    results: list[SentencePassages]


class BibtexReply(Reply):
    """BibTeX for verified works."""

    bibtex: WholeData = ""
    keys: list[Data] = []
