import gzip
import json
import shutil
import zipfile
from pathlib import Path

import pytest
from world import VLLM_TITLE, down

ROOT = Path(__file__).parents[2]
DUMP = f"""<?xml version="1.0" encoding="ISO-8859-1"?>
<!DOCTYPE dblp SYSTEM "dblp.dtd">
<dblp>
<www mdate="2025-03-01" key="homepages/1"><title>Home Page</title></www>
<inproceedings mdate="2025-01-01" key="conf/sosp/Kwon23"><author>Woosuk Kwon</author><title>{VLLM_TITLE}.</title>
<year>2023</year><booktitle>SOSP</booktitle><ee>https://doi.org/10.1145/3600006.3613165</ee></inproceedings>
<inproceedings key="conf/isca/Patel24"><author>&Iacute;&ntilde;igo Goiri 0001</author>
<title>Splitwise: <i>Efficient</i> Inference.</title>
<year>2024</year><booktitle>ISCA</booktitle><ee>https://doi.org/10.1109/ISCA59077.2024.00019</ee></inproceedings>
</dblp>"""


@pytest.fixture
def snapshot(project, world):
    lines = (
        {
            "id": number,
            "title": paper.title,
            "abstract": paper.abstract,
            "authors": ", ".join(paper.authors),
            "update_date": "2025-03-01",
            "versions": [{"version": "v1", "created": f"Mon, 2 Apr 20{number[:2]} 19:18:42 GMT"}],
        }
        for number, paper in world.papers.items()
    )
    return project.write("snapshot.json", "".join(json.dumps(line) + "\n" for line in lines))


@pytest.mark.parametrize(("extent", "older"), [("--complete", "rejected"), ("--partial", "unchecked")])
def test_only_a_complete_and_newer_catalog_can_say_absent(project, world, snapshot, extent, older):
    project.run("catalog", "add", snapshot, extent)
    project.leads("FastServe — 2305.05920", "vLLM — 2305.05920", "Quokka — 2402.99999", "Quokka — 2503.99999")
    leads = project.verify("--offline")
    assert [lead["verdict"] for lead in leads] == ["verified", "rejected", older, "unchecked"]
    assert (leads[0]["basis"], world.requests) == ("catalog", [])


def test_a_run_with_a_network_upgrades_and_an_outage_never_downgrades(project, world, snapshot):
    project.run("catalog", "add", snapshot)
    project.write("leadcheck.toml", "[gate]\nallow_catalog = false")
    world.faults[""] = down
    assert project.judge("KIVI — 2402.02750")["basis"] == "catalog"
    assert project.run("gate").status == 1
    assert project.run("verify").err == "warning: No network: no service could be reached.\n"
    world.faults.clear()
    assert project.verify()[0]["basis"] == "primary"
    world.faults[""] = down
    assert project.verify("--refresh")[0]["basis"] == "primary"


def test_dblps_dump(project):
    assert (
        "2 records, partial, dated 2025-03-01"
        in project.run("catalog", "add", project.write("d.xml.gz", gzip.compress(DUMP.encode()))).out
    )
    project.leads(VLLM_TITLE, "Splitwise — ISCA 2024", "Quokka — ISCA 2024")
    by_title, by_name, absent = project.verify("--offline")
    assert [lead["verdict"] for lead in (by_title, by_name, absent)] == ["verified", "verified", "unchecked"]
    assert (by_name["record"]["authors"], by_name["record"]["title"]) == (
        ["Íñigo Goiri"],
        "Splitwise: Efficient Inference",
    )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (DUMP[:-200], "not valid XML"),
        ('<!DOCTYPE dblp [<!ENTITY a "b">]><dblp/>', "declares an XML entity"),
        ("prose\n", "no record found"),
    ],
)
def test_a_bad_dump_leaves_the_old_catalog(project, content, message):
    project.run("catalog", "add", project.write("good.xml", DUMP))
    done = project.run("catalog", "add", project.write("bad.xml", content))
    assert done.status == 2 and message in done.err
    assert "2 records" in project.run("catalog", "list").out


def test_the_largest_member_of_a_zip_is_the_dump(project):
    with zipfile.ZipFile(project.root / "d.zip", "w") as archive:
        archive.writestr("README", "A dump.")
        archive.writestr("d.xml", DUMP)
    assert project.run("catalog", "add", project.root / "d.zip").out.startswith("dblp: 2 records")


def test_a_dump_with_a_broken_line_is_never_complete(project, snapshot):
    done = project.run("catalog", "add", project.write("s.json", snapshot.read_text() + "{broken\n"), "--complete")
    assert "s.json:10" in done.err and "partial" in done.out


def test_the_committed_example_is_what_its_catalog_gives(project, world):
    for name in ("leads", "verified", "rejected"):
        shutil.copytree(ROOT / name, project.root / name)
    shutil.copy(ROOT / "leadcheck.toml", project.root)
    before = project.ledger()
    world.faults[""] = down
    leads = project.verify("--refresh")
    assert project.ledger() == before
    assert {lead["basis"] for lead in leads} == {"catalog", None}
    assert [lead["name"] for lead in leads if lead["reason"] == "wrong-work"] == ["FasterMoE"]
    assert '"abstract"' not in project.read("leads/catalog.jsonl")


def test_a_retitled_paper_is_found_anywhere_in_a_large_programme(project, snapshot):
    papers = [("Tri Dao", f"Paper {number}") for number in range(500)]
    papers.append(("Coleman Hooper", "Quantizing for Long Context Inference"))
    entries = (
        f'<inproceedings mdate="2025-03-01" key="conf/nips/{number}"><author>{author}</author><title>{title}.</title>'
        "<year>2024</year><booktitle>NeurIPS</booktitle></inproceedings>"
        for number, (author, title) in enumerate(papers)
    )
    project.run("catalog", "add", snapshot, "--complete")
    project.run("catalog", "add", project.write("d.xml", f"<dblp>{''.join(entries)}</dblp>"), "--complete")
    project.leads("KVQuant — 2401.18079, NeurIPS 2024")
    (lead,) = project.verify("--offline")
    assert (lead["verdict"], lead["suggestion"]["title"]) == ("review", papers[-1][1])
