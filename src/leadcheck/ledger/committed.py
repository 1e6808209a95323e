"""`verified/` and `rejected/`: a JSONL file and a page for each lead file."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from leadcheck.errors import LeadcheckError, cause_of
from leadcheck.ledger import page
from leadcheck.ledger.entry import Entry, NewerFormat, merged
from leadcheck.model import Verdict, digest
from leadcheck.workspace.files import write_atomically

FOLDERS = ("verified", "rejected")
RETIRED = "rejected/_retired.jsonl"  # leads that have left their file, kept for their decisions
_MARKER = re.compile(r"(?:<{7}|={7}|>{7}|\|{7})(?: |$)")
_OURS = re.compile(r'"format": ?\d+, ?"seal"')


@dataclass
class Committed:
    entries: dict[str, dict[str, Entry]] = field(default_factory=lambda: defaultdict(dict))  # by file, then key
    retired: list[Entry] = field(default_factory=list)
    conflicts: dict[str, int] = field(default_factory=dict)  # the first marker's line, by path
    repeated: set[str] = field(default_factory=set)  # the lead files whose ledger has a lead twice
    places: dict[tuple[str, str], tuple[str, int]] = field(default_factory=dict)  # where each flawed line stands

    def all(self) -> list[Entry]:
        return [entry for entries in self.entries.values() for entry in entries.values()]


def stem_of(label: str) -> str:
    """Mirrors the lead file's path, so that files of one name in two folders don't collide."""
    path = PurePosixPath(label)
    if ".." in path.parts or path.is_absolute():
        return f"_outside/{path.stem}-{digest(label, 8)}"
    is_plain = path.suffix == ".md" and not PurePosixPath(path.stem).suffix and label != "_retired.md"
    return label.removesuffix(".md") if is_plain else label if path.suffix else f"{label}._"


def paths_of(label: str) -> list[str]:
    return [f"{folder}/{stem_of(label)}{suffix}" for folder in FOLDERS for suffix in (".jsonl", ".md")]


def _text(path: Path) -> str:
    try:
        return path.read_bytes().decode("utf-8-sig", "replace")
    except OSError as error:
        raise LeadcheckError(f"{path}: can't be read: {cause_of(error)}") from None


def read(root: Path) -> Committed:
    paths = (
        path for folder in FOLDERS for path in sorted((root / folder).rglob("*")) if path.suffix in (".jsonl", ".md")
    )
    return parse({path.relative_to(root).as_posix(): _text(path) for path in paths if path.is_file()})


def parse(texts: Mapping[str, str]) -> Committed:
    committed = Committed()
    for name, text in texts.items():
        is_page = name.endswith(".md")
        if not (page.MARK in text if is_page else _is_our_list(name, texts)):
            continue
        if is_page and "<<<<<<<" not in text:
            continue
        for number, line in enumerate(text.split("\n"), 1):
            if _MARKER.match(line := line.strip()):
                committed.conflicts.setdefault(name, number)
            elif line and not is_page:
                _take(committed, _entry(line, name, number), name, number)
    return committed


def _is_our_list(name: str, texts: Mapping[str, str]) -> bool:
    return bool(_OURS.search(texts[name])) or page.MARK in texts.get(name.removesuffix("jsonl") + "md", "")


def _entry(line: str, name: str, number: int) -> Entry:
    try:
        return Entry.from_line(line)
    except NewerFormat:
        raise LeadcheckError(f"{name}:{number}: written by a newer leadcheck; upgrade to read it") from None
    except ValueError as error:
        advice = "restore the file with git, or delete the line and run `leadcheck verify`"
        raise LeadcheckError(f"{name}:{number}: not a ledger line: {error}; {advice}") from None


def _take(committed: Committed, entry: Entry, name: str, number: int) -> None:
    if name == RETIRED:
        committed.retired += [] if entry.flaw else [entry]
        return
    own = committed.entries[entry.file]
    if entry.key in own:
        committed.repeated.add(entry.file)
    own[entry.key] = merged(own[entry.key], entry) if entry.key in own else entry
    if entry.flaw:
        committed.places[entry.file, entry.key] = (name, number)


def refuse_foreign_files(root: Path, labels: Iterable[str]) -> None:
    for label in labels:
        texts = {name: _text(root / name) for name in (*paths_of(label), RETIRED) if (root / name).exists()}
        for name, text in texts.items():
            if text.strip() and not (page.MARK in text if name.endswith(".md") else _is_our_list(name, texts)):
                raise LeadcheckError(f"{name}: leadcheck did not write this file and won't overwrite it; move it away")


def write(root: Path, label: str, entries: Sequence[Entry]) -> None:
    """`entries` are in the lead file's order, which gives the order of the sections."""
    sections = list(dict.fromkeys(entry.section for entry in entries))
    for folder in FOLDERS:
        groups: dict[str, list[Entry]] = {section: [] for section in sections}
        for entry in sorted(entries, key=lambda entry: entry.key):
            if (entry.effective.verdict is Verdict.VERIFIED) == (folder == "verified"):
                groups[entry.section].append(entry)
        # The empty line between sections is what lets git merge additions to two of them.
        lines = "\n".join("".join(f"{entry.line}\n" for entry in group) for group in groups.values())
        stem = f"{folder}/{stem_of(label)}"
        write_atomically(root / f"{stem}.md", page.render(label, folder, groups).encode())
        write_atomically(root / f"{stem}.jsonl", lines.encode())


def write_retired(root: Path, entries: Iterable[Entry]) -> None:
    if text := "".join(sorted({f"{entry.line}\n" for entry in entries})):
        write_atomically(root / RETIRED, text.encode())
    else:
        _delete(root, RETIRED)


def remove(root: Path, label: str) -> None:
    for name in paths_of(label):
        _delete(root, name)


def _delete(root: Path, name: str) -> None:
    try:
        (root / name).unlink(missing_ok=True)
    except OSError as error:
        raise LeadcheckError(f"{name}: can't be removed: {cause_of(error)}") from None
    with suppress(OSError):
        for folder in PurePosixPath(name).parents[:-2]:
            (root / folder).rmdir()
