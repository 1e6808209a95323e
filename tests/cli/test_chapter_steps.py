"""What `check --doc` suggests as the next step."""

from world import VLLM_TITLE

ENTRY = f"W. Kwon, Z. Li, S. Zhuang, and Y. Sheng, “{VLLM_TITLE},” arXiv:2309.06180, 2019."
CHAPTER = f"Paging helps [1].\n\n## References\n\n[1] {ENTRY}\n"


def steps(project, *flags):
    return " ".join(
        project.run("check", "--doc", "ch.md", *flags).out.partition("Next:")[2].partition("Checked ")[0].split()
    )


def test_each_step_names_the_chapter_and_a_correction_is_offered_once(project):
    project.write("ch.md", CHAPTER)
    report = "leadcheck check --doc ch.md -o report.html shows each sentence beside its source"
    assert steps(project) == f"leadcheck check --doc ch.md --fix applies 1 correction {report}"
    assert steps(project, "--fix") == report


def test_a_chapter_that_cites_nothing_has_no_next_step(project):
    project.write("ch.md", "Nothing is cited.\n")
    assert steps(project) == ""
