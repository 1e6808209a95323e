"""Reading the settings from a file and from the environment."""

import pytest

import leadcheck
from leadcheck.settings import load_settings


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\npath = 1", "leadcheck.toml:2: `path` is not a setting"),
        ("[gate]\nfail_on = ['x']", "leadcheck.toml:2: `fail_on` takes only"),
        ("pace = 'x'", "must be a number"),
        ("pace = nan", "must be a number"),
        ("paths = [1]", "must be a list of strings"),
        ("sites = 'x'", "must be a table of strings"),
        ("gate = 1", "`gate` must be a table"),
        ("paths = [", "not valid TOML"),
    ],
)
def test_bad_settings(project, text, message):
    project.write("leadcheck.toml", text)
    done = project.run("gate")
    assert done.status == 2 and message in done.err


def test_paths_from_pyproject_and_then_the_environment(project, monkeypatch):
    project.write("pyproject.toml", '[tool.leadcheck]\npaths = ["research/*_LEADS.md"]')
    project.leads("Orca", name="research/A_LEADS.md")
    project.leads("Quokka", name="research/notes.md")
    assert [lead.name for lead in leadcheck.parse(root=project.root)] == ["Orca"]
    monkeypatch.setenv("LEADCHECK_PATHS", "research/notes.md")
    assert [lead.name for lead in leadcheck.parse(root=project.root)] == ["Quokka"]


@pytest.mark.parametrize(
    ("variable", "text", "message"),
    [
        ("LEADCHECK_TIMEOUT", "-1", "LEADCHECK_TIMEOUT must be a number from 0 to 100000, not '-1'"),
        ("LEADCHECK_GATE_ALLOW_HUMAN", "maybe", "must be true or false, not 'maybe'"),
        ("LEADCHECK_GATE_FAIL_ON", "review,all", "takes only rejected, review, unchecked"),
    ],
)
def test_bad_variables(tmp_path, monkeypatch, variable, text, message):
    monkeypatch.setenv(variable, text)
    with pytest.raises(leadcheck.LeadcheckError, match=message):
        load_settings(tmp_path)


def test_the_root_is_the_nearest_folder_upward_with_leads(project, monkeypatch):
    project.leads("Orca")
    monkeypatch.chdir(project.write("book/part/notes.txt", "").parent)
    assert load_settings().root == project.root.resolve()
