"""Pages, converted papers, Markdown, LaTeX and plain text as a source's text."""

import pytest

from leadcheck.chapters.texts import text_of_file
from leadcheck.errors import LeadcheckError
from leadcheck.model.source_text import BlockKind
from leadcheck.reading.source_texts import body_of_file


def paper(markup):
    page = f'<html><body><p>Report a fault</p><article class="ltx_document">{markup}</article></body></html>'
    return body_of_file(page.encode(), "a.html")


def texts(body):
    return [block.text for block in body.blocks]


@pytest.mark.parametrize(
    ("formula", "shown"),
    [
        ("<semantics><mrow><mn>2.5</mn><mo>×</mo></mrow><annotation>2.5\\times</annotation></semantics>", "2.5×"),
        ("<msup><mn>10</mn><mn>3</mn></msup>", "10^3"),
        ("<mfrac><mn>1</mn><mn>4</mn></mfrac>", "1/4"),
        ("<mn>4</mn><mo>\u2062</mo><mi>x</mi>", "4x"),
        ("", "41%"),
    ],
)
def test_a_formula_is_read_once_as_it_is_shown(formula, shown):
    assert texts(paper(f'<p>By <math alttext="\\mathbf{{41}}\\%">{formula}</math>.</p>')) == [f"By {shown}."]


def test_a_footnote_follows_its_paragraph_and_its_mark_is_no_digit():
    note = '<span class="ltx_note"><sup class="ltx_note_mark">1</sup>On a CPU.</span>'
    assert texts(paper(f"<p>It takes 12{note} ms.</p>")) == ["It takes 12 ms.", "On a CPU."]


def test_the_references_are_left_out_and_an_appendix_is_not():
    body = paper(
        '<section class="ltx_bibliography"><h2>References</h2><p>Doe</p></section><h2>A Proofs</h2><p>Late.</p>'
    )
    assert [(block.section, block.text) for block in body.blocks] == [("A Proofs", "A Proofs"), ("A Proofs", "Late.")]


@pytest.mark.parametrize(
    "table",
    [
        "<table><tr><td rowspan=2>Model<td colspan=2>Latency<tr><td>P50<td>P99<tr><td>Zeta<td>1.5<td>9.0</table>",
        '<span class="ltx_tabular"><span class="ltx_tr"><span class="ltx_td ltx_rowspan_2">Model</span>'
        '<span class="ltx_td ltx_colspan_2">Latency</span></span><span class="ltx_tr"><span class="ltx_td">P50</span>'
        '<span class="ltx_td">P99</span></span><span class="ltx_tr"><span class="ltx_td">Zeta</span>'
        '<span class="ltx_td">1.5</span><span class="ltx_td">9.0</span></span></span>',
    ],
)
def test_a_row_has_the_names_of_its_columns_and_its_caption(table):
    _, row, caption = paper(f"<figure>{table}<figcaption>Table 1: Times.</figcaption></figure>").blocks
    assert (row.text, row.header) == ("Zeta | 1.5 | 9.0", "Model | Latency P50 | Latency P99")
    assert (row.caption, caption.kind) == ("Table 1: Times.", BlockKind.CAPTION)


def test_the_labels_of_a_drawing_stay_apart():
    assert texts(paper('<svg><text>3.1x</text><text>4.2x</text></svg><img alt="Refer to caption">')) == ["3.1x 4.2x"]


def test_a_failed_conversion_and_a_teaser_are_not_whole():
    assert paper("<p>Start.</p><p>Conversion to HTML had a Fatal error.</p>").gap
    assert body_of_file(b"<p>It begins.</p><p>Subscribe to continue reading</p>", "a.html").gap
    assert not paper("<p>Start.</p>").gap


def test_a_readme_keeps_its_code_its_badges_and_what_is_no_reference():
    readme = (
        "![3x faster](a.png) and 2$\\times$ smaller\n\n```\n120 tok/s\n```\n\n## References\n\n"
        "- Vaswani, A. (2017). Attention is all you need.\n- Our 2024 run reached 50%.\n"
    )
    assert texts(body_of_file(readme.encode(), "README.md")) == [
        "3x faster and 2× smaller",
        "120 tok/s",
        "Our 2024 run reached 50%.",
    ]


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("1 Method\nThe sched-\nuler waits.\n\nIt ends.", ["1 Method", "The scheduler waits.", "It ends."]),
        ("It waits. Then it runs.\nIt is fast. That is all.", ["It waits. Then it runs.", "It is fast. That is all."]),
        ("It waits.\nThen it runs.\nIt ends.", ["It waits. Then it runs. It ends."]),
        ("摘要\n吞吐量\n提升三倍。", ["摘要", "吞吐量提升三倍。"]),
    ],
)
def test_plain_text_is_parted_into_paragraphs(written, read):
    assert texts(body_of_file(written.encode(), "a.txt")) == read


def test_latex_is_read_with_the_files_that_it_draws_in(tmp_path):
    main = tmp_path / "main.tex"
    main.write_text(
        "\\documentclass{article}\\begin{document}\\section{One}First.\n\n\\input{part}\n\nLast.\\end{document}"
    )
    assert not text_of_file(main).is_whole
    (tmp_path / "part.tex").write_text("\\begin{tabular}{ll}Model & Acc\\\\ Zeta & 91.2\\\\\\end{tabular}")
    read = text_of_file(main)
    assert (texts(read), read.is_whole) == (["One", "First.", "Model | Acc", "Zeta | 91.2", "Last."], True)


def test_a_file_with_no_text_is_an_error():
    with pytest.raises(LeadcheckError, match=r"a\.md: the file has no text"):
        body_of_file(b"\n", "a.md")


def test_markup_that_is_nested_too_deeply_is_not_read_in_part():
    with pytest.raises(LeadcheckError, match="nested too deeply"):
        body_of_file(b"<p>Start.</p><h1>" + b"<span>" * 240 + b"Deep", "a.html")
