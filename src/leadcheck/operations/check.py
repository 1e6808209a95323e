"""`check`: judge the leads of any files, texts or papers, with no project. It writes only to the user's cache.

It has two steps, `read` and `check_files`, which `fix_and_recheck` may follow. `check_chapters` takes both at once.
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
from leadcheck.model.chapter_counts import ChapterCounts
from leadcheck.model.differences import describe_correction
from leadcheck.operations import gate, references
from leadcheck.operations.things import Things, read_things
from leadcheck.operations.verification import is_unanswered
from leadcheck.reading.lead_files import lead_paths, require_leads
from leadcheck.settings import GatePolicy, Settings
from leadcheck.workspace import clock

if TYPE_CHECKING:
    from leadcheck.chapters.reader.chapter import Chapter
    from leadcheck.engine.engine import OnSettled
    from leadcheck.engine.resolver import Progress
    from leadcheck.operations.fix import Patch

# After this, a fetched paper may have a new version, and a work that was absent may have appeared.
_RECENT_DAYS = 1
_ABSENCES = (Reason.NO_SUCH_ID, Reason.NOT_LOCATED, Reason.NOT_INDEXED)
# For the rules of a chapter whose own remedy needs a ledger.
_CHAPTER_REMEDIES = {
    "source-not-verified": "Correct its reference, or give it one.",
    "link-not-verified": "If the page is a source, give it a reference.",
    "wrong-name": "Use the work's own name, or correct the citation.",
    "non-canonical-link": "Link to that address.",
    "rejected-source": "Correct its reference, or drop it.",
    "figure-unchecked": "Compare it with its source by hand, and waive it.",
    "quote-unchecked": "Compare it with its source by hand, and waive it.",
}


@dataclass
class Checked:
    """What one `check` found."""

    status: LedgerStatus  # with the sources' verdicts, on which no decision bears
    findings: list[Finding]
    notices: list[str] = field(default_factory=list)  # outages, and what could not be kept or read on the side
    is_unanswered: bool = False  # no source could answer for any lead
    chapters: Sequence[Chapter] = ()
    counts: ChapterCounts | None = None  # of the chapters, if there are any
    has_outage: bool = False  # some source did not answer, so a later run may find more

    @property
    def has_passed(self) -> bool:
        """Whether every lead is verified, every file was read, and no chapter has an error."""
        return gate.has_passed(self.findings)


def check_chapters(
    settings: Settings,
    chapters: Sequence[Chapter],
    things: Things,
    *,
    offline: bool = False,
    refresh: bool = False,
    strict: bool = False,
) -> Checked:
    """Checks chapters whole: their references and links as leads, beside those of `things`, and then every rule."""
    files = read(settings, things, chapters, offline=offline, refresh=refresh)
    return check_files(settings, files, chapters, offline=offline, refresh=refresh, strict=strict)


def read(
    settings: Settings,
    things: Things,
    chapters: Sequence[Chapter] = (),
    *,
    offline: bool = False,
    refresh: bool = False,
) -> list[LeadFile]:
    """Reads the things as lead files, and adds the chapters' own. Only a paper that the cache lacks needs the network.

    A chapter may have no lead at all, since its other rules still apply.
    """
    if things == Things() and not lead_paths(settings):
        if chapters:
            return _with_own_leads([], chapters)
        raise LeadcheckError(
            "nothing to check; give a file, a folder, `-`, a lead in quotes, `--paper ID` or `--doc FILE`"
        )
    fetched = []
    if things.papers:
        from leadcheck.operations.papers import fetch_papers

        max_age_days = None if offline else min(settings.max_age_days, _RECENT_DAYS)
        with UserCache(settings, refresh=refresh and not offline, max_age_days=max_age_days) as cache:
            fetched = fetch_papers(settings, cache, things.papers, offline=offline)
    files = read_things(settings, things, fetched)
    if chapters:
        return _with_own_leads(files, chapters)
    require_leads(files)
    return files


def _with_own_leads(files: Sequence[LeadFile], chapters: Sequence[Chapter]) -> list[LeadFile]:
    from leadcheck.operations.link_leads import with_links

    return with_links(references.with_references(files, chapters), chapters)


def check_files(
    settings: Settings,
    files: Sequence[LeadFile],
    chapters: Sequence[Chapter] = (),
    *,
    offline: bool = False,
    refresh: bool = False,
    strict: bool = False,
    progress: Progress | None = None,
    on_settled: OnSettled | None = None,
    use_ledger: bool = False,
) -> Checked:
    """Judges the leads of files that have been read, and holds the chapters to them.

    With `use_ledger`, a lead that the project's ledger has settled stays as it is there, with any person's decision.
    """
    stored = _stored_entries(settings, files) if use_ledger else {}
    leads = [lead for file in files for lead in file.leads if (file.label, lead) not in stored]
    cache = UserCache(settings, refresh=refresh and not offline)
    judged, notices = _judge(settings, cache, leads, offline=offline, progress=progress, on_settled=on_settled)
    if not offline and (missed := [lead for lead in leads if _is_old_absence(judged[lead].result)]):
        cache = UserCache(settings, max_age_days=_RECENT_DAYS)
        again, further = _judge(settings, cache, missed, offline=False, progress=progress)
        judged |= {lead: each for lead, each in again.items() if each.result.verdict is not Verdict.UNCHECKED}
        notices = list(dict.fromkeys([*notices, *further]))
    if chapters:
        from leadcheck.operations.link_names import with_link_names

        def judge(named: Sequence[Lead]) -> dict[Lead, Judgement]:
            return _judge(settings, UserCache(settings), named, offline=offline, progress=progress)[0]

        files, judged = with_link_names(files, chapters, judged, judge)
    entries = {
        file.label: [stored.get((file.label, lead)) or _entry(file, lead, judged[lead]) for lead in file.leads]
        for file in files
    }
    has_outage = any(each.result.provisional for each in judged.values())
    if chapters:
        from leadcheck.chapters.evidence import with_figures
        from leadcheck.engine.engine import Engine

        cache = UserCache(settings, refresh=refresh and not offline)
        with cache, Engine(settings, cache, clock.today(), offline=offline, progress=progress) as engine:
            entries = with_figures(engine, files, chapters, entries, refresh=refresh)
            notices = list(dict.fromkeys([*notices, *engine.evidence.outages()]))
            has_outage |= any(each.is_outage for each in engine.evidence.known.values())
    status = status_of(files, _as_ledger(entries))
    try:
        status = _with_decisions_noted(status, committed.read(settings.root))
    except LeadcheckError as error:
        notices.append(f"The ledger's decisions are not shown: {error}")
    outcome = _outcome(settings, status, chapters, strict=strict)
    unanswered = is_unanswered(judged.values())
    return Checked(status, outcome.findings, notices, unanswered, chapters, outcome.counts, has_outage)


def _stored_entries(settings: Settings, files: Sequence[LeadFile]) -> dict[tuple[str, Lead], Entry]:
    """The ledger's entries that a person has decided or that are final and fresh, by their file and lead."""
    fresh_since = clock.days_ago(settings.max_age_days)
    return {
        (label, item.lead): item.entry
        for label, items in status_of(files, committed.read(settings.root)).by_file.items()
        for item in items
        if item.entry and (item.entry.decision or (not item.result.provisional and item.result.checked >= fresh_since))
    }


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
    notices += cache.notices
    return judged, notices


