import json
import shutil
import sqlite3
import threading
import zlib
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlmodel import SQLModel
from world import down

from leadcheck import LeadcheckError
from leadcheck.ledger import committed, database, entry

LEADS = ("KIVI — 2402.02750", "vLLM — 2305.05920", "Orca", "Clockwork — OSDI 2020", "DeepEP — official repo")
RELEASED = Path(__file__).parents[1] / "released"


@pytest.fixture
def verified(project):
    project.leads(*LEADS)
    project.verify()
    return project


def sql(project, *statements):
    with closing(sqlite3.connect(project.root / ".leadcheck/ledger.db")) as connection, connection:
        return [connection.execute(statement).fetchall() for statement in statements][-1]


def test_a_second_run_asks_and_changes_nothing_even_on_another_day(verified, world, days_later):
    before, asked = verified.ledger(), len(world.requests)
    days_later(30)
    verified.verify()
    assert (verified.ledger(), len(world.requests)) == (before, asked)
    verified.verify("--refresh")
    assert (verified.ledger(), len(world.requests)) == (before, 2 * asked)


def test_only_expired_evidence_is_checked_again(verified, world, days_later):
    days_later(60)
    verified.leads(*LEADS, "KVQuant — 2401.18079")
    first_days = [lead["checked"] for lead in verified.verify()]
    days_later(100)
    world.requests.clear()
    moved = [lead["checked"] > day for lead, day in zip(verified.verify(), first_days, strict=True)]
    assert moved == [True] * len(LEADS) + [False]
    assert not any("2401.18079" in str(request.url) for request in world.requests)


def test_a_change_at_the_source_shows_in_the_diff(verified, world):
    paper = world.papers["2402.02750"]
    paper.former_titles, paper.title = [paper.title], "KIVI: A New Title"
    world.repos[0]["archived"] = True
    verified.verify("--refresh")
    changes = verified.run("diff", "--format", "json").json["changes"]
    assert [[part["field"] for part in change["at_source"]] for change in changes] == [["version", "title"], ["status"]]
    paper.comment = "Withdrawn"
    verified.verify("--refresh")
    assert [change["kind"] for change in verified.run("diff", "--format", "json").json["changes"]] == ["demoted"]


def test_the_database_is_rebuilt_from_the_committed_files(verified, world):
    verified.run("accept", "Orca", "--why", "It is the serving paper.")
    before, asked = verified.ledger(), len(world.requests)
    shutil.rmtree(verified.root / ".leadcheck")
    verified.verify()
    assert (verified.ledger(), len(world.requests)) == (before, asked)
    assert verified.run("audit", "--check").status == 0


def test_the_committed_files_are_rebuilt_from_the_database_without_its_decisions(verified, world):
    undecided, asked = verified.ledger(), len(world.requests)
    verified.run("accept", "Orca", "--why", "It is the serving paper.")
    for lost in ("verified", "rejected"):
        shutil.rmtree(verified.root / lost)
        done = verified.run("verify")
        assert (verified.ledger(), len(world.requests)) == (undecided, asked)
        assert ("It is the serving paper" in done.err) == (lost == "verified")
    assert verified.run("audit", "--check").status == 0


def test_an_unchanged_line_is_written_back_as_it_was_read(verified):
    first, rest = verified.read("verified/leads/a.jsonl").split("\n", 1)
    respaced = json.dumps(json.loads(first), separators=(",", ":"))
    verified.write("verified/leads/a.jsonl", f"{respaced}\n{rest}")
    verified.leads(*LEADS, "KVQuant — 2401.18079")
    verified.verify()
    lines = verified.read("verified/leads/a.jsonl").splitlines()
    assert respaced in lines and len(lines) == len(rest.splitlines()) + 2


