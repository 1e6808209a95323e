"""Fetching the evidence for a chapter's figures and quotations, so that the gate needs no network."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from leadcheck.chapters.citations import Library
from leadcheck.chapters.figures.search import LOOKUP, Sighting, SourceFigures
from leadcheck.chapters.figures.stated import stated_in
from leadcheck.chapters.lead_texts import LeadSource, source_of
from leadcheck.chapters.misreading.uses import uses_of
from leadcheck.chapters.quotations.stated import look_in, quoted_in
from leadcheck.chapters.reader.chapter import Chapter
from leadcheck.chapters.texts import readme_of
from leadcheck.engine.engine import Engine
from leadcheck.ledger.attachments import Searched
from leadcheck.ledger.committed import Committed
from leadcheck.ledger.entry import Entry
from leadcheck.ledger.sightings import Figure, FigureOutcome, Quotation, QuotationOutcome
from leadcheck.ledger.status import status_of
from leadcheck.model import LeadFile, Verdict
from leadcheck.model.question import Inquiry
from leadcheck.model.source_text import SourceText, WorkTexts
from leadcheck.text.display import excerpt

_NEAR_MISSES = (FigureOutcome.ROUNDED, FigureOutcome.UNSURE)
# Which of the outcomes in a work's several texts counts, from the strongest down.
_QUOTATION_OUTCOMES = (QuotationOutcome.FOUND, QuotationOutcome.ABSENT, QuotationOutcome.TRANSLATED)


@dataclass
class _Wanted:
    """What some chapters credit to one work."""

    figures: set[str] = field(default_factory=set)
    quotations: set[str] = field(default_factory=set)
    chapters: set[str] = field(default_factory=set)  # that have those
    is_cited: bool = False


class _Findings(NamedTuple):
    figures: list[Figure]
    quotations: list[Quotation]
    is_outage: bool


def with_figures(
    engine: Engine,
    files: Sequence[LeadFile],
    chapters: Sequence[Chapter],
    entries: dict[str, list[Entry]],
    *,
    refresh: bool,
    fetch_cited: bool = False,
) -> dict[str, list[Entry]]:
    """The entries, each with the evidence for the figures and quotations that the chapters credit to its work.

    What has been looked for is looked for again only on `refresh`, or if its source could not be read or is now
    another. With `fetch_cited`, the text of every cited work is fetched, so that its passages can be shown offline.
    """
    if not chapters:
        return entries
    library = Library(status_of(files, Committed({label: {e.key: e for e in own} for label, own in entries.items()})))
    wanted, labels = _wanted_by(chapters, library), {chapter.label for chapter in chapters}
    leads = {(file.label, lead.key): (lead, file) for file in files for lead in file.leads}
    updated: dict[tuple[str, str], Entry] = {}
    inquiries = {}
    for label, entry in ((label, entry) for label, own in entries.items() for entry in own):
        place, own = (label, entry.key), wanted[entry.key]
        if place not in leads or not (source := source_of(entry, *leads[place])):
            continue
        entry = updated[place] = _with_needed_evidence(entry, source, own, labels, engine.root)
        repo = entry.claim.repo if _has_readme_apart(source) else ""
        done = {each.figure for each in entry.figures if _is_settled(each, repo) and not refresh}
        figures = sorted(own.figures - done)
        settled = {each.words for each in entry.quotations if each.outcome != QuotationOutcome.UNREAD and not refresh}
        quotations = sorted(own.quotations - settled)
        if figures or quotations or (fetch_cited and own.is_cited and not source.attachment):
            inquiries[place] = _look_for(figures, quotations, source, entry.claim.repo, engine.root)
    for place, conclusion in engine.run(inquiries).items():
        updated[place] = _with(updated[place], conclusion.value)
    return {label: [updated.get((label, entry.key), entry) for entry in own] for label, own in entries.items()}


def _wanted_by(chapters: Sequence[Chapter], library: Library) -> defaultdict[str, _Wanted]:
    """What the chapters need of each lead, by its key."""
    wanted: defaultdict[str, _Wanted] = defaultdict(_Wanted)
    for label, passage in ((chapter.label, passage) for chapter in chapters for passage in chapter.passages):
        if passage.is_reference:
            continue
        for stated in stated_in(passage, library):
            for item in stated.sources:
                wanted[item.lead.key].figures.update(stated.values)
                wanted[item.lead.key].chapters.add(label)
        for quoted in quoted_in(passage, library):
            for item in quoted.sources:
                wanted[item.lead.key].quotations.add(quoted.words)
                wanted[item.lead.key].chapters.add(label)
        for item in (item for citation in passage.citations for item in library.leads_for(citation)):
            wanted[item.lead.key].is_cited |= item.result.verdict is Verdict.VERIFIED
    return wanted


def _has_readme_apart(source: LeadSource) -> bool:
    """Whether a README is a second place to look: not for a repo itself, nor where the author attached the text."""
    return not (source.record.repo or source.attachment)


def _is_settled(figure: Figure, repo: str) -> bool:
    """Whether a figure needs no other look. `repo` is the one that the lead gives for its paper, which may be new.

    An earlier release, or an outage, leaves a found one without its uses. An earlier look-up may have missed one.
    """
    if figure.outcome == FigureOutcome.FOUND:
        return bool(figure.uses)
    if figure.outcome == FigureOutcome.ABSENT and repo and repo != figure.readme:
        return False
    return figure.outcome != FigureOutcome.UNREAD and isinstance(figure.lookup, int) and figure.lookup >= LOOKUP


def _with_needed_evidence(entry: Entry, source: LeadSource, wanted: _Wanted, labels: set[str], root: Path) -> Entry:
    """The entry without the evidence that is of another text, or that no chapter needs any more.

    The second is known only in a run that has all the chapters that ever needed some. `labels` are this run's.
    """
    searched = entry.searched or Searched(source.identity)
    if searched.source != source.identity:
        entry = entry.without_evidence()
    if (entry.figures or entry.quotations) and not searched.chapters:
        return replace(entry, searched=searched) if wanted.chapters else entry
    if not wanted.chapters and labels.isdisjoint(searched.chapters):
        return entry
    # A chapter outside the root may just be on another machine.
    others = {each for each in set(searched.chapters) - labels if each.startswith("../") or (root / each).exists()}
    if source.attachment and not source.attachment.path_in(root).exists():
        others = set(searched.chapters)  # what is dropped here could not be found again
    if not others:
        figures = tuple(each for each in entry.figures if each.figure in wanted.figures)
        entry = replace(
            entry, figures=figures, quotations=tuple(q for q in entry.quotations if q.words in wanted.quotations)
        )
    needing = tuple(sorted(others | wanted.chapters))
    return replace(entry, searched=Searched(source.identity, needing) if needing else None)


def _with(entry: Entry, fresh: _Findings) -> Entry:
    """The entry with fresh evidence. What a failure to read leaves never replaces earlier evidence."""
    figures = {each.figure: each for each in entry.figures}
    for figure in fresh.figures:
        known = figures.get(figure.figure)
        is_weaker = figure.outcome == FigureOutcome.UNREAD or fresh.is_outage
        if not (known and is_weaker and known.outcome != FigureOutcome.UNREAD):
            figures[figure.figure] = figure
    quotations = {each.words: each for each in entry.quotations}
    for quotation in fresh.quotations:
        earlier = quotations.get(quotation.words)
        is_weaker = quotation.outcome == QuotationOutcome.UNREAD or fresh.is_outage
        if not (earlier and is_weaker and earlier.outcome != QuotationOutcome.UNREAD):
            quotations[quotation.words] = quotation
    return replace(
        entry,
        figures=tuple(figures[value] for value in sorted(figures)),
        quotations=tuple(quotations[words] for words in sorted(quotations)),
    )


def _look_for(
    values: list[str], quotations: list[str], source: LeadSource, claimed_repo: str, root: Path
) -> Inquiry[_Findings]:
    """Reads a work once, and says of each figure and quotation where it was found or why it was not.

    The README of a paper's repo is fetched only for a figure that the paper lacks.
    """
    work = yield from source.texts(root)
    figures = _figures_in(work, values)
    lacking = [value for value, figure in figures.items() if figure.outcome == FigureOutcome.ABSENT]
    if lacking and (repo := claimed_repo or work.repo) and _has_readme_apart(source):
        readme = yield from readme_of(repo)
        for value, figure in _figures_in(readme, lacking).items():
            if figure.outcome == FigureOutcome.FOUND:
                figures[value] = Figure(value, FigureOutcome.README, repo, figure.passage, lookup=LOOKUP)
            elif readme.is_outage:
                cause = f"the paper lacks it, and the README of {repo} could not be read ({readme.cause})"
                figures[value] = Figure(value, FigureOutcome.UNREAD, cause)
            else:
                figures[value] = replace(figures[value], readme=repo)
    return _Findings(list(figures.values()), [_quotation_in(work, words) for words in quotations], work.is_outage)


def _figures_in(work: WorkTexts, values: Sequence[str]) -> dict[str, Figure]:
    """What a work's texts show of each figure."""
    indexes = [(text, SourceFigures(text)) for text in work.texts] if values else []
    return {
        value: _figure_in(work, value, [(text, index.look_up(value)) for text, index in indexes]) for value in values
    }


