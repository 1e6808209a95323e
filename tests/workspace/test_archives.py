"""Archives are read in memory, within limits, and no name leads out of one."""

import gzip
import io
import tarfile
import zipfile

import pytest

from leadcheck import limits
from leadcheck.errors import LeadcheckError
from leadcheck.workspace.archives import is_archive, read_archive


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def tarred(files):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            if isinstance(content, str):
                member.type, member.linkname, content = tarfile.SYMTYPE, content, b""
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return buffer.getvalue()


def gzipped(files):
    return gzip.compress(tarred(files), 1)


def read(data, label="src"):
    return read_archive(data, label, lambda name: name.endswith(".tex"))


every_kind = pytest.mark.parametrize("pack", [zipped, tarred, gzipped])


@every_kind
def test_only_wanted_files_inside_the_archive_are_read(pack):
    names = ["./main.tex", "ch/one.tex", "a.png", "../up.tex", "/root.tex", "C:\\c.tex", "__MACOSX/._main.tex"]
    data = pack(dict.fromkeys(names, b"text" * 50_000))
    assert is_archive(data)
    assert read(data) == dict.fromkeys(["main.tex", "ch/one.tex"], b"text" * 50_000)


def test_links_are_left_out():
    link = zipfile.ZipInfo("link.tex")
    link.external_attr = 0o120777 << 16
    assert read(zipped({link: b"main.tex"})) == read(tarred({"link.tex": "main.tex"})) == {}


@pytest.mark.parametrize(("label", "name"), [("a/paper.tex.gz", "paper.tex"), ("2309.06180v1", "main.tex")])
def test_a_lone_gzip_file_is_named_by_its_label(label, name):
    assert read(gzip.compress(b"text"), label) == {name: b"text"}


@every_kind
@pytest.mark.parametrize(
    ("limit", "files", "words"),
    [
        ("ARCHIVE_FILES", {f"{number}.png": b"" for number in range(11)}, "limit of 10 files"),
        ("UNPACKED_BYTES", {"a.png": bytes(11)}, "src: unpacks to more"),
        ("FILE_BYTES", {"a.tex": bytes(11)}, "'a.tex' unpacks to more"),
        ("DOCUMENT_BYTES", {"a.tex": bytes(6), "b.tex": bytes(6)}, "its text unpacks to more"),
    ],
)
def test_each_limit_is_named(monkeypatch, pack, limit, files, words):
    monkeypatch.setattr(limits, limit, 10)
    with pytest.raises(LeadcheckError, match=words):
        read(pack(files))


@every_kind
def test_a_cut_archive_is_refused(pack):
    data = pack({"a.tex": b"one", "b.tex": b"two"})
    with pytest.raises(LeadcheckError, match="damaged or cut short"):
        read(data[: min(1100, len(data) - 9)])


def test_a_huge_header_is_not_read():
    with pytest.raises(LeadcheckError, match="damaged"):
        read(gzipped({"a" * 100_000: b""}))


def test_a_method_that_cannot_be_bounded_is_refused():
    with pytest.raises(LeadcheckError, match="other than deflate"):
        read(zipped({"a.tex": b"text"}, zipfile.ZIP_BZIP2))
