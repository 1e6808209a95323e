"""Every command that an output names is run as it is printed, and must do what it is offered for."""

import html
import io
import json
import os
import re
import shlex
import shutil
import sys
import zipfile
from pathlib import Path

import pytest
import typer
from conftest import Done
from drawn_pdfs import column, heading, pdf
from world import VLLM_TITLE

from leadcheck.cli import app, main

CORRECTABLE, WITH_CANDIDATE, WITHOUT_CANDIDATE = "FasterMoE — 2202.09368", "KIVI", "Zyxwvu"
LEADS = (
    f"# Sources\n- {CORRECTABLE}\n- {WITH_CANDIDATE}\n- {WITHOUT_CANDIDATE}\n- Zeta — 2313.00001\n\n<!-- Aside -->\n"
)
RIGHT = "# Sources\n- FastServe — 2305.05920\n"
MANY = LEADS + "# Sources\n" + "".join(f"- Zeta{n} — 2313.{n:05}\n" for n in range(2, 22))
LISTED = f"{RIGHT}\n# Rejected\n- “KVQuant” has no source\n"
WITH_WARNINGS = RIGHT + "\n```python\nload('arXiv:2309.06180')\n```\n" * 12
ENTRY = f"W. Kwon, Z. Li, S. Zhuang, and Y. Sheng. {VLLM_TITLE}. arXiv:2309.06180, 2019."
MIRROR = "[FastServe](https://huggingface.co/papers/2305.05920)"
CHAPTER = f"Paging helps [1].\n\n{MIRROR} has 31.4x the throughput.\n\n## References\n\n[1] {ENTRY}\n"
PDF = pdf(heading(100) + column(130, [f"[1] {ENTRY[:70]}", f"      {ENTRY[70:]}"], size=8))
FASTSERVE_TITLE = "Fast Distributed Inference Serving for Large Language Models"
LONG_NAME = "notes on the serving of large language models, second draft, with remarks.md"
# What a person would write for each word that a hint leaves to them.
FILLED = {"TEXT": "Read it", "URL": "https://example.org/work", "KEY": WITH_CANDIDATE}


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


PARAGRAPHS = "".join(f"<w:p><w:r><w:t>{line}</w:t></w:r></w:p>" for line in ("References", f"[1] {ENTRY}"))
WORD = zipped({"word/document.xml": f"<w:document><w:body>{PARAGRAPHS}</w:body></w:document>"})


class Shell:
    """Runs command lines as they are typed, with no `--root` added."""

    def __init__(self, project, monkeypatch):
        self.project, self.monkeypatch, self.has_terminal = project, monkeypatch, False
        self.filled = dict(FILLED)
        monkeypatch.setattr(typer, "getchar", lambda: "q")

    def run(self, line, piped=""):
        self.project.capsys.readouterr()
        with self.monkeypatch.context() as patch, pytest.raises(SystemExit) as stop:
            patch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(piped.encode())))
            for stream in (sys.stdin, sys.stdout):
                patch.setattr(stream, "isatty", lambda: self.has_terminal)
            main([self.filled.get(word, word) for word in shlex.split(line)])
        out, err = (re.sub(r"\x1b\[[\d;]*\w", "", text) for text in self.project.capsys.readouterr())
        return Done(stop.value.code, out, err)

    def files(self):
        paths = (path for path in self.project.root.rglob("*") if path.is_file())
        return {path: path.read_bytes() for path in paths}

    def restore(self, files):
        for path in self.files().keys() - files.keys():
            path.unlink()
        for path, data in files.items():
            path.write_bytes(data)

    def follow_hints(self, line, about, piped=""):
        """Runs a command, and then each of its hints from the state that it left. Returns the hints."""
        done = self.run(line, piped)
        if key := re.search(r"(?<=  )\S+-[0-9a-f]{8}$", done.out, re.MULTILINE):
            self.filled["KEY"] = key[0]
        hints, files = hints_in(readable(done.out, line) + done.err), self.files()
        for hint in hints:
            for command in hint.split(" && "):
                self.follow(command.removeprefix("leadcheck "), about)
            self.restore(files)
        return hints

    def follow(self, command, about):
        """Runs a hint, which must work, have its effect, and concern the file whose name holds `about`."""
        before, name, words = self.files(), command.split()[0], shlex.split(command)
        done = self.run(command)
        assert done.status in ((0, 1) if name in ("check", "gate") else (0,)), (command, done.err)
        changed = [path for path, data in self.files().items() if before.get(path) != data]
        if {"--write", "--fix"} & set(words):
            assert any(about in path.name for path in changed), command
        elif name in ("accept", "reject", "init", "attach") or "-o" in words:
            assert changed, command
        elif name in ("fix", "review"):
            assert about in " ".join(done.out.split()), command
        elif "--paper" not in words:
            assert about in self.run(f"{command} --format json").out, command


