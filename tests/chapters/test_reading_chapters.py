"""What is read of a chapter: its citations, its sentences, its own references and its files."""

import json

import pytest

from leadcheck import LeadcheckError
from leadcheck.chapters.reader.chapter import read_chapter
from leadcheck.chapters.reader.sentences import sentence_starts
from leadcheck.model import Occurrence
from leadcheck.reading import parse_bytes
from leadcheck.reading.trees import Archive

NUMBERED = "\n\n## References\n\n[1] One — arXiv:2401.00001\n[2] Two — arXiv:2401.00002\n[3] Three — arXiv:2401.00003\n"
BY_AUTHOR = (
    "\n\nReferences\n"
    "Doe, J., Roe, R., & Poe, P. (2020a). One: A cache for all. arXiv:2001.00001.\n"
    "Doe, J., Roe, R., & Poe, P. (2020b). Two: A cache for none. arXiv:2001.00002.\n"
    "Roe, R., & van Poe, P. (2021). Three: Caches again. In Proc. OSDI.\n"
)
BIB = (
    "@misc{one, title={One: A Cache}, eprint={2401.00001}}\n@misc{two, title={Two: A Cache}, eprint={2401.00002}}\n"
    "@misc{unused, title={Three: A Cache}, eprint={2401.00003}}\n"
)


def read(text, label="c.md", **others):
    files = {label: text.encode(), **{name.replace("_", "."): each.encode() for name, each in others.items()}}
    return read_chapter(files[label], label, Archive(files))


def cited(chapter):
    """For each citation of the text, the names of its entries; or how it is written, with "?" if it is doubtful."""
    return [
        "/".join(lead.name.partition(":")[0] for lead in each.entries) or each.written + "?" * each.is_doubtful
        for passage in chapter.passages
        if not passage.is_reference
        for each in passage.citations
    ]


def leads(chapter):
    return [(file.label, lead.claim.arxiv or lead.name) for file in chapter.lead_files for lead in file.leads]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It is fast [1,3].", ["One", "Three"]),
        ("It is fast [1-3].", ["One", "Two", "Three"]),
        ("It is fast [1]–[3].", ["One", "Two", "Three"]),
        ("很快【2】，也很小［3］〔1〕。", ["Two", "Three", "One"]),
        ("It is fast¹⁻³ and small.<sup>2</sup>", ["One", "Two", "Three", "Two"]),
        ("It is fast [2, p. 7].", ["Two"]),
        ("As shown in [1, 3].", ["One", "Three"]),
        ("It is fast [9].", ["[9]"]),
        ("It is fast [2, 9].", ["Two", "[9]?"]),
        ("It likes large batch sizes [2, 3].", ["Two", "Three"]),
        ("We tried the batch sizes [1, 8, 64].", []),
        ("It is fast.[^1]", ["[^1]?"]),
        ("A line that wraps before\n[2] and goes on.", ["Two"]),
        ("[2] shows that it is fast.", ["Two"]),
        ("So x[1] lies in [0, 1], in the range [1, 3], or in [2, 8].", []),
        ("Take `items[2]`, $v [3]$ or my_list[1] in [FP16] mode.", []),
    ],
)
def test_markers(text, expected):
    assert cited(read(text + NUMBERED)) == expected


def test_a_marker_is_doubtful_where_the_chapter_has_no_list():
    assert cited(read("It is fast [4].")) == ["[4]?"]


def test_a_footnote_and_an_entry_may_have_the_same_number():
    assert cited(read("Fast [1] and small.[^1]\n\n[^1]: Four — arXiv:2401.00004" + NUMBERED)) == ["One", "Four"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Doe et al. (2020a) say so.", ["One"]),
        ("It is so (Doe et al., 2020b; Roe & van Poe, 2021, p. 3).", ["Two", "Three"]),
        ("It is so (Doe, Roe, et al. 2020a,b).", ["One", "Two"]),
        ("Later, Roe and van Poe (2021) agreed.", ["Three"]),
        ("Doe 等人（2020a）如此说（Roe 等，2021）。", ["One", "Three"]),
        ("It is so (Doe et al., 2020).", ["One/Two"]),
        ("Two (Doe et al., 2020) is fast.", ["Two"]),
        ("It is so (Moe et al., 2020).", ["Moe et al. (2020)"]),
        ("It is so (Doe et al., 2019).", ["Doe et al. (2019)?"]),
        ("It was late (March 2023), see (Table 2, 2023), at (OSDI, 2022) with Zeta (2022).", []),
    ],
)
def test_authors_and_years(text, expected):
    assert cited(read(text + BY_AUTHOR)) == expected


def test_a_marker_says_which_work_the_authors_before_it_mean():
    assert cited(read("Moe et al. (2020) [2] say so." + NUMBERED)) == ["Two"]


@pytest.mark.parametrize(
    "sentences",
    [
        ["See Fig. 3 and Doe et al. (2020), e.g. Zeta. ", "It is 2.5 times as fast."],
        ["It is fast.[3] ", "vLLM is too."],
        ["It is fast. [3] ", "So is this."],
        ["It is fast. ", "[3] shows why."],
        ["They write “It is. So it is.” ", "We agree with J. Doe."],
        ["See Appendix B. ", "It has more."],
        ["他们写道：“很快。很小。”[3]", "它很快！", "对吗？"],
    ],
)
def test_sentences(sentences):
    text = "".join(sentences)
    assert sentence_starts(text) == [len("".join(sentences[:place])) for place in range(len(sentences))]


