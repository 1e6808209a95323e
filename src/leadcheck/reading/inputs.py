"""A lead file's bytes before they are parsed, and the lead files that an archive holds."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import PurePosixPath

from leadcheck import limits
from leadcheck.errors import LeadcheckError
from leadcheck.model import LeadFile, Tally
from leadcheck.reading import parse_bytes
from leadcheck.reading.converted import NoReferenceList
from leadcheck.reading.folders import kind_by_name, kind_of_folder
from leadcheck.reading.formats import BINARY_FORMATS_BY_SUFFIX, FORMATS_BY_SUFFIX, binary_format_of, sniff_format
from leadcheck.reading.role import Role
from leadcheck.text.data import word_set
from leadcheck.workspace.files import is_packed, refuse_large_document

STDIN = "<stdin>"
_ARCHIVE_SUFFIXES = (".zip", ".tar", ".gz", ".tgz")
_PACKAGE_SUFFIXES = (".sty", ".cls")


@dataclass(frozen=True)
class Input:
    """A lead file's bytes, which are parsed only when its leads are needed."""

    label: str
    data: bytes
    problem: str = ""  # the message of the error that kept the file from being opened
    is_named: bool = False  # the user gave this very file, and not a folder that holds it
    role: Role | None = None
    is_member: bool = False  # of an archive

    @property
    def sha256(self) -> str:
        """The hash of the bytes, as `LeadFile.sha256` has it. A file that did not open differs from an empty one."""
        return hashlib.sha256(self.problem.encode(errors="replace") or self.data).hexdigest()

    @property
    def fingerprint(self) -> str:
        """A hash of all that its leads depend on: its bytes, and what the other files of its document ask of it."""
        return f"{self.sha256}-{self.role.fingerprint}" if self.role else self.sha256

    @cached_property
    def parsed(self) -> LeadFile:
        """The file's leads.

        A text of a known type that can't be read raises LeadcheckError, and so does a document that was named. Any
        other file does not stop the run: its tally says why it is unreadable, and the gate fails on that.
        """
        if self.problem:
            return self._unreadable(self.problem)
        try:
            file = parse_bytes(self.data, self.label, self.role)
        except LeadcheckError as error:
            if is_of_known_type(self.label) or (self.is_named and _is_document(self.label)):
                raise
            if isinstance(error, NoReferenceList):
                tally = Tally(1, (("document with no references", 1),))
                return LeadFile(self.label, self.sha256, warnings=(str(error),), tally=tally, is_converted=True)
            return self._unreadable(str(error))
        return replace(file, is_converted=True) if self.is_member else file

    def _unreadable(self, message: str) -> LeadFile:
        cause = re.sub(r"^:(\d+):", r"line \1:", message.removeprefix(self.label)).removeprefix(": ")
        return LeadFile(self.label, self.sha256, warnings=(message,), tally=Tally(unreadable=cause))


def is_of_known_type(label: str) -> bool:
    """Whether a file's suffix is that of a text format."""
    return _suffix_of(label) in FORMATS_BY_SUFFIX


def _suffix_of(label: str) -> str:
    return PurePosixPath(label).suffix.lower()


def _is_document(label: str) -> bool:
    return _suffix_of(label) in (*BINARY_FORMATS_BY_SUFFIX, *_ARCHIVE_SUFFIXES)


def unpacked(whole: Input) -> list[Input]:
    """The lead files in an archive, with labels such as `src.zip/refs.bib`. Any other file is its only lead file."""
    suffix = _suffix_of(whole.label)
    is_other_container = suffix[1:].isalpha() and suffix not in _ARCHIVE_SUFFIXES  # as a spreadsheet is
    if not is_packed(whole.data) or is_other_container or binary_format_of(whole.data, suffix):
        return [_with_role(whole)]
    try:
        return _members_of(whole)
    except LeadcheckError as error:
        if whole.is_named:
            raise
        return [replace(whole, problem=str(error))]


def _with_role(lone: Input) -> Input:
    """LaTeX that is piped in can draw in no file, and must still say so of each that it asks for."""
    if lone.role or is_of_known_type(lone.label) or b"\\documentclass" not in lone.data:
        return lone
    from leadcheck.reading.manuscripts import role_of_lone
    from leadcheck.reading.trees import Archive

    is_latex = not binary_format_of(lone.data, "") and sniff_format(lone.data.decode(errors="replace")) == "latex"
    return replace(lone, role=role_of_lone(Archive({lone.label: lone.data}), lone.label)) if is_latex else lone


def _members_of(archive: Input) -> list[Input]:
    from leadcheck.reading.manuscripts import plan
    from leadcheck.reading.trees import Archive

    refuse_large_document(archive.data, archive.label)
    files = _files_in(archive, _may_be_text)
    found = [label for label in files if is_of_known_type(label)]
    planned = plan(Archive(files), found, (), lambda _: False)
    if not planned.roles:  # beside LaTeX, a PDF is a figure or the document itself
        documents = _files_in(archive, lambda name: _suffix_of(name) in BINARY_FORMATS_BY_SUFFIX)
        files, found = files | documents, [*found, *documents]
    labels = dict.fromkeys([*planned.roles, *(label for label in found if label not in planned.passed_over)])
    if not labels:
        raise LeadcheckError(f"{archive.label}: the archive holds no LaTeX, bibliography or other document")
    return [Input(label, files[label], role=planned.roles.get(label), is_member=True) for label in labels]


def _files_in(archive: Input, wanted: Callable[[str], bool]) -> dict[str, bytes]:
    from leadcheck.workspace.archives import read_archive

    contents = read_archive(archive.data, archive.label, wanted, limits.DOCUMENT_BYTES)
    return {f"{archive.label}/{name}": data for name, data in sorted(contents.items())}


def _may_be_text(name: str) -> bool:
    """Whether a document may draw in this file of its archive, or it may hold leads by itself."""
    path, suffix = PurePosixPath(name), _suffix_of(name)
    is_text = suffix in (*FORMATS_BY_SUFFIX, *_PACKAGE_SUFFIXES, *word_set("latex", "input_suffixes"))
    is_aside = any(map(kind_of_folder, path.parts[:-1]))
    return is_text and not is_aside and (suffix in _PACKAGE_SUFFIXES or not kind_by_name(path.name))
