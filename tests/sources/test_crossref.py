"""Reading Crossref's works."""

import httpx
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


def test_lists_are_slower_than_single_works_and_name_their_fields(live_fetcher, world, gaps):
    world.faults["crossref"] = lambda _: httpx.Response(200, json={"message": {"DOI": "10.1000/a", "items": []}})
    crossref.by_doi(live_fetcher, ["10.1000/a"])
    crossref.by_doi(live_fetcher, ["10.1000/a", "10.1000/b"])
    crossref.search(live_fetcher, "Zeta")
    assert gaps == [0.2, 1, 1]
    assert ["select" in request.url.params for request in world.requests] == [False, True, True]
