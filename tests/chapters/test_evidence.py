"""Which text of a work is read, what the ledger keeps of it, and `attach`."""

import shutil
from dataclasses import replace

import httpx
import pytest
from drawn_pdfs import column, pdf, text
from world import CLOCKWORK_TITLE, Paper, answering, down

from leadcheck.ledger import committed
from leadcheck.ledger.attachments import Attachment, Searched
from leadcheck.ledger.entry import merged
from leadcheck.ledger.sightings import Figure

KIVI = "[KIVI](https://arxiv.org/abs/2402.02750)"
MOE_TITLE = ["FasterMoE: Modeling and Optimizing Training of", "Large-Scale Dynamic Pre-Trained Models"]
MOE = "[FasterMoE](https://doi.org/10.1145/3503221.3508418)"
BODY = ["Shadow experts make a step 3.5x faster in all,", "and no worker ever waits for a popular expert."] * 3


def entry_of(project):
    (entry,) = committed.read(project.root).all()
    return entry


def evidence(project, lead, sentence, *flags):
    project.leads(lead)
    project.write("ch.md", sentence)
    project.verify("--doc", "ch.md", *flags)
    return {each.figure: (each.outcome, each.where) for each in entry_of(project).figures}


def paper(title=MOE_TITLE, authors="Jiaao He and Jidong Zhai", body=BODY):
    return pdf(column(100, title, size=17) + text(72, 170, authors) + column(220, body))


def test_a_publication_is_read_from_its_preprint(project):
    link = "[vLLM](https://doi.org/10.1145/3600006.3613165)"
    where = "its preprint, arXiv 2309.06180"
    found = evidence(project, link, f"{link} saves 55% of the memory, and is 9.9x faster.")
    assert found == {"55%": ("found", where), "9.9×": ("absent", where)}


@pytest.mark.parametrize(("authors", "outcome"), [(["Jiaao He", "Jidong Zhai"], "found"), (["Tri Dao"], "unread")])
def test_a_preprint_must_have_the_authors_as_well_as_the_title(project, world, authors, outcome):
    world.papers["2203.00001"] = Paper(" ".join(MOE_TITLE), authors=authors, body="It is 3.5x faster.")
    assert evidence(project, MOE, f"{MOE} is 3.5x faster.")["3.5×"][0] == outcome


def test_the_version_that_a_lead_pins_is_the_one_that_is_read(project, world):
    world.papers["2402.02750"].body = "It is 3.5x faster."
    world.pages["https://arxiv.org/html/2402.02750v1"] = '<p class="ltx_document">It is 2.5x faster.</p>'
    sentence = f"{KIVI} is 2.5x faster."
    assert evidence(project, "KIVI — 2402.02750", sentence) == {"2.5×": ("absent", "its text")}
    assert evidence(project, "KIVI — 2402.02750v1", sentence) == {"2.5×": ("found", "its text, v1")}


@pytest.mark.parametrize(
    "page",
    [
        '<html><body><article class="ltx_document"><p>It is',
        '<p class="ltx_document">Conversion to HTML had a Fatal error</p>',
    ],
)
def test_html_that_is_not_whole_gives_way_to_the_pdf_and_proves_no_absence(project, world, page):
    world.pages["https://arxiv.org/html/2402.02750"] = page
    assert evidence(project, "KIVI — 2402.02750", f"{KIVI} is 3.5x faster.")["3.5×"][0] == "unread"
    world.pages["https://arxiv.org/pdf/2402.02750"] = lambda _: httpx.Response(200, content=paper())
    assert evidence(project, "KIVI — 2402.02750", f"{KIVI} is 3.5x faster.", "--refresh")["3.5×"][0] == "found"


def test_in_an_outage_the_abstract_still_counts_and_is_read_again_later(project, world):
    world.papers["2402.02750"].abstract = "KIVI is 2.5x faster."
    world.pages["https://arxiv.org/html/2402.02750"] = answering(503)
    arguments = project, "KIVI — 2402.02750", f"{KIVI} is 2.5x faster, or 9.9x faster."
    assert [outcome for outcome, _ in evidence(*arguments).values()] == ["found", "unread"]
    assert not entry_of(project).figures[0].uses
    del world.pages["https://arxiv.org/html/2402.02750"]
    assert [outcome for outcome, _ in evidence(*arguments).values()] == ["found", "absent"]
    assert entry_of(project).figures[0].uses
    before, world.faults[""] = project.ledger(), down
    evidence(*arguments, "--refresh")
    assert project.ledger() == before


def test_figures_and_quotations_share_one_request(project, world):
    world.papers["2402.02750"].body = "Keys are grouped by their channel, which is 2.5x faster."
    evidence(project, "KIVI — 2402.02750", f'{KIVI} says that "keys are grouped by their channel", and is 2.5x faster.')
    assert [each.outcome for each in entry_of(project).quotations] == ["found"]
    assert len([each for each in world.requests if each.url.path.startswith("/html/")]) == 1


