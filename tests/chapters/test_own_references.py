"""The life of a chapter's own references in the ledger."""

import shutil
import socket

import pytest
from world import VLLM_TITLE

FASTSERVE_TITLE = "Fast Distributed Inference Serving for Large Language Models"
VLLM = f"W. Kwon, Z. Li, S. Zhuang, and Y. Sheng, “{VLLM_TITLE},” arXiv preprint arXiv:2309.06180, 2023."
FASTSERVE = f"B. Wu and Y. Zhong, “{FASTSERVE_TITLE},” arXiv preprint arXiv:2305.05920, 2023."
WRONG_AUTHORS = FASTSERVE.replace("B. Wu and Y. Zhong", "J. Doe and R. Roe")
INVENTED = "J. Doe and R. Roe, “Adaptive Gradient Routing for Protein Folding on Mobile Phones,” in Proc. OSDI, 2022."
BIB = f"""@misc{{kwon, title = {{{VLLM_TITLE}}}, eprint = {{2309.06180}}}}
@misc{{wu, title = {{{FASTSERVE_TITLE}}}, eprint = {{2305.05920}}}}
"""


def write_chapter(project, *references, name="ch.md"):
    """Writes a chapter that cites its references on line 3, and lists them on lines 7, 9 and so on."""
    markers = ", ".join(f"[{number}]" for number in range(1, len(references) + 1))
    listed = "".join(f"[{number}] {each}\n\n" for number, each in enumerate(references, 1))
    project.write(name, f"# Caches\n\nOthers have studied this {markers}.\n\n## References\n\n{listed}")


def write_latex(project, name, key):
    body = f"Others have studied this~\\cite{{{key}}}.\n\\bibliography{{refs}}"
    project.write(name, f"\\documentclass{{article}}\n\\begin{{document}}\n{body}\n\\end{{document}}\n")
    project.write("refs.bib", BIB)


def errors(project, *arguments):
    found = project.findings(*arguments)
    return [(each["file"], each["line"], each["rule"]) for each in found if each["level"] == "error"]


@pytest.mark.parametrize("wrong", [INVENTED, WRONG_AUTHORS])
def test_a_wrong_reference_fails_at_its_entry_and_where_it_is_cited(project, wrong):
    write_chapter(project, VLLM, wrong)
    project.verify("--doc", "ch.md")
    assert errors(project, "--doc", "ch.md") == [("ch.md", 9, "rejected"), ("ch.md", 3, "source-not-verified")]


def test_the_gate_needs_no_connection_and_no_database(project, world, monkeypatch):
    write_chapter(project, VLLM)
    project.write("ch.md", project.read("ch.md").replace("Others have studied this", "Sharing saves 55% of memory"))
    project.verify("--doc", "ch.md")
    shutil.rmtree(project.root / ".leadcheck")
    world.requests.clear()
    opened = []
    monkeypatch.setattr(socket.socket, "__init__", lambda *arguments, **_: opened.append(arguments))
    done = project.run("gate", "--doc", "ch.md")
    assert (done.status, opened, world.requests) == (0, [], [])
    assert "Checked 1 citation, 1 figure and 0 quotations" in done.out
    assert not (project.root / ".leadcheck").exists()


def test_a_chapter_that_was_never_verified_names_the_command_once(project):
    write_chapter(project, VLLM, FASTSERVE)
    done = project.run("gate", "--doc", "ch.md")
    assert done.status == 1
    assert done.out.count("`leadcheck verify --doc ch.md`") == 1
    assert "could not check 2 citations" in done.out


def test_runs_without_the_chapter_leave_its_references_and_decisions_alone(project):
    project.leads("KIVI — 2402.02750")
    write_chapter(project, VLLM, INVENTED)
    project.verify("--doc", "ch.md")
    assert project.run("gate").status == 0
    assert project.run("accept", "ch.md:9", "--why", "Seen in print.", "--url", "https://example.org/a").status == 0
    before = project.ledger()
    for flags in ((), (), ("--refresh",)):
        assert [lead["name"] for lead in project.verify(*flags)] == ["KIVI"]
    assert project.ledger() == before
    assert errors(project, "--doc", "ch.md") == []
    assert "Seen in print." in project.run("audit", "ch.md:9").flat
    assert project.run("audit", "--check").status == 0


def test_a_project_may_have_only_a_chapter(project):
    write_chapter(project, VLLM, INVENTED)
    project.verify("--doc", "ch.md")
    assert errors(project) == [("ch.md", 9, "rejected")]
    assert "`--doc` holds a chapter's text too" in project.run("gate").err
    assert len(project.verify()) == 2
    assert "2 leads" in project.run("report").out
    project.commit()
    assert project.run("diff", "HEAD", "--format", "json").json["changes"] == []


