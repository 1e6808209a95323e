"""DBLP's SPARQL endpoint: how questions share requests, and what comes of a reply that is not whole."""

from contextlib import closing

import httpx
import pytest
from world import CANARY, CLOCKWORK_TITLE, VLLM_TITLE, answering, publication, sparql_of

from leadcheck.engine.evidence import Evidence, stored_answers
from leadcheck.engine.memory import MemoryStore
from leadcheck.engine.resolver import Resolver
from leadcheck.model import asks
from leadcheck.model.question import ask_all
from leadcheck.model.subjects import AuthorsAtVenue, VenueYear
from leadcheck.settings import Settings
from leadcheck.sources import dblp

OSDI_2020 = VenueYear("conf/osdi", 2020)
ORCA = asks.DBLP_NAME.about("Orca")
ABSENT = asks.DBLP_NAME.about("Quokka")
SEARCHES = [ORCA, ABSENT, asks.DBLP_TITLE.about(VLLM_TITLE), asks.DBLP_NEAR.about(CLOCKWORK_TITLE)]
YEARS_FOUND = [[2022], [], [2023], [2020]]
NO_ROWS = {"results": {"bindings": []}}


class Asker:
    """Asks questions through the engine, and checks that the stored replies give the same answers."""

    def __init__(self, settings):
        self._settings = settings
        self._store = MemoryStore()

    def __call__(self, *questions):
        with closing(Evidence(self._settings, self._store, offline=False)) as evidence:
            answers = Resolver(evidence).run({0: ask_all(questions)})[0].value
        replayed = {}
        for batch in {answer.batch for answer in answers}:
            replayed |= stored_answers(self._store, batch)
        for question, answer in zip(questions, answers, strict=True):
            assert replayed.get(question) == (None if answer.problem else answer)
        return answers


@pytest.fixture
def ask(world, tmp_path):
    return Asker(Settings(root=tmp_path, pace=0))


def years(answers):
    return [[paper.year for paper in answer.records] for answer in answers]


def queries(world):
    return [sparql_of(request) for request in world.asked("dblp")]


def timed_out(request):
    return httpx.Response(429, json={"exception": "Operation timed out."})


def silent(request):
    raise httpx.ReadTimeout("no reply", request=request)


def refused(request):
    return httpx.Response(400, json={"exception": "Not supported"})


def cut(request):
    return httpx.Response(200, json=NO_ROWS | {"meta": {"result-size-total": 7}})


def test_searches_of_every_kind_share_one_post_that_brings_the_authors(ask, world):
    answers = ask(*SEARCHES)
    assert years(answers) == YEARS_FOUND
    assert all(answer.is_exhaustive for answer in answers)
    assert list(answers[0].record.authors) == ["Gyeong-In Yu", "Joo Seong Jeong"]
    assert [request.method for request in world.asked("dblp")] == ["POST"]


def test_listings_of_every_kind_share_one_request(ask, world):
    signed, sample, programme, unlisted = ask(
        asks.DBLP_SIGNED.about(AuthorsAtVenue(OSDI_2020, ("Reza Karimi",))),
        asks.DBLP_HOLDS.about(OSDI_2020),
        asks.DBLP_PROGRAMME.about(VenueYear("conf/osdi", 2022)),
        asks.DBLP_HOLDS.about(VenueYear("conf/osdi", 2031)),
    )
    assert years([signed, sample, programme, unlisted]) == [[2020], [2020], [2022], []]
    assert (len(signed.record.authors), len(programme.record.authors)) == (2, 0)
    assert len(queries(world)) == 1


def test_a_stored_answer_serves_a_question_in_other_company(ask, world):
    ask(*SEARCHES)
    assert years(ask(ORCA, asks.DBLP_NAME.about("FasterMoE"))) == [[2022], [2022]]
    assert "orca" not in queries(world)[1]


def test_a_journal_is_listed_by_year_of_publication_with_volume_and_pages(ask, world):
    place = {"volume": "7", "issue": "PLDI", "pages": "1-25"}
    world.publications.append(publication("journals/pacmpl/Doe23", "Zeta", "Proc. Zeta", 2023, ["Jane Doe"], **place))
    (answer,) = ask(asks.DBLP_PROGRAMME.about(VenueYear("journals/pacmpl", 2023)))
    assert (answer.record.volume, answer.record.pages) == ("7", "1-25")
    assert 'd:yearOfPublication "2023"' in queries(world)[0]


