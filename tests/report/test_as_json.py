"""The JSON output. tests/test_released_interface.py holds its whole shape to the releases."""


def test_json_has_the_released_fields(project):
    lead = project.judge("EAGLE-2 — 2401.15077")
    assert lead.keys() >= {
        "key",
        "name",
        "cite_key",
        "occurrences",
        "claimed",
        "verdict",
        "reason",
        "basis",
        "checks",
        "record",
        "suggestion",
    }
    assert lead["occurrences"] == [{"file": "leads/a.md", "line": 3, "section": "Leads"}]
    assert lead["claimed"].keys() >= {"title", "arxiv", "doi", "venue", "year", "authors", "repo", "url"}
    assert lead["suggestion"].keys() >= {"url", "title", "arxiv", "doi", "venue", "year", "authors", "repo"}
