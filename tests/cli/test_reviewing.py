"""`review`: giving a lead a URL or ID, stopping early, and its counts."""

import io
import zipfile

import httpx
import pytest
import typer
from filelock import FileLock

from leadcheck.cli import reviewing
from leadcheck.settings import load_settings


@pytest.fixture
def review(project, monkeypatch):
    """A function that reviews with these keys and typed lines, and returns all that was printed, on one line.

    An exception among them is raised in its turn, and a function is called. No answer is read under the lock.
    """

    def run(*answers, **options):
        waiting = iter(answers)

        def answer(*_, default="", **__):
            with FileLock(project.root / ".leadcheck" / "lock", timeout=0):
                given = next(waiting, "")
            if isinstance(given, BaseException):
                raise given
            return (given() if callable(given) else given) or default

        monkeypatch.setattr(typer, "getchar", answer)
        monkeypatch.setattr(typer, "prompt", answer)
        project.capsys.readouterr()
        reviewing.walk(load_settings(project.root), (), "", **options)
        return " ".join(" ".join(project.capsys.readouterr()).split())

    return run


def verified(project, *lines):
    path = project.leads(*lines)
    project.verify()
    return path


def states(project):
    return [(lead["verdict"], lead["basis"]) for lead in project.run("report", "--format", "json").json["leads"]]


def test_an_id_that_verifies_is_written_to_every_file_and_the_gate_passes(project, review):
    project.write("leads/b.csv", "name,arxiv\nFastServe,\n")
    verified(project, "FastServe, KVQuant")
    shown = review("u", "2305.05920", "u", "arXiv:2401.18079")
    assert project.read("leads/a.md") == "# Leads\n\n- FastServe — 2305.05920\n- KVQuant — 2401.18079\n"
    assert project.read("leads/b.csv") == "name,arxiv\nFastServe,2305.05920\n"
    assert "2 leads given a URL or ID. No lead is open. Next: leadcheck gate" in shown
    assert (states(project), project.run("gate").status) == ([("verified", "primary")] * 2, 0)


def test_a_wrong_id_is_shown_with_its_evidence_and_not_written(project, review):
    path = verified(project, "FastServe")
    before = (path.read_bytes(), project.ledger())
    shown = review("u", "no idea", "u", "2402.02750", "q")
    assert "`no idea` is no URL or ID" in shown
    assert "This is “KIVI: A Tuning-Free" in shown
    assert "Not written. With it the lead would be rejected." in shown
    assert "accept as arxiv.org/abs/2402.02750" not in shown
    assert (path.read_bytes(), project.ledger()) == before


def test_a_wrong_id_of_another_scheme_is_replaced(project, review):
    verified(project, "FasterMoE — 2202.09368")
    review("u", "https://doi.org/10.1145/3503221.3508418")
    assert project.read("leads/a.md").endswith("- FasterMoE — doi:10.1145/3503221.3508418\n")


def test_an_address_does_not_displace_a_right_id_to_hide_a_wrong_year(project, review):
    path = verified(project, "vLLM — 2309.06180, 2015")
    before = path.read_bytes()
    assert "would be rejected" in review("u", "github.com/vllm-project/vllm", "q")
    assert path.read_bytes() == before


def test_an_address_that_was_not_checked_is_not_written(project, review):
    path = verified(project, "KIVI — 2402.02750")
    before = path.read_bytes()
    assert "Not written." in review("u", "https://example.org/elsewhere", "q", keys=["KIVI"])
    assert path.read_bytes() == before


def test_an_outage_is_no_verdict_and_keeps_what_was_typed(project, world, review):
    path = verified(project, "FastServe")
    before = (path.read_bytes(), project.ledger())
    world.faults[""] = lambda _: httpx.Response(503)
    shown = review("u", "2305.05920", "q")
    assert "which is no verdict" in shown
    assert "give them again later leads/a.md:3 FastServe: 2305.05920" in shown
    assert (path.read_bytes(), project.ledger()) == before
    assert "again later" not in review("u", "2305.05920", "u", world.faults.clear)
    assert states(project) == [("verified", "primary")]


