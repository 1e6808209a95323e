"""`fix` edits a claim's own span, in the file's own notation, and nothing else."""

import codecs
import unicodedata
from dataclasses import replace

import pytest
from world import VLLM_TITLE

from leadcheck.operations.fix import correct
from leadcheck.reading import parse_bytes
from leadcheck.workspace.files import decode


def patch_of(label, text, **changes):
    """The patch that makes these changes to the first lead of a text."""
    file = parse_bytes(text.encode(), label)
    lead = file.leads[0]
    if "title" in changes and lead.claim.name == lead.claim.title:
        changes["name"] = changes["title"]
    return correct(file, decode(text.encode(), label), {lead: replace(lead.claim, **changes)})


def after_fix(project, name, data):
    path = project.write(f"leads/{name}", data)
    project.verify()
    project.run("fix", "--write")
    return path.read_bytes()


def entry(fields):
    return f"@inproceedings{{key2021,\n  eprint = {{2309.06180}},\n  {fields}\n}}\n"


# In each text, "@@" stands where the wrong value is, and then the right one.
WHOLE_RUNS = {
    "note-cell": (
        "a.md",
        "| Name | Venue | arXiv | Notes |\n|-|-|-|-|\n| vLLM | @@ | 2309.06180 | beats Other (OSDI 2022) |\n",
        "OSDI 2022",
        "SOSP 2023",
    ),
    "note-key": (
        "a.json",
        '[{"name": "vLLM", "year": @@, "arxiv": "2309.06180", "notes": "not the 2021 one"}]',
        "2021",
        "2023",
    ),
    "pages": ("a.bib", entry(f"title = {{{VLLM_TITLE}}}, pages={{2021--2030}}, year = {{@@}}"), "2021", "2023"),
    "year-in-venue": (
        "a.bib",
        entry(f"title = {{{VLLM_TITLE}}}, booktitle = {{Proceedings of the @@ SOSP}}, year = @@"),
        "2021",
        "2023",
    ),
    "venue-around-year": ("a.md", "- vLLM — 2309.06180, @@\n", "OSDI 2022", "SOSP 2023"),
    "short-year": ("a.md", "- vLLM — 2309.06180, SOSP '@@\n", "21", "23"),
    "joined-short-year": ("a.md", "- vLLM — 2309.06180, @@\n", "OSDI'22", "SOSP'23"),
    "year-first": ("a.md", "- vLLM — 2309.06180, @@\n", "2022 OSDI", "2023 SOSP"),
    "link-text-and-target": ("a.md", "- vLLM — [@@](https://arxiv.org/abs/@@)\n", "2305.05920", "2309.06180"),
    "link-definition": ("a.md", "- [vLLM][v]\n\n[v]: https://arxiv.org/abs/@@\n", "2305.05920", "2309.06180"),
    "escaped-slashes": (
        "a.json",
        r'[{"name": "vLLM", "url": "https:\/\/arxiv.org\/abs\/@@"}]',
        "2305.05920",
        "2309.06180",
    ),
    "latex-in-title": (
        "a.bib",
        entry(r"title = {Efficient {M}emory @@ for \emph{Large} Language Model Serving with {PagedAttention}}"),
        "Compression",
        "Management",
    ),
}


@pytest.mark.parametrize(("name", "text", "wrong", "right"), WHOLE_RUNS.values(), ids=WHOLE_RUNS)
def test_only_the_wrong_value_changes_and_the_result_verifies(project, name, text, wrong, right):
    assert after_fix(project, name, text.replace("@@", wrong)).decode() == text.replace("@@", right)
    assert {lead["verdict"] for lead in project.verify()} == {"verified"}


@pytest.mark.parametrize(
    ("mark", "encoding", "line_end", "form"),
    [
        (b"", "utf-8", "\r\n", "NFC"),
        (b"", "utf-8", "\r", "NFD"),
        (codecs.BOM_UTF8, "utf-8", "\n", "NFD"),
        (codecs.BOM_UTF16_LE, "utf-16-le", "\r\n", "NFD"),
        (codecs.BOM_UTF16_BE, "utf-16-be", "\n", "NFC"),
    ],
)
def test_a_file_keeps_its_encoding_line_ends_and_accents(project, mark, encoding, line_end, form):
    def saved(year):
        text = f"# Résumé 🙂\n\nNotes,Name,Year,arXiv\ndéjà vu 한글 🙂,vLLM,{year},2309.06180"
        return mark + unicodedata.normalize(form, text).replace("\n", line_end).encode(encoding)

    assert after_fix(project, "a.csv", saved(2021)) == saved(2023)


TITLES = {
    "bibtex-specials": ("a.bib", entry("title = {Zeta for @@ Work}"), "R&D at 5% of x_1", r"R\&D at 5\% of x\_1"),
    "bibtex-dollar": ("a.bib", entry("title = {Zeta for @@ Work}"), "$5", r"\$5"),
    "bibtex-quotes": ("a.bib", entry('title = "Zeta for @@ Work"'), '"Good"', '{"}Good{"}'),
    "bibtex-accent-stays": ("a.bib", entry(r"title = {Na{\"i}ve Caf\'e for @@ Work}"), "Good", "Good"),
    "bibtex-command-stays": ("a.bib", entry(r"title = {\textsc{Zeta} for \textbf{@@} Work}"), "Good", "Good"),
    "bibtex-tie-stays": ("a.bib", entry(r"title = {Zeta~Two for $\alpha$ and @@ Work}"), "Good", "Good"),
    "bibtex-braces-stay": ("a.bib", entry(r"title = {Zeta for {@@} Work}"), "GPU", "GPU"),
    "json-quotes": ("a.json", '[{"title": "Zeta for @@ Work", "arxiv": "2309.06180"}]', '"Good"', r"\"Good\""),
    "json-escape-stays": ("a.json", r'[{"title": "Caf\u00e9\nfor @@ Work", "arxiv": "2309.06180"}]', "Good", "Good"),
    "csv-quotes": ("a.csv", 'title,arxiv\n"Zeta for @@ Work",2309.06180\n', '"Good", Fast', '""Good"", Fast'),
    "table-bar": ("a.md", "| Title | arXiv |\n|-|-|\n| Zeta for @@ Work | 2309.06180 |\n", "A|B", r"A\|B"),
    "emphasis-stays": ("a.md", '- "Zeta for *@@* Work" — 2309.06180\n', "Good", "Good"),
}


