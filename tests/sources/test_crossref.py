"""Reading Crossref's works."""

import pytest

from leadcheck.model import Paper, Person, Status
from leadcheck.sources import crossref


@pytest.fixture
def read(json_reply):
    return lambda **fields: crossref.read_work(json_reply({"message": {"DOI": "10.1000/Zeta"} | fields}))


@pytest.mark.parametrize(
    ("author", "person"),
    [
        ({"given": "Inés", "family": "Ortega Salas"}, Person("Inés", "Ortega Salas")),
        ({"given": "Mary Ann", "family": "Quill"}, Person("Mary Ann", "Quill")),
        ({"family": "Sulastri"}, Person("", "Sulastri")),
        ({"given": "Sulastri"}, Person("", "Sulastri")),
        ({"name": "Open Zeta Alliance"}, Person("", "Open Zeta Alliance")),
    ],
)
def test_a_name_stays_parted_as_the_publisher_parted_it(read, author, person):
    paper = read(author=[author])
    assert paper.people == (person,)
    (stored,) = Paper.from_record(paper.to_record().facts()).people
    assert (stored.given, stored.family) == (person.given, person.family)


@pytest.mark.parametrize(
    ("fields", "status"),
    [
        ({"title": ["RETRACTED ARTICLE: A <i>Zeta</i> Study"]}, Status.RETRACTED),
        ({"title": ["A Zeta Study"], "updated-by": [{"type": "retraction"}]}, Status.RETRACTED),
        ({"title": ["A Zeta Study"], "updated-by": [{"type": "removal"}]}, Status.WITHDRAWN),
        ({"title": ["A Zeta Study"], "updated-by": [{"type": "correction"}]}, Status.NONE),
    ],
)
def test_a_notice_or_a_marked_title_gives_the_status(read, fields, status):
    paper = read(**fields)
    assert (paper.title, paper.status) == ("A Zeta Study", status)


def test_the_volume_and_pages_are_read_and_not_stored(read):
    paper = read(volume="42", page="318-327")
    assert (paper.volume, paper.pages) == ("42", "318-327")
    assert paper.to_record() == read().to_record()
