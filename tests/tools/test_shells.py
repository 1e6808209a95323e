"""Tab completion in bash, zsh and fish, as `--install-completion` sets it up."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from terminals import terminal_with

NAME = 'Odd $(touch made) `touch made` "a": b\'s'


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A project with a few files, and a ledger of three leads."""
    folder = tmp_path_factory.mktemp("project")
    for name in ("leads", "rejected", "my drafts"):
        (folder / name).mkdir()
    for name in ("kiln.pdf", "my paper.pdf"):
        (folder / name).touch()
    names = {"kivi-1": "KIVI", "odd-1": NAME, "odd-2": "Odd"}
    lines = (json.dumps({"key": key, "verdict": "review", "name": name}) for key, name in names.items())
    (folder / "rejected/a.jsonl").write_text("\n".join(lines))
    return folder


@pytest.fixture(scope="module", params=["bash", "zsh", "fish"])
def terminal(request, folder, tmp_path_factory):
    home = tmp_path_factory.mktemp("a home")
    (home / "book").symlink_to(folder)
    # Without this folder, fish starts to read every manual page in the background.
    (home / ".local/share/fish/generated_completions").mkdir(parents=True)
    environment = {
        "HOME": str(home),
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "PYTHONPATH": os.environ.get("PYTHONPATH", ""),
        "TERM": "xterm",
        "LANG": "C.UTF-8",
    }
    subprocess.run(["leadcheck", "--install-completion", request.param], env=environment, check=True)
    with terminal_with(request.param, folder, environment) as terminal:
        yield terminal


@pytest.mark.parametrize(
    ("typed", "added"),
    [
        ("veri", "fy"),
        ("check --form", "at"),
        ("check --format sa", "rif"),
        ("check --format=ju", "nit"),
        ("check my\\ p", "aper.pdf"),
        ('check "my p', 'aper.pdf"'),
        ("check ~/book/lea", "ds/"),
        ("gate --doc=kil", "n.pdf"),
        ("gate --root my", "\\ drafts/"),
        ('undo --why "it\'s so" ki', "vi-1"),
        ("undo --why kil", ""),
        ("audit --root ~/book ki", "vi-1"),
        ("passages kil", "n.pdf"),
        ("passages kiv", "i-1"),
    ],
)
def test_tab_completes(terminal, typed, added):
    assert terminal.press(f"leadcheck {typed}\t").rstrip() == f"leadcheck {typed}{added}"


def test_a_name_beside_a_key_stays_text(terminal, folder):
    terminal.press("leadcheck audit \t\t")
    assert "odd-2" in terminal.screen
    assert NAME in terminal.screen or terminal.shell == "bash"  # which shows no descriptions
    assert not (folder / "made").exists()
