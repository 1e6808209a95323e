"""`passages` and the chapter's page read a lead's attached PDF, and ask no service for it."""

import shutil

import pytest
from drawn_pdfs import column, pdf, text
from lxml import html
from world import down

DOI = "10.1145/3503221.3508418"
MOE = f"[FasterMoE](https://doi.org/{DOI})"
TITLE = ["FasterMoE: Modeling and Optimizing Training of", "Large-Scale Dynamic Pre-Trained Models"]
FILLER = ["No worker ever waits for a busy neighbour to end."] * 5
RESULT = "Shadow experts make a step 3.5x faster in all."


@pytest.fixture
def attached(project, world):
    project.leads(MOE)
    project.write("ch.md", f"With shadow experts, {MOE} makes a step 3.5x faster.")
    project.verify()
    first = column(100, TITLE, size=17) + text(72, 170, "Jiaao He and Jidong Zhai") + column(220, FILLER)
    own = project.write("own.pdf", pdf(first, column(100, [RESULT])))
    assert project.run("attach", "FasterMoE", own, "--by", "Ada").status == 0
    project.verify("--doc", "ch.md")
    world.faults[""] = down
    return project


def card_of(project):
    (card,) = html.fromstring(project.run("report", "--doc", "ch.md", "--format", "html").out).find_class("card")
    return " ".join(card.text_content().replace("\u2060", "").split())


@pytest.mark.parametrize("source", ["FasterMoE", DOI])
def test_passages_come_from_the_pdf_with_their_page(attached, source):
    done = attached.run("passages", source, "Shadow experts speed up a step", "--format", "json")
    best = done.json["results"][0]["passages"][0]
    assert (done.status, best["text"], best["page"]) == (0, RESULT, 2)


def test_the_page_shows_the_passage_and_says_where_it_is_from(attached):
    card = card_of(attached)
    assert (RESULT in card, "the attached PDF" in card) == (True, True)


def test_without_the_copy_both_say_how_to_give_it_again(attached):
    shutil.rmtree(attached.root / ".leadcheck")
    done = attached.run("passages", "FasterMoE", "Shadow experts speed up a step")
    assert (done.status, "leadcheck attach" in " ".join(done.err.split())) == (3, True)
    assert "leadcheck attach" in card_of(attached)
