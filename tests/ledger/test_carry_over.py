"""Decisions across an upgrade. Each test builds the ledger lines that an earlier reader would have written."""

import hashlib
import json
import shutil
from dataclasses import replace

import pytest
from world import down

from leadcheck.ledger import committed, entry
from leadcheck.ledger.entry import Decision, Entry
from leadcheck.ledger.item_words import ItemWords
from leadcheck.ledger.store import Promotion, open_ledger
from leadcheck.model import Action, Basis, Check, Claim, Field, Outcome, Reason, Record, Result, Verdict
from leadcheck.reading import READER, parse_bytes

FILE, WHEN = "leads/a.md", "2026-03-02T10:00:00.000+00:00"
KIVI, KIVI_ID, OTHER_ID = Claim("KIVI", arxiv="2402.02750"), "2402.02750", "2401.18079"
WITH_SUB_BULLET = f"KIVI — {KIVI_ID}\n  - Published at ICML 2024"
IN_DOUBT = Check(Field.NAME, Outcome.DOUBT, "It may be another.", Reason.WEAK_MATCH)
UPGRADE = "upgrade wants one `leadcheck verify`"


def old_entry(claim, action=None, *, check=IN_DOUBT, **decision_fields):
    """An entry of the first reader, with a decision on it if an action is given."""
    verdict = {Outcome.DOUBT: Verdict.REVIEW, Outcome.FAIL: Verdict.REJECTED, Outcome.PASS: Verdict.VERIFIED}
    work = Record("https://example.org/work", "The work", arxiv=claim.arxiv)
    result = Result(verdict[check.outcome], check.reason, Basis.PRIMARY, (check,), work, checked="2026-03-01")
    made = Entry(FILE, claim, result, "Leads", rules=1, reader=1)
    record = work if action == Action.ACCEPT else None
    decision = Decision(action, "Ada", WHEN, f"On {claim.label}", claim.fingerprint, made.machine_verdict, record)
    return replace(made, decisions=(replace(decision, **decision_fields),) if action else ())


def as_format_1(line):
    data = {name: value for name, value in json.loads(line).items() if name not in ("reader", "seal")}
    return entry._sealed(data | {"format": 1})


def store(project, *entries, evidence=""):
    """Writes the entries in format 1. `evidence` names what else is left of that run: "database", "git" or both."""
    sha256 = hashlib.sha256((project.root / FILE).read_bytes()).hexdigest()
    with open_ledger(project.root) as ledger:
        ledger.committed.lines |= {(FILE, each.key): (each, as_format_1(each.to_line())) for each in entries}
        ledger.promote(Promotion("verify", {FILE: list(entries)}, seen={FILE: sha256}))
    if "database" not in evidence:
        shutil.rmtree(project.root / ".leadcheck")
    if "git" in evidence:
        project.write(".gitignore", ".leadcheck\n")
        project.commit()


def standings(project, *arguments):
    return [(lead["name"], lead["verdict"]) for lead in project.verify(*arguments) if lead["basis"] == "human"]


def retired_reasons(project):
    return [decision.why for each in committed.read(project.root).retired for decision in each.decisions]


# Decisions of format 1


@pytest.mark.parametrize("evidence", ["database", "git", ""])
@pytest.mark.parametrize(("action", "verdict"), [(Action.ACCEPT, "verified"), (Action.REJECT, "rejected")])
def test_a_decision_follows_its_item_to_a_better_reading(project, action, verdict, evidence):
    project.leads(WITH_SUB_BULLET)
    store(project, old_entry(KIVI, action), evidence=evidence)
    done = project.run("verify", "--format", "json")
    (lead,) = done.json["leads"]
    (decision,) = lead["decisions"]
    assert (lead["verdict"], lead["basis"], lead["claimed"]["venue"]) == (verdict, "human", "ICML")
    assert (decision["who"], decision["when"], decision["why"]) == ("Ada", WHEN, "On KIVI")
    assert "decision" not in done.err and retired_reasons(project) == []


def test_the_trail_shows_the_carry_over_and_a_second_run_changes_nothing(project):
    project.leads(WITH_SUB_BULLET)
    store(project, old_entry(KIVI, Action.ACCEPT), evidence="database")
    project.verify()
    story = project.run("audit", KIVI.key, "--format", "json").json
    assert "The decision was carried over" in story["lead"]["history"][-1]["detail"]
    assert [event["kind"] for event in story["events"]] == ["imported", "retired", "carried"]
    before = project.ledger()
    project.verify()
    assert (project.ledger(), project.run("audit", "--check").status) == (before, 0)


def test_a_carried_decision_can_be_undone(project):
    project.leads(WITH_SUB_BULLET)
    store(project, old_entry(KIVI, Action.REJECT))
    project.verify()
    assert project.run("undo", "KIVI").status == 0
    assert standings(project) == []


