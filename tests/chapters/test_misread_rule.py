"""The warning `figure-misread`, from the uses that `verify` stores to what the gate says."""

import pytest

from leadcheck.chapters.figures.search import SourceFigures
from leadcheck.chapters.misreading.uses import MORE, MOST_USES, marked_cell, marked_sentence, uses_of
from leadcheck.model.source_text import Block, BlockKind, SourceText

PAPER = "2309.06180"
LINK = f"[vLLM](https://arxiv.org/abs/{PAPER})"
LESS = "Sharing needs 37% less memory than BetaServe."


@pytest.fixture
def judge(project, world):
    """Verifies a chapter against a paper with some body, and gives the gate's finding on its figure."""

    def run(body, chapter, edited=""):
        world.papers[PAPER].body = body
        project.write("leads/leads.md", f"- vLLM — {PAPER}\n")
        project.write("chapter.md", f"{chapter}\n")
        project.verify("--doc", "chapter.md")
        project.write("chapter.md", f"{edited or chapter}\n")
        findings = project.findings("--doc", "chapter.md")
        (finding,) = (each for each in findings if each["rule"] in ("figure-misread", "figure-in-source"))
        return finding

    return run


def test_the_warning_replaces_the_note_and_quotes_the_source(judge):
    finding = judge(LESS, f"{LINK} needs 37% more memory.")
    assert (finding["rule"], finding["level"]) == ("figure-misread", "warning")
    assert "less memory, not more" in finding["message"]
    assert f"“{LESS}”" in finding["message"]


def test_a_sentence_is_judged_as_it_stands_at_the_gate(judge):
    finding = judge(LESS, f"{LINK} needs 37% less memory.", edited=f"{LINK} has 37% more throughput.")
    assert "for memory, not for throughput" in finding["message"]


def test_one_use_that_agrees_is_enough_and_is_the_one_shown(judge):
    finding = judge(f"{LESS} Paging raises throughput by 37%.", f"{LINK} has 37% more throughput.")
    assert finding["rule"] == "figure-in-source"
    assert "“Paging raises throughput by 37%.”" in finding["message"]


def test_uses_that_were_not_kept_may_agree(judge, project):
    quantities = ["latency", "energy", "cost", "perplexity", "mortality", "risk", "throughput"]
    body = " ".join(f"Paging lowers {each} by 37%." for each in quantities)
    assert judge(body, f"{LINK} has a recall of 37%.")["rule"] == "figure-in-source"
    assert b"".join(project.ledger().values()).decode().count("⟦") == MOST_USES


def test_uses_that_say_the_same_count_as_one(judge):
    body = " ".join(f"In run {number} paging lowers memory by 37%." for number in range(MOST_USES + 3))
    assert judge(body, f"{LINK} raises memory by 37%.")["rule"] == "figure-misread"


@pytest.mark.parametrize(
    ("header", "baseline", "expected"),
    [
        ("Memory saved", "BetaServe", " is in "),
        ("Recall", "BetaServe", "not for recall"),
        ("Memory", "AlphaRT", "not against AlphaRT"),
    ],
)
def test_a_row_is_read_with_its_headers(judge, header, baseline, expected):
    table = f"| System | {header} | Baseline |\n|---|---|---|\n| {LINK} | 37% | {baseline} |"
    assert expected in judge(LESS, table)["message"]


def test_a_use_is_one_sentence_and_is_cut_if_long():
    text = f"First. It gains 5% {'and more ' * 50}here. Last."
    use = marked_sentence(text, text.index("5%"), text.index("5%") + 2)
    assert use.startswith("It gains ⟦5%⟧ and more")
    assert use.endswith(MORE)
    assert len(use) < 160


def test_a_cell_is_kept_with_its_labels_and_without_its_neighbours():
    assert marked_cell("Zeta | 91 | 84 | 77", 12, 14, "Recall", "Results") == "Zeta | Recall | ⟦84⟧ | Results"


def test_a_cell_is_kept_with_the_systems_of_the_other_rows():
    rows = ["AlphaLM | 60.5", "Zeta-7B | 71.5", "+ tuning | 73.5"]
    blocks = tuple(Block(kind=BlockKind.ROW, text=row, header="Model | Recall (%)") for row in rows)
    figures = SourceFigures(SourceText(blocks, "its text"))
    assert uses_of(figures.look_up("71.5%").places) == ("Zeta-7B | Recall (%) | ⟦71.5⟧ ‖ AlphaLM",)
    assert uses_of(figures.look_up("73.5%").places) == ("+ tuning | Recall (%) | ⟦73.5⟧",)
