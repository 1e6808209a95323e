"""Decoding what people save, and replacing a file in one step."""

import codecs
import os

import pytest

from leadcheck import LeadcheckError, limits
from leadcheck.workspace.files import decode, write_atomically

WESTERN, CHINESE = "- Café Widget, naïve\r\n", "- 推测解码 Widget\n"


@pytest.mark.parametrize(
    ("text", "encoding", "mark", "is_guessed"),
    [
        (CHINESE, "utf-8", b"", False),
        (CHINESE, "utf-8", codecs.BOM_UTF8, False),
        (WESTERN, "utf-16-le", b"", False),
        (WESTERN, "utf-16-be", b"", False),
        (CHINESE, "utf-16-le", codecs.BOM_UTF16_LE, False),
        (CHINESE, "utf-32-le", codecs.BOM_UTF32_LE, False),
        (CHINESE, "gb18030", b"", True),
        (WESTERN, "cp1252", b"", True),
    ],
)
def test_a_text_is_read_and_written_back_in_its_own_encoding(text, encoding, mark, is_guessed):
    data = mark + text.encode(encoding)
    decoded = decode(data, "a.md")
    assert (decoded.text, decoded.encoding, decoded.guessed) == (text, encoding, is_guessed)
    assert decoded.encode(decoded.text) == data


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"%PDF-1.7", "a.md: this is a PDF"),
        (bytes(range(32)), "a.md: this is a binary file"),
        (b"\x01\x02\x03 text", "a.md: this is a binary file"),
        (b"text " * 50 + b"\n\0", "a.md:2: a NUL byte"),
        (CHINESE.encode() * 3 + b"\xff", "a.md:4: not valid UTF-8"),
        (b"\n" + b"a" * (limits.LINE_CHARACTERS + 1), "a.md:2: the line is over the limit"),
    ],
    ids=["pdf", "binary", "control characters", "stray NUL", "damaged UTF-8", "long line"],
)
def test_what_is_not_text_is_refused(data, message):
    with pytest.raises(LeadcheckError, match=message):
        decode(data, "a.md")


def test_json_may_have_a_long_line():
    text = '["' + "a" * limits.LINE_CHARACTERS + '"]'
    assert decode(text.encode(), "a.json").text == text


def test_a_write_keeps_the_permissions_and_leaves_an_equal_file_alone(tmp_path):
    path = tmp_path / "new" / "a.md"
    write_atomically(path, b"one")
    path.chmod(0o600)
    write_atomically(path, b"two")
    written = path.stat()
    write_atomically(path, b"two")
    assert (path.read_bytes(), written.st_mode & 0o777, path.stat().st_ino) == (b"two", 0o600, written.st_ino)


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def fail(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "a.md"
    path.write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(LeadcheckError, match="can't be written: no space left"):
        write_atomically(path, b"new")
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (b"old", [path])
