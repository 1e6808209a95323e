"""`verify`: parse the lead files, judge their leads, and promote the results to the ledger."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from leadcheck.ledger import committed, history
from leadcheck.ledger.carry_over import notices_of_unplaced
from leadcheck.ledger.committed import Committed
from leadcheck.ledger.entry import Entry
from leadcheck.ledger.promotion import Promoter
from leadcheck.ledger.remarks import notices_of_dropped
from leadcheck.ledger.status import LedgerStatus, status_of
from leadcheck.model import Basis, Judgement, Lead, LeadFile, Result, Verdict
from leadcheck.operations import references
from leadcheck.operations.coverage.words import TopicSearch
from leadcheck.reading.known_files import file_of
from leadcheck.reading.lead_files import STDIN, require_leads
from leadcheck.settings import Settings
from leadcheck.workspace import clock

if TYPE_CHECKING:
    from leadcheck.chapters.reader.chapter import Chapter
    from leadcheck.engine.engine import OnSettled
    from leadcheck.engine.resolver import Progress
    from leadcheck.ledger.store import Ledger


@dataclass
class Run:
    """What one `verify` found and did."""

    status: LedgerStatus
    chapters: Sequence[Chapter] = ()
    changes: list[history.Change] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)  # outages, mended ledger files, and decisions that do not count
    is_unanswered: bool = False  # no source could answer for any lead


def verify(
    settings: Settings,
    paths: Sequence[Path] = (),
    *,
    docs: Sequence[Path] = (),
    offline: bool = False,
    refresh: bool = False,
    progress: Progress | None = None,
    on_settled: OnSettled | None = None,
    on_wait: Callable[[str], None] = lambda _: None,
) -> Run:
    """Reads the lead files and the chapters' references, judges the leads that need it, and updates the ledger."""
    from leadcheck.ledger.store import open_ledger

    chapters = references.chapters_at(settings, docs)
    files = references.files_of_run(settings, committed.read(settings.root) if docs else Committed(), paths, chapters)
    require_leads(files)
    committed.refuse_foreign_files(settings.root, [file.label for file in files])
    with open_ledger(settings.root, on_wait=on_wait) as ledger:
        return check_and_promote(
            settings, ledger, files, chapters,
            retire_departed=not paths, offline=offline, refresh=refresh, progress=progress, on_settled=on_settled,
        )  # fmt: skip


def check_and_promote(
    settings: Settings,
    ledger: Ledger,
    files: Sequence[LeadFile],
    chapters: Sequence[Chapter] = (),
    *,
    retire_departed: bool,
    topics: Iterable[str] = (),
    offline: bool = False,
    refresh: bool = False,
    progress: Progress | None = None,
    on_settled: OnSettled | None = None,
) -> Run:
    """Judges the open leads of these files, looks up the chapters' figures, and writes the results to the ledger.

    `topics` are those of the run's other lead files, which were not parsed.
    """
    today = clock.today()
    fresh_since = clock.days_ago(settings.max_age_days)
    promoter = Promoter(ledger, files, fresh_since)
    leads = [lead for file in files for lead in file.leads]
    open_leads = [lead for lead in leads if refresh or promoter.is_open(lead)]
    run = Run(LedgerStatus(files, {}), chapters)
    judged: dict[Lead, Judgement] = {}
    search = TopicSearch([*topics, *(each for file in files for each in file.topics)], is_whole_run=retire_departed)
    entries = {} if open_leads else {file.label: promoter.entries(file, judged) for file in files}
    if open_leads or chapters or any(map(search.is_due, entries.values())):
        # The network's libraries load only when there is something to ask.
        from leadcheck.chapters.evidence import with_figures
        from leadcheck.engine.engine import Engine
        from leadcheck.ledger.archive import Archive

        archive = Archive(ledger.engine, None if refresh and not offline else fresh_since)
        with Engine(settings, archive, today, offline=offline, progress=progress) as engine:
            judged = engine.judge(open_leads, on_settled and partial(_tell_undecided, promoter, on_settled))
            entries = {file.label: promoter.entries(file, judged) for file in files}
            entries = with_figures(engine, files, chapters, entries, refresh=refresh, fetch_cited=not offline)
            entries = search.with_words(engine, entries)
            run.notices = engine.evidence.outages()
    entries = search.without_stale_words(entries)
    run.is_unanswered = len(open_leads) == len(leads) and is_unanswered(judged.values())
    replaced = {chapter.label for chapter in chapters}
    if retire_departed:
        replaced.update(departed(ledger.root, ledger.committed.chapters()))
    entries = references.with_other_chapters(entries, ledger.committed, replaced)
    if retire_departed:
        others = {*ledger.committed.entries, *ledger.pending} - entries.keys()
        entries |= {label: [] for label in departed(ledger.root, others)}
    _promote(ledger, run, entries, judged, carried={claim.key for claim in promoter.inheritances})
    return run


def _tell_undecided(promoter: Promoter, on_settled: OnSettled, results: Mapping[Lead, Result]) -> None:
    """Passes on the results that will count as they are. A person's decision may overrule the others."""

    def is_decided(lead: Lead) -> bool:
        return lead.claim in promoter.inheritances or any(entry.decision for entry in promoter.relatives(lead))

    on_settled({lead: result for lead, result in results.items() if not is_decided(lead)})


def departed(root: Path, labels: Iterable[str]) -> list[str]:
    """Those of the lead files that were deleted or renamed. One outside the root may just be on another machine."""
    return [label for label in sorted(labels) if not label.startswith("../") and not file_of(root, label)]


def is_unanswered(judgements: Iterable[Judgement]) -> bool:
    """Whether some lead is unchecked, and no source or catalog answered for any.

    A lead that is judged without asking anyone (listed, unreadable, impossible) does not count as answered.
    """
    has_unchecked = False
    for judgement in judgements:
        if judgement.result.verdict is Verdict.UNCHECKED:
            has_unchecked = True
        elif judgement.batches or judgement.result.basis == Basis.CATALOG:
            return False
    return has_unchecked


def _promote(
    ledger: Ledger, run: Run, entries: dict[str, list[Entry]], judged: dict[Lead, Judgement], carried: set[str]
) -> None:
    """Writes the entries to the ledger, and fills in the run's status, changes and notices."""
    from leadcheck.ledger.store import Promotion

    files, stored = run.status.files, ledger.committed
    before = [entry for label in entries for entry in stored.entries.get(label, {}).values()]
    after = [entry for own in entries.values() for entry in own]
    conflicts = set(stored.conflicts)
    for name, line in (stored.places[entry.file, entry.key] for entry in before if entry.flaw):
        run.notices.append(f"{name}:{line} was edited by hand, and has been replaced")
    run.notices += notices_of_dropped(ledger.dropped_decisions(after))
    adopted = {entry.result for entry in after} if judged else set()
    ledger.promote(
        Promotion(
            "verify",
            entries,
            seen={file.label: file.sha256 for file in files},
            chapters={chapter.label: chapter.sha256 for chapter in run.chapters},
            batches={lead.claim.fingerprint: j.batches for lead, j in judged.items() if j.result in adopted},
            carried=carried,
        )
    )
    run.notices += notices_of_unplaced(before, stored.all(), files)
    run.notices += [f"Mended the git conflict in {name}" for name in sorted(conflicts - stored.conflicts.keys())]
    if STDIN in entries:
        stored.entries[STDIN] = {entry.key: entry for entry in entries[STDIN]}
    run.status = status_of(files, stored)
    run.changes = history.compare(history.states_of_entries(before), history.states_of_entries(after))
