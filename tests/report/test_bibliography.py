"""The formats of `export`."""

import re
import shutil

import httpx
from pylatexenc.latex2text import LatexNodes2Text
from world import Paper, down

DOI = "10.5555/widgets.2021"
TITLE = "Solitary Widgets over a Hundred Years"


def test_export_prefers_the_published_version_under_a_stable_key(project):
    project.leads("vLLM — 2309.06180", "PagedAttention — 2309.06180", "DeepEP — official repo")
    project.verify()
    offline = project.run("export", "--format", "csl-json", "--offline")
    assert "1 preprint could not be looked up" in offline.err
    online = project.run("export", "--format", "csl-json").json
    assert (
        [each["id"] for each in online]
        == [each["id"] for each in offline.json]
        == ["deepseek-ai-deepep", "kwon2023efficientmemory"]
    )
    assert (online[1]["container-title"], online[1]["DOI"]) == ("SOSP", "10.1145/3600006.3613165")
    project.write("out.bib", project.run("export").out)
    assert {lead["verdict"] for lead in project.verify("out.bib")} == {"verified"}


def exported_authors(project, *options):
    """The one work's authors: as BibTeX has them, with its accents decoded, and as CSL-JSON has them."""
    (field,) = re.findall(r"(?m)^  author = \{(.*)\},$", project.run("export", *options).out)
    (item,) = project.run("export", "--format", "csl-json", *options).json
    return LatexNodes2Text().latex_to_text(field), item["author"]


def leave_only_the_committed_ledger(project, world):
    shutil.rmtree(project.root / ".leadcheck")
    world.faults[""] = down


def test_a_name_is_parted_as_its_source_parts_it(project, world):
    work = {
        "DOI": DOI,
        "type": "journal-article",
        "title": [TITLE],
        "author": [{"given": "Gabriel", "family": "García Márquez"}, {"given": "Ana María", "family": "Ruiz"}],
        "container-title": ["Journal of Widgets"],
        "issued": {"date-parts": [[2021]]},
    }
    world.pages[f"https://api.crossref.org/works/{DOI}"] = lambda _: httpx.Response(200, json={"message": work})
    assert project.judge(f"{TITLE} — doi:{DOI}")["verdict"] == "verified"
    parted = ("García Márquez, Gabriel and Ruiz, Ana María", work["author"])
    assert exported_authors(project) == parted
    leave_only_the_committed_ledger(project, world)
    assert exported_authors(project, "--offline") == parted
    project.write("out.bib", project.run("export").out)
    world.faults.clear()
    assert [lead["verdict"] for lead in project.verify("out.bib")] == ["verified"]


def test_a_name_that_its_source_gives_whole_is_parted_only_where_that_is_sure(project, world):
    world.papers["2101.00001"] = Paper(TITLE, authors=["Gabriel García Márquez", "Ana M. Ruiz", "Jan van Dam"])
    assert project.judge(f"{TITLE} — 2101.00001")["verdict"] == "verified"
    expected = (
        "Gabriel García Márquez and Ruiz, Ana M. and van Dam, Jan",
        [
            {"literal": "Gabriel García Márquez"},
            {"given": "Ana M.", "family": "Ruiz"},
            {"given": "Jan", "family": "van Dam"},
        ],
    )
    assert exported_authors(project) == expected
    leave_only_the_committed_ledger(project, world)
    assert exported_authors(project, "--offline") == expected


def test_mathematics_in_an_arxiv_title_becomes_text(project, world):
    world.papers["2101.00001"] = Paper(r"Widget: $\alpha$-Sorting in $O(n^2)$ Steps")
    project.judge("Widget — 2101.00001")
    (item,) = project.run("export", "--format", "csl-json", "--offline").json
    assert item["title"] == "Widget: α-Sorting in O(n2) Steps"