def test_a_common_name_is_cut_off_and_crowds_out_no_other(ask, world, monkeypatch):
    monkeypatch.setattr(dblp, "MOST_BY_NAME", 4)
    world.publications += [publication(f"conf/x/Doe{n}", f"Zeta {n}", "X", 2020, ["Jane Doe"]) for n in range(9)]
    answers = ask(asks.DBLP_NAME.about("Zeta"), ORCA, ABSENT)
    assert [(len(answer.records), answer.complete) for answer in answers] == [(4, False), (1, True), (0, True)]


def test_questions_beyond_the_load_of_a_request_go_in_the_next(ask, world):
    ask(*(asks.DBLP_TITLE.about(f"Zeta number{n}") for n in range(dblp.LOAD_A_REQUEST + 1)))
    assert [query.count("zeta") for query in queries(world)] == [dblp.LOAD_A_REQUEST, 1]
    assert all(CANARY in query for query in queries(world))


def test_a_reply_without_the_canary_is_no_absence_and_is_not_kept(ask, world):
    world.faults["dblp"] = lambda request: httpx.Response(200, json=NO_ROWS) if CANARY in sparql_of(request) else None
    searched, listed = ask(ORCA, asks.DBLP_PROGRAMME.about(OSDI_2020))
    assert "known to hold" in searched.problem
    assert years([listed]) == [[2020]]
    assert len(queries(world)) == 2
    world.faults.clear()
    assert years(ask(ORCA)) == [[2022]]


@pytest.mark.parametrize("failure", [timed_out, silent, refused, cut])
def test_a_heavy_query_is_halved_and_never_sent_again(ask, world, failure):
    world.faults["dblp"] = lambda request: failure(request) if sparql_of(request).count("BIND") > 3 else None
    answers = ask(*SEARCHES)
    assert years(answers) == YEARS_FOUND
    assert all(answer.is_exhaustive for answer in answers)
    assert len(set(queries(world))) == len(queries(world)) == 3


def test_one_question_that_always_times_out_fails_no_other(ask, world):
    world.faults["dblp"] = lambda request: timed_out(request) if "orca" in sparql_of(request) else None
    answers = ask(*SEARCHES)
    assert [answer.problem for answer in answers] == ["DBLP did not answer in time", "", "", ""]
    assert len(set(queries(world))) == len(queries(world))


def test_without_unions_a_hit_counts_and_an_empty_answer_does_not(ask, world):
    world.faults["dblp"] = lambda request: refused(request) if "UNION" in sparql_of(request) else None
    answers = ask(*SEARCHES)
    assert years(answers) == YEARS_FOUND
    assert [answer.is_exhaustive for answer in answers] == [True, False, True, True]


@pytest.mark.parametrize("failure", [timed_out, refused])
def test_an_endpoint_that_runs_no_query_is_soon_left_alone(ask, world, failure):
    world.faults["dblp"] = failure
    answers = ask(*(asks.DBLP_TITLE.about(f"Zeta number{n}") for n in range(64)))
    assert all(answer.problem for answer in answers)
    assert len(queries(world)) == 10  # six halvings, and two questions in both forms


def test_a_reply_that_is_cut_even_in_the_plainest_form_is_not_whole(ask, world):
    def one_row_short(request):
        body = world.dblp(request).json()
        rows = body["results"]["bindings"]
        return httpx.Response(200, json={"results": {"bindings": rows[1:]}, "meta": {"result-size-total": len(rows)}})

    world.faults["dblp"] = one_row_short
    (answer,) = ask(ORCA)
    assert (answer.record.year, answer.record.people, answer.complete) == (2022, (), False)


def test_a_429_without_an_exception_is_a_throttle_and_halves_nothing(ask, world):
    world.faults["dblp"] = answering(429)
    assert all(answer.rate_limited for answer in ask(*SEARCHES))
    assert len(set(queries(world))) == 1
