"""Corrections as edits to the lead files: only the wrong characters, and only where the result reads as meant."""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from leadcheck.biblio.cited_work import is_publication_unknown, since_published
from leadcheck.chapters.citations import Library, canonical_link
from leadcheck.chapters.reader.chapter import Citation, read_chapter, read_chapters
from leadcheck.errors import LeadcheckError
from leadcheck.ledger.status import LeadStatus, LedgerStatus, status_of
from leadcheck.ledger.store import open_ledger
from leadcheck.match.author_names import name_words
from leadcheck.model import Claim, Lead, LeadFile, Occurrence, Record
from leadcheck.model.differences import describe_correction
from leadcheck.operations import references
from leadcheck.operations.edits import Editor, venue_key
from leadcheck.operations.text_edits import Edit, applied, line_starts
from leadcheck.reading import parse_bytes
from leadcheck.rules.corrections import as_published
from leadcheck.settings import Settings
from leadcheck.text.display import shorten
from leadcheck.text.normalise import spelling_key
from leadcheck.workspace.files import Decoded, decode, read_bytes, write_atomically

_NAME_CHARACTERS = 60  # of a lead, where its correction is listed
_BIBLIOGRAPHY_SUFFIXES = (".bib", ".bbl")


@dataclass
class Patch:
    """A file's corrected text, with the corrections that were made and those that were not."""

    label: str
    original: Decoded
    text: str
    fixed: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)  # those that could not be made safely
    listed: list[str] = field(default_factory=list)  # those to a file that can't be edited at all, such as a PDF
    unanswered: int = 0  # preprints of which no source could say whether they have been published


def fix(
    settings: Settings,
    paths: Sequence[Path],
    docs: Sequence[Path],
    *,
    write: bool,
    published: bool = False,
    on_wait: Callable[[str], None] = lambda _: None,
) -> list[Patch]:
    """Works out the corrections to the lead files and chapters, and with `write` applies them.

    `published` also has preprints cited as they were published. Nothing is written unless every lead file to be
    changed is as the last run saw it.
    """
    with open_ledger(settings.root, on_wait=on_wait) as ledger:
        chapters = read_chapters(settings, docs)
        if paths:
            files = references.files_of_run(settings, ledger.committed, paths, chapters)
        else:
            files = references.known_files(settings, ledger.committed, chapters)
        for file in files:
            results = [entry.effective for entry in ledger.committed.entries.get(file.label, {}).values()]
            is_as_seen = file.label in ledger.seen and ledger.seen[file.label].sha256 == file.sha256
            if not is_as_seen and any(each.correction or (published and each.published) for each in results):
                command = references.verify_after_edits([file.label])
                raise LeadcheckError(f"{file.label}: changed since the last run; run `{command}` first")
        status = status_of(files, ledger.committed)
        patches = fix_checked(status, settings.root, write=False, published=published)
        labels = [*(row.label for row in ledger.seen.values() if row.is_chapter), *ledger.committed.chapters()]
        known = [] if paths else [settings.root / label for label in labels]
        patches += list(_link_patches(settings, docs or [path for path in known if path.exists()], status, patches))
        if write:
            _write(patches, settings.root)
        return patches


def fix_checked(status: LedgerStatus, root: Path, *, write: bool, published: bool = False) -> list[Patch]:
    """Works out the corrections to files that have just been checked, and with `write` applies them.

    It needs no ledger. The files' labels count from `root`.
    """
    patches = []
    for file in status.files:
        items = status.by_file[file.label]
        corrections = {item.lead: claim for item in items if (claim := _correction_of(item, published=published))}
        if corrections and (original := editable_text(file, root)):
            records = {item.lead: item.result.published or item.result.record for item in items}
            patch = correct(file, original, corrections, records)
        else:
            listed = [_described(lead, claim) for lead, claim in corrections.items()]
            patch = Patch(file.label, Decoded(""), "", listed=listed)
        patch.unanswered = sum(is_publication_unknown(item.result) for item in items) if published else 0
        if corrections or patch.unanswered:
            patches.append(patch)
    if write:
        _write(patches, root)
    return patches


def _correction_of(item: LeadStatus, *, published: bool) -> Claim | None:
    claim, result = item.lead.claim, item.result
    if published and not result.correction and (publication := since_published(claim, result)):
        return as_published(claim, publication)
    return result.correction


def editable_text(file: LeadFile, root: Path) -> Decoded | None:
    """A lead file's text as it is saved. None for a PDF or a Word file, an archive's member, or standard input."""
    if file.is_converted or not (root / file.label).is_file():
        return None
    saved = _read(root, file.label)
    if unicodedata.normalize("NFC", saved.unix_text) != file.text:
        raise LeadcheckError(f"{file.label}: changed while it was being checked; nothing was written")
    return saved


def _read(root: Path, label: str) -> Decoded:
    return decode(read_bytes(root / label, label), label)


def _write(patches: Sequence[Patch], root: Path) -> None:
    for patch in patches:
        if patch.fixed:
            write_atomically(root / patch.label, patch.original.encode(patch.text))


def _described(lead: Lead, right: Claim) -> str:
    """A correction as a person would need it to make it by hand."""
    name = shorten(lead.name, _NAME_CHARACTERS)
    return f"{lead.occurrences[0].place}: {name}: {describe_correction(lead.claim, right)}"


