"""PDFs that are drawn here line by line, so that each test shows the layout that it is about."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from drawn_pdfs import column, heading, pdf, text

from leadcheck import limits
from leadcheck.chapters.reader.chapter import read_chapter
from leadcheck.errors import LeadcheckError
from leadcheck.reading import parse_bytes
from leadcheck.reading.converted import NoReferenceList
from leadcheck.reading.formats.pdf import convert, read_body
from leadcheck.reading.item import ItemKind

WORKS = [
    ("Vaswani, A., & Shazeer, N. (2017). Attention", "is all you need. In NeurIPS."),
    ("He, K., & Zhang, X. (2016). Deep residual", "learning for image recognition. In CVPR."),
    ("Efron, B., & Hastie, T. (2004). Least angle", "regression. Annals of Statistics, 32, 407."),
    ("Kingma, D., & Ba, J. (2015). Adam: A method", "for stochastic optimization. In ICLR."),
    ("Breiman, L., & Cutler, A. (2001). Random", "forests. Machine Learning, 45, 5-32."),
    ("Cortes, C., & Vapnik, V. (1995). Support-vector", "networks. Machine Learning, 20, 273."),
]
WHOLE = [" ".join(work) for work in WORKS]
PROSE = ["Earlier work (Efron, 2004) showed that the", "effect is small [2], and we find the same in"] * 4 + ["all."]


def hanging(works):
    return [line for first, rest in works for line in (first, f"   {rest}")]


def numbered(works, form="[{}] ", start=1):
    return hanging((form.format(number) + first, rest) for number, (first, rest) in enumerate(works, start))


def listing(lines, **options):
    return pdf(heading(100) + column(120, lines), **options)


def items(data, kind=ItemKind.ENTRY):
    return [item for item in convert(data, "a.pdf").items if item.kind is kind]


def entries(data):
    return [item.text.text for item in items(data)]


@pytest.mark.parametrize(
    "lines",
    [
        hanging(WORKS),
        *(
            numbered(WORKS, form)
            for form in ("[{}] ", "{}. ", "({}) ", "{}) ", "{} ", "{}", "[VS1{}] ", "[S{}] ", "• ")
        ),
        [line for first, rest in WORKS for line in (f"   {first}", rest)],
        [line for first, rest in WORKS for line in (first, rest, "")],
        [line for work in WORKS for line in work],
        WHOLE,
    ],
    ids=lambda lines: lines[0][:8],
)
def test_entries_are_told_apart_by_label_indent_gap_or_words(lines):
    assert entries(listing(lines)) == WHOLE


@pytest.mark.parametrize(
    "words", ["7. REFERENCES", "R E F E R E N C E S", "Literature Cited", "Références", "Works Cited:"]
)
def test_a_list_is_known_by_its_heading(words):
    assert entries(pdf(heading(100, words) + column(120, hanging(WORKS[:1])))) == WHOLE[:1]


def test_a_heading_may_run_into_the_first_entry():
    assert entries(pdf(column(100, numbered(WORKS[:1], "References: [{}] ")))) == WHOLE[:1]


def test_a_lead_has_its_page_and_label_and_the_body_gives_none():
    body = column(100, [*PROSE, "See arXiv:2305.05920."])
    file = parse_bytes(
        pdf(body + heading(300) + column(320, numbered(WORKS[:1])), column(100, numbered(WORKS[1:2], start=2))), "a.pdf"
    )
    found = [(lead.claim.title, lead.occurrences[0].page, lead.occurrences[0].label) for lead in file.leads]
    assert found == [("Attention is all you need", 1, "1"), ("Deep residual learning for image recognition", 2, "2")]


@pytest.mark.parametrize("layout", [hanging, numbered])
def test_an_entry_goes_on_past_a_footnote_a_page_number_a_running_head_and_a_float(layout):
    lines = layout(WORKS)
    first = text(72, 40, "A. Writer 11") + heading(580) + column(600, lines[:5]) + text(72, 700, "1 A note.", 7)
    figure = text(90, 100, "Accuracy", 6, "B") + text(72, 200, "Figure 2: Results of 2020.")
    second = text(72, 40, "12 On lists") + figure + column(260, lines[5:], x=100)
    assert entries(pdf(first + text(300, 750, "- 1 -"), second + text(300, 750, "- 2 -"))) == WHOLE


def test_an_entry_of_one_line_at_the_top_of_a_page_is_no_running_head():
    pages = [
        column(100, [f"[{n}] A. Writer, Phys. Rev. {n}, 1 (2001).", "", "", *numbered(WORKS[:2], start=n + 1)])
        for n in (4, 7)
    ]
    assert len(entries(pdf(heading(80) + column(100, numbered(WORKS[:3])), *pages))) == 9


@pytest.mark.parametrize("step", [1, 5])
def test_line_numbers_are_no_part_of_the_text(step):
    ruler = "".join(text(40, 120 + 12 * place, str(100 + place), 7) for place in range(0, 24, step))
    assert entries(pdf(heading(100) + column(120, hanging(WORKS * 2)) + ruler)) == WHOLE * 2


@pytest.mark.parametrize("layout", [hanging, numbered])
@pytest.mark.parametrize("is_row_by_row", [False, True])
def test_two_columns_are_read_one_after_the_other(layout, is_row_by_row):
    lines = layout(WORKS)
    left, right = column(120, lines[:7]).splitlines(), column(120, [*lines[7:], " ", " "], x=330).splitlines()
    drawn = [each for row in zip(left, right, strict=True) for each in row] if is_row_by_row else left + right
    assert entries(pdf(heading(100) + "\n".join(drawn))) == WHOLE


def test_a_few_line_numbers_on_the_last_page_are_known_by_their_margin():
    ruler = "".join(text(44, 120 + 60 * place, str(80 + 5 * place), 7) for place in range(4))
    first = heading(100) + column(120, hanging(WORKS * 2)) + ruler
    assert entries(pdf(first, text(40.1, 120, "100", 7) + column(120, hanging(WORKS)))) == WHOLE * 3


def test_labels_that_are_drawn_apart_find_their_entries():
    labels = "".join(text(50, 120 + 24 * place, f"{place + 1}.") for place in range(6))
    data = pdf(heading(100) + column(120, [line for work in WORKS for line in work]) + labels)
    assert [(item.label, item.text.text) for item in items(data)] == list(zip("123456", WHOLE, strict=True))


def test_a_turned_page_is_read_and_a_watermark_is_not():
    watermark = text(200, 160, "For Peer Review", 30, matrix="0.7 0.7 -0.7 0.7")
    page = heading(300) + column(320, hanging(WORKS[:3])) + watermark + column(392, hanging(WORKS[3:]))
    assert entries(pdf(page)) == entries(pdf(f"0 1 -1 0 700 0 cm {page}")) == WHOLE


@pytest.mark.parametrize("layout", [hanging, numbered])
@pytest.mark.parametrize(
    "after",
    [heading(290, "A Proofs") + column(310, PROSE), column(290, PROSE), column(270, ["Received 3 May 2020"])],
    ids=["appendix", "biography", "dates"],
)
def test_what_follows_a_list_is_not_of_it(layout, after):
    assert entries(pdf(heading(100) + column(120, layout(WORKS)) + after)) == WHOLE


def test_a_list_goes_on_under_a_subheading():
    more = heading(250, "Secondary Sources") + column(270, hanging(WORKS[5:]))
    assert entries(pdf(heading(100) + column(120, hanging(WORKS[:5])) + more)) == WHOLE


def test_each_chapter_may_have_a_list():
    first, second = (heading(100) + column(120, numbered(works)) for works in (WORKS[:3], WORKS[3:]))
    found = items(pdf(first, heading(100, "Chapter 2") + column(120, PROSE), second))
    assert [(item.label, item.text.text) for item in found] == list(zip("123123", WHOLE, strict=True))


@pytest.mark.parametrize("layout", [hanging, numbered])
def test_a_list_needs_no_heading_even_if_it_starts_at_the_foot_of_a_column(layout):
    lines = layout(WORKS)
    assert entries(pdf(column(100, PROSE) + column(240, lines[:2], size=9) + column(100, lines[2:], 330, 9))) == WHOLE


def test_a_number_at_the_start_of_a_line_is_not_always_a_label():
    lines = ["1. Efron B. Least angle regression. Ann Stat. 2004;32:407-", "   2. Reprinted in", "   2005. Wiley."]
    assert [item.label for item in items(listing([*lines, *numbered(WORKS[:2], "{}. ", 2)]))] == ["1", "2", "3"]


def test_a_rule_for_repeated_authors_opens_an_entry():
    lines = [*hanging(WORKS[:2]), "        . 2017. Mask R-CNN. In ICCV."]
    assert entries(listing(lines)) == [*WHOLE[:2], "———. 2017. Mask R-CNN. In ICCV."]


def test_a_number_that_is_missing_fails_as_unreadable():
    file = parse_bytes(listing([*numbered(WORKS[:2]), *numbered(WORKS[2:], start=5)]), "a.pdf")
    assert [lead.claim.name for lead in file.leads if lead.claim.unreadable] == ["entries 3 to 4"]


def test_a_reference_that_is_left_out_of_a_list_is_warned_of():
    data = pdf(heading(100) + column(120, numbered(WORKS[:3])) + column(300, hanging(WORKS[3:4])))
    [warning] = items(data, ItemKind.WARNING)
    assert "page 1 may be a reference" in warning.remark and "Kingma" in warning.remark


def test_an_accent_that_is_drawn_apart_goes_to_its_letter():
    page = heading(100) + text(72, 120, "Konig, E. (2004). A treebank of German.") + text(79.8, 120, "¨")
    assert entries(pdf(page)) == ["König, E. (2004). A treebank of German."]


def test_a_link_behind_an_entry_that_prints_none_is_its_identifier():
    data = listing(numbered(WORKS[1:3]), links=[(132, "https://doi.org/10.1109/CVPR.2016.90")])
    assert [lead.claim.doi.lower() for lead in parse_bytes(data, "a.pdf").leads] == ["10.1109/cvpr.2016.90", ""]


def test_the_body_comes_as_headings_and_paragraphs_with_markers():
    data = pdf(heading(100, "2.1 Results") + column(120, PROSE[:4]), column(100, PROSE[4:]))
    title, paragraph = read_body(data, "a.pdf").items
    assert (title.kind, title.level, paragraph.text.text) == (ItemKind.HEADING, 2, " ".join(PROSE))
    assert {mark.labels for mark in paragraph.text.marks} == {("2",)}


def test_a_numbered_list_with_no_heading_may_start_with_two_entries_in_a_column():
    page = column(100, PROSE) + column(700, numbered(WORKS[:2])) + column(100, numbered(WORKS[2:], start=3), x=330)
    assert entries(pdf(page)) == WHOLE


def test_any_bracket_at_the_margin_of_the_keys_is_a_key():
    keys = ["VS17", "H", "EH04", "15", "BC01", "EGA IV"]
    lines = hanging((f"[{key}] {first}", rest) for key, (first, rest) in zip(keys, WORKS, strict=True))
    assert [(item.label, item.text.text) for item in items(listing(lines))] == list(zip(keys, WHOLE, strict=True))


def test_the_head_and_foot_that_a_browser_prints_close_to_the_text_are_left_out():
    lines = numbered(WORKS)
    pages = [heading(680) + column(712, lines[:5]), column(36, lines[5:])]
    for place in range(2):
        pages[place] += text(72, 24, "1/2/26, 7:47 PM", 8) + text(300, 24, "A study", 8)
        pages[place] += text(72, 772, f"https://example.org/study {place + 1}/2", 8)
    assert entries(pdf(*pages)) == WHOLE


def test_a_page_number_may_stand_far_from_the_edge():
    lines = numbered(WORKS)
    first, second = heading(400) + column(420, lines[:5]), column(100, lines[5:])
    assert entries(pdf(first + text(150, 500, "1"), second + text(150, 500, "2"))) == WHOLE


def test_an_address_on_the_page_after_a_list_is_not_of_its_last_entry():
    address = column(100, ["Acme University, 2020 Main Street", "Email address: doe@example.org"])
    assert entries(pdf(heading(100) + column(120, numbered(WORKS)), address)) == WHOLE


def test_a_key_may_fill_its_line():
    lines = []
    for number, (first, rest) in enumerate(WORKS):
        key = f"[Doe and Roe, 201{number}]"
        lines += [key, f"    {first}", f"    {rest}"] if number % 2 else [f"{key} {first}", f"    {rest}"]
    assert entries(pdf(heading(100) + column(120, lines))) == WHOLE


def with_footnotes(*pages):
    return pdf(*(column(100, PROSE) + column(500, notes, size=8) for notes in pages))


FORESTS = "Leo Breiman, “Random Forests,” Machine Learning 45 (2001)"
NETWORKS = "Corinna Cortes and Vladimir Vapnik, “Support-Vector Networks,” Machine Learning 20 (1995)"


@pytest.mark.parametrize(
    ("note", "references"),
    [
        (f"{FORESTS}.", [f"{FORESTS}."]),
        (f"{FORESTS}: 12–14.", [FORESTS]),
        (f"For a survey, see, e.g., {FORESTS}; cf. {NETWORKS}, 280.", [FORESTS, NETWORKS]),
        (f"See {FORESTS}; {NETWORKS}. They find that it was known in 1990.", [FORESTS, f"{NETWORKS}."]),
        ("Efron, B.; Hastie, T. Least angle regression. Ann. Stat. 2004; 32: 407.", None),
    ],
    ids=range(5),
)
def test_a_footnote_gives_each_work_that_it_cites_in_full(note, references):
    middle = note.index(" ", len(note) // 2)
    notes = ["1 The rules changed in 2019.", f"2{note[:middle]}", note[middle + 1 :], "3 Ibid., 12."]
    found = items(with_footnotes(notes))
    assert [(item.label, item.text.text) for item in found] == [("footnote 2", each) for each in references or [note]]


def test_an_affiliation_is_no_reference():
    notes = ["1 Acme University. Correspondence to: Jane Doe <doe@example.org>. May 2020.", f"2 {FORESTS}."]
    assert entries(with_footnotes(notes)) == [f"{FORESTS}."]


def test_a_footnote_goes_on_at_the_foot_of_the_next_page():
    data = with_footnotes([f"1 {FORESTS[:20]}"], [f"{FORESTS[21:]}.", f"2 {NETWORKS}."])
    assert entries(data) == [f"{FORESTS}.", f"{NETWORKS}."]


def test_a_footnote_that_may_cite_a_work_and_is_not_read_is_warned_of():
    data = with_footnotes(["1 The point is made in “Random Forests” (2001), among others."])
    assert ["Random Forests" in item.remark for item in items(data, ItemKind.WARNING)] == [True]


ENCRYPTION = f"/Encrypt <</Filter /Standard /V 1 /R 2 /P -4 /O <{'ab' * 32}> /U <{'cd' * 32}>>> /ID [<01> <01>]"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "the file is empty"),
        (b"<html>Sign in</html>", "not a PDF"),
        (listing(WHOLE)[:-300], "cut short"),
        (b"%PDF-1.4 nothing %%EOF", "damaged"),
        (listing(WHOLE, trailer=ENCRYPTION), "encrypted"),
        (pdf("", ""), "if it is a scan"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_says_why(data, cause):
    with pytest.raises(LeadcheckError, match=f"^a.pdf: .*{cause}") as raised:
        convert(data, "a.pdf")
    assert not isinstance(raised.value, NoReferenceList)


@pytest.mark.parametrize(
    "page", ["", column(100, PROSE), heading(100, "Literature") + column(120, PROSE)], ids=range(3)
)
def test_a_figure_or_a_text_has_no_reference_list(page):
    with pytest.raises(NoReferenceList):
        convert(pdf(page), "a.pdf")


def test_pages_are_limited(monkeypatch):
    monkeypatch.setattr(limits, "DOCUMENT_PAGES", 2)
    with pytest.raises(LeadcheckError, match="3 pages, over the limit of 2"):
        convert(pdf("", "", ""), "a.pdf")


def test_threads_may_read_at_once():
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(entries, [listing(hanging(WORKS))] * 8)) == [WHOLE] * 8


def scattered(chance):
    words = [*hanging(WORKS), *numbered(WORKS), "References", "12", "[3]", "-", "¨", "https://a.org/", "Table 1", ". A"]
    return "".join(
        text(
            chance.choice([72, 84, 330]), 100 + 12 * chance.randrange(30), chance.choice(words), chance.choice([7, 10])
        )
        for _ in range(chance.randrange(40))
    )


def test_any_layout_gives_items_in_order_or_one_error():
    chance, read = random.Random(13), 0
    for _ in range(40):
        try:
            converted = convert(pdf(scattered(chance), scattered(chance)), "a.pdf")
        except LeadcheckError:
            continue
        starts = [item.start for item in converted.items]
        assert starts == sorted(starts) and starts[-1] <= len(converted.text)
        read += 1
    assert read


@pytest.mark.parametrize("sentence", ["Deep networks learn well [2].", "Deep networks learn well2, as Llama3 does."])
def test_a_chapter_cites_its_entries_page_by_page(sentence):
    data = pdf(
        column(100, ["Nothing is cited here."]), column(100, [sentence]), heading(100) + column(120, numbered(WORKS))
    )
    passage = next(each for each in read_chapter(data, "a.pdf").passages if each.citations)
    (citation,) = passage.citations
    assert citation.entries[0].name == "Deep residual learning for image recognition"
    assert passage.place_at(citation.start).place == "a.pdf, page 2"
