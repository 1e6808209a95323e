"""Reading files out of a zip, tar or gzip archive. Nothing is unpacked to disk, and every size is bounded."""

from __future__ import annotations

import gzip
import io
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import IO

from leadcheck import limits
from leadcheck.errors import LeadcheckError

_ZIP_STARTS = (b"PK\x03\x04", b"PK\x05\x06")  # the second is that of an empty archive
_ZIP_DIRECTORY_ENTRY = b"PK\x01\x02"
_ZIP_ENCRYPTED = 0x1  # a bit of a member's flags
_ZIP_MODE_SHIFT = 16  # a member's Unix mode is the upper half of its attributes
_FILE_TYPE_BITS, _LINK_TYPE = 0o170000, 0o120000
_GZIP_START = b"\x1f\x8b"
_TAR_MAGICS, _TAR_MAGIC_OFFSET = (b"ustar\x0000", b"ustar  \x00"), 257
_TAR_HEADER_BYTES = 64 * 1024  # of one member's long name or extended header
_TAR_ALL_HEADERS_BYTES = 50 * limits.MEGABYTE
_CHUNK_BYTES = 64 * 1024
# Matches "/etc" and "C:"; does not match "src/".
_ABSOLUTE = re.compile(r"/|[A-Za-z]:")
_DAMAGE = (
    *(zipfile.BadZipFile, tarfile.TarError, zlib.error),
    *(OSError, EOFError, ValueError, IndexError, OverflowError, NotImplementedError, RecursionError),
)


def is_archive(data: bytes) -> bool:
    """Whether a file's first bytes are those of a zip, tar or gzip file. A Word file is a zip file too."""
    return data.startswith((*_ZIP_STARTS, _GZIP_START)) or _is_tar(data)


def read_archive(
    data: bytes, label: str, wanted: Callable[[str], bool], file_bytes: int | None = None
) -> dict[str, bytes]:
    """The contents of the wanted files of an archive, by their relative paths with "/".

    Links, and names that lead out of the archive, are left out. The one file of a plain gzip file has the label's
    name less ".gz", or "main.tex" where that leaves no suffix, as with a source from arXiv. A wanted file may have
    `file_bytes`, by default as many as a lead file. Raises LeadcheckError for damage, a password or a limit.
    """
    contents = _Contents(label, wanted, file_bytes or limits.FILE_BYTES)
    try:
        if data.startswith(_ZIP_STARTS):
            _read_zip(data, contents)
        elif data.startswith(_GZIP_START):
            _read_gzip(data, contents)
        else:
            _read_tar(io.BytesIO(data), contents)
    except _DAMAGE:
        raise LeadcheckError(f"{label}: the file is damaged or cut short, and can't be unpacked") from None
    return contents.files


@dataclass
class _Contents:
    """The files taken from an archive so far, and the count that holds it to the limits."""

    label: str
    wanted: Callable[[str], bool]
    file_bytes: int
    files: dict[str, bytes] = field(default_factory=dict)
    members: int = 0
    unpacked_bytes: int = 0
    kept_bytes: int = 0

    def count(self, members: int, size: int) -> None:
        """Counts members and their unpacked size, whether they are wanted or not."""
        self.members += members
        self.unpacked_bytes += size
        self.refuse_too_many(self.members)
        if self.unpacked_bytes > limits.UNPACKED_BYTES:
            raise LeadcheckError(f"{self.label}: unpacks to more than the limit of {_in_mb(limits.UNPACKED_BYTES)}")

    def refuse_too_many(self, members: int) -> None:
        """Raises if an archive may not hold so many files."""
        if members > limits.ARCHIVE_FILES:
            raise LeadcheckError(f"{self.label}: holds more than the limit of {limits.ARCHIVE_FILES:,} files")

    def path_to_keep(self, name: str) -> str:
        """A member's name as a relative path; or "" if it is not wanted, or leads out of the archive."""
        path = PurePosixPath(name.replace("\\", "/"))
        if _ABSOLUTE.match(str(path)) or ".." in path.parts or not path.name or _is_resource_fork(path):
            return ""
        return str(path) if self.wanted(str(path)) else ""

    def keep(self, path: str, stream: IO[bytes] | gzip.GzipFile) -> None:
        """Reads a member, and no more of it than the limit, whatever size its header states."""
        content = io.BytesIO()
        while chunk := stream.read(_CHUNK_BYTES):
            self.kept_bytes += content.write(chunk)
            if content.tell() > self.file_bytes:
                raise LeadcheckError(
                    f"{self.label}: {path!r} unpacks to more than the limit of {_in_mb(self.file_bytes)}"
                )
            if self.kept_bytes > limits.DOCUMENT_BYTES:
                raise LeadcheckError(
                    f"{self.label}: its text unpacks to more than the limit of {_in_mb(limits.DOCUMENT_BYTES)}"
                )
        self.files[path] = content.getvalue()


