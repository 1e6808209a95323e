"""Notes on a right bibliography: preprints since published, and works that stand twice."""

from dataclasses import replace

import pytest
from world import EAGLE_AUTHORS, VLLM_TITLE, down

from leadcheck.engine.resolver import conclude
from leadcheck.ledger.status import LeadStatus
from leadcheck.model import (
    Claim,
    Kind,
    Lead,
    LeadFile,
    Occurrence,
    Paper,
    Person,
    Reason,
    Result,
    Status,
    Verdict,
    asks,
)
from leadcheck.model.question import found
from leadcheck.operations.duplicates import Listing, listings_in
from leadcheck.operations.notes import duplicate_notes
from leadcheck.operations.remedies import remedy_for
from leadcheck.rules.since_published import best_publication, with_publication

PREPRINT = f"title={{{VLLM_TITLE}}}, author={{Kwon, Woosuk and others}}, year=2023, eprint={{2309.06180}}"
IN_PRINT = f"title={{{VLLM_TITLE}}}, author={{Kwon, Woosuk and others}}, year=2023, booktitle={{SOSP}}"
TITLE = "Zeta: Sorting Widgets by Their Weight in Linear Time"
PEOPLE = tuple(map(Person.from_whole, EAGLE_AUTHORS))
DEPOSIT = Paper(
    "https://arxiv.org/abs/2401.00001", TITLE, "arXiv", Kind.PREPRINT, arxiv="2401.00001", year=2024, people=PEOPLE
)
PAPER = Paper(
    "https://doi.org/10.5555/a", TITLE, "DBLP", Kind.CONFERENCE, doi="10.5555/a", venue="ICML", year=2024, people=PEOPLE
)
ARTICLE = replace(PAPER, url="https://doi.org/10.5555/b", doi="10.5555/b", kind=Kind.JOURNAL, venue="JMLR", year=2025)


def test_notes_fail_nothing_and_need_no_network(project, world):
    project.write("leads/a.bib", f"@misc{{old, {PREPRINT}}}\n")
    project.write("leads/b.bib", f"@inproceedings{{new, {IN_PRINT}}}\n")
    project.verify()
    world.faults[""] = down
    done = project.run("gate", "--strict", "--format", "json")
    published, duplicate = done.json["findings"]
    assert (done.status, published["level"], duplicate["level"]) == (0, "note", "note")
    assert "published in SOSP 2023 (DBLP: https://doi.org/10.1145/3600006.3613165)" in published["message"]
    assert "`new` and `old` (leads/a.bib:1) cite the same work, one as a preprint" in duplicate["message"]
    project.commit()
    assert project.findings("--since", "HEAD") == []


def test_an_informal_lead_costs_no_look_up_and_gets_no_note(project, world):
    project.leads("vLLM — 2309.06180", "PagedAttention — 2309.06180")
    assert [lead["published"] for lead in project.verify()] == [None, None]
    assert (world.asked("dblp"), project.findings()) == ([], [])


def test_an_entry_that_names_its_venue_gets_no_note(project):
    project.write("leads/a.bib", f"@inproceedings{{new, {IN_PRINT}, eprint={{2309.06180}}}}\n")
    assert project.verify()[0]["published"]["venue"] == "SOSP"
    assert project.findings() == []


def test_a_preprint_cited_without_its_id_gets_a_note(project):
    project.write("leads/a.bib", f"@article{{old, {IN_PRINT.replace('booktitle={SOSP}', 'journal={arXiv}')}}}\n")
    project.verify()
    assert "has been published in SOSP 2023" in project.findings()[0]["message"]


def test_an_outage_leaves_the_verdict_and_neither_hides_nor_drops_a_publication(project, world, days_later):
    project.write("leads/a.bib", f"@misc{{old, {PREPRINT}}}\n")
    world.faults["dblp"] = down
    (lead,) = project.verify()
    assert (lead["verdict"], lead["basis"], lead["published"], world.asked("crossref")) == (
        "verified",
        "primary",
        None,
        [],
    )
    assert "Whether the preprint has been published could not be looked up" in lead["not_checked"][-1]
    assert project.findings() == []
    world.faults.clear()
    assert project.verify()[0]["published"]["venue"] == "SOSP"
    world.faults["dblp"] = down
    days_later(400)
    assert project.verify()[0]["published"]["venue"] == "SOSP"


