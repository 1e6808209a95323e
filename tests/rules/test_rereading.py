"""A reference whose title was in doubt is read again with the record in hand."""

import pytest
from world import publication

TITLE = "Quiet caches. A second look at eviction"
DOI = "10.1145/1000.2000"


@pytest.fixture(autouse=True)
def papers(world):
    world.publications += [
        publication("conf/sosp/DoeR21", TITLE, "SOSP", 2021, ["Jane Doe", "John Roe"], DOI),
        publication("conf/sosp/DoeR19", "Loud queues for busy servers", "SOSP", 2019, ["Jane Doe", "John Roe"]),
    ]


@pytest.mark.parametrize("identifier", ["", f" doi:{DOI}"])
def test_a_title_with_a_stop_in_it_is_found_whole(project, identifier):
    lead = project.judge(f"Doe J, Roe J. {TITLE}. SOSP. 2021.{identifier}")
    assert lead["claimed"]["title"] == "Quiet caches"
    assert (lead["verdict"], lead["record"]["title"]) == ("verified", TITLE)


def test_a_title_that_ran_on_into_its_venue_is_cut(project):
    lead = project.judge("Doe J and Roe J 2019 Loud queues for busy servers SOSP pp 11–19")
    assert lead["verdict"] == "verified"


@pytest.mark.parametrize(
    "text",
    [
        f"Doe J, Roe J. {TITLE}. SOSP. 2018.",
        f"Doe J, Poe A. {TITLE}. SOSP. 2021.",
        f"Doe J, Roe J. {TITLE}. OSDI. 2021.",
        "Doe J, Roe J. Loud queues for busy servers. With proofs for edge devices. In: SOSP; 2019.",
        "Doe J, Roe J. Loud queues for busy servers. Revisited. In: SOSP; 2019.",
        "Doe J, Roe J. Loud queues for busy servers. revisited again. In: SOSP; 2019.",
        "Doe J, Roe J. Loud queues for busy servers. Revisited, SOSP, 2019.",
        "Doe J and Roe J 2019 Loud queues for busy servers Revisited SOSP pp 11–19",
    ],
)
def test_reading_again_passes_no_wrong_field_and_no_added_words(project, text):
    assert project.judge(text)["verdict"] in ("review", "rejected")


def test_a_sure_reading_is_rejected_without_a_further_search(project, world):
    lead = project.judge("Doe J, Roe J. Silent stacks for idle clients. In: SOSP; 2019.")
    assert (lead["verdict"], world.asked("crossref")) == ("rejected", [])
