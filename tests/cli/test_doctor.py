"""The command `doctor`, as it tests the services."""

import httpx
import pytest
from world import Paper, answering, down, feed

from leadcheck.model import asks
from leadcheck.sources import routes
from leadcheck.sources.canaries import canaries_for


def only(*names):
    return [f"--skip={ask.name}" for ask in routes() if ask.name not in names]


@pytest.fixture(autouse=True)
def arxiv_has_the_canaries(world):
    world.papers |= {paper: Paper(title) for paper, title in canaries_for(asks.ARXIV_ID).known.items()}


def test_right_replies_pass_the_check(project):
    done = project.run("doctor", "--check", *only("arxiv-id"))
    assert done.status == 0
    assert "✓ arxiv-id Known: right. Invented: right. 1 of 1 route answered rightly." in done.flat


def test_both_questions_share_a_request_that_no_run_repeats(project, world):
    first_requests = []
    for _ in range(3):
        world.requests.clear()
        (service,) = project.run("doctor", "--format", "json", *only("arxiv-id")).json["services"]
        first_requests.append(world.requests[0].url.params["id_list"])
        known, invented = service["routes"][0]["questions"]
        assert {known["subject"], invented["subject"]} < set(first_requests[-1].split(","))
    assert len(set(first_requests)) > 1


def test_routes_that_share_requests_in_a_real_run_share_them_here(project, world):
    project.run("doctor", *only("dblp-signed", "dblp-holds", "dblp-programme"))
    assert len(world.asked("dblp")) == 1


def test_a_service_that_finds_nothing_is_reachable_and_wrong(project, world):
    world.faults["arxiv"] = answering(200, feed("", 0))
    done = project.run("doctor", "--format", "json", *only("arxiv-id"))
    (service,) = done.json["services"]
    assert (done.status, service["reachable"], service["routes"][0]["right"]) == (0, True, False)
    questions = [(each["exists"], each["right"], each["problem"]) for each in service["routes"][0]["questions"]]
    assert questions == [(True, False, "nothing was found"), (False, True, "")]
    checked = project.run("doctor", "--check", *only("arxiv-id"))
    assert checked.status == 1 and "Stops working: checking arXiv IDs" in checked.flat


def test_a_service_that_finds_everything_is_wrong(project, world):
    world.faults["github"] = lambda request: httpx.Response(200, json={"login": request.url.path.split("/")[-1]})
    done = project.run("doctor", "--check", *only("owner"))
    assert done.status == 1 and "Known: right." in done.flat and "something was found" in done.flat


def test_an_outage_is_no_absence_and_spares_the_other_services(project, world):
    world.faults["dblp"] = down
    services = {each["service"]: each for each in project.run("doctor", "--format", "json").json["services"]}
    assert (services["arXiv"]["reachable"], services["DBLP"]["reachable"]) == (True, False)
    assert services["DBLP"]["problem"] == "DBLP could not be reached"
    assert not any(question["right"] for route in services["DBLP"]["routes"] for question in route["questions"])


def test_a_route_that_needs_a_key_fails_the_check_only_with_one(project, world, monkeypatch):
    world.faults["semanticscholar"] = down
    arguments = ("doctor", "--check", *only("semanticscholar-title"))
    assert project.run(*arguments).status == 0
    monkeypatch.setenv("SEMANTIC_SCHOLAR_API_KEY", "sample-key")
    done = project.run(*arguments)
    assert done.status == 1 and "sample-key" not in done.out + done.err


def test_a_skipped_service_is_not_asked(project, world):
    done = project.run("doctor", "--skip", "ARXIV", *only("arxiv-id"))
    assert (done.status, world.requests) == (0, [])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(("--skip", "zeta"), "no service or route named 'zeta'"), (("--check", "--offline"), "can't be used with")],
)
def test_misuse_is_refused(project, world, arguments, message):
    done = project.run("doctor", *arguments)
    assert (done.status, world.requests) == (2, []) and message in done.err
