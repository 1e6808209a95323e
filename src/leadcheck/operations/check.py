"""`check`: judge the leads of any files, texts or papers, with no project. It writes only to the user's cache.

It has two steps, `read` and `check_files`, which `fix_and_recheck` may follow.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING

from leadcheck.engine.user_cache import UserCache
from leadcheck.errors import LeadcheckError
from leadcheck.ledger import committed
from leadcheck.ledger.committed import Committed
from leadcheck.ledger.entry import Entry
from leadcheck.ledger.status import LeadStatus, LedgerStatus, status_of
from leadcheck.model import Finding, Judgement, Lead, LeadFile, Level, Reason, Result, Verdict
from leadcheck.model.differences import describe_correction
from leadcheck.operations import gate
from leadcheck.operations.things import Things, read_things
from leadcheck.operations.verification import is_unanswered
from leadcheck.reading.lead_files import lead_paths, require_leads
from leadcheck.settings import GatePolicy, Settings
from leadcheck.workspace import clock

if TYPE_CHECKING:
    from leadcheck.engine.engine import OnSettled
    from leadcheck.engine.resolver import Progress
    from leadcheck.operations.fix import Patch

# After this, a fetched paper may have a new version, and a work that was absent may have appeared.
_RECENT_DAYS = 1
_ABSENCES = (Reason.NO_SUCH_ID, Reason.NOT_LOCATED, Reason.NOT_INDEXED)


@dataclass
class Checked:
    """What one `check` found."""

    status: LedgerStatus  # with the sources' verdicts, on which no decision bears
    findings: list[Finding]
    notices: list[str] = field(default_factory=list)  # outages, and what could not be kept or read on the side
    is_unanswered: bool = False  # no source could answer for any lead

    @property
    def has_passed(self) -> bool:
        """Whether every lead is verified, and every file was read."""
        return gate.has_passed(self.findings)


def read(settings: Settings, things: Things, *, offline: bool = False, refresh: bool = False) -> list[LeadFile]:
    """Reads the things as lead files. Only a paper that the cache lacks needs the network."""
    if things == Things() and not lead_paths(settings):
        raise LeadcheckError("nothing to check; give a file, a folder, `-`, a lead in quotes, or `--paper ID`")
    fetched = []
    if things.papers:
        from leadcheck.operations.papers import fetch_papers

        max_age_days = None if offline else min(settings.max_age_days, _RECENT_DAYS)
        with UserCache(settings, refresh=refresh and not offline, max_age_days=max_age_days) as cache:
            fetched = fetch_papers(settings, cache, things.papers, offline=offline)
    files = read_things(settings, things, fetched)
    require_leads(files)
    return files


def check_files(
    settings: Settings,
    files: Sequence[LeadFile],
    *,
    offline: bool = False,
    refresh: bool = False,
    progress: Progress | None = None,
    on_settled: OnSettled | None = None,
) -> Checked:
    """Judges the leads of files that have been read."""
    leads = [lead for file in files for lead in file.leads]
    cache = UserCache(settings, refresh=refresh and not offline)
    judged, notices = _judge(settings, cache, leads, offline=offline, progress=progress, on_settled=on_settled)
    if not offline and (missed := [lead for lead in leads if _is_old_absence(judged[lead].result)]):
        cache = UserCache(settings, max_age_days=_RECENT_DAYS)
        again, further = _judge(settings, cache, missed, offline=False, progress=progress)
        judged |= {lead: each for lead, each in again.items() if each.result.verdict is not Verdict.UNCHECKED}
        notices = list(dict.fromkeys([*notices, *further]))
    status = status_of(files, _as_ledger(files, judged))
    try:
        status = _with_decisions_noted(status, committed.read(settings.root))
    except LeadcheckError as error:
        notices.append(f"The ledger's decisions are not shown: {error}")
    return Checked(status, _findings(settings, status), notices, is_unanswered(judged.values()))


def _judge(
    settings: Settings,
    cache: UserCache,
    leads: Sequence[Lead],
    *,
    offline: bool,
    progress: Progress | None,
    on_settled: OnSettled | None = None,
) -> tuple[dict[Lead, Judgement], list[str]]:
    """Judges leads with a cache, which it then closes. Gives the judgements, and notices of what was out of order."""
    from leadcheck.engine.engine import Engine

    tell = on_settled and partial(_tell_final, on_settled)
    with cache, Engine(settings, cache, clock.today(), offline=offline, progress=progress) as engine:
        judged = engine.judge(leads, tell)
        notices = engine.evidence.outages()
    if cache.problem:
        notices.append(f"Replies are not kept for the next run: {cache.path}: {cache.problem}")
    return judged, notices


def _tell_final(on_settled: OnSettled, results: Mapping[Lead, Result]) -> None:
    on_settled({lead: result for lead, result in results.items() if not _is_old_absence(result)})


def _is_old_absence(result: Result) -> bool:
    """Whether a result rests on a work's absence some days ago. A new paper may have been registered since."""
    return result.reason in _ABSENCES and result.checked < clock.days_ago(_RECENT_DAYS)


