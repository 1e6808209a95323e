import csv
import io
import json
import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import lxml.html
import pytest
from markdown_it import MarkdownIt
from rich.cells import cell_len
from world import down

import leadcheck
from leadcheck.cli import app
from leadcheck.model import Reason
from leadcheck.reading import parse_bytes
from leadcheck.settings import DocPolicy, GatePolicy, Settings

ROOT = Path(__file__).parents[2]
HOSTILE = ["[red]x[/]", "<script>alert(1)</script>", "=1+1", "a|b", "::error::x", "%_&{", "x\x1b[31my", "x\x9b2J"]


@pytest.fixture
def hostile(project):
    rows = [{"name": name, "arxiv": f"2301.{number:05}"} for number, name in enumerate(HOSTILE, 1)]
    project.write("leads/a.json", json.dumps(rows, indent=0))
    assert [lead["name"] for lead in project.verify()] == HOSTILE
    return project


def accept_all(project):
    for number in range(1, len(HOSTILE) + 1):
        project.run("accept", f"2301.{number:05}", "--why", "<b>x</b> \x1b[0m")


@pytest.mark.parametrize(
    "command",
    [
        "verify",
        "parse",
        "report --all",
        "gate",
        "diff 0",
        "audit 2301.00007",
        "prompt",
        "report --coverage",
        "diff 0 --format markdown",
        *(f"report --format {name}" for name in ("json", "markdown", "github", "sarif", "junit", "html")),
    ],
)
def test_no_output_holds_a_control_character_or_a_stray_command(hostile, command):
    out = hostile.run(*command.split()).out
    assert out
    assert not re.search("[\x00-\x08\x0b-\x1f\x7f-\x9f]", out)
    assert not re.search(r"(?m)^\s*::(?!(?:error|warning) file=leads/a\.json,)", out)


def test_names_stay_text(hostile):
    names = HOSTILE[:6]
    markdown = MarkdownIt("commonmark").enable("table")
    pages = [hostile.run(*command.split()).out for command in ("report --format markdown", "diff 0 --format markdown")]
    for html in (
        *map(markdown.render, (*pages, hostile.read("rejected/leads/a.json.md"))),
        hostile.run("report", "--format", "html").out,
    ):
        cells = [cell.text_content() for cell in lxml.html.fromstring(html).xpath("//td | //summary")]
        assert all(any(f"{name} — 2301" in cell for cell in cells) for name in names)
        assert "<script>alert" not in html
    assert all(name in hostile.run("report", "--all").out for name in names)
    cases = ElementTree.fromstring(hostile.run("gate", "--format", "junit").out).iter("testcase")
    assert [case.get("name").partition(" — ")[0] for case in cases][:6] == names


def test_such_names_are_read_from_markdown_as_written(project):
    names = [*HOSTILE, "Demo"]
    project.leads(*(f"{name} — 2402.02750" for name in names))
    assert [(lead["name"], lead["verdict"]) for lead in project.verify()] == [(name, "review") for name in names]


def test_exports_stay_text(hostile):
    accept_all(hostile)
    rows = list(csv.DictReader(io.StringIO(hostile.run("export", "--format", "csv").out)))
    assert "'=1+1" in [row["name"] for row in rows]
    read_back = parse_bytes(hostile.run("export").out.encode(), "a.bib")
    assert (len(read_back.leads), read_back.warnings) == (len(HOSTILE), ())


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


def test_ci_formats_point_at_the_line(project, monkeypatch, tmp_path):
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(tmp_path / "summary.md"))
    project.judge("vLLM — 2305.05920")
    assert project.run("gate", "--format", "github").out.startswith(
        "::error file=leads/a.md,line=3,title=leadcheck rejected::vLLM"
    )
    assert "Gate failed" in (tmp_path / "summary.md").read_text(encoding="utf-8")
    (result,) = project.run("gate", "--format", "sarif").json["runs"][0]["results"]
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "leads/a.md"},
        "region": {"startLine": 3},
    }
    assert ElementTree.fromstring(project.run("gate", "--format", "junit").out).get("failures") == "1"