def readable(output, line):
    """An output as its reader sees it."""
    if "--format html" in line:
        return html.unescape(re.sub("</?code>", "`", output))
    if "--format markdown" in line:
        cells = re.sub(r"\\(.)", r"\1", re.sub("</?code>", "`", output))
        return html.unescape(cells)
    if "--format json" in line or "--format sarif" in line:
        return "\n".join(json.loads(text) for text in re.findall(r'"(?:[^"\\]|\\.)*"', output))
    return html.unescape(output) if "--format junit" in line else output


def hints_in(text):
    """The commands in backticks and those after "Next:". None may be broken over lines."""
    start = rf"leadcheck\s(?:{'|'.join(typer.main.get_command(app).commands)})\b"
    quoted = re.findall(rf"`({start}[^`]*)`", text)
    steps = re.findall(rf"(?m)(?:Next: |^      )({start}.*?)(?:  |$)", text)
    assert not [hint for hint in quoted if "\n" in hint]
    return list(dict.fromkeys(quoted + steps))


@pytest.fixture
def shell(project, monkeypatch):
    return Shell(project, monkeypatch)


def names(hints):
    return {hint.split(" && ")[-1].split()[1] for hint in hints}


@pytest.mark.parametrize(
    ("name", "has_project", "has_terminal"),
    [
        ("notes.md", False, False),
        ("my notes.md", True, True),
        ('Ann\'s "notes" $1.md', True, False),
        ("-notes.md", False, True),
        ("-notes.md", True, False),
        (LONG_NAME, False, False),
    ],
)
def test_after_a_file_that_is_named(shell, project, name, has_project, has_terminal):
    shell.has_terminal = has_terminal
    project.write(name, LEADS)
    if has_project:
        project.write("leads/other.md", RIGHT)
    path = shlex.quote(f"./{name}")
    assert "check" in names(shell.follow_hints(f"check {path}", "notes"))
    assert "verify" in names(shell.follow_hints(f"gate {path}", "notes"))
    offered = names(shell.follow_hints(f"verify {path}", "notes"))
    assert {"fix", "review" if has_terminal else "accept"} <= offered


@pytest.mark.parametrize(
    ("place", "command"),
    [
        *(("elsewhere", command) for command in ("verify", "gate", "report", "fix", "fix --write", "export", "parse")),
        *(("root", command) for command in ("verify --gate", "report --all", "review")),
        *(("subfolder", command) for command in ("verify", "fix --write", "parse")),
        *(("clone", command) for command in ("gate", "report", "fix", "export", "review")),
    ],
)
def test_in_a_project(shell, project, monkeypatch, place, command):
    project.write("my book/leads/notes.md", MANY)
    project.write("my book/drafts/empty.txt", "")
    root = "--root 'my book'" if place == "elsewhere" else ""
    monkeypatch.chdir({"elsewhere": ".", "subfolder": "my book/drafts"}.get(place, "my book"))
    shell.run(f"verify {root}")
    if place == "clone":
        shutil.rmtree(".leadcheck")
    assert shell.follow_hints(f"{command} {root}", "notes")