def fix_and_recheck(
    settings: Settings, checked: Checked, things: Things, *, published: bool, offline: bool, progress: Progress | None
) -> tuple[list[Patch], Checked]:
    """Corrects the files that can be edited, and gives the patches with the verdicts on the files as they now are."""
    from leadcheck.operations.fix import Patch, fix_checked

    def recheck(made: Sequence[Patch]) -> Checked:
        if not any(patch.fixed for patch in made):
            return checked
        files = _read_again(settings, things, checked.status.files)
        return check_files(settings, files, offline=offline, progress=progress)

    patches = fix_checked(checked.status, settings.root, write=True, published=published)
    checked = recheck(patches)
    if published and any(patch.fixed for patch in patches):
        # Where a corrected entry was published is known only now. The rest has been told already.
        upgrades = fix_checked(checked.status, settings.root, write=True, published=True)
        patches += [Patch(each.label, each.original, each.text, each.fixed) for each in upgrades if each.fixed]
        checked = recheck(upgrades)
    return patches, checked


def _read_again(settings: Settings, things: Things, files: Sequence[LeadFile]) -> list[LeadFile]:
    """The files as they now are. Standard input can't be read twice, and stays as it was, like a text or a paper."""
    paths = tuple(path for path in things.paths if str(path) != "-")
    again = {file.label: file for file in read_things(settings, Things(paths))}
    return [again.get(file.label, file) for file in files]


def _as_ledger(files: Sequence[LeadFile], judged: Mapping[Lead, Judgement]) -> Committed:
    """The results as a ledger that is never written, since the gate and the reports work from one."""
    ledger = Committed()
    for file in files:
        for lead in file.leads:
            entry = Entry(file.label, lead.claim, judged[lead].result, lead.occurrences[0].section, lead.notes)
            ledger.entries[file.label][lead.key] = entry
    return ledger


def _with_decisions_noted(status: LedgerStatus, ledger: Committed) -> LedgerStatus:
    """The status with a remark on each lead that a person has decided in the project's ledger, in whichever file."""
    decisions = {entry.claim: entry.decision for entry in ledger.all() if entry.decision and not entry.flaw}

    def noted(item: LeadStatus) -> LeadStatus:
        if not (decision := decisions.get(item.lead.claim)):
            return item
        remark = f"The ledger has a decision, which counts for `gate` and not for `check`. {decision.describe()}"
        return replace(item, remarks=(*item.remarks, remark))

    return replace(status, by_file={label: list(map(noted, items)) for label, items in status.by_file.items()})


def _findings(settings: Settings, status: LedgerStatus) -> list[Finding]:
    """The gate's findings, with an error for every lead that is not verified, and with remedies that need no ledger."""
    policy = GatePolicy(allow_catalog=settings.gate.allow_catalog)
    items = {(label, item.lead.key): item for label, own in status.by_file.items() for item in own}
    findings = [
        replace(finding, remedy=_remedy(items.get((finding.file, finding.key))))
        if finding.level is Level.ERROR and finding.rule != "basis"
        else finding
        for finding in gate.check(replace(settings, gate=policy), status)
    ]
    return [*findings, *_listed_as_rejected(status)]


def _listed_as_rejected(status: LedgerStatus) -> Iterator[Finding]:
    """An error for each lead that its own file lists as rejected. The gate lets these pass."""
    for items in status.by_file.values():
        for item in items:
            if item.is_acknowledged:
                lead, result = item.lead, item.result
                message = f"{lead.claim.describe()}: {result.reason}. {result.why}"
                yield Finding.at(lead.occurrences[0], result.verdict.value, Level.ERROR, message, "", lead.key)


def _remedy(item: LeadStatus | None) -> str:
    """What to do about a lead that is not verified or, without one, about a file that could not be read."""
    if item is None:
        return "Save it in a format that leadcheck reads, or name only the other files."
    if item.result.correction:
        return f"To correct it, {describe_correction(item.lead.claim, item.result.correction)}."
    if item.result.verdict is Verdict.REJECTED or item.result.reason == Reason.UNREADABLE:
        return "Correct it, or take it out."
    if item.result.verdict is Verdict.REVIEW:
        return "Compare it with its source by hand."
    return "Check it again when its source can be reached."