def test_many_files(project, world):
    for name in ("leads/a.md", "leads/sub/a.md"):
        project.leads("Orca", f"{'KIVI — 2402.02750' if 'sub' in name else 'KVQuant — 2401.18079'}", name=name)
    project.write("leads/empty.md", "Nothing yet.\n")
    assert "leads/empty.md: no lead found" in project.run("verify").err
    project.run("accept", "Orca", "--why", "It is the serving paper.")
    other = project.read("verified/leads/sub/a.jsonl")
    project.leads("Orca")
    project.verify("leads/a.md")
    assert "KVQuant" not in project.read("verified/leads/a.jsonl")
    assert project.read("verified/leads/sub/a.jsonl") == other
    (project.root / "leads/a.md").unlink()
    (project.root / "leads/sub/a.md").rename(project.root / "leads/b.md")
    world.faults[""] = down
    assert [lead["basis"] for lead in project.verify()] == ["human", "primary"]
    assert {path.name for path in project.ledger()} == {"b.md", "b.jsonl"}


def test_ledger_paths_never_collide():
    labels = ["a.md", "a.bib", "a.bib.md", "a", "_retired.md", "../x/a.md", "../y/a.md", "x/../../a.md", "a.markdown"]
    paths = [path for label in labels for path in committed.paths_of(label)]
    assert len({*paths, committed.RETIRED}) == len(paths) + 1
    assert not any(".." in Path(path).parts for path in paths)


def test_a_file_outside_the_root(project, tmp_path):
    outside = tmp_path / "elsewhere.md"
    outside.write_text("- KIVI — 2402.02750\n", encoding="utf-8")
    project.verify(outside)
    assert project.run("gate", outside).status == 0
    assert project.run("audit", "KIVI").status == 0
    assert not any(str(tmp_path).encode() in data for data in project.ledger().values())


def test_files_that_leadcheck_did_not_write_are_left_alone(project):
    project.leads(*LEADS)
    project.write("verified/notes.jsonl", '{"mine": 1}\n')
    project.write("verified/leads/a.md", "My own notes.\n")
    done = project.run("verify")
    assert (done.status, project.read("verified/leads/a.md")) == (2, "My own notes.\n")
    (project.root / "verified/leads/a.md").unlink()
    assert (project.run("verify").status, project.read("verified/notes.jsonl")) == (0, '{"mine": 1}\n')


@pytest.mark.parametrize("content", [None, b"", b"\x00\x01\x02binary", b"Only prose.\n"])
def test_bad_input_gets_one_message_and_leaves_the_ledger(verified, content):
    before = verified.ledger()
    if content is not None:
        verified.write("bad.md", content)
    done = verified.run("verify", "bad.md")
    assert (done.status, done.out, done.err.count("\n"), verified.ledger()) == (2, "", 1, before)
    assert done.err.startswith("error: bad.md: ")


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: b"not a database" * 100, "damaged"),
        (lambda data: data[: len(data) // 2], "damaged"),
        (lambda data: data.replace(b"0001", b"9999"), "newer leadcheck"),
    ],
)
def test_a_damaged_or_newer_database_is_refused_untouched(verified, damage, message):
    path = verified.root / ".leadcheck/ledger.db"
    path.write_bytes(data := damage(path.read_bytes()))
    before = verified.ledger()
    done = verified.run("verify", "--refresh")
    assert (done.status, path.read_bytes(), verified.ledger()) == (2, data, before)
    assert message in done.err


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [('"format": 2', '"format": 3', "newer leadcheck"), ('"claimed"', "", "not a ledger line")],
)
def test_a_committed_line_that_cannot_be_read(verified, old, new, message):
    verified.write("verified/leads/a.jsonl", verified.read("verified/leads/a.jsonl").replace(old, new))
    done = verified.run("verify")
    assert done.status == 2
    assert "verified/leads/a.jsonl:1: " in done.err and message in done.err


