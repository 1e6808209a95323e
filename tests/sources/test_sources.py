"""The gateway and the services' quirks. The address guard is tried on mocks alone."""

import gzip
import socket
import sqlite3
import threading
import time
from contextlib import closing

import httpx
import pytest
from world import FAULTS, Paper, answering, feed, repo

from leadcheck import limits
from leadcheck.sources import arxiv_api
from leadcheck.sources.http import gateway, pace
from leadcheck.sources.protocol import Unreachable
from leadcheck.sources.searching import search_together


def first_times(number, fault):
    calls = iter(range(number))
    return lambda request: fault(request) if next(calls, None) is not None else None


def test_ids_go_in_batches_and_only_once(project, world):
    world.papers |= {f"2301.{n:05}": Paper(f"Zeta{n}x: A Paper") for n in range(1, 451)}
    lines = [f"Zeta{n}x — 2301.{n:05}" for n in range(1, 451)]
    project.leads(*lines)
    assert {lead["verdict"] for lead in project.verify()} == {"verified"}
    assert len(world.requests) == 3
    project.leads(*lines, "KIVI — 2402.02750")
    project.verify()
    assert [request.url.params["id_list"] for request in world.requests[3:]] == ["2402.02750"]


def test_an_id_missing_from_a_reply_is_asked_for_again(project, world):
    world.faults["export.arxiv"] = first_times(1, answering(200, feed("", 0)))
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


def test_retry_after_is_honoured_and_scaled_by_the_pace(project, world, monkeypatch):
    waits = []
    monkeypatch.setenv("LEADCHECK_PACE", "0.001")
    monkeypatch.setattr(gateway.Gateway, "_sleep", lambda _, seconds: waits.append(seconds))
    world.faults["arxiv"] = first_times(1, answering(429, Retry_After="30"))
    assert project.judge("KIVI — 2402.02750")["record"]["source"] == "arXiv"
    assert waits == [pytest.approx(0.03)]


@pytest.mark.parametrize(("fault", "most"), [("down", 2), ("503", gateway.PATIENCE), ("403", 1)])
def test_a_dead_service_is_given_up_for_the_run(project, world, fault, most):
    world.faults["arxiv"] = FAULTS[fault]
    project.leads(*(f"Zeta{n} — 2301.{n:05}" for n in range(1, 700)))
    done = project.run("verify")
    assert len(world.asked("arxiv")) == most
    assert done.err.count("arXiv") == 1


def test_a_hanging_service_does_not_hold_up_the_others(project, world):
    answered = threading.Event()
    world.faults["github"] = lambda _: answered.set()
    world.faults["arxiv"] = lambda _: None if answered.wait(20) else pytest.fail("GitHub waited for arXiv")
    project.leads("KIVI — 2402.02750", "DeepEP — official repo")
    assert [lead["verdict"] for lead in project.verify()] == ["verified", "verified"]


def test_two_runs_share_a_services_pace(tmp_path):
    class Recorder(threading.Event):
        def wait(self, timeout=None):
            waits.append(timeout)

    waits = []
    for _ in range(2):
        with pace.Pace(tmp_path, "arXiv", Recorder()).turn(1000):
            pass
    assert waits == [0, pytest.approx(1000, abs=100)]


def test_a_spent_quota_leaves_the_rest_for_the_next_run(project, world):
    world.repos += [repo(f"lab/zeta{n}") for n in range(2)]
    reset = str(int(time.time()) + 3000)
    spent = answering(403, "API rate limit exceeded", x_ratelimit_remaining="0", x_ratelimit_reset=reset)
    world.faults["github"] = lambda request: spent(request) if len(world.requests) > 1 else None
    project.leads(*(f"https://github.com/lab/zeta{n}" for n in range(2)))
    done = project.run("verify", "--format", "json")
    assert [lead["reason"] for lead in done.json["leads"]] == ["exists-only", "rate-limited"]
    assert "until 20" in done.err
    world.faults.clear()
    assert {lead["verdict"] for lead in project.verify()} == {"verified"}
    assert len(world.requests) == 3


