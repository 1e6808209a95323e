"""`verify` reads only the files that it could have an effect on, and prints what it would without its cache."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import chdir, closing

import pytest
from world import down

from leadcheck.ledger import cache
from leadcheck.ledger.entry import Entry
from leadcheck.reading import inputs

KIVI, WRONG, RIGHT, EAGLE = "KIVI — 2402.02750", "vLLM — 2305.05920", "vLLM — 2309.06180", "EAGLE — 2401.15077"
A, B, C = "leads/a.md", "leads/b.md", "leads/c.md"
ALL = {A, B, C}


@pytest.fixture
def cached(project):
    project.leads(KIVI, WRONG, name=A)
    project.leads("Orca", "KVQuant — 2401.18079", name=B)
    project.leads("Clockwork — OSDI 2020", "Quokka", name=C)
    project.verify()
    project.run("verify")
    return project


@pytest.fixture
def parsed(monkeypatch):
    """The labels of the lead files that are parsed from now on."""
    labels, parse = set(), inputs.parse_bytes
    monkeypatch.setattr(inputs, "parse_bytes", lambda data, label, role: labels.add(label) or parse(data, label, role))
    return labels


def run_and_compare(project, parsed, *arguments):
    """Runs `verify` here, and on a copy that has no cache. Returns the files that the first had to parse."""
    twin = type(project)(project.root.with_name("twin"), project.capsys)
    shutil.rmtree(twin.root, ignore_errors=True)
    shutil.copytree(project.root, twin.root, ignore=shutil.ignore_patterns("cache"))
    parsed.clear()
    done = project.run("verify", *arguments)
    labels = set(parsed)
    with chdir(twin.root):
        assert done == twin.run("verify", *arguments)
    assert list(project.ledger().values()) == list(twin.ledger().values())
    assert project.run("diff") == twin.run("diff")
    return labels


def add(project, name, *lines):
    project.write(name, project.read(name) + "".join(f"{line}\n" for line in lines))


def replace_in(project, name, old, new):
    assert old in project.read(name)
    project.write(name, project.read(name).replace(old, new))


CHANGES = {
    "nothing": (lambda p: None, set()),
    "a new lead": (lambda p: add(p, B, f"- {EAGLE}"), {B}),
    "a new file": (lambda p: p.leads(EAGLE, name="leads/0.md"), {"leads/0.md"}),
    "a new picture": (lambda p: p.write("leads/a.png", b"\x89PNG"), set()),
    "a new PDF": (lambda p: p.write("leads/a.pdf", b"%PDF-1.7"), {"leads/a.pdf"}),
    "a new file of an unknown type": (lambda p: p.leads(EAGLE, name="leads/d.notes"), {"leads/d.notes"}),
    "an emptied file": (lambda p: p.write(B, ""), {B}),
    "a claim of another file": (lambda p: add(p, C, f"- {WRONG}"), {A, C}),
    "a name of another file listed": (lambda p: add(p, C, "## Rejected", '- "KIVI"'), {A, C}),
    "a decision": (lambda p: p.run("accept", "Orca", "--why", "Seen."), {B}),
    "a line edited by hand": (lambda p: replace_in(p, "rejected/leads/a.jsonl", '"fail"', '"pass"'), {A}),
    "a lost page": (lambda p: (p.root / "verified/leads/c.md").unlink(), {C}),
    "a copied ledger file": (lambda p: p.write("rejected/leads/b.jsonl", p.read("rejected/leads/a.jsonl")), ALL),
    "a deleted file": (lambda p: (p.root / A).unlink(), {B, C}),
    "a setting": (lambda p: p.write("leadcheck.toml", "max_age_days = 30"), ALL),
    "a lost database": (lambda p: (p.root / ".leadcheck/ledger.db").unlink(), ALL),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_costs_only_the_files_that_it_affects(cached, parsed, change):
    make, affected = CHANGES[change]
    make(cached)
    assert run_and_compare(cached, parsed, "--format", "json") == affected
    assert run_and_compare(cached, parsed, "--format", "json") == set()


def test_effects_across_files_over_many_runs(cached, parsed):
    steps = [
        lambda: cached.run("accept", "Orca", "--why", "Seen."),
        lambda: add(cached, C, "- Orca", "## Rejected", '- "KIVI"'),
        lambda: replace_in(cached, A, WRONG, RIGHT),
        lambda: add(cached, B, f"- {WRONG}"),
        lambda: replace_in(cached, B, "- Orca\n", ""),
        lambda: replace_in(cached, C, "- Orca\n", ""),
        lambda: add(cached, A, "- Orca"),
        lambda: (cached.root / A).rename(cached.root / "leads/z.md"),
    ]
    for step in steps:
        step()
        run_and_compare(cached, parsed)
        assert run_and_compare(cached, parsed) == set()
        shown, _, steps_and_account = cached.run("verify").out.partition("Next: ")
        assert shown == cached.run("report").out.partition("Next: ")[0]
        assert steps_and_account.splitlines()[-1].startswith("Read ")
        assert cached.run("verify", "--format", "json").out == cached.run("report", "--format", "json").out


def test_a_decision_that_has_yet_to_reach_another_file_keeps_both_out_of_the_cache(cached, parsed):
    cached.run("accept", "Orca", "--why", "Seen.")
    add(cached, C, "- Orca — OSDI 2022")
    cached.verify()
    replace_in(cached, B, "- Orca", "- Orca — OSDI 2022")
    assert [run_and_compare(cached, parsed) for _ in range(3)] == [{B, C}, {B, C}, set()]


def test_the_lines_of_other_files_are_neither_read_nor_written(cached, monkeypatch):
    touched, read, write = set(), Entry.from_line, Entry.to_line
    monkeypatch.setattr(Entry, "from_line", lambda line: touched.add(read(line).file) or read(line))
    monkeypatch.setattr(Entry, "to_line", lambda entry: touched.add(entry.file) or write(entry))
    add(cached, B, f"- {EAGLE}")
    cached.verify()
    assert touched == {B}


def test_an_unchecked_lead_is_tried_on_every_run(cached, parsed, world):
    add(cached, B, f"- {EAGLE}")
    world.faults[""] = down
    assert [run_and_compare(cached, parsed) for _ in range(2)] == [{B}, {B}]
    world.faults.clear()
    assert [run_and_compare(cached, parsed) for _ in range(2)] == [{B}, set()]


def test_evidence_expires(cached, parsed, days_later):
    days_later(90)
    assert run_and_compare(cached, parsed) == set()
    days_later(91)
    assert run_and_compare(cached, parsed) == ALL


def test_a_run_over_some_files_sees_changes_to_the_others(cached, parsed):
    add(cached, B, "## Rejected", '- "KIVI"')
    cached.run("verify", A)
    assert run_and_compare(cached, parsed, A) == set()
    cached.verify(B)
    assert "Conflict" in cached.run("verify", A).out


def test_a_deleted_file_that_was_verified_by_name_is_retired(cached):
    cached.leads(EAGLE, name="other.md")
    cached.verify("other.md")
    cached.verify()
    (cached.root / "other.md").unlink()
    cached.verify()
    assert not (cached.root / "verified/other.jsonl").exists()


@pytest.mark.parametrize(
    "arguments", [["verify", "--refresh"], ["verify", "--gate"], ["verify", "--format", "sarif"], ["gate"]]
)
def test_what_never_uses_the_cache(cached, parsed, arguments):
    cached.run(*arguments)
    assert parsed == ALL


def test_a_chapter_is_checked_against_every_file(cached, parsed):
    cached.run("verify", "--doc", cached.write("chapter.md", "Nothing is cited.\n"))
    assert parsed == ALL


def test_other_code_or_rules_have_another_cache(cached, parsed, monkeypatch, tmp_path):
    (tmp_path / "code").mkdir()
    monkeypatch.setattr(cache, "PACKAGE", tmp_path / "code")
    monkeypatch.setattr(cache, "_code_hash", cache._code_hash.__wrapped__)  # other tests share one hash
    cached.run("verify")
    (tmp_path / "code" / "reader.py").write_text("CHANGED = True\n")
    assert [run_and_compare(cached, parsed) for _ in range(2)] == [ALL, set()]
    monkeypatch.setattr(cache, "RULES", cache.RULES + 1)
    assert run_and_compare(cached, parsed) == ALL


@pytest.mark.parametrize("files", ["index", "??????*"])
@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data.replace(b"e", b"a"), lambda data: b"\xff\n{"])
def test_a_damaged_cache_counts_as_empty(cached, parsed, files, damage):
    for path in (cached.root / cache.CACHE_FOLDER / "json").glob(files):
        path.write_bytes(damage(path.read_bytes()))
    assert [run_and_compare(cached, parsed, "--format", "json") for _ in range(2)] == [ALL, set()]


def test_a_cache_that_cannot_be_written_does_no_harm(cached):
    expected = cached.run("verify")
    shutil.rmtree(cached.root / cache.CACHE_FOLDER)
    cached.write(cache.CACHE_FOLDER, "A file is in the way.")
    assert cached.run("verify") == expected


def test_a_damaged_database_is_refused_even_if_nothing_changed(cached):
    path = cached.root / ".leadcheck/ledger.db"
    with closing(sqlite3.connect(path)) as database:
        (page,) = database.execute("SELECT rootpage FROM sqlite_master WHERE name = 'batch'").fetchone()
        (size,) = database.execute("PRAGMA page_size").fetchone()
    data = path.read_bytes()
    path.write_bytes(data[: (page - 1) * size] + b"\xff" * size + data[page * size :])
    done = cached.run("verify")
    assert done.status == 2 and "damaged" in done.err


def test_a_run_with_nothing_changed_does_without_sqlalchemy(cached):
    command = [sys.executable, "-X", "importtime", "-m", "leadcheck", "verify", "--offline"]
    runs = [subprocess.run(command, capture_output=True, text=True, check=True) for _ in range(2)]
    assert "6 leads" in runs[1].stdout
    assert "leadcheck.ledger.cache" in runs[1].stderr and "sqlalchemy" not in runs[1].stderr


def test_what_was_read_comes_from_the_cache_too(cached, parsed):
    cached.write("leads/a.pdf", b"%PDF-1.7")
    add(cached, A, "", "```python", "pass", "```")
    first = cached.run("verify").out.splitlines()[-1]
    assert "could not read 1 file; passed over 1 code block" in first
    assert run_and_compare(cached, parsed) == set()
    assert cached.run("verify").out.splitlines()[-1] == first
