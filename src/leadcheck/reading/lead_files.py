"""Which lead files a command works on."""

from __future__ import annotations

import hashlib
import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatch
from functools import cached_property
from pathlib import Path, PurePosixPath

from leadcheck import limits
from leadcheck.errors import LeadcheckError
from leadcheck.model import Lead, LeadFile, Tally
from leadcheck.reading import parse_bytes
from leadcheck.reading.converted import NoReferenceList
from leadcheck.reading.folders import kind_by_name, kind_of_file, kind_of_folder, walk
from leadcheck.reading.formats import BINARY_FORMATS_BY_SUFFIX, FORMATS_BY_SUFFIX
from leadcheck.settings import Settings
from leadcheck.workspace.files import decode, read_bytes, read_stream
from leadcheck.workspace.paths import expand, in_cwd_or_root, label_of

STDIN = "<stdin>"
_OWN_FOLDERS = ("verified", "rejected", ".leadcheck")
_SETTINGS_FILES = ("leadcheck.toml", "pyproject.toml")
_ARCHIVE_SUFFIXES = (".zip", ".tar", ".gz", ".tgz")
_CAUSES_SHOWN = 3  # files, when none has a lead


@dataclass(frozen=True)
class Input:
    """A lead file's bytes, which are parsed only when its leads are needed."""

    label: str
    data: bytes
    problem: str = ""  # the message of the error that kept the file from being opened
    is_named: bool = False  # the user gave this very file, and not a folder that holds it

    @property
    def sha256(self) -> str:
        """The hash of the bytes, as `LeadFile.sha256` has it. A file that did not open differs from an empty one."""
        return hashlib.sha256(self.problem.encode(errors="replace") or self.data).hexdigest()

    @cached_property
    def parsed(self) -> LeadFile:
        """The file's leads.

        A text of a known type that can't be read raises LeadcheckError, and so does a document that was named. Any
        other file does not stop the run: its tally says why it is unreadable, and the gate fails on that.
        """
        if self.problem:
            return self._unreadable(self.problem)
        try:
            return parse_bytes(self.data, self.label)
        except LeadcheckError as error:
            if _is_of_known_type(self.label) or (self.is_named and _is_document(self.label)):
                raise
            if isinstance(error, NoReferenceList):
                tally = Tally(1, (("document with no references", 1),))
                return LeadFile(self.label, self.sha256, warnings=(str(error),), tally=tally, is_converted=True)
            return self._unreadable(str(error))

    def _unreadable(self, message: str) -> LeadFile:
        cause = re.sub(r"^:(\d+):", r"line \1:", message.removeprefix(self.label)).removeprefix(": ")
        return LeadFile(self.label, self.sha256, warnings=(message,), tally=Tally(unreadable=cause))


@dataclass(frozen=True)
class FoundFiles:
    """The files at some paths."""

    to_read: list[Path]
    passed_over: dict[str, str]  # what each other file is, such as "picture", by its label


def _is_of_known_type(label: str) -> bool:
    return PurePosixPath(label).suffix.lower() in FORMATS_BY_SUFFIX


def _is_document(label: str) -> bool:
    return PurePosixPath(label).suffix.lower() in (*BINARY_FORMATS_BY_SUFFIX, *_ARCHIVE_SUFFIXES)


def find_files(settings: Settings, given: Sequence[Path] = ()) -> FoundFiles:
    """The files at the given paths, or else at those of the `paths` setting, each once.

    leadcheck's own files and the catalogs are left out, and pictures and the like are passed over, unless such a file
    is given by name.
    """
    root = settings.root
    excluded = frozenset((root / name).resolve() for name in (*_OWN_FOLDERS, *_SETTINGS_FILES, *settings.catalogs))
    found: list[tuple[Path, str]] = []
    for path in [in_cwd_or_root(path, root) for path in given] or expand(settings.paths, root):
        is_named = bool(given) or (_is_of_known_type(path.name) and excluded.isdisjoint((path, *path.parents)))
        found += [(path, "")] if is_named and not path.is_dir() else walk(path, excluded)
    to_read = {label_of(path, root): path for path, kind in found if not kind}
    passed_over = {label: kind for path, kind in found if kind and (label := label_of(path, root)) not in to_read}
    return FoundFiles(list(to_read.values()), passed_over)


