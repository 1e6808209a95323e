"""Every file in a folder of leads is read, counted as passed over, or fails the gate."""

import os

import pytest

from leadcheck.reading.lead_files import find_files, is_named_by
from leadcheck.settings import load_settings

KIVI, EAGLE = "KIVI — 2402.02750", "EAGLE — 2401.15077"
PDF = b"%PDF-1.7\n"


def names(project):
    return [lead["name"] for lead in project.run("parse", "--format", "json").json["leads"]]


@pytest.mark.parametrize(
    ("name", "text"),
    [("b.notes", f"- {EAGLE}\n"), ("ANSWER", f"{EAGLE}\n"), ("b.dat", '[{"name": "EAGLE", "arxiv": "2401.15077"}]')],
)
def test_text_of_an_unknown_type_is_read(project, name, text):
    project.write(f"leads/{name}", text)
    assert names(project) == ["EAGLE"]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [("b.pdf", PDF, "PDF"), ("b.docx", b"PK\x03\x04", "damaged"), ("b.bin", bytes(range(256)), "binary")],
)
def test_an_unreadable_file_fails_the_gate_and_stops_no_other(project, name, data, cause):
    project.leads(KIVI)
    project.write(f"leads/{name}", data)
    assert [lead["verdict"] for lead in project.verify()] == ["verified"]
    (finding,) = project.findings()
    assert (finding["file"], finding["rule"], finding["level"]) == (f"leads/{name}", "unreadable", "error")
    assert cause in finding["message"]
    assert project.run("gate").status == 1


def test_an_unreadable_file_on_its_own_is_bad_input(project):
    done = project.run("verify", project.write("b.pdf", PDF))
    assert (done.status, "b.pdf: the PDF is cut short" in done.err) == (2, True)


def test_since_a_ref_only_a_changed_unreadable_file_fails(project):
    project.judge(KIVI)
    project.write("leads/b.pdf", PDF)
    project.commit()
    assert project.run("gate", "--since", "HEAD").status == 0
    project.write("leads/b.pdf", PDF + b"more")
    assert project.run("gate", "--since", "HEAD").status == 1


def test_pictures_and_system_files_are_only_counted(project):
    project.judge(KIVI)
    kinds = {".DS_Store": "system file", "a.md~": "backup", "~$b.docx": "backup", "figures/c.PNG": "picture"}
    for name in (*kinds, ".drafts/d.md"):
        project.write(f"leads/{name}", f"- {EAGLE}\n")
    os.mkfifo(project.root / "leads/pipe")
    kinds |= {".drafts": "hidden folder", "pipe": "system file"}
    done = project.run("gate", "--format", "json")
    assert done.status == 0
    assert {
        each["file"].removeprefix("leads/"): each["kind"] for each in done.json["read"]["passed_over_files"]
    } == kinds


def test_linked_folders_are_followed_once(project):
    project.leads(KIVI)
    project.leads(EAGLE, name="elsewhere/b.md")
    project.leads("Orca", name="unrelated.md")
    links = {"leads/one": "../elsewhere", "leads/two": "../elsewhere", "elsewhere/back": "../leads", "leads/up": ".."}
    for link, target in links.items():
        (project.root / link).symlink_to(target)
    assert names(project) == ["KIVI", "EAGLE"]
    assert find_files(load_settings(project.root)).passed_over == {"leads/up": "circular link"}


@pytest.mark.parametrize("target", ["../missing", "link"])
def test_a_link_that_leads_nowhere_fails_the_gate(project, target):
    project.judge(KIVI)
    (project.root / "leads/link").symlink_to(target)
    assert [(finding["file"], finding["rule"]) for finding in project.findings()] == [("leads/link", "unreadable")]


def test_the_project_s_own_files_are_no_lead_files(project):
    project.write("leadcheck.toml", 'paths = ["."]')
    project.judge(KIVI)
    assert find_files(load_settings(project.root)).to_read == [project.root / "leads/a.md"]


def test_a_diff_takes_in_the_same_files_at_a_ref(project):
    project.judge(KIVI)
    files = {"b.notes": f"- {EAGLE}\n", "c.pdf": PDF, "d.png": b"\x89PNG\0", ".old/e.md": "- Orca — OSDI 2022\n"}
    for name, data in files.items():
        project.write(f"leads/{name}", data)
    project.commit()
    assert [name for name in files if is_named_by(load_settings(project.root), f"leads/{name}")] == ["b.notes"]
    assert project.run("diff", "HEAD", "--format", "json").json["changes"] == []
