"""HTML as chats, pandoc, Word, LaTeXML and publishers write it."""

import pytest

from leadcheck.errors import LeadcheckError
from leadcheck.reading import parse_bytes
from leadcheck.reading.formats import html, sniff_format
from leadcheck.reading.traced import TracedText

RESNET = "He K, Zhang X. Deep residual learning for image recognition. CVPR. 2016."
TITLE = "Deep residual learning for image recognition"


def read(page):
    return parse_bytes(page.encode(), "a.html")


def items(page):
    return html.read(TracedText.verbatim(page))


@pytest.mark.parametrize(
    "page",
    [
        "<ul><li><b>vLLM</b> &mdash; 2309.06180<li>KIVI — 2402.02750</ul>",
        "<p>Two papers:<br>1. vLLM — 2309.06180<br>2. KIVI — 2402.02750",
        '<ol><li><p><a title="a > b" href=https://arxiv.org/abs/2309.06180>vLLM</a><li>KIVI<ul><li>arXiv: 2402.02750',
        "<table><tr><th>Name<th>arXiv<tr><td>vLLM<td>2309.06180<tr><td>KIVI<td>2402.02750</table>",
        "<table><tr><td><p>vLLM — 2309.06180<p>KIVI — 2402.02750</table>",
        "<pre><div>text<button>Copy</button></div><code>- **vLLM** — 2309.06180\n- KIVI — 2402.02750</code></pre>",
        '<pre><code class="language-csv">name,arxiv\n<span>vLLM</span>,2309.06180\nKIVI,2402.02750</code></pre>',
        "<div>" * 500 + "<p>vLLM — 2309.06180</p><p>KIVI — 2402.02750",
        "<dl><dt>vLLM<dd><a href=https://arxiv.org/abs/2309.06180>link</a><dt>KIVI<dd>arXiv: 2402.02750</dl>",
    ],
    ids=range(9),
)
def test_layouts_and_the_places_of_their_identifiers(page):
    leads = read(page).leads
    assert [(lead.claim.name, lead.claim.arxiv) for lead in leads] == [("vLLM", "2309.06180"), ("KIVI", "2402.02750")]
    for lead in leads:
        spans = [page[span.start : span.end] for span in lead.occurrences[0].spans if span.role == "locator"]
        assert spans[0].endswith(lead.claim.arxiv)


def test_what_a_reader_does_not_see_gives_no_lead():
    file = read(
        "<title>A — 2401.00001</title><script>'<li>B — 2401.00002'</script><!-- C — 2401.00003 --><del>2401.00004</del>"
        '<nav><a href="https://github.com/a/b">Code</a></nav><pre><code class="language-python">x = 1</code></pre>'
    )
    assert not file.leads
    assert dict(file.tally.passed_over) == {"comment": 1, "code": 1}


def test_an_unclosed_comment_hides_nothing():
    file = read("<!-- <p>vLLM — 2309.06180")
    assert file.leads[0].claim.arxiv == "2309.06180"
    assert "never closed" in file.warnings[0]


@pytest.mark.parametrize(
    "page",
    [
        f'<div class="csl-entry"><div class="csl-left-margin">1. </div><div>{RESNET}</div></div><p>The End</p>',
        f"<p><b>References</b><br>{RESNET}</p><footer><ul><li>Last Edited</li></ul></footer>",
        f"<article><h3>References</h3><p>{RESNET}</p></article><article><p>More Please</p></article>",
        f'<li class="ltx_bibitem"><span class="ltx_tag_bibitem">He and Zhang (2016)</span>{RESNET}</li>',
        f"<p style='mso-list:l0 level1'><![if !supportLists]>1.<span>&nbsp;&nbsp; </span><![endif]>{RESNET}</p>",
        f'<h2>References</h2><p>{RESNET}</p><ol><li id="fn1"><p>With Thanks<a href="#fnref1">↩</a></p></li></ol>',
    ],
    ids=range(6),
)
def test_a_reference_is_read_and_nothing_around_it(page):
    (lead,) = read(page).leads
    assert (lead.claim.title, lead.claim.year, lead.claim.authors) == (TITLE, 2016, ("K. He", "X. Zhang"))


def test_a_publishers_links_add_only_the_identifier():
    links = (
        '<a href="https://doi.org/10.1109/cvpr.2016.90">Article</a> <a href="https://example.org/?q">Google Scholar</a>'
    )
    (lead,) = read(f"<h2>References</h2><ol><li><p>{RESNET}</p><p>{links}</p></li></ol>").leads
    assert (lead.claim.title, lead.claim.doi, lead.claim.also) == (TITLE, "10.1109/cvpr.2016.90", ())


@pytest.mark.parametrize(
    ("words", "labels"),
    [
        ("It is known that depth helps<sup>1,3</sup>.", ["1", "3"]),
        ('It is known that depth helps.<a href="#fn2"><sup>2</sup></a>', ["footnote 2"]),
        ("It is known to cover 3 km<sup>2</sup> of the land.", []),
        ("Kaiming He<sup>1</sup>, Xiangyu Zhang<sup>2</sup>", []),
    ],
)
def test_markers(words, labels):
    assert [label for mark in items(words)[0].text.marks for label in mark.labels] == labels


def test_numbers_and_spanning_cells():
    assert [item.label for item in items('<ol start=4><li>A<li value="9">B<li>C</ol>')] == ["4", "9", "10"]
    rows = items("<table><tr><th>Year<th>Name<th>Note<tr><td rowspan=2>2024<td colspan=2>A<tr><td>B<td>C</table>")[1:]
    assert [[part.text.text for part in row.parts] for row in rows] == [["2024", "A", ""], ["2024", "B", "C"]]


def test_lists_are_held_to_the_limit_on_depth():
    with pytest.raises(LeadcheckError, match="nested deeper"):
        read("<ul><li>A" * 50)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("<!DOCTYPE html><pre>\n@misc{a,", "html"),
        ("<p>Markdown may start so", "markdown"),
        ("Provider: A\n\nTY  - JOUR\n", "ris"),
        ("references:\n- id: a\n", "yaml_records"),
        ("\\begin{thebibliography}{9}", "latex"),
        ("See:\n```\n\\bibitem{a}\n```", "markdown"),
    ],
)
def test_a_text_with_no_name_is_told_by_its_content(text, name):
    assert sniff_format(text) == name


def test_fenced_html_stays_code():
    assert not parse_bytes(b"```html\n<li>vLLM - 2309.06180</li>\n```\n", "a.md").leads


def test_spanning_cells_count_towards_a_limit(monkeypatch):
    monkeypatch.setattr(html.page, "MOST_CELLS", 100)
    with pytest.raises(LeadcheckError, match="1: its tables are over the limit of 100 cells"):
        read("<table>" + "<tr><td colspan=60>A" * 3)


def test_a_passage_that_spans_rows_is_not_repeated():
    _, *rows = items(f"<table><tr><th>Use<th>Name<tr><td rowspan=2>{'word ' * 120}<td>Orca<tr><td>Clipper</table>")
    assert [len(row.parts[0].text) for row in rows] == [599, 0]