def lead_paths(settings: Settings, given: Sequence[Path] = ()) -> list[Path]:
    """The files that `find_files` finds to read."""
    return find_files(settings, given).to_read


def read_inputs(settings: Settings, given: Sequence[Path] = ()) -> Iterator[Input]:
    """Reads the bytes of each file that `lead_paths` names. The path "-" is standard input."""
    paths = lead_paths(settings, given)
    if not paths:
        where = ", ".join(map(str, given or settings.paths))
        raise LeadcheckError(f"no lead file in {where} (root: {settings.root}); name one, or run `leadcheck init`")
    named = {in_cwd_or_root(path, settings.root) for path in given}
    for path in paths:
        if str(path) == "-":
            yield Input(STDIN, read_stream(sys.stdin.buffer))
        else:
            yield replace(_read_input(path, label_of(path, settings.root)), is_named=path in named)


def _read_input(path: Path, label: str) -> Input:
    try:
        return Input(label, read_bytes(path, str(path) if label.startswith("..") else label))
    except LeadcheckError as error:
        if _is_of_known_type(label) or not os.path.lexists(path):
            raise
        return Input(label, b"", str(error))


def read_lead_files(settings: Settings, given: Sequence[Path] = ()) -> list[LeadFile]:
    """Reads and parses each file that `lead_paths` names."""
    files, total = [], 0
    for each in read_inputs(settings, given):
        files.append(each.parsed)
        total += len(each.parsed.leads)
        refuse_too_many(total, each.label)
    return files


def refuse_too_many(total: int, label: str) -> None:
    """Raises LeadcheckError if the file `label` has brought a run's leads to a total that is over the limit."""
    if total > limits.LEADS_A_RUN:
        raise LeadcheckError(f"{label}: over the limit of {limits.LEADS_A_RUN:,} leads a run")


def require_leads(files: Sequence[LeadFile]) -> None:
    """Raises LeadcheckError if none of the files has a lead."""
    if not any(file.leads for file in files):
        causes = "; ".join(file.warnings[-1] for file in files[:_CAUSES_SHOWN])
        raise LeadcheckError(f"{causes}. A lead looks like `- Name — arXiv ID, DOI or URL`")


def distinct_leads(files: Iterable[LeadFile]) -> list[Lead]:
    """The leads of these files, where the same claim in two files is one lead."""
    leads: dict[str, Lead] = {}
    for lead in (lead for file in files for lead in file.leads):
        known = leads.get(lead.claim.fingerprint)
        leads[lead.claim.fingerprint] = known.merged(lead) if known else lead
    return list(leads.values())


def is_named_by(settings: Settings, label: str) -> bool:
    """Whether `paths` would take in a file as text. One of a known type need not exist any more."""
    path = PurePosixPath(label)
    if path.parts[0] in _OWN_FOLDERS or label in (*_SETTINGS_FILES, *settings.catalogs):
        return False
    patterns = [pattern.removeprefix("./").rstrip("/").replace("**/", "*") for pattern in settings.paths]
    named = next((each for each in (path, *path.parents) if any(fnmatch(str(each), p) for p in patterns)), None)
    if named is None:
        return False
    below = path.relative_to(named).parts
    if below and (kind_by_name(path.name) or any(map(kind_of_folder, below[:-1]))):
        return False
    return _is_of_known_type(label) or _is_text(settings.root / label)


def _is_text(path: Path) -> bool:
    if kind_of_file(path):
        return False
    try:
        decode(read_bytes(path, path.name), path.name)
    except LeadcheckError:
        return False
    return True