class _MeteredStream(io.RawIOBase):
    """A tar stream that refuses oversized headers, which `tarfile` would hold in memory whole."""

    def __init__(self, stream: IO[bytes] | gzip.GzipFile) -> None:
        self._stream = stream
        self.header_bytes = 0
        self.in_member = False

    def read(self, size: int = -1) -> bytes:
        if not self.in_member:
            self.header_bytes += size
            if not 0 <= size <= _TAR_HEADER_BYTES or self.header_bytes > _TAR_ALL_HEADERS_BYTES:
                raise tarfile.ReadError("oversized header")
        return self._stream.read(size)

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        return self._stream.seek(offset, whence)

    def tell(self) -> int:
        return self._stream.tell()


def _read_zip(data: bytes, contents: _Contents) -> None:
    contents.refuse_too_many(data.count(_ZIP_DIRECTORY_ENTRY))  # before `zipfile` builds an object for each
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = archive.infolist()
        # `zipfile` gives no more of a member than its stated size.
        contents.count(len(members), sum(member.file_size for member in members))
        for member in members:
            is_link = (member.external_attr >> _ZIP_MODE_SHIFT) & _FILE_TYPE_BITS == _LINK_TYPE
            if not is_link and not member.is_dir() and (path := contents.path_to_keep(member.filename)):
                _refuse_unreadable(member, contents.label)
                with archive.open(member) as stream:
                    contents.keep(path, stream)


def _refuse_unreadable(member: zipfile.ZipInfo, label: str) -> None:
    if member.flag_bits & _ZIP_ENCRYPTED:
        raise LeadcheckError(f"{label}: the archive needs a password; unpack it first")
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # others can't be read piecemeal
        raise LeadcheckError(f"{label}: the archive is packed by a method other than deflate; unpack it first")


def _read_gzip(data: bytes, contents: _Contents) -> None:
    with gzip.GzipFile(fileobj=io.BytesIO(data)) as stream:
        holds_tar = _is_tar(stream.read(tarfile.BLOCKSIZE))
        stream.seek(0)
        if holds_tar:
            _read_tar(stream, contents)
            while padding := stream.read(_CHUNK_BYTES):  # the checksum is tested at the end
                contents.count(0, len(padding))
        elif path := contents.path_to_keep(_name_of_lone_file(contents.label)):
            contents.keep(path, stream)


def _read_tar(stream: IO[bytes] | gzip.GzipFile, contents: _Contents) -> None:
    metered = _MeteredStream(stream)
    with tarfile.open(fileobj=metered, mode="r:") as archive:
        for member in archive:
            if member.size < 0:
                raise tarfile.ReadError("negative size")
            contents.count(1, member.size)
            path = contents.path_to_keep(member.name) if member.isreg() else ""
            if path and (content := archive.extractfile(member)):
                metered.in_member = True
                contents.keep(path, content)
                metered.in_member = False
        # `tarfile` takes a cut or damaged header for the archive's end, which is truly a block of zeros.
        stream.seek(archive.offset)
        if stream.read(tarfile.BLOCKSIZE) != bytes(tarfile.BLOCKSIZE):
            raise tarfile.ReadError("no end of archive")


def _is_tar(data: bytes) -> bool:
    return data.startswith(_TAR_MAGICS, _TAR_MAGIC_OFFSET)


def _is_resource_fork(path: PurePosixPath) -> bool:
    """Whether a file is one that macOS adds to an archive beside each real one."""
    return path.name.startswith("._") or "__MACOSX" in path.parts


def _name_of_lone_file(label: str) -> str:
    name = PurePosixPath(PurePosixPath(label.replace("\\", "/")).name.removesuffix(".gz"))
    return name.name if name.suffix[1:].isalpha() else "main.tex"


def _in_mb(size: int) -> str:
    return f"{size // limits.MEGABYTE} MB"
