"""What leadcheck answers a shell, and how it installs its scripts. tests/tools/test_shells.py presses Tab."""

import json
import subprocess
import sys

import pytest

from leadcheck.cli import main
from leadcheck.ledger import committed
from leadcheck.ledger.listing import listed_leads


@pytest.fixture
def run(capsys):
    def run(*arguments):
        capsys.readouterr()
        with pytest.raises(SystemExit) as stop:
            main(list(arguments))
        return stop.value.code, *capsys.readouterr()

    return run


@pytest.fixture
def complete(project, run):
    """A function from a command line to the paths that may come next, and the words with their descriptions."""

    def complete(line):
        status, out, err = run("__complete", line)
        assert (status, err) == (0, "")
        paths, *offers = out.splitlines()
        return paths, dict(offer.split("\t") for offer in offers)

    return complete


@pytest.fixture
def keys(project):
    project.leads("KIVI — 2402.02750", "EAGLE-2 — 2401.15077")
    return [lead["key"] for lead in project.verify()]


@pytest.mark.parametrize(
    ("line", "paths", "words"),
    [
        ("leadcheck veri", "none", ["verify"]),
        ("NO_COLOR=1 bin/leadcheck catalog ", "none", ["add", "list", "remove"]),
        ("leadcheck catalog remove ", "none", ["arxiv", "dblp"]),
        ("leadcheck catalog add --pa", "none", ["--partial"]),
        ("leadcheck catalog list ", "none", ["--root", "--help"]),
        ("leadcheck --version --sh", "none", ["--show-completion"]),
        ("leadcheck --install-completion ", "none", ["bash", "zsh", "fish"]),
        ("leadcheck check --format j", "none", ["json", "junit"]),
        ("leadcheck accept --reason li", "none", ["listed"]),
        ("leadcheck export --format=cs", "none", ["csl-json", "csv"]),
        ("leadcheck check '- Orca — OSDI 2022' --offl", "none", ["--offline"]),
        ("leadcheck verify - --offl", "none", ["--offline"]),
        ("leadcheck check --offline ", "files", []),
        ("leadcheck check --format=json 'my pa", "files", []),
        ("leadcheck check -- --offl", "files", []),
        ("leadcheck check -o ", "files", []),
        ("leadcheck check --lead ", "none", []),
        ("leadcheck attach kivi ", "files", []),
        ("leadcheck gate --root ", "folders", []),
        ("leadcheck no-such-command ", "files", []),
        ("leadcheck check --no-such-flag ", "files", []),
        ("", "files", []),
    ],
)
def test_what_is_offered(complete, line, paths, words):
    offered_paths, offers = complete(line)
    assert (offered_paths, list(offers)) == (paths, words)


def test_what_is_offered_to_skip_is_what_doctor_takes(project, complete):
    names = complete("leadcheck doctor --skip ")[1]
    assert "dblp" in names
    assert project.run("doctor", "--format", "json", *(f"--skip={name}" for name in names)).json["services"] == []


@pytest.mark.parametrize("command", ["accept", "reject --why 'not it'", "undo", "audit", "attach", "passages"])
def test_keys_come_from_the_committed_ledger_with_the_unverified_first(complete, keys, command):
    kivi, eagle = keys
    assert list(complete(f"leadcheck {command} ")[1].items()) == [
        (eagle, "rejected: EAGLE-2"),
        (kivi, "verified: KIVI"),
    ]


def test_a_key_that_the_line_has_is_not_offered_again(complete, keys):
    assert list(complete(f"leadcheck reject {keys[1]} ")[1]) == keys[:1]


def test_keys_come_from_the_root_that_the_line_names(project, complete, keys, monkeypatch):
    monkeypatch.chdir(project.root.parent)
    assert complete("leadcheck audit ki")[1] == {}
    assert list(complete("leadcheck audit --root=project ki")[1]) == keys[:1]


def test_the_listing_has_the_leads_of_the_ledger_and_no_retired_one(project, keys):
    project.run("reject", "eagle", "--why", "Wrong.")
    project.leads("KIVI — 2402.02750", "Widget — 2309.06180")
    project.verify()
    ledger = committed.read(project.root)
    assert ledger.retired
    assert sorted(lead.key for lead in listed_leads(project.root)) == sorted(entry.key for entry in ledger.all())


def test_an_edited_ledger_gives_only_plain_keys_and_inert_names(project, complete):
    lines = [
        {"key": "$(date)", "verdict": "review", "name": "a"},
        {"key": "two words", "verdict": "review", "name": "b"},
        {"key": "plain-1", "verdict": "review", "name": "c\x1b[2J\nnext\tfield"},
        {"key": "no-name"},
        [],
    ]
    project.write("rejected/a.jsonl", b"<<<<<<< HEAD\n\xff\n" + "\n".join(map(json.dumps, lines)).encode())
    assert complete("leadcheck audit ")[1] == {"plain-1": "review: c\\x1b[2J next field"}


def test_a_broken_project_gives_no_keys_and_no_error(project, complete, keys):
    project.write("leadcheck.toml", "paths = [")
    assert complete("leadcheck audit ") == ("none", {})


@pytest.mark.parametrize("arguments", [["__complete", "leadcheck audit "], ["--help"]])
def test_keys_and_help_load_neither_the_model_nor_a_heavy_library(keys, arguments):
    script = (
        f"import sys; from leadcheck.cli import main\ntry: main({arguments})\nexcept SystemExit: print(*sys.modules)"
    )
    shown = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert keys[0] in shown or "Usage:" in shown
    assert not {"leadcheck.model", "httpx", "sqlalchemy", "rich"} & set(shown)


# Installing


@pytest.fixture
def home(tmp_path, monkeypatch):
    for variable in ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "ZDOTDIR"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setenv("HOME", str(tmp_path))
    return tmp_path


@pytest.mark.parametrize("shell", ["bash", "zsh"])
def test_installing_twice_adds_one_line_and_keeps_the_rest(home, run, shell):
    (home / "dotfile").write_bytes(b"# caf\xe9")
    (home / f".{shell}rc").symlink_to("dotfile")
    assert [run("--install-completion", shell)[0] for _ in range(2)] == [0, 0]
    script = home / ".local/share/leadcheck" / f"completion.{shell}"
    assert (
        home / "dotfile"
    ).read_bytes() == b"# caf\xe9\n" + f"if [ -f {script} ]; then source {script}; fi\n".encode()
    assert script.read_text() == run("--show-completion", shell)[1]


def test_the_login_shell_is_the_default_and_its_own_folder_is_used(home, run, monkeypatch):
    monkeypatch.setenv("SHELL", "/usr/bin/fish")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home / "settings"))
    assert run("--install-completion")[0] == 0
    assert [path for path in home.rglob("*") if path.is_file()] == [home / "settings/fish/completions/leadcheck.fish"]


@pytest.mark.parametrize(("shell", "problem"), [("/bin/tcsh", "the shell `tcsh`"), ("", "$SHELL is not set")])
def test_another_shell_gets_the_choices(home, run, monkeypatch, shell, problem):
    monkeypatch.setenv("SHELL", shell)
    status, _, err = run("--install-completion")
    assert (status, list(home.iterdir())) == (2, [])
    assert f"{problem}; name one of bash, zsh, fish" in err
