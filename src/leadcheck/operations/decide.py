"""A person's word on some leads."""

from __future__ import annotations

import getpass
import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from urllib.parse import quote

from leadcheck.biblio.identifiers import canonical_url, from_url
from leadcheck.errors import LeadcheckError
from leadcheck.ledger.entry import Decision, Entry
from leadcheck.ledger.item_words import ItemWords
from leadcheck.ledger.remarks import notices_of_dropped
from leadcheck.ledger.status import LeadStatus, status_of
from leadcheck.ledger.store import Promotion, open_ledger
from leadcheck.model import Action, Kind, LeadFile, Locator, Record, Verdict
from leadcheck.operations.references import command_on_file, known_files, verify_command
from leadcheck.operations.selection import Selection, by_keys, by_reason
from leadcheck.reading import READER
from leadcheck.settings import Settings
from leadcheck.text.display import listed
from leadcheck.text.normalise import collapse_spaces
from leadcheck.workspace import clock, git

# The folder or file that an address names inside a repo. Matches "/tree/main/tool"; does not match "/tree/main".
_PATH_IN_REPO = re.compile(r"/(?:tree|blob)/[^/?#]+(?:/[^/?#]+)+")


def who_is_deciding(settings: Settings) -> str:
    """The name to record with a decision: LEADCHECK_USER, else git's user, else the login."""
    try:
        return os.environ.get("LEADCHECK_USER") or git.user_name(settings.root) or getpass.getuser()
    except (KeyError, OSError):
        raise LeadcheckError("who is deciding? Set git's user.name, or give --by") from None


def decide(
    settings: Settings,
    keys: Sequence[str],
    action: Action,
    *,
    reason: str = "",
    why: str = "",
    url: str = "",
    who: str = "",
    dry_run: bool = False,
    on_wait: Callable[[str], None] = lambda _: None,
) -> Selection:
    """Records a decision on the leads with these keys, or with this reason, in every lead file that has their claims.

    If one of them can't be decided, none is. Returns the leads as they then stand, or with `dry_run` as they would.
    """
    if bool(keys) == bool(reason):
        raise LeadcheckError(f"give the leads to {action}, or else --reason for all that have one reason")
    if action != Action.UNDO and not why.strip():
        raise LeadcheckError("--why must give a reason; it goes into the audit trail")
    who = _cleaned(who or who_is_deciding(settings))
    with open_ledger(settings.root, on_wait=on_wait) as ledger:
        files = known_files(settings, ledger.committed)
        status = status_of(files, ledger.committed)
        try:
            chosen, left = by_reason(status, reason, action, who) if reason else by_keys(status, keys)
            if url and (reason or len(chosen) > 1):
                raise LeadcheckError("--url is the address of one work, so it goes with one key")
            template = Decision(action, who, clock.now().isoformat(timespec="milliseconds"), _cleaned(why))
            decisions = {item.lead.key: _decision_on(item, template, url) for item in chosen}
        except LeadcheckError as error:
            raise LeadcheckError(f"{error}. No lead was decided" if len(keys) > 1 else str(error)) from None
        changed = {
            file.label: _with_decisions(file, own, decisions)
            for file in files
            if decisions.keys() & (own := ledger.committed.entries.get(file.label, {})).keys()
        }
        dropped = ledger.dropped_decisions(entry for own in changed.values() for entry in own)
        notices = notices_of_dropped({key: each for key, each in dropped.items() if key not in decisions})
        if dry_run:  # only the copy in memory changes
            ledger.committed.entries.update({label: {each.key: each for each in own} for label, own in changed.items()})
        elif changed:
            ledger.promote(Promotion(action, changed))
        now = {item.lead.key: item for item in status_of(files, ledger.committed).items}
        decided = [now[key] for key in decisions]
        if action == Action.ACCEPT and not url:
            decided = [_with_rivals_named(item) for item in decided]
        if notices:
            decided[-1] = replace(decided[-1], remarks=(*decided[-1].remarks, *(f"{each}." for each in notices)))
        return Selection(decided, left)


