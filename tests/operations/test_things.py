"""Telling a lead from the name of a file."""

from pathlib import Path

import pytest

from leadcheck.errors import LeadcheckError
from leadcheck.operations.things import Things, read_things
from leadcheck.settings import Settings


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "Drafts of the second chapter").mkdir()
    (tmp_path / "notes").mkdir()
    (tmp_path / "refs.bib").touch()
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize(
    "text",
    [
        "EAGLE-2 — 2401.15077",
        " - EAGLE-2 — 2401.15077",
        "2309.06180",
        "arXiv:2309.06180v2",
        "hep-th/9711200",
        "10.1145/3600006.3613165",
        "https://arxiv.org/pdf/2309.06180.pdf",
        "Orca — https://www.usenix.org/system/files/osdi22-yu.pdf",
        "Orca OSDI 2022",
        "llama.cpp — official repo",
        "attention is all you need",
        "TCP/IP congestion control at scale",
        "PagedAttention/vLLM — 2309.06180",
        "PagedAttention / vLLM 2309.06180",
        "FasterMoE https://doi.org/10.1145/3503221.3508418",
        "Doe, J. (2020). Fast read/write locks. OSDI.",
        "@article{a, title={Attention Is All You Need}, year=2017}",
        "Vaswani, A. (2017). Attention is all you need. NeurIPS. " + "It introduced the Transformer. " * 10,
    ],
)
def test_a_lead_is_read_as_one(folder, text):
    (file,) = read_things(Settings(folder), Things.of([text], folder))
    assert (file.label, len(file.leads)) == ("<text>", 1)


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("refs.bbi", "did you mean refs.bib?"),
        ("refs", "did you mean refs.bib?"),
        ("Draft of the second chapter", "did you mean Drafts of the second chapter?"),
        ("2309.06180.pdf", "no such file or folder"),
        ("Kwon 2023 - Efficient Memory Management.PDF", "no such file or folder"),
        ("./2309.06180", "no such file or folder"),
        ("C:\\My Papers\\the last draft of all", "no such file or folder"),
        ("notes/2309.06180", "`--lead`"),
        ("notes/the last draft of all", "`--lead`"),
        ("The Last Draft of All.pfd", "`--lead`"),
        ("old/paper 2309.06180", "`--lead`"),
        ("old\\paper 2309.06180", "`--lead`"),
        ("old papers/the last draft of all", "`--lead`"),
        ("all my old papers/", "`--lead`"),
        ("Thesis 2024", "`--lead`"),
        ("vLLM", "`--lead`"),
        ("", "or a lead in quotes"),
    ],
)
def test_a_mistyped_name_is_an_error(folder, name, advice):
    with pytest.raises(LeadcheckError) as error:
        Things.of([name], folder)
    assert str(error.value).endswith(advice)


def test_what_exists_is_a_file_unless_it_is_given_as_a_lead(folder):
    (folder / "2309.06180").touch()
    things = Things.of(["2309.06180", "-"], folder, texts=["refs.bib"])
    assert things == Things((Path("2309.06180"), Path("-")), ("refs.bib",))
    with pytest.raises(LeadcheckError, match="leave out `--paper`"):
        Things.of([], folder, papers=["2309.06180"])


def test_each_text_must_give_a_lead(folder):
    with pytest.raises(LeadcheckError, match="no lead found in it"):
        read_things(Settings(folder), Things(texts=("KIVI — 2402.02750", "Hello.\nHow are you?")))
