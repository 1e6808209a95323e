"""From a red gate to a green one."""

import json
import re
from dataclasses import replace

import pytest
from conftest import Project
from hypothesis import given
from hypothesis import strategies as st
from world import VLLM_TITLE, Paper, down

from leadcheck.cli import reviewing
from leadcheck.ledger import entry
from leadcheck.operations.fix import correct
from leadcheck.reading import parse_bytes
from leadcheck.settings import load_settings
from leadcheck.workspace.files import decode


def rules(project, *arguments):
    return [finding["rule"] for finding in project.findings(*arguments) if finding["level"] == "error"]


def test_end_to_end_in_a_git_repo(project, world, tmp_path):
    project.run("init")
    project.leads("KIVI — 2402.02750", name="leads/leads.md")
    project.verify()
    project.commit()
    project.leads("KIVI — 2402.02750", "vLLM — 2305.05920", "Orca", name="leads/leads.md")
    assert rules(project) == ["new", "new"]
    assert project.run("verify", "--gate").status == 1
    assert rules(project) == ["rejected", "review"]
    project.commit()

    assert "+- vLLM — 2309.06180" in project.run("fix").out
    assert "2305.05920" in project.read("leads/leads.md")
    project.run("fix", "--write")
    project.run("accept", "orca", "--why", "It is the serving paper.")
    assert project.run("verify", "--gate").status == 0
    assert "vLLM — [-2305.05920-] {+2309.06180+}" in project.run("diff", "HEAD").out
    assert [change["kind"] for change in project.run("diff", "HEAD", "--format", "json").json["changes"]] == [
        "edited",
        "promoted",
    ]
    assert "<del>2305.05920</del> <ins>2309.06180</ins>" in project.run("diff", "HEAD", "--format", "markdown").out
    project.commit()

    project.git("clone", ".", tmp_path / "clone")
    clone = Project(tmp_path / "clone", project.capsys)
    world.faults[""] = down
    assert clone.run("gate").status == 0
    assert "rejected (wrong-work) as “vLLM — 2305.05920”" in clone.run("audit", "vllm").flat
    assert "We build vLLM, a server" in clone.run("audit", "vllm").flat
    assert "Accepted by maintainers" in clone.run("audit", "orca").flat
    assert not (clone.root / ".leadcheck").exists()
    clone.write("leads/leads.md", clone.read("leads/leads.md").replace("02750", "02751"))
    assert rules(clone) == ["changed"]


def branch(project, name, change):
    project.git("switch", "-c", name, "main")
    change()
    project.commit()


@pytest.mark.parametrize(("first", "second"), [("vLLM — 2309.06180", "EAGLE — 2401.15077"), ("Quokka", "Orca")])
def test_additions_to_two_sections_merge_cleanly(project, first, second):
    def with_leads(one, two):
        project.leads("## One", "KIVI — 2402.02750", *one, "## Two", "KVQuant — 2401.18079", *two)
        project.verify()

    with_leads([], [])
    project.commit()
    branch(project, "left", lambda: with_leads([first], []))
    branch(project, "right", lambda: with_leads([], [second]))
    project.git("merge", "left")
    merged = project.ledger()
    assert len(project.verify()) == 4
    assert project.ledger() == merged


def test_conflict_markers_are_named_and_mended_with_both_sides_decisions(project):
    project.leads("KIVI — 2402.02750", "Orca", "Quokka")
    project.verify()
    project.commit()
    branch(project, "left", lambda: project.run("accept", "Orca", "--why", "left's reason"))
    branch(project, "right", lambda: project.run("reject", "Quokka", "--why", "right's reason"))
    assert project.git("merge", "left", check=False).returncode
    assert "conflict-markers" in rules(project)
    assert "Mended" in project.run("verify").err
    assert [[each["why"] for each in lead["decisions"]] for lead in project.verify()] == [
        [],
        ["left's reason"],
        ["right's reason"],
    ]
    assert project.run("gate").status == 0


def test_a_decision_can_be_undone_and_lapses_with_its_claim(project):
    project.judge("Quokka — 2202.09368")
    assert project.run("accept", "Quokka", "--why", " ").status == 2
    project.run("accept", "Quokka", "--why", "The talk calls it so.")
    project.run("undo", "Quokka")
    assert rules(project) == ["review"]
    project.run("accept", "Quokka", "--why", "The talk calls it so.")
    assert rules(project) == []
    lead = project.judge("Quokka — 2402.02750")
    assert (lead["verdict"], len(lead["decisions"])) == ("review", 3)
    assert "lapsed" in lead["warnings"][0]


def test_verify_keeps_a_decision_and_says_when_the_sources_turn_against_it(project, world):
    project.judge("Quokka — 2202.09368")
    project.run("accept", "Quokka", "--why", "The talk calls it so.")
    world.papers["2202.09368"].comment = "Withdrawn"
    assert "has since become rejected/withdrawn" in project.run("verify", "--refresh").flat
    assert project.verify()[0]["basis"] == "human"


