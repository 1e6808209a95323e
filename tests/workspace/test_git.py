"""Reading the files at a git ref."""

import pytest

from leadcheck import LeadcheckError
from leadcheck.workspace.git import Snapshot


def test_a_snapshot_of_a_root_within_a_repository(project):
    project.write("book/leads/old.md", "- Widget\n")
    project.write("outside.md", "")
    project.commit()
    project.git("mv", "book/leads/old.md", "book/leads/new.md")
    snapshot = Snapshot(project.root / "book", "HEAD")
    assert snapshot.names() == ["leads/old.md"]
    assert (snapshot.read("leads/old.md"), snapshot.read("leads/new.md")) == (b"- Widget\n", None)
    assert snapshot.former_names() == {"leads/new.md": "leads/old.md"}
    with pytest.raises(LeadcheckError, match="`nowhere` is not a git ref"):
        Snapshot(project.root, "nowhere")
