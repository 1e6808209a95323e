"""Word files, written here as XML in the shapes that Word, Zotero and Mendeley save."""

import base64
import io
import json
import zipfile
from xml.sax.saxutils import escape

import pytest

from leadcheck.chapters.reader.chapter import read_chapter
from leadcheck.errors import LeadcheckError
from leadcheck.reading import parse_bytes
from leadcheck.reading.formats import binary_format_of, convert
from leadcheck.reading.item import ItemKind

RECORD = {
    "id": 7,
    "type": "article-journal",
    "title": "Deep learning",
    "container-title": "Nature",
    "volume": "521",
    "page": "436-444",
    "DOI": "10.1038/nature14539",
    "author": [{"family": "LeCun", "given": "Yann"}, {"family": "Bengio", "given": "Yoshua"}],
    "issued": {"date-parts": [["2015", 5]]},
    "accessed": {"date-parts": [["2021", 1, 2]]},
}
PRINTED = "LeCun Y, Bengio Y. Deep learning. Nature. 2015 May;521:436–44."
RESNET = "He K, Zhang X. Deep residual learning for image recognition. CVPR. 2016."


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def docx(body, links="", **parts):
    files = {f"word/{name}.xml": f"<w:{name}>{xml}</w:{name}>" for name, xml in parts.items()}
    files["word/_rels/document.xml.rels"] = f"<Relationships>{links}</Relationships>"
    return zipped({"word/document.xml": f"<w:document><w:body>{body}</w:body></w:document>", **files})


def run(text, look=""):
    return f"<w:r><w:rPr>{look}</w:rPr><w:t>{escape(text)}</w:t></w:r>"


def paragraph(content, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr>{content if content.startswith('<') else run(content)}</w:p>"


def mark(kind):
    return f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>'


def opening(code):
    halves = (f"<w:r><w:instrText>{escape(half)}</w:instrText></w:r>" for half in (code[:9], code[9:]))
    return mark("begin") + "".join(halves) + mark("separate")


def field(code, shown):
    return opening(code) + run(shown) + mark("end")


def citation(generated="(1)"):
    return json.dumps({"properties": {"plainCitation": generated}, "citationItems": [{"itemData": RECORD}]})


def cited(shown="(1)", generated="(1)"):
    return field(f" ADDIN ZOTERO_ITEM CSL_CITATION {citation(generated)} ", shown)


def bibliography(first, *others):
    opened = paragraph(opening(" ADDIN ZOTERO_BIBL {} CSL_BIBLIOGRAPHY ") + run(first))
    return opened + "".join(map(paragraph, others)) + paragraph(mark("end"))


def table(*rows):
    cells = ("".join(f"<w:tc>{c if c.startswith('<') else paragraph(c)}</w:tc>" for c in row) for row in rows)
    return f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in cells)}</w:tbl>"


def leads(*arguments, **parts):
    return parse_bytes(docx(*arguments, **parts), "a.docx").leads


def names(*arguments, **parts):
    return [(lead.claim.name, lead.claim.arxiv) for lead in leads(*arguments, **parts)]


@pytest.mark.parametrize(
    "link",
    [
        f'<w:hyperlink r:id="r1">{run("vL")}{run("LM")}</w:hyperlink>',
        field(' HYPERLINK "https://arxiv.org/abs/2309.06180" \\t "_blank" ', "vLLM"),
        f'<w:fldSimple w:instr="HYPERLINK https://arxiv.org/abs/2309.06180">{run("vLLM")}</w:fldSimple>',
    ],
)
def test_every_kind_of_link(link):
    links = '<Relationship Id="r1" Target="https://arxiv.org/abs/2309.06180"/>'
    assert names(paragraph(run("• ") + link), links) == [("vLLM", "2309.06180")]


def test_tracked_changes_are_accepted():
    gone = "<w:del><w:r><w:delText>2401.00001</w:delText></w:r></w:del>"
    body = paragraph(run("vLLM — ") + gone, "<w:rPr><w:del/></w:rPr>") + paragraph(
        f"<w:ins>{run('2309.06180')}</w:ins>"
    )
    body += paragraph(f"<w:moveFrom>{run('KIVI — 2402.02750')}</w:moveFrom>")
    body += paragraph("Medusa — 2401.10774", "<w:rPr><w:del/></w:rPr>")
    assert names(body) == [("vLLM", "2309.06180"), ("Medusa", "2401.10774")]


