"""The command `passages`."""

import io

import pytest
from world import down

from leadcheck.ledger import committed
from leadcheck.ledger.lock import locked
from leadcheck.ledger.status import status_of
from leadcheck.operations.passages import texts_of_leads
from leadcheck.reading.lead_files import read_lead_files
from leadcheck.settings import load_settings

PAPER = """\
# Zeta

## Design

Blocks are shared between requests.

## Results

| System | Latency |
| --- | --- |
| Zeta | 95 ms |
"""
SAVING = "Beam search needs 55% less memory [1]."
BODY = "Copy-on-write saves 55% of the memory in beam search."


def first(done):
    return done.json["results"][0]["passages"][0]


def as_json(project, *arguments):
    return project.run("passages", *arguments, "--format", "json")


def test_a_file_gives_passages_with_their_section_and_header(project):
    project.write("paper.md", PAPER)
    done = as_json(project, "paper.md", "It shares blocks", "- A latency of 95 ms", "Bananas", "--limit", "1")
    shared, row, nothing = (result["passages"] for result in done.json["results"])
    assert [(each["text"], each["section"]) for each in shared] == [("Blocks are shared between requests.", "Design")]
    assert (row[0]["text"], row[0]["header"], row[0]["page"]) == ("Zeta | 95 ms", "System | Latency", None)
    assert (done.status, nothing) == (0, [])


def test_the_screen_marks_words_and_judges_nothing(project):
    project.write("paper.txt", "Blocks are [bold]shared[/bold] \x1b[2J here.")
    done = project.run("passages", "paper.txt", "It shares \x1b[2J blocks", "Bananas")
    assert "*Blocks* are [bold]*shared*[/bold]" in done.flat
    assert "No passage shares a word with it." in done.flat
    assert "\x1b" not in done.out
    assert "support" not in done.out.lower()


def test_sentences_come_from_standard_input(project, monkeypatch):
    project.write("paper.md", PAPER)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("Blocks\r\n\r\n延迟\n".encode())))
    done = as_json(project, "paper.md", "Zeta", "-")
    assert [result["sentence"] for result in done.json["results"]] == ["Zeta", "Blocks", "延迟"]


@pytest.mark.parametrize("source", ["2309.06180", "arXiv:2309.06180", "https://arxiv.org/pdf/2309.06180.pdf"])
def test_an_identifier_needs_no_project_and_leaves_no_file(project, source):
    done = as_json(project, source, SAVING)
    assert (first(done)["text"], done.json["source"]["whole"]) == (BODY, True)
    assert not list(project.root.iterdir())
    assert as_json(project, source, SAVING, "--offline").json == done.json


def test_a_page_is_read(project, world):
    world.pages["https://example.org/post"] = f"<title>A post</title><p>{BODY}</p>"
    assert first(as_json(project, "https://example.org/post", SAVING))["text"] == BODY


def test_a_lead_is_read_while_the_ledger_is_locked(project):
    key = project.judge("vLLM — 2309.06180")["key"]
    before = project.ledger()
    with locked(project.root, lambda _: None):
        done = as_json(project, "vllm", SAVING)
    assert (first(done)["text"], done.json["source"]["key"]) == (BODY, key)
    assert project.ledger() == before


def test_what_verify_stored_is_not_fetched_again(project, world):
    project.leads("vLLM — 2309.06180")
    project.write("chapter.md", "[vLLM](https://arxiv.org/abs/2309.06180) saves 55% of the memory.\n")
    project.verify("--doc", "chapter.md")
    world.requests.clear()
    assert first(as_json(project, "vllm", SAVING))["text"] == BODY
    assert not world.requests


def test_many_leads_are_read_at_once(project):
    project.leads("vLLM — 2309.06180", "FastServe — 2305.05920", "Zeta — 2309.99999")
    keys = [lead["key"] for lead in project.verify()]
    settings = load_settings(project.root)
    status = status_of(read_lead_files(settings, ()), committed.read(project.root))
    texts = texts_of_leads(settings, status.items)
    assert {key: each.text.is_whole for key, each in texts.items()} == dict.fromkeys(keys[:2], True)


def test_an_outage_is_not_a_lack_of_passages(project, world):
    world.faults[""] = down
    done = project.run("passages", "2309.06180", SAVING)
    assert (done.status, done.out) == (3, "")
    assert "can't be fetched" in done.err


def test_an_outage_that_leaves_the_abstract_is_told(project, world):
    project.judge("vLLM — 2309.06180")
    world.faults["arxiv"] = down
    done = project.run("passages", "vllm", "Beam search")
    assert done.status == 3
    assert "Read only the abstract" in done.flat
    assert "No passage that was read" in done.flat
    assert project.run("passages", "vllm", "Beam search", "--offline").status == 0


def test_a_lead_that_is_not_verified_is_said_to_be_so(project):
    project.judge("FastServe — 2309.06180")
    assert "is not verified" in project.run("passages", "fastserve", SAVING).err


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("serve", "fits 2 leads"),
        ("omega", "no lead has `omega`"),
        ("fastserve", "run `leadcheck verify`"),
        ("papr.md", "did you mean paper.md?"),
        ("./leads", "this is a folder"),
        ("2309.99999", "has no paper 2309.99999"),
        ("https://example.org/gone", "no text to read"),
        ("-", "only sentences may be `-`"),
    ],
)
def test_a_source_that_is_unknown_is_an_error(project, source, message):
    project.write("paper.md", PAPER)
    project.leads("FastServe — 2305.05920", "DistServe — 2401.09670")
    done = project.run("passages", source, SAVING)
    assert done.status == 2
    assert message in done.err


def test_a_name_with_no_project_is_an_error(project):
    assert "has no leads to look in" in project.run("passages", "vllm", SAVING).err


def test_an_empty_sentence_is_an_error(project):
    project.write("paper.md", PAPER)
    assert "no sentence to look for" in project.run("passages", "paper.md", " ").err


def test_a_lead_is_read_in_the_version_that_it_pins(project, world):
    project.judge("vLLM — 2309.06180v1")
    as_json(project, "vllm", SAVING)
    assert "/html/2309.06180v1" in [request.url.path for request in world.requests]
