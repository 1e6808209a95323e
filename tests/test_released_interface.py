"""What a release promised to programs and scripts still holds. tests/released/README.md says how this works."""

import dataclasses
import json
import pickle
from pathlib import Path

import pytest
import typer
from released import interface

import leadcheck
from leadcheck import Check, Claim, Outcome, Record, Result, Verdict, cli, settings

SNAPSHOTS = sorted((Path(__file__).parent / "released").glob("format-*/interface.json"))


def broken_promises(part, snapshots=SNAPSHOTS):
    promised = [fact for path in snapshots for fact in json.loads(path.read_text(encoding="utf-8"))[part]]
    assert promised
    kept = set(interface.PARTS[part]())
    return [fact for fact in promised if fact not in kept and not requires_less(fact, kept)]


def requires_less(fact, kept):
    """Whether the fact says what a command requires, and it now requires only some of that."""
    command, is_requirement, before = fact.partition(" requires ")
    opening = f"{command} requires "
    now = (each.removeprefix(opening) for each in kept if is_requirement and each.startswith(opening))
    return any(set(each.split(", ")) <= {*before.split(", "), "nothing"} for each in now)


@pytest.mark.parametrize("part", interface.PARTS)
def test_the_released_interface_is_kept(part):
    broken = broken_promises(part)
    assert not broken, "No longer true:\n" + "\n".join(broken)


# The comparison can fail


def publish_occurrence_with(monkeypatch, *fields):
    monkeypatch.setattr(leadcheck, "Occurrence", dataclasses.make_dataclass("Occurrence", fields, frozen=True))


FILE, LINE, SECTION, LINES = "file", "line", ("section", str, ""), ("lines", tuple, ())


@pytest.mark.parametrize(
    ("fields", "broken"),
    [
        ((FILE, LINE, SECTION), "Occurrence field 4 is lines"),
        ((LINE, FILE, SECTION, LINES), "Occurrence field 1 is file"),
        ((FILE, LINE, ("page", int, 0), SECTION, LINES), "Occurrence() takes section in place 3"),
        ((FILE, LINE, ("section", str, None), LINES), 'Occurrence() has the default section = ""'),
        (
            (FILE, LINE, SECTION, LINES, ("page", int, dataclasses.field(kw_only=True))),
            "Occurrence() requires file, line",
        ),
    ],
    ids=["removed", "swapped", "inserted", "other default", "newly required"],
)
def test_a_changed_field_is_a_break(monkeypatch, fields, broken):
    publish_occurrence_with(monkeypatch, *fields)
    assert broken in broken_promises("python")


def test_an_optional_field_at_the_end_is_no_break(monkeypatch):
    publish_occurrence_with(monkeypatch, FILE, LINE, SECTION, LINES, ("page", int, 0))
    assert broken_promises("python", SNAPSHOTS[:1]) == []


def test_a_removed_property_is_a_break(monkeypatch):
    monkeypatch.delattr(Result, "why")
    assert broken_promises("python", SNAPSHOTS[:1]) == ["Result.why is a property"]


def test_a_removed_command_is_a_break_and_a_new_one_is_not(monkeypatch):
    others = [command for command in cli.app.registered_commands if command.callback.__name__ != "undo"]
    monkeypatch.setattr(cli.app, "registered_commands", others)
    monkeypatch.setattr(typer.main, "get_command", typer.main.get_command.__wrapped__)  # past the tests' cache
    cli.app.command("sample")(lambda: None)
    broken = broken_promises("commands")
    assert "leadcheck undo --why takes a value" in broken
    assert all(fact.startswith("leadcheck undo ") for fact in broken)


@pytest.mark.parametrize(("now", "is_kept"), [("--why", True), ("nothing", True), ("--why, --by", False)])
def test_a_command_may_require_less_but_nothing_new(now, is_kept):
    assert requires_less("leadcheck x requires argument 1, --why", {f"leadcheck x requires {now}"}) is is_kept


def test_a_renamed_variable_is_a_break(monkeypatch):
    monkeypatch.setattr(settings, "VARIABLE_PREFIX", "OTHER_")
    assert "gate.allow_human is set by LEADCHECK_GATE_ALLOW_HUMAN=false" in broken_promises("settings")


def test_a_changed_exit_code_is_a_break(monkeypatch):
    monkeypatch.setattr(cli, "BAD_INPUT", 1)
    assert "a bad setting: `gate` exits 2" in broken_promises("exit codes")


@pytest.mark.parametrize(
    ("leads", "broken"),
    [
        ([{"year": 2024, "notes": [], "more": 1}, {"year": None}], set()),
        ([{"year": "2024", "notes": []}, {"year": None}], {"$.leads[].year has the type integer"}),
        ([{"year": 2024, "notes": []}, {}], {"$.leads[].year may be null"}),
        ([{"year": 2024}, {"year": None}], {"$.leads[].notes has the type array", "$.leads[].notes may be empty"}),
    ],
    ids=["added", "other type", "left out when null", "removed"],
)
def test_which_changes_to_json_are_breaks(leads, broken):
    released = set(interface.shape_of("x", [{"leads": [{"year": 2024, "notes": []}, {"year": None}]}]))
    assert released - set(interface.shape_of("x", [{"leads": leads}])) == {f"x: {fact}" for fact in broken}


# The first release had plain strings where there are now enums


def test_a_claim_built_with_strings():
    claim = Claim("Widget", kind="repo", owner="Acme")
    assert (claim.describe(), claim.is_located, claim.key) == ("Widget — Acme official repo", True, "widget-149d87c7")
    assert json.dumps(claim.to_json()) == '{"name": "Widget", "owner": "Acme", "kind": "repo"}'
    read_back = Claim.from_json(claim.to_json())
    assert (read_back, hash(read_back), read_back.key) == (claim, hash(claim), claim.key)
    assert not Claim.from_json({"name": "Widget"}).kind


def test_a_record_built_with_strings():
    assert Record(kind="preprint", source="arXiv").is_deposit
    assert not Record(kind="preprint", source="DBLP").is_deposit
    assert Record(kind="conference").is_published
    assert not Record(kind="conference", status="submitted").is_published
    record = Record("https://example.org/a", "Widgets", kind="journal", venue="Gears", year=2020, abstract="Long.")
    assert record.describe() == "“Widgets” (Gears 2020, https://example.org/a)"
    assert Record.from_json(record.facts().to_json()) == dataclasses.replace(record, abstract="")
    assert Record.from_json({"kind": "dataset"}).kind == "dataset"


def test_a_result_built_with_strings():
    checks = (Check("year", Outcome.FAIL, "The year differs.", "wrong-year"), Check("title", Outcome.PASS, "It fits."))
    result = Result(Verdict.REJECTED, "wrong-year", checks=checks)
    assert result.why == "The year differs."
    assert Result.from_json(json.loads(json.dumps(result.to_json()))) == result


def test_a_result_from_a_run_is_read_as_strings(project):
    project.leads("KIVI — 2402.02750")
    ((_, result),) = leadcheck.verify(root=project.root)
    assert (result.verdict, result.reason, result.basis) == ("verified", "match", "primary")
    assert f"{result.reason} {result.record.kind!s} {result.record.status}." == "match preprint ."
    assert {"match": "fine"}[result.reason] == "fine"
    assert "arxiv" in [check.field for check in result.checks]
    stored = json.loads(json.dumps(result.to_json()))
    assert (stored["reason"], stored["record"]["kind"]) == ("match", "preprint")
    assert Result.from_json(stored) == pickle.loads(pickle.dumps(result)) == result
    assert json.loads(json.dumps(dataclasses.asdict(result)))["reason"] == "match"