def test_a_text_box_is_read_once_and_after_its_paragraph():
    box = f"<w:txbxContent>{paragraph('KIVI — 2402.02750')}</w:txbxContent>"
    both = f"<w:r><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback></w:r>"
    converted = convert("word", docx(paragraph(run("vLLM — ") + both + run("2309.06180"))), "a.docx")
    assert converted.text == "vLLM — 2309.06180\nKIVI — 2402.02750\n"


def test_automatic_numbers_count_on_and_restart():
    level = '<w:lvl w:ilvl="0"><w:start w:val="3"/><w:numFmt w:val="decimal"/><w:lvlText w:val="[%1]"/></w:lvl>'
    restart = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride>'
    numbering = f'<w:abstractNum w:abstractNumId="0">{level}</w:abstractNum>' + "".join(
        f'<w:num w:numId="{number}"><w:abstractNumId w:val="0"/>{extra}</w:num>'
        for number, extra in [(1, ""), (2, restart)]
    )
    styles = '<w:style w:styleId="Ref"><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>'
    second = '<w:numPr><w:numId w:val="2"/></w:numPr>'
    body = paragraph("A", '<w:pStyle w:val="Ref"/>') * 2 + paragraph("B", second) * 2
    converted = convert("word", docx(body, numbering=numbering, styles=styles), "a.docx")
    assert converted.text == "[3] A\n[4] A\n[1] B\n[2] B\n"
    assert [item.label for item in converted.items] == ["3", "4", "1", "2"]


def test_a_heading_is_known_by_its_style_in_any_language():
    styles = '<w:style w:styleId="berschrift2"><w:name w:val="heading 2"/><w:basedOn w:val="berschrift2"/></w:style>'
    (item,) = convert("word", docx(paragraph("Methode", '<w:pStyle w:val="berschrift2"/>'), styles=styles), "a").items
    assert (item.kind, item.level) == (ItemKind.HEADING, 2)


def test_a_typed_list_ends_at_a_caption_and_before_the_notes():
    body = paragraph(run("Depth is known to help in vision") + run("2", '<w:vertAlign w:val="superscript"/>'))
    body += paragraph('<w:r><w:endnoteReference w:id="5"/></w:r>')
    body += "".join(
        map(paragraph, ["7. REFERENCES", f"1.\t{PRINTED}", f"2.\t{RESNET}", "Figure 1. Depth", "Error Bars"])
    )
    data = docx(body, endnotes=f'<w:endnote w:id="5">{paragraph("With Thanks")}</w:endnote>')
    assert [(lead.occurrences[0].label, lead.claim.year) for lead in parse_bytes(data, "a.docx").leads] == [
        ("1", 2015),
        ("2", 2016),
    ]
    assert convert("word", data, "a").items[0].text.marks[-1].labels == ("2",)


def test_a_merged_cell_holds_for_each_of_its_rows():
    merged = f"<w:tcPr><w:vMerge/></w:tcPr>{paragraph('')}"
    body = table(["Year", "Name", "arXiv"], ["2024", "KIVI", "2402.02750"], [merged, "Medusa", "2401.10774"])
    assert [(lead.claim.name, lead.claim.year, lead.occurrences[0].line) for lead in leads(body)] == [
        ("KIVI", 2024, 2),
        ("Medusa", 2024, 3),
    ]


def test_words_own_bibliography_is_a_table_in_a_field():
    body = paragraph(opening(" BIBLIOGRAPHY ")) + table(["[1]", PRINTED], ["[2]", RESNET]) + paragraph(mark("end"))
    assert [(lead.occurrences[0].label, lead.claim.year) for lead in leads(body)] == [("1", 2015), ("2", 2016)]


@pytest.mark.parametrize("printed", [PRINTED, "Y. LeCun and Y. Bengio, Nat. 521, 436 (2015)."])
def test_a_record_stands_in_for_the_entry_that_prints_it(printed):
    first, second = leads(paragraph(cited() + cited()) + bibliography(f"1.\t{printed}", f"2.\t{RESNET}"))
    assert (first.claim.title, first.claim.doi, first.occurrences[0].label) == ("Deep learning", RECORD["DOI"], "1")
    assert second.claim.year == 2016


