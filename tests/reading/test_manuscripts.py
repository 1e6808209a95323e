import io
import zipfile

import pytest

from leadcheck.reading.known_files import read_files_at, read_known_files
from leadcheck.reading.lead_files import Input, files_of, find_files, read_inputs, read_lead_files
from leadcheck.settings import load_settings
from tests.reading.formats.test_word import docx, paragraph, zipped

KIVI = "@misc{kivi, title={KIVI}, eprint={2402.02750}, archiveprefix={arXiv}}\n"
EAGLE = "@misc{eagle, title={EAGLE}, eprint={2401.15077}, archiveprefix={arXiv}}\n"
BBL = r"\begin{thebibliography}{1}\bibitem{kivi} \name. arXiv:2402.02750.\end{thebibliography}"


def document(body, bibliography="refs"):
    return f"\\documentclass{{a}}\\def\\name{{KIVI}}\n\\begin{{document}}\n{body}\n\\bibliography{{{bibliography}}}\n"


def leads_of(files):
    return [(file.label, (*lead.cite_keys, lead.claim.name)[0]) for file in files for lead in file.leads]


def read(project, *names):
    return read_lead_files(load_settings(project.root), [project.root / name for name in names])


@pytest.fixture
def paper(project):
    project.write("p/main.tex", document(r"\input{sec/a}"))
    project.write("p/sec/a.tex", r"\cite{KIVI}")
    project.write("p/refs.bib", KIVI + EAGLE)
    return project


def test_a_bibliography_is_held_to_the_cited_entries(paper):
    files = read(paper, "p/main.tex")
    assert leads_of(files) == [("p/refs.bib", "kivi")]
    assert files[-1].tally.passed_over == (("uncited reference", 1),)
    assert not any(file.warnings for file in files)


@pytest.mark.parametrize("way", ["named", "paths", "nocite"])
def test_a_bibliography_is_read_whole(paper, way):
    paper.write("leadcheck.toml", 'paths = ["p"]' * (way == "paths"))
    paper.write("p/sec/a.tex", r"\nocite{*}" * (way == "nocite"))
    assert len(leads_of(read(paper, "p/main.tex", *["p/refs.bib"] * (way == "named")))) == 2


def test_bibliographies_share_strings_and_parents(paper):
    paper.write("p/main.tex", document(r"\cite{orca}", "strings,refs,venues"))
    paper.write("p/strings.bib", '@string{osdi = "OSDI"}')
    paper.write("p/refs.bib", "@inproceedings{orca, title={Orca}, crossref={v}}")
    paper.write("p/venues.bib", "@proceedings{v, booktitle=osdi, year=2022}")
    (lead,) = [lead for file in read(paper, "p/main.tex") for lead in file.leads]
    assert (lead.claim.venue, lead.claim.year) == ("OSDI", 2022)


def test_a_cite_with_no_entry_fails_the_gate(paper):
    paper.write("p/sec/a.tex", "\\cite{kivi,\nghost}")
    paper.verify(paper.root / "p/main.tex")
    (finding,) = [each for each in paper.findings(paper.root / "p/main.tex") if "ghost" in each["message"]]
    assert (finding["file"], finding["line"], finding["level"]) == ("p/sec/a.tex", 2, "error")


def test_a_built_folder_gives_each_reference_once(paper):
    others = ["main.bbl", "main.pdf", "main.log", "main.aux", "a.sty", "old.bib", "old.tex", "figs/a.pdf", "plot.py"]
    for name in others:
        paper.write(f"p/{name}", BBL)
    assert leads_of(read(paper, "p")) == [("p/refs.bib", "kivi")]
    passed_over = find_files(load_settings(paper.root), [paper.root / "p"]).passed_over
    assert set(passed_over) == {f"p/{name}" for name in others}


def test_the_bbl_stands_in_for_a_missing_bibliography(paper):
    (paper.root / "p/refs.bib").unlink()
    assert leads_of(read(paper, "p/main.tex")) == [("p/main.tex", r"\bibliography{refs.bib}")]
    paper.write("p/main.bbl", BBL)
    files = read(paper, "p/main.tex")
    assert leads_of(files) == [("p/main.bbl", "kivi")]
    assert files[-1].leads[0].claim.label == "KIVI"