@pytest.mark.parametrize("output_format", ["json", "sarif", "junit", "github", "markdown"])
def test_in_a_report(shell, project, output_format):
    project.write("book/leads/other.md", RIGHT)
    project.write("book/my_notes (1).md", LEADS)
    arguments = f"'book/my_notes (1).md' --root book --format {output_format}"
    assert "verify" in names(shell.follow_hints(f"gate {arguments}", "notes"))
    shell.run(f"verify {arguments}")
    assert {"fix", "accept", "reject"} <= names(shell.follow_hints(f"gate {arguments}", "notes"))


@pytest.mark.parametrize("command", ["verify", "verify --gate", "gate", "report", "check", "parse", "fix"])
@pytest.mark.parametrize("text", [MANY, RIGHT, LISTED, WITH_WARNINGS], ids=["many", "right", "listed", "warnings"])
def test_nothing_can_read_standard_input_again(shell, command, text):
    shell.has_terminal = True
    assert shell.follow_hints(f"{command} -", "stdin", piped=text) == []


def test_all_leads_of_standard_input_are_shown_since_no_report_can_show_them_later(shell):
    assert "Zeta21" in shell.run("verify -", MANY).out


def test_beside_standard_input_only_the_file_is_counted(shell, project):
    project.write("notes.md", LEADS)
    piped = "- KVQuant — 2402.02750\n"
    assert "fix" in names(shell.follow_hints("verify - notes.md", "notes", piped=piped))
    assert "applies 1 correction" in shell.run("verify - notes.md", piped).flat


@pytest.mark.skipif(not Path("/dev/fd").is_dir(), reason="there are no named descriptors")
def test_nothing_can_read_a_pipe_again(shell):
    reading, writing = os.pipe()
    os.write(writing, LEADS.encode())
    os.close(writing)
    hints = shell.follow_hints(f"check /dev/fd/{reading}", "fd")
    os.close(reading)
    assert hints == []


@pytest.mark.parametrize(
    ("line", "count"),
    [
        (f"check '{CORRECTABLE}'", 0),
        ("check 2309.06180", 1),
        ("check 2309.06180 --offline", 0),
        (f"check --lead {shlex.quote(WITH_WARNINGS)}", 0),
    ],
)
def test_after_a_lead_as_text(shell, line, count):
    shell.run("check 2309.06180")
    assert len(hints_in("".join(vars(shell.run(line)).get(stream) for stream in ("out", "err")))) == count


@pytest.mark.parametrize("command", ["check", "verify", "verify --gate", "report"])
@pytest.mark.parametrize(
    ("name", "data"),
    [("notes.pdf", PDF), ("notes.docx", WORD), ("notes.zip", zipped({"a.md": LEADS}))],
    ids=["pdf", "word", "archive"],
)
def test_after_a_file_that_cannot_be_edited(shell, project, name, data, command):
    project.write(name, data)
    shell.run(f"verify {name}")
    hints = shell.follow_hints(f"{command} {name}", "notes")
    assert hints and not any("--write" in hint or "--fix" in hint for hint in hints)


def test_offline_a_second_check_stays_offline(shell, project):
    project.write("notes.md", LEADS)
    shell.run("check notes.md")
    hints = shell.follow_hints("check notes.md --offline", "notes")
    assert {"--offline" in hint for hint in hints if hint.startswith("leadcheck check")} == {True}


def test_offline_the_way_to_a_verdict_is_the_network(shell, project):
    project.write("notes.md", RIGHT)
    assert "leadcheck verify notes.md" in shell.follow_hints("verify notes.md --offline", "notes")


