"""Checking a given URL or ID against the sources, and writing it to the lead files once it verifies."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from leadcheck.biblio.identifiers import names_paper
from leadcheck.errors import LeadcheckError
from leadcheck.ledger.status import LeadStatus, LedgerStatus
from leadcheck.model import Action, Claim, LeadFile, Locator, Outcome, Verdict
from leadcheck.operations.check import check_files
from leadcheck.operations.decide import decide
from leadcheck.operations.fix import Patch, editable_text
from leadcheck.operations.sourcing.given import Given, displaced_by, with_given
from leadcheck.operations.sourcing.writing import rewrite
from leadcheck.operations.verification import verify
from leadcheck.settings import Settings
from leadcheck.workspace.files import read_bytes, write_atomically

if TYPE_CHECKING:
    from leadcheck.engine.resolver import Progress


@dataclass
class Trial:
    """What the sources say of a lead with the given URL or ID, and how its files would change."""

    given: Given
    item: LeadStatus  # the lead as it would be, with the sources' verdict
    claims: list[Claim]  # as the changed files would be read
    patches: list[Patch] = field(default_factory=list)
    unwritable: list[str] = field(default_factory=list)  # for each file that can't take it, the cause
    notices: list[str] = field(default_factory=list)  # outages

    @property
    def is_borne_out(self) -> bool:
        """Whether the lead verifies, and the given locator is among what was checked."""
        return self.item.result.verdict is Verdict.VERIFIED and _has_checked(self.item, self.given.locator)


def try_source(
    settings: Settings,
    status: LedgerStatus,
    item: LeadStatus,
    given: Given,
    *,
    offline: bool = False,
    progress: Progress | None = None,
) -> Trial:
    """Works out the edits and judges the lead as they would have it read. It changes no file and takes no lock."""
    lead = item.lead
    if lead.claim.unreadable:
        raise LeadcheckError(f"{item.place}: {lead.claim.unreadable}. Mend that by hand first")
    displaced = displaced_by(given, lead.claim, item.entry.result if item.entry else item.result)
    meant = with_given(lead.claim, given, displaced)
    trial = Trial(given, item, [])
    for file in status.files:
        own = next((each for each in file.leads if each.key == lead.key), None)
        if not own or meant == lead.claim:
            continue
        if not (original := editable_text(file, settings.root)):
            trial.unwritable.append(f"{file.label} is not a text file that leadcheck can edit")
        elif rewritten := rewrite(file, original, own, given, displaced):
            trial.patches.append(Patch(file.label, original, rewritten.text))
            trial.claims += rewritten.claims
        else:
            place = own.occurrences[0].place
            trial.unwritable.append(f"{place} can't take it without changing how the file is read")
    trial.claims = list(dict.fromkeys(trial.claims or [meant]))
    # A listed lead is rejected whatever it claims, so it is judged as if it were not listed.
    leads = tuple(replace(lead, claim=replace(claim, listed=False)) for claim in trial.claims)
    judged = LeadFile(lead.occurrences[0].file, leads=leads)
    checked = check_files(settings, [judged], offline=offline, progress=progress)
    trial.item = min(checked.status.items, key=lambda each: each.result.verdict is Verdict.VERIFIED)
    trial.notices = checked.notices
    return trial


def _has_checked(item: LeadStatus, locator: Locator) -> bool:
    """Whether a verdict rests on a locator. An address beside a paper's identifier may never have been visited."""
    if names_paper(locator) or any(c.field == locator.scheme and c.outcome is Outcome.PASS for c in item.result.checks):
        return True
    return locator.scheme != "repo" and item.lead.claim.locators == [locator]


def write_source(settings: Settings, trial: Trial) -> None:
    """Saves a trial's edits. Nothing is written if one of its files has been saved since it was read."""
    for patch in trial.patches:
        if read_bytes(settings.root / patch.label, patch.label) != patch.original.encode(patch.original.text):
            raise LeadcheckError(f"{patch.label}: changed while it was being checked; nothing was written")
    for patch in trial.patches:
        write_atomically(settings.root / patch.label, patch.original.encode(patch.text))


def update_ledger(
    settings: Settings,
    trial: Trial,
    *,
    why: str,
    who: str,
    offline: bool = False,
    progress: Progress | None = None,
    on_wait: Callable[[str], None] = lambda _: None,
) -> None:
    """Verifies the files that hold the lead, and reinstates it if it is listed as rejected."""
    lead, root = trial.item.lead, settings.root
    docs = [root / label for label in lead.chapters]
    paths = [] if docs else [root / label for label in dict.fromkeys(place.file for place in lead.occurrences)]
    verify(settings, paths, docs=docs, offline=offline, progress=progress, on_wait=on_wait)
    if listed := [claim.key for claim in trial.claims if claim.listed]:
        why = why or f"Given {trial.given.address} in review, which the sources bear out."
        for key in listed:
            decide(settings, [key], Action.ACCEPT, why=why, url=trial.given.address, who=who, on_wait=on_wait)
