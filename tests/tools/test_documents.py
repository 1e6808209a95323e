"""A bibliography gets the same verdicts in every document that TeX and pandoc make from it."""

import shutil
import subprocess

import pytest
from rapidfuzz import fuzz, process, utils

BIBLIOGRAPHY = r"""
@inproceedings{paged, author = {Woosuk Kwon and Zhuohan Li and Siyuan Zhuang and Ying Sheng},
  title = {Efficient Memory Management for Large Language Model Serving with {PagedAttention}},
  booktitle = {Proceedings of the 29th Symposium on Operating Systems Principles}, year = 2023}
@inproceedings{orca, author = {Gyeong-In Yu and Joo Seong Jeong},
  title = {Orca: A Distributed Serving System for Transformer-Based Generative Models},
  booktitle = {OSDI}, year = 2022}
@article{eagle2, author = {Yuhui Li and Fangyun Wei and Chao Zhang and Hongyang Zhang},
  title = {{EAGLE-2}: Faster Inference of Language Models with Dynamic Draft Trees},
  journal = {arXiv preprint arXiv:2406.16858}, year = 2024}
@article{wrongid, author = {Bingyang Wu and Yinmin Zhong},
  title = {Fast Distributed Inference Serving for Large Language Models},
  journal = {arXiv preprint arXiv:2402.02750}, year = 2023}
@inproceedings{wrongyear, author = {Arpan Gujarati and Reza Karimi},
  title = {Serving {DNNs} like Clockwork: Performance Predictability from the Bottom Up},
  booktitle = {OSDI}, year = 2016}
@article{wrongauthors, author = {Jiaao He and Jidong Zhai},
  title = {Mixture-of-Experts with Expert Choice Routing},
  journal = {arXiv preprint arXiv:2202.09368}, year = 2022}
@inproceedings{invented, author = {Tri Dao and Zirui Liu},
  title = {Tidal Caches for Serving Language Models across Continents}, booktitle = {OSDI}, year = 2022}
"""
VERDICTS = dict.fromkeys(("paged", "orca", "eagle2"), "verified")
VERDICTS |= dict.fromkeys(("wrongid", "wrongyear", "wrongauthors", "invented"), "rejected")
FILLER = "Serving a model takes memory, and most of that memory holds the cache of keys and values. " * 12


def run(project, *command):
    done = subprocess.run(command, cwd=project.root, capture_output=True, text=True, errors="replace", check=False)
    assert not done.returncode, done.stdout + done.stderr


def leads_of(project, name):
    return project.run("check", name, "--format", "json").json["leads"]


@pytest.fixture
def verdicts_of(project):
    """A function that checks a document, and gives its verdicts by the keys of the BibTeX that it was made from."""
    project.write("refs.bib", BIBLIOGRAPHY)
    originals = leads_of(project, "refs.bib")
    assert {lead["cite_key"]: lead["verdict"] for lead in originals} == VERDICTS
    titles = {lead["cite_key"]: lead["claimed"]["title"] for lead in originals}

    def key_of(lead):
        title = lead["claimed"]["title"] or ""
        best = process.extractOne(title, titles, scorer=fuzz.ratio, processor=utils.default_process, score_cutoff=95)
        return best[2] if best else lead["name"]

    return lambda name: sorted((key_of(lead), lead["verdict"]) for lead in leads_of(project, name))


def typeset(project, style, options):
    body = "".join(f"{FILLER}\\cite{{{key}}}\n\n" for key in VERDICTS)
    project.write("body.tex", f"\\section{{Introduction}}\n{body}")
    project.write(
        "main.tex",
        f"\\documentclass[{options}]{{article}}\n\\pagestyle{{headings}}\n\\begin{{document}}\n\\input{{body}}\n"
        f"\\bibliographystyle{{{style}}}\n\\bibliography{{refs}}\n"
        f"\\appendix\n\\section{{Proofs}}\n{FILLER}\n\\end{{document}}\n",
    )
    latex = ("pdflatex", "-interaction=nonstopmode", "-no-shell-escape", "main")
    for command in (latex, ("bibtex", "main"), latex, latex):
        run(project, *command)


@pytest.mark.parametrize(
    ("style", "options"),
    [("plain", "12pt"), ("ieeetr", "twocolumn"), ("alpha", "a5paper"), ("apalike", "twocolumn"), ("acm", "11pt")],
)
def test_what_tex_makes(project, verdicts_of, style, options):
    typeset(project, style, options)
    for name in ("main.pdf", "main.bbl", "main.tex"):
        assert verdicts_of(name) == sorted(VERDICTS.items()), name


@pytest.mark.parametrize("kind", ["zip", "gztar"])
def test_a_source_archive_with_only_its_bbl(project, verdicts_of, tmp_path, kind):
    typeset(project, "plain", "10pt")
    (tmp_path / "source").mkdir()
    for name in ("main.tex", "body.tex", "main.bbl"):
        shutil.copy(project.root / name, tmp_path / "source")
    archive = shutil.make_archive(str(project.root / "source"), kind, tmp_path / "source")
    assert verdicts_of(archive) == sorted(VERDICTS.items())


@pytest.mark.parametrize("name", ["paper.docx", "paper.html", "paper.tex"])
def test_what_pandoc_makes(project, verdicts_of, name):
    body = "".join(f"{FILLER}[@{key}]\n\n" for key in VERDICTS)
    project.write("source.md", f"---\ntitle: Serving\n---\n# Introduction\n\n{body}# References\n")
    run(project, "pandoc", "--standalone", "--citeproc", "--bibliography", "refs.bib", "source.md", "-o", name)
    assert verdicts_of(name) == sorted(VERDICTS.items())


def test_the_yaml_that_pandoc_makes(project, verdicts_of):
    run(project, "pandoc", "--standalone", "refs.bib", "--to", "markdown", "-o", "refs.yaml")
    assert verdicts_of("refs.yaml") == sorted(VERDICTS.items())