def test_a_chapter_with_neither_references_nor_lead_files_is_sent_to_check(project):
    project.write("ch.md", "See [vLLM](https://arxiv.org/abs/2309.06180).\n")
    done = project.run("verify", "--doc", "ch.md")
    assert (done.status, "`leadcheck check --doc ch.md`" in done.err) == (2, True)


@pytest.mark.parametrize("sentence", ["Others have studied this", "PagedAttention"])
def test_a_reference_is_fixed_like_a_lead(project, sentence):
    write_chapter(project, VLLM.replace("2023.", "2019."))
    project.write("ch.md", project.read("ch.md").replace("Others have studied this", sentence))
    project.verify("--doc", "ch.md")
    project.run("fix", "--write")
    assert VLLM in project.read("ch.md")
    assert project.run("verify", "--doc", "ch.md", "--gate").status == 0


def test_a_deleted_chapter_retires_its_references_and_keeps_their_decisions(project):
    project.leads("KIVI — 2402.02750")
    write_chapter(project, VLLM, INVENTED)
    project.verify("--doc", "ch.md")
    project.run("reject", "ch.md:9", "--why", "Nobody wrote it.")
    project.verify()
    (project.root / "ch.md").unlink()
    project.verify()
    assert not (project.root / "verified/ch.jsonl").exists()
    assert "Nobody wrote it." in project.read("rejected/_retired.jsonl")


def test_a_reference_list_that_is_taken_out_is_retired(project):
    project.leads("KIVI — 2402.02750")
    write_chapter(project, VLLM)
    project.verify("--doc", "ch.md")
    project.write("ch.md", "Nothing is cited.\n")
    project.verify("--doc", "ch.md")
    assert not (project.root / "verified/ch.jsonl").exists()


def test_chapters_that_share_a_bibliography_keep_each_its_own_entries(project):
    project.leads("KIVI — 2402.02750")
    write_latex(project, "a.tex", "kwon")
    write_latex(project, "b.tex", "wu")
    project.verify("--doc", "a.tex")
    project.verify("--doc", "b.tex")
    assert errors(project, "--doc", "a.tex", "--doc", "b.tex") == []
    project.verify()
    (project.root / "b.tex").unlink()
    project.verify()
    stored = project.read("verified/refs.bib.jsonl")
    assert ("2309.06180" in stored, "2305.05920" in stored) == (True, False)


@pytest.mark.parametrize("others", [(), ("leads/a.md",)])
def test_a_file_that_is_both_lead_file_and_chapter_counts_once(project, others):
    project.leads("KIVI — 2402.02750")
    write_chapter(project, VLLM, FASTSERVE, name="leads/ch.md")
    keys = [lead["key"] for lead in project.verify()]
    before = project.ledger()
    assert [lead["key"] for lead in project.verify(*others, "--doc", "leads/ch.md")] == keys
    assert project.ledger() == before
    assert errors(project, "--doc", "leads/ch.md") == []


def test_a_bibliography_that_is_a_lead_file_stays_whole(project):
    write_latex(project, "a.tex", "kwon")
    project.write("leadcheck.toml", 'paths = ["refs.bib"]\n')
    assert len(project.verify("--doc", "a.tex")) == 2
    before = project.ledger()
    assert len(project.verify()) == 2
    assert project.ledger() == before


def test_a_reference_that_a_lead_file_has_verified_needs_no_line_of_its_own(project):
    project.leads("vLLM — 2309.06180")
    project.verify()
    project.write("ch.md", "Others have studied this.[^a]\n\n[^a]: https://arxiv.org/abs/2309.06180\n")
    assert errors(project, "--doc", "ch.md") == []


def test_fix_rewrites_a_link_in_the_file_that_holds_it(project):
    project.leads("vLLM — 2309.06180")
    project.write("a.tex", "\\documentclass{article}\n\\begin{document}\n\\input{part}\n\\end{document}\n")
    project.write("part.tex", "See \\url{https://www.alphaxiv.org/abs/2309.06180}.\n")
    project.verify("--doc", "a.tex")
    project.run("fix", "--write")
    assert project.read("part.tex") == "See \\url{https://arxiv.org/abs/2309.06180}.\n"


def test_the_texts_errors_stand_before_those_of_the_lead_files(project):
    project.leads("FasterMoE — 2202.09368")
    write_chapter(project, INVENTED)
    project.verify("--doc", "ch.md")
    out = project.run("gate", "--doc", "ch.md").out
    assert out.index("ch.md:3: error") < out.index("leads/a.md:3: error")
    assert "In the text: 2 errors. In the lead files: 1 error." in out
