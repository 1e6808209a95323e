"""What belongs to the command line itself: standard input, `init`, `doctor` and a quick start."""

import io
import re
import subprocess
import sys

import pytest


def test_standard_input_leaves_no_committed_file(project, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("KIVI — 2402.02750".encode())))
    done = project.run("verify", "-", "--gate", "--format", "json")
    assert (done.status, done.json["leads"][0]["verdict"], project.ledger()) == (0, "verified", {})


def test_the_gate_loads_no_heavy_library(project):
    project.judge("KIVI — 2402.02750")
    script = "import sys; from leadcheck.cli import main\ntry: main(['gate'])\nexcept SystemExit: print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert "passed:" in loaded
    assert not {"httpx", "sqlalchemy", "rich", "rapidfuzz"} & set(loaded)


@pytest.mark.parametrize(
    ("existing", "written"),
    [
        ({}, {"leadcheck.toml"}),
        ({"leads/mine.md": "- Orca"}, {"leadcheck.toml"}),
        ({"leadcheck.toml": "pace = 2"}, set()),
        ({"pyproject.toml": "[tool.leadcheck]"}, set()),
    ],
)
def test_init_writes_only_what_is_missing(project, existing, written):
    for name, text in (existing | {".gitignore": "build"}).items():
        project.write(name, text)
    assert set(re.findall(r"Wrote (.*)", project.run("init").out)) == written
    assert "Wrote" not in project.run("init").out
    assert {name: project.read(name) for name in existing} == existing
    assert project.read(".gitignore") == "build\n.leadcheck/\n"


def test_doctor_reports_a_catalog_that_will_not_open(project):
    project.write("leadcheck.toml", 'catalogs = ["missing.jsonl"]')
    done = project.run("doctor", "--offline", "--format", "json")
    assert (done.status, done.json["ledger"], done.json["services"]) == (0, "no database yet", [])
    assert "missing.jsonl" in done.json["catalogs"]