def _decision_on(item: LeadStatus, template: Decision, url: str) -> Decision:
    """The decision, made out for one lead."""
    entry = require_entry(item)
    if template.action == Action.UNDO and not entry.decision:
        raise LeadcheckError(f"{item.place}: there is no decision on {item.lead.key} to undo")
    work = _accepted_work(entry, url) if template.action == Action.ACCEPT else None
    return replace(template, claim=item.lead.claim.fingerprint, over=entry.machine_verdict, record=work)


def require_entry(item: LeadStatus) -> Entry:
    """A lead's ledger line. Raises LeadcheckError if it has no valid one."""
    if not item.entry:
        command = verify_command(item.lead)
        raise LeadcheckError(f"{item.place}: {item.lead.key} has no valid ledger line yet; run `{command}` first")
    return item.entry


def refuse_edited_lines(label: str, entries: Iterable[Entry]) -> None:
    """Raises LeadcheckError if one of a lead file's ledger lines was edited by hand."""
    if flawed := next((entry for entry in entries if entry.flaw), None):
        verify = command_on_file(label, "verify")
        raise LeadcheckError(f"the ledger line of {flawed.key} was edited by hand; run `{verify}` first")


def _with_rivals_named(item: LeadStatus) -> LeadStatus:
    """An accepted lead, with a remark if its work was only the first of several candidates."""
    others = item.entry.result.rivals[1:] if item.entry and not item.lead.claim.locator else ()
    if not others:
        return item
    remark = f"That is only the first candidate. `--url` names another: {listed([work.url for work in others], 'or')}"
    return replace(item, remarks=(*item.remarks, remark))


def _with_decisions(file: LeadFile, own: dict[str, Entry], decisions: Mapping[str, Decision]) -> list[Entry]:
    """The file's entries in the order of its leads, with each decision added to the one that has its key."""
    refuse_edited_lines(file.label, own.values())
    leads, words, entries = {lead.key: lead for lead in file.leads}, ItemWords(file), dict(own)
    for key in decisions.keys() & own.keys():
        # A lead that has left this file since the last run has no words to bind the decision to.
        decision = words.bind(decisions[key], leads[key]) if key in leads else replace(decisions[key], reader=READER)
        entries[key] = replace(own[key], decisions=(*own[key].decisions, decision))
    order = {key: place for place, key in enumerate(leads)}
    return sorted(entries.values(), key=lambda entry: order.get(entry.key, len(order)))


def _cleaned(text: str) -> str:
    """What a user typed, on one line and without characters that UTF-8 lacks."""
    return collapse_spaces(text).encode(errors="replace").decode()


def default_work(entry: Entry) -> Record | None:
    """The work that accepting a lead means when no URL is given: the one that it claims, else the best candidate."""
    result, claim = entry.result, entry.claim
    if claim.folder and claim.locator == claim.repo:
        return _work_at(entry, f"{canonical_url(claim.locators[0])}/tree/{quote(claim.folder)}")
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
    result, address = entry.result, address_of(locator, url)
    known = filter(None, (result.record, result.published, result.suggestion, *result.candidates))
    bare = Record(address, entry.claim.title or entry.claim.label, "a person", Kind.OTHER)
    if locator.scheme != "url":
        bare = Record.from_json(bare.to_json() | {locator.scheme: locator.value})
    return next((record for record in known if record.url.lower() == address.lower()), bare)


def address_of(locator: Locator, written: str) -> str:
    """The canonical address of what a person wrote. That of a repo keeps the folder or file that it points at."""
    after_repo = written.partition(locator.value)[2] if locator.scheme == "repo" else ""
    path = _PATH_IN_REPO.match(after_repo)
    return canonical_url(locator) + (path[0] if path else "")
