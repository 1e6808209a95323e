"""Leads that give a name and a venue, where the name has namesakes or the venue publishes in a journal."""

import httpx
import pytest
from world import Paper, feed, publication

LANGUAGES = "Proc. ACM Program. Lang."


def add_work(world, arxiv, title, abstract, venue, year, author):
    """Adds a publication, and its preprint if it has an arXiv ID."""
    if arxiv:
        world.papers[arxiv] = Paper(title, abstract, [author])
    key = f"conf/{venue.lower()}/{author.split()[-1]}"
    world.publications.append(publication(key, title, venue, year, [author], page=f"https://example.org/{key}"))


@pytest.fixture
def namesake(world):
    """A work that bears the name ZET at ICML 2021, and an unrelated paper at ICLR 2021."""
    add_work(world, "2102.00001", "ZET: Zonal Energy Trading", "We trade energy.", "ICML", 2021, "Jane Doe")
    add_work(world, "", "Counting Sheep Quickly and Well", "", "ICLR", 2021, "Edgar Poe")


def verdict_of(lead):
    return f"{lead['verdict']} {lead['reason']}"


def test_a_name_in_the_abstract_of_a_paper_at_the_venue_beats_a_namesake(project, world, namesake):
    add_work(world, "2010.00002", "Learning Without Mistakes", "We propose ZET, a method.", "ICLR", 2021, "Rick Roe")
    lead = project.judge("ZET — ICLR 2021")
    assert (verdict_of(lead), lead["record"]["title"]) == ("verified match", "Learning Without Mistakes")


def test_two_works_at_the_venue_that_bear_the_name_are_for_review(project, world, namesake):
    add_work(world, "2010.00002", "Learning Without Mistakes", "We propose ZET, a method.", "ICML", 2021, "Rick Roe")
    assert verdict_of(project.judge("ZET — ICML 2021")) == "review ambiguous"


def test_the_initials_of_a_title_alone_are_for_review(project, world, namesake):
    add_work(world, "", "Zero Error Training", "", "ICLR", 2021, "Rick Roe")
    lead = project.judge("ZET — ICLR 2021")
    assert (verdict_of(lead), lead["suggestion"]["title"]) == ("review ambiguous", "Zero Error Training")


def test_initials_that_another_paper_spells_out_are_the_name(project, world, namesake):
    add_work(world, "", "Zero Error Training", "", "ICLR", 2021, "Rick Roe")
    world.papers["2203.00003"] = Paper("On Speed", "It is faster than zero error training (ZET).", ["Ann Moe"])
    lead = project.judge("ZET — ICLR 2021")
    assert (verdict_of(lead), lead["record"]["title"]) == ("verified match", "Zero Error Training")


def test_a_short_name_with_one_bearer_is_rejected_at_another_venue(project, namesake):
    assert verdict_of(project.judge("ZET — ICLR 2021")) == "rejected wrong-venue"


def test_a_short_name_with_several_bearers_elsewhere_is_for_review(project, world, namesake):
    add_work(world, "2003.00004", "ZET: Zebra Tracking", "We track zebras.", "CVPR", 2020, "Ann Moe")
    assert verdict_of(project.judge("ZET — ICLR 2021")) == "review ambiguous"


def test_an_ordinary_name_that_only_a_listing_elsewhere_bears_is_for_review(project, world, namesake):
    add_work(world, "", "Murmur: Routing Quietly", "", "NSDI", 2020, "Ann Moe")
    assert verdict_of(project.judge("Murmur — ICLR 2021")) == "review ambiguous"


def test_a_short_name_that_is_not_found_is_for_review(project, namesake):
    assert verdict_of(project.judge("QUX — ICLR 2021")) == "review weak-match"


def test_a_search_that_was_cut_off_rejects_nothing(project, world, namesake):
    world.faults["export.arxiv.org"] = lambda _: httpx.Response(200, text=feed(world.entry("2102.00001", ""), 50_000))
    assert project.judge("ZET — ICLR 2021")["verdict"] == "review"


@pytest.mark.parametrize(
    "line", ["ZetaCheck", '"ZetaCheck: Proving Programs Right by Counting"', "ZetaCheck — doi:10.1145/1234567"]
)
def test_fix_leaves_a_meeting_that_publishes_in_a_journal(project, world, line):
    title = "ZetaCheck: Proving Programs Right by Counting"
    world.publications.append(publication("journals/pacmpl/Doe", title, LANGUAGES, 2023, ["Jo Doe"], "10.1145/1234567"))
    assert verdict_of(project.judge(f"{line} — PLDI 2023")) == "verified match"
    written = project.read("leads/a.md")
    project.run("fix")
    assert project.read("leads/a.md") == written
