"""DBLP's SPARQL endpoint."""

import httpx

from tests.world import sparql_of


def test_dblp_falls_back_on_plainer_queries(project, world):
    failure = httpx.Response(400, json={"exception": "Not supported"})
    world.faults["dblp"] = lambda request: failure if "UNION" in sparql_of(request) else None
    project.leads("FasterMoE — PPoPP 2022", "Orca — OSDI 2022")
    assert [lead["verdict"] for lead in project.verify()] == ["verified", "verified"]
    assert not [request for request in world.asked("crossref") if "query.bibliographic" in request.url.params]
