"""A chapter laid out for its author's own look: each citing sentence with its findings and its sources' passages."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from leadcheck.chapters.citations import Library
from leadcheck.chapters.credit import credit_at
from leadcheck.chapters.ranking.scoring import PassageIndex, RankedPassage
from leadcheck.chapters.reader.chapter import Chapter, Passage
from leadcheck.ledger.status import LeadStatus, LedgerStatus
from leadcheck.model import Finding, Verdict
from leadcheck.model.source_text import BlockKind, SourceText
from leadcheck.operations.passages import texts_of_leads
from leadcheck.settings import Settings

_PASSAGES_A_WORK = 3


@dataclass
class CitedWork:
    """A work that a sentence cites, with its passages that share most words with the sentence."""

    item: LeadStatus
    read: SourceText | None = None  # None if the lead is not verified, or nothing of the work is at hand
    cause: str = ""  # why its whole text was not read
    is_unfetched: bool = False  # a run with a network may get more of it
    passages: Sequence[RankedPassage] = ()


@dataclass
class ReviewedSentence:
    """A sentence or a table's row."""

    span: range  # in its passage's text
    works: list[CitedWork] = field(default_factory=list)
    unknown: list[str] = field(default_factory=list)  # the citations that no lead has, as they are written
    findings: list[Finding] = field(default_factory=list)
    is_inferred: bool = False  # it cites nothing itself, and the works are those cited or named nearby


@dataclass
class ReviewedPassage:
    """A passage with all its sentences."""

    passage: Passage
    sentences: list[ReviewedSentence]
    findings: list[Finding] = field(default_factory=list)  # those on the passage as a whole, as on a reference


@dataclass
class Review:
    """The chapters of a run, by their labels."""

    chapters: dict[str, list[ReviewedPassage]]
    other_findings: list[Finding]  # on the lead files, or on lines that hold no passage


def review(
    settings: Settings, status: LedgerStatus, chapters: Sequence[Chapter], findings: Sequence[Finding], *, offline: bool
) -> Review:
    """Sets each finding and each cited work's best passages beside their sentence.

    It judges nothing. When `offline`, the texts are only those that earlier runs have stored.
    """
    library = Library(status)
    reviewed = {
        chapter.label: [ReviewedPassage(each, list(map(ReviewedSentence, each.sentences))) for each in chapter.passages]
        for chapter in chapters
    }
    passages = [each for own in reviewed.values() for each in own]
    others = list(_place_findings(passages, findings))
    for each in passages:
        for sentence in each.sentences if not each.passage.is_reference else ():
            _add_works(sentence, each.passage, library)
    _add_passages(settings, status, passages, offline)
    return Review(reviewed, others)


def _add_works(sentence: ReviewedSentence, passage: Passage, library: Library) -> None:
    """Adds the works that a sentence cites. One that cites none and has a finding gets those that the rules took."""
    credit = credit_at(passage, sentence.span.start, library)
    if credit.is_in_sentence:
        leads = [(citation, library.verified(citation) or library.leads_for(citation)) for citation in credit.cited]
        sentence.works = _distinct_works([item for _, items in leads for item in items])
        unknown = (each.written or passage.text[each.start : each.end] for each, items in leads if not items)
        sentence.unknown = list(dict.fromkeys(unknown))
    elif sentence.findings or credit.is_inherited:
        sentence.works = _distinct_works(credit.sources)
        sentence.is_inferred = bool(sentence.works)


def _distinct_works(items: Sequence[LeadStatus]) -> list[CitedWork]:
    """Each work once, though a lead file and the chapter's own references may both have it."""
    firsts: dict[str, LeadStatus] = {}
    for item in items:
        record = item.result.record if item.result.verdict is Verdict.VERIFIED else None
        firsts.setdefault((record and (record.arxiv or record.url)) or item.lead.key, item)
    return [CitedWork(item) for item in firsts.values()]


def _place_findings(passages: Sequence[ReviewedPassage], findings: Sequence[Finding]) -> Iterator[Finding]:
    """Gives each finding to its sentence, or else to the passage on its line, and yields those that have neither."""
    on_line: dict[tuple[str, int], list[ReviewedPassage]] = defaultdict(list)
    for each in passages:
        for line in each.passage.lines:
            on_line[each.passage.file, line].append(each)
    for finding in findings:
        holders = on_line[finding.file, finding.line]
        text, offset = finding.in_passage or (None, 0)
        sentences = (sentence for each in holders if each.passage.text == text for sentence in each.sentences)
        if holder := next((each for each in sentences if offset in each.span), None) or next(iter(holders), None):
            holder.findings.append(finding)
        else:
            yield finding


def _add_passages(settings: Settings, status: LedgerStatus, passages: Sequence[ReviewedPassage], offline: bool) -> None:
    """Reads and indexes each verified work once, and ranks its passages for every sentence that cites it."""
    uses: dict[str, list[tuple[str, CitedWork]]] = defaultdict(list)
    for each in passages:
        for sentence in each.sentences:
            for work in (work for work in sentence.works if work.item.result.verdict is Verdict.VERIFIED):
                uses[work.item.lead.key].append((_text_of(each, sentence), work))
    cited = [own[0][1].item for own in uses.values()]
    for key, fetched in texts_of_leads(settings, cited, status.files, offline=offline).items():
        source = fetched.text
        index = PassageIndex(source) if source else None
        for words, work in uses[key]:
            work.read, work.cause = source, fetched.outage or fetched.texts.cause
            is_attached = work.item.entry and work.item.entry.attachment  # no network brings back a lost PDF
            work.is_unfetched = offline and bool(fetched.outage) and not is_attached
            ranked = index.best(words, _PASSAGES_A_WORK + 1) if index else []
            # A heading says little, and the title is shown anyway.
            work.passages = ([each for each in ranked if each.kind is not BlockKind.HEADING] or ranked)[
                :_PASSAGES_A_WORK
            ]


def _text_of(reviewed: ReviewedPassage, sentence: ReviewedSentence) -> str:
    return reviewed.passage.text[sentence.span.start : sentence.span.stop]
