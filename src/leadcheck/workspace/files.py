"""Reading text as people save it, and writing files so that a crash never leaves half of one."""

from __future__ import annotations

import os
import re
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from leadcheck import limits
from leadcheck.errors import LeadcheckError, cause_of
from leadcheck.workspace.confinement import refuse_forbidden
from leadcheck.workspace.encodings import likely_encodings, stated_encoding

LINE_END = re.compile(r"\r\n|\r|\n")
# The first bytes of the files that people mistake for text.
_CONTAINERS = {b"PK\x03\x04": "a zip, Word or Excel file", b"%PDF-": "a PDF", b"\x1f\x8b": "a gzip file"}
_ARCHIVE_STARTS = (b"PK\x03\x04", b"PK\x05\x06", b"\x1f\x8b")
# The first bytes of bzip2, xz, 7z, RAR and Zstandard.
_OTHER_ARCHIVE = re.compile(rb"BZh\d1AY&SY|\xfd7zXZ\x00|7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd")
_TAR_MARK = (b"ustar\x00", b"ustar  \x00")
_TAR_MARK_OFFSET, _TAR_HEADER_END = 257, 512
# Matches "\x01"; does not match a tab, a form feed or the escape that starts a colour code, which text may hold.
_CONTROL_CHARACTER = re.compile("[\x01-\x08\x0e-\x1a\x1c-\x1f]")
_SAMPLE_CHARACTERS = 8192  # searched for control characters
_CONTROLS_ALLOWED = 2  # in any sample, and besides them one in every so many characters:
_CHARACTERS_PER_CONTROL = 50
_CHARACTERS_PER_STRAY_NUL = 100  # NULs that are rarer than this are damage, and the message names their line
_PAGE_SUFFIXES = (".html", ".htm", ".xhtml")
# Matches "<!DOCTYPE html>" and "<?xml?><html>"; does not match "See <html>".
_PAGE_START = re.compile(r"(?is)\s*+(?=<).{0,2000}?<(?:!doctype )?html")
_JSON_STARTS = ("[{", "{", '["')


@dataclass(frozen=True)
class Decoded:
    """A file's text with its line ends as they were, and what it takes to write it back."""

    text: str
    encoding: str = "utf-8"
    mark: bytes = b""  # the byte order mark
    guessed: bool = False  # the encoding is neither Unicode nor stated by a mark

    @property
    def unix_text(self) -> str:
        """The text with every line ended by a line feed."""
        return LINE_END.sub("\n", self.text) if "\r" in self.text else self.text

    def encode(self, text: str) -> bytes:
        """Turns a new text into bytes in this file's encoding, with its byte order mark."""
        return self.mark + text.encode(self.encoding)


def read_bytes(path: Path, label: str) -> bytes:
    """Reads a file as `read_stream` does."""
    refuse_forbidden(path, label)
    try:
        with path.open("rb") as file:
            return read_stream(file)
    except OSError as error:
        raise LeadcheckError(f"{label}: can't be read: {cause_of(error)}") from None


def read_stream(stream: BinaryIO) -> bytes:
    """Reads up to one byte over the size limit for the kind of data, so that its reader can tell that it is over."""
    data = stream.read(limits.FILE_BYTES + 1)
    if len(data) > limits.FILE_BYTES and (is_packed(data) or data.startswith(tuple(_CONTAINERS))):
        data += stream.read(limits.DOCUMENT_BYTES - limits.FILE_BYTES)
    return data


def is_packed(data: bytes) -> bool:
    """Whether a file may be an archive. This loads none of the libraries that read one."""
    return data.startswith(_ARCHIVE_STARTS) or data[_TAR_MARK_OFFSET:_TAR_HEADER_END].startswith(_TAR_MARK)


def refuse_large_document(data: bytes, label: str) -> None:
    """Raises LeadcheckError for a PDF, a Word file or an archive that is over the size limit."""
    if len(data) > limits.DOCUMENT_BYTES:
        raise LeadcheckError(f"{label}: larger than the limit of {limits.DOCUMENT_BYTES // limits.MEGABYTE} MB")


def decode(data: bytes, label: str) -> Decoded:
    """Turns a file's bytes into text. Raises LeadcheckError for a file that is too large, binary or damaged."""
    if len(data) > limits.FILE_BYTES:
        raise LeadcheckError(f"{label}: larger than the limit of {limits.FILE_BYTES // limits.MEGABYTE} MB; split it")
    for first_bytes, kind in _CONTAINERS.items():
        if data.startswith(first_bytes):
            raise LeadcheckError(f"{label}: this is {kind}, not text; save it as Markdown, CSV or BibTeX")
    if _OTHER_ARCHIVE.match(data):
        raise LeadcheckError(f"{label}: this kind of archive is not read; unpack it, or pack it as .zip or .tar.gz")
    decoded = _in_first_fitting_encoding(data, label)
    _refuse_binary(decoded.text, label)
    _refuse_long_lines(decoded.text, label)
    return decoded


def _in_first_fitting_encoding(data: bytes, label: str) -> Decoded:
    mark, stated = stated_encoding(data)
    body = data[len(mark) :]
    bad_offsets = []
    for encoding in [stated] if stated else likely_encodings(body):
        try:
            return Decoded(body.decode(encoding), encoding, mark, guessed=not encoding.startswith("utf") and not mark)
        except UnicodeDecodeError as error:
            bad_offsets.append(error.start)
    if b"\0" in body and not stated:
        raise LeadcheckError(f"{label}: this is a binary file, not text")
    line = body.count(b"\n", 0, bad_offsets[0]) + 1
    raise LeadcheckError(f"{label}:{line}: not valid {(stated or 'utf-8').upper()} text; save the file as UTF-8")


def _refuse_binary(text: str, label: str) -> None:
    nuls = text.count("\0")
    if 0 < nuls <= len(text) // _CHARACTERS_PER_STRAY_NUL:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise LeadcheckError(f"{label}:{line}: a NUL byte, so the file is binary or damaged")
    sample = text[:_SAMPLE_CHARACTERS]
    controls_allowed = _CONTROLS_ALLOWED + len(sample) / _CHARACTERS_PER_CONTROL
    if nuls or len(_CONTROL_CHARACTER.findall(sample)) > controls_allowed:
        raise LeadcheckError(f"{label}: this is a binary file, not text")


def _refuse_long_lines(text: str, label: str) -> None:
    """Raises for a line over the limit, unless it is JSON or a web page, which are often written on one line."""
    if label.lower().endswith(_PAGE_SUFFIXES) or _PAGE_START.match(text):
        return
    for number, line in enumerate(LINE_END.split(text), 1):
        if len(line) > limits.LINE_CHARACTERS and not line.lstrip().startswith(_JSON_STARTS):
            raise LeadcheckError(
                f"{label}:{number}: the line is over the limit of {limits.LINE_CHARACTERS:,} characters"
            )


def write_atomically(path: Path, data: bytes) -> None:
    """Replaces a file in one step and keeps its permissions. A file that holds this data already is not touched."""
    path = path.resolve()
    temporary = path.with_name(f".{path.name}.leadcheck-tmp")
    try:
        if path.is_file() and path.read_bytes() == data:
            return
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with temporary.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if path.exists():
                shutil.copymode(path, temporary)
            temporary.replace(path)
        finally:
            temporary.unlink(missing_ok=True)
    except OSError as error:
        raise LeadcheckError(f"{path}: can't be written: {cause_of(error)}") from None
