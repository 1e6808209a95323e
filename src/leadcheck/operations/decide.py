"""A person's word on a lead."""

from __future__ import annotations

import getpass
import os
from dataclasses import replace

from leadcheck.biblio.identifiers import canonical_url, from_url
from leadcheck.errors import LeadcheckError
from leadcheck.ledger.entry import Decision, Entry
from leadcheck.ledger.item_words import ItemWords
from leadcheck.ledger.remarks import notices_of_dropped
from leadcheck.ledger.status import LeadStatus, status_of
from leadcheck.ledger.store import Promotion, open_ledger
from leadcheck.model import Action, Kind, LeadFile, Record, Verdict
from leadcheck.operations.references import known_files, verify_command
from leadcheck.reading import READER
from leadcheck.settings import Settings
from leadcheck.text.normalise import collapse_spaces
from leadcheck.workspace import clock, git


def who_is_deciding(settings: Settings) -> str:
    """The name to record with a decision: LEADCHECK_USER, else git's user, else the login."""
    try:
        return os.environ.get("LEADCHECK_USER") or git.user_name(settings.root) or getpass.getuser()
    except (KeyError, OSError):
        raise LeadcheckError("who is deciding? Set git's user.name, or give --by") from None


def decide(settings: Settings, key: str, action: Action, *, why: str = "", url: str = "", who: str = "") -> LeadStatus:
    """Records the decision in every lead file that has the claim, and returns the lead as it then stands."""
    if action != Action.UNDO and not why.strip():
        raise LeadcheckError("--why must give a reason; it goes into the audit trail")
    with open_ledger(settings.root) as ledger:
        files = known_files(settings, ledger.committed)
        item = status_of(files, ledger.committed).find(key)
        if not item.entry:
            command = verify_command(item.lead)
            raise LeadcheckError(f"{item.place}: {item.lead.key} has no valid ledger line yet; run `{command}` first")
        if action == Action.UNDO and not item.entry.decision:
            raise LeadcheckError(f"{item.place}: there is no decision on {item.lead.key} to undo")
        decision = Decision(
            action,
            _cleaned(who or who_is_deciding(settings)),
            clock.now().isoformat(timespec="milliseconds"),
            _cleaned(why),
            item.lead.claim.fingerprint,
            item.entry.machine_verdict,
            _accepted_work(item.entry, url) if action == Action.ACCEPT else None,
        )
        changed = {
            file.label: _with_decision(file, own, item.lead.key, decision)
            for file in files
            if item.lead.key in (own := ledger.committed.entries.get(file.label, {}))
        }
        dropped = ledger.dropped_decisions(entry for own in changed.values() for entry in own)
        dropped.pop(item.lead.key, None)  # the new decision takes its place
        ledger.promote(Promotion(action, changed))
        item = status_of(files, ledger.committed).find(item.lead.key)
        return replace(item, remarks=(*item.remarks, *(f"{notice}." for notice in notices_of_dropped(dropped))))


def _with_decision(file: LeadFile, own: dict[str, Entry], key: str, decision: Decision) -> list[Entry]:
    """The file's entries in the order of its leads, with the decision added to the one that has the key."""
    if flawed := next((entry for entry in own.values() if entry.flaw), None):
        raise LeadcheckError(f"the ledger line of {flawed.key} was edited by hand; run `leadcheck verify` first")
    if lead := next((lead for lead in file.leads if lead.key == key), None):
        decision = ItemWords(file).bind(decision, lead)
    else:
        decision = replace(decision, reader=READER)  # the lead has left this file since the last run
    entries = own | {key: replace(own[key], decisions=(*own[key].decisions, decision))}
    order = {lead.key: place for place, lead in enumerate(file.leads)}
    return sorted(entries.values(), key=lambda entry: order.get(entry.key, len(order)))


def _cleaned(text: str) -> str:
    """What a user typed, on one line and without characters that UTF-8 lacks."""
    return collapse_spaces(text).encode(errors="replace").decode()


def default_work(entry: Entry) -> Record | None:
    """The work that accepting a lead means when no URL is given: the one that it claims, else the best candidate."""
    result, claim = entry.result, entry.claim
    if claim.locator:
        return result.record or _work_at(entry, canonical_url(claim.locators[0]))
    if result.verdict is Verdict.REJECTED:
        return result.suggestion or result.record
    return result.record or result.suggestion


def _accepted_work(entry: Entry, url: str) -> Record:
    work = _work_at(entry, _cleaned(url)) if url else default_work(entry)
    if not work:
        raise LeadcheckError(f"{entry.key} has no candidate, and a verified lead needs a source; give --url")
    return work


def _work_at(entry: Entry, url: str) -> Record:
    """The record that the entry has for an address, or else a bare one that names a person as its source."""
    locator = from_url(url)
    if not locator:
        raise LeadcheckError(f"--url must be an http or https address, not `{url}`")
    result, address = entry.result, canonical_url(locator)
    known = filter(None, (result.record, result.published, result.suggestion, *result.candidates))
    bare = Record(address, entry.claim.title or entry.claim.label, "a person", Kind.OTHER)
    if locator.scheme != "url":
        bare = Record.from_json(bare.to_json() | {locator.scheme: locator.value})
    return next((record for record in known if record.url.lower() == address.lower()), bare)
