"""OpenAlex, which may only locate a work."""

import httpx
from world import answering, feed


def test_an_aggregator_locates_and_the_publisher_answers(project, world, monkeypatch):
    monkeypatch.setenv("OPENALEX_API_KEY", "secret-key")
    title = world.papers["2202.09368"].title
    work = {"title": title, "doi": "https://doi.org/10.48550/arxiv.2202.09368", "publication_year": 1999}
    world.faults["openalex"] = lambda _: httpx.Response(200, json={"results": [work]})
    world.faults["export.arxiv"] = lambda request: (
        answering(200, feed("", 0))(request) if "search_query" in request.url.params else None
    )
    assert project.judge(title)["record"]["year"] == 2022
