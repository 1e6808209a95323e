"""The stages in order: parse, resolve and match, promote."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from leadcheck.chapters.chapter import Chapter, read_chapters
from leadcheck.ledger import committed, history
from leadcheck.ledger.archive import Archive
from leadcheck.ledger.entry import Entry
from leadcheck.ledger.promotion import Promoter
from leadcheck.ledger.status import LedgerStatus, status_of
from leadcheck.ledger.store import Ledger, Promotion, open_ledger
from leadcheck.model import Basis, Lead, LeadFile, Verdict
from leadcheck.reading.lead_files import STDIN, read_lead_files, require_leads
from leadcheck.settings import Settings
from leadcheck.workspace import clock

if TYPE_CHECKING:
    from leadcheck.engine.resolver import Progress
    from leadcheck.model import Judgement


@dataclass
class Run:
    status: LedgerStatus
    chapters: Sequence[Chapter] = ()
    changes: list[history.Change] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)  # outages, and ledger files that were mended
    is_unanswered: bool = False  # no source could answer for any lead


def verify(
    settings: Settings,
    paths: Sequence[Path] = (),
    *,
    docs: Sequence[Path] = (),
    offline: bool = False,
    refresh: bool = False,
    progress: Progress | None = None,
    on_wait: Callable[[str], None] = lambda _: None,
) -> Run:
    files = read_lead_files(settings, paths)
    require_leads(files)
    chapters = read_chapters(settings, docs)
    committed.refuse_foreign_files(settings.root, [file.label for file in files])
    today = clock.today()
    fresh_since = clock.days_ago(settings.max_age_days)
    with open_ledger(settings.root, on_wait=on_wait) as ledger:
        known = Promoter(ledger, files, fresh_since)
        leads = [lead for file in files for lead in file.leads]
        open_leads = [lead for lead in leads if refresh or known.is_open(lead)]
        run = Run(LedgerStatus(files, {}), chapters)
        judged: dict[Lead, Judgement] = {}
        if open_leads or chapters:
            # The network's libraries load only when there is something to ask.
            from leadcheck.chapters.evidence import with_figures
            from leadcheck.engine.engine import Engine

            archive = Archive(ledger.engine, None if refresh and not offline else fresh_since)
            with Engine(settings, archive, today, offline=offline, progress=progress) as engine:
                judged = engine.judge(open_leads)
                entries = {file.label: known.entries(file, judged) for file in files}
                entries = with_figures(engine, files, chapters, entries, refresh=refresh)
                run.notices = engine.evidence.outages()
        else:
            entries = {file.label: known.entries(file, judged) for file in files}
        run.is_unanswered = len(judged) == len(set(leads)) and _none_answered(judged)
        _promote(ledger, run, entries | (_departed(ledger, files) if not paths else {}), judged)
    return run


def _none_answered(judged: dict[Lead, Judgement]) -> bool:
    verdicts = [judgement.result.verdict for judgement in judged.values()]
    # Leads that are settled without asking anyone (listed, unreadable, impossible) don't count as answered.
    is_answered = (
        j.result.verdict is not Verdict.UNCHECKED and (j.batches or j.result.basis == Basis.CATALOG)
        for j in judged.values()
    )
    return Verdict.UNCHECKED in verdicts and not any(is_answered)


def _departed(ledger: Ledger, files: Sequence[LeadFile]) -> dict[str, list[Entry]]:
    """Lead files that were deleted or renamed. One outside the root may just be missing on this machine."""
    labels = {*ledger.committed.entries, *ledger.pending} - {file.label for file in files}
    return {label: [] for label in sorted(labels) if not label.startswith("../") and not (ledger.root / label).exists()}


def _promote(ledger: Ledger, run: Run, entries: dict[str, list[Entry]], judged: dict[Lead, Judgement]) -> None:
    files, stored = run.status.files, ledger.committed
    before = [entry for label in entries for entry in stored.entries.get(label, {}).values()]
    conflicts = set(stored.conflicts)
    run.notices += [
        f"{':'.join(map(str, stored.places[e.file, e.key]))} was edited by hand, and has been replaced"
        for e in before
        if e.flaw
    ]
    results = {entry.result for own in entries.values() for entry in own} if judged else set()
    ledger.promote(
        Promotion(
            "verify",
            entries,
            seen={file.label: file.sha256 for file in files},
            chapters={chapter.label: chapter.sha256 for chapter in run.chapters},
            batches={lead.claim.fingerprint: j.batches for lead, j in judged.items() if j.result in results},
        )
    )
    run.notices += [f"Mended the git conflict in {name}" for name in sorted(conflicts - stored.conflicts.keys())]
    if STDIN in entries:
        stored.entries[STDIN] = {entry.key: entry for entry in entries[STDIN]}
    run.status = status_of(files, stored)
    after = [entry for own in entries.values() for entry in own]
    if {*map(id, before)} != {*map(id, after)}:  # an entry that stands is the very one that was read
        run.changes = history.compare(history.states_of_entries(before), history.states_of_entries(after))
