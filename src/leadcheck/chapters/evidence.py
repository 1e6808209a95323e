"""Fetching the evidence for a chapter's figures, so that the gate needs no network."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from leadcheck.chapters.chapter import Chapter
from leadcheck.chapters.citations import Library
from leadcheck.chapters.figures import passages_by_figure, stated_in
from leadcheck.engine.engine import Engine
from leadcheck.ledger.committed import Committed
from leadcheck.ledger.entry import Entry, Figure
from leadcheck.ledger.status import status_of
from leadcheck.match import ownership
from leadcheck.model import LeadFile, Record
from leadcheck.model.question import Answer, Ask, Inquiry, ask
from leadcheck.rules import lookups

# A DOI's landing page is an abstract or a paywall, so absence from it proves nothing.
_WHOLE_TEXT = ("page", "repo")


def with_figures(
    engine: Engine,
    files: Sequence[LeadFile],
    chapters: Sequence[Chapter],
    entries: dict[str, list[Entry]],
    *,
    refresh: bool,
) -> dict[str, list[Entry]]:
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
    figures = {figure.figure: figure for figure in entry.figures}
    figures |= {each.figure: each for each in fresh if each.outcome != "unread" or each.figure not in figures}
    return replace(entry, figures=tuple(figures[value] for value in sorted(figures)))


def look_for(values: list[str], record: Record, claimed_repo: str) -> Inquiry[list[Figure]]:
    """In the abstract, then the work's own text, then its repo's README; each only if a figure is still missing."""
    figures: dict[str, Figure] = {}

    def search(text: str, outcome: str, where: str) -> bool:
        passages = passages_by_figure(text)
        figures.update(
            {v: Figure(v, outcome, where, passages[v]) for v in values if v in passages and v not in figures}
        )
        return len(figures) == len(values)

    own = Answer()
    if record.arxiv or record.doi:
        own = yield from lookups.at_issuer(record)
    paper = own.record or record
    if search(f"{paper.title}. {paper.abstract}", "found", "the abstract"):
        return list(figures.values())
    text = Answer()
    if record.arxiv or not record.doi:
        kind, subject = (
            (Ask.ARXIV_TEXT, record.arxiv)
            if record.arxiv
            else (Ask.README, record.repo)
            if record.repo
            else (Ask.PAGE, record.url)
        )
        text = yield from ask(kind, subject)
    is_done = search(text.text if text.complete else "", "found", "its README" if record.repo else "its text")
    is_pdf = bool(text.record and text.record.kind == "pdf")
    is_read = (
        bool(text.text and text.complete)
        and not own.problem
        and bool(record.arxiv or is_pdf or record.kind in _WHOLE_TEXT)
    )
    repo = claimed_repo or next(iter(ownership.linked_repos(paper)), "")
    if is_read and not is_done and repo and not record.repo:
        search((yield from ask(Ask.README, repo)).text, "readme", repo)
    cause = "" if is_read else text.problem or own.problem or "its full text is not open to scripts"
    return [figures.get(value) or Figure(value, "absent" if is_read else "unread", cause) for value in values]
