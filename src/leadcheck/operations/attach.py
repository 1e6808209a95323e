"""`attach`: an author's own PDF as the text of a work that scripts may not read."""

from __future__ import annotations

import hashlib
from dataclasses import replace
from pathlib import Path

from leadcheck.chapters.lead_texts import titles_of
from leadcheck.errors import LeadcheckError
from leadcheck.ledger.attachments import Attachment
from leadcheck.ledger.entry import Entry
from leadcheck.ledger.status import LeadStatus, status_of
from leadcheck.ledger.store import Ledger, Promotion, open_ledger
from leadcheck.match import titles
from leadcheck.model import Verdict
from leadcheck.operations.decide import refuse_edited_lines, require_entry, who_is_deciding
from leadcheck.operations.references import known_files
from leadcheck.operations.remedies import accept_command
from leadcheck.reading.formats import binary_format_of
from leadcheck.reading.source_texts.pdf import body_of_pdf
from leadcheck.reading.source_texts.pdf_title import front_of
from leadcheck.settings import Settings
from leadcheck.text.display import shorten
from leadcheck.text.normalise import collapse_spaces
from leadcheck.text.patterns import lazy
from leadcheck.workspace import clock
from leadcheck.workspace.files import read_bytes, refuse_large_document, write_atomically

# What parts a title from its subtitle, which some records lack. Matches ": " and " — "; does not match "-".
_BEFORE_SUBTITLE = lazy(r"[:：?]| [–—-] ")
_TITLE_SHOWN = 160  # characters


def attach(settings: Settings, key: str, path: Path, *, who: str = "") -> tuple[Entry, str]:
    """Makes a PDF the text of a verified lead. Returns the lead's entry, and why the text is not whole, or ""."""
    label = str(path)
    data = read_bytes(path, label)
    refuse_large_document(data, label)
    if binary_format_of(data, path.suffix.lower()) != "pdf":
        raise LeadcheckError(f"{label}: not a PDF; only a PDF can be attached, so print or export the paper as one")
    with open_ledger(settings.root) as ledger:
        item, entry = _find(ledger, settings, key)
        if item.result.verdict is not Verdict.VERIFIED:
            raise LeadcheckError(
                f"{item.place}: {entry.key} is not verified, so it has no title to hold the PDF to; "
                f"settle it first, as with `{accept_command(item)}`"
            )
        gap = body_of_pdf(data, label).gap
        name = collapse_spaces(who or who_is_deciding(settings)).encode(errors="replace").decode()
        when = clock.now().isoformat(timespec="milliseconds")
        attachment = Attachment(hashlib.sha256(data).hexdigest(), _title_borne(entry, data, label), name, when)
        write_atomically(attachment.path_in(settings.root), data)
        known = entry.attachment
        if known and (known.sha256, known.title) == (attachment.sha256, attachment.title):
            return entry, gap  # as on a second machine, where the evidence stands
        _record(ledger, "attach", entry, attachment)
        return replace(entry, attachment=attachment), gap


def detach(settings: Settings, key: str) -> Entry:
    """Takes a lead's PDF away, with the evidence that was read from it. Returns the entry as it was."""
    with open_ledger(settings.root) as ledger:
        item, entry = _find(ledger, settings, key)
        if not entry.attachment:
            raise LeadcheckError(f"{item.place}: no PDF is attached to {entry.key}")
        _record(ledger, "detach", entry, None)
        return entry


def _find(ledger: Ledger, settings: Settings, key: str) -> tuple[LeadStatus, Entry]:
    item = status_of(known_files(settings, ledger.committed), ledger.committed).find(key)
    return item, require_entry(item)


def _title_borne(entry: Entry, data: bytes, label: str) -> str:
    """The work's title that heads the PDF. Raises LeadcheckError if none does."""
    front, wanted = front_of(data, label), titles_of(entry)
    record = entry.effective.record
    families = [titles.key(person.family) for person in record.people] if record else []
    has_author = not families or any(family in titles.key(front.text) for family in families)
    whole = {titles.key(printed) for printed in front.titles}
    heads = {titles.key(_BEFORE_SUBTITLE.split(printed)[0]) for printed in front.titles}
    borne = next((title for title in wanted if (key := titles.key(title)) and key in whole | heads), "")
    if borne and has_author:
        return borne
    if borne:
        raise LeadcheckError(
            f"{label}: the PDF has the title of {entry.key}, but its first pages name none of its authors"
        )
    likeliest = next((each for each in front.titles if len(each.split()) > 1), "")  # one word is a journal's name
    printed = f"“{shorten(likeliest, _TITLE_SHOWN)}”" if likeliest else "not to be found"
    raise LeadcheckError(
        f"{label}: the PDF's title is {printed}, but {entry.key} is “{shorten(wanted[0], _TITLE_SHOWN)}”; "
        "nothing was attached"
    )


def _record(ledger: Ledger, command: str, entry: Entry, attachment: Attachment | None) -> None:
    """Changes the attachment in every lead file that has the claim, and deletes a copy that no lead has any more."""
    changed = {}
    for label, own in ledger.committed.entries.items():
        if entry.key not in own:
            continue
        refuse_edited_lines(label, own.values())
        changed[label] = [
            *(own | {entry.key: replace(own[entry.key].without_evidence(), attachment=attachment)}).values()
        ]
    ledger.promote(Promotion(command, changed))
    held = {each.attachment.sha256 for each in ledger.committed.all() if each.attachment}
    if entry.attachment and entry.attachment.sha256 not in held:
        entry.attachment.path_in(ledger.root).unlink(missing_ok=True)