@pytest.mark.parametrize(
    ("records", "best"),
    [
        ([ARTICLE, PAPER], PAPER),
        ([replace(PAPER, venue="ICML Workshops"), ARTICLE], ARTICLE),
        (
            [replace(PAPER, title="Zeta: Linear-Time Sorting of Widgets")],
            replace(PAPER, title="Zeta: Linear-Time Sorting of Widgets"),
        ),
        ([replace(PAPER, title=TITLE.replace("Zeta", "Zeta-2"))], None),
        ([replace(PAPER, title=f"Correction to: {TITLE}")], None),
        ([replace(PAPER, people=(Person("A.", "Writer"),))], None),
        ([replace(PAPER, status=Status.SUBMITTED)], None),
        ([PAPER, replace(PAPER, source="Crossref", status=Status.RETRACTED)], None),
        ([DEPOSIT], None),
    ],
)
def test_only_what_is_surely_the_preprint_in_print_is_its_publication(records, best):
    assert best_publication(DEPOSIT, records) == best


@pytest.mark.parametrize(
    ("preprint", "publication", "asked"),
    [
        (replace(DEPOSIT, doi=ARTICLE.doi), replace(ARTICLE, title="Another Title"), asks.CROSSREF_DOI),
        (replace(DEPOSIT, arxiv="", doi="10.1101/2024.01.01.000001"), ARTICLE, asks.CROSSREF_SEARCH),
    ],
)
def test_crossref_has_what_is_published_outside_computing(preprint, publication, asked):
    inquiry = with_publication(Result(Verdict.VERIFIED, Reason.MATCH), Claim(title=TITLE), preprint)
    result = conclude(inquiry, lambda question: found(publication if question.ask is asked else None)).value
    assert result.published.doi == ARTICLE.doi


def test_a_remedy_names_corrected_authors_and_offers_no_fix_for_a_pdf():
    claim = Claim(title=TITLE, authors=("A. Writer",), strict=True)
    result = Result(Verdict.REJECTED, Reason.WRONG_AUTHORS, correction=replace(claim, authors=("Yuhui Li",)))
    item = LeadStatus(Lead(claim, (Occurrence("a.pdf", 1),)), result)
    change = "change the authors from “A. Writer” to “Yuhui Li”."
    assert remedy_for(item) == f"`leadcheck verify && leadcheck fix --write` would {change}"
    assert remedy_for(item, {"a.pdf"}) == f"In the document's source, {change}"


def duplicates(*entries, headings=()):
    """The lines of the notes on a printed list. Each entry is a label, the paper, and what else it claims."""
    items = []
    for line, (label, paper, said) in enumerate(entries, 1):
        claim = Claim(title=paper.title, venue=paper.venue, strict=True, **said)
        place = Occurrence("a.pdf", 10 * line, page=9, label=label)
        items.append(
            LeadStatus(Lead(claim, (place,)), Result(Verdict.VERIFIED, Reason.MATCH, record=paper.to_record()))
        )
    listings = listings_in(LeadFile("a.pdf", fates=dict.fromkeys(headings, "heading")), items)
    assert [Listing.from_json(each.to_json()) for each in listings] == listings
    return [note.place for note in duplicate_notes(listings)]


def test_a_work_under_two_labels_is_noted_at_the_later_one():
    assert duplicates(("1", DEPOSIT, {}), ("2", PAPER, {})) == ["a.pdf, page 9, [2]"]
    assert duplicates(("", PAPER, {}), ("", PAPER, {})) == ["a.pdf, page 9"]


def test_what_is_rightly_listed_twice_is_no_duplicate():
    book = replace(PAPER, kind=Kind.BOOK)
    assert duplicates(("1", PAPER, {}), ("2", ARTICLE, {})) == []
    assert duplicates(("1", book, {"year": 2009}), ("2", book, {"year": 2016})) == []
    assert duplicates(("1", PAPER, {}), ("1", ARTICLE, {}), ("2", PAPER, {})) == []
    assert duplicates(("", PAPER, {}), ("", PAPER, {}), headings=[15]) == []
