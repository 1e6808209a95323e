"""The citations of a chapter in reST or AsciiDoc are checked, or else warned about."""

import pytest
from world import VLLM_TITLE

URL = "https://arxiv.org/abs/2309.06180"
ENTRY = f"W. Kwon, Z. Li, S. Zhuang, and Y. Sheng, “{VLLM_TITLE},” arXiv:2309.06180, 2023."


def check(project, name, text, *arguments):
    project.write(name, text)
    return project.run("check", "--doc", name, "--format", "json", *arguments)


def faults(done):
    found = (each for each in done.json["findings"] if each["rule"] != "figure-without-bounds")
    return [(each["line"], each["level"], each["rule"]) for each in found if each["level"] in ("error", "warning")]


@pytest.mark.parametrize(
    ("name", "citation", "end"),
    [
        ("a.rst", "[1]_", f".. [1] {ENTRY}"),
        ("a.rst", "[Kwon23]_", f"References\n----------\n\n.. [Kwon23] {ENTRY}"),
        ("a.rst", "[Kwon.23]_", f".. [Kwon.23] {ENTRY}"),
        ("a.rst", "[#paging]_", f".. [#paging] {URL}"),
        ("a.rst", f"in `one study <{URL}>`_", ""),
        ("a.rst", ":cite:p:`kwon`", ""),
        ("a.adoc", "<<paging>>", f"== References\n\n* [[[paging]]] {ENTRY}"),
        ("a.adoc", "<<paging,Kwon 2023>>", f"[bibliography]\n== Further\n\n- [[[paging,1]]] {ENTRY}"),
        ("a.adoc", "cite:[kwon(3)]", ""),
    ],
)
def test_a_figure_is_held_to_the_work_that_is_cited(project, name, citation, end):
    project.write("refs.bib", f"@misc{{kwon, title = {{{VLLM_TITLE}}}, eprint = {{2309.06180}}}}")
    text = f"Sharing saves 55% of the memory {citation}.\n\nSharing saves 77% of the memory {citation}.\n\n{end}\n"
    assert faults(check(project, name, text, "refs.bib")) == [(3, "error", "figure-not-in-source")]


def test_a_label_that_the_file_lacks_is_a_warning_and_an_index_is_nothing(project):
    done = check(project, "a.rst", "Paging helps [Doe20]_.\n\nThe name a[1]_ is odd.\n")
    assert faults(done) == [(1, "warning", "source-not-verified")]


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("a.rst", "[#]_"),
        ("a.rst", ".. include:: part.rst"),
        ("a.rst", ".. _Zeta: https://example.org/zeta"),
        ("a.adoc", "include::part.adoc[]"),
    ],
)
def test_what_is_not_followed_is_told(project, name, written):
    done = check(project, name, f"Some words.\n\n{written}\n")
    assert f"{name}:3: “{written}” is not followed" in " ".join(done.err.split())


def test_a_correction_keeps_the_markup(project):
    right = f"Paging helps [Kwon23]_.\n\n.. [Kwon23] {ENTRY}\n"
    assert check(project, "a.rst", right.replace("2023.", "2019."), "--fix").status == 0
    assert project.read("a.rst") == right