def test_a_list_that_was_unlinked_is_not_doubled():
    (lead,) = leads(paragraph(cited()) + paragraph("References") + paragraph(PRINTED))
    assert lead.claim.doi == RECORD["DOI"]


@pytest.mark.parametrize(
    ("right", "wrong"), [("2015", "2021"), ("Nature", "Science"), ("521", "21"), ("Bengio", "Writer")]
)
def test_an_entry_that_was_edited_is_read_as_printed(right, wrong):
    found = leads(paragraph(cited()) + bibliography(PRINTED.replace(right, wrong)))
    assert wrong in json.dumps(found[0].claim.to_json())


@pytest.mark.parametrize(
    "content",
    [
        field(f"ADDIN CSL_CITATION {citation()}", "(1)"),
        f'<w:sdt><w:sdtPr><w:tag w:val="MENDELEY_CITATION_v3_{base64.b64encode(citation().encode()).decode()}"/>'
        f"</w:sdtPr><w:sdtContent>{run('(1)')}</w:sdtContent></w:sdt>",
    ],
)
def test_mendeleys_records_are_read_without_a_list(content):
    (lead,) = leads(paragraph(content))
    assert (lead.claim.doi, lead.claim.authors) == (RECORD["DOI"], ("Yann LeCun", "Yoshua Bengio"))


@pytest.mark.parametrize(("shown", "years"), [(PRINTED, [2015]), (PRINTED.replace("2015", "2012"), [2012, 2015])])
def test_a_citation_in_a_footnote_is_one_lead_unless_it_was_edited(shown, years):
    notes = f'<w:footnote w:id="2">{paragraph(cited(shown, PRINTED))}</w:footnote>'
    found = leads(paragraph(run("So.") + '<w:r><w:footnoteReference w:id="2"/></w:r>'), footnotes=notes)
    assert [lead.claim.year for lead in found] == years


def test_what_cannot_be_read_is_named():
    file = parse_bytes(docx(paragraph(field("ADDIN CSL_CITATION {", "(1)")) + "<w:altChunk/>"), "a.docx")
    assert "no record that can be read" in " ".join(file.warnings)
    assert "embedded document" in file.leads[0].claim.unreadable


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"\xd0\xcf\x11\xe0" + "WordDocument".encode("utf-16-le"), "Word 2003"),
        (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "encrypted"),
        (zipped({"mimetype": "application/vnd.oasis.opendocument.text"}, zipfile.ZIP_STORED), "OpenDocument"),
        (zipped({"word/document.xml": '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'.encode("utf-16")}), "has a DTD"),
        (zipped({"word/document.xml": "<a>" * 200}), "nested deeper"),
        (zipped({"word/document.xml": "<a><b>"}), "is damaged"),
        (docx(paragraph("Text"))[:-30], "cut short"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_gets_one_line(data, words):
    with pytest.raises(LeadcheckError, match=f"^paper: .*{words}"):
        parse_bytes(data, "paper")


def test_an_archive_that_holds_a_word_file_is_not_one():
    assert binary_format_of(zipped({"letter.docx": docx("")}, zipfile.ZIP_STORED), ".zip") == ""


@pytest.mark.parametrize(("limit", "words"), [("body.MOST_CELLS", "5 cells"), ("package._MOST_TAGS", "5 tags")])
def test_limits_on_cells_and_tags(monkeypatch, limit, words):
    monkeypatch.setattr(f"leadcheck.reading.formats.word.{limit}", 5)
    with pytest.raises(LeadcheckError, match=f"a.docx: .* over the limit of {words}"):
        parse_bytes(docx("<w:tbl>" + f"<w:tr><w:tc>{paragraph('A')}</w:tc></w:tr>" * 6 + "</w:tbl>"), "a.docx")


@pytest.mark.parametrize("files", [{"password/documents.tex": "A"}, {"cut.docx": docx("")[:120]}])
def test_only_its_own_directory_makes_an_archive_a_word_file(files):
    assert not binary_format_of(zipped(files, zipfile.ZIP_STORED), ".zip")


def test_a_chapter_cites_its_entries():
    body = "".join(map(paragraph, ["It is deep (He and Zhang, 2016).", "References", PRINTED, RESNET]))
    passages = read_chapter(docx(body), "a.docx").passages
    assert [each.is_reference for each in passages] == [False, False, True, True]
    assert passages[0].citations[0].entries[0].name == "Deep residual learning for image recognition"