def test_evidence_goes_only_when_every_chapter_that_needed_some_is_seen(project):
    evidence(project, "KIVI — 2402.02750", f"{KIVI} is 2.5x faster.")
    project.write("other.md", f"{KIVI} is 4.5x faster.")
    project.verify("--doc", "other.md")
    assert list(evidence(project, "KIVI — 2402.02750", f"{KIVI} is 3.5x faster.")) == ["2.5×", "3.5×", "4.5×"]
    project.verify("--doc", "ch.md", "--doc", "other.md")
    assert [each.figure for each in entry_of(project).figures] == ["3.5×", "4.5×"]


def test_a_merge_keeps_the_evidence_of_both_sides_unless_they_read_different_texts(project):
    project.judge("KIVI — 2402.02750")
    one = replace(entry_of(project), figures=(Figure("2×", "found"),), searched=Searched("x", ("a.md",)))
    other = replace(one, figures=(Figure("2×", "unread"), Figure("3×", "absent")), searched=Searched("x", ("b.md",)))
    attached = replace(other, attachment=Attachment("ab", "KIVI", when="2026"), searched=Searched("sha256:ab"))
    for first, second in ((one, other), (other, one)):
        both = merged(first, second)
        assert ([each.outcome for each in both.figures], both.searched.chapters) == (
            ["found", "absent"],
            ("a.md", "b.md"),
        )
    assert merged(one, attached) == merged(attached, one) == attached


@pytest.fixture
def attached(project):
    assert evidence(project, MOE, f"{MOE} is 3.5x faster.")["3.5×"][0] == "unread"
    assert project.run("attach", "FasterMoE", project.write("own.pdf", paper()), "--by", "Ada").status == 0
    return project


def test_an_attached_pdf_is_read_offline_and_only_a_few_of_its_words_are_committed(attached):
    found = evidence(attached, MOE, f"{MOE} is 3.5x faster, or 9.9x faster.", "--offline")
    assert found == {"3.5×": ("found", "the attached PDF"), "9.9×": ("absent", "the attached PDF")}
    assert not any(b"%PDF" in data for data in attached.ledger().values())
    assert "attached: verified" in attached.run("audit", "FasterMoE").flat
    assert attached.run("audit", "--check").status == attached.run("audit", "--replay").status == 0


def test_without_the_pdf_its_evidence_stands_and_a_new_figure_is_unread(attached):
    evidence(attached, MOE, f"{MOE} is 3.5x faster.")
    shutil.rmtree(attached.root / ".leadcheck")
    found = evidence(attached, MOE, f"{MOE} is 3.5x faster, or 9.9x faster.", "--refresh")
    assert found["3.5×"] == ("found", "the attached PDF")
    assert found["9.9×"][0] == "unread"
    assert "leadcheck attach" in found["9.9×"][1]
    before = attached.ledger()
    attached.run("attach", "FasterMoE", "own.pdf", "--by", "Bob")
    assert attached.ledger() == before


def test_the_pdf_stays_with_a_lead_that_is_edited_and_not_with_another_work(attached):
    assert evidence(attached, f"{MOE} — PPoPP 2022", f"{MOE} is 3.5x faster.")["3.5×"] == ("found", "the attached PDF")
    attached.run("accept", "FasterMoE", "--url", "https://example.org/other", "--why", "Another.", "--by", "Ada")
    link = "[FasterMoE](https://example.org/other)"
    assert evidence(attached, f"{MOE} — PPoPP 2022", f"{link} is 3.5x faster.")["3.5×"][0] == "unread"


def test_detach_takes_the_copy_and_its_evidence_away(attached):
    evidence(attached, MOE, f"{MOE} is 3.5x faster.")
    assert attached.run("detach", "FasterMoE").status == 0
    assert (entry_of(attached).attachment, entry_of(attached).figures) == (None, ())
    assert not list((attached.root / ".leadcheck").rglob("*.pdf"))
    assert "no PDF is attached" in attached.run("detach", "FasterMoE").err


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (paper([CLOCKWORK_TITLE[:40]], body=[*MOE_TITLE, *BODY]), "the PDF's title is “" + CLOCKWORK_TITLE[:20]),
        (paper(["A Reply to", *MOE_TITLE]), "the PDF's title is “A Reply to"),
        (paper(authors="Tri Dao", body=["Not a word of it is about a person."] * 5), "none of its authors"),
        (paper()[:-30], "cut short"),
        (b"<html>Sign in</html>", "not a PDF"),
    ],
    ids=["cites it", "reply", "namesake", "cut", "page"],
)
def test_another_file_is_not_attached(project, data, cause):
    project.judge(MOE)
    before = project.ledger()
    done = project.run("attach", "FasterMoE", project.write("own.pdf", data), "--by", "Ada")
    assert (done.status, project.ledger()) == (2, before)
    assert cause in " ".join(done.err.split())


def test_a_lead_that_a_person_accepted_takes_a_pdf_with_its_title(project):
    project.leads(f'"{" ".join(MOE_TITLE)}", https://example.org/moe')
    project.verify("--offline")
    own = project.write("own.pdf", paper())
    assert "is not verified" in " ".join(project.run("attach", "FasterMoE", own, "--by", "Ada").err.split())
    project.run("accept", "FasterMoE", "--why", "I have it.", "--by", "Ada")
    assert project.run("attach", "FasterMoE", own, "--by", "Ada").status == 0
