"""A name that looks like markup, a formula or a command stays text in every format."""

import csv
import io
import json
import re
from xml.etree import ElementTree

import lxml.html
import pytest
from markdown_it import MarkdownIt

from leadcheck.reading import parse_bytes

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
        "parse --passed-over",
        "parse --format json",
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