@pytest.mark.parametrize(
    ("name", "leads", "has_terminal"),
    [("ch one.md", "leads/other.md", True), ("ch one.md", "other.md", False), ("-ch one.md", "other.md", True)],
)
def test_after_a_chapter(shell, project, monkeypatch, name, leads, has_terminal):
    shell.has_terminal = has_terminal
    project.write(f"book/{leads}", RIGHT)
    project.write(f"book/{name}", CHAPTER)
    paths = "" if leads.startswith("leads") else f"book/{leads}"
    arguments = f"{paths} --doc {shlex.quote(f'book/{name}')} --root book"
    for command in ("check", "gate", "verify", "gate", "report"):
        hints = shell.follow_hints(f"{command} {arguments}", "" if command in ("check", "gate") else "ch one")
        assert hints


def test_on_the_page_of_a_chapter(shell, project):
    project.write("leads/other.md", RIGHT)
    project.write("ch one.md", CHAPTER)
    project.write(
        "own.pdf",
        pdf(heading(100, FASTSERVE_TITLE) + column(130, ["Bingyang Wu, Yinmin Zhong", "It is 31.4x as fast."])),
    )
    shell.filled |= {"KEY": "FastServe", "FILE.pdf": "own.pdf"}
    shell.run("verify")
    assert {"attach", "fix", "verify"} <= names(shell.follow_hints("report --doc 'ch one.md' --format html", "ch one"))


def test_after_a_fix_each_file_that_it_edited_is_checked_again(shell, project):
    project.write("leads/other.md", RIGHT)
    project.write("notes.md", LEADS)
    project.write("ch.md", CHAPTER)
    shell.run("verify notes.md")
    shell.run("verify --doc ch.md")
    (hint,) = shell.follow_hints("fix --write", ".md")
    assert set(hint.split(" && ")) == {"leadcheck verify notes.md", "leadcheck verify --doc ch.md"}


def test_a_correction_that_cannot_be_made_safely_is_not_offered_as_one_that_can(shell, project, monkeypatch):
    monkeypatch.setattr("leadcheck.operations.edits.Editor.edits", lambda *_: [])
    project.write("leads/notes.md", LEADS)
    assert "lists 1 correction to make by hand" in shell.run("verify").flat
    assert "--write" not in shell.run("verify").out + shell.run("gate").out


def test_a_file_of_the_same_name_in_the_working_folder_is_not_mistaken_for_the_chapter(shell, project):
    project.write("book/leads/other.md", RIGHT)
    project.write("book/ch.md", CHAPTER)
    project.write("ch.md", "Another text.\n")
    assert "leadcheck verify --doc book/ch.md --root book" in hints_in(
        shell.run("gate --doc book/ch.md --root book").out
    )


def test_after_an_edit_to_a_file_outside_the_leads_folder(shell, project):
    project.write("leads/other.md", RIGHT)
    project.write("my notes.md", LEADS)
    shell.run("verify 'my notes.md'")
    project.write("my notes.md", f"{LEADS}\n# Sources\n- KVQuant — 2401.18079\n")
    for line in ("accept KVQuant --why TEXT", "fix --write", "gate 'my notes.md'", "passages KVQuant 'It is fast.'"):
        assert "verify" in names(shell.follow_hints(line, "notes"))


def test_a_plain_verify_works_on_the_files_that_were_named_before(shell, project):
    project.write("notes.md", RIGHT)
    shell.run("verify notes.md")
    project.write("notes.md", LEADS)
    assert "verify" in names(shell.follow_hints("report", "notes"))
    assert "4 leads" in shell.run("verify").flat


def test_after_init_elsewhere(shell, project):
    project.write("book/notes.md", RIGHT)
    assert shell.follow_hints("init book/notes.md --root book", "notes") == ["leadcheck verify --root book"]


def test_a_listed_lead_can_be_reinstated_as_told(shell, project):
    project.write("leads/notes.md", f"{LISTED}- “KIVI” has no source\n")
    assert "leadcheck accept --reason listed --why TEXT" in shell.follow_hints("verify", "notes")


def test_the_rest_of_many_warnings_is_found(shell, project):
    project.write("notes.md", WITH_WARNINGS)
    assert "leadcheck parse notes.md" in shell.follow_hints("check notes.md", "notes")