def test_the_summary_fits_a_screen(project):
    project.leads(
        "## 推测解码",
        *(f"Zeta{n} — 2313.{n:05}：很长的中文说明" for n in range(1, 80)),
        "推测解码与树验证的一个没有来源的很长很长很长很长很长很长很长很长的名字",
    )
    lines = project.run("verify").out.splitlines()
    assert len(lines) <= 32
    assert max(map(cell_len, lines + project.run("report", "--all").out.splitlines())) <= 80


def test_json_has_the_released_fields(project):
    lead = project.judge("EAGLE-2 — 2401.15077")
    assert lead.keys() >= {
        "key",
        "name",
        "cite_key",
        "occurrences",
        "claimed",
        "verdict",
        "reason",
        "basis",
        "checks",
        "record",
        "suggestion",
    }
    assert lead["occurrences"] == [{"file": "leads/a.md", "line": 3, "section": "Leads"}]
    assert lead["claimed"].keys() >= {"title", "arxiv", "doi", "venue", "year", "authors", "repo", "url"}
    assert lead["suggestion"].keys() >= {"url", "title", "arxiv", "doi", "venue", "year", "authors", "repo"}


def test_standard_input_leaves_no_committed_file(project, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("KIVI — 2402.02750".encode())))
    done = project.run("verify", "-", "--gate", "--format", "json")
    assert (done.status, done.json["leads"][0]["verdict"], project.ledger()) == (0, "verified", {})


def test_the_python_api(project):
    project.leads("KIVI — 2402.02750")
    (lead,) = leadcheck.parse(root=project.root)
    ((same, result),) = leadcheck.verify(root=project.root)
    assert (same, result.verdict) == (lead, leadcheck.Verdict.VERIFIED)
    assert all(getattr(leadcheck, name) for name in leadcheck.__all__)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\npath = 1", "leadcheck.toml:2: `path` is not a setting"),
        ("[gate]\nfail_on = ['x']", "leadcheck.toml:2: `fail_on` takes only"),
        ("pace = 'x'", "must be a number"),
        ("paths = [", "not valid TOML"),
    ],
)
def test_bad_settings(project, text, message):
    project.write("leadcheck.toml", text)
    done = project.run("gate")
    assert done.status == 2 and message in done.err


def test_paths_from_pyproject_and_then_the_environment(project, monkeypatch):
    project.write("pyproject.toml", '[tool.leadcheck]\npaths = ["research/*_LEADS.md"]')
    project.leads("Orca", name="research/A_LEADS.md")
    project.leads("Quokka", name="research/notes.md")
    assert [lead.name for lead in leadcheck.parse(root=project.root)] == ["Orca"]
    monkeypatch.setenv("LEADCHECK_PATHS", "research/notes.md")
    assert [lead.name for lead in leadcheck.parse(root=project.root)] == ["Quokka"]


def test_doctor(project, world):
    world.pages["https://api.github.com/rate_limit"] = "{}"
    world.faults["dblp"] = down
    reachable = {
        each["service"]: each["reachable"] for each in project.run("doctor", "--format", "json").json["services"]
    }
    assert (reachable["GitHub"], reachable["DBLP"]) == (True, False)


def test_the_gate_loads_no_heavy_library(project):
    project.judge("KIVI — 2402.02750")
    script = "import sys; from leadcheck.cli import main\ntry: main(['gate'])\nexcept SystemExit: print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert "passed:" in loaded
    assert not {"httpx", "sqlalchemy", "rich", "rapidfuzz"} & set(loaded)


def test_the_docs_name_every_command_setting_reason_and_rule():
    from leadcheck.chapters.rules import RULES

    docs = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "docs").glob("*.md"))
    reasons = [reason for reason in Reason if reason]
    settings = [
        name
        for kind in (Settings, GatePolicy, DocPolicy)
        for name in kind.__dataclass_fields__
        if name not in ("root", "doc")
    ]
    commands = [command.callback.__name__ for command in app.registered_commands]
    assert [name for name in (*commands, *settings, *reasons, *RULES) if not re.search(rf"[`.]{name}\b", docs)] == []
