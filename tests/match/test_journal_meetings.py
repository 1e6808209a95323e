"""Meetings that publish in journals."""

import pytest

from leadcheck.biblio.publications import publication_record
from leadcheck.match import publication
from leadcheck.match.decide import decide
from leadcheck.model import Claim

LANGUAGES, GRAPHICS = "Proc. ACM Program. Lang.", "ACM Trans. Graph."


def article(journal, year, issue=""):
    return publication_record("journals/x/Doe", "Zeta", venue=journal, years=[year], links=[], issue=issue)


@pytest.mark.parametrize(
    ("venue", "year", "record", "expected"),
    [
        ("PLDI", 2023, article(LANGUAGES, 2023, "PLDI"), "verified match"),
        ("PLDI", 2023, article(LANGUAGES, 2023), "verified match"),
        ("PLDI", 2023, article(LANGUAGES, 2023, "POPL"), "rejected wrong-venue"),
        ("PLDI", 2020, article(LANGUAGES, 2020), "rejected wrong-venue"),
        ("PLDI", 2024, article(LANGUAGES, 2023, "PLDI"), "rejected wrong-year"),
        ("OOPSLA", 2022, article("Proceedings of the ACM on Programming Languages", 2022, "OOPSLA2"), "verified match"),
        ("PACMPL", 2022, article(LANGUAGES, 2022, "ICFP"), "verified match"),
        (LANGUAGES, 2022, article(LANGUAGES, 2022, "ICFP"), "verified match"),
        ("ESEC/FSE", 2024, article("Proc. ACM Softw. Eng.", 2024, "FSE"), "verified match"),
        ("ICSE", 2024, article("Proc. ACM Softw. Eng.", 2024, "FSE"), "rejected wrong-venue"),
        ("SIGGRAPH", 2023, article(GRAPHICS, 2023, "4"), "verified match"),
        ("SIGGRAPH Asia", 2023, article("ACM Transactions on Graphics", 2023, "6"), "verified match"),
        ("SIGGRAPH", 2023, article(GRAPHICS, 2023, "6"), "review unconfirmed-venue"),
        ("SIGGRAPH", 2023, article(GRAPHICS, 2022), "review weak-match"),
        ("SIGGRAPH", 2023, article(GRAPHICS, 2022, "4"), "rejected wrong-year"),
        ("CSCW", 2018, article("Proc. ACM Hum. Comput. Interact.", 2017, "CSCW"), "verified match"),
        ("CSCW", 2022, article("Proc. ACM Hum. Comput. Interact.", 2022, "GROUP"), "rejected wrong-venue"),
        ("SIGMETRICS", 2021, article("Proc. ACM Meas. Anal. Comput. Syst.", 2020, "3"), "verified match"),
        ("SIGMOD", 2024, article("Proc. ACM Manag. Data", 2023, "4"), "verified match"),
        ("VLDB", 2023, article("Proc. VLDB Endow.", 2022), "verified match"),
        ("VLDB", 2024, article("Proc. VLDB Endow.", 2022), "rejected wrong-year"),
        ("UbiComp", 2020, article("Proc. ACM Interact. Mob. Wearable Ubiquitous Technol.", 2019), "verified match"),
    ],
)
def test_a_meeting_is_compared_with_its_journal(venue, year, record, expected):
    checks = publication.check_venue_and_year(Claim(name="Zeta", venue=venue, year=year), record, [record])
    assert " ".join(decide(checks)) == expected


def test_the_place_of_a_paper_is_the_meeting_that_its_issue_is_named_for():
    assert publication.place_of(article(LANGUAGES, 2023, "OOPSLA1")) == "OOPSLA"
    assert publication.place_of(article(GRAPHICS, 2023, "2")) == GRAPHICS