def test_a_bibliography_that_the_document_writes(paper):
    written = f"\\begin{{filecontents}}{{\\jobname.bib}}\n{KIVI}\\end{{filecontents}}\n"
    paper.write("p/main.tex", written + document(r"\cite{kivi}", r"\jobname"))
    assert leads_of(read(paper, "p/main.tex")) == [("p/main.tex", "kivi")]


@pytest.mark.parametrize("name", ["../other", "link", "ROOT/other"])
def test_nothing_outside_the_folder_is_read(paper, name):
    (paper.root / "p/link.bib").symlink_to(paper.write("other.bib", KIVI))
    paper.write("p/main.tex", document(r"\cite{kivi}", name.replace("ROOT", str(paper.root))))
    for given in ("p/main.tex", "p"):
        (lead,) = [lead for file in read(paper, given) for lead in file.leads]
        assert "outside the document's folder" in lead.claim.unreadable


def test_a_chapter_by_itself_asks_for_its_bibliography(paper):
    assert "main file" in read(paper, "p/sec/a.tex")[0].leads[0].claim.unreadable
    assert [key for _, key in leads_of(read(paper, "p/sec/a.tex", "p/refs.bib"))] == ["kivi", "eagle"]


def test_a_piped_document_names_what_it_lacks():
    files = files_of(Input("<stdin>", document(r"\cite{kivi}").encode()))
    assert leads_of(files) == [("<stdin>", r"\bibliography{refs.bib}")]


@pytest.mark.parametrize(("other", "labels"), [("notes.png", ["a.zip/a.docx"]), ("main.tex", ["a.zip/main.tex"])])
def test_an_archive_gives_its_documents_unless_it_holds_latex(project, other, labels):
    project.write("a.zip", zipped({"a.docx": docx(paragraph("KIVI, arXiv:2402.02750")), other: document(BBL)}))
    assert [file.label for file in read(project, "a.zip")] == labels


def test_an_archive_is_read_as_its_folder_is(paper):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path in (paper.root / "p").rglob("*.*"):
            archive.write(path, path.relative_to(paper.root))
    paper.write("src.zip", packed.getvalue())
    files = read(paper, "src.zip")
    assert leads_of(files) == [("src.zip/p/refs.bib", "kivi")]
    assert all(file.is_converted for file in files)
    known = {"src.zip/p/refs.bib": [files[-1].leads[0].key]}
    assert leads_of(read_known_files(load_settings(paper.root), known)) == leads_of(files)


@pytest.mark.parametrize("verified", ["p/main.tex", "p/refs.bib"])
def test_a_known_bibliography_is_read_as_it_was_verified(paper, verified):
    files, settings = read(paper, verified), load_settings(paper.root)
    known = {"p/refs.bib": [lead.key for lead in files[-1].leads]}
    assert leads_of(read_known_files(settings, known)) == leads_of(files)
    names = ["p/main.tex", "p/refs.bib", "p/sec/a.tex"]
    assert leads_of(read_files_at(settings, names, lambda name: paper.read(name).encode(), known)) == leads_of(files)


def test_a_new_citation_changes_the_fingerprint_of_the_bibliography(paper):
    def fingerprint():
        return [*read_inputs(load_settings(paper.root), [paper.root / "p/main.tex"])][-1].fingerprint

    before = fingerprint()
    paper.write("p/sec/a.tex", r"More words \cite{kivi}")
    assert fingerprint() == before
    paper.write("p/sec/a.tex", r"\cite{kivi,eagle}")
    assert fingerprint() != before


def test_a_decision_outlasts_its_citation(paper):
    main = paper.root / "p/main.tex"
    paper.write("p/sec/a.tex", r"\cite{kivi,eagle}")
    paper.verify(main)
    assert paper.run("reject", "eagle", "--why", "superseded").status == 0
    paper.write("p/sec/a.tex", r"\cite{kivi}")
    assert len(paper.verify(main)) == 1
    paper.write("p/sec/a.tex", r"\cite{kivi,eagle}")
    assert (paper.verify(main)[1]["verdict"], paper.verify(main)[1]["basis"]) == ("rejected", "human")


def test_a_link_out_of_a_given_folder_is_not_read_by_itself(project):
    project.write("other.tex", r"KIVI, arXiv:2402.02750")
    project.write("p/main.tex", r"\documentclass{a}\begin{document}\input{a}")
    (project.root / "p/a.tex").symlink_to("../other.tex")
    assert leads_of(read(project, "p")) == [("p/main.tex", r"\input{a}")]