def test_accepting_needs_a_source(project):
    project.judge("Quokka")
    assert "--url" in project.run("accept", "Quokka", "--why", "Seen.").err
    assert project.run("accept", "Quokka", "--why", "Seen.", "--url", "javascript:alert(1)").status == 2
    project.run("accept", "Quokka", "--why", "Seen.", "--url", "https://example.org/q")
    assert project.verify()[0]["record"]["url"] == "https://example.org/q"


def test_an_ambiguous_key_lists_the_choices(project):
    project.leads("EAGLE — 2401.15077", "EAGLE-2 — 2406.16858")
    project.verify()
    assert "fits 2 leads" in project.run("audit", "eag").err
    assert [
        project.run("audit", key, "--format", "json").json["lead"]["name"] for key in ("eagle", "16858", "leads/a.md:4")
    ] == ["EAGLE", "EAGLE-2", "EAGLE-2"]


def test_a_rejection_is_remembered_across_files_and_clones(project):
    project.judge("Orca")
    project.run("reject", "Orca", "--why", "Off topic.")
    project.judge("KIVI — 2402.02750")
    (project.root / ".leadcheck/ledger.db").unlink()
    project.leads("Orca", name="leads/b.md")
    again = project.verify()[1]
    assert (again["verdict"], again["basis"], again["decisions"][0]["why"]) == ("rejected", "human", "Off topic.")


def test_a_corrected_mistake_is_recognised_in_another_file(project):
    project.judge("vLLM — 2305.05920")
    project.judge("vLLM — 2309.06180")
    project.leads("vLLM — 2305.05920", name="leads/b.md")
    assert "already rejected in leads/a.md" in project.verify()[1]["warnings"][0]


def test_a_name_listed_in_one_file_and_verified_in_another(project):
    project.leads("KIVI — 2402.02750")
    project.leads("## Rejected", '"KIVI"', name="leads/b.md")
    assert [lead["verdict"] for lead in project.verify()] == ["verified", "rejected"]
    assert "Conflict" in project.run("report").out


@pytest.mark.parametrize(
    ("policy", "expected"),
    [
        ("", ["rejected"]),
        ('fail_on = ["review"]', []),
        ("allow_human = false", ["rejected", "basis"]),
        ("max_age_days = 5", ["stale", "rejected", "stale"]),
    ],
)
def test_gate_policies(project, days_later, policy, expected):
    project.write("leadcheck.toml", f"[gate]\n{policy}")
    project.leads("KIVI — 2402.02750", "Quokka — 2413.00001", "Orca")
    project.verify()
    project.run("accept", "Orca", "--why", "Seen.")
    days_later(10)
    assert rules(project) == expected


def test_since_holds_only_new_leads(project):
    project.leads("Quokka", "Orca")
    project.commit()
    project.leads("Quokka", "Orca", "KIVI — 2402.02750")
    assert rules(project, "--since", "main") == ["new"]
    project.verify()
    assert project.run("gate", "--since", "main").status == 0
    assert project.run("gate", "--since", "nowhere").status == 2


@pytest.mark.parametrize("is_resealed", [False, True])
def test_a_verdict_edited_by_hand_fails_the_gate_and_is_replaced(project, is_resealed):
    project.judge("vLLM — 2305.05920")
    data = json.loads(project.read("rejected/leads/a.jsonl")) | {"verdict": "verified", "reason": "match"}
    line = entry._sealed({k: v for k, v in data.items() if k != "seal"}) if is_resealed else json.dumps(data)
    project.write("rejected/leads/a.jsonl", "")
    project.write("verified/leads/a.jsonl", line + "\n")
    assert rules(project) == ["tampered"]
    assert project.verify()[0]["verdict"] == "rejected"


def test_checks_edited_to_match_break_the_seal(project):
    project.judge("vLLM — 2305.05920")
    text = project.read("rejected/leads/a.jsonl").replace(
        '"rejected", "reason": "wrong-work"', '"verified", "reason": "match"'
    )
    project.write("rejected/leads/a.jsonl", text.replace('"fail"', '"pass"'))
    assert rules(project) == ["tampered"]


WRONG_TITLE = VLLM_TITLE.replace("Memory", "Cache")


