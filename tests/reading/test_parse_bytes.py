import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from leadcheck import LeadcheckError, limits
from leadcheck.chapters.reader.chapter import read_chapter
from leadcheck.reading import parse_bytes


def leads(text, label):
    return parse_bytes(text.encode(), label).leads


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "utf-32", "gb18030"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(encoding, line_end):
    text = "候选节点\n\n• DéjàVu — 2403.01876：缓存\n• DeepEP — 官方仓库\n"
    assert parse_bytes(text.replace("\n", line_end).encode(encoding), "a.md").leads == leads(text, "a.md")


def test_decomposed_accents_give_the_same_key():
    assert leads("- De\u0301ja\u0300Vu — 2403.01876", "a.md") == leads("- DéjàVu — 2403.01876", "a.md")


def test_windows_1252_is_read_with_a_warning():
    file = parse_bytes("- DéjàVu — 2403.01876\n".encode("cp1252"), "a.md")
    assert (file.leads[0].name, file.warnings) == ("DéjàVu", ("a.md: not UTF-8; read as cp1252",))


@pytest.mark.parametrize(
    ("label", "data", "message"),
    [
        ("a.md", b"x" * (limits.FILE_BYTES + 1), "a.md: larger than"),
        ("a.md", b"\n" + b"x" * (limits.LINE_CHARACTERS + 1), "a.md:2: the line is over"),
        ("a.md", b"\n" + b"> " * 100 + b"x", "a.md:2: nested deeper"),
        ("a.md", b"".join(b"  " * depth + b"- x\n" for depth in range(50)), "a.md:41: nested deeper"),
        ("a.json", b"[" * 5000, "a.json:1: nested deeper"),
        ("a.md", "候选节点和更多的字\n好".encode()[:-1], "a.md:2: not valid UTF-8"),
        ("a.md", b"PK\x03\x04...", "Word or Excel"),
    ],
    ids=range(7),
)
def test_refusals_name_the_file_line_and_cause(label, data, message):
    with pytest.raises(LeadcheckError, match=message):
        parse_bytes(data, label)


PIECES = [
    "- ",
    "• ",
    "# ",
    "1. ",
    "\n",
    "\n\n",
    " — ",
    " / ",
    "：",
    "|",
    "|--|",
    "[",
    "]",
    "(",
    ")",
    "](",
    "[1]: ",
    "[^1]",
    "**",
    "`",
    "```",
    "<!--",
    "-->",
    "<a href=",
    "{",
    "}",
    '"',
    ",",
    ";",
    ":",
    "@article{",
    "@string{",
    "title=",
    "author=",
    " and ",
    "\\",
    "$",
    "$$",
    "%",
    "#",
    "2309.06180",
    "arXiv:",
    "https://",
    "github.com/a/b",
    "10.1145/",
    "official ",
    "官方",
    "OSDI 2022",
    "et al.",
    "name",
    "arxiv",
    "vLLM",
    "Rejected",
    "\t",
    " ",
    "2.5x",
    "leadcheck: off",
    "\\begin{",
    "\\cite{",
]
TEXT = st.lists(st.one_of(st.sampled_from(PIECES), st.text(max_size=4)), max_size=40).map("".join)


@pytest.mark.parametrize("label", ["a.md", "a.txt", "a.bib", "a.csv", "a.json", "a.jsonl", "<stdin>"])
@given(text=TEXT)
def test_no_text_crashes_a_parser_or_loses_a_line(label, text):
    with contextlib.suppress(LeadcheckError):
        file = parse_bytes(text.encode(), label)
        assert all(lead.name and lead.occurrences for lead in file.leads)
        assert file.leads or file.warnings


@pytest.mark.parametrize("label", ["a.md", "a.tex"])
@given(text=TEXT)
def test_no_text_crashes_the_chapter_reader(label, text):
    with contextlib.suppress(LeadcheckError):
        assert all(passage.lines[0] >= 1 for passage in read_chapter(text.encode(), label).passages)
