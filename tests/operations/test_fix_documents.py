"""`fix` in the files of a document: edited in their own notation where that is safe, and else listed."""

import io
import zipfile
from dataclasses import replace

import pytest
from world import CLOCKWORK_TITLE

from leadcheck.operations.fix import correct
from leadcheck.reading import parse_bytes
from leadcheck.workspace.files import decode

YAML = "- id: a\n  type: article\n  URL: https://arxiv.org/abs/2309.06180\n  title: %s\n"
RIS = "TY  - JOUR\nTI  - %s\nUR  - https://arxiv.org/abs/2309.06180\nER  - \n"
HTML = '<ul><li>“<i class="a b">%s</i>”, arXiv:2309.06180</li></ul>'
TEX = "\\begin{thebibliography}{9}\n\\bibitem{a} T.~Dao, ``%s,'' arXiv:2309.06180, 2023.\n\\end{thebibliography}\n"
TITLES = {
    "yaml-bare": ("a.yaml", YAML, "Zeta for Bad Work", "Theta: Good Work", '"Theta: Good Work"'),
    "yaml-single": ("a.yaml", YAML, "'Zeta for Bad Work'", "Zeta for Theta's Work", "'Zeta for Theta''s Work'"),
    "yaml-double": ("a.yaml", YAML, '"Zeta for Bad Work"', 'Zeta for "Good" Work', r'"Zeta for \"Good\" Work"'),
    "yaml-block": ("a.yaml", YAML, ">-\n    Zeta: Bad\n    Work", "Zeta: Good Work", ">-\n    Zeta: Good\n    Work"),
    "ris": ("a.ris", RIS, "Zeta for Bad Work", "Zeta for A|B Work", "Zeta for A|B Work"),
    "html": ("a.html", HTML, "Zeta for <b>Bad</b> Work", "Zeta for R&D Work", "Zeta for <b>R&amp;D</b> Work"),
    "tex": ("a.tex", TEX, "{Zeta} for Bad Work", "Zeta for R&D Work", r"{Zeta} for R\&D Work"),
}
PROJECT = {
    "main.tex": "\\documentclass{article}\\begin{document}\\cite{a}\\bibliography{strings,refs}\\end{document}\n",
    "strings.bib": '@string{osdi = "USENIX OSDI"}\n',
    "refs.bib": f"@inproceedings{{a, title = {{{CLOCKWORK_TITLE}}}, booktitle = osdi, year = 2018}}\n"
    f"@inproceedings{{uncited, title = {{{CLOCKWORK_TITLE}}}, booktitle = osdi, year = 2016}}\n",
}


@pytest.mark.parametrize(("label", "frame", "before", "title", "after"), TITLES.values(), ids=TITLES)
def test_a_title_is_written_in_the_notation_of_the_file(label, frame, before, title, after):
    data = (frame % before).encode()
    file = parse_bytes(data, label)
    (lead,) = file.leads
    right = replace(lead.claim, title=title, name=title if lead.claim.name else "")
    assert correct(file, decode(data, label), {lead: right}).text == frame % after


def test_only_a_cited_entry_is_mended_though_it_uses_the_strings_of_another_file(project):
    for name, text in PROJECT.items():
        project.write(name, text)
    project.verify("main.tex")
    project.run("fix", "main.tex", "--write")
    assert project.read("refs.bib") == PROJECT["refs.bib"].replace("2018", "2020")


def test_the_corrections_to_an_archive_are_listed(project):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, text in PROJECT.items():
            archive.writestr(name, text)
    path = project.write("src.zip", packed.getvalue())
    project.verify("src.zip")
    done = project.run("fix", "src.zip", "--write")
    assert done.out.startswith("src.zip/refs.bib:1: ")
    assert done.out.endswith(": change the year from “2018” to “2020”\n")
    assert (done.err, path.read_bytes()) == ("1 correction to make by hand.\n", packed.getvalue())


def test_a_correction_is_not_made_in_part():
    data = (RIS % "Zeta at Work\nAU  - Dao, Tom\nPY  - 2021").encode()
    file = parse_bytes(data, "a.ris")
    (lead,) = file.leads
    patch = correct(file, decode(data, "a.ris"), {lead: replace(lead.claim, authors=("Tri Dao",), year=2023)})
    assert (patch.text, patch.fixed, len(patch.skipped)) == (data.decode(), [], 1)
