"""Books, against a mock of Open Library."""

import httpx
import pytest

ISBN = "9780000000002"
EDITION = {
    "url": "https://openlibrary.org/books/OL1M/Deep_Zeta",
    "title": "Deep Zeta",
    "subtitle": "a field guide",
    "authors": [{"name": "Jane Doe"}, {"name": "Ann Roe"}],
    "publishers": [{"name": "Acme Press"}],
    "publish_date": "Nov 18, 2016",
}
WORK = {"key": "/works/OL1W", "title": "Deep Zeta", "author_name": ["Jane Doe", "Ann Roe"], "first_publish_year": 2009}


def answer(request):
    query = request.url.params
    if request.url.path == "/api/books":
        return httpx.Response(200, json={key: EDITION for key in query["bibkeys"].split(",") if key == f"ISBN:{ISBN}"})
    if request.url.path == "/search.json":
        return httpx.Response(200, json={"docs": [WORK] if "deep zeta" in query["title"].lower() else []})
    return httpx.Response(404)


@pytest.fixture(autouse=True)
def library(world):
    world.faults["openlibrary.org"] = answer


def judge_book(project, **changes):
    fields = {"title": "Deep Zeta", "author": "Doe, Jane and Roe, Ann", "year": 2016} | changes
    written = ", ".join(f"{name}={{{value}}}" for name, value in fields.items())
    project.write("leads/a.bib", f"@book{{doe, {written}}}\n")
    (lead,) = project.verify()
    return lead["verdict"], lead["reason"]


@pytest.mark.parametrize(
    "line",
    [
        "Deep Zeta — ISBN 0-00-000000-0",
        "ISBN-13: 978-0-00-000000-2",
        f"Deep Zeta by Jane Doe (Acme Press, 2016), ISBN: {ISBN}",
        f"Doe, J., & Roe, A. (2016). *Deep zeta: A field guide*. Acme Press. ISBN {ISBN}.",
        "Doe, J., & Roe, A. (2016). *Deep zeta* (2nd ed.). Acme Press.",
        "Deep Zeta: A Field Guide — Jane Doe & Ann Roe, Acme Press, 2016 (ISBN 978 0 00 000000 2)",
        "Deep Zeta (book) — Doe et al., 2016",
    ],
)
def test_a_right_book_is_verified(project, line):
    lead = project.judge(line)
    assert (lead["verdict"], lead["record"]["url"][:24]) == ("verified", "https://openlibrary.org/")


@pytest.mark.parametrize(
    ("changes", "outcome"),
    [
        ({}, ("verified", "match")),
        ({"isbn": f"0000000000, {ISBN}"}, ("verified", "match")),
        ({"title": "Deep Zeta, Second Edition"}, ("verified", "match")),
        ({"year": 1999}, ("review", "weak-match")),
        ({"title": "Deep Zeta, Volume 9"}, ("review", "not-indexed")),
        ({"author": "Poe, Max"}, ("review", "not-indexed")),
        ({"isbn": "9780000000019"}, ("review", "not-indexed")),
        ({"isbn": ISBN, "author": "Poe, Max"}, ("review", "weak-match")),
        ({"isbn": ISBN, "title": "Tiefes Wissen"}, ("review", "weak-match")),
        ({"isbn": "9780000000003"}, ("rejected", "no-such-id")),
        ({"isbn": ISBN, "title": "Shallow Waters", "author": "Poe, Max"}, ("rejected", "wrong-work")),
    ],
)
def test_a_bibliography_entry(project, changes, outcome):
    assert judge_book(project, **changes) == outcome


@pytest.mark.parametrize(
    ("changes", "outcome"), [({}, ("review", "not-indexed")), ({"isbn": ISBN}, ("unchecked", "unreachable"))]
)
def test_an_outage_rejects_no_book(project, world, changes, outcome):
    world.faults["openlibrary.org"] = lambda _: httpx.Response(503)
    assert judge_book(project, **changes) == outcome