@pytest.mark.parametrize(
    ("name", "text", "old", "new"),
    [
        (
            "a.md",
            "•  vLLM  — [2305.05920](https://arxiv.org/abs/2305.05920)\r\n•  vLLM — 2305.05920：缓存\r\n",
            "2305.05920",
            "2309.06180",
        ),
        ("a.md", "- vLLM [pdf][1]\n\n[1]: https://arxiv.org/pdf/2305.05920\n", "2305.05920", "2309.06180"),
        ("a.md", "- FasterMoE — 2202.09368\n", "2202.09368", "doi:10.1145/3503221.3508418"),
        ("a.md", "- vLLM — 2309.06180, OSDI 2022\n", "OSDI 2022", "SOSP 2023"),
        ("a.md", "- Orca — USENIX OSDI 2020\n", "2020", "2022"),
        ("a.md", "- DeepEP — https://github.com/ROCm/DeepEP\n", "ROCm", "deepseek-ai"),
        ("a.csv", "Name;arXiv\r\nvLLM;2309.0618\r\n", "0618", "06180"),
        ("a.json", '[{"name": "vLLM", "arxiv": "2305.05920"}]', "2305.05920", "2309.06180"),
        (
            "a.bib",
            f"@inproceedings{{k2021,\n title = {{{VLLM_TITLE}}},\n booktitle = {{SOSP}}, year = 2021}}\n",
            "= 2021",
            "= 2023",
        ),
        (
            "a.bib",
            f"@article{{k,\n title = {{{WRONG_TITLE.replace('Large', '{L}arge')}}},\n eprint = {{2309.06180}}}}\n",
            "Cache",
            "Memory",
        ),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_fix_touches_only_the_wrong_characters(project, name, text, old, new, encoding):
    path = project.write(f"leads/{name}", text.encode(encoding))
    project.verify()
    project.run("fix", "--write")
    assert path.read_bytes() == text.replace(old, new).encode(encoding)
    assert {lead["verdict"] for lead in project.verify()} == {"verified"}


def test_fix_swaps_two_ids_and_leaves_a_right_lead_with_the_same_id(project):
    project.leads("KIVI — 2401.18079; KVQuant — 2402.02750", "KVQuant — 2401.18079")
    project.verify()
    project.run("fix", "--write")
    assert project.read("leads/a.md").endswith("- KIVI — 2402.02750; KVQuant — 2401.18079\n- KVQuant — 2401.18079\n")


@pytest.mark.parametrize(("wrong", "is_fixed"), [("2401.15077", True), ("2402.02750", False)])
def test_fix_picks_among_namesakes_only_where_one_is_plainly_meant(project, world, wrong, is_fixed):
    world.papers["2501.14818"] = Paper(
        "Eagle 2: Building Post-Training Data Strategies from Scratch", authors=["Zhiqi Li"]
    )
    project.judge(f"EAGLE-2 — {wrong}")
    assert ("+- EAGLE-2 — 2406.16858" in project.run("fix").out) is is_fixed


def test_fix_applies_only_what_verifies(project, world):
    world.papers["2309.06180"].comment = "Withdrawn"
    assert project.judge("vLLM — 2305.05920")["suggestion"]
    assert project.run("fix", "--write").out == ""


def test_fix_refuses_a_file_that_changed_since_the_run(project):
    project.judge("vLLM — 2305.05920")
    changed = project.write("leads/a.md", project.read("leads/a.md") + "\nA remark.\n").read_bytes()
    done = project.run("fix", "--write")
    assert (done.status, (project.root / "leads/a.md").read_bytes()) == (2, changed)


IDS = st.builds("23{:02}.{:05}".format, st.integers(1, 12), st.integers(1, 99999))
LAYOUTS = {
    "a.md": ("", "- [{0}](https://arxiv.org/abs/{1}v2), ICML 2023: {0} note\r\n"),
    "a.txt": ("", "• {0} — {1}\n"),
    "a.csv": ("name;arxiv\n", '"{0}";{1}\n'),
    "a.jsonl": ("", '{{"name": "{0}", "arxiv": "{1}"}}\n'),
    "a.bib": ("", "@misc{{{0},\n title = {{{0}}},\n eprint = {{{1}}}}}\n"),
}


@given(st.sampled_from(sorted(LAYOUTS)), st.lists(IDS, min_size=1, max_size=5), IDS, st.integers(0, 4))
def test_a_fix_changes_only_the_corrected_field(label, ids, right, place):
    header, row = LAYOUTS[label]
    data = (header + "".join(row.format(f"Zeta{n}Net", paper) for n, paper in enumerate(ids))).encode()
    file = parse_bytes(data, label)
    wrong = file.leads[place % len(ids)]
    corrected = replace(wrong.claim, arxiv=right)
    patch = correct(file, decode(data, label), {wrong: corrected})
    expected = tuple(replace(lead, claim=corrected) if lead is wrong else lead for lead in file.leads)
    assert parse_bytes(patch.text.encode(), label).leads == expected


def test_review_saves_each_key_at_once(project, monkeypatch):
    project.leads("EAGLE — official repo", "Quokka", "Orca", "FasterMoE")
    project.verify()
    assert re.search("needs a terminal.*accept KEY", project.run("review").err)
    monkeypatch.setattr(reviewing.typer, "getchar", iter("x2rsq").__next__)
    reviewing.walk(load_settings(project.root), (), "")
    picked, *others = project.verify()
    assert (picked["basis"], picked["record"]["repo"]) == ("human", "SafeAILab/EAGLE")
    assert [lead["basis"] for lead in others] == ["human", "primary", "primary"]
