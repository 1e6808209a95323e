"""`verified/` and `rejected/`: a JSONL file and a page for each lead file."""

from __future__ import annotations

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from leadcheck.errors import LeadcheckError, cause_of
from leadcheck.ledger import page, whole_state
from leadcheck.ledger.entry import Entry, NewerFormat, merged
from leadcheck.model import Verdict, digest
from leadcheck.workspace.commands import command
from leadcheck.workspace.confinement import refuse_outside
from leadcheck.workspace.files import write_atomically

FOLDERS = ("verified", "rejected")
RETIRED = "rejected/_retired.jsonl"  # leads that have left their file, kept for their decisions
# Matches the line "<<<<<<< HEAD" that git leaves in a conflict; does not match "<<<<<<<<".
_CONFLICT_MARKER = re.compile(r"(?:<{7}|={7}|>{7}|\|{7})(?: |$)")
# Matches the end of a ledger line, '"format": 1, "seal"'; does not match '"format": "csv"'.
_LEDGER_LINE_END = re.compile(r'"format": ?\d+, ?"seal"')


@dataclass
class Committed:
    """What the committed files hold."""

    entries: dict[str, dict[str, Entry]] = field(default_factory=lambda: defaultdict(dict))  # by file, then key
    retired: list[Entry] = field(default_factory=list)
    conflicts: dict[str, int] = field(default_factory=dict)  # the first marker's line, by path
    repeated: set[str] = field(default_factory=set)  # the lead files whose ledger has a lead twice
    places: dict[tuple[str, str], tuple[str, int]] = field(default_factory=dict)  # where each flawed line stands
    lines: dict[tuple[str, str], tuple[Entry, str]] = field(default_factory=dict)  # as read, by file and key
    hashes: dict[str, str] = field(default_factory=dict)  # of each file as it was last read or written, by path
    has_misplaced_lines: bool = False  # some line is in the ledger of another lead file than its own
    root: Path | None = None  # where the files are, if they were read from the working tree

    def all(self) -> list[Entry]:
        """The entries of every lead file, without the retired ones."""
        return [entry for entries in self.entries.values() for entry in entries.values()]

    def of_lead_files(self) -> dict[str, dict[str, Entry]]:
        """The entries by file, without the files that have only chapters' references."""
        return {label: own for label, own in self.entries.items() if not all(e.chapters for e in own.values())}

    def chapters(self) -> list[str]:
        """The chapters whose own references have entries."""
        return sorted({chapter for entry in self.all() for chapter in entry.chapters})

    def line_of(self, entry: Entry) -> str:
        """The line to write for an entry. An unchanged entry is written back as it was read."""
        read, line = self.lines.get((entry.file, entry.key), (None, ""))
        return line if read == entry else entry.to_line()


def sha256_of(data: bytes | None) -> str:
    """The hash of a file's content, or "" for a file that does not exist."""
    return "" if data is None else hashlib.sha256(data).hexdigest()


def stem_of(label: str) -> str:
    """The path of a lead file's ledger within `verified/` or `rejected/`, without a suffix.

    It mirrors the lead file's path, so that files of one name in two folders don't collide.
    """
    path = PurePosixPath(label)
    if ".." in path.parts or path.is_absolute():
        return f"_outside/{path.stem}-{digest(label, 8)}"
    is_plain = path.suffix == ".md" and not PurePosixPath(path.stem).suffix and label != "_retired.md"
    if is_plain:
        return label.removesuffix(".md")
    return label if path.suffix else f"{label}._"


def paths_of(label: str) -> list[str]:
    """The paths of a lead file's four ledger files, from the root."""
    return [f"{folder}/{stem_of(label)}{suffix}" for folder in FOLDERS for suffix in (".jsonl", ".md")]


def _read_bytes(path: Path) -> bytes:
    refuse_outside(path, str(path))
    try:
        return path.read_bytes()
    except OSError as error:
        raise LeadcheckError(f"{path}: can't be read: {cause_of(error)}") from None


def _decoded(data: bytes) -> str:
    return data.decode("utf-8-sig", "replace")


def read(root: Path) -> Committed:
    """Reads and parses the project's committed files."""
    return replace(parse(read_contents(root)), root=root)


def read_contents(root: Path) -> dict[str, bytes]:
    """The bytes of every list and page in the two folders, by path from the root, and all of one moment."""
    return whole_state.read_whole(root, lambda: _read_folders(root))


def _read_folders(root: Path) -> dict[str, bytes]:
    paths = (
        path for folder in FOLDERS for path in sorted((root / folder).rglob("*")) if path.suffix in (".jsonl", ".md")
    )
    return {path.relative_to(root).as_posix(): _read_bytes(path) for path in paths if path.is_file()}