def test_many_repos_share_a_search(project, world):
    world.repos += [repo(f"lab/Quokka{n}Kit", 500) for n in range(12)]
    project.leads(
        *(f"Quokka{n}Kit — official repo" for n in range(12)),
        *(f"https://github.com/lab/Quokka{n}Kit" for n in range(12)),
    )
    assert {lead["verdict"] for lead in project.verify()} == {"verified"}
    assert len(world.requests) == 3


def test_a_name_that_crowds_the_others_out_is_asked_for_alone():
    asked = []

    def search(group):
        asked.append(list(group))
        return (["common"] * 9, False) if "common" in group else (list(group), True)

    answers = search_together(["common", "rare", "rarer"], search, lambda subject, record: subject == record)
    assert asked == [["common", "rare", "rarer"], ["common"], ["rare", "rarer"]]
    assert [answer.complete for answer in answers.values()] == [False, True, True]


def test_dblp_falls_back_on_plainer_queries(project, world):
    failure = httpx.Response(400, json={"exception": "Not supported"})
    world.faults["dblp"] = lambda request: failure if "UNION" in request.url.params["query"] else None
    project.leads("FasterMoE — PPoPP 2022", "Orca — OSDI 2022")
    assert [lead["verdict"] for lead in project.verify()] == ["verified", "verified"]
    assert not world.asked("crossref")


def test_keys_are_sent_to_their_own_service_and_kept_nowhere(project, world, monkeypatch):
    for variable in ("GITHUB_TOKEN", "OPENALEX_API_KEY", "SEMANTIC_SCHOLAR_API_KEY"):
        monkeypatch.setenv(variable, f"secret-{variable}")
    world.faults["semanticscholar"] = answering(404, '{"error": "Title match not found"}')
    world.pages["https://api.github.com/repos/lab/moved"] = answering(302, Location="https://elsewhere.example/x")
    project.leads("DeepEP — official repo", "Sparse Quokka Routing at Very Large Scale", "https://github.com/lab/moved")
    done = project.run("verify", "--format", "json")
    sent = {request.url.host for request in world.requests if "secret-" in f"{request.url} {request.headers.raw}"}
    assert sent == {"api.github.com", "api.openalex.org", "api.semanticscholar.org"}
    assert world.asked("elsewhere")
    assert "secret-" not in done.out + done.err
    assert not any(b"secret-" in path.read_bytes() for path in project.root.rglob("*") if path.is_file())


def test_an_aggregator_locates_and_the_publisher_answers(project, world, monkeypatch):
    monkeypatch.setenv("OPENALEX_API_KEY", "secret-key")
    title = world.papers["2202.09368"].title
    work = {"title": title, "doi": "https://doi.org/10.48550/arxiv.2202.09368", "publication_year": 1999}
    world.faults["openalex"] = lambda _: httpx.Response(200, json={"results": [work]})
    world.faults["export.arxiv"] = lambda request: (
        answering(200, feed("", 0))(request) if "search_query" in request.url.params else None
    )
    assert project.judge(title)["record"]["year"] == 2022


PRIVATE = [
    "http://127.0.0.1/a",
    "http://localhost:8080/a",
    "http://10.0.0.8/a",
    "http://169.254.1.1/a",
    "http://[::1]/a",
    "http://2130706433/a",
    "http://[::ffff:10.0.0.1]/a",
    "http://printer.local/a",
    "http://0x7f.1/a",
    "http://inside.example/a",
]


@pytest.fixture
def names_resolve_inside(monkeypatch):
    monkeypatch.setattr(
        socket,
        "getaddrinfo",
        lambda host, *_, **__: [(0, 0, 0, "", ("192.168.0.9" if "inside" in host else "93.184.216.34", 0))],
    )


@pytest.mark.parametrize("url", PRIVATE)
@pytest.mark.usefixtures("names_resolve_inside")
def test_private_addresses_are_not_fetched(project, world, url):
    assert project.judge(f"Zeta — {url}")["reason"] == "not-fetched"
    assert world.requests == []