def correct(
    file: LeadFile,
    original: Decoded,
    corrections: Mapping[Lead, Claim],
    records: Mapping[Lead, Record | None] | None = None,
) -> Patch:
    """Edits a lead file so that its leads read as the corrected claims. An edit that would not is skipped.

    `records` has the record that each correction comes from.
    """
    editor = Editor(file, original.text)
    # In a LaTeX project, a .bib has more entries than the cited ones, and may use another file's strings.
    # An edit is checked on the file alone, so it is worked out on the file alone.
    read_leads = reader_of(file)
    alone = read_leads(original.encode(original.text))
    meant = dict(_as_read_alone(corrections, alone))
    edits = {lead: editor.edits(own, right, (records or {}).get(lead)) for lead, (own, right) in meant.items()}

    def reads_as_meant(leads: Sequence[Lead]) -> bool:
        try:
            data = original.encode(applied(original.text, [edit for lead in leads for edit in edits[lead]]))
            read = {_gist(lead.claim) for lead in read_leads(data)}
        except (UnicodeError, LeadcheckError):
            return False
        chosen = dict(meant[lead] for lead in leads)
        return read == {_gist(chosen.get(own, own.claim)) for own in alone}

    def safe(settled: list[Lead], leads: list[Lead]) -> list[Lead]:
        if not leads or reads_as_meant(settled + leads):
            return settled + leads
        half = len(leads) // 2
        return safe(safe(settled, leads[:half]), leads[half:]) if half else settled

    good = set(safe([], [lead for lead in meant if edits[lead]]))
    patch = Patch(file.label, original, applied(original.text, [edit for lead in good for edit in edits[lead]]))
    for lead, claim in corrections.items():
        (patch.fixed if lead in good else patch.skipped).append(_described(lead, claim))
    return patch


def reader_of(file: LeadFile) -> Callable[[bytes], Sequence[Lead]]:
    """How to read an edited file as it was read before. A chapter's references owe nothing to its sentences."""
    is_text = Path(file.label).suffix.lower() not in _BIBLIOGRAPHY_SUFFIXES
    if is_text and all(lead.chapters for lead in file.leads):
        return lambda data: read_chapter(data, file.label).files[0].leads
    return lambda data: parse_bytes(data, file.label).leads


def _as_read_alone(
    corrections: Mapping[Lead, Claim], alone: Sequence[Lead]
) -> Iterator[tuple[Lead, tuple[Lead, Claim]]]:
    """Each lead that can be edited, with the lead that its file alone gives for it and that one's correction."""
    by_claim = {own.claim: own for own in alone}
    by_place = {(place.line, key): own for own in alone for place in own.occurrences for key in own.cite_keys}
    for lead, right in corrections.items():
        own = by_claim.get(lead.claim) or by_place.get((lead.occurrences[0].line, next(iter(lead.cite_keys), "")))
        if not own or lead.claim.is_reading_in_doubt:
            continue
        wrong = asdict(lead.claim)
        changed = [name for name, value in asdict(right).items() if value != wrong[name]]
        if all(getattr(own.claim, name) == getattr(lead.claim, name) for name in changed):
            yield lead, (own, replace(own.claim, **{name: getattr(right, name) for name in changed}))


def _gist(claim: Claim) -> Claim:
    """The claim without what a correction may leave different: capitals, given names, its parent, and repeats."""
    return replace(
        claim,
        name=spelling_key(claim.name),
        title=spelling_key(claim.title),
        venue=venue_key(claim.venue),
        authors=tuple(map(_initial_and_family, claim.authors)),
        parent_name="",
        parent_arxiv="",
        also=tuple(_gist(further) for further in claim.also if not _repeats(further, claim)),
    )


def _initial_and_family(name: str) -> str:
    words = name_words(name)
    return f"{words[0][0]} {words[-1]}" if words else name


def _repeats(further: Claim, claim: Claim) -> bool:
    """Whether one of a claim's `also` says only what the claim itself does."""
    return further.to_json().items() <= claim.to_json().items()


def _link_patches(
    settings: Settings, docs: Sequence[Path], status: LedgerStatus, taken: list[Patch]
) -> Iterator[Patch]:
    """Patches that replace the chapters' links to verified works with the canonical ones."""
    library = Library(status)
    done = {patch.label for patch in taken if patch.fixed}  # one set of edits a file at a time
    for chapter in read_chapters(settings, docs):
        links: dict[str, list[tuple[Citation, str]]] = defaultdict(list)
        for passage in chapter.passages:
            for citation in passage.citations:
                url = canonical_link(citation, library.verified(citation))
                if url and not chapter.is_waived("non-canonical-link", Occurrence(passage.file, citation.line)):
                    links[passage.file].append((citation, url))
        for file in chapter.files:
            if file.label in links and file.label not in done and not file.is_converted:
                done.add(file.label)
                patch = _link_patch(file.label, _read(settings.root, file.label), links[file.label])
                yield from [patch] if patch.fixed else []


def _link_patch(label: str, original: Decoded, links: Sequence[tuple[Citation, str]]) -> Patch:
    """Replaces each of a file's citations with the address beside it."""
    starts, edits, fixed = line_starts(original.text), [], []
    for citation, url in links:
        line = citation.defined_at or citation.line
        written = re.compile(rf"{re.escape(citation.written)}(?![\w/-])")
        for hit in written.finditer(original.text, starts[line - 1], starts[line]):
            edits.append(Edit(hit.start(), hit.end(), url))
            fixed.append(f"{label}:{line}: {url}")
    return Patch(label, original, applied(original.text, edits), list(dict.fromkeys(fixed)))
