"""The public Python functions."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from leadcheck.errors import LeadcheckError, LeadcheckWarning, NoSourceError
from leadcheck.model import Finding, Lead, LeadFile, Record, Result
from leadcheck.model.chapter_counts import ChapterCounts
from leadcheck.reading.lead_files import distinct_leads, read_lead_files
from leadcheck.settings import load_settings

AnyPath = str | PathLike[str]

_CALLER = 3  # the `stacklevel` of whoever called a public function


def check(
    *things: AnyPath,
    text: str | None = None,
    paper: str | None = None,
    root: AnyPath | None = None,
    offline: bool = False,
    refresh: bool = False,
) -> list[tuple[Lead, Result]]:
    """Does what `leadcheck check` does, and returns each lead with its result. It writes only to the user's cache.

    A string among `things` is a file if one has that name, and else a lead. `text` is never taken for a file's name,
    so give there what somebody else wrote. `paper` is the arXiv ID, DOI or URL of a paper whose references to check.
    Raises LeadcheckError on bad input, and for any file that can't be read, since the results would not show it.
    """
    from leadcheck.operations import check as checking
    from leadcheck.operations.things import Things

    settings = load_settings(Path(root) if root else None)
    given = Things.of(
        (thing if isinstance(thing, str) else Path(thing) for thing in things),
        settings.root,
        texts=() if text is None else (text,),
        papers=() if paper is None else (paper,),
    )
    files = checking.read(settings, given, offline=offline, refresh=refresh)
    if unreadable := _unreadable(files):
        raise LeadcheckError(unreadable[0])
    checked = checking.check_files(settings, files, offline=offline, refresh=refresh)
    return [(item.lead, item.result) for item in checked.status.items]


@dataclass(frozen=True)
class ChapterResult:
    """What `check_chapter` found."""

    passed: bool  # no finding is an error
    findings: list[Finding]
    leads: list[tuple[Lead, Result]]
    counts: ChapterCounts


def check_chapter(
    chapter: AnyPath,
    *things: AnyPath,
    root: AnyPath | None = None,
    offline: bool = False,
    refresh: bool = False,
    strict: bool = False,
) -> ChapterResult:
    """Does what `leadcheck check --doc` does. `things` are further leads, as `check` takes them.

    Raises LeadcheckError on bad input. A part of the chapter that could not be read gives a LeadcheckWarning.
    """
    from leadcheck.operations import check as checking
    from leadcheck.operations.references import chapters_at
    from leadcheck.operations.things import Things

    settings = load_settings(Path(root) if root else None)
    given = Things.of((thing if isinstance(thing, str) else Path(thing) for thing in things), settings.root)
    chapters = chapters_at(settings, [Path(chapter)])
    checked = checking.check_chapters(settings, chapters, given, offline=offline, refresh=refresh, strict=strict)
    for notice in chapters[0].notices:
        warnings.warn(notice, LeadcheckWarning, stacklevel=_CALLER - 1)
    assert checked.counts, "a chapter is always counted"
    leads = [(item.lead, item.result) for item in checked.status.items]
    return ChapterResult(checked.has_passed, checked.findings, leads, checked.counts)


def find(
    query: str,
    *,
    years: str | None = None,
    limit: int = 10,
    root: AnyPath | None = None,
    offline: bool = False,
    refresh: bool = False,
) -> list[tuple[str, Record]]:
    """Does what `leadcheck find` does, and returns each work's verified line with its record, the likeliest first.

    `years` is a span such as "2023-2025" or "2023-". Raises LeadcheckError on bad input, and if nothing was found
    while a source was down. Any other outage, and each work that is left out, gives a LeadcheckWarning.
    """
    from leadcheck.operations.find.works import find_works, parse_years
    from leadcheck.report.found import left_out_sentence

    settings = load_settings(Path(root) if root else None)
    span = None if years is None else parse_years(years)
    found = find_works(settings, query, years=span, limit=limit, offline=offline, refresh=refresh)
    if found.is_unanswered:
        raise NoSourceError(f"nothing was found, but not every source answered: {'; '.join(found.notices)}")
    for message in (*map(left_out_sentence, found.left_out), *found.notices):
        warnings.warn(message, LeadcheckWarning, stacklevel=_CALLER - 1)
    return [(work.line, work.record) for work in found.works]


def parse(*paths: AnyPath, root: AnyPath | None = None) -> list[Lead]:
    """Returns the leads of these files, or of the project's. Uses no network.

    Raises LeadcheckError on bad input. A file that can't be read and does not stop the run gives a LeadcheckWarning.
    """
    settings = load_settings(Path(root) if root else None)
    files = read_lead_files(settings, [Path(path) for path in paths])
    _warn_of_unreadable(files)
    return distinct_leads(files)


def verify(
    *paths: AnyPath, root: AnyPath | None = None, offline: bool = False, refresh: bool = False
) -> list[tuple[Lead, Result]]:
    """Does what `leadcheck verify` does, the ledger included, and returns each lead with its result."""
    from leadcheck.operations import references, verification

    settings = load_settings(Path(root) if root else None)
    docs = () if paths else references.chapters_in_place_of_leads(settings)
    run = verification.verify(settings, [Path(path) for path in paths], docs=docs, offline=offline, refresh=refresh)
    _warn_of_unreadable(run.status.files)
    return [(item.lead, item.result) for item in run.status.items]


def _unreadable(files: Iterable[LeadFile]) -> list[str]:
    """A message for each file that could not be read."""
    return [f"{file.label}: {file.tally.unreadable}" for file in files if file.tally.unreadable]


def _warn_of_unreadable(files: Sequence[LeadFile]) -> None:
    for message in _unreadable(files):
        warnings.warn(message, LeadcheckWarning, stacklevel=_CALLER)
