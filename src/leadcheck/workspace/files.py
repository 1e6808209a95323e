"""Reading text as people save it, and writing files so that a crash leaves the old or the new."""

from __future__ import annotations

import codecs
import os
import re
import shutil
from dataclasses import dataclass
from pathlib import Path

from leadcheck import limits
from leadcheck.errors import LeadcheckError, cause_of

LINE_END = re.compile(r"\r\n|\r|\n")
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    ("\ufeff".encode("gb18030"), "gb18030"),
)
_CONTAINERS = {b"PK\x03\x04": "a zip, Word or Excel file", b"%PDF-": "a PDF", b"\x1f\x8b": "a gzip file"}


@dataclass(frozen=True)
class Decoded:
    """A file's text with its line ends as they were, and what it takes to write it back."""

    text: str
    encoding: str = "utf-8"
    mark: bytes = b""
    guessed: bool = False

    @property
    def unix_text(self) -> str:
        return LINE_END.sub("\n", self.text) if "\r" in self.text else self.text

    def encode(self, text: str) -> bytes:
        return self.mark + text.encode(self.encoding)


def read_bytes(path: Path, label: str) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise LeadcheckError(f"{label}: can't be read: {cause_of(error)}") from None


def decode(data: bytes, label: str) -> Decoded:
    if len(data) > limits.FILE_BYTES:
        raise LeadcheckError(f"{label}: larger than the limit of {limits.FILE_BYTES // limits.MEGABYTE} MB; split it")
    for magic, kind in _CONTAINERS.items():
        if data.startswith(magic):
            raise LeadcheckError(f"{label}: this is {kind}, not text; save it as Markdown, CSV or BibTeX")
    decoded = _decode(data, label)
    sample = decoded.text[:8192]
    if 0 < decoded.text.count("\0") <= len(decoded.text) // 100:
        number = decoded.text.count("\n", 0, decoded.text.index("\0")) + 1
        raise LeadcheckError(f"{label}:{number}: a NUL byte, so the file is binary or damaged")
    if "\0" in decoded.text or len(re.findall("[\x01-\x08\x0e-\x1a\x1c-\x1f]", sample)) > 2 + len(sample) / 50:
        raise LeadcheckError(f"{label}: this is a binary file, not text")
    for number, line in enumerate(LINE_END.split(decoded.text), 1):
        # JSON is often written on one line.
        if len(line) > limits.LINE_CHARACTERS and not line.lstrip().startswith(("[{", "{", '["')):
            raise LeadcheckError(
                f"{label}:{number}: the line is over the limit of {limits.LINE_CHARACTERS:,} characters"
            )
    return decoded


def _decode(data: bytes, label: str) -> Decoded:
    mark, stated = next(((mark, name) for mark, name in _MARKS if data.startswith(mark)), (b"", ""))
    body = data[len(mark) :]
    first_error = None
    for encoding in [stated] if stated else _likely_encodings(body):
        try:
            return Decoded(body.decode(encoding), encoding, mark, guessed=not encoding.startswith("utf") and not mark)
        except UnicodeDecodeError as error:
            first_error = first_error or error
    line = body.count(b"\n", 0, first_error.start if first_error else 0) + 1
    if b"\0" in body and not stated:
        raise LeadcheckError(f"{label}: this is a binary file, not text")
    raise LeadcheckError(f"{label}:{line}: not valid {(stated or 'utf-8').upper()} text; save the file as UTF-8")


def _likely_encodings(body: bytes) -> list[str]:
    even, odd = body[::2].count(0), body[1::2].count(0)
    if max(even, odd) > len(body) / 20 and max(even, odd) > 4 * min(even, odd):
        return ["utf-16-le" if odd > even else "utf-16-be"]
    if body.isascii():
        return ["utf-8"]
    lenient = body.decode("utf-8", "replace")
    broken = lenient.count("\ufffd")
    if sum(not c.isascii() for c in lenient[:200_000]) > 3 * broken:
        return ["utf-8"]  # UTF-8, perhaps with a damaged byte: any other reading would garble all of it
    # GB18030 spends two bytes or four on a character; in Western text a high byte mostly stands alone.
    runs = re.findall(rb"[\x81-\xfe]\d[\x81-\xfe]\d|[\x80-\xff]+", body)
    is_chinese = sum(len(run) > 1 for run in runs) > len(runs) / 2
    return ["utf-8", "gb18030" if is_chinese else "cp1252"]


def write_atomically(path: Path, data: bytes) -> None:
    """Leaves an identical file untouched."""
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
