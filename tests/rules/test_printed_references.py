"""Verdicts on references as papers print them: with no title, with broken words, or from a site."""

import pytest
from world import down, publication

from leadcheck.match.authors import check_authors
from leadcheck.model import Claim, Outcome, Paper
from leadcheck.model.person import Person

AUTHORS = ["John P. Perdew", "Kieron Burke"]
TITLE = "Generalized Gradient Approximation Made Simple"
JOURNAL = "Physical Review Letters"


@pytest.fixture(autouse=True)
def papers(world):
    world.publications += [
        publication("journals/prl/A", TITLE, JOURNAL, 1996, AUTHORS, "10.1000/prl.77", volume="77", pages="3865-3868"),
        publication("journals/prl/B", "Numbered", JOURNAL, 2016, AUTHORS, "10.1000/prl.116.061102", volume="116"),
        publication(
            "journals/jcp/D", "Cut", "Journal of Chemical Physics", 1996, AUTHORS, "10.1000/j", volume="105", pages="9"
        ),
        publication("conf/sosp/C", "Quiet caches for language servers", "SOSP", 2021, ["A. Writer", "B. Writer"]),
    ]


@pytest.mark.parametrize(
    ("text", "outcome"),
    [
        ("J. P. Perdew and K. Burke, Phys. Rev. Lett. 77, 3865 (1996).", ("verified", "match")),
        ("Perdew, J. P.; Burke, K. J. Chem. Phys. 1996, 105, 9.", ("verified", "match")),
        ("J. P. Perdew et al., Phys. Rev. Lett. 116, 061102 (2016).", ("verified", "match")),
        ("J. P. Perdew and K. Burke, Phys. Rev. Lett. 77, 3865 (1999).", ("rejected", "wrong-year")),
        ("J. P. Perdew and A. Writer, Phys. Rev. Lett. 77, 3865 (1996).", ("rejected", "wrong-authors")),
        ("A. Writer and B. Writer, Phys. Rev. Lett. 77, 3865 (1996).", ("review", "weak-match")),
        ("J. P. Perdew and K. Burke, Phys. Rev. Lett. 77, 3965 (1996).", ("review", "not-indexed")),
        ("J. P. Perdew and K. Burke, Phys. Rev. B 77, 3865 (1996).", ("review", "not-indexed")),
    ],
)
def test_a_work_is_found_by_its_volume_and_page(project, text, outcome):
    lead = project.judge(text)
    assert (lead["verdict"], lead["reason"]) == outcome


def test_a_position_is_unchecked_while_crossref_is_down(project, world):
    world.faults["api.crossref.org"] = down
    assert project.judge("J. P. Perdew and K. Burke, Phys. Rev. Lett. 77, 3865 (1996).")["verdict"] == "unchecked"


@pytest.mark.parametrize(
    ("title", "verdict"),
    [("Quiet caches for lan-guage ser- vers", "verified"), ("Quiet caches for lan-guage cli-ents", "rejected")],
)
def test_the_hyphens_of_line_ends_do_not_hide_a_title(project, title, verdict):
    assert project.judge(f"A. Writer and B. Writer, “{title},” in SOSP, 2021.")["verdict"] == verdict


@pytest.mark.parametrize("title", ["A mathematical framework for small circuits", TITLE])
def test_a_work_at_what_may_be_a_site_is_not_rejected_for_being_in_no_index(project, title):
    lead = project.judge(f"A. Writer and B. Writer. {title}. Acme Circuits Thread, 2021.")
    assert (lead["verdict"], lead["reason"]) == ("review", "not-indexed")


@pytest.mark.parametrize(
    "text",
    ["The Acme Development Team. The Acme proof assistant, 2021.", "Doe J, Roe J. Acme prover, version 8.13, 2021."],
)
def test_software_is_not_rejected_for_being_in_no_index(project, text):
    lead = project.judge(text)
    assert (lead["verdict"], lead["reason"]) == ("review", "not-indexed")


@pytest.mark.parametrize(("changed", "outcome"), [(2, Outcome.DOUBT), (20, Outcome.FAIL)])
def test_a_very_long_list_of_authors_may_be_another_version_s(changed, outcome):
    names = [f"A. Writer{one}{other}" for one in ("ab", "cd", "ef", "gh", "ij", "kl") for other in "mnopqrstuv"]
    claim = Claim(authors=(*names[changed:], *["B. Reader"] * changed), strict=True)
    assert check_authors(claim, [Paper(title=TITLE, people=tuple(map(Person.from_whole, names)))]).outcome is outcome