def _tell_final(on_settled: OnSettled, results: Mapping[Lead, Result]) -> None:
    on_settled({lead: result for lead, result in results.items() if not _is_old_absence(result)})


def _is_old_absence(result: Result) -> bool:
    """Whether a result rests on a work's absence some days ago. A new paper may have been registered since."""
    return result.reason in _ABSENCES and result.checked < clock.days_ago(_RECENT_DAYS)


def fix_and_recheck(
    settings: Settings,
    checked: Checked,
    things: Things,
    *,
    published: bool,
    offline: bool,
    strict: bool,
    progress: Progress | None,
) -> tuple[list[Patch], Checked]:
    """Corrects the files that can be edited, and gives the patches with the verdicts on the files as they now are."""
    from leadcheck.operations.fix import Patch, fix_checked

    def recheck(made: Sequence[Patch]) -> Checked:
        if not any(patch.fixed for patch in made):
            return checked
        chapters = references.chapters_at(settings, [settings.root / each.label for each in checked.chapters])
        files = _read_again(settings, things, checked)
        files = _with_own_leads(files, chapters) if chapters else files
        return check_files(settings, files, chapters, offline=offline, strict=strict, progress=progress)

    patches = fix_checked(checked.status, settings.root, write=True, published=published)
    checked = recheck(patches)
    if published and any(patch.fixed for patch in patches):
        # Where a corrected entry was published is known only now. The rest has been told already.
        upgrades = fix_checked(checked.status, settings.root, write=True, published=True)
        patches += [Patch(each.label, each.original, each.text, each.fixed) for each in upgrades if each.fixed]
        checked = recheck(upgrades)
    return patches, checked


