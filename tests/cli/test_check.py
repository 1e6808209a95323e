"""The command `check`, and the way from it to a ledger."""

import io
import re
import shlex
import sys
from pathlib import Path

import httpx
import pytest
from world import VLLM_TITLE

RIGHT, WRONG = "KIVI — 2402.02750", "EAGLE-2 — 2401.15077"


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def verdicts(done):
    return [lead["verdict"] for lead in done.json["leads"]]


def test_it_leaves_the_folder_as_it_was_and_a_second_run_asks_nothing(project, world):
    project.leads(RIGHT, WRONG, name="list.md")
    before = contents(project.root)
    first = project.run("check", "list.md", "--format", "json")
    assert (first.status, verdicts(first), contents(project.root)) == (1, ["verified", "rejected"], before)
    world.requests.clear()
    assert project.run("check", "list.md", "--format", "json").out == first.out
    assert project.run("check", "list.md", "--format", "json", "--offline").out == first.out
    assert not world.requests
    project.run("check", "list.md", "--refresh")
    assert world.requests


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        ([RIGHT], 0),
        ([f"- {RIGHT}"], 0),
        ([RIGHT, WRONG], 1),
        (["--lead", "KIVI"], 1),
        (["list.md"], 2),
        ([], 2),
        ([RIGHT, "--published"], 2),
        ([RIGHT, "--offline"], 3),
        (["--paper", "2309.06180", "--offline"], 3),
    ],
)
def test_exit_codes(project, arguments, status):
    assert project.run("check", *arguments).status == status


def test_an_empty_folder_is_named_with_no_advice_to_set_up(project):
    (project.root / "drafts").mkdir()
    done = project.run("check", "drafts")
    assert done.status == 2 and "no lead file in drafts" in done.err and "init" not in done.err


def test_a_project_that_is_set_up_is_not_told_to_set_up_again(project):
    project.run("init")
    assert project.run("verify").err.rstrip().endswith("put one there, or name one")


def test_words_that_could_name_a_folder_are_said_to_be_read_as_a_lead(project):
    assert "names no file or folder" in project.run("check", VLLM_TITLE).err
    assert "names no file or folder" not in project.run("check", RIGHT, "--lead", VLLM_TITLE).err


def test_a_lead_that_the_gate_would_let_pass_fails(project):
    project.write("leadcheck.toml", "[gate]\nfail_on = []")
    project.leads(WRONG)
    project.write("listed.md", "## Rejected\n\n- MeridianServe\n\n## Leads\n\n- " + RIGHT)
    for paths in ([], ["listed.md"]):
        done = project.run("check", *paths, "--format", "github")
        assert (done.status, done.out.count("::error")) == (1, 1)


def test_a_file_that_cannot_be_read_fails(project):
    project.leads(RIGHT)
    project.write("leads/sheet.xlsb", b"\0\1\2")
    done = project.run("check", "leads")
    assert (done.status, "✗ leads/sheet.xlsb" in done.out) == (1, True)


@pytest.mark.parametrize("name", ["table", "json", "markdown", "github", "sarif", "junit", "html"])
def test_no_format_names_a_command_that_needs_a_ledger(project, name):
    project.leads(WRONG, "Zeta — 2402.99999", "Quux", name="list.md")
    done = project.run("check", "list.md", "--format", name)
    assert done.status == 1
    assert not re.findall(r"leadcheck (?:fix|review|accept|reject|verify|gate|report|diff)[` ]", done.flat)


def test_each_next_step_works_as_it_is_printed(project, monkeypatch):
    monkeypatch.setenv("COLUMNS", "500")
    project.leads(RIGHT, WRONG, name="my list [1].md")
    fix, report, init = re.findall(
        r"(?m)^(?:Next:| {5}) leadcheck (.*?)(?:  |$)", project.run("check", "my list [1].md").out
    )
    assert project.run(*shlex.split(report)).status == 1
    assert project.read("report.html").lower().startswith("<!doctype html>")
    assert project.run(*shlex.split(fix)).status == 0
    assert project.run(*shlex.split(init)).status == 0
    done = project.run("verify", "--gate")
    assert (done.status, done.err, "2 verified" in done.out) == (0, "", True)


def test_fix_reports_on_the_corrected_files_and_reads_standard_input_once(project, monkeypatch):
    project.leads(WRONG, name="list.md")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(f"- {RIGHT}".encode())))
    done = project.run("check", "list.md", "-", "--fix", "--format", "json")
    assert (done.status, verdicts(done)) == (0, ["verified", "verified"])
    assert contents(project.root) == {project.root / "list.md": "# Leads\n\n- EAGLE-2 — 2406.16858\n".encode()}


