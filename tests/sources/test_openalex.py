"""OpenAlex, which may only locate a work."""

import httpx
from world import answering, feed

from leadcheck.sources import openalex


def test_an_aggregator_locates_and_the_publisher_answers(project, world, monkeypatch):
    monkeypatch.setenv("OPENALEX_API_KEY", "secret-key")
    title = world.papers["2202.09368"].title
    work = {"title": title, "doi": "https://doi.org/10.48550/arxiv.2202.09368", "publication_year": 1999}
    world.faults["openalex"] = lambda _: httpx.Response(200, json={"results": [work]})
    world.faults["export.arxiv"] = lambda request: (
        answering(200, feed("", 0))(request) if "search_query" in request.url.params else None
    )
    assert project.judge(title)["record"]["year"] == 2022


def test_a_doi_that_a_filter_cannot_hold_is_asked_for_alone(live_fetcher, world):
    work = {"title": "Zeta", "doi": "https://doi.org/10.1000/a,b"}
    world.faults["openalex"] = lambda request: (
        httpx.Response(200, json=work) if request.url.path == "/works/doi:10.1000/a,b" else httpx.Response(404)
    )
    answers = openalex.by_doi(live_fetcher, ["10.1000/a,b", "10.1000/c|d"])
    assert [len(answer.records) for answer in answers.values()] == [1, 0]


def test_a_search_with_more_hits_than_its_page_is_incomplete(live_fetcher, world):
    page = {"meta": {"count": 50}, "results": [{"title": "Zeta", "doi": "https://doi.org/10.1000/a"}]}
    world.faults["openalex"] = lambda _: httpx.Response(200, json=page)
    assert not openalex.by_title(live_fetcher, "Zeta").complete
