"""The line hashes of GitHub's code scanning, and their place in SARIF."""

import io
import sys

import pytest

from leadcheck.report.line_hashes import line_hashes


def fingerprints(done):
    return [result["partialFingerprints"] for result in done.json["runs"][0]["results"]]


def test_the_hashes_are_those_that_codeql_action_expects_in_its_own_tests():
    assert line_hashes(b"") == {1: "c129715d7a2bc9a3:1"}
    hashes = line_hashes(b" a\nb\n  \t\tc\n d")
    assert (hashes[1], hashes[2], hashes[4]) == ("271789c17abda88f:1", "54703d4cd895b18:1", "a23a3dc5e078b07b:1")


@pytest.mark.parametrize("content", [b"a\r\nb\r\n", b"a\rb\r", b"\ta \n b\n"])
def test_blanks_and_the_kind_of_line_end_make_no_difference(content):
    assert line_hashes(content) == line_hashes(b"a\nb\n")


def test_lines_that_hash_alike_are_numbered():
    hashes = line_hashes((b"z" * 100 + b"\n") * 2)
    assert hashes[2] == hashes[1].replace(":1", ":2")


def test_a_character_beyond_the_basic_plane_counts_twice():
    fifty = "😀" * 50
    assert line_hashes(f"{fifty}a".encode())[1] == line_hashes(f"{fifty}b".encode())[1]
    assert line_hashes(f"{fifty[1:]}a".encode())[1] != line_hashes(f"{fifty[1:]}b".encode())[1]


def test_an_alert_keeps_its_fingerprints_when_its_lead_moves(project):
    project.judge("vLLM — 2305.05920")
    (before,) = fingerprints(project.run("gate", "--format", "sarif"))
    assert before["primaryLocationLineHash"] == line_hashes((project.root / "leads/a.md").read_bytes())[3]
    project.write("leads/a.md", "\n\n" + project.read("leads/a.md"))
    assert fingerprints(project.run("gate", "--format", "sarif")) == [before]


def test_standard_input_has_no_line_hash(project, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("vLLM — 2305.05920".encode())))
    (only,) = fingerprints(project.run("verify", "-", "--gate", "--format", "sarif"))
    assert list(only) == ["leadcheck/v1"]
