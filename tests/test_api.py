"""The public Python functions."""

import pytest

import leadcheck


def test_the_python_api(project):
    project.leads("KIVI — 2402.02750")
    (lead,) = leadcheck.parse(root=project.root)
    ((same, result),) = leadcheck.verify(root=project.root)
    assert (same, result.verdict) == (lead, leadcheck.Verdict.VERIFIED)
    assert all(getattr(leadcheck, name) for name in leadcheck.__all__)


def test_check_takes_leads_and_files_and_writes_nothing(project):
    path = project.leads("KIVI — 2402.02750", name="list.md")
    results = leadcheck.check(path, "EAGLE-2 — 2401.15077")
    assert [(lead.name, result.verdict) for lead, result in results] == [("KIVI", "verified"), ("EAGLE-2", "rejected")]
    assert list(project.root.iterdir()) == [path]
    with pytest.raises(leadcheck.LeadcheckError, match="did you mean list"):
        leadcheck.check("lists.md")


def test_text_is_never_taken_for_the_name_of_a_file(project):
    project.leads("KIVI — 2402.02750", name="Notes")
    assert [lead.name for lead, _ in leadcheck.check(text="Notes", offline=True)] == ["Notes"]


def test_no_function_is_silent_on_a_file_that_it_cannot_read(project):
    project.leads("KIVI — 2402.02750")
    project.write("leads/sheet.xlsb", b"\0\1\2")
    for function in (leadcheck.parse, leadcheck.verify):
        with pytest.warns(leadcheck.LeadcheckWarning, match="leads/sheet.xlsb: this is a binary file"):
            assert len(function()) == 1
    with pytest.raises(leadcheck.LeadcheckError, match="binary file"):
        leadcheck.check()
