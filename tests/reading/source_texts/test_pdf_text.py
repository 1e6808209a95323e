"""A PDF as a source's text: its paragraphs, tables and pages, and when it is not whole."""

from drawn_pdfs import column, heading, pdf, text

from leadcheck.model.source_text import BlockKind
from leadcheck.reading.source_texts.pdf import body_of_pdf

PROSE = ["The router keeps one queue for each expert and", "drains it when the batch is full or old enough."]
ENTRIES = [
    "[1] Vaswani, A. (2017). Attention is all you need. In NeurIPS.",
    "[2] He, K. (2016). Deep residual learning. In CVPR.",
]


def row(y, *cells):
    return "".join(text(72 + 90 * place, y, cell) for place, cell in enumerate(cells) if cell)


def read(*pages, **options):
    return body_of_pdf(pdf(*pages), "a.pdf", **options)


def texts(body, kind=BlockKind.PARAGRAPH):
    return [block.text for block in body.blocks if block.kind is kind]


def test_an_appendix_after_the_references_is_kept_with_its_section_and_page():
    first = heading(200, "1 Routing") + column(220, PROSE) + heading(300) + column(320, ENTRIES)
    body = read(first, heading(200, "Appendix A") + column(220, ["A longer queue gives 7% more through-", "put."]))
    paragraphs = [(each.section, each.page, each.text) for each in body.blocks if each.kind is BlockKind.PARAGRAPH]
    assert paragraphs == [
        ("1 Routing", 1, " ".join(PROSE)),
        ("Appendix A", 2, "A longer queue gives 7% more throughput."),
    ]
    assert not body.gap


def test_a_sentence_is_whole_across_a_footnote_a_page_and_a_caption():
    first = column(560, [*PROSE, "Under load the queue of the busiest expert is"]) + text(72, 620, "1 On one node.", 7)
    rest = ["drained twice as often. The others then wait for", "a whole batch, which costs them a little time."]
    body = read(first, text(72, 200, "Figure 1: The queues.", 8) + column(260, rest))
    paragraphs = {each.text: each.page for each in body.blocks}
    assert any(words.endswith("the busiest expert is drained twice as often.") for words in paragraphs)
    assert paragraphs["The others then wait for a whole batch, which costs them a little time."] == 2
    assert texts(body, BlockKind.CAPTION) == ["Figure 1: The queues."]


def test_a_row_has_its_header_and_the_caption_under_its_table():
    table = row(300, "Router", "Latency", "Accuracy") + row(312, "Zeta", "1.5", "91.2") + row(324, "Eta", "", "88.0")
    table += row(336, "Theta", "2.5", "90.1")
    body = read(column(200, PROSE) + table + text(72, 360, "Table 1: Times in ms."))
    assert texts(body, BlockKind.ROW)[1:3] == ["Zeta | 1.5 | 91.2", "Eta |  | 88.0"]
    last = [block for block in body.blocks if block.kind is BlockKind.ROW][-1]
    assert (last.header, last.caption) == ("Router | Latency | Accuracy", "Table 1: Times in ms.")


def test_a_section_and_its_first_subsection_are_no_table():
    headings = "".join(
        heading(y, number) + heading(y, words, 105)
        for y, number, words in [(200, "3", "Results"), (222, "3.1", "Setup")]
    )
    assert texts(read(headings + column(245, PROSE * 3)), BlockKind.HEADING) == ["3 Results", "3.1 Setup"]


def test_words_that_run_up_the_page_are_not_lost():
    assert "Speedup 4.5x" in texts(read(column(200, PROSE * 3) + text(400, 500, "Speedup 4.5x", matrix="0 1 -1 0")))


def test_a_scanned_page_or_the_limit_of_pages_leaves_a_gap_and_a_blank_page_does_not():
    page, scan = column(200, PROSE * 3), "q 612 0 0 792 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI Q"
    assert read(page, scan).gap == "page 2 is a picture with no text"
    assert read(page, "", "", most_pages=2).gap == "only the first 2 of its 3 pages are read"
    assert read(page, "").gap == ""