def test_a_lead_that_had_no_name_inherits_and_its_neighbour_does_not(project):
    project.write(FILE, f"| Name | arXiv | Name | arXiv |\n|-|-|-|-|\n| KVQuant | {OTHER_ID} | KIVI | {KIVI_ID} |\n")
    store(project, old_entry(Claim(arxiv=KIVI_ID), Action.REJECT), old_entry(Claim(arxiv=OTHER_ID)))
    assert standings(project) == [("KIVI", "rejected")]


@pytest.mark.parametrize(
    ("first", "second", "verdict", "retired"),
    [
        (Action.ACCEPT, None, "verified", []),
        (None, Action.REJECT, "rejected", []),
        (Action.ACCEPT, Action.ACCEPT, "verified", []),
        (Action.ACCEPT, Action.REJECT, "rejected", ["On KIVI"]),
    ],
)
def test_one_lead_for_what_were_two(project, first, second, verdict, retired):
    project.leads(f"KIVI — {KIVI_ID}, {OTHER_ID}")
    store(project, old_entry(KIVI, first), old_entry(Claim(arxiv=OTHER_ID), second))
    assert (standings(project), retired_reasons(project)) == ([("KIVI", verdict)], retired)


@pytest.mark.parametrize(
    ("text", "old"),
    [
        (f"KIVI — {KIVI_ID}, ICML 2024, SOSP 2023", replace(KIVI, venue="SOSP", year=2023)),
        (f"KIVI 第二版 — {KIVI_ID}", KIVI),
    ],
)
def test_what_the_first_reader_dropped_is_not_taken_for_an_edit(project, text, old):
    project.leads(text)
    store(project, old_entry(old, Action.REJECT))
    assert [verdict for _, verdict in standings(project)] == ["rejected"]


def test_a_lead_that_the_person_did_not_see_inherits_nothing(project):
    project.write(FILE, f"# Leads\n\n- {WITH_SUB_BULLET}\n\n# More\n\n```\n- KIVI — {KIVI_ID}, ICML 2019\n```\n")
    store(project, old_entry(KIVI, Action.ACCEPT), evidence="database")
    assert [lead["claimed"]["year"] for lead in project.verify() if lead["basis"] == "human"] == [2024]


@pytest.mark.parametrize(
    ("edited", "evidence"),
    [
        (f"KIVI — {OTHER_ID}", ""),
        (f"KIVI — {KIVI_ID}, {OTHER_ID}", ""),
        (f"KIVI — {KIVI_ID}, ICML 2019", ""),
        (f"**KIVI**\n  - arXiv: {KIVI_ID}, ICML 2019", ""),
        (f"KIVI-2 — {KIVI_ID}", ""),
        (f"Zeta — {KIVI_ID}: faster than KIVI", ""),
        (WITH_SUB_BULLET, "git"),
        (WITH_SUB_BULLET, "database git"),
    ],
)
def test_an_item_edited_with_the_upgrade_inherits_nothing_and_the_user_is_told(project, edited, evidence):
    project.leads(f"KIVI — {KIVI_ID}")
    store(project, old_entry(KIVI, Action.ACCEPT), evidence=evidence)
    project.leads(edited)
    assert UPGRADE not in project.run("gate").out
    assert f"the decision on {KIVI.key} was not carried over" in " ".join(project.run("verify").err.split())
    assert (standings(project), retired_reasons(project)) == ([], ["On KIVI"])


@pytest.mark.parametrize("evidence", ["database", "git", ""])
def test_an_edit_elsewhere_and_a_new_file_name_lose_nothing(project, evidence):
    project.leads(WITH_SUB_BULLET)
    store(project, old_entry(KIVI, Action.ACCEPT), evidence=evidence)
    (project.root / FILE).unlink()
    project.leads("Orca", WITH_SUB_BULLET, name="leads/b.md")
    assert standings(project) == [("KIVI", "verified")]


def test_a_retired_decision_returns_only_to_the_item_that_git_shows_it_was_made_on(project):
    project.leads(WITH_SUB_BULLET)
    store(project, old_entry(KIVI, Action.ACCEPT), evidence="git")
    project.leads("Orca")
    project.verify()
    project.leads(WITH_SUB_BULLET.replace("2024", "2019"))
    assert standings(project) == []
    project.leads(WITH_SUB_BULLET)
    assert standings(project) == [("KIVI", "verified")]


def test_a_decision_from_a_branch_that_was_not_upgraded_carries_over_after_the_merge(project):
    project.leads(WITH_SUB_BULLET)
    project.verify()
    line = as_format_1(old_entry(KIVI, Action.REJECT).to_line())
    project.write("rejected/leads/a.jsonl", f"{project.read('rejected/leads/a.jsonl')}{line}\n")
    assert standings(project) == [("KIVI", "rejected")]


