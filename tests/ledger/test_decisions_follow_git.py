"""A decision counts only where the committed files hold it, or where an interrupted run had yet to write it."""

import io
import sys

import pytest
from world import down

from leadcheck import LeadcheckError
from leadcheck.ledger import committed, journal

RIGHT, WRONG = "KIVI — 2402.02750", "vLLM — 2305.05920"
NOTICE = "so it does not count"


@pytest.fixture
def repo(project):
    project.leads(RIGHT, WRONG)
    project.verify()
    project.commit()
    return project


def decide(project, action, key="vLLM"):
    return project.run(action, key, *(() if action == "undo" else ("--why", "Seen in a talk.")))


def interrupted_accept(project, monkeypatch, writes=0):
    write, allowed = committed.write_atomically, iter(range(writes))

    def failing(path, data):
        if next(allowed, None) is None:
            raise LeadcheckError("no space left on device")
        write(path, data)

    with monkeypatch.context() as patch:
        patch.setattr(committed, "write_atomically", failing)
        assert decide(project, "accept").status == 2


def outcome(project, *arguments):
    """The wrong lead's verdict and basis after a run, and whether the run told of a decision that does not count."""
    done = project.run("verify", "--format", "json", *arguments)
    lead = next(lead for lead in done.json["leads"] if lead["name"] == "vLLM")
    return lead["verdict"], lead["basis"], NOTICE in done.err


@pytest.mark.parametrize("is_verified_between", [False, True])
@pytest.mark.parametrize("file_on_main", ["leads/a.md", "leads/b.md"])
def test_an_acceptance_goes_with_its_deleted_branch(project, world, is_verified_between, file_on_main):
    project.judge(RIGHT)
    project.commit()
    project.git("switch", "-c", "side")
    project.leads(RIGHT, WRONG)
    project.verify()
    decide(project, "accept")
    project.commit()
    project.git("switch", "main")
    project.git("branch", "-D", "side")
    if is_verified_between:
        project.verify()
    project.leads(RIGHT, WRONG, name=file_on_main)
    world.faults[""] = down
    assert outcome(project) == ("rejected", "primary", True)
    assert project.run("gate").status == 1
    assert "decided: verified (accepted)" in project.run("audit", "vLLM").flat
    assert outcome(project, "--gate") == ("rejected", "primary", False)


def revert(project):
    project.commit()
    project.git("revert", "--no-edit", "HEAD")


@pytest.mark.parametrize(
    "take_back", [revert, lambda project: project.git("stash"), lambda project: project.git("checkout", ".")]
)
@pytest.mark.parametrize(
    ("kept", "taken_back", "expected"),
    [
        ([], "accept", ("rejected", "primary")),
        ([], "reject", ("rejected", "primary")),
        (["accept"], "undo", ("verified", "human")),
        (["accept"], "reject", ("verified", "human")),
        (["accept", "undo"], "accept", ("rejected", "primary")),
    ],
)
def test_git_takes_a_decision_back(repo, take_back, kept, taken_back, expected):
    for action in kept:
        decide(repo, action)
        repo.commit()
    repo.verify()
    before = repo.ledger()
    decide(repo, taken_back)
    take_back(repo)
    assert outcome(repo) == (*expected, True)
    assert repo.ledger() == before


def test_a_decision_returns_with_its_files(repo):
    decide(repo, "accept")
    repo.git("stash")
    repo.verify()
    repo.git("stash", "pop")
    assert outcome(repo) == ("verified", "human", False)


def test_deciding_on_another_lead_tells_of_a_dropped_decision_too(repo):
    decide(repo, "accept")
    repo.git("stash")
    assert NOTICE in decide(repo, "reject", "KIVI").flat
    assert outcome(repo) == ("rejected", "primary", False)


def test_a_line_edited_by_hand_does_not_get_its_decision_back(repo):
    decide(repo, "accept")
    repo.write("verified/leads/a.jsonl", repo.read("verified/leads/a.jsonl").replace("a talk", "a book"))
    assert outcome(repo) == ("rejected", "primary", True)


def test_standard_input_keeps_no_decision_of_its_own(repo, monkeypatch):
    def from_stdin():
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(f"- {WRONG}\n".encode())))
        return outcome(repo, "-")

    decide(repo, "accept")
    assert from_stdin() == ("verified", "human", False)
    repo.git("rm", "-rf", "verified", "rejected")
    assert from_stdin() == ("rejected", "primary", True)


@pytest.mark.parametrize("writes", range(4))
def test_an_interrupted_decision_is_finished_on_its_own_branch(repo, monkeypatch, writes):
    interrupted_accept(repo, monkeypatch, writes)
    assert outcome(repo) == ("verified", "human", False)
    assert not (repo.root / journal.JOURNAL).exists()


def test_an_interrupted_decision_does_not_follow_to_another_branch(repo, monkeypatch):
    repo.git("switch", "-c", "side")
    interrupted_accept(repo, monkeypatch)
    repo.git("switch", "main")
    assert outcome(repo) == ("rejected", "primary", True)


def test_an_interrupted_run_does_not_bring_back_what_git_has_since_taken(repo, monkeypatch):
    decide(repo, "reject", "KIVI")
    repo.commit()
    interrupted_accept(repo, monkeypatch)
    repo.git("reset", "--hard", "HEAD~")
    assert outcome(repo) == ("rejected", "primary", True)
    assert [lead["decisions"] for lead in repo.verify()] == [[], []]


def test_an_interrupted_decision_with_a_damaged_journal_is_told_of(repo, monkeypatch):
    interrupted_accept(repo, monkeypatch)
    repo.write(journal.JOURNAL, "[1")
    assert outcome(repo) == ("rejected", "primary", True)


def test_the_branch_is_known_in_a_worktree(repo, tmp_path):
    repo.git("worktree", "add", tmp_path / "other", "-b", "side")
    assert journal.current_branch(tmp_path / "other" / "leads") == "ref: refs/heads/side"
