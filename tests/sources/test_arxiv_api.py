"""arXiv's query API: batches, dropped entries and refused requests."""

import sqlite3
from contextlib import closing

import httpx
from world import FAULTS, Paper, answering, feed

from leadcheck.sources import arxiv_api
from leadcheck.sources.protocol import Unreachable


def test_ids_go_in_batches_and_only_once(project, world):
    world.papers |= {f"2301.{n:05}": Paper(f"Zeta{n}x: A Paper") for n in range(1, 451)}
    lines = [f"Zeta{n}x — 2301.{n:05}" for n in range(1, 451)]
    project.leads(*lines)
    assert {lead["verdict"] for lead in project.verify()} == {"verified"}
    assert len(world.requests) == 3
    project.leads(*lines, "KIVI — 2402.02750")
    project.verify()
    assert [request.url.params["id_list"] for request in world.requests[3:]] == ["2402.02750"]


def test_an_id_missing_from_a_reply_is_asked_for_again(project, world, only_once):
    world.faults["export.arxiv"] = only_once(answering(200, feed("", 0)))
    assert project.judge("KIVI — 2402.02750")["verdict"] == "verified"


def test_a_malformed_id_does_not_spoil_its_batch(project, world):
    error = feed(
        "<entry><id>https://arxiv.org/api/errors#x</id><summary>incorrect id format for 2402.99999</summary></entry>", 1
    )
    world.faults["arxiv"] = lambda request: (
        httpx.Response(400, text=error) if "2402.99999" in str(request.url) else None
    )
    project.leads("KIVI — 2402.02750", "Quokka — 2402.99999")
    assert [lead["verdict"] for lead in project.verify()] == ["verified", "rejected"]


def test_a_failed_second_asking_is_not_absence():
    class Fetcher:
        def get(self, request, read):
            if request.attempt == 2:
                raise Unreachable("down")
            return arxiv_api.Feed([], 0)

    assert arxiv_api.by_id(Fetcher(), ["2402.02750"])["2402.02750"].problem == "down"


def test_xml_with_entities_is_refused_and_not_kept(project, world):
    world.faults["arxiv"] = answering(200, '<!DOCTYPE feed [<!ENTITY a "b">]>' + feed(world.entry("2402.02750", ""), 1))
    world.faults["datacite"] = FAULTS["down"]
    assert "declares entities" in project.judge("KIVI — 2402.02750")["checks"][0]["detail"]
    with closing(sqlite3.connect(project.root / ".leadcheck/ledger.db")) as database:
        assert database.execute("SELECT count(*) FROM reply").fetchone() == (0,)