@pytest.mark.parametrize("check", [IN_DOUBT, Check(Field.TITLE, Outcome.FAIL, "Not it.", Reason.WRONG_WORK)])
def test_an_acceptance_stands_with_a_warning_when_the_new_reading_is_false(project, check):
    project.leads("KIVI — 2309.06180\n  - Authors: Jane Doe, John Roe")
    store(project, old_entry(Claim("KIVI", arxiv="2309.06180"), Action.ACCEPT, check=check))
    (lead,) = project.verify()
    assert lead["verdict"] == "verified"
    assert lead["warnings"][0].startswith("Ada's decision stands, but the sources' answer has since become rejected")


# Decisions that keep their words


def test_the_words_are_without_spacing_bullets_and_list_numbers():
    files = [parse_bytes(f"{mark} KIVI  —  {KIVI_ID}\n   * ICML 2024\n".encode(), FILE) for mark in ("-", "7.")]
    assert [ItemWords(file).of(file.leads[0]) for file in files] == [(f"KIVI — {KIVI_ID}\nICML 2024",)] * 2


def test_a_decision_keeps_up_with_an_edited_note_and_lapses_when_a_claim_is_added(project):
    project.judge(f"KIVI — {KIVI_ID}: small caches")
    project.run("reject", "KIVI", "--why", "Off the topic.")
    assert project.judge(f"KIVI — {KIVI_ID}: smaller caches")["basis"] == "human"
    (stored,) = committed.read(project.root).all()
    assert (stored.decision.words, stored.decision.reader) == ((f"KIVI — {KIVI_ID}: smaller caches",), READER)
    assert project.judge(f"KIVI — {KIVI_ID}: smaller caches\n  - Published at ICML 2024")["basis"] != "human"


@pytest.mark.parametrize(
    ("words", "carried"),
    [(f"KIVI — {KIVI_ID}\nPublished at ICML 2024", [("KIVI", "verified")]), (f"KIVI — {KIVI_ID}", [])],
)
def test_the_words_alone_tell_a_new_reading_from_an_added_claim(project, words, carried):
    project.leads("Orca")
    store(project, old_entry(KIVI, Action.ACCEPT, words=(words,), reader=READER - 1))
    project.leads(WITH_SUB_BULLET, name="leads/b.md")
    assert standings(project) == carried


def test_moving_the_same_words_to_a_list_of_rejections_lapses_an_acceptance(project):
    project.judge("Orca")
    project.run("accept", "Orca", "--why", "It is the serving paper.")
    project.leads(f"KIVI — {KIVI_ID}", "## Rejected", "Orca")
    assert standings(project) == []


# The gate, outages and the audit


@pytest.fixture
def read_as_before(project):
    project.leads(f"KIVI — {KIVI_ID}", "Orca")
    match = Check(Field.NAME, Outcome.PASS, "It is.", Reason.MATCH)
    store(project, old_entry(KIVI, check=match), old_entry(Claim("Orca"), Action.ACCEPT), evidence="git")
    return project


def test_lines_read_as_before_stay_green_and_whole_through_an_outage(read_as_before, world):
    before = read_as_before.ledger()
    assert read_as_before.findings() == []
    world.faults[""] = down
    read_as_before.run("verify")
    assert (read_as_before.findings(), read_as_before.ledger()) == ([], before)


@pytest.mark.parametrize("name", [FILE, "leads/b.md"])
def test_the_gate_does_not_blame_the_upgrade_for_a_lead_that_git_shows_is_new(read_as_before, name):
    read_as_before.leads(f"KIVI — {KIVI_ID}", "Orca", f"KVQuant — {OTHER_ID}", name=name)
    messages = [finding["message"] for finding in read_as_before.findings()]
    assert messages and all(message.endswith("It has not been checked yet.") for message in messages)


@pytest.mark.parametrize("evidence", ["git", ""])
def test_the_gate_asks_for_one_verify_for_leads_read_otherwise_or_not_seen(project, evidence):
    project.leads(WITH_SUB_BULLET, f"KVQuant — {OTHER_ID}")
    store(project, old_entry(KIVI, Action.ACCEPT), evidence=evidence)
    assert [(each["rule"], UPGRADE in each["message"]) for each in project.findings()] == [
        ("changed", True),
        ("new", True),
    ]
    project.verify()
    assert project.run("gate").status == 0


def test_replay_says_which_verdicts_are_from_older_rules(project, monkeypatch):
    project.judge(f"KIVI — {KIVI_ID}")
    monkeypatch.setattr("leadcheck.operations.replay.RULES", entry.RULES + 1)
    done = project.run("audit", "--replay")
    assert (done.status, "1 were judged under older rules" in done.out) == (0, True)
