"""`fix` mends a .bib in its own style: authors, a sibling's ID, a false DOI, and preprints since published."""

from dataclasses import replace

import pytest
from world import CLOCKWORK_TITLE, VLLM_AUTHORS, VLLM_TITLE, Paper, down

from leadcheck.model import Kind, Record
from leadcheck.operations.fix import correct
from leadcheck.operations.notations import LATEX
from leadcheck.reading import parse_bytes
from leadcheck.rules.corrections import as_published, corrected
from leadcheck.workspace.files import decode

TITLE = "Zeta at Work"
AUTHORS = ("Tri Dao", "Christopher Ré", "Gyeong-In Yu")
PAPER = Record(title=TITLE, kind=Kind.CONFERENCE, venue="ICML", year=2024, authors=("Tri Dao",), source="DBLP")
ARTICLE = replace(PAPER, kind=Kind.JOURNAL, venue="Zeta & Theta", doi="10.1000/zeta")


def mended(text, change, record=None):
    """The text after a function has corrected the claim of its first lead."""
    file = parse_bytes(text.encode(), "a.bib")
    lead = file.leads[0]
    return correct(file, decode(text.encode(), "a.bib"), {lead: change(lead.claim)}, {lead: record}).text


def with_authors(written, record):
    text = f"@article{{k, % mine\n  author = {{@@}},\n  title = {{{TITLE}}}}}\n"
    after = mended(text.replace("@@", written), lambda claim: corrected(claim, "wrong-authors", record), record)
    before, rest = text.split("@@")
    return after.removeprefix(before).removesuffix(rest)


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("Tri Dao and Ann Writer", r"Tri Dao and Christopher R{\'e} and Gyeong-In Yu"),
        ("{Dao}, Tri", r"{Dao}, Tri and R{\'e}, Christopher and Yu, Gyeong-In"),
        ("Dao, T. AND Writer, A.", r"Dao, T. AND R{\'e}, C. AND Yu, G.-I."),
        ("T Dao", r"T Dao and C R{\'e} and G-I Yu"),
        ("Chris Ré and\n    Tri Dao", "Tri Dao and\n    Chris Ré and\n    Gyeong-In Yu"),
        (r"R\'{e}, C. and Dao, T. and others", r"Dao, T. and R\'{e}, C. and others"),
        ("Ann Writer et al.", "Tri Dao et al."),
        ("Tri Dao, Ann Writer, Bob Writer", r"Tri Dao and Christopher R{\'e} and Gyeong-In Yu"),
    ],
)
def test_authors_are_written_in_the_style_of_the_entry(wrong, right):
    assert with_authors(wrong, Record(authors=AUTHORS)) == right


def test_bibtex_parts_each_new_name_where_its_source_does():
    names = ("Tri Dao", "Gabriel García Márquez", "Guy L. Steele Jr.", "Laurens van der Maaten", "Gemma Team")
    record = Record(authors=names, family_names=("Dao", "García Márquez", "Jr.", "van der Maaten", "Gemma Team"))
    assert with_authors("Tri Dao", record).split(" and ")[1:] == [
        r"Gabriel {Garc{\'\i}a M{\'a}rquez}",
        "Steele, Jr., Guy L.",
        "Laurens van der Maaten",
        "{Gemma Team}",
    ]


def test_a_very_long_list_is_cut_short():
    record = Record(authors=("Tri Dao", *(f"A. Writer{'x' * number}" for number in range(60))))
    assert with_authors("Tri Dao", record) == "Tri Dao and others"


def test_a_very_long_list_that_differs_is_taken_for_that_of_another_version():
    written = " and ".join(f"A. Writer{'x' * number}" for number in range(60))
    assert with_authors(written, Record(authors=AUTHORS)) == written


def test_authors_that_a_string_spells_are_not_edited():
    text = f'@string{{us = "Tri Dao"}}\n@article{{k, author = us, title = {{{TITLE}}}}}\n'
    assert mended(text, lambda claim: replace(claim, authors=AUTHORS)) == text


UPGRADES = {
    "scholar": (
        PAPER,
        "@article{k,\n  title={@@},\n  journal={arXiv preprint arXiv:2309.06180},\n  year={2023}\n}",
        "@inproceedings{k,\n  title={@@},\n  booktitle={ICML},\n  year={2024},\n  eprint={2309.06180},\n"
        "  archiveprefix={arXiv}\n}",
    ),
    "dblp": (
        PAPER,
        "@Article{k,\n title     = {@@},\n journal   = {CoRR},\n volume    = {abs/2309.06180},\n"
        " eprint    = {2309.06180},\n year      = {2023},\n}",
        "@InProceedings{k,\n title     = {@@},\n booktitle = {ICML},\n eprint    = {2309.06180},\n"
        " year      = {2024},\n}",
    ),
    "biblatex": (
        ARTICLE,
        "@online{k,\n\ttitle = {@@},\n\tdoi = {10.48550/arXiv.2309.06180},\n\tpubstate = {prepublished},\n"
        "\tdate = {2023-09-12} % seen, twice\n}",
        "@article{k,\n\ttitle = {@@},\n\tdoi = {10.1000/zeta},\n\tdate = {2024}, % seen, twice\n"
        "\tjournaltitle = {Zeta \\& Theta},\n\teprint = {2309.06180},\n\teprinttype = {arxiv}\n}",
    ),
    "one-line": (
        ARTICLE,
        '@MISC(k, TITLE = "@@", YEAR = 2023, MONTH = sep, NOTE = "Read, in part", EPRINT = "2309.06180")',
        '@ARTICLE(k, TITLE = "@@", YEAR = 2024, NOTE = "Read, in part", EPRINT = "2309.06180", '
        'JOURNAL = "Zeta \\& Theta", DOI = "10.1000/zeta")',
    ),
    "last-field-goes": (
        PAPER,
        "@misc{k,\n title = {@@},\n year = 2023,\n eprint = {2309.06180},\n publisher = {arXiv}\n}",
        "@inproceedings{k,\n title = {@@},\n year = 2024,\n eprint = {2309.06180},\n booktitle = {ICML},\n}",
    ),
    "retitled-with-another-author": (
        replace(PAPER, title="Zeta at Scale", authors=AUTHORS[:2]),
        "@misc{k, title = {@@}, author = {Dao, Tri}, eprint = {2309.06180}}",
        r"@inproceedings{k, title = {Zeta at Scale}, author = {Dao, Tri and R{\'e}, Christopher}, "
        "eprint = {2309.06180}, booktitle = {ICML}, year = {2024}}",
    ),
}


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(("record", "before", "after"), UPGRADES.values(), ids=UPGRADES)
def test_a_preprint_becomes_its_publication_in_its_own_layout(record, before, after, line_end):
    def saved(entry):
        return f"% mine\n{entry}\n@book{{other, title = {{Theta}}}}\n".replace("@@", TITLE).replace("\n", line_end)

    assert mended(saved(before), lambda claim: as_published(claim, record), record) == saved(after)


