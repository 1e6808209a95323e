"""The coverage report and the follow-up request, for a lead file that lists its topics and years."""

import pytest


@pytest.fixture
def surveyed(project):
    topics = "## Topics\nWorks from 2023 to 2025.\n\n1. Memory management\n2. Expert routing\n"
    leads = "## Serving\n- vLLM — 2309.06180\n- Clockwork — OSDI 2020\n- KVQuant — 2402.02750\n"
    project.write("leads/a.md", f"# Leads\n\n{topics}\n{leads}")
    project.write("chapter.md", "See [vLLM](https://arxiv.org/abs/2309.06180).\n")
    project.verify()
    return project


@pytest.mark.parametrize(
    ("output_format", "section"), [("table", "2 of 3 Serving"), ("markdown", "| Serving | 2 | 3 |")]
)
def test_the_report_names_each_gap(surveyed, output_format, section):
    text = surveyed.run("report", "--coverage", "--doc", "chapter.md", "--format", output_format).flat
    assert section in text
    for gap in ("their words) Expert routing", "2023–2025 Clockwork (2020)", "work 2024; 2025", "cites Clockwork"):
        assert gap in text.replace(":**", "")


def test_the_request_asks_for_the_thin_topics_and_lists_the_mistakes(surveyed):
    wanted, verified, rejected, *_ = surveyed.run("prompt").out.split("\n\n")
    assert "from 2023 to 2025" in wanted and "- Expert routing (0 verified)" in wanted
    assert "- vLLM — 2309.06180" in verified
    assert "- KVQuant — 2402.02750: " in rejected


def test_a_chapters_own_references_are_no_section(project):
    project.leads("vLLM — 2309.06180", "KIVI — 2402.02750")
    project.write("chapter.md", "Paging [1, 2].\n\n## References\n\n[1] arXiv:2309.06180\n[2] arXiv:2305.05920\n")
    project.verify("--doc", "chapter.md")
    coverage = project.run("report", "--coverage", "--doc", "chapter.md", "--format", "json").json["coverage"]
    assert ([each["verified"] for each in coverage["sections"]], coverage["uncited"]) == ([2], ["KIVI"])
