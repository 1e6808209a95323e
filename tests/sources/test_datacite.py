"""Reading DataCite's works."""

import pytest

from leadcheck.model import Person
from leadcheck.sources import datacite

PARTS = {"givenName": "Inés", "familyName": "Ortega Salas"}


@pytest.mark.parametrize("doi", ["10.1000/zeta", "10.48550/arxiv.2401.00001"])
@pytest.mark.parametrize(
    "creator",
    [
        {"name": "Ortega Salas, Inés"},
        {"name": "Ortega Salas, Inés"} | PARTS,
        {"name": "Inés Ortega Salas"} | PARTS,
        {"name": "Ortega Salas, Inés", "givenName": "I.", "familyName": "Ortega"},
        {"name": "Ortega Salas, Inés", "givenName": None, "familyName": "Inés Ortega Salas"},
    ],
)
def test_a_name_stays_parted_as_datacite_parted_it(json_reply, doi, creator):
    attributes = {"doi": doi, "titles": [{"title": "A Zeta Study"}], "creators": [creator]}
    paper = datacite.read_one(json_reply({"data": {"attributes": attributes}}))
    assert paper.people == (Person("Inés", "Ortega Salas"),)


def test_the_volume_and_pages(json_reply):
    container = {"volume": "7", "firstPage": "3:1", "lastPage": "3:20"}
    attributes = {"doi": "10.1000/zeta", "titles": [{"title": "A Zeta Study"}], "container": container}
    paper = datacite.read_one(json_reply({"data": {"attributes": attributes}}))
    assert (paper.volume, paper.pages) == ("7", "3:1-3:20")