@pytest.mark.parametrize("target", [*PRIVATE[:3], PRIVATE[-1], "file:///etc/hostname"])
@pytest.mark.usefixtures("names_resolve_inside")
def test_nor_through_a_redirect(project, world, target):
    world.pages["https://outside.example/a"] = answering(302, Location=target)
    assert project.judge("Zeta — https://outside.example/a")["verdict"] in ("review", "unchecked")
    assert len(world.requests) == 1


def test_a_setting_allows_private_addresses(project, world):
    project.write("leadcheck.toml", "allow_private_urls = true")
    world.pages["http://10.0.0.8/a"] = "<title>Zeta</title>"
    assert project.judge("Zeta — http://10.0.0.8/a")["verdict"] == "verified"


@pytest.mark.parametrize(
    ("response", "problem"),
    [
        (answering(302, Location="https://outside.example/a"), "redirected more than"),
        (lambda _: httpx.Response(200, stream=httpx.ByteStream(b"x" * 2001)), "more than the limit"),
        (
            lambda _: httpx.Response(
                200, stream=httpx.ByteStream(gzip.compress(b"x" * 10**6)), headers={"Content-Encoding": "gzip"}
            ),
            "more than the limit",
        ),
    ],
)
def test_endless_and_huge_replies_are_refused(project, world, monkeypatch, response, problem):
    monkeypatch.setattr(limits, "REPLY_BYTES", 2000)
    world.pages["https://outside.example/a"] = response
    assert problem in project.judge("Zeta — https://outside.example/a")["checks"][0]["detail"]


def test_xml_with_entities_is_refused_and_not_kept(project, world):
    world.faults["arxiv"] = answering(200, '<!DOCTYPE feed [<!ENTITY a "b">]>' + feed(world.entry("2402.02750", ""), 1))
    world.faults["datacite"] = FAULTS["down"]
    assert "declares entities" in project.judge("KIVI — 2402.02750")["checks"][0]["detail"]
    with closing(sqlite3.connect(project.root / ".leadcheck/ledger.db")) as database:
        assert database.execute("SELECT count(*) FROM reply").fetchone() == (0,)


def pdf_saying(text):
    stream = f"BT /F1 12 Tf 9 9 Td ({text}) Tj ET"
    font = "/Resources <</Font <</F1 <</Type /Font /Subtype /Type1 /BaseFont /Helvetica>>>>>>"
    objects = [
        "<</Type /Catalog /Pages 2 0 R>>",
        "<</Type /Pages /Kids [3 0 R] /Count 1>>",
        f"<</Type /Page /Parent 2 0 R /Contents 4 0 R {font}>>",
    ]
    body, offsets = "%PDF-1.4\n", ""
    for number, content in enumerate([*objects, f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream"], 1):
        offsets, body = f"{offsets}{len(body):010} 00000 n \n", f"{body}{number} 0 obj\n{content}\nendobj\n"
    body, table = f"{body}xref\n0 5\n0000000000 65535 f \n{offsets}", len(body)
    return f"{body}trailer\n<</Size 5 /Root 1 0 R>>\nstartxref\n{table}\n%%EOF".encode()


def test_a_paper_with_no_html_is_read_from_its_pdf(project, world):
    world.pages["https://arxiv.org/html/2402.02750"] = answering(404)
    world.pages["https://arxiv.org/pdf/2402.02750"] = lambda _: httpx.Response(
        200, content=pdf_saying("We compare with GPTQ here.")
    )
    assert project.judge("KIVI — 2402.02750: GPTQ")["checks"][-1]["quote"] == "We compare with GPTQ here."


def test_a_failed_second_asking_is_not_absence():
    class Fetcher:
        def get(self, request, read):
            if request.attempt == 2:
                raise Unreachable("down")
            return arxiv_api.Feed([], 0)

    assert arxiv_api.by_id(Fetcher(), ["2402.02750"])["2402.02750"].problem == "down"
