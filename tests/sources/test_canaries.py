"""The canaries' data file, and the judging of replies."""

import pytest

from leadcheck.model import FullText, Paper, asks
from leadcheck.model.question import Answer, found
from leadcheck.sources import routes
from leadcheck.sources.canaries import Canaries, canaries_for, invent_word
from leadcheck.text.data import load_data

ZETA = Paper("https://example.org/1", "Zeta: A Fast Cache")
OTHER = Paper("https://example.org/2", "A Slow Queue")


def test_every_route_has_canaries_and_every_canary_a_kind_of_question():
    assert {ask.name for ask in routes()} <= set(load_data("canaries")) <= set(asks.BY_NAME)


@pytest.mark.parametrize("ask", routes(), ids=lambda ask: ask.name)
def test_the_subjects_are_of_the_routes_kind_and_the_invented_one_varies(ask):
    canaries = canaries_for(ask)
    invented = {canaries.invent(invent_word()) for _ in range(5)}
    assert canaries.needed_for and canaries.known and all(canaries.known.values())
    assert len(invented) > 1 or ask is asks.SITE_MAP
    for subject in {*canaries.known, *invented}:
        assert str(ask.parse_subject(subject)) == subject


@pytest.mark.parametrize(
    ("answer", "fault"),
    [
        (found(OTHER, ZETA), ""),
        (found(FullText("It is a fast\ncache.")), ""),
        (Answer((ZETA,), complete=False), ""),
        (found(OTHER), 'no record has "Fast Cache"'),
        (found(), "nothing was found"),
        (Answer(complete=False), "the search was cut off"),
    ],
)
def test_a_known_subject_needs_its_own_record(answer, fault):
    assert Canaries("", {"Zeta": "Fast Cache"}).fault_in_known("Zeta", answer) == fault


@pytest.mark.parametrize(
    ("traits", "answer", "fault"),
    [
        ({}, found(), ""),
        ({}, found(OTHER), "something was found"),
        ({}, Answer(complete=False), "the search was cut off"),
        ({"proves_absence": False}, Answer(complete=False), ""),
        ({"gives_nearest": True}, found(OTHER), ""),
        ({"gives_nearest": True}, found(ZETA), "something was found"),
    ],
)
def test_an_invented_subject_needs_a_definite_absence(traits, answer, fault):
    assert Canaries("", {}, **traits).fault_in_invented("zeta", answer) == fault
