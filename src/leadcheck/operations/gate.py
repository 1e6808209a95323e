"""The gate: may these leads, and this chapter, go in? It needs no network and no database."""

from __future__ import annotations

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from leadcheck.ledger.status import LeadStatus, LedgerStatus
from leadcheck.model import Basis, Finding, Lead, LeadFile, Level, Reason, Verdict
from leadcheck.model.chapter_counts import ChapterCounts
from leadcheck.operations.notes import notes_on
from leadcheck.operations.references import command_on
from leadcheck.operations.remedies import corrected_by_hand, remedy_for
from leadcheck.reading.lead_files import Input
from leadcheck.settings import GatePolicy, Settings
from leadcheck.workspace import clock
from leadcheck.workspace.commands import on_same_files

if TYPE_CHECKING:
    from leadcheck.chapters.reader.chapter import Chapter


@dataclass(frozen=True)
class Outcome:
    """What the gate found and, if it was given chapters, how much of them it checked."""

    findings: list[Finding]
    counts: ChapterCounts | None = None


def has_passed(findings: Sequence[Finding]) -> bool:
    """Whether none of the findings is an error."""
    return not any(finding.level == Level.ERROR for finding in findings)


def check(settings: Settings, status: LedgerStatus, *, chapters: Sequence[Chapter] = ()) -> list[Finding]:
    """The findings of `run`."""
    return run(settings, status, chapters=chapters).findings


def run(
    settings: Settings,
    status: LedgerStatus,
    *,
    chapters: Sequence[Chapter] = (),
    since: str | None = None,
    strict: bool = False,
) -> Outcome:
    """The gate's findings on the ledger files, the leads and the chapters.

    With `since`, a lead that its file already had at that git ref is passed over, unless its line was tampered with.
    """
    findings = [
        Finding(
            name,
            line,
            "conflict-markers",
            Level.ERROR,
            "git left conflict markers in this ledger file.",
            f"`{on_same_files('verify')}` mends it.",
        )
        for name, line in status.ledger.conflicts.items()
    ]
    former = _files_at(settings, status, since) if since else {}
    findings += [_unreadable(file, former.get(file.label)) for file in status.files if file.tally.unreadable]
    old = {label: {lead.key for lead in file.leads} for label, file in former.items()}
    converted = {file.label for file in status.files if file.is_converted}
    vouched = _vouched_for(status)
    files = {file.label: file for file in status.files}
    for file, items in status.by_file.items():
        by_hand = corrected_by_hand(files[file], items, status.ledger.root)
        for item in (item for item in items if item.lead not in vouched):
            if item.lead.key in old.get(file, ()) and item.result.reason != Reason.TAMPERED:
                continue
            lead = item.lead
            for rule, level, objection, remedy in _objections(item, settings.gate, converted, by_hand):
                message = f"{lead.claim.describe()}: {objection}"
                findings.append(Finding.at(lead.occurrences[0], rule, level, message, remedy, lead.key))
    findings += [note for note in notes_on(status) if note.key not in old.get(note.file, ())]
    if not chapters:
        return Outcome(findings)
    from leadcheck.chapters.rules import check_chapters

    failing = {finding.key for finding in findings if finding.level is Level.ERROR}
    in_chapters, counts = check_chapters(chapters, status, settings.doc, strict=strict, failing=failing)
    return Outcome([*findings, *in_chapters], counts)


def _vouched_for(status: LedgerStatus) -> set[Lead]:
    """The chapters' references that have no ledger line and need none, as a verified lead says all that they do."""
    new = [item for own in status.by_file.values() for item in own if item.lead.chapters and not item.entry]
    if not new:
        return set()
    from leadcheck.chapters.citations import Library

    library = Library(status)
    return {item.lead for item in new if library.stand_ins(item)}


def _unreadable(file: LeadFile, former: LeadFile | None) -> Finding:
    """The finding on a file that may hold leads and can't be read. It only warns if the file is as it formerly was."""
    level = Level.WARNING if former and former.sha256 == file.sha256 else Level.ERROR
    message = f"Any leads in this file go unchecked: {file.tally.unreadable}."
    remedy = "Put its leads in a text file, and move it out of the folders that `paths` names."
    return Finding(file.label, 1, Reason.UNREADABLE, level, message, remedy)


def _files_at(settings: Settings, status: LedgerStatus, ref: str) -> dict[str, LeadFile]:
    """Each lead file as it was at a git ref."""
    from leadcheck.workspace.git import Snapshot

    snapshot = Snapshot(settings.root, ref)
    renamed = snapshot.former_names()
    contents = {label: snapshot.read(renamed.get(label, label)) for label in status.by_file}
    return {label: Input(label, data).parsed for label, data in contents.items() if data}


def _objections(
    item: LeadStatus, policy: GatePolicy, converted: Container[str], by_hand: Container[str]
) -> Iterator[tuple[str, Level, str, str]]:
    """The rule, level, message and remedy of each finding on a lead."""
    result = item.result
    detail = result.why
    if not item.entry:
        is_fatal = result.reason == Reason.TAMPERED or "unchecked" in policy.fail_on
        yield result.reason, Level.ERROR if is_fatal else Level.WARNING, detail, remedy_for(item, converted, by_hand)
    elif not item.is_settled:
        level = Level.ERROR if result.verdict in policy.fail_on else Level.WARNING
        yield result.verdict.value, level, f"{result.reason}. {detail}", remedy_for(item, converted, by_hand)
    elif result.verdict is Verdict.VERIFIED:
        is_allowed = {Basis.PRIMARY: True, Basis.CATALOG: policy.allow_catalog, Basis.HUMAN: policy.allow_human}
        if result.basis and not is_allowed[result.basis]:
            message = f"The policy does not count the basis `{result.basis}`."
            yield "basis", Level.ERROR, message, "Have a primary source verify it."
        day = item.entry.decision.day if item.entry.decision else result.checked
        if policy.max_age_days and day < clock.days_ago(policy.max_age_days):
            refresh = command_on(item.lead, "verify", "--refresh")
            remedy = "Accept it again." if item.entry.decision else f"Run `{refresh}`."
            yield "stale", Level.ERROR, f"Its evidence, of {day}, is over {policy.max_age_days} days old.", remedy
    for warning in item.warnings:
        yield "remark", Level.WARNING, warning, ""
