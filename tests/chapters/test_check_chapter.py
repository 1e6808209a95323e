"""`check --doc`, and the counts that every run on a chapter gives."""

from collections import Counter

import pytest
from world import VLLM_TITLE, down

import leadcheck

CHAPTER = f"""# Caches

Sharing saves 55% of the memory [1].

[FastServe](https://arxiv.org/abs/2305.05920) has 77× the throughput.

Some kernel is 3× faster.

## References

[1] W. Kwon, Z. Li, S. Zhuang, and Y. Sheng, “{VLLM_TITLE},” arXiv preprint arXiv:2309.06180, 2023.
"""
SENTENCE = "Checked 2 citations, 2 figures and 0 quotations; could not check 1 figure."


def check(project, text, *flags):
    project.write("ch.md", text)
    return project.run("check", "--doc", "ch.md", *flags)


def at_level(done, level):
    return [(each["line"], each["rule"]) for each in done.json["findings"] if each["level"] == level]


def test_a_chapter_is_checked_whole_and_nothing_is_left_behind(project):
    done = check(project, CHAPTER, "--format", "json")
    assert (done.status, done.json["passed"], done.json["summary"]["verified"]) == (1, False, 2)
    assert at_level(done, "error") == [(5, "figure-not-in-source")]
    assert done.json["counts"]["figures"] == {"checked": 2, "not_checked": 1}
    assert [path.name for path in project.root.iterdir()] == ["ch.md"]
    assert check(project, CHAPTER.replace("77×", "31.4×")).status == 0
    assert project.run("check", "--doc", "ch.md", "--strict").status == 1


def test_errors_come_first_and_what_was_found_is_only_counted(project):
    out = check(project, CHAPTER).out
    assert out.index("error[figure-not-in-source]") < out.index("warning[")
    assert ("note[figure-in-source]" in out, "Not shown: 1 note" in out) == (False, True)
    assert "note[figure-in-source]" in check(project, CHAPTER, "--all").out


@pytest.mark.parametrize("name", ["table", "markdown", "github", "html"])
def test_each_summary_has_the_counts(project, name):
    assert SENTENCE in check(project, CHAPTER, "--format", name).out
    project.leads("FastServe — 2305.05920")
    assert SENTENCE in project.run("verify", "--doc", "ch.md", "--format", name).out
    assert SENTENCE in project.run("gate", "--doc", "ch.md", "--format", name).out


@pytest.mark.parametrize("name", ["sarif", "junit"])
def test_the_formats_for_programs_have_the_findings(project, name):
    assert "figure-not-in-source" in check(project, CHAPTER, "--format", name).out


def test_a_rule_that_is_off_checks_no_more(project):
    project.write("leadcheck.toml", '[doc.levels]\nfigure-without-source = "off"\n')
    assert SENTENCE in check(project, CHAPTER).out


def test_a_link_to_no_paper_is_one_error(project):
    done = check(project, "See https://arxiv.org/abs/2301.99999.\n\nAnd arXiv:2301.99999 again.\n", "--format", "json")
    assert at_level(done, "error") == [(1, "rejected")]


def test_a_link_is_held_to_its_words(project):
    done = check(project, "[EAGLE-2](https://arxiv.org/abs/2305.05920) drafts.\n", "--format", "json")
    assert at_level(done, "error") == [(1, "wrong-name")]


def test_a_link_may_have_the_name_that_only_the_abstract_gives(project):
    done = check(project, "[vLLM](https://arxiv.org/abs/2309.06180) pages.\n", "--format", "json")
    assert (done.status, at_level(done, "warning"), done.json["summary"]["verified"]) == (0, [], 1)


def test_a_dead_link_that_may_be_no_source_only_warns(project):
    done = check(project, "Ask on [the forum](https://example.org/gone).\n", "--format", "json")
    assert (done.status, at_level(done, "warning")) == (0, [(1, "rejected")])


def test_a_chapter_that_cites_nothing_says_so(project):
    done = check(project, "Nothing is cited.\n")
    assert (done.status, "Checked 0 citations" in done.out) == (0, True)


def test_further_leads_answer_the_chapters_keys(project):
    project.write("refs.bib", f"@misc{{kwon, title = {{{VLLM_TITLE}}}, eprint = {{2309.06180}}}}")
    text = "Sharing saves 55% of the memory [@kwon].\n"
    assert at_level(check(project, text, "--format", "json"), "error") == [(1, "source-not-verified")]
    assert check(project, text, "refs.bib", "KIVI — 2402.02750").status == 0


def test_an_outage_rejects_nothing(project, world):
    world.faults[""] = down
    done = check(project, CHAPTER, "--format", "json")
    assert (done.status, done.json["summary"]["unchecked"]) == (3, 2)
    assert [done.json["counts"][kind]["checked"] for kind in ("citations", "figures", "quotations")] == [0, 0, 0]
    assert done.json["counts"]["figures"]["not_checked"] == 3


def test_a_reference_is_fixed_and_the_chapter_checked_again(project):
    right = CHAPTER.replace("77×", "31.4×")
    assert check(project, right.replace("2023.", "2019."), "--fix").status == 0
    assert project.read("ch.md") == right


def test_the_report_never_replaces_the_chapter(project):
    assert check(project, "Nothing is cited.\n", "-o", "ch.md").status == 2
    assert project.read("ch.md") == "Nothing is cited.\n"


def test_a_missing_part_is_told(project):
    project.write("a.tex", "\\documentclass{article}\n\\begin{document}\n\\input{gone}\n\\end{document}\n")
    done = project.run("check", "--doc", "a.tex")
    assert "gone" in done.out + done.err


def test_the_python_function(project):
    result = leadcheck.check_chapter(project.write("ch.md", CHAPTER), root=project.root)
    assert (result.passed, len(result.leads), result.counts.figures.checked) == (False, 2, 2)
    assert Counter(finding.level for finding in result.findings)[leadcheck.Level.ERROR] == 1


def test_the_last_line_says_what_was_read(project):
    before, last = check(project, CHAPTER).out.rstrip().rsplit("\n", 1)
    assert "Next: " in before and last.startswith("Read ")


def test_the_bounds_that_a_figure_lacks_are_listed_as_a_sentence(project):
    assert "77× is given without its model, hardware, workload or baseline." in check(project, CHAPTER).flat
