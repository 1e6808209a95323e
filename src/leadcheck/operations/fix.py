"""Corrections as edits to the lead files: only the wrong characters, and only where the result reads as meant."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from leadcheck.chapters.chapter import read_chapters
from leadcheck.chapters.citations import Library, canonical_link
from leadcheck.errors import LeadcheckError
from leadcheck.ledger.status import LedgerStatus, lead_files_known_to, status_of
from leadcheck.ledger.store import open_ledger
from leadcheck.model import Claim, Lead, LeadFile
from leadcheck.operations.edits import Edit, Editor, applied, line_starts, venue_key
from leadcheck.reading import parse_bytes
from leadcheck.reading.lead_files import read_lead_files
from leadcheck.settings import Settings
from leadcheck.text.normalise import spelling_key
from leadcheck.workspace.files import Decoded, decode, read_bytes, write_atomically


@dataclass
class Patch:
    """A file's corrected text, with the corrections that were made and those that were skipped."""

    label: str
    original: Decoded
    text: str
    fixed: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)


def fix(settings: Settings, paths: Sequence[Path], docs: Sequence[Path], *, write: bool) -> list[Patch]:
    """Works out the corrections to the lead files and chapters, and with `write` applies them.

    It writes nothing unless every lead file to be changed is as the last run saw it.
    """
    with open_ledger(settings.root) as ledger:
        files = read_lead_files(settings, paths) if paths else lead_files_known_to(ledger.committed, settings)
        status = status_of(files, ledger.committed)
        patches = []
        for file in files:
            entries = ledger.committed.entries.get(file.label, {}).values()
            if any(entry.effective.correction for entry in entries):
                if file.label not in ledger.seen or ledger.seen[file.label].sha256 != file.sha256:
                    raise LeadcheckError(f"{file.label}: changed since the last run; run `leadcheck verify` first")
                items = status.by_file[file.label]
                corrections = {item.lead: item.result.correction for item in items if item.result.correction}
                patches.append(correct(file, _read(settings, file.label), corrections))
        known = [settings.root / row.label for row in ledger.seen.values() if row.is_chapter and not paths]
        patches += list(_link_patches(settings, docs or [path for path in known if path.exists()], status, patches))
        for patch in patches if write else ():
            write_atomically(settings.root / patch.label, patch.original.encode(patch.text))
        return patches


def fix_checked(status: LedgerStatus, root: Path, *, write: bool, published: bool = False) -> list[Patch]:
    """Works out the corrections to files that have just been checked, and with `write` applies them.

    It needs no ledger. The files' labels count from `root`.
    """
    patches = []
    for file in status.files:
        items = status.by_file[file.label]
        corrections = {item.lead: item.result.correction for item in items if item.result.correction}
        path = root / file.label
        data = read_bytes(path, file.label) if corrections and not file.is_converted and path.is_file() else b""
        if hashlib.sha256(data).hexdigest() == file.sha256:
            patches.append(correct(file, decode(data, file.label), corrections))
        elif corrections:
            listed = [f"{lead.occurrences[0].place}: {claim.describe()}" for lead, claim in corrections.items()]
            patches.append(Patch(file.label, decode(b"", file.label), "", skipped=listed))
    for patch in patches if write else ():
        if patch.fixed:
            write_atomically(root / patch.label, patch.original.encode(patch.text))
    return patches


def _read(settings: Settings, label: str) -> Decoded:
    return decode(read_bytes(settings.root / label, label), label)


def correct(file: LeadFile, original: Decoded, corrections: dict[Lead, Claim]) -> Patch:
    """Edits a lead file so that its leads read as the corrected claims. An edit that would not is skipped."""
    editor = Editor(file, original.text)
    sure = [lead for lead in corrections if not lead.claim.is_reading_in_doubt]
    edits = {lead: editor.edits(lead, corrections[lead]) for lead in sure}

    def reads_as_meant(leads: Sequence[Lead]) -> bool:
        try:
            data = original.encode(applied(original.text, [edit for lead in leads for edit in edits[lead]]))
            read = {_gist(lead.claim) for lead in parse_bytes(data, file.label).leads}
        except (UnicodeError, LeadcheckError):
            return False
        chosen = set(leads)
        return read == {_gist(corrections[lead] if lead in chosen else lead.claim) for lead in file.leads}

    def safe(settled: list[Lead], leads: list[Lead]) -> list[Lead]:
        if not leads or reads_as_meant(settled + leads):
            return settled + leads
        half = len(leads) // 2
        return safe(safe(settled, leads[:half]), leads[half:]) if half else settled

    good = set(safe([], [lead for lead in sure if edits[lead]]))
    patch = Patch(file.label, original, applied(original.text, [edit for lead in good for edit in edits[lead]]))
    for lead, claim in corrections.items():
        (patch.fixed if lead in good else patch.skipped).append(
            f"{file.label}:{lead.occurrences[0].line}: {claim.describe()}"
        )
    return patch


def _gist(claim: Claim) -> Claim:
    """The claim without what a correction may leave different: capitals, punctuation, its parent, and repeats."""
    return replace(
        claim,
        name=spelling_key(claim.name),
        title=spelling_key(claim.title),
        venue=venue_key(claim.venue),
        parent_name="",
        parent_arxiv="",
        also=tuple(_gist(further) for further in claim.also if not _repeats(further, claim)),
    )


def _repeats(further: Claim, claim: Claim) -> bool:
    """Whether one of a claim's `also` says only what the claim itself does."""
    return further.to_json().items() <= claim.to_json().items()


def _link_patches(
    settings: Settings, docs: Sequence[Path], status: LedgerStatus, taken: list[Patch]
) -> Iterator[Patch]:
    """Patches that replace the chapters' links to verified works with the canonical ones."""
    library = Library(status)
    for chapter in read_chapters(settings, docs):
        if any(patch.label == chapter.label and patch.fixed for patch in taken):
            continue  # one set of edits a file at a time
        original = _read(settings, chapter.label)
        starts, edits, fixed = line_starts(original.text), [], []
        for citation in (citation for passage in chapter.passages for citation in passage.citations):
            url = canonical_link(citation, library.verified(citation))
            if url and not chapter.is_waived("non-canonical-link", citation.line):
                line = citation.defined_at or citation.line
                for hit in re.compile(rf"{re.escape(citation.written)}(?![\w/-])").finditer(
                    original.text, starts[line - 1], starts[line]
                ):
                    edits.append(Edit(hit.start(), hit.end(), url))
                    fixed.append(f"{chapter.label}:{line}: {url}")
        if edits:
            yield Patch(chapter.label, original, applied(original.text, edits), list(dict.fromkeys(fixed)))