@pytest.mark.parametrize(("label", "text", "words", "spelled"), TITLES.values(), ids=TITLES)
def test_new_words_are_written_in_the_notation_of_the_file(label, text, words, spelled):
    wrong = text.replace("@@", "Bad")
    title = parse_bytes(wrong.encode(), label).leads[0].claim.title.replace("Bad", words)
    assert patch_of(label, wrong, title=title).text == text.replace("@@", spelled)


def test_a_bare_cell_that_gains_a_delimiter_is_quoted():
    patch = patch_of("a.csv", "title,arxiv\nZeta for Bad Work,2309.06180\n", title="Zeta for Good, Fast Work")
    assert patch.text == 'title,arxiv\n"Zeta for Good, Fast Work",2309.06180\n'


@pytest.mark.parametrize("title", ["New Zeta for Bad Work", "for Bad Work", "Zeta for Bad", "Zeta for Bad Work Today"])
def test_words_are_added_and_dropped_at_either_end(title):
    text = entry("title = {Zeta for Bad Work}")
    assert patch_of("a.bib", text, title=title).text == entry(f"title = {{{title}}}")


def test_a_venue_and_the_year_inside_it_are_corrected_together():
    text = entry("title = {Zeta at Work}, booktitle = {Proceedings of the 2019 Conference on Zeta}, year = 2019")
    patch = patch_of("a.bib", text, venue="SOSP", year=2023)
    assert patch.text == entry("title = {Zeta at Work}, booktitle = {SOSP}, year = 2023")


def test_a_second_venue_stays():
    text = "| Name | Venue | Journal | arXiv |\n|-|-|-|-|\n| Zeta | ACM @@ | ACM TOCS | 2309.06180 |\n"
    assert patch_of("a.md", text.replace("@@", "SoCC"), venue="ACM SOSP").text == text.replace("@@", "SOSP")


@pytest.mark.parametrize(
    ("label", "text"),
    [
        ("a.md", "- Name: Zeta\n  **arXiv ID:** 2309.06180\n"),
        ("a.md", "| Name | arXiv |\n|-|-|\n| Zeta | 2309.06180 |\n"),
        ("a.bib", entry("title = {Zeta at Work}")),
    ],
)
def test_a_doi_is_not_written_under_the_label_of_an_arxiv_id(label, text):
    patch = patch_of(label, text, arxiv="", doi="10.1000/zeta")
    assert (patch.text, len(patch.skipped)) == (text, 1)


def test_a_doi_keeps_its_latex_escapes():
    text = "@article{key, title = {Zeta at Work}, doi = {10.1000/@@}}\n"
    patch = patch_of("a.bib", text.replace("@@", r"a\_1"), doi="10.1000/b_2")
    assert patch.text == text.replace("@@", r"b\_2")


@pytest.mark.parametrize(
    "text",
    [
        "@string{place = {OSDI}}\n" + entry("title = {Zeta at Work}, booktitle = place"),
        entry('title = {Zeta at Work}, booktitle = "OS" # "DI"'),
        entry("title = {Zeta at Work}, crossref = {all}") + "@proceedings{all, booktitle = {OSDI}}\n",
    ],
    ids=["string", "concatenation", "crossref"],
)
def test_a_value_that_is_spelled_elsewhere_is_listed_and_not_edited(text):
    patch = patch_of("a.bib", text, venue="SOSP")
    assert (patch.text, patch.fixed, len(patch.skipped)) == (text, [], 1)


@pytest.mark.parametrize("own", ["", ', "venue": "ICML"'], ids=["only-venue", "second-venue"])
def test_a_venue_that_another_work_shares_is_not_edited(own):
    works = f'{{"name": "Zeta", "arxiv": "2309.06180"}}, {{"name": "Theta", "arxiv": "2401.15077"{own}}}'
    text = f'{{"venue": "OSDI", "papers": [{works}]}}'
    patch = patch_of("a.json", text, venue="SOSP")
    assert (patch.text, patch.fixed, len(patch.skipped)) == (text, [], 1)


@pytest.mark.parametrize("doubt", [{"guessed": ("year",)}, {"leftovers": ("Theta",)}, {"wording": "Zeta 2021"}])
def test_a_lead_whose_reading_is_in_doubt_is_not_edited(doubt):
    data = b"- Zeta, 2021, arXiv:2309.06180\n"
    file = parse_bytes(data, "a.md")
    lead = replace(file.leads[0], claim=replace(file.leads[0].claim, **doubt))
    patch = correct(replace(file, leads=(lead,)), decode(data, "a.md"), {lead: replace(lead.claim, year=2023)})
    assert (patch.text, patch.fixed) == (data.decode(), [])


def test_a_name_that_is_guessed_from_prose_gets_no_correction(project):
    text = "For speed, vLLM is the usual choice [1].\n\n[1] https://arxiv.org/abs/2305.05920\n"
    assert after_fix(project, "a.md", text).decode() == text
