"""Telling a file's encoding from its bytes."""

from __future__ import annotations

import codecs
import re

# UTF-32's little-endian mark starts with UTF-16's, so it must come first.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    ("\ufeff".encode("gb18030"), "gb18030"),
)
# In UTF-16 each ASCII character has a zero byte, always on the same side.
_UTF16_BYTES_PER_ZERO = 20  # at most
_UTF16_SIDE_RATIO = 4  # the zeros on that side outnumber those on the other at least this many times
_UTF8_SAMPLE_CHARACTERS = 200_000
_UTF8_CHARACTERS_PER_FAULT = 3  # with more non-ASCII characters than this for each broken one, the text is UTF-8
# A four-byte GB18030 character, or a run of high bytes. Matches b"\x81\x30\x81\x30" and b"\xd6\xd0"; not b"abc".
_HIGH_BYTES = re.compile(rb"[\x81-\xfe]\d[\x81-\xfe]\d|[\x80-\xff]+")


def stated_encoding(data: bytes) -> tuple[bytes, str]:
    """The byte order mark that a file starts with and the encoding that it stands for, or two empty values."""
    return next(((mark, name) for mark, name in _BYTE_ORDER_MARKS if data.startswith(mark)), (b"", ""))


def likely_encodings(data: bytes) -> list[str]:
    """The encodings to try, in order, on a file that has no byte order mark."""
    if utf16 := _utf16_variant(data):
        return [utf16]
    # A damaged byte in UTF-8 is reported, since any other encoding would garble the whole text.
    if data.isascii() or _is_mostly_utf8(data):
        return ["utf-8"]
    return ["utf-8", "gb18030" if _looks_chinese(data) else "cp1252"]


def _utf16_variant(data: bytes) -> str:
    """The name of UTF-16 in the data's byte order, or "" if the data is not UTF-16."""
    even_zeros, odd_zeros = data[::2].count(0), data[1::2].count(0)
    fewer, more = sorted((even_zeros, odd_zeros))
    if more > len(data) / _UTF16_BYTES_PER_ZERO and more > _UTF16_SIDE_RATIO * fewer:
        return "utf-16-le" if odd_zeros > even_zeros else "utf-16-be"
    return ""


def _is_mostly_utf8(data: bytes) -> bool:
    text = data.decode("utf-8", "replace")
    non_ascii = sum(not character.isascii() for character in text[:_UTF8_SAMPLE_CHARACTERS])
    return non_ascii > _UTF8_CHARACTERS_PER_FAULT * text.count("\ufffd")


def _looks_chinese(data: bytes) -> bool:
    """Whether most high bytes come in runs, as in GB18030. In Western text an accented letter mostly stands alone."""
    runs = _HIGH_BYTES.findall(data)
    return sum(len(run) > 1 for run in runs) > len(runs) / 2