def _read_again(settings: Settings, things: Things, checked: Checked) -> list[LeadFile]:
    """The lead files as they now are. Standard input can't be read twice, and stays, like a text or a paper."""
    paths = tuple(path for path in things.paths if str(path) != "-")
    has_files = paths or (things == Things() and lead_paths(settings))
    again = {file.label: file for file in read_things(settings, Things(paths))} if has_files else {}
    of_chapters = {file.label for chapter in checked.chapters for file in chapter.files} - again.keys()
    return [again.get(file.label, file) for file in checked.status.files if file.label not in of_chapters]


def _entry(file: LeadFile, lead: Lead, judgement: Judgement) -> Entry:
    return Entry(file.label, lead.claim, judgement.result, lead.occurrences[0].section, lead.notes)


def _as_ledger(entries: Mapping[str, Sequence[Entry]]) -> Committed:
    """The results as a ledger that is never written, since the gate and the reports work from one."""
    ledger = Committed()
    ledger.entries.update({label: {entry.key: entry for entry in own} for label, own in entries.items()})
    return ledger


def _with_decisions_noted(status: LedgerStatus, ledger: Committed) -> LedgerStatus:
    """The status with a remark on each lead that a person has decided in the project's ledger, in whichever file."""
    decisions = {entry.claim: entry.decision for entry in ledger.all() if entry.decision and not entry.flaw}

    def noted(item: LeadStatus) -> LeadStatus:
        if not (decision := decisions.get(item.lead.claim)) or (item.entry and item.entry.decision):
            return item
        remark = f"The ledger has a decision, which counts for `gate` and not for `check`. {decision.describe()}"
        return replace(item, remarks=(*item.remarks, remark))

    return replace(status, by_file={label: list(map(noted, items)) for label, items in status.by_file.items()})


def _outcome(settings: Settings, status: LedgerStatus, chapters: Sequence[Chapter], *, strict: bool) -> gate.Outcome:
    """The gate's outcome, with an error for every lead that is not verified, and with remedies that need no ledger."""
    policy = GatePolicy(allow_catalog=settings.gate.allow_catalog, allow_human=settings.gate.allow_human)
    outcome = gate.run(replace(settings, gate=policy), status, chapters=chapters, strict=strict)
    items = {(label, item.lead.key): item for label, own in status.by_file.items() for item in own}
    findings = [_without_ledger(finding, items.get((finding.file, finding.key))) for finding in outcome.findings]
    if chapters and not strict:
        from leadcheck.operations.link_leads import keys_of_plain_links

        plain = keys_of_plain_links(chapters)
        findings = [
            replace(each, level=Level.WARNING) if each.key in plain and each.level is Level.ERROR else each
            for each in findings
        ]
    return replace(outcome, findings=[*findings, *_listed_as_rejected(status)])


def _without_ledger(finding: Finding, item: LeadStatus | None) -> Finding:
    """The finding with a remedy that names no command of a ledger."""
    if item or finding.rule == Reason.UNREADABLE:
        is_on_verdict = finding.level is Level.ERROR and finding.rule != "basis"
        return replace(finding, remedy=_remedy(item)) if is_on_verdict else finding
    return replace(finding, remedy=_CHAPTER_REMEDIES.get(finding.rule, finding.remedy)) if finding.remedy else finding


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
