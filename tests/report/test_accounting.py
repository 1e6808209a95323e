"""Each run says how much it read and passed over, and a verified lead says how much of it was checked."""

import lxml.html
import pytest

from leadcheck.model import Check, Field, Outcome, Reason, Result, Verdict
from leadcheck.model.checked import checked_in_words, not_checked

TEXT = "Here is what I found.\n\n- KIVI — 2402.02750\n- EAGLE — 2401.15077\n\n```python\npass\n```\n"
LINE = (
    "Read 1 file, 4 items: 2 became leads; passed over 1 code block, 1 item with no lead, 1 picture "
    "(`leadcheck parse --passed-over`)."
)


@pytest.fixture
def mixed(project):
    project.write("leads/a.md", TEXT)
    project.write("leads/b.png", b"\x89PNG")
    return project


@pytest.mark.parametrize(
    "command",
    ["verify", "verify --refresh", "verify --gate", "gate", "gate --format github", "gate --format markdown", "parse"],
)
def test_the_output_ends_with_what_was_read(mixed, command):
    assert mixed.run(*command.split()).out.splitlines()[-1] == LINE


def test_the_page_says_what_was_read(mixed):
    assert lxml.html.fromstring(mixed.run("gate", "--format", "html").out).get_element_by_id("read").text == LINE


@pytest.mark.parametrize("command", ["verify", "gate", "report", "parse"])
def test_json_says_what_was_read(mixed, command):
    assert mixed.run(command, "--format", "json").json["read"] == {
        "files": 1,
        "items": 4,
        "lead_items": 2,
        "passed_over": [{"read_as": "code", "items": 1}, {"read_as": "no lead", "items": 1}],
        "passed_over_files": [{"file": "leads/b.png", "kind": "picture"}],
        "unreadable_files": [],
        "command": "leadcheck parse --passed-over",
    }


def test_no_command_is_given_where_it_would_list_nothing(project):
    project.leads("KIVI — 2402.02750")
    assert project.run("gate").out.endswith("\nRead 1 file, 1 item: 1 became a lead; passed over nothing.\n")


def test_the_command_names_the_files_of_the_run(project):
    project.write("my notes.md", TEXT)
    for arguments in (["verify", "my notes.md"], ["gate"]):
        assert project.run(*arguments).out.endswith("(`leadcheck parse --passed-over 'my notes.md'`).\n")


def test_what_was_checked_and_what_was_not():
    checks = (
        Check(Field.ARXIV, Outcome.PASS, "It exists."),
        Check(Field.CLAIM, Outcome.PASS, "It claims no more.", Reason.EXISTS_ONLY),
        Check(Field.YEAR, Outcome.PASS, "It fits."),
        Check(Field.URL, Outcome.INFO, "The slides were not opened."),
    )
    result = Result(Verdict.VERIFIED, Reason.MATCH, checks=checks)
    assert checked_in_words(result) == "arXiv ID, year"
    assert not_checked(result, ["fast"]) == ["“fast”", "The slides were not opened."]


def test_a_verified_lead_shows_what_was_checked(project):
    project.write("leads/a.csv", "name,arxiv,priority\nKIVI,2402.02750,read first\n")
    (lead,) = project.verify()
    assert (lead["verdict"], lead["claims_checked"]) == ("verified", ["arxiv", "name"])
    (words,) = lead["unchecked"]
    assert "read first" in words and f"“{words}”" in lead["not_checked"]
    for command in ("report --all", "audit KIVI", "report --format html", "report --format markdown"):
        shown = project.run(*command.split()).flat
        assert "arXiv ID, name" in shown and f"“{words}”" in shown
    assert "| arXiv ID, name |" in project.read("verified/leads/a.csv.md")
