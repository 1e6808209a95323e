"""The action and the workflow: what their steps say, and the action's script in bash."""

import os
import subprocess
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).parents[2]
STEPS = yaml.safe_load((ROOT / "action.yml").read_text())["runs"]["steps"]
WORKFLOW = yaml.safe_load((ROOT / ".github/workflows/live.yml").read_text())
# Stands for `python -m venv FOLDER`. It lays out a pip that does nothing, and a leadcheck whose gate fails.
FAKE_PYTHON = """#!/bin/sh
mkdir -p "$3/$PROGRAMS" && cd "$3/$PROGRAMS"
printf '#!/bin/sh\\n' > pip
printf '#!/bin/sh\\necho "$@"; exit 1\\n' > leadcheck
chmod +x pip leadcheck
"""


@pytest.mark.parametrize(("system", "programs"), [("Linux", "bin"), ("macOS", "bin"), ("Windows", "Scripts")])
def test_the_action_finds_its_command_and_passes_on_its_failure(tmp_path, system, programs):
    python = tmp_path / "python"
    python.write_text(FAKE_PYTHON)
    python.chmod(0o755)
    (script,) = (step["run"] for step in STEPS if "run" in step)
    runner = {"RUNNER_OS": system, "RUNNER_TEMP": str(tmp_path / "a b"), "GITHUB_ACTION_PATH": str(ROOT)}
    inputs = {"PYTHON": str(python), "COMMAND": "verify", "ROOT": ".", "ARGS": "--doc a.md"}
    variables = runner | inputs | {"PATH": os.environ["PATH"], "PROGRAMS": programs}
    command = ["bash", "-eo", "pipefail", "-c", script]
    done = subprocess.run(command, env=variables, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout) == (1, "verify --root . --format github --doc a.md --gate\n")


def test_the_action_saves_what_it_restored_even_after_a_failed_gate():
    setup, restore, _, save = STEPS
    used = [step["uses"] for step in (setup, restore, save)]
    assert used == ["actions/setup-python@v6", "actions/cache/restore@v5", "actions/cache/save@v5"]
    assert save["if"] == f"always() && steps.{restore['id']}.outcome == 'success'"
    assert save["with"] == {"path": restore["with"]["path"], "key": "${{ steps.restore.outputs.cache-primary-key }}"}


def test_the_live_tests_run_weekly_and_not_with_the_other_checks():
    (schedule,) = WORKFLOW[True]["schedule"]  # YAML reads the key `on` as true
    _, _, day, month, weekday = schedule["cron"].split()
    assert (day, month, weekday.isdecimal()) == ("*", "*", True)
    _, setup, test = WORKFLOW["jobs"]["test-live"]["steps"]
    assert (setup["uses"], test["run"]) == (STEPS[0]["uses"], "make test-live")
    assert "test-live" not in (ROOT / ".ci/run").read_text()