@pytest.mark.parametrize(
    "tampering",
    [
        "UPDATE event SET payload = replace(payload, 'rejected', 'verified')",
        "DELETE FROM event WHERE id = 3",
        "DELETE FROM event WHERE id = (SELECT max(id) FROM event)",
        "UPDATE event SET id = -id WHERE id IN (2, 3); UPDATE event SET id = 5 + id WHERE id < 0",
        f"UPDATE reply SET body = x'{zlib.compress(b'other').hex()}' WHERE id = 1",
        "UPDATE reply SET url = 'https://example.org' WHERE id = 1",
        "DELETE FROM reply WHERE id = 1",
        "UPDATE lead SET verdict = 'verified'",
    ],
)
def test_the_audit_notices_tampering(verified, tampering):
    assert verified.run("audit", "--check").status == 0
    sql(verified, "DROP TRIGGER event_no_update", "DROP TRIGGER event_no_delete", *tampering.split("; "))
    assert verified.run("audit", "--check").status == 1


def test_the_trail_is_append_only(verified):
    with pytest.raises(sqlite3.IntegrityError, match="append-only"):
        sql(verified, "DELETE FROM event")


def test_replay_needs_the_stored_replies_and_nothing_else(verified, world):
    verified.run("reject", "vLLM", "--why", "The ID is another paper's.")
    world.requests.clear()
    done = verified.run("audit", "--replay")
    assert (done.status, world.requests) == (0, [])
    assert done.out.startswith("5 verdicts follow")
    sql(verified, "DELETE FROM reply WHERE url LIKE '%github%'")
    assert "deepep" in verified.run("audit", "--replay").out


@pytest.mark.parametrize("writes_before_failure", range(4))
def test_a_run_that_dies_between_its_files_is_mended_without_asking_again(
    verified, world, monkeypatch, writes_before_failure
):
    write, calls = committed.write_atomically, iter(range(writes_before_failure))

    def failing(path, data):
        if next(calls, None) is None:
            raise LeadcheckError("no space left on device")
        write(path, data)

    with monkeypatch.context() as patch:
        patch.setattr(committed, "write_atomically", failing)
        assert verified.run("accept", "Orca", "--why", "It is the serving paper.").status == 2
    world.faults[""] = down
    assert verified.run("audit", "--check").status == 0
    assert verified.verify()[2]["basis"] == "human"
    assert b"orca" not in verified.ledger()[verified.root / "rejected/leads/a.jsonl"]


def test_a_second_writer_waits_and_says_who_holds_the_ledger(project):
    told, entered = [], threading.Event()

    def second():
        with database.open_database(project.root, write=True, on_wait=lambda who: (told.append(who), entered.set())):
            told.append("in")

    with database.open_database(project.root, write=True):
        (thread := threading.Thread(target=second)).start()
        assert entered.wait(20)
        assert len(told) == 1 and "process" in told[0]
    thread.join()
    assert told[1] == "in"


def test_the_migrations_give_the_tables(verified):
    assert (
        tuple(r.revision for r in ScriptDirectory(str(database.MIGRATIONS)).walk_revisions())[::-1]
        == database.REVISIONS
    )
    with database.open_database(verified.root, write=False) as engine, engine.connect() as connection:
        assert (
            compare_metadata(MigrationContext.configure(connection, opts={"compare_type": False}), SQLModel.metadata)
            == []
        )


@pytest.mark.parametrize("release", sorted(path.name for path in RELEASED.glob("format-*")))
def test_what_a_release_stored_still_opens_whole(project, world, release):
    shutil.copytree(RELEASED / release, project.root, dirs_exist_ok=True)
    (project.root / ".leadcheck").mkdir()
    sql_text = project.read("ledger.sql")
    with closing(sqlite3.connect(project.root / ".leadcheck/ledger.db")) as connection:
        connection.executescript(sql_text)
    expected = json.loads(project.read("expected.json"))
    world.faults[""] = down
    assert project.run("audit", "--check").status == 0
    for leads in (project.run("report", "--format", "json").json["leads"], project.verify()):
        assert [{name: lead[name] for name in old} for lead, old in zip(leads, expected, strict=True)] == expected


def test_the_current_format_has_a_released_fixture():
    assert (RELEASED / f"format-{entry.FORMAT}").is_dir()