def _figure_in(work: WorkTexts, value: str, sightings: Sequence[tuple[SourceText, Sighting]]) -> Figure:
    """The best that a work's texts show of one figure. A near miss counts only where the whole work was read."""
    for outcome in (FigureOutcome.FOUND, *(_NEAR_MISSES if work.whole else ())):
        if uses := [(text, place) for text, seen in sightings if seen.outcome == outcome for place in seen.places]:
            text, first = uses[0]
            # In an outage the text that was not read may use the figure in another way.
            kept = uses_of(place for _, place in uses) if outcome == FigureOutcome.FOUND and not work.is_outage else ()
            words = excerpt(first.block.text, first.start, first.end)
            return Figure(value, outcome, text.where, words, kept, 0 if outcome == FigureOutcome.FOUND else LOOKUP)
    if work.whole:
        return Figure(value, FigureOutcome.ABSENT, work.whole.where, lookup=LOOKUP)
    return Figure(value, FigureOutcome.UNREAD, work.cause)


def _quotation_in(work: WorkTexts, words: str) -> Quotation:
    """What a work's texts show of some quoted words."""
    seen = [look_in(text, words, is_preprint=bool(text.preprint)) for text in work.texts]
    strongest = (each for outcome in _QUOTATION_OUTCOMES for each in seen if each.outcome == outcome)
    return next(strongest, Quotation(words, QuotationOutcome.UNREAD, work.cause))