def test_references_are_read_as_in_a_lead_file_whatever_the_text_says():
    chapter = read("$$a$$\n\nZeta [1] is by Moe et al. See arXiv:2401.00009." + NUMBERED)
    (file,) = chapter.lead_files
    assert [lead.claim for lead in file.leads] == [lead.claim for lead in parse_bytes(NUMBERED.encode(), "c.md").leads]
    assert "2401.00001" in [file.text[span.start : span.end][-10:] for span in file.leads[0].occurrences[0].spans]


@pytest.mark.parametrize(
    ("note", "expected"),
    [
        ("J. Doe and R. Roe, “A Cache for All,” in Proc. OSDI, 2020.", ["A Cache for All"]),
        ("See Zeta, arXiv:2401.00001.", ["Zeta"]),
        ("参见 Zeta，arXiv:2401.00001。", ["Zeta"]),
        ("We ran this twice in 2024.", []),
        ("In our tests Zeta (arXiv:2401.00001) was 3× faster.", []),
        ("https://example.org/post", []),
    ],
)
def test_only_a_footnote_that_gives_a_source_is_a_reference(note, expected):
    chapter = read(f"Fast.[^a]\n\n[^a]: {note}\n")
    assert [lead.name for file in chapter.lead_files for lead in file.leads] == expected
    assert chapter.passages[1].is_reference == bool(expected)


MAIN = (
    "\\documentclass{book}\\newcommand{\\sys}{Zeta}\n\\begin{document}\n\\section{Speed\\label{s}}\n\\input{part}\n\n"
    "Last \\citep{two,absent}.\n\\input{gone}\n\\bibliography{refs}\n\\end{document}\n"
)


def test_latex_is_followed_through_its_files():
    part = "\n\n\n\n% leadcheck-waive caution: it is denied\n\\sys{} is fast \\cite{one}.\n"
    chapter = read(MAIN, "main.tex", part_tex=part, refs_bib=BIB)
    assert [(each.file, each.text, each.context) for each in chapter.passages[1:]] == [
        ("part.tex", "Zeta is fast [@one].", "Speed"),
        ("main.tex", "Last [@two; @absent].", "Speed"),
    ]
    assert cited(chapter) == ["One", "Two", "absent"]
    assert leads(chapter) == [("refs.bib", "2401.00001"), ("refs.bib", "2401.00002")]
    assert [gap.place for gap in chapter.gaps] == [Occurrence("main.tex", 7)]
    assert chapter.is_waived("caution", Occurrence("part.tex", 6))
    assert not chapter.is_waived("caution", Occurrence("main.tex", 6))
    assert chapter.sha256 != read(MAIN, "main.tex", part_tex=part + "More.", refs_bib=BIB).sha256


def test_a_missing_bibliography_is_told():
    (notice,) = read(MAIN, "main.tex", part_tex="").notices
    assert notice.startswith("main.tex:8: “refs.bib” does not exist")


def test_quarto():
    text = "---\nbibliography: [refs.bib]\n---\n\n@one [see -@two, p. 3], @fig-a, pass@1.\n\n{{< include a.qmd >}}\n"
    chapter = read(text, "c.qmd", refs_bib=BIB, a_qmd="More [@absent].\n\n{{< include c.qmd >}}\n")
    assert cited(chapter) == ["One", "Two", "absent"]
    assert leads(chapter) == [("refs.bib", "2401.00001"), ("refs.bib", "2401.00002")]
    assert chapter.passages[-1].file == "a.qmd"


def test_html():
    page = (
        "<html><body><p>It is fast.<sup>2</sup></p><table><tr><th>Name</th><th>Gain</th></tr><tr><td>One [1]</td>"
        "<td>2×</td></tr></table><h2>References</h2><ol><li>One — arXiv:2401.00001<li>Two — arXiv:2401.00002</ol>"
    )
    chapter = read(page, "c.html")
    assert cited(chapter) == ["Two", "One"]
    assert (chapter.passages[1].header, chapter.passages[1].cells) == (("Name", "Gain"), ("One [1]", "2×"))


def test_a_notebook_is_read_without_its_code():
    cells = [
        {"cell_type": "code", "source": ["print(a) [3]"]},
        {"cell_type": "markdown", "source": ["So [1].", NUMBERED]},
    ]
    assert cited(read(json.dumps({"cells": cells}), "c.ipynb")) == ["One"]
    with pytest.raises(LeadcheckError, match="not a Jupyter notebook"):
        read("[]", "c.ipynb")


@pytest.mark.parametrize(
    ("label", "text"),
    [
        ("c.md", "Before.\n\n> It is so.\n\nAfter."),
        ("c.tex", "Before.\n\\begin{quote}It is so.\\end{quote}\nAfter."),
        ("c.html", "<p>Before.</p><blockquote><p>It is so.</p></blockquote><p>After.</p>"),
    ],
)
def test_block_quotes(label, text):
    assert [each.is_block_quote for each in read(text, label).passages] == [False, True, False]


@pytest.mark.parametrize(
    "text", ["They write [2]:\n\n> It is.\n>\n> So it is.", "> It is.\n>\n> So it is.\n>\n> — Doe [2]"]
)
def test_a_quotation_has_the_citation_above_or_below_it(text):
    quoted = [each for each in read(text + NUMBERED).passages if each.text.endswith("is.")]
    assert [[each.written for each in passage.lead_in] for passage in quoted] == [["[2]"], ["[2]"]]


def test_a_list_has_the_sentence_that_introduces_it():
    passages = read("It is old. Two [2] reports:\n\n- a gain\n- a loss\n\nSo much." + NUMBERED).passages
    assert [each.introduction for each in passages[1:4]] == ["Two [2] reports:", "Two [2] reports:", ""]
