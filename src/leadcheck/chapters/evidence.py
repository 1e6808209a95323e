"""Fetching the evidence for a chapter's figures, so that the gate needs no network."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from leadcheck.biblio.identifiers import paper_ids
from leadcheck.chapters.chapter import Chapter
from leadcheck.chapters.citations import Library
from leadcheck.chapters.figures import passages_by_figure, stated_in
from leadcheck.engine.engine import Engine
from leadcheck.ledger.committed import Committed
from leadcheck.ledger.entry import Entry
from leadcheck.ledger.sightings import Figure
from leadcheck.ledger.status import status_of
from leadcheck.match import ownership
from leadcheck.model import FullText, Kind, LeadFile, Page, Paper, Record, asks
from leadcheck.model.question import Answer, Inquiry, ask, found, text_in
from leadcheck.rules import lookups

# A DOI's landing page is an abstract or a paywall, so absence from it proves nothing.
_WHOLE_TEXT = (Kind.PAGE, Kind.REPO)


def with_figures(
    engine: Engine,
    files: Sequence[LeadFile],
    chapters: Sequence[Chapter],
    entries: dict[str, list[Entry]],
    *,
    refresh: bool,
) -> dict[str, list[Entry]]:
    """The entries, each with the evidence for the figures that the chapters credit to its work.

    A figure that has been looked for is looked for again only on `refresh`, or if its source could not be read.
    """
    if not chapters:
        return entries
    library = Library(status_of(files, Committed({label: {e.key: e for e in own} for label, own in entries.items()})))
    wanted: dict[str, set[str]] = defaultdict(set)
    for passage in (passage for chapter in chapters for passage in chapter.passages):
        for stated in stated_in(passage, library):
            for item in stated.sources:
                wanted[item.lead.key].update(stated.values)
    inquiries = {}
    for entry in (entry for own in entries.values() for entry in own):
        settled = {figure.figure for figure in entry.figures if figure.outcome != "unread" and not refresh}
        if entry.effective.record and (values := sorted(wanted[entry.key] - settled)):
            inquiries[entry.file, entry.key] = look_for(values, entry.effective.record, entry.claim.repo)
    found = engine.run(inquiries)
    return {
        label: [_with(entry, found[label, entry.key].value) if (label, entry.key) in found else entry for entry in own]
        for label, own in entries.items()
    }


def _with(entry: Entry, fresh: list[Figure]) -> Entry:
    """The entry with fresh evidence for its figures. A failure to read never replaces earlier evidence."""
    figures = {figure.figure: figure for figure in entry.figures}
    figures |= {each.figure: each for each in fresh if each.outcome != "unread" or each.figure not in figures}
    return replace(entry, figures=tuple(figures[value] for value in sorted(figures)))


def look_for(values: list[str], record: Record, claimed_repo: str) -> Inquiry[list[Figure]]:
    """Searches a work for some figures, and says of each where it was found or why it was not.

    The abstract comes first, then the work's own text, then its repo's README. Each is fetched only if a figure is
    still missing.
    """
    figures: dict[str, Figure] = {}

    def search(text: str, outcome: str, where: str) -> bool:
        passages = passages_by_figure(text)
        figures.update(
            {v: Figure(v, outcome, where, passages[v]) for v in values if v in passages and v not in figures}
        )
        return len(figures) == len(values)

    stored = Paper.from_record(record)
    own = (yield from lookups.at_issuer(stored)) if paper_ids(record.locators) else found(stored)
    paper = own.record or stored
    if search(f"{paper.title}. {paper.abstract}", "found", "the abstract"):
        return list(figures.values())
    answer = yield from _own_text(record)
    text = answer.record.text if answer.record else ""
    is_done = search(text, "found", "its README" if record.repo else "its text")
    is_pdf = isinstance(answer.record, Page) and answer.record.is_pdf
    is_read = bool(text) and not own.problem and bool(record.arxiv or is_pdf or record.kind in _WHOLE_TEXT)
    repo = claimed_repo or next(iter(ownership.linked_repos(paper)), "")
    if is_read and not is_done and repo and not record.repo:
        search(text_in((yield from ask(asks.README, repo))), "readme", repo)
    cause = "" if is_read else answer.problem or own.problem or "its full text is not open to scripts"
    return [figures.get(value) or Figure(value, "absent" if is_read else "unread", cause) for value in values]


def _own_text(record: Record) -> Inquiry[Answer[FullText | Page]]:
    """A work's full text, where scripts may read it."""
    if record.arxiv:
        return (yield from ask(asks.ARXIV_TEXT, record.arxiv))
    if record.doi:
        return Answer()
    if record.repo:
        return (yield from ask(asks.README, record.repo))
    return (yield from ask(asks.PAGE, record.url))