def test_a_folder_is_kept_in_the_file_and_the_ledger(project, world, review):
    api = "https://api.github.com/repos/vllm-project/vllm"
    world.pages[f"{api}/contents/quokka"] = lambda _: httpx.Response(200, json=[{"name": "main.py"}])
    verified(project, "Quokka")
    review("u", "github.com/vllm-project/vllm/tree/main/quokka")
    assert project.read("leads/a.md").endswith("- Quokka — https://github.com/vllm-project/vllm/tree/main/quokka\n")
    assert "Quokka — vllm-project/vllm/tree/main/quokka match" in project.run("report", "--all").flat
    assert project.verify()[0]["claimed"]["folder"] == "main/quokka"


def test_a_doubt_can_be_settled_on_the_reviewers_word(project, review):
    path = verified(project, "EAGLE — official repo")
    before = path.read_bytes()
    assert "The sources leave a doubt" in review("u", "github.com/NVlabs/EAGLE", "a")
    assert (path.read_bytes(), project.verify()[0]["record"]["repo"]) == (before, "NVlabs/EAGLE")


def test_a_listed_lead_is_reinstated(project, review):
    verified(project, "# Rejected", "FastServe")
    assert "reinstated on your word" in review("u", "2305.05920")
    assert project.read("leads/a.md").endswith("- FastServe — 2305.05920\n")
    assert states(project) == [("verified", "human")]


def test_a_chapters_reference_is_given_its_id(project, review):
    reference = (
        "[1] B. Wu and Y. Zhong. Fast Distributed Inference Serving for Large Language Models. arXiv:{}, 2023.\n"
    )
    text = "# Serving\n\nJobs are preempted [1].\n\n## References\n\n" + reference
    project.write("chapter.md", text.format("2402.02750"))
    project.verify("--doc", "chapter.md")
    review("u", "2305.05920")
    assert project.read("chapter.md") == text.format("2305.05920")
    assert project.run("gate", "--doc", "chapter.md").status == 0


def test_a_file_that_cannot_be_edited_gets_an_alternative(project, review):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("a.md", "# Leads\n\n- FastServe\n")
    project.write("leads.zip", packed.getvalue())
    project.verify("leads.zip")
    assert "Write it there by hand, or press `a`" in review("u", "2305.05920", "a")
    assert states(project) == [("verified", "human")]


def test_a_file_that_is_saved_meanwhile_is_not_overwritten(project, world, review):
    path = verified(project, "FastServe")

    def save(_):
        project.leads("FastServe", "Orca")

    world.faults["arxiv"] = save
    assert "changed while it was being checked" in review("u", "2305.05920", "q")
    assert path.read_text().endswith("- FastServe\n- Orca\n")


@pytest.mark.parametrize("ending", [[KeyboardInterrupt()], [EOFError()], [""], ["u", typer.Abort()]])
def test_stopping_keeps_what_was_decided(project, review, ending):
    verified(project, "Quokka", "Orca")
    assert "1 decision saved. Still 1 open lead." in review("r", *ending)
    assert states(project) == [("rejected", "human"), ("review", "primary")]


def test_the_hint_and_the_screen_count_alike(project, review):
    project.leads("Quokka", "Orca", "EAGLE-2 — 2401.15077", "KIVI — 2402.02750", "# Rejected", "FastServe", "Wombat")
    words = "4 open leads: 2 review, 1 rejected, 1 listed as rejected but real"
    assert f"to settle {words}" in project.run("verify").flat
    assert f"Lead 4 of {words}" in review(*"ssss")


def test_one_key_does_not_accept_the_first_of_rival_candidates(project, review):
    project.leads("EAGLE — official repo")
    shown = project.run("verify").flat
    assert "see https://github.com/NVlabs/EAGLE or https://github.com/" in shown
    assert "only the first candidate" in project.run("accept", "EAGLE", "--why", "Read it", "--dry-run").flat
    printed = review("a", "q")
    assert "a accept" not in printed and "0 decisions saved" in printed
    assert "1 decision saved" in review("2")
    assert project.verify()[0]["record"]["repo"] != "NVlabs/EAGLE"


def test_a_repo_may_be_given_as_it_is_cloned(project, review):
    project.leads("EAGLE — official repo")
    project.verify()
    review("u", "git@github.com:SafeAILab/EAGLE.git", "a")
    assert project.verify()[0]["record"]["url"] == "https://github.com/SafeAILab/EAGLE"
