import contextlib
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from leadcheck import LeadcheckError, limits
from leadcheck.chapters.chapter import read_chapter
from leadcheck.reading import parse_bytes


def leads(text, label):
    return parse_bytes(text.encode(), label).leads


BIB = r"""
@string{sosp = "Symposium on Operating" # " Systems Principles"}
% @article{hidden, title={Commented out}}
@inproceedings{one, title = {Phase {S}plitting \& More}, crossref = {proc},
  author = {Goiri, {\'I}{\~n}igo and {Barnes and Noble} and Francesco d&apos;Amore and others}}
@article{broken, title = {Never {closed, year = 2020}

@Article{ two , title = "Two", journal = {arXiv preprint arXiv:2205.01068}, year = 2022}
@proceedings{proc, title = sosp, year = {2023}}
@online{two, title = {Three}, eprint = {2310.06825}, eprinttype = {arxiv}, date = {2023-10-10}}
@book{four, title = {Four}}
"""


def test_bibtex():
    one, broken, two, three, four = leads(BIB, "a.bib")
    assert one.claim.to_json() == {
        "title": "Phase Splitting & More",
        "venue": "Symposium on Operating Systems Principles",
        "year": 2023,
        "authors": ["Íñigo Goiri", "Barnes and Noble", "Francesco d'Amore"],
        "et_al": True,
        "strict": True,
    }
    assert (bool(broken.claim.unreadable), broken.occurrences[0].line) == (True, 6)
    assert (two.claim.arxiv, two.claim.venue, two.cite_keys) == ("2205.01068", "", ("two",))
    assert (three.claim.arxiv, three.claim.year, four.claim.kind) == ("2310.06825", 2023, "unindexed")


@pytest.mark.parametrize(
    ("label", "text"),
    [
        ("a.csv", "Name,arXiv,Year\nvLLM,2309.06180,2023\n"),
        ("a.csv", 'My reading list\n\n"Year";"arXiv ID";"Name"\n;;\n2023;"2309,06180";vLLM\n'),
        ("a.csv", 'sep=;\nname;arxiv;year\nvLLM;="2309.06180";2023.0\n'),
        ("a.tsv", "名称\t链接\t年份\nvLLM\thttps://arxiv.org/abs/2309.06180\t2023\n"),
        ("a.csv", "vLLM,2309.06180,2023\n"),
        ("a.csv", "```csv\nname,arxiv,year\nvLLM,2309.06180,2023\nTotal,2309.06180,2023\n```\n"),
        ("a.json", '[{"name": "vLLM", "arxiv": 2309.06180, "year": 2023}]'),
        ("a.json", '{"leads": ["vLLM — 2309.06180, 2023"]}'),
        ("a.jsonl", '{"name": "vLLM", "url": "arxiv.org/abs/2309.06180", "year": "2023"}\n'),
        ("<stdin>", '[{"name": "vLLM", "arxiv_id": "2309.06180", "year": 2023}]'),
        ("<stdin>", "Name\tarXiv\tYear\nvLLM\t2309.06180\t2023\n"),
    ],
)
def test_tables_and_records(label, text):
    assert [lead.claim.to_json() for lead in leads(text, label)] == [
        {"name": "vLLM", "arxiv": "2309.06180", "year": 2023}
    ]


def test_an_entry_that_contradicts_itself():
    (lead,) = leads("@misc{a, title={T}, eprint={2309.06180}, url={https://arxiv.org/abs/2305.05920}}", "a.bib")
    assert lead.claim.unreadable == "the entry gives both 2309.06180 and 2305.05920"


def test_csl_json():
    entry = {
        "id": "k",
        "type": "paper-conference",
        "title": "A Title",
        "container-title": "SOSP",
        "DOI": "10.1145/1.2",
        "issued": {"date-parts": [[2023, 10]]},
        "author": [{"given": "Aaron", "non-dropping-particle": "van den", "family": "Oord"}],
    }
    (lead,) = leads(json.dumps([entry], indent=1), "a.json")
    assert lead.cite_keys == ("k",)
    assert lead.claim.to_json() == {
        "title": "A Title",
        "doi": "10.1145/1.2",
        "venue": "SOSP",
        "year": 2023,
        "authors": ["Aaron van den Oord"],
        "strict": True,
    }


@pytest.mark.parametrize(
    ("label", "text"),
    [
        ("a.csv", 'name,arxiv\n"Broken,2301.00001\nKIVI,2402.02750\n'),
        ("a.csv", "name,arxiv\nToo,many,cells\nKIVI,2402.02750\n"),
        ("a.csv", "name,arxiv\nNoID,23O9.1\nKIVI,2402.02750\n"),
        ("a.jsonl", '\n{"name": "Broken",\n{"name": "KIVI", "arxiv": "2402.02750"}\n'),
        ("a.json", '[\n {"name": "Broken" "x": 1},\n {"name": "KIVI", "arxiv": "2402.02750"}\n]'),
        ("a.json", '[\n {"name": "Unclosed",\n {"name": "KIVI", "arxiv": "2402.02750"}\n]'),
    ],
)
def test_a_broken_entry_costs_only_itself(label, text):
    file = parse_bytes(text.encode(), label)
    assert [(bool(lead.claim.unreadable), lead.occurrences[0].line) for lead in file.leads] == [(True, 2), (False, 3)]
    assert file.warnings[0].startswith(f"{label}:2: ")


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
