"""GitHub annotations, SARIF and JUnit XML."""

from xml.etree import ElementTree


def test_ci_formats_point_at_the_line(project, monkeypatch, tmp_path):
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(tmp_path / "summary.md"))
    project.judge("vLLM — 2305.05920")
    assert project.run("gate", "--format", "github").out.startswith(
        "::error file=leads/a.md,line=3,title=leadcheck rejected::vLLM"
    )
    assert "Gate failed" in (tmp_path / "summary.md").read_text(encoding="utf-8")
    (result,) = project.run("gate", "--format", "sarif").json["runs"][0]["results"]
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "leads/a.md"},
        "region": {"startLine": 3},
    }
    assert ElementTree.fromstring(project.run("gate", "--format", "junit").out).get("failures") == "1"


def test_junit_has_a_suite_for_each_file_and_fails_only_on_errors(project):
    project.leads("KIVI — 2402.02750", "vLLM — 2305.05920")
    project.write("chapter.md", "It has 3x the throughput.\n")
    project.verify()
    suites = ElementTree.fromstring(project.run("gate", "--doc", "chapter.md", "--format", "junit").out)
    assert [(suite.get("name"), suite.get("tests"), suite.get("failures")) for suite in suites] == [
        ("leads/a.md", "2", "1"),
        ("chapter.md", "1", "0"),
    ]
    assert [[child.tag for child in case] for case in suites.iter("testcase")] == [[], ["failure"], ["system-out"]]
