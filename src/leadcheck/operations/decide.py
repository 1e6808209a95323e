"""A person's word on a lead."""

from __future__ import annotations

import getpass
import os
from dataclasses import replace

from leadcheck.biblio.identifiers import canonical_url, from_url
from leadcheck.errors import LeadcheckError
from leadcheck.ledger.entry import Decision, Entry
from leadcheck.ledger.status import LeadStatus, lead_files_known_to, status_of
from leadcheck.ledger.store import Promotion, open_ledger
from leadcheck.model import Action, Kind, Record, Verdict
from leadcheck.settings import Settings
from leadcheck.text.normalise import collapse_spaces
from leadcheck.workspace import clock, git


def who_is_deciding(settings: Settings) -> str:
    try:
        return os.environ.get("LEADCHECK_USER") or git.user_name(settings.root) or getpass.getuser()
    except (KeyError, OSError):
        raise LeadcheckError("who is deciding? Set git's user.name, or give --by") from None


def decide(settings: Settings, key: str, action: Action, *, why: str = "", url: str = "", who: str = "") -> LeadStatus:
    """Records the decision in every lead file that has the claim, and returns the lead as it then stands."""
    if action != Action.UNDO and not why.strip():
        raise LeadcheckError("--why must give a reason; it goes into the audit trail")
    with open_ledger(settings.root) as ledger:
        files = lead_files_known_to(ledger.committed, settings)
        item = status_of(files, ledger.committed).find(key)
        if not item.entry:
            raise LeadcheckError(
                f"{item.place}: {item.lead.key} has no valid ledger line yet; run `leadcheck verify` first"
            )
        if action == Action.UNDO and not item.entry.decision:
            raise LeadcheckError(f"{item.place}: there is no decision on {item.lead.key} to undo")
        decision = Decision(
            action,
            _typed(who or who_is_deciding(settings)),
            clock.now().isoformat(timespec="milliseconds"),
            _typed(why),
            item.lead.claim.fingerprint,
            item.entry.machine_verdict,
            _accepted_work(item.entry, url) if action == Action.ACCEPT else None,
        )
        changed = {}
        for file in files:
            own = ledger.committed.entries.get(file.label, {})
            if item.lead.key in own:
                if flawed := next((entry for entry in own.values() if entry.flaw), None):
                    raise LeadcheckError(
                        f"the ledger line of {flawed.key} was edited by hand; run `leadcheck verify` first"
                    )
                order = {lead.key: place for place, lead in enumerate(file.leads)}
                entries = own | {
                    item.lead.key: replace(own[item.lead.key], decisions=(*own[item.lead.key].decisions, decision))
                }
                changed[file.label] = sorted(entries.values(), key=lambda entry: order.get(entry.key, len(order)))
        ledger.promote(Promotion(action, changed))
        return status_of(files, ledger.committed).find(item.lead.key)


def _typed(text: str) -> str:
    return collapse_spaces(text).encode(errors="replace").decode()


def default_work(entry: Entry) -> Record | None:
    """What accepting a lead means when no URL is given: the work that it claims, else the best candidate."""
    result, claim = entry.result, entry.claim
    if result.record and (claim.locator or result.verdict is not Verdict.REJECTED or not result.suggestion):
        return result.record
    if claim.locator:
        return _work_at(entry, canonical_url(claim.locators[0]))
    return result.suggestion


def _accepted_work(entry: Entry, url: str) -> Record:
    work = _work_at(entry, _typed(url)) if url else default_work(entry)
    if not work:
        raise LeadcheckError(f"{entry.key} has no candidate, and a verified lead needs a source; give --url")
    return work


def _work_at(entry: Entry, url: str) -> Record:
    locator = from_url(url)
    if not locator:
        raise LeadcheckError(f"--url must be an http or https address, not `{url}`")
    result, address = entry.result, canonical_url(locator)
    known = filter(None, (result.record, result.published, result.suggestion, *result.candidates))
    bare = Record(address, entry.claim.title or entry.claim.label, "a person", Kind.OTHER)
    if locator.scheme != "url":
        bare = Record.from_json(bare.to_json() | {locator.scheme: locator.value})
    return next((record for record in known if record.url.lower() == address.lower()), bare)
