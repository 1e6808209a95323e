"""Corrections as edits to the lead files: only the wrong characters, and only where the result reads as meant."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from pathlib import Path

from leadcheck.biblio.identifiers import SCHEMES, canonical_url, paper_ids, spot
from leadcheck.chapters.chapter import read_chapters
from leadcheck.chapters.citations import Library, canonical_link
from leadcheck.errors import LeadcheckError
from leadcheck.ledger.status import LedgerStatus, lead_files_known_to, status_of
from leadcheck.ledger.store import open_ledger
from leadcheck.model import Claim, Lead, LeadFile
from leadcheck.reading import parse_bytes
from leadcheck.reading.lead_files import read_lead_files
from leadcheck.settings import Settings
from leadcheck.text.normalise import spelling_key, to_half_width
from leadcheck.workspace.files import LINE_END, Decoded, decode, read_bytes, write_atomically

Edit = tuple[int, int, str]  # from, to, and what stands there instead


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


def _read(settings: Settings, label: str) -> Decoded:
    return decode(read_bytes(settings.root / label, label), label)


def correct(file: LeadFile, original: Decoded, corrections: dict[Lead, Claim]) -> Patch:
    """Edits a lead file so that its leads read as the corrected claims. An edit that would not is skipped."""
    starts = _line_starts(original.text)
    edits = {lead: list(_edits(original.text, starts, lead, claim, file.label)) for lead, claim in corrections.items()}

    def reads_as_meant(leads: Sequence[Lead]) -> bool:
        try:
            data = original.encode(_applied(original.text, [edit for lead in leads for edit in edits[lead]]))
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

    good = set(safe([], list(corrections)))
    patch = Patch(file.label, original, _applied(original.text, [edit for lead in good for edit in edits[lead]]))
    for lead, claim in corrections.items():
        (patch.fixed if lead in good else patch.skipped).append(
            f"{file.label}:{lead.occurrences[0].line}: {claim.describe()}"
        )
    return patch


def _gist(claim: Claim) -> Claim:
    """The claim without what a correction may leave different: capitals, punctuation and its parent."""
    return replace(
        claim, name=spelling_key(claim.name), title=spelling_key(claim.title), parent_name="", parent_arxiv=""
    )


def _line_starts(text: str) -> list[int]:
    return [0, *(end.end() for end in LINE_END.finditer(text)), len(text)]


def _applied(text: str, edits: Sequence[Edit]) -> str:
    parts, done = [], 0
    for start, end, replacement in sorted(set(edits)):
        if start >= done:
            parts += [text[done:start], replacement]
            done = end
    return "".join([*parts, text[done:]])


def _edits(text: str, starts: list[int], lead: Lead, right: Claim, label: str) -> Iterator[Edit]:
    for occurrence in lead.occurrences:
        lines = sorted(occurrence.lines)
        # A reference link's definition stands apart from its use.
        firsts = [line for line in lines if line - 1 not in lines]
        lasts = [line for line in lines if line + 1 not in lines]
        for first, last in zip(firsts, lasts, strict=True):
            offset = starts[first - 1]
            for start, end, new in _edits_within(text[offset : starts[last]], lead.claim, right, label):
                yield offset + start, offset + end, new


def _edits_within(text: str, wrong: Claim, right: Claim, label: str) -> Iterator[Edit]:
    was, now = (next(iter(paper_ids(c.locators)), None) for c in (wrong, right))
    if was and now and was.scheme != now.scheme:
        for hit in (hit for hit in spot(text) if hit.locator == was):
            prefix = SCHEMES[now.scheme].prefix
            is_link = "/" in hit.written.lower().partition(was.value)[0]
            yield hit.start, hit.end, canonical_url(now) if is_link else prefix + now.value
    for name in ("arxiv", "doi", "repo", "venue", "year"):
        old, new = (str(getattr(claim, name) or "") for claim in (wrong, right))
        if old and new and old != new:
            yield from _field_edits(text, name, old, new, wrong)
    if wrong.title != right.title:
        yield from _title_edits(text, wrong.title, right.title, label)


def _field_edits(text: str, name: str, old: str, new: str, claim: Claim) -> Iterator[Edit]:
    spelled = r"[\s{}\\]*".join(re.escape(character) for character in old if not character.isspace())
    patterns = {
        "arxiv": rf"(?<!\d){spelled.replace(re.escape('.'), '[.,]')}(?:v\d+)?(?!\d)",
        "year": rf"(?<![\d./]){old}(?![\d/]|\.\d)|(?<=')(?:{old[2:]})\b",
        "venue": rf"(?<![A-Za-z/.]){spelled}(?![A-Za-z/])",
    }
    hits = list(re.finditer(patterns.get(name, rf"{spelled}(?![\w-])"), to_half_width(text), re.IGNORECASE))
    if name in ("year", "venue"):
        # Not in a cite key, the title or an address, where the same characters mean something else.
        spans = [hit.span() for hit in re.finditer(r"@\w+\s*\{[^,]*|https?://\S+|\b10\.\d{4,}/\S+", text)]
        if title := _title_span(text, claim.title):
            spans.append(title)
        hits = [hit for hit in hits if not any(start <= hit.start() < end for start, end in spans)]
    for hit in hits:
        yield hit.start(), hit.end(), new[2:] if name == "year" and len(hit[0]) == 2 else new


def _title_span(text: str, title: str) -> tuple[int, int] | None:
    hit = re.search(r"\W*".join(map(re.escape, re.findall(r"\w", title))), text) if title else None
    return hit.span() if hit else None


def _title_edits(text: str, wrong: str, right: str, label: str) -> Iterator[Edit]:
    span = _title_span(text, wrong)
    if not span:
        return
    written = list(re.finditer(r"\S+", text[span[0] : span[1]]))
    wanted = right.split()
    have, want = [[re.sub(r"\W", "", word).lower() for word in side] for side in ([hit[0] for hit in written], wanted)]
    for step, a, b, c, d in SequenceMatcher(None, have, want, autojunk=False).get_opcodes():
        new = " ".join(wanted[c:d])
        new = re.sub(r"(?<!\\)[&%#]", r"\\\g<0>", new) if label.endswith(".bib") else new
        if step == "replace":
            yield span[0] + written[a].start(), span[0] + written[b - 1].end(), new
        elif step == "insert":
            at = span[0] + (written[a - 1].end() if a else 0)
            yield at, at, f" {new}" if a else f"{new} "
        elif step == "delete":
            start, end = (
                (written[a - 1].end(), written[b - 1].end()) if a else (0, written[min(b, len(written) - 1)].start())
            )
            yield span[0] + start, span[0] + end, ""


def _link_patches(
    settings: Settings, docs: Sequence[Path], status: LedgerStatus, taken: list[Patch]
) -> Iterator[Patch]:
    """Patches that replace the chapters' links to verified works with the canonical ones."""
    library = Library(status)
    for chapter in read_chapters(settings, docs):
        if any(patch.label == chapter.label and patch.fixed for patch in taken):
            continue  # one set of edits a file at a time
        original = _read(settings, chapter.label)
        starts, edits, fixed = _line_starts(original.text), [], []
        for citation in (citation for passage in chapter.passages for citation in passage.citations):
            url = canonical_link(citation, library.verified(citation))
            if url and not chapter.is_waived("non-canonical-link", citation.line):
                line = citation.defined_at or citation.line
                for hit in re.compile(rf"{re.escape(citation.written)}(?![\w/-])").finditer(
                    original.text, starts[line - 1], starts[line]
                ):
                    edits.append((hit.start(), hit.end(), url))
                    fixed.append(f"{chapter.label}:{line}: {url}")
        if edits:
            yield Patch(chapter.label, original, _applied(original.text, edits), list(dict.fromkeys(fixed)))