def test_one_run_corrects_an_entry_and_cites_it_as_published(project):
    entry = "@misc{key, title={%s}, author={Kwon, Woosuk and others}, eprint={2309.06180}, year={2019}}"
    project.write("refs.bib", entry % VLLM_TITLE)
    done = project.run("check", "refs.bib", "--fix", "--published")
    assert (done.status, "has been published" in done.flat) == (0, False)
    assert project.read("refs.bib").startswith("@inproceedings{key,")


@pytest.mark.parametrize("name", ["report.html", "report.md"])
def test_a_report_in_the_folder_is_not_checked_in_its_turn(project, name):
    project.leads(WRONG, name="list.md")
    assert project.run("check", ".", "-o", name).status == 1
    assert project.run("check", ".", "--fix", "-o", name).status == 0


def test_a_report_never_replaces_what_is_checked(project):
    before = project.leads(RIGHT, name="list.md").read_bytes()
    assert project.run("check", ".", "-o", "list.md").status == 2
    assert (project.root / "list.md").read_bytes() == before


def test_a_decision_is_shown_and_does_not_count(project):
    project.leads(WRONG)
    project.run("verify")
    project.run("accept", "EAGLE-2", "--why", "it is the first version")
    before = contents(project.root)
    done = project.run("check", WRONG)
    assert (done.status, contents(project.root)) == (1, before)
    assert re.search("The ledger has a decision.*it is the first version", done.flat)


def test_neither_a_broken_ledger_nor_a_broken_cache_stops_it(project, monkeypatch):
    project.write("verified/a.jsonl", '{"format": 2, "seal"')
    monkeypatch.setenv("LEADCHECK_CACHE_DIR", str(project.write("a file", "")))
    done = project.run("check", RIGHT)
    assert (done.status, "decisions are not shown" in done.err, "Replies are not kept" in done.err) == (0, True, True)


def test_an_outage_is_not_kept(project, world):
    world.faults[""] = lambda _: httpx.Response(503)
    assert project.run("check", RIGHT).status == 3
    world.faults.clear()
    assert project.run("check", RIGHT).status == 0


def test_a_work_that_was_absent_days_ago_is_asked_for_again(project, world, days_later):
    paper = world.papers.pop("2402.02750")
    assert verdicts(project.run("check", RIGHT, "--format", "json")) == ["rejected"]
    world.papers["2402.02750"] = paper
    assert project.run("check", RIGHT).status == 1
    days_later(2)
    assert project.run("check", RIGHT).status == 0


def test_a_second_run_blames_the_one_service_that_is_down_and_not_the_network(project, world):
    def refuse(request):
        raise httpx.ConnectError("refused", request=request)

    world.faults["api.github.com"] = refuse
    for _ in range(2):
        done = project.run("check", RIGHT, "https://github.com/vllm-project/vllm")
        assert (done.status, done.err) == (1, "warning: GitHub could not be reached.\n")


def test_a_paper_is_fetched_and_its_references_are_checked(project, world):
    listing = f"# References\n\n- {RIGHT}\n- {WRONG}\n"
    world.pages["https://lab.example/paper.md"] = lambda _: httpx.Response(200, text=listing)
    done = project.run("check", "--paper", "https://lab.example/paper.md", "--format", "json")
    assert (verdicts(done), contents(project.root)) == (["verified", "rejected"], {})
    assert done.json["leads"][0]["occurrences"][0]["file"] == "lab.example:paper.md"


def test_a_bare_identifier_points_to_the_paper_option(project):
    assert "leadcheck check --paper 2309.06180" in project.run("check", "2309.06180").flat
    done = project.run("verify", "https://arxiv.org/abs/2309.06180")
    assert (done.status, "`leadcheck check --paper https://arxiv.org/abs/2309.06180`" in done.err) == (2, True)
    assert "leadcheck check" not in project.run("verify", "list.md").err
    assert not contents(project.root)


def test_init_leaves_nothing_to_warn_of(project):
    project.run("init")
    project.leads(RIGHT)
    done = project.run("verify")
    assert (done.status, done.err, "passed over nothing" in done.out) == (0, "", True)


def test_init_for_a_file_keeps_the_leads_that_there_are(project):
    project.leads(RIGHT)
    project.leads(WRONG, name="list.md")
    project.run("init", "list.md")
    assert 'paths = ["list.md", "leads"]' in project.read("leadcheck.toml")
    assert project.run("init", "list.md").status == 2


@pytest.mark.parametrize(("path", "cause"), [("list.md", "no such file"), (Path(__file__), "outside")])
def test_init_refuses_a_file_that_a_clone_would_lack(project, path, cause):
    done = project.run("init", path)
    assert (done.status, cause in done.err, contents(project.root)) == (2, True, {})


def test_the_outcome_is_told_when_the_report_goes_to_a_file(project):
    project.leads(WRONG, name="list.md")
    done = project.run("check", "list.md", "-o", "report.md")
    assert (done.out, done.err) == ("", "note: Check failed: 1 lead, 1 error. The report is in report.md.\n")
