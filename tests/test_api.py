"""The public Python functions."""

import leadcheck


def test_the_python_api(project):
    project.leads("KIVI — 2402.02750")
    (lead,) = leadcheck.parse(root=project.root)
    ((same, result),) = leadcheck.verify(root=project.root)
    assert (same, result.verdict) == (lead, leadcheck.Verdict.VERIFIED)
    assert all(getattr(leadcheck, name) for name in leadcheck.__all__)
