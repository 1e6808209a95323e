"""What `export` writes, under which keys, and what it says of the rest."""

import csv
import io

import httpx
import pytest
from world import VLLM_TITLE

from leadcheck.model import Kind, Record
from leadcheck.operations.export import Citable
from leadcheck.operations.particulars import WorkType, particulars_in, type_of
from leadcheck.report.bibliography import spreadsheet

VLLM = f"title={{{VLLM_TITLE}}}, author={{Kwon, Woosuk and others}}, year=2023"
BOOKISH = r"""
@book{book, title={All About Widgets}, author={Writer, A.}, year=2020, doi={10.5555/book}, publisher={Acme \& Sons},
  edition={Second}}
@incollection{part, title={Small Widgets in Practice}, author={Writer, A.}, year=2020, doi={10.5555/part},
  booktitle={Handbook of Widgets}, editor={Editor, B. and Editor, C.}, publisher={Acme}, pages={3--9}}
@mastersthesis{thesis, title={Weighing Widgets at Night}, author={Writer, A.}, year=2020, doi={10.5555/thesis},
  school={Widget University}}
@techreport{report, title={Counting Widgets by Day}, author={Writer, A.}, year=2020, doi={10.5555/report},
  institution={Widget Labs}, number={TR-7}}
"""


def deposit(world, *works):
    """Has Crossref hold works, each given as the end of its DOI, its type, its title and its containers."""
    common = {"author": [{"given": "A.", "family": "Writer"}], "issued": {"date-parts": [[2020]]}}
    items = [
        {"DOI": f"10.5555/{name}", "type": kind, "title": [title], "container-title": around, **common}
        for name, kind, title, *around in works
    ]
    world.faults["crossref"] = lambda _: httpx.Response(200, json={"message": {"items": items}})


def test_books_chapters_theses_and_reports_are_written_as_such(project, world):
    deposit(
        world,
        ("book", "monograph", "All About Widgets"),
        ("part", "book-chapter", "Small Widgets in Practice", "Handbook of Widgets"),
        ("thesis", "dissertation", "Weighing Widgets at Night"),
        ("report", "report", "Counting Widgets by Day"),
    )
    project.write("leads/a.bib", BOOKISH)
    keys = {lead["key"] for lead in project.verify() if lead["verdict"] == "verified"}
    written = project.run("export").out
    for expected in (
        *("@book{book,", r"publisher = {Acme {\&} Sons}", "edition = {Second}"),
        *("@incollection{part,", "booktitle = {Handbook of Widgets}", "editor = {Editor, B. and Editor, C.}", "{3--9}"),
        *("@mastersthesis{thesis,", "school = {Widget University}"),
        *("@techreport{report,", "institution = {Widget Labs}", "number = {TR-7}"),
    ):
        assert expected in written
    items = project.run("export", "--format", "csl-json").json
    assert [(item["type"], item["publisher"]) for item in items] == [
        ("book", "Acme & Sons"),
        ("chapter", "Acme"),
        ("report", "Widget Labs"),
        ("thesis", "Widget University"),
    ]
    project.write("out.bib", written)
    assert {lead["key"] for lead in project.verify("out.bib") if lead["verdict"] == "verified"} == keys


def test_an_accepted_work_that_no_source_has_is_written_as_its_entry_gives_it(project):
    project.write(
        "leads/a.bib", "@phdthesis{own, title={Weighing Widgets}, author={Writer, A.}, school={Acme}, year=1999}"
    )
    project.verify()
    project.run("accept", "own", "--url", "https://example.org/own.pdf", "--why", "seen")
    (item,) = project.run("export", "--format", "csl-json").json
    assert (item["type"], item["genre"], item["issued"]) == ("thesis", "PhD thesis", {"date-parts": [[1999]]})
    assert item["author"] == [{"given": "A.", "family": "Writer"}]


def test_every_cited_key_is_kept_and_each_omission_is_named(project):
    project.write(
        "leads/a.bib",
        f"@misc{{one, {VLLM}, eprint={{2309.06180}}}}\n@misc{{two, {VLLM}, eprint={{2309.06180}}}}\n"
        f"@inproceedings{{three, {VLLM}, booktitle={{SOSP}}}}\n@misc{{wrong, {VLLM}, eprint={{2402.02750}}}}\n",
    )
    project.write("leads/b.bib", "@misc{one, eprint={2402.02750}}\n")
    project.leads("vLLM — 2309.06180")
    project.write("text.md", "Pages help [@kwon2023efficientmemory; @nobody].\n")
    project.verify()
    done = project.run("export", "--format", "csv", "--doc", "text.md")
    rows = {row["key"]: row for row in csv.DictReader(io.StringIO(done.out))}
    (clash,) = (key for key in rows if key.startswith("one-"))
    assert {key for key, row in rows.items() if row["venue"] == "SOSP"} == {
        "one",
        "two",
        "three",
        "kwon2023efficientmemory",
    }
    assert rows[clash]["arxiv"] == "2402.02750"
    assert "leads/a.bib:4: left out `wrong`: rejected (wrong-work)." in done.err
    assert "text.md:1: left out `nobody`: it is cited, and no lead has this key" in done.err
    assert f"`one` is written as `{clash}`" in done.err


def test_a_pmid_has_its_column():
    record = Record("https://pubmed.ncbi.nlm.nih.gov/12345678/", "Widgets", "PubMed", Kind.JOURNAL)
    written = spreadsheet.render([Citable("a", record, "Widgets", "primary", particulars_in(record))])
    assert next(csv.DictReader(io.StringIO(written)))["pmid"] == "12345678"


@pytest.mark.parametrize(
    ("source", "kind", "venue", "doi", "expected"),
    [
        ("Crossref", Kind.CONFERENCE, "Neural Networks: Tricks of the Trade", "10.1007/978-3-642-35289-8_3", "chapter"),
        (
            "Crossref",
            Kind.CONFERENCE,
            "Computer Vision – ECCV 2020",
            "10.1007/978-3-030-58452-8_13",
            "conference-paper",
        ),
        ("Crossref", Kind.CONFERENCE, "Widgets Today", "10.1145/3600006.3613165", "conference-paper"),
        ("Crossref", Kind.BOOK, "Springer Series in Statistics", "10.1007/978-0-387-84858-7", "book"),
        ("DBLP", Kind.BOOK, "Handbook of Widgets", "", "chapter"),
        ("Open Library", Kind.BOOK, "Acme Press", "", "book"),
    ],
)
def test_a_record_alone_tells_a_chapter(source, kind, venue, doi, expected):
    assert type_of(Record(source=source, kind=kind, venue=venue, doi=doi)) is WorkType(expected)