def test_the_type_follows_a_corrected_venue():
    text = f"@article{{k, title = {{{TITLE}}}, journal = {{JMLR}}}}"
    after = mended(text, lambda claim: replace(claim, venue="ICML"))
    assert after == f"@inproceedings{{k, title = {{{TITLE}}}, booktitle = {{ICML}}}}"


def test_an_arxiv_id_stands_in_for_a_false_doi():
    text = f"@misc{{k, doi = {{10.1000/false}}, title = {{{TITLE}}}}}"
    after = mended(text, lambda claim: replace(claim, doi="", arxiv="2309.06180"))
    assert after == f"@misc{{k, title = {{{TITLE}}}, eprint = {{2309.06180}}, archiveprefix = {{arXiv}}}}"


@pytest.mark.parametrize(
    ("words", "spelled"),
    [
        (r"$\alpha^2$ and $\mathcal{O}$", r"$\alpha^2$ and $\mathcal{O}$"),
        (r"R\&D für", r"R\&D f{\"u}r"),
        (r"$\input{a}$", r"\${\textbackslash}input{\textbraceleft}a{\textbraceright}\$"),
    ],
)
def test_the_words_of_a_source_only_print(words, spelled):
    assert LATEX.write(words) == spelled


def test_one_run_mends_a_bibliography_so_that_it_verifies(project, world):
    world.papers["2405.04434"] = Paper("DeepSeek-V2 Technical Report", authors=["DeepSeek-AI"])
    text = (
        "%% Every comment stays.\n"
        f"@inproceedings{{a, title = {{{CLOCKWORK_TITLE}}}, author = {{%s}}, %sbooktitle = {{OSDI}}, year = 2020}}\n"
        "@misc{b, title = {DeepSeek-V3 Technical Report}, eprint = {%s}}\n"
        "@misc{c, title = {EAGLE-2: Faster Inference of Language Models with Dynamic Draft Trees},\n"
        "  author = {Li, Yuhui and others}, url = {https://arxiv.org/abs/%s}}\n"
        f"@%s{{d, title = {{{VLLM_TITLE}}}, author = {{{' and '.join(VLLM_AUTHORS)}}}, eprint = {{2309.06180}}%s}}\n"
    )
    wrong = ("Gujarati, A. and Writer, A.", "doi = {10.1000/false}, ", "2405.04434", "2401.15077", "misc", "")
    venue = ", booktitle = {SOSP}, year = {2023}, doi = {10.1145/3600006.3613165}"
    right = ("Gujarati, A. and Karimi, R.", "", "2412.19437", "2406.16858", "inproceedings", venue)
    project.write("leads/a.bib", text % wrong)
    project.verify()
    assert "SOSP" not in project.run("fix").out
    assert "Next: leadcheck fix --published --write" in project.run("fix", "--published").err
    project.run("fix", "--published", "--write")
    assert project.read("leads/a.bib") == text % right
    assert {lead["verdict"] for lead in project.verify()} == {"verified"}


@pytest.mark.parametrize(
    ("fields", "verdict"),
    [
        ("author = {A. Writer and B. Writer}, booktitle = {ICML}, year = 2022", "rejected"),
        ("author = {Arpan Gujarati and Reza Karimi}, journal = {JMLR}, volume = 22, year = 2021", "review"),
    ],
    ids=["namesake", "journal-version"],
)
def test_an_entry_is_not_turned_into_another_publication(project, fields, verdict):
    project.write("leads/a.bib", f"@article{{a, title = {{{CLOCKWORK_TITLE}}}, {fields}}}")
    (lead,) = project.verify()
    assert (lead["verdict"], lead["correction"]) == (verdict, None)


def test_an_outage_is_not_taken_for_nothing_to_upgrade(project, world):
    world.faults |= {"dblp": down, "crossref": down}
    project.write("leads/a.bib", f"@misc{{a, title = {{{VLLM_TITLE}}}, eprint = {{2309.06180}}}}")
    project.verify()
    assert "no source answered whether 1 preprint had been published" in project.run("fix", "--published").err
