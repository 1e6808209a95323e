"""`accept`, `reject` and `undo` on several leads."""

import httpx
import pytest

from leadcheck.ledger.store import open_ledger

LEADS = ("KIVI — 2402.02750", "EAGLE-2 — 2401.15077", "EAGLE — official repo", "Orca", "Quokka")
LISTED = ("# Rejected", "FasterMoE", "KVQuant", "Wombat", "FastServe — 2402.02750")


@pytest.fixture
def leads(project):
    project.leads(*LEADS, *LISTED)
    project.verify()
    return project


def decided(project):
    return {lead["name"]: lead["verdict"] for lead in project.verify() if lead["basis"] == "human"}


def test_several_keys_are_decided_once_each_with_an_event_each(leads):
    done = leads.run("reject", "Orca", "Quokka", "leads/a.md:6", "--why", "Not needed.")
    assert "Rejected 2 leads." in done.out
    assert decided(leads) == {"Orca": "rejected", "Quokka": "rejected"}
    keys = [lead["key"] for lead in leads.verify()]
    with open_ledger(leads.root) as ledger:
        events = [entry.claim.name for event, entry in ledger.events_of(keys) if event.kind == "decided"]
    assert events == ["Orca", "Quokka"]


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        (["accept", "Orca", "Numbat", "eag"], "`Numbat`"),
        (["accept", "Orca", "Numbat", "eag"], "`eag` fits 2 leads"),
        (["accept", "Orca", "Quokka"], "has no candidate"),
        (["undo", "Orca", "Quokka"], "No lead was decided"),
        (["accept", "Orca", "Quokka", "--url", "https://example.org/a"], "goes with one key"),
        (["accept", "--reason", "listed", "--url", "https://example.org/a"], "goes with one key"),
        (["reject", "--reason", "lited"], "the reasons are: accepted, ambiguous,"),
        (["reject", "--reason", "wrong-year"], "the leads have: listed (4),"),
        (["reject", "Orca", "--reason", "listed"], "or else --reason"),
        (["reject"], "or else --reason"),
        (["accept", "--reason", "wrong-work"], "decided no lead"),
        (["accept", "--reason", "ambiguous"], "decided no lead"),
        (["reject", "--reason", "match"], "decided no lead"),
    ],
)
def test_a_fault_decides_nothing(leads, arguments, error):
    before = leads.ledger()
    done = leads.run(*arguments, "--why", "Seen.")
    assert (done.status, error in done.err, leads.ledger()) == (2, True, before)


def test_accepting_by_reason_names_each_work_and_each_lead_that_it_leaves(leads):
    leads.run("reject", "KVQuant", "--why", "Out of scope.")
    done = leads.run("accept", "--reason", "listed", "--why", "They are real.")
    assert decided(leads) == {"FasterMoE": "verified", "KVQuant": "rejected"}
    assert "was rejected (listed). The lead file itself rejects this lead." in done.flat
    assert "work FasterMoE: modeling and optimizing" in done.flat
    assert "It is decided already. Rejected by maintainers" in done.flat
    assert done.flat.count("No source was found for it.") == 2  # the unknown name, and the wrong ID
    assert done.flat.endswith("Accepted 1 lead; left 3 alone.")


def test_a_dry_run_records_nothing(leads):
    before = leads.ledger()
    assert "Would accept 2 leads" in leads.run("accept", "--reason", "listed", "--why", "Real.", "--dry-run").out
    assert (leads.ledger(), decided(leads)) == (before, {})


@pytest.mark.parametrize("reason", ["listed", "accepted"])
def test_undoing_by_reason_leaves_the_decisions_of_others(leads, reason):
    leads.run("accept", "KVQuant", "--why", "Real.", "--by", "editors")
    leads.run("accept", "--reason", "listed", "--why", "Real.")
    assert "another person's" in leads.run("undo", "--reason", reason).flat
    assert decided(leads) == {"KVQuant": "verified"}


@pytest.mark.parametrize("command", ["accept", "reject"])
def test_an_outage_is_never_decided_by_reason(project, world, command):
    world.faults[""] = lambda _: httpx.Response(503)
    reason = project.judge("KIVI — 2402.02750")["reason"]
    done = project.run(command, "--reason", reason, "--why", "Seen.")
    assert (done.status, "No source has answered" in done.flat) == (2, True)


@pytest.mark.parametrize(
    ("url", "kept"),
    [
        ("https://github.com/acme/server/tree/main/tools/quokka/", "/tree/main/tools/quokka"),
        ("github.com/acme/server/blob/v2/quokka.py#L3", "/blob/v2/quokka.py"),
        ("https://github.com/acme/server/tree/main", ""),
        ("https://github.com/acme/server.git", ""),
    ],
)
def test_an_accepted_address_keeps_its_path_in_the_repo(leads, url, kept):
    leads.run("accept", "Quokka", "--url", url, "--why", "Seen.")
    (record,) = [lead["record"] for lead in leads.verify() if lead["name"] == "Quokka"]
    assert (record["url"], record["repo"]) == (f"https://github.com/acme/server{kept}", "acme/server")


def test_accepting_a_claimed_folder_keeps_it(project):
    project.judge("Quokka — https://github.com/vllm-project/vllm/tree/main/quokka")
    assert "vllm/tree/main/quokka" in project.run("accept", "Quokka", "--why", "Seen.").out