def parse(contents: Mapping[str, bytes]) -> Committed:
    """Parses ledger files, given by path. Files that leadcheck did not write are passed over."""
    committed = Committed(hashes={name: sha256_of(data) for name, data in contents.items()})
    texts = {name: _decoded(data) for name, data in contents.items()}
    for name, text in texts.items():
        is_page = name.endswith(".md")
        if not _is_ours(name, texts) or (is_page and "<<<<<<<" not in text):
            continue
        labels = set()
        for number, line in enumerate(map(str.strip, text.split("\n")), 1):
            if _CONFLICT_MARKER.match(line):
                committed.conflicts.setdefault(name, number)
            elif line and not is_page:
                entry = _entry(line, name, number)
                _add(committed, entry, line, name, number)
                labels.add(entry.file)
        if name != RETIRED and any(name not in paths_of(label) for label in labels):
            committed.has_misplaced_lines = True
    return committed


def _is_ours(name: str, texts: Mapping[str, str]) -> bool:
    """Whether leadcheck wrote the file. An empty list is known by the page beside it."""
    if name.endswith(".md"):
        return page.MARK in texts[name]
    return bool(_LEDGER_LINE_END.search(texts[name])) or page.MARK in texts.get(name.removesuffix("jsonl") + "md", "")


def _entry(line: str, name: str, number: int) -> Entry:
    try:
        return Entry.from_line(line)
    except NewerFormat:
        raise LeadcheckError(f"{name}:{number}: written by a newer leadcheck; upgrade to read it") from None
    except ValueError as error:
        advice = f"restore the file with git, or delete the line and run `{command('verify')}`"
        raise LeadcheckError(f"{name}:{number}: not a ledger line: {error}; {advice}") from None


def _add(committed: Committed, entry: Entry, line: str, name: str, number: int) -> None:
    committed.lines[entry.file, entry.key] = (entry, line)
    if name == RETIRED:
        if not entry.flaw:
            committed.retired.append(entry)
        return
    own = committed.entries[entry.file]
    if entry.key in own:
        committed.repeated.add(entry.file)
    own[entry.key] = merged(own[entry.key], entry) if entry.key in own else entry
    if entry.flaw:
        committed.places[entry.file, entry.key] = (name, number)


def refuse_foreign_files(root: Path, labels: Iterable[str]) -> None:
    """Raises LeadcheckError if writing these lead files' ledgers would overwrite somebody else's file."""
    for label in labels:
        names = (name for name in (*paths_of(label), RETIRED) if (root / name).exists())
        texts = {name: _decoded(_read_bytes(root / name)) for name in names}
        for name, text in texts.items():
            if text.strip() and not _is_ours(name, texts):
                raise LeadcheckError(f"{name}: leadcheck did not write this file and won't overwrite it; move it away")


def render(label: str, entries: Sequence[Entry], lines: Mapping[str, str]) -> dict[str, bytes | None]:
    """The content of each of a lead file's ledger files; None for all if it has no leads.

    `entries` are in the lead file's order, which gives the order of the sections. `lines` has their lines by key.
    """
    if not entries:
        return dict.fromkeys(paths_of(label))
    contents: dict[str, bytes | None] = {}
    sections = list(dict.fromkeys(entry.section for entry in entries))
    for folder in FOLDERS:
        groups: dict[str, list[Entry]] = {section: [] for section in sections}
        for entry in sorted(entries, key=lambda entry: entry.key):
            if (entry.effective.verdict is Verdict.VERIFIED) == (folder == "verified"):
                groups[entry.section].append(entry)
        # The empty line between sections is what lets git merge additions to two of them.
        text = "\n".join("".join(f"{lines[entry.key]}\n" for entry in group) for group in groups.values())
        stem = f"{folder}/{stem_of(label)}"
        contents[f"{stem}.md"] = page.render(label, folder, groups).encode()
        contents[f"{stem}.jsonl"] = text.encode()
    return contents


def write_retired(root: Path, committed: Committed, entries: Iterable[Entry]) -> None:
    """Replaces the list of retired leads, or deletes it if there are none."""
    text = "".join(sorted({f"{committed.line_of(entry)}\n" for entry in entries}))
    write(root, committed, {RETIRED: text.encode() if text else None})


def write(root: Path, committed: Committed, contents: Mapping[str, bytes | None]) -> None:
    """Writes each file, or deletes it where its content is None, and notes that in `committed`."""
    for name, data in contents.items():
        if data is None:
            _delete(root, name)
            committed.hashes.pop(name, None)
        else:
            write_atomically(root / name, data)
            committed.hashes[name] = sha256_of(data)
        committed.conflicts.pop(name, None)


def _delete(root: Path, name: str) -> None:
    """Deletes a ledger file, and the folders below `verified/` or `rejected/` that this leaves empty."""
    try:
        (root / name).unlink(missing_ok=True)
    except OSError as error:
        raise LeadcheckError(f"{name}: can't be removed: {cause_of(error)}") from None
    with suppress(OSError):
        for folder in PurePosixPath(name).parents[:-2]:
            (root / folder).rmdir()
